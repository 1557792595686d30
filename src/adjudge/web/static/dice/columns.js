/** The odds of several rolls, laid over one run of totals. */

/** @import { ChartedOdds, Total } from "#answers" */

/** @typedef {"exactly" | "at_least" | "at_most"} View */
/** @typedef {ChartedOdds & {ink: number}} Series `ink` chooses its colour and its kind of line */
/** @typedef {{first: number, last: number, label: string, chances: number[]}} Column */

/** A tail that is rarer than this, such as that of exploding dice, would squeeze the rest of a chart. */
export const RARE = 1 / 5000;
/** So few totals are all shown, however rare. */
const FEW = 40;

/** @returns {[number, number]} */
export function rangeOf(/** @type {ChartedOdds[]} */ rolls, rarest = 0) {
  const likely = rolls.map(({ totals }) =>
    totals.filter(({ at_least, at_most }) => Math.min(at_least, at_most) >= rarest),
  );
  return [
    Math.min(...likely.map((totals) => totals[0].total)),
    Math.max(...likely.map((totals) => totals[totals.length - 1].total)),
  ];
}

export function likelyRangeOf(/** @type {ChartedOdds[]} */ rolls) {
  const [least, most] = rangeOf(rolls);
  return rangeOf(rolls, most - least < FEW ? 0 : RARE);
}

/** The first of 1, 2, 5, 10, 20… (or of their tenths) that is at least so much. */
export function roundUp(/** @type {number} */ rough) {
  const size = 10 ** Math.floor(Math.log10(rough));
  return size * ([1, 2, 5].find((round) => round * size >= rough) ?? 10);
}

/**
 * A column for each total or, where they are more than `room`, for each group of totals.
 * @param {ChartedOdds[]} rolls
 * @param {View} view
 * @param {[number, number]} range
 * @param {number} room
 * @returns {Column[]}
 */
export function columnsOf(rolls, view, [least, most], room) {
  const size = roundUp(Math.max(1, (most - least + 1) / room));
  // Groups are named by round numbers: "10 or more", but "1 to 10" and "10 or less".
  const past = view === "at_least" ? 0 : 1;
  const start = Math.floor((least - past) / size) * size + past;
  return Array.from({ length: Math.floor((most - start) / size) + 1 }, (_, index) => {
    const first = start + index * size;
    const last = first + size - 1;
    const [from, to] = { exactly: [first, last], at_least: [first, Infinity], at_most: [-Infinity, last] }[
      view
    ];
    const label = {
      exactly: size > 1 ? `${first} to ${last}` : `${first}`,
      at_least: `${first} or more`,
      at_most: `${last} or less`,
    }[view];
    return { first, last, label, chances: rolls.map((odds) => chanceBetween(odds, from, to)) };
  });
}

/** Only the impossible is 0 and only the certain 1, however the server's decimals were rounded. */
export function chanceBetween(/** @type {ChartedOdds} */ { totals }, /** @type {number} */ from, to = from) {
  const [start, end] = [countBelow(totals, from), countBelow(totals, to + 1)];
  if (start === end) return 0;
  if (end - start === totals.length) return 1;
  const chance = totals[start].at_least - (totals[end]?.at_least ?? 0);
  return Math.min(1 - Number.EPSILON, Math.max(Number.EPSILON, chance));
}

function countBelow(/** @type {Total[]} */ totals, /** @type {number} */ limit) {
  let [low, high] = [0, totals.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle].total < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
