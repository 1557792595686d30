/** Changing one value by decree, with a control that suits it. */
import { api } from "../../api/client.js";
import { field, fill, h, modal, select, spoken, tick, ticked } from "../../ui/dom.js";
import { isGroup, optionFor, shapeOf } from "../../forms/shapes.js";

/** @import { Shape } from "../../forms/shapes.js" */
/** @typedef {{path: string[], shape: Shape, value: any}} Leaf */
/** @typedef {{element: HTMLElement, read(): unknown}} Control */

const BATTLE = "";
/** A piece's card has buttons for these. */
const ON_THE_CARD = ["out", "hidden_from"];
const COMPASS = /^[ns]?[ew]?$/;

/**
 * @param {import("../session.js").Session} session
 * @param {string} whose a piece's id, or "" for the battle itself
 * @param {string} [what] the path of the value to start at
 */
export async function changeValue(session, whose, what) {
  const { view } = session.snapshot;
  /** @type {[import("../../api/types.js").Values, {schema: object, names: Record<string, string>}, any]} */
  const [{ pieces, battle, ground }, { schema, names }, game] = await Promise.all([
    session.ask("GET", "/values"),
    session.ask("GET", "/fields"),
    api("GET", `/systems/${encodeURIComponent(view.system)}`),
  ]);
  const state = shapeOf(withoutBlanks(schema), game.tables);
  const known = Object.entries(pieces).map(([id, { name }]) => /** @type {[string, string]} */ ([id, name]));
  const holder = select([[BATTLE, "The battle"], ...known], { value: whose, onchange: () => listValues() });
  const key = select([], { onchange: showValue });
  const [slot, error] = [h("div"), h("p", { class: "error", role: "alert" })];
  /** @type {Leaf[]} */
  let leaves = [];
  /** @type {Control} */
  let control;

  /** @param {string} word */
  function nameOf(word) {
    const name = names[word] ?? pieces[word]?.name ?? (word === "at" ? "place" : word);
    return /^\d+$/.test(name) ? String(Number(name) + 1) : spoken(name).replaceAll("-", " ");
  }

  /** @param {string} [first] */
  function listValues(first) {
    const all = holder.value
      ? leavesOf(state.fields?.pieces.item, pieces[holder.value], [])
      : leavesOf(state, { ...battle, ground }, []);
    const labelled = all
      .filter(({ path }) => !ON_THE_CARD.includes(path[0]))
      .map((leaf) => ({ ...leaf, label: leaf.path.map(nameOf).join(" › ") }))
      .sort((one, other) => one.label.localeCompare(other.label, "en", { numeric: true }));
    leaves = labelled;
    fill(
      key,
      labelled.map(({ path, label }) =>
        h("option", { value: path.join("."), selected: path.join(".") === first }, label),
      ),
    );
    showValue();
  }

  function showValue() {
    const leaf = leaves[key.selectedIndex];
    control = controlFor(leaf);
    fill(slot, control.element, leaf.shape.help && h("p", { class: "muted hint" }, leaf.shape.help));
    fill(error);
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const body = { path: [holder.value, key.value].filter(Boolean).join("."), value: control.read() };
    if (await session.act("/overrule", body, ({ message }) => fill(error, message))) dialog.close();
  }

  listValues(what);
  const dialog = modal(
    "Change a value",
    h(
      "form",
      { class: "stack", onsubmit },
      h("div", { class: "abreast" }, field("Whose", holder), field("What", key)),
      slot,
      h("p", { class: "muted" }, "The log records the change, and Undo takes it back."),
      error,
      h("button", { class: "primary" }, "Overrule"),
    ),
  );
}

/**
 * Where a schema allows anything, the value itself has to tell its shape.
 * @param {object} schema
 */
function withoutBlanks(schema) {
  const isBlank = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    key === "additionalProperties" && value === true;
  return JSON.parse(JSON.stringify(schema, (key, value) => (isBlank(key, value) ? undefined : value)));
}

/**
 * Each value within that one control can set.
 * @param {Shape | undefined} given
 * @param {any} value
 * @param {string[]} path
 * @returns {Leaf[]}
 */
function leavesOf(given, value, path) {
  const shape =
    given?.kind === "either" && !isWordOrNumber(given) ? optionFor(given, value) : (given ?? guessed(value));
  const isGroups = shape.kind === "list" && shape.item?.kind !== "text";
  if (shape.kind !== "group" && !isGroups) return [{ path, shape, value }];
  // The state leaves out an entry of a short list, such as a location with no damage.
  const unset = Object.entries(shape.fields ?? {}).filter(
    ([, each]) => value && path.length > 0 && each.kind === "choice",
  );
  const held = Object.entries(value ?? {}).map(([key, each]) => [key.replace(/_$/, ""), each]);
  const within = Object.entries(Object.fromEntries([...unset.map(([key]) => [key, null]), ...held]));
  return [
    ...(shape.rows ? [{ path, shape: choiceOf(Object.keys(shape.rows)), value: value?.type ?? null }] : []),
    ...within.flatMap(([key, each]) => leavesOf(shape.fields?.[key] ?? shape.item, each, [...path, key])),
  ];
}

/** @type {(shape: Shape) => boolean} */
const isWordOrNumber = ({ options = [] }) =>
  options.every(({ kind }) => ["choice", "number", "text"].includes(kind));

/** @type {(choices: string[]) => Shape} */
const choiceOf = (choices) => ({ kind: "choice", choices });

/**
 * The shape of a value of the ground, which comes with no schema.
 * @param {unknown} value
 * @returns {Shape}
 */
function guessed(value) {
  if (Array.isArray(value)) return { kind: typeof value[0] === "number" ? "place" : "list" };
  if (isGroup(value)) return { kind: "group" };
  return { kind: typeof value === "boolean" ? "flag" : typeof value === "number" ? "number" : "text" };
}

/** @type {(choice: unknown) => string} */
const worded = (choice) =>
  COMPASS.test(String(choice)) ? String(choice).toUpperCase() : spoken(String(choice)).replaceAll("-", " ");

/**
 * @param {Leaf} leaf
 * @returns {Control}
 */
function controlFor({ shape, value }) {
  const { kind, choices = [] } = shape;
  /** @type {(now: unknown) => HTMLInputElement} */
  const number = (now) => h("input", { type: "number", step: "any", value: now });
  if (kind === "flag" || kind === "choice") {
    const options = kind === "flag" ? [true, false] : [...new Set([...choices, value])];
    /** @type {(each: unknown) => string} */
    const label = (each) => (each === null ? "None" : kind === "flag" ? (each ? "Yes" : "No") : worded(each));
    const list = select(
      options.map((each) => [String(each), label(each)]),
      { value: String(value) },
    );
    return { element: field("New value", list), read: () => options[list.selectedIndex] };
  }
  if (kind === "choices") {
    const boxes = choices.map((each) => tick(worded(each), { value: each, checked: value.includes(each) }));
    const element = h("fieldset", { "aria-label": "New value" }, boxes);
    return { element, read: () => ticked(element) };
  }
  if (kind === "place") {
    const [across, down] = [number(value?.[0]), number(value?.[1])];
    const element = h("div", { class: "abreast" }, field("Across", across), field("Down", down));
    return {
      element,
      read: () => (across.value || down.value ? [across.valueAsNumber, down.valueAsNumber] : null),
    };
  }
  if (kind === "list") {
    const box = h("input", { value: value.join(", ") });
    const read = () => box.value.split(",").flatMap((each) => each.trim() || []);
    return { element: field("New values, with commas between", box), read };
  }
  const box =
    kind === "number" ? number(value) : h("input", { value, autocapitalize: "off", spellcheck: "false" });
  const read = () => (kind === "number" && box.value ? box.valueAsNumber : box.value.trim() || null);
  return { element: field("New value, or empty for none", box), read };
}
