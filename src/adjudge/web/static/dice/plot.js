/** Columns of chances as SVG: bars while they have room, and else lines. It is drawn to size, so its text never shrinks. */

import { svg } from "../ui/dom.js";
import { percent } from "../ui/ruling.js";
import { roundUp } from "./columns.js";

/** @import { Column, Series, View } from "./columns.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 12, 18, 22];
/** In pixels: the thinnest bar beside another, the thinnest with its chance above it, and a digit. */
const [BAR, LABELLED_BAR, DIGIT] = [7, 38, 8];

/**
 * @param {Series[]} rolls
 * @param {Column[]} columns
 * @param {{view: View, width: number, height: number, summary: string}} look
 * @param {(column: Column) => void} point Told which column is under the pointer.
 */
export function plot(rolls, columns, { view, width, height, summary }, point) {
  const tallest = Math.max(...columns.flatMap(({ chances }) => chances));
  const rung = roundUp(tallest / (height < 200 ? 3 : 5));
  const rungs = Math.ceil(tallest / rung - 1e-9);
  const pitch = (width - LEFT - RIGHT) / columns.length;
  const x = (/** @type {number} */ index) => LEFT + index * pitch;
  const y = (/** @type {number} */ chance) => TOP + (height - TOP - BOTTOM) * (1 - chance / (rung * rungs));

  const grid = Array.from({ length: rungs + 1 }, (_, index) => {
    const level = y(index * rung);
    const words = `${Number((index * rung * 100).toPrecision(3))}%`;
    return [
      svg("line", { x1: LEFT, x2: width - RIGHT, y1: level, y2: level }),
      svg("text", { x: LEFT - 6, y: level + 4, "text-anchor": "end" }, words),
    ];
  });

  const totals = columns.map(({ first, last }) => (view === "at_least" ? first : last));
  const widest = DIGIT * (1 + Math.max(...totals.map((total) => String(total).length)));
  const every = roundUp(Math.max(1, widest / pitch));
  const size = columns[0].last - columns[0].first + 1;
  const ticks = totals.map((total, index) => {
    const fits = x(index + 0.5) + widest / 2 < width + DIGIT;
    const round = total % (size * every) === 0;
    return fits && round && svg("text", { x: x(index + 0.5), y: height - 5 }, total);
  });

  const bar = Math.min(80, (0.84 * pitch) / rolls.length);
  const bars = (/** @type {number} */ which) =>
    columns.map(({ chances: { [which]: chance } }, index) => {
      const left = x(index + 0.5) + (which - rolls.length / 2) * bar;
      const top = Math.min(y(chance), y(0) - 1);
      return (
        chance > 0 && [
          svg("rect", { x: left, y: top, width: bar, height: y(0) - top }),
          bar >= LABELLED_BAR && svg("text", { x: left + bar / 2, y: top - 5 }, percent(chance)),
        ]
      );
    });
  const line = (/** @type {number} */ which) => {
    const points = columns.map(({ chances }, index) => `${x(index + 0.5)},${y(chances[which])}`);
    return svg("polyline", { points: points.join(" ") });
  };
  const draw = rolls.length === 1 || bar >= BAR ? bars : line;

  const band = svg("rect", { class: "band", y: TOP, height: y(0) - TOP });
  const follow = (/** @type {PointerEvent} */ event) => {
    const index = Math.floor((event.clientX - drawing.getBoundingClientRect().left - LEFT) / pitch);
    if (!columns[index]) return;
    band.setAttribute("x", String(x(index)));
    band.setAttribute("width", String(pitch));
    point(columns[index]);
  };
  const drawing = svg(
    "svg",
    { width, height, role: "img", "aria-label": summary, onpointermove: follow, onpointerdown: follow },
    band,
    grid,
    ticks,
    rolls.map(({ ink }, which) => svg("g", { "data-ink": ink }, draw(which))),
  );
  return drawing;
}

/** A roll's colour and kind of line, to stand beside its name. */
export function swatch(/** @type {number} */ ink) {
  const props = { class: "swatch", "data-ink": ink, width: 26, height: 12, "aria-hidden": "true" };
  return svg("svg", props, svg("polyline", { points: "0,6 26,6" }));
}
