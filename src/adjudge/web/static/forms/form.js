/** A form for any shape. It edits a plain document, which holds only what has been set. */

import { h } from "../ui/dom.js";
import { tokenButtons } from "../ui/pictures.js";
import {
  choiceControl,
  choicesControl,
  flagControl,
  idOf,
  keyed,
  menu,
  numberControl,
  optionsOf,
  placeControl,
  textControl,
} from "./controls.js";
import { figuresOf, keptOver } from "./rows.js";
import { blank, fieldsOf, isGroup, optionFor } from "./shapes.js";
import { append, merged, within } from "./slots.js";
import { labelOf, singular, spoken } from "../ui/words.js";

/** @import { Shape } from "./shapes.js" */
/** @import { Slot } from "./slots.js" */

/**
 * What a form needs of the screen that it is on.
 * @typedef {object} Host
 * @property {(shape: Shape, slot: Slot) => HTMLElement[]} [picker] Other ways to give a place.
 * @property {() => void} redraw Called when a change alters which fields there are.
 * @property {Map<string, any>} memory What the form keeps between drawings: what is folded away, and what is open.
 * @property {(list: Slot, item: Shape, noun: string) => boolean} [add] Offered each new item first; true if it takes the job.
 */

/** A group with more fields than this folds away those that are neither needed nor set. A whole form may have twice as many. */
const FEW = 6;
const TOKEN = "token_picture";
const FIRST = ["name", "at", "facing", TOKEN];
const VARIANTS = { number: "One number", group: "One by one", text: "Other words" };

/** @returns {HTMLElement} */
export function field(
  /** @type {Shape} */ shape,
  /** @type {Slot} */ slot,
  /** @type {Host} */ host,
  words = labelOf(slot.path.at(-1), shape),
) {
  if (slot.path.at(-1) === TOKEN) return tokenField(shape, slot, host);
  const id = idOf(slot.path);
  const help = shape.help
    ? h("small", { class: "help", id: `${id}-help` }, shape.help.replaceAll("`", ""))
    : "";
  const props = { class: `entry is-${shape.kind}`, "data-path": slot.path.join(".") };
  const labelled = (/** @type {HTMLElement[]} */ ...controls) =>
    h("div", props, h("label", { for: id }, words), ...controls, help);
  const boxed = (/** @type {HTMLElement[]} */ ...controls) =>
    h("fieldset", props, h("legend", {}, words), ...controls, help);
  const element = {
    number: () => labelled(numberControl(shape, slot)),
    text: () => labelled(textControl(shape, slot)),
    choice: () => labelled(choiceControl(shape, slot)),
    either: () => labelled(...either(shape, slot, host, words)),
    flag: () => h("div", props, flagControl(shape, slot, words), help),
    choices: () => boxed(choicesControl(shape, slot)),
    place: () => boxed(placeControl(shape, slot, words), ...(host.picker?.(shape, slot) ?? [])),
    group: () => h("fieldset", props, h("legend", {}, words), help, fields(shape, slot, host)),
    list: () => h("fieldset", props, h("legend", {}, words), help, ...list(shape, slot, host)),
  }[shape.kind]();
  if (help) element.querySelector(`#${CSS.escape(id)}`)?.setAttribute("aria-describedby", `${id}-help`);
  return element;
}

/** Nobody types the name of a picture. */
function tokenField(/** @type {Shape} */ shape, /** @type {Slot} */ slot, /** @type {Host} */ host) {
  function set(/** @type {string | undefined} */ name) {
    slot.set(name);
    host.redraw();
  }
  const buttons = tokenButtons(slot.get(), set, shape.fallback);
  return h("div", { class: "entry is-token", "data-path": slot.path.join(".") }, buttons);
}

/** The fields of a group, without a frame. */
export function fields(/** @type {Shape} */ shape, /** @type {Slot} */ outer, /** @type {Host} */ host) {
  // A weapon that comes with a piece keeps its name when one of its figures is changed.
  const type = shape.rows && shape.fallback?.type;
  const slot = type ? { ...outer, get: () => ({ type, ...outer.get() }) } : outer;
  const given = isGroup(slot.get()) ? slot.get() : {};
  const row = shape.rows?.[given.type];
  const inherited = { ...row, ...shape.fallback };
  // An item of a list, like the document itself, stays even when nothing in it is set.
  const keep = shape.required || typeof slot.path.at(-1) !== "string";
  const shapes = Object.entries(fieldsOf(shape, given)).filter(([name]) => !(shape.rows && name === "type"));
  const key = `shown ${slot.path.join(".")} ${Boolean(row)}`;
  // Of a piece, how it stands is always shown, and the figures that a roster gives are folded away.
  const [placed, figures] = [shape.rows && shape.fields?.at, figuresOf(shape)];
  const few = slot.path.length ? FEW : 2 * FEW;
  if (placed) shapes.sort(([one], [other]) => Number(FIRST.includes(other)) - Number(FIRST.includes(one)));
  const shown = host.memory.get(key) ?? new Set();
  host.memory.set(key, shown);

  const drawn = shapes.map(([name, own]) => {
    const each = inherited[name] == null ? own : { ...own, fallback: inherited[name], required: false };
    const wanted = isSection(each)
      ? slot.path.length === 0
      : shapes.length <= few || (placed && !figures.has(name));
    if (wanted || each.required || name === "name" || name === TOKEN) shown.add(name);
    // What has just been set in the fold stays there, under the hand that set it.
    if (name in given && !host.memory.get(`open ${slot.path.join(".")}`)) shown.add(name);
    return { name, shape: each, element: field(each, within(slot, name, keep), host) };
  });
  const folded = drawn.filter(({ name }) => !shown.has(name));
  const folds = folded.length > 1 || folded.some((each) => isSection(each.shape));
  const always = drawn.filter((each) => !folds || shown.has(each.name));
  const simple = always.filter((each) => !isSection(each.shape));
  return h(
    "div",
    { class: "entries" },
    ...(shape.rows && shape.fields?.type ? [rosterField(shape, slot, host, keep)] : []),
    ...inOrder(simple),
    ...(folds ? [fold(folded, slot, host)] : []),
    ...always.filter((each) => !simple.includes(each)).map(({ element }) => element),
  );
}

/** @typedef {{name: string, shape: Shape, element: HTMLElement}} Drawn */

function isSection(/** @type {Shape} */ { kind }) {
  return kind === "group" || kind === "list";
}

/** Check boxes go last, together. */
function inOrder(/** @type {Drawn[]} */ drawn) {
  const flags = drawn.filter(({ shape }) => shape.kind === "flag").map(({ element }) => element);
  const others = drawn.filter(({ shape }) => shape.kind !== "flag").map(({ element }) => element);
  return flags.length ? [...others, h("div", { class: "flags" }, ...flags)] : others;
}

function fold(/** @type {Drawn[]} */ drawn, /** @type {Slot} */ slot, /** @type {Host} */ host) {
  const names = drawn.map(({ name, shape }) => labelOf(name, shape)).join(", ");
  return disclosure(
    slot,
    host,
    "open",
    [h("b", {}, "More"), h("span", {}, names)],
    h("div", { class: "entries" }, inOrder(drawn)),
  );
}

/**
 * Something folded away, which stays as it was left.
 * @param {Slot} slot
 * @param {Host} host
 * @param {"open" | "item"} kind
 * @param {HTMLElement[]} summary
 * @param {HTMLElement} content
 */
function disclosure(slot, host, kind, summary, content) {
  const key = `${kind} ${slot.path.join(".")}`;
  const details = h("details", { class: "fold" }, h("summary", keyed(slot.path, kind), summary), content);
  details.open = host.memory.get(key) ?? false;
  details.addEventListener("toggle", () => host.memory.set(key, details.open));
  return details;
}

/** What was typed over one row, such as the arc that a weapon is mounted in, carries over to the next. */
function rosterField(
  /** @type {Shape} */ shape,
  /** @type {Slot} */ slot,
  /** @type {Host} */ host,
  /** @type {boolean} */ keep,
) {
  const rows = shape.rows ?? {};
  const type = within(slot, "type", keep);
  const set = (/** @type {string | undefined} */ name) => {
    const { type: before, ...given } = slot.get() ?? {};
    if (name) slot.set({ type: name, ...(before ? given : keptOver(shape, given)) });
    else slot.set(merged(rows[before], given));
    host.redraw();
  };
  const control = choiceControl(
    {
      kind: "choice",
      choices: Object.keys(rows),
      nothing: "Your own figures",
      required: Boolean(shape.fallback?.type),
    },
    { ...type, set },
  );
  return h(
    "div",
    { class: "entry is-choice", "data-path": type.path.join(".") },
    h("label", { for: idOf(type.path) }, "Type"),
    control,
  );
}

/** One list holds the words that a field takes, and an entry for each other way of giving it. */
function either(
  /** @type {Shape} */ shape,
  /** @type {Slot} */ slot,
  /** @type {Host} */ host,
  /** @type {string} */ words,
) {
  const value = slot.get() ?? shape.fallback;
  const key = `as ${slot.path.join(".")}`;
  const remembered =
    slot.get() === undefined && shape.options?.find(({ kind }) => kind === host.memory.get(key));
  const active = remembered || optionFor(shape, value);
  /** @type {[any, string][]} */
  const options = (shape.options ?? []).flatMap((option) =>
    option.kind === "choice"
      ? optionsOf(option)
      : [[option, /** @type {any} */ (VARIANTS)[option.kind] ?? "A list"]],
  );
  if (shape.fallback === undefined && active.kind === "choice") options.unshift([undefined, "Not given"]);
  const select = menu(keyed(slot.path), options, active.kind === "choice" ? value : active, (choice) => {
    host.memory.set(key, choice?.kind);
    const apart = Object.keys(choice?.fields ?? {}).map((name) => [name, value ?? 0]);
    slot.set(apart.length ? Object.fromEntries(apart) : choice?.kind ? blank(choice) : choice);
    host.redraw();
  });
  if (active.kind === "choice") return [select];
  const fallback = optionFor(shape, shape.fallback) === active ? shape.fallback : undefined;
  if (active.kind === "group") return [select, fields({ ...active, fallback, required: true }, slot, host)];
  const inner = field(
    { ...active, fallback },
    { ...slot, path: [...slot.path, "value"] },
    host,
    `${words} as ${active.kind}`,
  );
  inner.classList.add("bare");
  return options.length > (shape.options ?? []).length ? [select, inner] : [inner, select];
}

function list(/** @type {Shape} */ shape, /** @type {Slot} */ given, /** @type {Host} */ host) {
  const item = /** @type {Shape} */ (shape.item);
  const noun = singular(given.path.at(-1));
  // A list from the roster is shown as it stands, and becomes the user's own at the first change.
  const slot = { ...given, get: () => given.get() ?? shape.fallback ?? [] };
  const keep = shape.required || shape.fallback?.length > 0;
  const items = slot.get().map((/** @type {any} */ _, /** @type {number} */ index) => {
    const each = within(slot, index, keep);
    const words = `${spoken(noun)} ${index + 1}`;
    const remove = () => {
      each.set(undefined);
      host.redraw();
      document.getElementById(idOf(slot.path, "add"))?.focus();
    };
    const button = h(
      "button",
      { type: "button", class: "remove", "aria-label": `Remove ${noun} ${index + 1}`, onclick: remove },
      "×",
    );
    const { name, type, kind } = each.get() ?? {};
    const summary = [h("b", {}, name ?? (type ? spoken(type) : words)), h("span", {}, kind)];
    // Several items of several fields would be a long way to scroll, so each is one line until it is opened.
    const brief = slot.get().length > 1 && Object.keys(item.fields ?? {}).length > 2;
    const entry = field(item, each, host, words);
    return h(
      "div",
      { class: "item" },
      brief ? disclosure(each, host, "item", summary, entry) : entry,
      button,
    );
  });
  const add = () => {
    if (host.add?.(slot, item, noun)) return;
    const first = item.rows ? { type: Object.keys(item.rows)[0] } : blank(item);
    const added = append(slot, first);
    host.redraw();
    focusIn(added.path);
  };
  return [
    ...items,
    h("button", { type: "button", class: "add", ...keyed(slot.path, "add"), onclick: add }, `+ Add ${noun}`),
  ];
}

/** The part of a form that is for a path, unfolded. */
export function reveal(/** @type {Slot["path"]} */ path, /** @type {ParentNode} */ form = document) {
  const entry = form.querySelector(`[data-path="${CSS.escape(path.join("."))}"]`);
  for (let fold = entry?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
    fold.open = true;
  return entry;
}

/** Put the cursor in the first control under a path. */
export function focusIn(/** @type {Slot["path"]} */ path) {
  const control = reveal(path)?.querySelector("input, select, textarea");
  if (control instanceof HTMLElement) control.focus();
}
