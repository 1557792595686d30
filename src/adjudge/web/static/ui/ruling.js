/** A ruling as it is read aloud: the verdict, the steps behind it, the odds, and what the dice decided. */
import { h, spoken } from "./dom.js";
import { grouped } from "./lists.js";
import { mark } from "./marks.js";

/** @import { Ruling, Step } from "#answers" */

/**
 * @param {Ruling} ruling
 * @param {{verdict?: boolean}} [parts] leave the verdict out where it is already shown
 */
export function rulingCard(ruling, { verdict = true } = {}) {
  const totals = grouped(ruling.steps, (step) => step.total);
  const remarks = totals.get(null);
  const refused = ruling.refusals.length > 0 && !ruling.result;
  return h(
    "div",
    { class: "ruling", role: "group", "aria-label": "Ruling" },
    verdict &&
      h(
        "p",
        { class: refused ? "verdict refused" : "verdict" },
        refused ? "Refused" : spoken(ruling.verdict),
      ),
    ruling.refusals.length > 0 &&
      h(
        "ul",
        { class: "refusals" },
        ruling.refusals.map((refusal) => h("li", {}, refusal.message)),
      ),
    ruling.result && result(ruling.result),
    [...totals].map(([total, steps]) => total && sum(total, steps)),
    bars(ruling),
    remarks && sum(null, remarks),
  );
}

/**
 * An exact fraction such as "3/20" as a number. Its terms can be too long for a float.
 * @param {string} fraction
 */
export function chance(fraction) {
  const [ways, every = "1"] = fraction.split("/");
  const scale = 10n ** 15n;
  return Number((BigInt(ways) * scale) / BigInt(every)) / Number(scale);
}

/**
 * For a share that a chart adds up itself; a ruling's come finished. A tie goes to the even digit, as theirs do.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1) return ">99.9%";
  const points = share * 100;
  return `${Number((points % 1 === 0.25 ? points - 0.05 : points).toFixed(1))}%`;
}

/**
 * @param {Pick<Ruling, "odds" | "percents" | "result">} ruling
 */
export function bars({ odds, percents, result }) {
  const rows = Object.entries(odds).map(([outcome, fraction]) =>
    h(
      "li",
      { class: outcome === result?.outcome && "rolled", title: fraction },
      h("span", {}, spoken(outcome)),
      h("span", { class: "bar", style: { "--share": chance(fraction) } }),
      h("span", { class: "figure" }, percents[outcome]),
    ),
  );
  return rows.length > 0 && h("ul", { class: "odds", "aria-label": "Odds" }, rows);
}

/**
 * @param {string | null} total
 * @param {Step[]} steps
 */
function sum(total, steps) {
  /** @type {(value: number, signed: boolean) => string} */
  const figure = (value, signed) => (value < 0 ? `−${-value}` : `${signed ? "+" : ""}${value}`);
  const rows = steps.map((step, index) =>
    h(
      "li",
      {},
      h("span", {}, step.label),
      mark(step.provenance, step.source),
      total && h("span", { class: "figure" }, figure(step.value, index > 0)),
    ),
  );
  const all = steps.reduce((sofar, step) => sofar + step.value, 0);
  return h(
    "ul",
    { class: total ? "steps" : "steps remarks", "aria-label": total ? "Steps" : "Remarks" },
    rows,
    total &&
      h(
        "li",
        { class: "total" },
        h("span", {}, spoken(total)),
        h("span", { class: "figure" }, figure(all, false)),
      ),
  );
}

/** @param {NonNullable<Ruling["result"]>} rolled */
function result({ outcome, dice, ...rest }) {
  const figures = Object.entries(rest).filter(
    ([, value]) => value !== null && value !== false && String(value),
  );
  return h(
    "div",
    { class: "result", role: "group", "aria-label": "Outcome" },
    h("strong", {}, spoken(outcome)),
    dice.length > 0 &&
      h(
        "span",
        { class: "dice" },
        h("span", { class: "unseen" }, "Dice:"),
        dice.map((/** @type {number} */ face) => h("kbd", {}, face)),
      ),
    figures.length > 0 &&
      h(
        "p",
        {},
        figures.map(([key, value]) => (value === true ? spoken(key) : `${spoken(key)} ${value}`)).join(" · "),
      ),
  );
}
