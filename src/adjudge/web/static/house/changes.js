/** A game's house tables as they are typed over. Only the values that were touched go to the server. */

import { api } from "../api/client.js";
import { problemsOf } from "../forms/problems.js";
import { ask } from "../ui/questions.js";
import { holding, leaves, slotAt } from "../forms/slots.js";
import { placeOf } from "../ui/words.js";

/** @import { FormTable, House, Problem } from "#answers" */
/** @typedef {Record<string, FormTable>} Tables */
/** @typedef {{path: string[], value: any}} Edit With null, the value goes back to what came with the game. */

const same = (/** @type {any} */ one, /** @type {any} */ other) =>
  JSON.stringify(one) === JSON.stringify(other);

function valuesOf(/** @type {Record<string, {values: any}>} */ tables) {
  const values = Object.entries(tables).map(([name, table]) => [name, table.values]);
  return holding(Object.fromEntries(values));
}

/** Whether a path is another, or leads into it. */
function leadsInto(/** @type {(string|number)[]} */ path, /** @type {string[]} */ outer) {
  return same(path.slice(0, outer.length), outer);
}

export class HouseChanges {
  /** @type {Edit[]} What has been typed and is not saved. It is kept for as long as the tab is open. */
  unsaved = [];
  /** @type {Problem[]} Why not. */
  problems = [];
  /** @type {Edit[]} What would take back each change. */
  past = [];

  /**
   * @param {string} route
   * @param {House} house
   * @param {() => void} changed
   */
  constructor(route, house, changed) {
    this.route = route;
    this.house = house;
    this.changed = changed;
    this.shipped = valuesOf(house.shipped);
    const kept = JSON.parse(sessionStorage.getItem(`adjudge${route}`) ?? "null");
    if (kept) [this.house, this.unsaved] = [kept.house, kept.unsaved];
  }

  /** Every value, with what is not saved laid over the rest. */
  values() {
    const values = valuesOf(this.house.tables);
    for (const { path, value } of this.unsaved) slotAt(values, path).set(value ?? this.usual(path));
    return values;
  }

  usual(/** @type {string[]} */ path) {
    return slotAt(this.shipped, path).get();
  }

  /** The slot of one value. Typing the shipped value, or nothing, takes the change back. */
  slot(/** @type {string[]} */ path) {
    const get = () => slotAt(this.values(), path).get();
    /** With `joined`, it is undone together with a change that was just made in the same place. */
    const set = (/** @type {any} */ value, joined = true) => {
      if (!joined || !same(this.past.at(-1)?.path, path)) this.past.push({ path, value: get() });
      this.#put({ path, value });
    };
    /** The value as a form spells it. One that is not saved yet came from a form. */
    const tidy = () => {
      const saved = slotAt(holding(this.house.tables[path[0]].tidy), path.slice(1)).get();
      return this.unsaved.some((edit) => leadsInto(path, edit.path)) ? get() : (saved ?? get());
    };
    return { path, usual: this.usual(path), get, set, tidy };
  }

  /** Gives the path of what was put back. */
  undo() {
    const edit = this.past.pop();
    if (edit) this.#put(edit);
    return edit?.path;
  }

  #put(/** @type {Edit} */ { path, value }) {
    const edit = { path, value: same(value, this.usual(path)) ? null : (value ?? null) };
    this.unsaved = [...this.unsaved.filter((each) => !leadsInto(each.path, path)), edit];
    this.#keep();
    this.changed();
  }

  #keep() {
    const [key, { house, unsaved }] = [`adjudge${this.route}`, this];
    if (unsaved.length) sessionStorage.setItem(key, JSON.stringify({ house, unsaved }));
    else sessionStorage.removeItem(key);
  }

  /** Start afresh from what the server has, and whatever is still to be saved. */
  replace(/** @type {House} */ house, /** @type {Edit[]} */ unsaved) {
    [this.house, this.unsaved, this.past] = [house, unsaved, []];
    if (!unsaved.length) this.problems = [];
    this.#keep();
  }

  /** Save all that can be saved. Gives whether any value on the page is now out of date. */
  async save() {
    let outdated = false;
    /** @returns {Promise<Problem[]>} */
    const send = async (/** @type {Edit[]} */ edits) => {
      try {
        const house = await api("PATCH", this.route, { edits, was: this.house.changes });
        outdated = this.#take(house, edits) || outdated;
        return [];
      } catch (error) {
        const { status } = /** @type {any} */ (error);
        if (status === 422) return problemsOf(error);
        if (status !== 409) throw error;
        await this.reconcile();
        outdated = true;
        return send(edits.filter((edit) => this.unsaved.includes(edit)));
      }
    };
    // Together first, since values may depend on each other. Then singly, so that a bad one holds up no other.
    let left = Infinity;
    while (this.unsaved.length && this.unsaved.length < left) {
      const edits = this.unsaved;
      left = edits.length;
      this.problems = await send(edits);
      if (this.problems.length && edits.length > 1) for (const edit of edits) await send([edit]);
    }
    if (!this.unsaved.length) this.problems = [];
    return outdated;
  }

  /** Take the server's tables, now that some edits are settled. Gives whether that changes any value. */
  #take(/** @type {House} */ house, /** @type {Edit[]} */ settled) {
    const shown = () => leaves(this.values().get()).map((leaf) => JSON.stringify(leaf));
    const before = shown();
    this.house = house;
    this.unsaved = this.unsaved.filter((edit) => !settled.includes(edit));
    this.#keep();
    return !same(before.sort(), shown().sort());
  }

  /** Catch up with the server. Where a value typed here was changed elsewhere too, the user says which stands. */
  async reconcile() {
    /** @type {House} */
    const house = await api("GET", this.route);
    const [seen, now] = [this.house, house].map(({ tables }) => valuesOf(tables));
    const newer = (/** @type {Edit} */ { path }) => slotAt(now, path).get();
    const disputed = this.unsaved.filter((edit) => !same(slotAt(seen, edit.path).get(), newer(edit)));
    const lines = disputed.map((edit) => {
      const value = newer(edit);
      const what =
        value === undefined ? "removed" : typeof value === "object" ? "changed" : `set to ${value}`;
      return `${placeOf(edit.path)} has been ${what} since this page showed it.`;
    });
    const mine = "Use what I typed here";
    const answer = lines.length && (await ask("Changed in another tab", lines, "Keep the other tab's", mine));
    this.#take(house, answer === mine ? [] : disputed);
  }
}
