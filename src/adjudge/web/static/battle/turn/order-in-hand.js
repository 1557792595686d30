/** The order in hand: its risk, its ruling, its alternatives, and the button that confirms it. */
import { field, fill, h, select, spoken, svg } from "../../ui/dom.js";
import { grouped } from "../../ui/lists.js";
import { rulingCard } from "../../ui/ruling.js";
import { compass } from "../../map/layout.js";
import { glyph } from "../../map/map.js";
import { legal } from "./choices.js";
import { BUTTONS, choiceRow, optionFor } from "./orders.js";
import { shortcutButton } from "./shortcuts.js";

/** @import { Choice, Intent, Overruling } from "./choices.js" */

/**
 * The chance of an order with each modifier, or why it is refused.
 * @param {Choice} choice
 */
export function prospect({ ruling, refusals }) {
  // A ruling knows only its own refusals, and not the battle's, such as a weapon that is reloading.
  if (ruling) return rulingCard(refusals.length > 0 ? { ...ruling, refusals } : ruling);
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
 * An overruling as the server takes it.
 * @param {Overruling} [overruling]
 */
export function asAsked(overruling) {
  if (!overruling) return {};
  const { allow, reason, amount } = overruling;
  return { allow, modifiers: Number(amount) ? { [reason.trim() || "Referee's call"]: Number(amount) } : {} };
}

/**
 * @param {Intent} intent
 * @param {boolean} master whether this is the game master, who may overrule
 * @param {import("./choosing.js").Choosing} choosing
 */
export function inHand(intent, master, choosing) {
  const { chosen, among } = intent;
  const { view } = choosing.session.snapshot;
  const volleys = view.shortcuts.filter(
    ({ commands }) => commands.length > 1 && commands.includes(chosen.command),
  );
  const [peril, decide, odds] = [
    h("div", { class: "risk", role: "group", "aria-label": "Risk" }),
    h("div", { class: "row decide" }),
    h("div"),
  ];
  const modifier = h("details", { open: Boolean(intent.overruling?.amount) });
  const error = h("p", { class: "error", role: "alert" });

  /** @param {Choice} shown as the rules have it, or the referee */
  function show(shown) {
    const { warning, risk } = shown;
    const [label, onclick] = legal(shown)
      ? ["Confirm", () => choosing.give(chosen, intent.overruling)]
      : ["Allow it anyway", () => overrule({ allow: true })];
    fill(peril, warning && h("p", {}, warning), risk && h("p", {}, spoken(risk.verdict)));
    fill(
      decide,
      (legal(shown) || (master && shown.allowable)) &&
        h(
          "button",
          { class: "primary", "data-key": "confirm", "aria-describedby": "in-hand", onclick },
          label,
        ),
      h("button", { "data-key": "cancel", onclick: () => choosing.intend(null) }, "Cancel"),
    );
    fill(odds, prospect(shown), risk && rulingCard(risk, { verdict: false }));
    modifier.hidden = !(master && shown.ruling);
  }

  /** @param {Partial<Overruling>} change */
  async function overrule(change) {
    const overruling = { allow: false, reason: "", amount: "", ...intent.overruling, ...change };
    intent.overruling = overruling;
    fill(error);
    try {
      const weighed = await choosing.weigh(chosen, overruling);
      if (intent.overruling === overruling) show(weighed);
    } catch (/** @type {any} */ failure) {
      if (intent.overruling === overruling) fill(error, failure.message);
    }
  }

  /** @type {(key: "reason" | "amount", props: object) => HTMLElement} */
  function box(key, props) {
    const oninput = () => overrule({ [key]: input.value });
    const input = h("input", { value: intent.overruling?.[key], "data-key": key, oninput, ...props });
    return input;
  }

  fill(
    modifier,
    h("summary", {}, "Add a modifier"),
    h(
      "div",
      { class: "modifier" },
      field("Reason", box("reason", { placeholder: "Referee's call", maxlength: 40 })),
      field("Modifier", box("amount", { type: "number", step: 1, placeholder: "0" })),
    ),
  );
  show(chosen);
  if (intent.overruling) overrule({});
  return h(
    "div",
    { class: "stack intent", role: "group", "aria-label": "Order in hand" },
    h("strong", { id: "in-hand" }, chosen.label),
    chosen.reason && h("p", { class: "muted hint" }, `Hint: ${chosen.reason}`),
    peril,
    decide,
    volleys.map((each) => shortcutButton(each, view, choosing)),
    alternatives(intent, (other) => choosing.intend({ chosen: other, among })),
    modifier,
    error,
    odds,
  );
}

/**
 * The other facings that a move may end with, and the other ways to the chosen one.
 * @param {Intent} intent
 * @param {(choice: Choice) => void} choose
 */
function alternatives({ chosen, among }, choose) {
  const byFacing = grouped(among, ({ facing }) => facing ?? -1);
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
