/** Drawings of cover, walls and woods. Each differs in shape as well as in colour. */
import { svg } from "../ui/dom.js";
import { disc, scatter } from "./ink.js";
import { apart, through, toward } from "./layout.js";

/** @import { Point } from "#answers" */
/** @typedef {(centre: Point, radius: number) => import("../ui/dom.js").Child} Drawing */

/** @type {(centre: Point) => number} */
const luckAt = ([x, y]) => scatter(x + 7 * y);

/**
 * A path in units of the radius, about a centre.
 * @type {(name: string, d: string, centre: Point, radius: number, turn?: number) => SVGElement}
 */
const stamp = (name, d, [x, y], radius, turn = 0) =>
  svg("path", {
    class: `${name} stamped`,
    d,
    transform: `translate(${x} ${y}) rotate(${turn}) scale(${radius})`,
  });

/** @type {Drawing} */
function bush(centre, radius) {
  const turn = 360 * luckAt(centre);
  const tips = Array.from({ length: 8 }, (_, at) => toward(centre, turn + (at * 360) / 7, radius * 0.85));
  const d = `M${tips.join(`A${radius * 0.42} ${radius * 0.42} 0 0 1 `)}`;
  return [
    svg("path", { class: "bush", d }),
    disc(toward(centre, -45, radius * 0.2), radius * 0.42, { class: "crown" }),
  ];
}

/** @type {Drawing} */
function boulder(centre, radius) {
  const corners = [0, 1, 2, 3, 4, 5].map((at) =>
    toward(centre, 60 * at + 20, radius * (0.8 + 0.35 * scatter(centre[0] + at))),
  );
  return [
    svg("path", { class: "stone", d: `${through(corners)}Z` }),
    svg("path", {
      class: "facet",
      d: through([corners[0], centre, corners[2]]) + through([centre, corners[4]]),
    }),
  ];
}

/** @type {Record<string, Drawing>} */
const TEXTURES = {
  bush,
  boulder,
  reeds: (centre, radius) =>
    stamp("reeds", "M0 .8V-1M-.2 .8Q-.3 0-.8-.6M.2 .8Q.3 0 .8-.6M-.7 .8H.7", centre, radius),
  rubble: (centre, radius) =>
    stamp("stone", "M-1 0h1v.6h-1zM0 0h1v.6h-1zM-.6-.6h1v.6h-1z", centre, radius, 60 * luckAt(centre) - 30),
  timber: (centre, radius) =>
    stamp(
      "timber",
      "M-1-.5h1.7a.25 .25 0 010 .5h-1.7a.25 .25 0 010-.5zM-.7 0h1.7a.25 .25 0 010 .5h-1.7a.25 .25 0 010-.5z",
      centre,
      radius,
      -50 * luckAt(centre),
    ),
  tent: (centre, radius) => stamp("canvas", "M0-.9L1.1 .7H-1.1zM0-.1L.35 .7H-.35z", centre, radius),
};

/**
 * Things set like a sunflower's seeds, which fill a circle evenly. Nearer ones are drawn last.
 * @type {(draw: Drawing, centre: Point, radius: number, spacing: number) => import("../ui/dom.js").Child}
 */
function sown(draw, centre, radius, spacing) {
  const count = Math.min(60, Math.ceil((radius / spacing) ** 2));
  const size = (0.72 * radius) / Math.sqrt(count);
  const places = Array.from({ length: count }, (_, at) =>
    toward(centre, at * 137.5, (radius - size) * Math.sqrt(count > 1 ? (at + 0.5) / count : 0)),
  );
  return places.sort((one, other) => one[1] - other[1]).map((place) => draw(place, size));
}

/**
 * A hollow as a surveyor draws it, with strokes down its banks.
 * @type {Drawing}
 */
function ditch(centre, radius) {
  const strokes = Array.from({ length: 20 }, (_, at) =>
    through([0.95, at % 2 ? 0.75 : 0.55].map((share) => toward(centre, at * 18, radius * share))),
  );
  return [disc(centre, radius * 0.42, { class: "mud" }), svg("path", { class: "bank", d: strokes.join("") })];
}

/** @type {(texture: string | null, centre: Point, radius: number) => import("../ui/dom.js").Child} */
export function cover(texture, centre, radius) {
  return texture === "ditch"
    ? ditch(centre, radius)
    : sown(TEXTURES[texture ?? ""] ?? bush, centre, radius, 17);
}

/** @type {Drawing} */
export function wood(centre, radius) {
  /** @type {Drawing} */
  const fir = (place, size) =>
    stamp("fir", "M0-1.2L.6-.3H.3L.9 .6H.15V1H-.15V.6H-.9L-.3-.3H-.6z", place, size * 1.1);
  return sown(fir, centre, radius * 0.94, 15);
}

/**
 * Walls are drawn together, edges first, so that those which meet are one piece of masonry.
 * @param {{ends: Point[], width: number}[]} pieces
 */
export function walls(pieces) {
  return ["edge", "face", "joints"].map((layer) =>
    pieces.map(({ ends, width }) => {
      // A browser need not draw a line of no length.
      const d = apart(ends[0], ends[1]) ? through(ends) : `${through([ends[0]])}h.01`;
      return svg("path", { class: `wall ${layer}`, d, style: { "--width": `${width}px` } });
    }),
  );
}
