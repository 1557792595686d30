/** "What if?": the odds for each value of one field, or of two. */

import { api } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { drawSweep } from "./curves.js";
import { variablePicker, variablesOf } from "./variables.js";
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
  const first = variablePicker("Vary", "Choose a field…", choose, one);
  const second = variablePicker("And also", "Nothing else", choose, other);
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
      const drawing = swept.chart ?? drawSweep(swept, varied, chanceOf);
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
    const variables = variablesOf(shape(), situation());
    element.hidden = variables.length === 0;
    first.offer(variables);
    const varied = first.chosen();
    second.offer(varied ? variables.filter(({ path }) => path !== varied.path) : []);
    second.element.hidden = !varied || variables.length < 2;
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

/** @type {(row: SweptRow) => boolean} */
const isRefused = ({ odds }) => Object.keys(odds).length === 0;

/** @type {(row: SweptRow, name: string) => number | undefined} */
const chanceOf = (row, name) => (isRefused(row) ? undefined : (row.chances[name] ?? 0));

/**
 * @param {{rows: SweptRow[], outcomes: string[]}} swept
 * @param {string[]} varied
 */
function table({ rows, outcomes }, varied) {
  /** @type {(row: SweptRow, outcome: string) => string} */
  const cell = (row, outcome) => (isRefused(row) ? "refused" : (row.percents[outcome] ?? "0%"));
  const cells = rows.map((row) => [
    ...Object.values(row.values).map(spoken),
    ...outcomes.map((outcome) => cell(row, outcome)),
  ]);
  return figures("The figures", [...varied, ...outcomes.map(spoken)], cells);
}
