/** The workshop's form, as the tools use it: some values, their fields, and what the server says against them. */
import { fill, h } from "../ui/dom.js";
import { field } from "./form.js";
import { markProblems, problemsOf, told } from "./problems.js";
import { holding, within } from "./slots.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Slot } from "./slots.js" */

export class Sheet {
  element = h("div", { class: "stack" });
  error = h("p", { class: "error", role: "alert" });
  memory = new Map();

  /**
   * @param {(sheet: Sheet) => Child} draw
   * @param {() => void} [changed] called when something is typed or chosen
   * @param {string[]} [path] where the form takes the values to lie: below the top, it folds more away
   */
  constructor(draw, changed, path = []) {
    const held = holding({});
    this.draw = draw;
    /** @type {Slot} */
    this.slot = {
      ...held,
      path,
      set(value) {
        held.set(value ?? {});
        changed?.();
      },
    };
  }

  /** @returns {Record<string, any>} */
  get values() {
    return this.slot.get();
  }

  /** @param {object} values */
  start(values) {
    this.memory.clear();
    this.slot.set(values);
    this.redraw();
    this.clear();
  }

  redraw() {
    fill(this.element, this.draw(this));
  }

  /**
   * Some fields of a group, in this order and under these words.
   * @type {(shape: Shape, words: Record<string, string>, slot?: Slot) => HTMLElement}
   */
  entries({ fields = {} }, words, slot = this.slot) {
    const each = Object.entries(words).map(([name, label]) =>
      field(fields[name], within(slot, name, slot === this.slot), this, label),
    );
    return h("div", { class: "entries" }, each);
  }

  /**
   * @param {any} error
   * @param {number} [depth] how much of each problem's path leads to these values
   * @param {boolean} [wasAsked] else the user may still be typing, and the page stays where it is
   */
  showProblems(error, depth = 0, wasAsked = true) {
    const problems = problemsOf(error).map((each) => ({ ...each, field: each.field.slice(depth) }));
    markProblems(
      this.element,
      problems.map((each) => ({ ...each, field: [...this.slot.path, ...each.field] })),
    );
    fill(this.error, problems.map(told).join("\n"));
    if (wasAsked) this.error.scrollIntoView({ block: "nearest" });
  }

  clear() {
    markProblems(this.element, []);
    fill(this.error);
  }
}

/**
 * Buttons that each do something with one of some names.
 * @type {(label: string, names: string[], choose: (name: string) => unknown, words?: (name: string) => string) => Child}
 */
export function oneTapAway(label, names, choose, words = String) {
  const buttons = names.map((name) =>
    h("button", { type: "button", onclick: () => choose(name) }, words(name)),
  );
  return names.length > 0 && h("div", { class: "row picks", role: "group", "aria-label": label }, buttons);
}

/** A line that says what the next tap on the map does. */
export const cue = () => h("p", { class: "cue", role: "status" });
