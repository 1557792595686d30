/** What many battles add up to. */

import { h } from "../ui/dom.js";
import { percent } from "../ui/ruling.js";
import { count, faults } from "./jobs.js";
import { chart, figures, saveButton } from "../ui/parts.js";

/** @import { Simulation } from "#answers" */

/**
 * @param {Simulation} result
 * @param {string | null} drawing
 * @param {import("../ui/dom.js").Child} next what one might do about it
 */
export function report(result, drawing, next) {
  const { battles, rounds } = result;
  const { heading: verdict, reason: why } = result.verdict;
  const pieces = result.pieces.map(({ name, side, lost, in_words: damage }) => [
    name,
    side,
    percent(lost / battles),
    damage.dealt,
    damage.taken,
  ]);
  return [
    h(
      "section",
      { class: "card stack finding" },
      h("div", {}, h("h2", { tabindex: -1 }, verdict), h("p", {}, why)),
      h(
        "ul",
        { class: "plain shares", "aria-label": "Wins" },
        Object.entries(result.wins).map(([side, wins]) =>
          shareRow(side, wins / battles, result.intervals[side]),
        ),
        result.draws > 0 && shareRow("No winner", result.draws / battles),
      ),
      h(
        "p",
        { class: "muted note" },
        `From ${count(battles)} battles between bots; people may play better or worse. `,
        "The line on each bar is its 95% interval: where the true chance very likely lies.",
      ),
      showings(result),
      faults(result.failed),
      next,
    ),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, "How it went"),
      h(
        "p",
        {},
        `Battles lasted from ${rounds.shortest} to ${rounds.longest} rounds, and typically ${rounds.median}.`,
      ),
      figures(
        "Endings",
        ["Ending", "Battles"],
        result.endings.map((each) => [each.reason, percent(each.battles / battles)]),
      ),
      figures("Pieces", ["Piece", "Side", "Lost", "Damage dealt", "Damage taken"], pieces),
      h("p", { class: "muted note" }, `Damage is the average for one battle. Seed ${result.seed}.`),
      drawing &&
        h(
          "details",
          {},
          h("summary", {}, "A chart to share"),
          h(
            "div",
            { class: "stack" },
            chart(drawing, "The same results as a chart"),
            h("div", {}, saveButton("Download chart", drawing, "fairness.svg")),
          ),
        ),
    ),
  ];
}

/** What the battles showed about a game of one's own, such as an action that was never taken. */
export function showings(/** @type {Simulation} */ { findings }) {
  const items = findings.map(({ text }) => h("li", {}, text));
  return (
    items.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, "What the battles showed"),
      h("ul", { "aria-label": "What the battles showed" }, items),
    )
  );
}

export function shareRow(
  /** @type {string} */ name,
  /** @type {number} */ share,
  /** @type {[number, number] | null} */ bounds = null,
  written = percent,
) {
  const interval =
    bounds && h("span", { class: "interval", style: { "--from": bounds[0], "--to": bounds[1] } });
  return h(
    "li",
    { class: !bounds && "drawn" },
    h("b", {}, name),
    h(
      "span",
      { class: "figure" },
      h("b", {}, written(share)),
      bounds && h("span", { class: "muted" }, ` (${bounds.map(written).join(" to ")})`),
    ),
    h("span", { class: "track" }, h("span", { class: "bar", style: { "--share": share } }), interval),
  );
}
