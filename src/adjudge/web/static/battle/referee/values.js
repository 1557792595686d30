/** Changing one value by decree, with a control that suits it. */
import { Sheet } from "../../forms/sheet.js";
import { field, fill, h, modal, select, spoken } from "../../ui/dom.js";
import { isGroup, optionFor, shapeOf } from "../../forms/shapes.js";

/** @import { Shape } from "../../forms/shapes.js" */
/** @typedef {{path: string[], shape: Shape, value: any}} Leaf */

const BATTLE = "";
/** A piece's card has buttons for these. */
const ON_THE_CARD = ["out", "hidden_from"];

/**
 * @param {import("../session.js").Session} session
 * @param {string} whose a piece's id, or "" for the battle itself
 * @param {string} [what] the path of the value to start at
 */
export async function changeValue(session, whose, what) {
  /** @type {[import("#answers").Values, {schema: object, names: Record<string, string>}, any]} */
  const [{ pieces, battle, ground }, { schema, names }, game] = await Promise.all([
    session.ask("GET", "/values"),
    session.ask("GET", "/fields"),
    session.ask("GET", "/game"),
  ]);
  const state = shapeOf(withoutBlanks(schema), game.tables);
  const known = Object.entries(pieces).map(([id, { name }]) => /** @type {[string, string]} */ ([id, name]));
  const holder = select([[BATTLE, "The battle"], ...known], { value: whose, onchange: () => listValues() });
  const key = select([], { onchange: showValue });
  /** @type {Leaf[]} */
  let leaves = [];
  /** @type {Shape} */
  let shape;
  const sheet = new Sheet((each) =>
    each.entries({ kind: "group", fields: { value: shape } }, { value: "New value" }),
  );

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
    // Its value now stands in the form, so no default may stand in for it.
    shape = { ...leaf.shape, fallback: undefined, required: leaf.shape.kind === "flag", nothing: "None" };
    sheet.start({ value: leaf.value ?? undefined });
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const none = ["list", "choices"].includes(shape.kind) ? [] : null;
    const body = {
      path: [holder.value, key.value].filter(Boolean).join("."),
      value: sheet.values.value ?? none,
    };
    if (await session.act("/overrule", body, ({ message }) => fill(sheet.error, message))) dialog.close();
  }

  listValues(what);
  const dialog = modal(
    "Change a value",
    h(
      "form",
      { class: "stack", onsubmit },
      h("div", { class: "abreast" }, field("Whose", holder), field("What", key)),
      sheet.element,
      h("p", { class: "muted" }, "The log records the change, and Undo takes it back."),
      sheet.error,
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
