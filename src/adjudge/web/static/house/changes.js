/**
 * A game's house tables as they are typed over. Only the values that were touched go to the server.
 * They go on being saved after their screen is left, for as long as the tab is open.
 */

import { api } from "../api/client.js";
import { problemsOf } from "../forms/problems.js";
import { holding, leaves, slotAt } from "../forms/slots.js";
import { toast } from "../ui/dom.js";
import { live } from "../ui/parts.js";

/** @import { House, Problem } from "#answers" */
/**
 * @typedef {object} Edit
 * @property {string[]} path
 * @property {any} value With null, the value goes back to what came with the game.
 * @property {any} [seen] The saved value that it was typed over.
 */
/** @typedef {{before: Record<string, any>, after: Record<string, any>}} BulkChange The stored changes, round an upload or the like. */

/** app.js looks for this too, so that a reload on another screen goes on saving. */
const UNSAVED = "adjudge.unsaved";
/** Milliseconds of quiet before a save, and between tries while the server cannot be reached. */
const [PAUSE, RETRY] = [350, 3000];

/** @type {Map<string, HouseChanges>} */
const games = new Map();

export const same = (/** @type {any} */ one, /** @type {any} */ other) =>
  JSON.stringify(one) === JSON.stringify(other);

/** @returns {Record<string, Edit[]>} by game */
const keptEdits = () => JSON.parse(sessionStorage.getItem(UNSAVED) ?? "{}");

/** The game's changes, caught up with the server. */
export async function houseChanges(/** @type {string} */ game) {
  const route = `/house/${encodeURIComponent(game)}`;
  await games.get(game)?.saving.now();
  const house = await api("GET", route);
  const changes = games.get(game) ?? new HouseChanges(game, route, house);
  games.set(game, changes);
  changes.take(house);
  return changes;
}

export function resumeSaving() {
  for (const game of Object.keys(keptEdits())) {
    houseChanges(game).then(
      (changes) => changes.saving.now(),
      () => setTimeout(resumeSaving, RETRY),
    );
  }
}

addEventListener("beforeunload", (event) => Object.keys(keptEdits()).length && event.preventDefault());

function valuesOf(/** @type {Record<string, {values: any}>} */ tables) {
  const values = Object.entries(tables).map(([name, table]) => [name, table.values]);
  return holding(Object.fromEntries(values));
}

/** Whether a path is another, or leads into it. */
function leadsInto(/** @type {(string|number)[]} */ path, /** @type {string[]} */ outer) {
  return same(path.slice(0, outer.length), outer);
}

export class HouseChanges {
  /** @type {Problem[]} Why some of what was typed is refused. */
  problems = [];
  /** Why the last try to save got no answer. */
  failure = "";
  /** Whether a value on the page has been changed from elsewhere. */
  outdated = false;
  /** @type {(Edit | BulkChange)[]} What would take back each change. */
  past = [];
  /** @type {{typed(): void, settled(): void} | null} The screen that shows them. */
  screen = null;
  /** Whether somebody on another screen has been told that something is not saved. */
  #warned = false;

  /**
   * @param {string} game
   * @param {string} route
   * @param {House} house
   */
  constructor(game, route, house) {
    this.game = game;
    this.route = route;
    this.house = house;
    this.shipped = valuesOf(house.shipped);
    /** What has been typed and is not saved. */
    this.unsaved = keptEdits()[game] ?? [];
    this.saving = live(
      () => this.#save(),
      () => this.#report(""),
      (error) => {
        setTimeout(() => this.failure && this.saving.now(), RETRY);
        this.#report(error.message);
      },
      PAUSE,
    );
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

  saved(/** @type {string[]} */ path) {
    return slotAt(valuesOf(this.house.tables), path).get();
  }

  /** The edits of values that another tab has changed meanwhile. Each waits until the user says which stands. */
  get disputed() {
    return this.unsaved.filter(({ path, value, seen }) =>
      [seen, value ?? this.usual(path)].every((known) => !same(known, this.saved(path))),
    );
  }

  /** Settle a dispute, for what was typed here or against it. */
  settle(/** @type {Edit} */ edit, /** @type {boolean} */ mine) {
    if (mine) edit.seen = this.saved(edit.path);
    this.#keep(this.unsaved.filter((each) => mine || each !== edit));
    return this.saving.now();
  }

  /** The slot of one value. Typing the shipped value, or nothing, takes the change back. */
  slot(/** @type {string[]} */ path) {
    const get = () => slotAt(this.values(), path).get();
    /** With `joined`, it is undone together with a change that was just made in the same place. */
    const set = (/** @type {any} */ value, joined = true) => {
      const last = this.past.at(-1);
      if (!(joined && last && "path" in last && same(last.path, path)))
        this.past.push({ path, value: get() });
      this.put({ path, value });
    };
    /** The value as a form spells it. One that is not saved yet came from a form. */
    const tidy = () => {
      const saved = slotAt(holding(this.house.tables[path[0]].tidy), path.slice(1)).get();
      return this.unsaved.some((edit) => leadsInto(path, edit.path)) ? get() : (saved ?? get());
    };
    return { path, usual: this.usual(path), get, set, tidy };
  }

  put(/** @type {Edit} */ { path, value }) {
    const { seen } = this.unsaved.find((each) => same(each.path, path)) ?? { seen: this.saved(path) };
    const edit = { path, value: same(value, this.usual(path)) ? null : (value ?? null), seen };
    this.#keep([...this.unsaved.filter((each) => !leadsInto(each.path, path)), edit]);
    this.saving.soon();
    this.screen?.typed();
  }

  /** Take the server's tables, now that some edits are `settled`. */
  take(/** @type {House} */ house, /** @type {Edit[]} */ settled = []) {
    const shown = () => leaves(this.values().get()).map((leaf) => JSON.stringify(leaf));
    const before = shown();
    this.house = house;
    // What was typed on while its beginning was being saved is in no dispute with that.
    for (const edit of this.unsaved) {
      const follows = settled.some(({ path }) => leadsInto(path, edit.path) || leadsInto(edit.path, path));
      if (follows) edit.seen = this.saved(edit.path);
    }
    this.#keep(this.unsaved.filter((edit) => !settled.includes(edit)));
    this.outdated ||= !same(before.sort(), shown().sort());
  }

  #keep(/** @type {Edit[]} */ unsaved) {
    this.unsaved = unsaved;
    if (!unsaved.length) this.problems = [];
    const all = Object.entries({ ...keptEdits(), [this.game]: unsaved }).filter(([, edits]) => edits.length);
    if (all.length) sessionStorage.setItem(UNSAVED, JSON.stringify(Object.fromEntries(all)));
    else sessionStorage.removeItem(UNSAVED);
  }

  #report(/** @type {string} */ failure) {
    this.failure = failure;
    const waiting = this.unsaved.length > 0;
    if (this.screen) this.screen.settled();
    else if (waiting !== this.#warned) {
      const next = failure ? `${failure} It will be tried again.` : "Open Tables to see why.";
      toast(waiting ? `A change to the house tables is not saved. ${next}` : "The house tables are saved.");
    }
    this.#warned = waiting && !this.screen;
  }

  /** Save all that can be saved: together first, since values may depend on each other, and then singly. */
  async #save() {
    let left = Infinity;
    this.problems = [];
    for (let edits = this.#ready(); edits.length && edits.length < left; edits = this.#ready()) {
      left = edits.length;
      const problems = await this.#send(edits);
      if (problems.length && edits.length > 1) for (const edit of edits) await this.#send([edit]);
      this.problems = this.#ready().length ? problems : [];
    }
  }

  #ready() {
    const { disputed } = this;
    return this.unsaved.filter((edit) => !disputed.includes(edit));
  }

  /** @returns {Promise<Problem[]>} */
  async #send(/** @type {Edit[]} */ wanted) {
    const settled = this.#ready().filter((edit) => wanted.includes(edit));
    if (!settled.length) return [];
    try {
      const edits = settled.map(({ path, value }) => ({ path, value }));
      this.take(await api("PATCH", this.route, { edits, was: this.house.changes }), settled);
      return [];
    } catch (error) {
      const { status } = /** @type {any} */ (error);
      if (status === 422) return problemsOf(error);
      if (status !== 409) throw error;
      this.take(await api("GET", this.route));
      return this.#send(settled);
    }
  }
}
