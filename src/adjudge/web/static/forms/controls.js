/** The controls for single values. One that is left alone gives nothing, and shows what holds instead. */

import { h } from "../ui/dom.js";
import { spoken, typed } from "../ui/words.js";

/** @import { Shape } from "./shapes.js" */
/** @import { Slot } from "./slots.js" */

/** The id of the control for a path. */
export function idOf(/** @type {Slot["path"]} */ path, part = "") {
  return ["field", ...path, part]
    .filter((each) => each !== "")
    .join("-")
    .replace(/\s/g, "_");
}

/** The attributes by which a control is labelled, and keeps the cursor when its form is drawn again. */
export function keyed(/** @type {Slot["path"]} */ path, part = "") {
  return { id: idOf(path, part), "data-key": idOf(path, part) };
}

/** @param {Record<string, any>} props */
function input(props) {
  return h("input", { type: "text", autocomplete: "off", ...props });
}

export function numberControl(/** @type {Shape} */ shape, /** @type {Slot} */ slot) {
  const { least = -Infinity, most = Infinity, fallback } = shape;
  // Phones' number pads have no minus key.
  const box = input({ ...keyed(slot.path), inputmode: least >= 0 ? "decimal" : "text" });
  box.value = slot.get() ?? "";
  box.placeholder = fallback ?? "";
  box.addEventListener("input", () => slot.set(typed(box.value)));
  const step = (/** @type {number} */ by) => {
    const now = Number(slot.get() ?? fallback) || 0;
    box.value = String(Math.min(most, Math.max(least, Number((now + by).toFixed(6)))));
    slot.set(Number(box.value));
  };
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  const button = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ by) =>
    h("button", { type: "button", tabindex: "-1", "aria-label": name, onclick: () => step(by) }, sign);
  return h("div", { class: "stepper" }, button("−", "One less", -1), box, button("+", "One more", 1));
}

export function textControl(/** @type {Shape} */ shape, /** @type {Slot} */ slot) {
  const box =
    slot.path.at(-1) === "about" ? h("textarea", { ...keyed(slot.path), rows: 4 }) : input(keyed(slot.path));
  box.value = slot.get() ?? "";
  box.placeholder = shape.fallback ?? "";
  box.addEventListener("input", () => slot.set(box.value || (shape.required ? "" : undefined)));
  return box;
}

/**
 * A drop-down list of `[value, words]`.
 * @param {Record<string, any>} props
 * @param {[any, string][]} options
 * @param {any} chosen
 * @param {(value: any) => void} choose
 */
export function menu(props, options, chosen, choose) {
  const items = options.map(([value, words]) =>
    h("option", { value: typeof value === "object" ? words : String(value ?? "") }, words),
  );
  const select = h("select", props, items);
  select.selectedIndex = Math.max(
    0,
    options.findIndex(([value]) => value === chosen),
  );
  select.addEventListener("change", () => choose(options[select.selectedIndex][0]));
  return select;
}

/** @returns {[any, string][]} */
export function optionsOf(/** @type {Shape} */ shape) {
  return (shape.choices ?? []).map((choice) => [
    choice,
    shape.labels?.[choice] ?? (shape.verbatim ? choice : spoken(choice)),
  ]);
}

export function choiceControl(/** @type {Shape} */ shape, /** @type {Slot} */ slot) {
  const options = optionsOf(shape);
  const value = slot.get() ?? shape.fallback;
  if (value !== undefined && !shape.choices?.includes(value)) options.unshift([value, String(value)]);
  if (value === undefined || (shape.fallback === undefined && !shape.required))
    options.unshift([undefined, shape.nothing ?? "Not given"]);
  return menu(keyed(slot.path), options, value, (choice) =>
    slot.set(choice === shape.fallback ? undefined : choice),
  );
}

/** A check box with its words, to be tapped as one. */
function chip(
  /** @type {object} */ key,
  /** @type {string} */ words,
  /** @type {boolean} */ on,
  /** @type {(on: boolean) => void} */ set,
) {
  const box = input({ ...key, type: "checkbox" });
  box.checked = on;
  box.addEventListener("change", () => set(box.checked));
  return h("label", { class: "tick" }, box, h("span", {}, words));
}

export function flagControl(
  /** @type {Shape} */ shape,
  /** @type {Slot} */ slot,
  /** @type {string} */ words,
) {
  const usual = shape.fallback ?? false;
  return chip(keyed(slot.path), words, slot.get() ?? usual, (on) =>
    slot.set(on === usual && !shape.required ? undefined : on),
  );
}

export function choicesControl(/** @type {Shape} */ shape, /** @type {Slot} */ slot) {
  const now = () => slot.get() ?? shape.fallback ?? [];
  const chips = optionsOf(shape).map(([choice, words], index) =>
    chip(keyed(slot.path, `${index}`), words, now().includes(choice), (on) => {
      const chosen = (shape.choices ?? []).filter((each) => (each === choice ? on : now().includes(each)));
      slot.set(String(chosen) === String(shape.fallback ?? []) ? undefined : chosen);
    }),
  );
  return h("div", { class: "ticks" }, ...chips);
}

export function placeControl(
  /** @type {Shape} */ shape,
  /** @type {Slot} */ slot,
  /** @type {string} */ words,
) {
  const boxes = ["across", "down"].map((way, index) => {
    const box = input({ ...keyed(slot.path, way), "aria-label": `${words}, ${way}` });
    box.value = slot.get()?.[index] ?? "";
    box.placeholder = shape.fallback?.[index] ?? way;
    box.addEventListener("input", () => {
      const pair = boxes.map((each) => typed(each.value));
      slot.set(
        pair.every((each) => each === undefined)
          ? undefined
          : pair.map((each, at) => each ?? shape.fallback?.[at] ?? 0),
      );
    });
    return box;
  });
  return h("div", { class: "couple" }, ...boxes);
}
