/** The share at each value that a tuning tried. */

import { roundUp } from "../dice/columns.js";
import { h, svg } from "../ui/dom.js";
import { wholePercent } from "../ui/words.js";

/** @import { Tried, Tuning } from "#answers" */

const TICKS = 6;
const percent = (/** @type {number} */ part) => `${part * 100}%`;

/** The longer range runs across, and each value of the other is a line. Places are in percent, so it fits any width. */
export function tuningChart(/** @type {Tuning} */ found) {
  const [across, other] = Object.keys(found.axes).sort(
    (one, next) => found.axes[next].length - found.axes[one].length,
  );
  const values = found.axes[across];
  const [least, most] = [values[0], values[values.length - 1]];
  const x = (/** @type {number} */ value) => percent(most > least ? (value - least) / (most - least) : 0.5);
  const y = (/** @type {number} */ share) => percent(1 - share);
  const level = (/** @type {number} */ share, /** @type {string} */ look) =>
    svg("line", { class: look, x1: 0, x2: "100%", y1: y(share), y2: y(share) });

  const mark = (/** @type {Tried} */ point, /** @type {number} */ radius) => {
    const [at, [low, high]] = [x(point.values[across]), point.interval];
    return [
      svg("line", { class: "doubt", x1: at, x2: at, y1: y(low), y2: y(high) }),
      svg(
        "circle",
        { cx: at, cy: y(point.share), r: radius },
        svg("title", {}, `${Object.values(point.values).join(", ")}: ${wholePercent(point.share)}`),
      ),
    ];
  };
  const joint = (/** @type {Tried} */ from, /** @type {Tried} */ to) =>
    svg("line", { x1: x(from.values[across]), y1: y(from.share), x2: x(to.values[across]), y2: y(to.share) });
  const line = (/** @type {number | undefined} */ value) => {
    const points = found.tried.filter((point) => point.values[other] === value);
    const last = points[points.length - 1];
    return svg(
      "g",
      { class: value === found.values[other] ? "tried" : "tried aside" },
      points.slice(1).map((point, at) => joint(points[at], point)),
      points.map((point) => mark(point, 3)),
      other &&
        (points.length > 1 || value === found.values[other]) &&
        svg("text", { x: x(last.values[across]), y: y(last.share), dx: 7, dy: 4 }, value),
    );
  };

  const step = roundUp(Math.max((most - least) / TICKS, 1));
  const round = values.filter((value) => value % step === 0);
  const ticks = round.length > 1 ? round : [...new Set([least, most])];
  const plot = svg(
    "svg",
    { role: "img", "aria-label": `How often ${found.aim}, by ${found.names[across]}` },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      level(share, "ruled"),
      svg("text", { x: 0, y: y(share), dx: -12, dy: 4, "text-anchor": "end" }, wholePercent(share)),
    ]),
    ticks.map((value) => svg("text", { x: x(value), y: "100%", dy: 20, "text-anchor": "middle" }, value)),
    level(found.target, "wanted"),
    [...new Set(found.tried.map((point) => point.values[other]))].map(line),
    svg("g", { class: "answer-mark" }, mark(found, 7)),
  );
  const lines = other ? `, with a line for each of ${found.names[other]}` : "";
  const caption = `How often ${found.aim}, by ${found.names[across]}${lines}. The ring is the answer.`;
  return h("figure", { class: "tuned" }, plot, h("figcaption", { class: "muted note" }, caption));
}
