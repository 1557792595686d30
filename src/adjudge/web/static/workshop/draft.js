/** The scenario in the editor: it can be undone, and it outlasts a reload. */

import { meant } from "./shapes.js";
import { spoken } from "./words.js";

/** @import { Slot } from "./slots.js" */
/** @typedef {{data: any, name: string | null, unsaved: boolean}} Kept */

const KEY = "adjudge.draft";
/** Changes that follow each other within this many milliseconds, as in typing, are undone together. */
const BREATH = 600;

/** @returns {Kept | null} */
export function keptDraft() {
  return JSON.parse(localStorage.getItem(KEY) ?? "null");
}

export class Draft {
  /** @type {any[]} */
  past = [];
  /** @type {Slot} */
  slot = { path: [], get: () => this.data, set: (data) => this.#change(data) };
  #changedAt = -Infinity;

  /**
   * @param {Kept} kept `name` is that of the scenario which this was opened from, or last saved as
   * @param {() => void} changed
   */
  constructor({ data, name, unsaved }, changed) {
    this.data = data;
    this.name = name;
    this.saved = unsaved ? null : data;
    this.changed = changed;
  }

  get unsaved() {
    return this.data !== this.saved;
  }

  keep() {
    localStorage.setItem(KEY, JSON.stringify({ data: this.data, name: this.name, unsaved: this.unsaved }));
  }

  /** Make the next change a step of its own to undo or, when it is `joined`, part of the last. */
  step(joined = false) {
    this.#changedAt = joined ? Infinity : -Infinity;
  }

  undo() {
    if (!this.past.length) return;
    this.data = this.past.pop();
    this.step();
    this.changed();
  }

  #change(/** @type {any} */ data) {
    if (performance.now() - this.#changedAt > BREATH) this.past.push(this.data);
    this.#changedAt = performance.now();
    this.data = withGoalsFollowing(this.data, data);
    this.changed();
  }
}

/**
 * Each piece with its path and its name. One without a name is called after its type, and numbered if need be.
 * @returns {{piece: any, name: string, side: number, path: (string|number)[]}[]}
 */
export function piecesOf(/** @type {any} */ data) {
  /** @type {string[]} */
  const taken = [];
  return data.sides.flatMap((/** @type {any} */ { pieces }, /** @type {number} */ side) =>
    pieces.map((/** @type {any} */ piece, /** @type {number} */ index) => {
      const first = String(piece.name ?? spoken(piece.type ?? "piece"));
      let name = first;
      for (let number = 2; meant(name, taken) !== undefined; number++) name = `${first} ${number}`;
      taken.push(name);
      return { piece, name, side, path: ["sides", side, "pieces", index] };
    }),
  );
}

/** Goals name pieces, so they follow one that is renamed, and let go of one that is removed. */
function withGoalsFollowing(/** @type {any} */ before, /** @type {any} */ after) {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  // Nothing is changed in place, so a piece that was not touched is the very same object.
  const edited =
    old.length === now.length && now.find(({ piece }) => !old.some((each) => each.piece === piece));
  const names = new Map(
    old.map(({ piece, name }) => [name, (now.find((each) => each.piece === piece) || edited || {}).name]),
  );
  if ([...names].every(([was, is]) => was === is)) return after;
  const follow = (/** @type {string} */ name) => {
    const was = meant(name, [...names.keys()]);
    return was === undefined ? name : names.get(was);
  };
  const followed = (/** @type {any} */ goal) => {
    if (goal.piece) return follow(goal.piece) ? [{ ...goal, piece: follow(goal.piece) }] : [];
    const defeat = goal.defeat?.map(follow).filter(Boolean);
    return defeat ? (defeat.length ? [{ ...goal, defeat }] : []) : [goal];
  };
  const sides = after.sides.map((/** @type {any} */ side) =>
    side.wins ? { ...side, wins: side.wins.flatMap(followed) } : side,
  );
  return { ...after, sides };
}
