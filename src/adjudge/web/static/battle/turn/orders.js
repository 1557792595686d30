/** The orders on offer as buttons and lists. */
import { complain, fill, fold, h, select, spoken } from "../../ui/dom.js";
import { grouped } from "../../ui/lists.js";
import { same } from "../../map/layout.js";
import {
  bestShots,
  fromPlan,
  hopeless,
  keyFirst,
  legal,
  ordersAt,
  plansAt,
  quoted,
  risky,
  verbOf,
} from "./choices.js";
import { fartherTargets } from "../on-demand.js";
import { shortcutButton, shortcutsOnOffer } from "./shortcuts.js";

/** @import { Offer, Shortcut, Snapshot } from "#answers" */
/** @import { Choice } from "./choices.js" */
/** @import { Choosing } from "./choosing.js" */

/** More choices than this are a list to pick from, not a button each. */
export const BUTTONS = 6;

/**
 * @param {Snapshot} snapshot
 * @param {Choosing} choosing
 */
export function offers(snapshot, choosing) {
  const { view, you } = snapshot;
  const isCrew = Object.keys(you.stations).length > 0;
  const shortcuts = shortcutsOnOffer(snapshot);
  const here = view.pieces.find(({ id }) => id === view.acting?.piece)?.at;
  // An order that is a whole move by itself is given on the map.
  const whole = new Set(view.plans.flatMap(({ command, at }) => (here && same(at, here) ? [] : command)));
  const rest = view.orders.filter(
    (offer) => !offer.target && !whole.has(offer.command) && verbOf(offer) !== view.region?.verb,
  );
  const planned = new Set(
    view.plans.flatMap(({ command }) => command.split("; ").map((order) => verbOf({ command: order }))),
  );
  const steps = rest.filter(
    (offer) => legal(offer) && offer.command.includes(" ") && planned.has(verbOf(offer)),
  );
  const aimed = keyFirst(view).flatMap(({ id }) => ordersAt(view, id));
  const [shots, vain] = [false, true].map((is) =>
    aimed.filter((offer) => legal(offer) && hopeless(offer) === is),
  );
  const farther = fartherTargets(view).map(({ id, name, at }) => ({
    command: id,
    label: `${name}, at [${at.join(", ")}]`,
    ruling: null,
    refusals: [],
  }));
  const reactions = rest.filter((offer) => offer.reacts && offer.ruling && legal(offer));
  const refused = [...aimed, ...rest].filter((offer) => !legal(offer));
  /** @type {(offer: Offer) => void} */
  const consider = (chosen) =>
    choosing.intend({ chosen, among: chosen.target ? ordersAt(view, chosen.target) : [chosen] });
  /** @type {(chosen: Choice) => void} */
  const plot = (chosen) =>
    choosing.intend({ chosen, among: chosen.at ? plansAt(view, chosen.at) : [chosen] });
  /**
   * Whatever calls for a roll or runs a risk is shown before it is given. A reaction's roll is made whichever
   * is chosen, and its button has the odds.
   * @param {Offer} offer
   */
  function press(offer) {
    if ((offer.ruling && !offer.reacts) || risky(offer)) consider(offer);
    else choosing.give(offer);
  }
  /** @type {(offer: Offer) => HTMLElement} */
  const button = (offer) =>
    h(
      "button",
      { "data-key": offer.command, onclick: () => press(offer) },
      isCrew && !offer.station ? "I am done" : offer.label,
      figure(offer),
    );
  /** @type {(shortcut: Shortcut) => HTMLElement} */
  const shortcut = (each) => shortcutButton(each, view, choosing);
  /** @type {(some: Offer[]) => HTMLElement} */
  const buttons = (some) =>
    h(
      "div",
      { class: "row others", role: "group", "aria-label": "Other orders" },
      [...grouped(some, verbOf)].map(([verb, like]) =>
        like.length > BUTTONS ? picker(`${spoken(verb)}…`, like, consider) : like.map(button),
      ),
    );
  /** @type {(offer: Offer) => HTMLElement} */
  const shotRow = (offer) => choiceRow(offer, () => consider(offer));
  /**
   * The likeliest order at a target, and beside it a button for each other kind.
   * @param {Offer} best
   */
  function targetRow(best) {
    const kinds = [
      ...grouped(
        shots.filter(({ target }) => target === best.target),
        verbOf,
      ),
    ].slice(1);
    return h(
      "div",
      { class: "target" },
      shotRow(best),
      kinds.map(([verb, [offer]]) =>
        h(
          "button",
          { "data-key": offer.command, "aria-label": offer.label, onclick: () => consider(offer) },
          spoken(verb),
        ),
      ),
    );
  }
  return [
    (view.plans.length > 0 || view.region) &&
      h(
        "p",
        { class: "muted hint how-to-move" },
        "To move, tap a marked place on the map, then tap it again.",
      ),
    h(
      "div",
      { class: "shots", role: "group", "aria-label": "Aimed orders" },
      shortcuts.aimed.map(shortcut),
      shots.length > BUTTONS
        ? bestShots(view)
            .filter((best) => !hopeless(best))
            .map(targetRow)
        : shots.map(shotRow),
    ),
    h("div", { class: "row for-all" }, shortcuts.others.map(shortcut)),
    farther.length > 0 &&
      picker(`Other targets in reach (${farther.length})…`, farther, ({ command }) => choosing.aim(command)),
    buttons(rest.filter((offer) => legal(offer) && !steps.includes(offer))),
    reactions.length > 0 &&
      fold("reactions", "How the odds are worked out", h("div", { class: "shots" }, reactions.map(shotRow))),
    view.plans.length > 0 &&
      picker("Or pick a move from the list…", view.plans.map(fromPlan).map(placed), plot),
    steps.length > 0 && fold("steps", "Move one step at a time", buttons(steps)),
    vain.length > 0 &&
      fold("vain", `No chance (${vain.length})`, h("div", { class: "shots" }, vain.map(shotRow))),
    refused.length > 0 &&
      fold(
        "refused",
        `Not possible now (${refused.length})`,
        h("div", { class: "shots" }, refused.map(shotRow)),
      ),
    !isCrew && hintButton(choosing),
  ];
}

/** @param {Choosing} choosing */
function hintButton(choosing) {
  const label = "Ask for a hint";
  async function onclick() {
    fill(button, "Looking ahead…");
    await choosing.advise().catch(complain);
    fill(button, label);
  }
  const button = h("button", { class: "quiet ask-hint", "data-key": "hint", onclick }, label);
  return button;
}

/**
 * A list with its own button, since arrow keys change a list's value at each press.
 * @template {Choice} C
 * @param {string} label
 * @param {C[]} choices
 * @param {(choice: C) => void} picked
 */
export function picker(label, choices, picked) {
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

/** @type {(move: Choice) => Choice} */
const placed = (move) =>
  /\[\d/.test(move.label) ? move : { ...move, label: `To [${move.at?.join(", ")}]: ${move.label}` };

/** @type {(choice: Choice) => [string, string]} */
export const optionFor = (choice) => [
  choice.command,
  [choice.label, choice.refusals?.length ? "refused" : quoted(choice) || choice.warning]
    .filter(Boolean)
    .join(" · "),
];

/**
 * What a button says of an order's chance or risk.
 * @param {Choice} choice
 */
function figure(choice) {
  const text = quoted(choice) || (choice.warning && "Risky");
  const isBad = choice.quote ? !choice.quote.good : risky(choice);
  return text && h("span", { class: isBad ? "figure bad" : "figure" }, text);
}

/**
 * @param {Choice} choice
 * @param {() => void} onclick
 * @param {boolean} [pressed]
 */
export function choiceRow(choice, onclick, pressed) {
  return h(
    "button",
    {
      class: legal(choice) ? "choice" : "choice barred",
      "data-key": choice.command,
      "aria-pressed": pressed?.toString(),
      onclick,
    },
    h("span", {}, choice.label),
    legal(choice) ? figure(choice) : h("span", { class: "figure" }, spoken(choice.refusals[0].reason)),
  );
}
