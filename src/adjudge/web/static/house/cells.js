/** One of a game's tables, laid out to be read and typed over. */

import { fill, h, modal } from "../ui/dom.js";
import { choiceControl, flagControl, idOf, numberControl, textControl } from "../forms/controls.js";
import { field } from "../forms/form.js";
import { figures } from "../ui/parts.js";
import { fieldsOf, isGroup, optionFor } from "../forms/shapes.js";
import { labelOf, spoken, typed } from "../ui/words.js";

/** @import { Shape } from "../forms/shapes.js" */
/** @import { Slot } from "../forms/slots.js" */
/** @typedef {Slot & {usual: any, tidy(): any}} Cell A slot, with the value that the game came with. */
/** @typedef {(path: string[]) => Cell} Slots */

/**
 * Each value in a table that is typed as one, with its path and shape. Those left to their default count too.
 * @returns {{path: string[], shape: Shape}[]}
 */
function cellsOf(/** @type {Shape} */ shape, /** @type {any} */ value, /** @type {string[]} */ path) {
  const own = shape.kind === "either" && isGroup(value) ? optionFor(shape, value) : shape;
  if (own.kind !== "group" || typeof value === "string") return [{ path, shape: own }];
  const given = value ?? {};
  const fields = fieldsOf(own, given);
  return (
    [...new Set([...Object.keys(given), ...Object.keys(fields)])]
      .filter((key) => key !== "type" || key in given)
      // JavaScript would put row -1 after row 9.
      .sort((one, other) => rank(one) - rank(other))
      .flatMap((key) => cellsOf(fields[key] ?? { kind: "either" }, given[key], [...path, key]))
  );
}

function rank(/** @type {string} */ key) {
  return /^-?\d+$/.test(key) ? Number(key) : Number.MAX_SAFE_INTEGER;
}

/**
 * A grid where the rows are alike, and otherwise a list of named values.
 * @param {string} name
 * @param {Shape} shape
 * @param {Slots} slots
 * @param {(path: string[]) => Node | null} [rowTool]
 */
export function layOut(name, shape, slots, rowTool) {
  const values = slots([name]).get();
  const cells = cellsOf(shape, values, [name]);
  /** @type {Map<string, typeof cells>} */
  const rows = new Map();
  for (const each of cells) rows.set(each.path[1], [...(rows.get(each.path[1]) ?? []), each]);
  const row = (/** @type {string} */ key) => shape.item ?? shape.fields?.[key];
  const column = (/** @type {{path: string[]}} */ { path }) =>
    path
      .slice(2)
      .map((key) => labelOf(key, row(path[1])?.fields?.[key] ?? {}))
      .join(" › ");
  const columns = [...new Set(cells.map(column))];
  const named = (/** @type {string[]} */ path) => [
    path
      .slice(path.length > 1 ? 1 : 0)
      .map(spoken)
      .join(" › "),
    rowTool?.(path),
  ];
  if (columns.includes("") || cells.length < (rows.size * columns.length) / 2) {
    const tiles = cells.map((each) =>
      h("li", {}, h("span", {}, named(each.path)), cell(each.shape, slots(each.path))),
    );
    return h("ul", { class: "plain tiles" }, tiles);
  }
  const body = [...rows].map(([key, within]) => [
    named([name, key]),
    ...columns.map((words) =>
      within.filter((each) => column(each) === words).map((each) => cell(each.shape, slots(each.path))),
    ),
  ]);
  return figures(`${spoken(name)} table`, ["Name", ...columns], body);
}

function cell(/** @type {Shape} */ shape, /** @type {Cell} */ slot) {
  const words = slot.path.map(spoken).join(", ");
  const control = controlFor(
    { ...shape, fallback: slot.usual ?? shape.fallback, required: slot.get() !== undefined },
    slot,
    words,
  );
  const element = h(
    "div",
    {
      class: `cell is-${shape.kind}`,
      "data-path": slot.path.join("."),
      "data-keys": JSON.stringify(slot.path),
    },
    control,
    h("span", { class: "tag" }),
  );
  element.querySelector(`#${CSS.escape(idOf(slot.path))}`)?.setAttribute("aria-label", words);
  return element;
}

function controlFor(/** @type {Shape} */ shape, /** @type {Cell} */ slot, /** @type {string} */ words) {
  switch (shape.kind) {
    case "number":
      return numberControl(shape, slot);
    case "choice":
      return choiceControl({ ...shape, nothing: "–" }, slot);
    case "flag":
      return flagControl(shape, slot, "");
    case "text":
    case "either":
    case "group":
      return textControl(shape, { ...slot, set: (text) => slot.set(typed(text ?? "")) });
    default:
      return listButton(shape, slot, words);
  }
}

/** A list is too much for a cell, so it opens as a form. */
function listButton(/** @type {Shape} */ shape, /** @type {Cell} */ slot, /** @type {string} */ words) {
  const brief = () =>
    (slot.get() ?? [])
      .map((/** @type {any} */ item) => spoken(isGroup(item) ? Object.values(item)[0] : item))
      .join(", ") || "None";
  const open = () => {
    const form = h("div", { class: "sheet" });
    const own = {
      path: ["list", ...slot.path],
      get: () => slot.tidy() ?? [],
      set: (/** @type {any} */ list) => slot.set(list ?? []),
    };
    const host = {
      memory: new Map(),
      redraw: () => fill(form, field({ ...shape, fallback: undefined }, own, host)),
    };
    host.redraw();
    const dialog = modal(
      words,
      h(
        "div",
        { class: "stack" },
        form,
        h("button", { class: "primary", onclick: () => dialog.close() }, "Done"),
      ),
    );
    dialog.addEventListener("close", () => fill(summary, brief()));
  };
  const summary = h("span", {}, brief());
  return h(
    "button",
    { class: "listed", onclick: open },
    h("span", { class: "unseen" }, `${words}: `),
    summary,
  );
}
