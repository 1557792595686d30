/** Drawings of what a map may hold: clouds, planets and weather. */
import { svg } from "../ui/dom.js";
import { disc, paint, scatter } from "./ink.js";
import { toward } from "./layout.js";

/** @import { Point, Pointer } from "#answers" */
/** @import { Box } from "./layout.js" */

/**
 * @param {string} kind
 * @param {Point[]} centres
 * @param {number} radius
 */
export function billows(kind, centres, radius) {
  const puffs = centres.flatMap((centre) =>
    [0, 1, 2].map((at) => {
      const luck = scatter(centre[0] + 7 * centre[1] + at);
      return { at: toward(centre, at * 120 + 50 * luck, radius * 0.42), size: radius * (0.78 + 0.3 * luck) };
    }),
  );
  puffs.sort((one, other) => one.at[1] - other.at[1]);
  const stops = [0.35, 1].map((offset, at) => svg("stop", { class: `${kind}-${at}`, offset }));
  const light = paint(svg("radialGradient", { cx: 0.45, cy: 0.25, r: 0.8 }, stops));
  const bolts = centres.filter((_, at) => kind === "storm" && at % 3 === 0);
  return [
    light.element,
    puffs.map(({ at, size }) => disc(at, size, { fill: light.fill })),
    bolts.map(([x, y]) => svg("path", { class: "bolt", d: `M${x + 3} ${y - 10}l-9 12h5l-2 9 9-13h-5z` })),
  ];
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function globe(centre, radius) {
  const stops = [0, 0.5, 1].map((offset, at) => svg("stop", { class: `globe-${at}`, offset }));
  const light = paint(svg("radialGradient", { cx: 0.35, cy: 0.3, r: 0.8 }, stops));
  return [
    light.element,
    disc(centre, radius * 1.07, { class: "air" }),
    disc(centre, radius, { fill: light.fill }),
  ];
}

/**
 * The sun as a glow on its side of the map, and the wind as streaks across it.
 * @param {Pointer} pointer
 * @param {Box} box
 */
export function weather({ kind, bearing }, { x, y, width, height }) {
  if (bearing === null) return null;
  if (kind === "sun") {
    const [across, down] = toward([0.5, 0.5], bearing, 0.55);
    const stops = [0, 1].map((offset) => svg("stop", { class: `sunshine-${offset}`, offset }));
    const glow = paint(svg("radialGradient", { cx: across, cy: down, r: 0.45 }, stops));
    return [glow.element, svg("rect", { x, y, width, height, fill: glow.fill })];
  }
  // Irrational strides spread the streaks evenly.
  return Array.from({ length: kind === "wind" ? 14 : 0 }, (_, at) => {
    const [left, top] = [x + width * ((0.3 + at * 0.755) % 1), y + height * ((0.2 + at * 0.57) % 1)];
    const d = "M0 26V-14a6 6 0 10-6 6M6 34V-2a4.5 4.5 0 114.5 4.5";
    return svg("path", { class: "gust", d, transform: `translate(${left} ${top}) rotate(${bearing})` });
  });
}
