/** The editor's panel of sides, and the ways in which each can win. */

import { pointerTo } from "./goal-names.js";
import { h } from "../ui/dom.js";
import { emblem } from "../map/symbols.js";
import { itemShape } from "./editing.js";
import { menu } from "../forms/controls.js";
import { field, fields, focusIn } from "../forms/form.js";
import { only } from "../forms/shapes.js";
import { append, within } from "../forms/slots.js";

/** @import { Point } from "#answers" */
/** @import { Editing } from "./editing.js" */
/** @import { Shape } from "../forms/shapes.js" */
/** @import { Slot } from "../forms/slots.js" */

const KINDS = { defeat: "Defeat enemies", reach: "Get to a place", survive: "Hold out", feat: "Do a feat" };

export function sidesPanel(/** @type {Editing} */ editing) {
  const sides = editing.slot(["sides"]);
  const add = () => {
    const number = sides.get().length;
    const put = (/** @type {Point} */ at) => {
      append(sides, { name: `Side${number + 1}`, pieces: [] });
      editing.enlist(number, Object.keys(editing.pieceShape.rows ?? {})[0], at);
    };
    editing.place({ what: "new side's first piece", put });
  };
  return [
    h(
      "p",
      { class: "muted note" },
      "The last side standing wins. So does the first to meet any one of its goals.",
    ),
    sides
      .get()
      .map((/** @type {any} */ _, /** @type {number} */ index) => side(editing, within(sides, index), index)),
    h("div", {}, h("button", { class: "add", "data-key": "add side", onclick: add }, "+ Add side")),
  ];
}

function side(/** @type {Editing} */ editing, /** @type {Slot} */ slot, /** @type {number} */ index) {
  const wins = within(slot, "wins");
  const named = (/** @type {boolean} */ own) =>
    Object.keys(editing.names).filter((pointer) => pointer.startsWith(`${pointerTo(slot.path)}/`) === own);
  const [own, enemies] = [named(true), named(false)];
  /** @type {Record<string, object | false>} What each kind of goal starts as, if it is possible. */
  const starts = {
    defeat: enemies.length > 0 && { defeat: enemies.slice(0, 1) },
    reach: { reach: editing.middle },
    survive: { survive: Math.min(10, editing.draft.data.rounds ?? 10) },
    feat: editing.feats.length > 0 && { feat: editing.feats[0] },
  };
  const add = () => {
    editing.act(() => append(wins, starts.defeat || starts.reach));
    focusIn([...wins.path, wins.get().length - 1]);
  };
  const goals = (wins.get() ?? []).map((/** @type {any} */ goal, /** @type {number} */ number) => {
    const each = within(wins, number, false);
    const kind = Object.keys(KINDS).find((key) => key in goal) ?? "defeat";
    const kinds = Object.entries(KINDS).filter(([key]) => starts[key] || key === kind);
    const label = `Goal ${number + 1} of ${slot.get().name}`;
    return h(
      "div",
      { class: "item objective frame", "data-path": each.path.join(".") },
      menu({ "aria-label": label, "data-key": `goal ${each.path}` }, kinds, kind, (other) =>
        editing.act(() => each.set(starts[other])),
      ),
      kind === "defeat"
        ? defeatField(each, enemies, editing)
        : fields(goalShape(editing, kind, own), kept(each, kind), editing),
      h(
        "button",
        {
          class: "remove",
          "aria-label": `Remove ${label}`,
          onclick: () => editing.act(() => each.set(undefined)),
        },
        "×",
      ),
    );
  });
  const remove = h(
    "button",
    { class: "quiet danger", onclick: () => editing.act(() => slot.set(undefined)) },
    "Remove side",
  );
  return h(
    "section",
    { class: "stack muster frame", "data-path": slot.path.join(".") },
    h(
      "div",
      { class: "side-head" },
      emblem(index),
      field({ kind: "text", required: true }, within(slot, "name"), editing, "Side's name"),
    ),
    goals.length > 0 && h("div", {}, goals),
    h(
      "div",
      { class: "card-head" },
      h("button", { class: "add", "data-key": `add goal ${index}`, onclick: add }, "+ Add goal"),
      editing.draft.data.sides.length > 1 && remove,
    ),
    surprises(editing, slot),
  );
}

/** Folded away until a side has some. */
function surprises(/** @type {Editing} */ editing, /** @type {Slot} */ slot) {
  const shape = only(itemShape(editing.shape, "sides"), (name) => ["concealed", "arrivals"].includes(name));
  const { concealed, arrivals } = slot.get();
  const key = `surprises ${slot.path}`;
  const open = editing.memory.get(key) ?? Boolean(concealed || arrivals?.length);
  const ontoggle = () => editing.memory.set(key, details.open);
  const summary = h("summary", {}, "Arrivals and concealed figures");
  const entries = Object.entries(shape.fields).map(([name, each]) =>
    field(each, within(slot, name), editing),
  );
  const details = h(
    "details",
    { class: "fold", open, ontoggle },
    summary,
    h("div", { class: "stack" }, entries.reverse()),
  );
  return details;
}

/** A goal keeps the key that tells its kind, even while its box is empty. */
function kept(/** @type {Slot} */ goal, /** @type {string} */ kind) {
  return { ...goal, set: (/** @type {object} */ value) => goal.set({ [kind]: "", ...value }) };
}

function defeatField(
  /** @type {Slot} */ goal,
  /** @type {string[]} */ enemies,
  /** @type {Editing} */ editing,
) {
  const slot = within(goal, "defeat");
  const get = () => (String(slot.get()) === "all" ? enemies : slot.get());
  return field(
    { kind: "choices", choices: enemies, labels: editing.names },
    { ...slot, get },
    editing,
    "All of these",
  );
}

/** @returns {Shape} */
function goalShape(/** @type {Editing} */ editing, /** @type {string} */ kind, /** @type {string[]} */ own) {
  const { reach, within: near, survive } = itemShape(editing.shape, "sides", "wins").fields ?? {};
  /** @type {Record<string, Record<string, Shape>>} */
  const asked = {
    reach: { reach: { ...reach, help: undefined }, within: { ...near, help: "How near is near enough" } },
    survive: { survive },
    feat: { feat: { kind: "choice", choices: editing.feats, required: true } },
  };
  return {
    kind: "group",
    fields: {
      ...asked[kind],
      piece: { kind: "choice", choices: own, labels: editing.names, nothing: "Any piece" },
    },
  };
}
