/** The order in hand: its ruling, its alternatives, and the button that confirms it. */
import { field, h, select, svg } from "../lib/dom.js";
import { rulingCard } from "../lib/ruling.js";
import { compass } from "../map/layout.js";
import { glyph } from "../map/map.js";
import { legal } from "./choices.js";
import { BUTTONS, choiceRow, optionFor } from "./orders.js";

/** @import { Choice, Intent } from "./choices.js" */
/** @import { Hands } from "./orders.js" */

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
  const alike = (byFacing.get(chosen.facing ?? -1) ?? []).filter((each) => legal(each) || !legal(chosen));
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
