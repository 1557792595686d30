/** The chart of several rolls with its key, and the same figures as a table. */

import { fill, h } from "../ui/dom.js";
import { percent } from "../ui/ruling.js";
import { figures } from "../ui/parts.js";
import { listed } from "../ui/words.js";
import { chanceBetween, columnsOf, likelyRangeOf, rangeOf } from "./columns.js";
import { plot, swatch } from "./plot.js";

/** @import { Column, Series, View } from "./columns.js" */

/** @type {Record<View, string>} */
export const VIEWS = { exactly: "Exactly", at_least: "At least", at_most: "At most" };
/** The most columns in the chart, and rows in the table. Past that, totals are grouped. */
const [COLUMNS, ROWS] = [120, 1000];

/**
 * @param {View} view
 * @param {(view: View) => void} chosen
 */
export function chartPanel(view, chosen) {
  /** @type {Series[]} */
  let rolls = [];
  const views = h("div", { class: "switch", role: "group", "aria-label": "Chance of a total" });
  const canvas = h("div", { class: "canvas" });
  const key = h("ul", { class: "plain chart-key", "aria-label": "Key" });
  const note = h("p", { class: "muted note" });
  const questions = h("ul", { class: "odds", "aria-label": "Chance of yes" });
  const numbers = h("div", { class: "stack" }, views, canvas, key, note);
  const blank = h("p", { class: "muted" }, "Type some dice to see their odds.");
  const grid = h("div");
  const table = h("details", { class: "card", ontoggle: drawTable }, h("summary", {}, "The figures"), grid);
  const element = h(
    "section",
    { class: "card stack dice-chart", "aria-label": "Chart" },
    blank,
    numbers,
    questions,
  );
  const charted = () => rolls.filter(({ question }) => !question);

  function drawViews() {
    const buttons = Object.entries(VIEWS).map(([each, words]) => {
      const onclick = () => {
        view = /** @type {View} */ (each);
        chosen(view);
        draw();
      };
      return h("button", { "aria-pressed": String(each === view), "data-key": each, onclick }, words);
    });
    fill(views, buttons);
  }

  /** @param {Column} [column] the one that is pointed at */
  function drawKey(column) {
    const entries = charted().map((roll, index) =>
      h("li", {}, swatch(roll.ink), nameOf(roll), column && h("b", {}, percent(column.chances[index]))),
    );
    fill(key, column && h("li", {}, h("b", {}, `${column.label}:`)), entries);
  }

  function drawPlot() {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!charted().length || !width) return;
    const range = likelyRangeOf(charted());
    const columns = columnsOf(charted(), view, range, COLUMNS);
    const names = listed(charted().map(nameOf), Infinity);
    const summary = `The chance of ${VIEWS[view].toLowerCase()} each total from ${range[0]} to ${range[1]}, for ${names}. The same figures follow as a table.`;
    fill(canvas, plot(charted(), columns, { view, width, height, summary }, drawKey));
    drawKey();
    const size = columns[0].last - columns[0].first + 1;
    fill(
      note,
      size > 1 && `Totals are in groups of ${size.toLocaleString("en")}. `,
      String(range) !== String(rangeOf(charted())) && "The rarest totals are off the chart.",
    );
  }

  function drawTable() {
    if (!table.open || !charted().length) return;
    const rows = columnsOf(charted(), view, rangeOf(charted()), ROWS)
      .filter(({ first, last }) => charted().some((roll) => chanceBetween(roll, first, last) > 0))
      .map(({ label, chances }) => [label, ...chances.map(percent)]);
    fill(grid, figures("The figures", ["Total", ...charted().map(nameOf)], rows));
  }

  function draw() {
    blank.hidden = rolls.length > 0;
    numbers.hidden = table.hidden = !charted().length;
    fill(questions, rolls.filter(({ question }) => question).map(questionBar));
    drawViews();
    drawPlot();
    drawTable();
  }

  const sizes = new ResizeObserver(drawPlot);
  sizes.observe(canvas);
  return {
    element,
    table,
    show(/** @type {Series[]} */ series) {
      rolls = series;
      draw();
    },
    stop: () => sizes.disconnect(),
  };
}

function nameOf(/** @type {Series} */ { expression, estimate }) {
  return estimate ? `${expression} (estimate)` : expression;
}

function questionBar(/** @type {Series} */ roll) {
  const yes = chanceBetween(roll, 1);
  return h(
    "li",
    { "data-ink": roll.ink },
    h("span", {}, nameOf(roll)),
    h("span", { class: "bar", style: { "--share": yes } }),
    h("span", { class: "figure" }, percent(yes)),
  );
}
