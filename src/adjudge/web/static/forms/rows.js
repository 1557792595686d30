/** A group's figures, as against the rows of the tables that its `type` may name. */

import { holding, leaves, slotAt } from "./slots.js";

/** @import { Shape } from "./shapes.js" */

/** The fields that a group's rows give. */
export function figuresOf(/** @type {Shape} */ { rows = {} }) {
  return new Set(Object.values(rows).flatMap(Object.keys));
}

/**
 * Of figures that stood on their own, those to keep when a row is chosen. They began as a copy of some row,
 * so what repeats the likest row was never typed. Those that every row must give are what is being chosen.
 */
export function keptOver(/** @type {Shape} */ shape, /** @type {Record<string, any>} */ given) {
  const unlike = (/** @type {any} */ row) =>
    leaves(given).filter(
      ([path, value]) => JSON.stringify(value) !== JSON.stringify(slotAt(holding(row), path).get()),
    );
  const [typed] = Object.values(shape.rows ?? {})
    .map(unlike)
    .sort((one, other) => one.length - other.length);
  const [kept, figures] = [holding({}), figuresOf(shape)];
  for (const [path, value] of typed) {
    const chosen = figures.has(path[0]) && shape.fields?.[path[0]]?.required;
    if (!chosen) slotAt(kept, path).set(value);
  }
  return kept.get();
}
