/** The orders on offer as buttons and lists, and the one in hand with its ruling. */
import { field, h, select, spoken, svg } from "../lib/dom.js";
import { rulingCard } from "../lib/ruling.js";
import { same } from "../map/layout.js";
import { glyph } from "../map/map.js";
import { bestShots, fromPlan, legal, ordersAt, plansAt, quoted, verbOf } from "./choices.js";

/** @import { Offer, View } from "../lib/types.js" */
/** @import { Choice, Intent } from "./choices.js" */
/**
 * @typedef {object} Hands
 * @property {(intent: Intent | null) => void} intend
 * @property {(choice: Choice, overruling?: object) => void} give
 */

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/** More choices than this are a list to pick from, not a button each. */
const BUTTONS = 6;

/** @param {number} bearing */
export const compass = (bearing) => COMPASS[Math.round(bearing / 45) % 8];

/**
 * @param {View} view
 * @param {Hands} hands
 */
export function offers(view, { intend, give }) {
  const here = view.pieces.find(({ id }) => id === view.acting?.piece)?.at;
  // An order that is a whole move by itself is given on the map.
  const whole = new Set(view.plans.flatMap(({ command, at }) => (here && same(at, here) ? [] : command)));
  const rest = view.orders.filter(
    (offer) => !offer.target && !whole.has(offer.command) && verbOf(offer) !== view.region?.verb,
  );
  const aimed = view.pieces.flatMap(({ id }) => ordersAt(view, id));
  const refused = [...aimed, ...rest].filter((offer) => !legal(offer));
  /** @type {(offer: Offer) => void} */
  const consider = (chosen) =>
    intend({ chosen, among: chosen.target ? ordersAt(view, chosen.target) : [chosen] });
  /** @type {(chosen: Choice) => void} */
  const plot = (chosen) => intend({ chosen, among: chosen.at ? plansAt(view, chosen.at) : [chosen] });
  /** @type {(offer: Offer) => HTMLElement} */
  const button = (offer) =>
    h(
      "button",
      { "data-key": offer.command, onclick: () => (offer.ruling ? consider(offer) : give(offer)) },
      offer.label,
    );
  /** @type {(offer: Offer) => HTMLElement} */
  function targetRow(offer) {
    const row = choiceRow(offer, () => consider(offer));
    const more = ordersAt(view, offer.target).filter(legal).length - 1;
    if (more > 0) row.firstElementChild?.append(h("small", { class: "muted" }, ` or ${more} more`));
    return row;
  }
  return [
    (view.plans.length > 0 || view.region) &&
      h("p", { class: "muted hint" }, "To move, tap a marked place on the map, then tap it again."),
    h("div", { class: "shots" }, bestShots(view).map(targetRow)),
    h(
      "div",
      { class: "row others" },
      [...Map.groupBy(rest.filter(legal), verbOf)].map(([verb, like]) =>
        like.length > BUTTONS ? picker(`${spoken(verb)}…`, like, consider) : like.map(button),
      ),
    ),
    view.plans.length > 0 && picker("Or pick a move from the list…", view.plans.map(fromPlan), plot),
    refused.length > 0 &&
      h(
        "details",
        { class: "refused-orders" },
        h("summary", {}, `Not possible now (${refused.length})`),
        h(
          "div",
          { class: "shots" },
          refused.map((offer) => choiceRow(offer, () => consider(offer))),
        ),
      ),
  ];
}

/**
 * A list with its own button, since arrow keys change a list's value at each press.
 * @template {Choice} C
 * @param {string} label
 * @param {C[]} choices
 * @param {(choice: C) => void} picked
 */
function picker(label, choices, picked) {
  let typing = false;
  const pick = () => list.selectedIndex > 0 && picked(choices[list.selectedIndex - 1]);
  const list = select([["", label], ...choices.map(optionFor)], {
    "aria-label": label,
    onpointerdown: () => (typing = false),
    onkeydown: () => (typing = true),
    onchange: () => typing || pick(),
  });
  return h("div", { class: "picker" }, list, h("button", { onclick: pick }, "Show"));
}

/** @type {(choice: Choice) => [string, string]} */
const optionFor = ({ command, label }) => [command, label];

/**
 * @param {Choice} choice
 * @param {() => void} onclick
 * @param {boolean} [pressed]
 */
function choiceRow(choice, onclick, pressed) {
  return h(
    "button",
    {
      class: legal(choice) ? "choice" : "choice barred",
      "data-key": choice.command,
      "aria-pressed": pressed?.toString(),
      onclick,
    },
    h("span", {}, choice.label),
    h("span", { class: "figure" }, legal(choice) ? quoted(choice) : spoken(choice.refusals[0].reason)),
  );
}

/**
 * The chance of an order with each modifier, or why it is refused.
 * @param {Choice} choice
 */
export function prospect({ ruling, refusals }) {
  if (ruling) return rulingCard(ruling);
  return (
    refusals.length > 0 &&
    h(
      "ul",
      { class: "refusals plain" },
      refusals.map(({ message }) => h("li", {}, message)),
    )
  );
}

/**
 * @param {Intent} intent
 * @param {boolean} master whether this is the game master, who may overrule
 * @param {Hands} hands
 */
export function inHand({ chosen, among }, master, { intend, give }) {
  const reason = h("input", { value: "Referee's call", maxlength: 40 });
  const amount = h("input", { type: "number", step: 1, placeholder: "0" });
  const mayOverrule = master && chosen.ruling !== null && !chosen.at;
  function confirm() {
    const modifiers = amount.valueAsNumber ? { [reason.value]: amount.valueAsNumber } : {};
    give(chosen, { allow: !legal(chosen), modifiers });
  }
  return h(
    "div",
    { class: "stack intent", role: "group", "aria-label": "Order in hand" },
    h("strong", { id: "in-hand" }, chosen.label),
    h(
      "div",
      { class: "row decide" },
      (legal(chosen) || mayOverrule) &&
        h(
          "button",
          { class: "primary", "data-key": "confirm", "aria-describedby": "in-hand", onclick: confirm },
          legal(chosen) ? "Confirm" : "Allow it anyway",
        ),
      h("button", { "data-key": "cancel", onclick: () => intend(null) }, "Cancel"),
    ),
    alternatives({ chosen, among }, (other) => intend({ chosen: other, among })),
    chosen.at && chosen.ruling
      ? h("div", { class: "risk" }, h("p", { class: "eyebrow" }, "This move runs a risk"), prospect(chosen))
      : prospect(chosen),
    mayOverrule &&
      h(
        "details",
        {},
        h("summary", {}, "Add a modifier"),
        h("div", { class: "modifier" }, field("Reason", reason), field("Modifier", amount)),
      ),
  );
}

/**
 * The other facings that a move may end with, and the other ways to the chosen one.
 * @param {Intent} intent
 * @param {(choice: Choice) => void} choose
 */
function alternatives({ chosen, among }, choose) {
  const byFacing = Map.groupBy(among, ({ facing }) => facing ?? -1);
  const alike = byFacing.get(chosen.facing ?? -1) ?? [];
  const facings = [...byFacing].filter(([facing]) => facing >= 0).sort(([one], [other]) => one - other);
  const list = select(alike.map(optionFor), {
    value: chosen.command,
    "data-key": "way",
    onchange: () => choose(alike[list.selectedIndex]),
  });
  return [
    facings.length > 1 &&
      h(
        "div",
        { class: "facings", role: "group", "aria-label": "Facing" },
        h("span", { class: "muted" }, "Face"),
        facings.map(([facing, [first]]) =>
          h(
            "button",
            {
              "data-key": `facing ${facing}`,
              "aria-label": `Face ${compass(facing)}`,
              "aria-pressed": String(facing === chosen.facing),
              onclick: () => choose(first),
            },
            glyph(svg("path", { d: "M0 8V-8M-5-3l5-5 5 5", transform: `rotate(${facing})` })),
          ),
        ),
      ),
    alike.length > BUTTONS
      ? field("Other ways", list)
      : alike.length > 1 &&
        h(
          "div",
          { class: "shots" },
          alike.map((each) => choiceRow(each, () => choose(each), each.command === chosen.command)),
        ),
  ];
}
