/** The editor's panel of sides, and the ways in which each can win. */

import { h } from "../lib/dom.js";
import { emblem } from "../map/symbols.js";
import { itemShape } from "./bench.js";
import { menu } from "./controls.js";
import { field, fields, focusIn } from "./form.js";
import { meant } from "./shapes.js";
import { append, within } from "./slots.js";

/** @import { Point } from "../lib/types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { Slot } from "./slots.js" */

const KINDS = { defeat: "Defeat enemies", reach: "Get to a place", survive: "Hold out", feat: "Do a feat" };

export function sidesPanel(/** @type {Bench} */ bench) {
  const sides = bench.slot(["sides"]);
  const add = () => {
    const number = sides.get().length;
    const put = (/** @type {Point} */ at) => {
      append(sides, { name: `Side${number + 1}`, pieces: [] });
      bench.enlist(number, Object.keys(bench.pieceShape.rows ?? {})[0], at);
    };
    bench.place({ what: "new side's first piece", put });
  };
  return [
    h(
      "p",
      { class: "muted note" },
      "The last side standing wins. So does the first to meet any one of its goals.",
    ),
    sides
      .get()
      .map((/** @type {any} */ _, /** @type {number} */ index) => side(bench, within(sides, index), index)),
    h("div", {}, h("button", { class: "add", "data-key": "add side", onclick: add }, "+ Add side")),
  ];
}

function side(/** @type {Bench} */ bench, /** @type {Slot} */ slot, /** @type {number} */ index) {
  const wins = within(slot, "wins");
  const named = (/** @type {boolean} */ own) =>
    bench.pieces.filter((each) => (each.side === index) === own).map(({ name }) => name);
  const [own, enemies] = [named(true), named(false)];
  /** @type {Record<string, object | false>} What each kind of goal starts as, if it is possible. */
  const starts = {
    defeat: enemies.length > 0 && { defeat: enemies.slice(0, 1) },
    reach: { reach: bench.middle },
    survive: { survive: Math.min(10, bench.draft.data.rounds ?? 10) },
    feat: bench.feats.length > 0 && { feat: bench.feats[0] },
  };
  const add = () => {
    bench.act(() => append(wins, starts.defeat || starts.reach));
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
        bench.act(() => each.set(starts[other])),
      ),
      kind === "defeat"
        ? quarry(each, enemies, bench)
        : fields(goalShape(bench, kind, own, goal), kept(each, kind), bench),
      h(
        "button",
        {
          class: "remove",
          "aria-label": `Remove ${label}`,
          onclick: () => bench.act(() => each.set(undefined)),
        },
        "×",
      ),
    );
  });
  const remove = h(
    "button",
    { class: "quiet danger", onclick: () => bench.act(() => slot.set(undefined)) },
    "Remove side",
  );
  return h(
    "section",
    { class: "stack muster frame", "data-path": slot.path.join(".") },
    h(
      "div",
      { class: "side-head" },
      emblem(index),
      field({ kind: "text", required: true }, within(slot, "name"), bench, "Side's name"),
    ),
    goals.length > 0 && h("div", {}, goals),
    h(
      "div",
      { class: "card-head" },
      h("button", { class: "add", "data-key": `add goal ${index}`, onclick: add }, "+ Add goal"),
      bench.draft.data.sides.length > 1 && remove,
    ),
  );
}

/** A goal keeps the key that tells its kind, even while its box is empty. */
function kept(/** @type {Slot} */ goal, /** @type {string} */ kind) {
  return { ...goal, set: (/** @type {object} */ value) => goal.set({ [kind]: "", ...value }) };
}

function quarry(/** @type {Slot} */ goal, /** @type {string[]} */ enemies, /** @type {Bench} */ bench) {
  const slot = within(goal, "defeat");
  const get = () =>
    meant("all", slot.get())
      ? enemies
      : (slot.get() ?? []).map((/** @type {string} */ name) => meant(name, enemies));
  return field(
    { kind: "choices", choices: enemies, verbatim: true },
    { ...slot, get },
    bench,
    "All of these",
  );
}

/** @returns {Shape} */
function goalShape(
  /** @type {Bench} */ bench,
  /** @type {string} */ kind,
  /** @type {string[]} */ own,
  /** @type {any} */ goal,
) {
  const { reach, within: near, survive } = itemShape(bench.shape, "sides", "wins").fields ?? {};
  const choices = own.map((name) => (meant(goal.piece, [name]) ? goal.piece : name));
  /** @type {Record<string, Record<string, Shape>>} */
  const asked = {
    reach: { reach: { ...reach, help: undefined }, within: { ...near, help: "How near is near enough" } },
    survive: { survive },
    feat: { feat: { kind: "choice", choices: bench.feats, required: true } },
  };
  return {
    kind: "group",
    fields: { ...asked[kind], piece: { kind: "choice", choices, verbatim: true, nothing: "Any piece" } },
  };
}
