/** The fields of a situation that "What if?" can vary, and the values to try for one. */

import { field, fill, h } from "../ui/dom.js";
import { menu } from "../forms/controls.js";
import { fieldsOf, optionFor } from "../forms/shapes.js";
import { merged } from "../forms/slots.js";
import { placeOf } from "../ui/words.js";

/** @import { Shape } from "../forms/shapes.js" */
/** @typedef {{path: string, words: string, shape: Shape, value: any}} Variable */
/** @typedef {{path: string, from: string, to: string}} Choice */

/**
 * Every single value of a situation that can be varied.
 * @returns {Variable[]}
 */
export function variablesOf(
  /** @type {Shape} */ shape,
  /** @type {any} */ value,
  /** @type {(string|number)[]} */ path = [],
) {
  if (shape.kind === "either") return variablesOf(optionFor(shape, value), value, path);
  if (shape.kind === "group") {
    const inherited = merged({ ...shape.fallback, ...shape.rows?.[value?.type] }, value);
    return Object.entries(fieldsOf(shape, inherited)).flatMap(([name, each]) =>
      variablesOf(
        name === "type" && shape.rows ? { kind: "choice", choices: Object.keys(shape.rows) } : each,
        inherited[name] ?? each.fallback,
        [...path, name],
      ),
    );
  }
  if (shape.kind === "place" && Array.isArray(value)) {
    return ["across", "down"].map((way, index) => ({
      path: [...path, index].join("."),
      words: `${placeOf(path)} ${way}`,
      shape: shape.item ?? { kind: "number" },
      value: value[index],
    }));
  }
  if (shape.kind === "list" || shape.kind === "place") {
    return (Array.isArray(value) ? value : []).flatMap((each, index) =>
      variablesOf(shape.item ?? { kind: "number" }, each, [...path, index]),
    );
  }
  if (shape.kind === "text" || shape.kind === "choices") return [];
  return [{ path: path.join("."), words: placeOf(path), shape, value }];
}

/** From one number to another in round steps, and no more values than `most`. */
function steps(/** @type {number} */ first, /** @type {number} */ last, /** @type {number} */ most) {
  const rough = Math.max(1, (last - first) / (most - 1));
  const size = 10 ** Math.floor(Math.log10(rough));
  const step = size * ([1, 2, 5].find((round) => round * size >= rough) ?? 10);
  return [
    ...Array.from({ length: Math.ceil((last - first) / step) }, (_, index) => first + index * step),
    last,
  ];
}

/**
 * A list to choose a field from, with a range for one that is a number.
 * @param {string} label
 * @param {string} nothing What it means to choose none.
 * @param {() => void} changed
 * @param {Choice} [kept] What to start with, once there are fields to offer.
 */
export function variablePicker(label, nothing, changed, kept) {
  /** @type {Variable | undefined} */
  let variable;
  const [from, to] = [0, 1].map(() => h("input", { type: "number", step: 1, oninput: changed }));
  const chooser = h("div", { class: "chooser" });
  const range = h("div", { class: "row sweep-range" });

  const choose = (/** @type {Variable | undefined} */ chosen) => {
    variable = chosen;
    fill(range, variable?.shape.kind === "number" && [field("From", from), field("To", to)]);
    const now = Math.round(Number(variable?.value)) || 0;
    from.value = String(Math.max(variable?.shape.least ?? -Infinity, Math.min(0, 2 * now)));
    to.value = String(Math.min(variable?.shape.most ?? Infinity, Math.max(10, 2 * now)));
  };
  return {
    element: h("div", { class: "row" }, chooser, range),
    chosen: () => variable,
    choice: () => kept ?? (variable && { path: variable.path, from: from.value, to: to.value }),
    offer(/** @type {Variable[]} */ variables) {
      const named = (/** @type {string | undefined} */ path) => variables.find((each) => each.path === path);
      if (kept) {
        choose(named(kept.path));
        [from.value, to.value, kept] = [kept.from, kept.to, undefined];
      }
      if (!named(variable?.path)) choose(undefined);
      /** @type {[any, string][]} */
      const options = variables.map(({ path, words }) => [path, words]);
      const select = menu(
        { "data-key": label },
        [[undefined, nothing], ...options],
        variable?.path,
        (path) => {
          choose(named(path));
          changed();
        },
      );
      fill(chooser, field(label, select));
    },
    /**
     * Every choice, or so many numbers at `most`.
     * @returns {any[]}
     */
    values(/** @type {number} */ most) {
      if (variable?.shape.kind !== "number") return variable?.shape.choices ?? [false, true];
      const [first, last] = [Number(from.value), Number(to.value)].sort((one, other) => one - other);
      return steps(first, last, most);
    },
  };
}
