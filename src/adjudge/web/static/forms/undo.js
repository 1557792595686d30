/** A document whose changes can be undone. */

/** @import { Slot } from "./slots.js" */

/** Changes that follow each other within this many milliseconds, as in typing, are undone together. */
const UNDO_MERGE_MS = 600;

export class Undoable {
  /** @type {any[]} */
  past = [];
  /** @type {Slot} */
  slot = { path: [], get: () => this.data, set: (data) => this.change(data) };
  #changedAt = -Infinity;

  /**
   * @param {any} data
   * @param {() => void} changed
   */
  constructor(data, changed) {
    this.data = data;
    this.changed = changed;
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

  change(/** @type {any} */ data) {
    if (performance.now() - this.#changedAt > UNDO_MERGE_MS) this.past.push(this.data);
    this.#changedAt = performance.now();
    this.data = data;
    this.changed();
  }
}
