/** "What if?": the odds for each value of one field, or of two. */

import { api } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { chance, percent } from "../ui/ruling.js";
import { drawSweep } from "./curves.js";
import { dialPicker, dialsOf } from "./variables.js";
import { chart, figures, live, saveButton } from "../ui/parts.js";
import { problemsOf, told } from "../forms/problems.js";
import { listed, spoken } from "../ui/words.js";

/** @import { Shape } from "../forms/shapes.js" */
/** @import { SweptRow } from "#answers" */

/** The most numbers to try across the chart, the most as lines on it, and the most points that the server takes. */
const [ACROSS, LINES, POINTS] = [41, 6, 200];
/** Without this at its start, Excel reads a file in the computer's old encoding. */
const UTF8_MARK = "\ufeff";
/** A spreadsheet writes numbers as its computer does, and so does the browser. */
const DECIMAL_COMMA = new Intl.NumberFormat().format(2.5).includes(",");

/**
 * @param {() => Shape} shape
 * @param {() => any} situation With its `rule`.
 * @param {unknown} kept The `choices` to open with, from a link.
 * @param {() => void} changed Told when the user chooses others.
 */
export function sweepPanel(shape, situation, kept, changed) {
  const [one, other] = Array.isArray(kept) ? kept : [];
  const choose = () => {
    refresh();
    changed();
  };
  const first = dialPicker("Vary", "Choose a field…", choose, one);
  const second = dialPicker("And also", "Nothing else", choose, other);
  const chosen = () => [first, second].flatMap((picker) => picker.chosen() ?? []);
  const outcome = h("div", { class: "stack" });

  const vary = () => {
    const lines = second.chosen() ? second.values(LINES) : [];
    const across = first.values(Math.min(ACROSS, Math.floor(POINTS / lines.length)));
    return chosen().map(
      ({ path }, index) => `${path}=${JSON.stringify([across, lines][index]).slice(1, -1)}`,
    );
  };
  const asking = live(
    () =>
      api("POST", "/sweeps", {
        situation: situation(),
        vary: vary(),
        allowed_only: true,
        decimal_comma: DECIMAL_COMMA,
      }),
    (swept) => {
      const varied = chosen().map(({ words }) => words);
      const drawing =
        swept.chart ??
        drawSweep(swept, varied, (/** @type {SweptRow} */ row, name) => chanceOf(row, name, swept.totals));
      outcome.ariaBusy = "false";
      fill(
        outcome,
        chart(drawing, `The odds for each value of ${listed(varied)}. The same figures follow as a table.`),
        h("details", {}, h("summary", {}, "The figures"), table(swept, varied)),
        h(
          "div",
          { class: "row" },
          saveButton("Download chart", drawing, "sweep.svg"),
          saveButton("Download CSV", UTF8_MARK + swept.csv, "sweep.csv"),
        ),
      );
    },
    (error) => {
      outcome.ariaBusy = "false";
      fill(
        outcome,
        problemsOf(error).map((problem) => h("p", { class: "error", role: "alert" }, told(problem))),
      );
    },
    400,
  );

  /** Call when the situation has changed. */
  function refresh() {
    const dials = dialsOf(shape(), situation());
    element.hidden = dials.length === 0;
    first.offer(dials);
    const varied = first.chosen();
    second.offer(varied ? dials.filter(({ path }) => path !== varied.path) : []);
    second.element.hidden = !varied || dials.length < 2;
    outcome.ariaBusy = String(Boolean(varied));
    if (varied) return asking.soon();
    asking.stop();
    fill(outcome);
  }

  const element = h(
    "section",
    { class: "card stack sweep", "aria-label": "What if?" },
    h(
      "div",
      {},
      h("h2", {}, "What if?"),
      h("p", { class: "muted" }, "Chart the odds as a field or two change and the rest stay as they are."),
    ),
    first.element,
    second.element,
    outcome,
  );
  const choices = () => [first, second].flatMap((picker) => picker.choice() ?? []);
  return { element, refresh, choices, stop: asking.stop };
}

/**
 * The chance of an outcome, a total of several, or something at stake, unless the situation is refused.
 * @param {SweptRow} row
 * @param {string} name
 * @param {Record<string, string[]>} totals
 */
function chanceOf({ odds, stakes }, name, totals) {
  if (!Object.keys(odds).length) return undefined;
  if (stakes?.[name]) return chance(stakes[name]);
  const outcomes = totals[name] ?? [name];
  // Rounding must not make a certainty of less than 100%.
  if (Object.keys(odds).every((each) => outcomes.includes(each))) return 1;
  return outcomes.reduce((sum, each) => sum + chance(odds[each] ?? "0"), 0);
}

/**
 * @param {{rows: SweptRow[], outcomes: string[], totals: Record<string, string[]>}} swept
 * @param {string[]} varied
 */
function table({ rows, outcomes, totals }, varied) {
  const cell = (/** @type {SweptRow} */ row, /** @type {string} */ outcome) => {
    const share = chanceOf(row, outcome, totals);
    return share === undefined ? "refused" : percent(share);
  };
  const cells = rows.map((row) => [
    ...Object.values(row.values).map(spoken),
    ...outcomes.map((outcome) => cell(row, outcome)),
  ]);
  return figures("The figures", [...varied, ...outcomes.map(spoken)], cells);
}
