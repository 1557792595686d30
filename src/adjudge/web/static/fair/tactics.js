/** Style against style: what each side can force, and how. */

import { h } from "../ui/dom.js";
import { shareRow } from "./fairness.js";
import { count, faults } from "./jobs.js";
import { listed, spoken, wholePercent } from "../ui/words.js";

/** @import { Tactics } from "#answers" */

/** The styles in a side's best mix, the most used first. */
export function usedIn(/** @type {Record<string, number>} */ mix) {
  return Object.keys(mix)
    .filter((style) => mix[style] > 0)
    .sort((one, other) => mix[other] - mix[one]);
}

/** The answer while the bots still fight. */
export function tacticsSoFar(/** @type {Tactics} */ found) {
  const { heading, reason } = found.verdict;
  return [
    h("div", {}, h("h3", {}, `So far: ${heading}`), h("p", {}, reason)),
    shares(found),
    h("p", { class: "muted note" }, "Stop keeps this answer, and shows the rest of the report."),
  ];
}

/** Each side's share with its best tactics, and below that between admirals. */
function shares(/** @type {Tactics} */ { value, intervals, admirals }) {
  const sides = Object.keys(value);
  const bars = (/** @type {string} */ title, /** @type {HTMLElement[]} */ rows) => [
    h("p", { class: "muted note" }, title),
    h("ul", { class: "plain shares", "aria-label": title }, rows),
  ];
  const simple = (/** @type {string} */ side) => shareRow(side, value[side], intervals[side], wholePercent);
  const skilled = (/** @type {string} */ side) =>
    shareRow(side, admirals.wins[side] / admirals.battles, admirals.intervals[side], wholePercent);
  return [
    bars("Wins with simple tactics", sides.map(simple)),
    admirals.battles > 0 && bars("Wins with skill, as admirals play", sides.map(skilled)),
  ];
}

/**
 * @param {Tactics} found
 * @param {boolean} stopped before all its battles were fought
 * @param {import("../ui/dom.js").Child} next what one might do about it
 */
export function tacticsReport(found, stopped, next) {
  const sides = Object.keys(found.value);
  const warnings = sides
    .filter((side) => found.dominant[side])
    .map((side) =>
      h(
        "p",
        {},
        h("b", {}, `${spoken(found.dominant[side])} dominates`),
        ` for ${side}: no other tactic does clearly better, whatever it meets.`,
      ),
    );
  return [
    h(
      "section",
      { class: "card stack finding" },
      h("div", {}, h("h2", { tabindex: -1 }, found.verdict.heading), h("p", {}, found.verdict.reason)),
      shares(found),
      warnings,
      h(
        "p",
        { class: "muted note" },
        stopped && "Stopped early. ",
        `From ${count(found.battles + found.admirals.battles)} battles between bots, typically of ${found.rounds.median} rounds; people may find better tactics. `,
        sides.length > 1 && "A draw is a win for nobody. ",
        "The line on each bar is its 95% interval: where the true chance very likely lies.",
      ),
      faults(found.failed),
      next,
    ),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, "Tactic against tactic"),
      // With two sides, the second's table would only mirror the first's.
      (sides.length === 2 ? sides.slice(0, 1) : sides).map((side) => grid(found, side)),
      h(
        "ul",
        { class: "plain" },
        sides.map((side) => h("li", {}, h("b", {}, `Best for ${side}: `), mixInWords(found.mix[side]))),
      ),
      h(
        "dl",
        { class: "styles note" },
        Object.entries(found.about).map(([style, about]) => [
          h("dt", {}, spoken(style)),
          h("dd", { class: "muted" }, about),
        ]),
      ),
      h("p", { class: "muted note" }, `Seed ${found.seed}.`),
    ),
  ];
}

function mixInWords(/** @type {Record<string, number>} */ mix) {
  const used = usedIn(mix);
  const said = (/** @type {string} */ style) => spoken(style).toLowerCase();
  if (used.length === 1) return `${said(used[0])}, every time.`;
  return `keep the enemy guessing between ${listed(used.map((style) => `${said(style)} (${wholePercent(mix[style])})`))}.`;
}

/** A table that is also a heat map. The pairings in which the best mixes meet are ringed. */
function grid(/** @type {Tactics} */ found, /** @type {string} */ side) {
  const [{ wins, draws, battles }, styles] = [found.tables[side], found.styles[side]];
  const enemies = Object.keys(found.value).filter((each) => each !== side);
  const [ours, theirs] = [found.mix[side], enemies.length === 1 ? found.mix[enemies[0]] : null];
  const cell = (/** @type {number} */ row, /** @type {number} */ column) => {
    const [won, drawn] = [wins[row][column], draws[row][column]];
    const best = ours[styles[row]] > 0 && (!theirs || theirs[styles[column]] > 0);
    return h(
      "td",
      {
        class: `${won < 0.5 ? "losing" : "winning"}${best ? " best" : ""}`,
        style: { "--lead": Math.abs(won - 0.5) },
        title: `${count(battles[row][column])} battles`,
      },
      wholePercent(won),
      drawn >= 0.005 && enemies.length > 0 && h("small", {}, `${wholePercent(drawn)} drawn`),
    );
  };
  const against = enemies.length === 1 ? enemies[0] : "all its enemies";
  const across = enemies.length > 0 ? `, against each of the tactics of ${against} (across)` : "";
  const caption = `How often ${side} wins with each tactic (down)${across}. The best play is ringed.`;
  const columns = enemies.length > 0 ? styles.map(spoken) : ["Wins"];
  const table = h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        columns.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h(
      "tbody",
      {},
      styles.map((style, row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, spoken(style)),
          columns.map((_, column) => cell(row, column)),
        ),
      ),
    ),
  );
  return [
    h("p", { class: "muted note" }, caption),
    h(
      "div",
      {
        class: "pairings",
        style: { "--columns": columns.length + 1 },
        tabindex: 0,
        role: "group",
        "aria-label": `The tactics of ${side}`,
      },
      table,
    ),
  ];
}
