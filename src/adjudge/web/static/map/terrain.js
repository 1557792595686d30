/** The board and all that lies on it, but for the pieces. */
import { svg } from "../lib/dom.js";
import { boxAround, CELL, least, apart, through, toward } from "./layout.js";

/** @import { Area, Line, Point, Scene } from "../lib/types.js" */
/** @import { Layout } from "./layout.js" */

let paints = 0;

/**
 * A pattern or gradient with a `fill` that names it. Several maps share a page, so each gets a new id.
 * @param {SVGElement} element
 */
function paint(element) {
  element.id = `paint-${++paints}`;
  return { element, fill: `url(#${element.id})` };
}

/**
 * Scatters scenery from 0 to 1, the same way each time.
 * @param {number} seed
 */
function scatter(seed) {
  return Math.abs(Math.sin(seed * 12.9898 + 1) * 43758.5453) % 1;
}

/** @type {(at: Point, r: number, props?: object) => SVGElement} */
export const disc = ([cx, cy], r, props) => svg("circle", { cx, cy, r, ...props });

/**
 * Something that keeps its size on the screen at any zoom.
 * @param {Point} point
 * @param {import("../lib/dom.js").Children} children
 */
export function pinned([x, y], ...children) {
  return svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "pinned" }, children));
}

/** @type {(point: Point, text: string, y?: number) => SVGElement} */
export const caption = (point, text, y = 4) => pinned(point, svg("text", { class: "caption", y }, text));

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function board(scene, layout) {
  const d = `${through(layout.edge)}Z`;
  const { x, width, height, d: lines } = layout.ruling();
  const patternUnits = "userSpaceOnUse";
  const grid = paint(
    svg("pattern", { x, y: x, width, height, patternUnits }, svg("path", { class: "grid", d: lines })),
  );
  const wash = paint(
    svg(
      "linearGradient",
      { x2: 0.4, y2: 1 },
      svg("stop", { class: "high" }),
      svg("stop", { class: "low", offset: 1 }),
    ),
  );
  const specks = Array.from({ length: scene.backdrop === "sky" ? 0 : 46 }, (_, at) => {
    const [left, top, size] = [5 + 420 * scatter(at), 5 + 420 * scatter(at + 100), scatter(at + 200)];
    return scene.backdrop === "ground"
      ? svg("path", { class: "tuft", d: `M${left} ${top}l-2-3m4 3v-4.5m2 4.5l2-3` })
      : disc([left, top], 0.4 + size, { class: "star", opacity: 0.25 + size / 2 });
  });
  const texture = paint(svg("pattern", { width: 435, height: 435, patternUnits }, specks));
  return [
    [wash, texture, grid].map(({ element, fill }) => [element, svg("path", { d, fill })]),
    svg("path", { class: "rim", d }),
  ];
}

/**
 * The areas and lines, with those that belong to the selected piece.
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {string | null} selected
 */
export function scenery(scene, layout, selected) {
  /** @type {(each: Area | Line) => boolean} */
  const shown = (each) => each.piece === null || each.piece === selected;
  const areas = scene.areas.filter((each) => shown(each) && (each.at || each.cells.length > 0));
  const rim = paint(svg("clipPath", {}, svg("path", { d: `${through(layout.edge)}Z` })));
  return [
    rim.element,
    svg(
      "g",
      { "clip-path": rim.fill },
      areas.map((each) => area(each, layout)),
    ),
    scene.lines.filter(shown).map((each) => line(each, layout)),
    areas.map((each) => label(each, layout)),
  ];
}

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function area(shape, layout) {
  const style = { "--strength": shape.strength };
  return svg(
    "g",
    { class: `area ${shape.kind}`, style },
    shape.at ? round(shape, shape.at, layout) : tiled(shape, layout),
  );
}

/** @type {(shape: Area, layout: Layout) => number} */
const radiusOf = (shape, layout) => (shape.radius ? shape.radius * layout.unit : CELL / 2);

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function tiled({ kind, cells }, layout) {
  const centres = cells.map((cell) => layout.pointOf(cell));
  const flat = [
    svg("path", { class: "ground", d: layout.tiles(cells) }),
    svg("path", { class: "border", d: layout.outline(cells) }),
  ];
  if (kind === "cloud" || kind === "storm") return billows(kind, centres, layout.unit * 0.52);
  if (kind === "cover") return [flat, centres.map((centre) => bush(centre, layout.unit * 0.36))];
  if (kind !== "planet") return flat;
  const { x, y, width, height } = boxAround(centres, layout.unit / 2);
  return [flat, globe([x + width / 2, y + height / 2], Math.min(width, height) / 2)];
}

/**
 * @param {Area} shape
 * @param {Point} at
 * @param {Layout} layout
 */
function round(shape, at, layout) {
  const [centre, radius] = [layout.pointOf(at), radiusOf(shape, layout)];
  if (shape.kind === "planet") return globe(centre, radius);
  if (shape.kind === "cloud" || shape.kind === "storm") return billows(shape.kind, [centre], radius);
  const sweep = shape.arc ? (((shape.arc[1] - shape.arc[0]) % 360) + 360) % 360 : 0;
  if (shape.arc && sweep) {
    const [from, to] = shape.arc.map((bearing) => toward(centre, bearing, radius));
    const d = `${through([centre, from])}A${radius} ${radius} 0 ${+(sweep > 180)} 1 ${to}Z`;
    return svg("path", { class: "ground border", d });
  }
  return [
    disc(centre, radius, { class: "ground border" }),
    shape.kind === "height" &&
      [0.72, 0.44].map((share) => disc(centre, radius * share, { class: "ground border" })),
    shape.kind === "cover" && thicket(centre, radius),
  ];
}

/**
 * Bushes set like a sunflower's seeds, which fill a circle evenly.
 * @param {Point} centre
 * @param {number} radius
 */
function thicket(centre, radius) {
  const count = Math.min(40, Math.ceil((radius / 17) ** 2));
  const size = (0.72 * radius) / Math.sqrt(count);
  return Array.from({ length: count }, (_, at) =>
    bush(toward(centre, at * 137.5, (radius - size) * Math.sqrt(count > 1 ? (at + 0.5) / count : 0)), size),
  );
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function bush(centre, radius) {
  const turn = 360 * scatter(centre[0] + centre[1]);
  const tips = Array.from({ length: 8 }, (_, at) => toward(centre, turn + (at * 360) / 7, radius * 0.85));
  const d = `M${tips.join(`A${radius * 0.42} ${radius * 0.42} 0 0 1 `)}`;
  return [
    svg("path", { class: "bush", d }),
    disc(toward(centre, -45, radius * 0.2), radius * 0.42, { class: "crown" }),
  ];
}

/**
 * @param {string} kind
 * @param {Point[]} centres
 * @param {number} radius
 */
function billows(kind, centres, radius) {
  const puffs = centres.flatMap((centre) =>
    [0, 1, 2, 3, 4].map((at) => {
      const luck = scatter(centre[0] + 7 * centre[1] + at);
      return { at: toward(centre, at * 72 + 40 * luck, radius * 0.56), size: radius * (0.55 + 0.17 * luck) };
    }),
  );
  const bolts = centres.filter((_, at) => kind === "storm" && at % 3 === 0);
  return [
    puffs.map(({ at, size }) => disc(toward(at, 160, radius * 0.14), size, { class: "underside" })),
    puffs.map(({ at, size }) => disc(at, size, { class: "puff" })),
    bolts.map(([x, y]) => svg("path", { class: "bolt", d: `M${x + 3} ${y - 10}l-9 12h5l-2 9 9-13h-5z` })),
  ];
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function globe(centre, radius) {
  const stops = [0, 0.5, 1].map((offset, at) => svg("stop", { class: `globe-${at}`, offset }));
  const light = paint(svg("radialGradient", { cx: 0.35, cy: 0.3, r: 0.8 }, stops));
  return [
    light.element,
    disc(centre, radius * 1.07, { class: "air" }),
    disc(centre, radius, { fill: light.fill }),
  ];
}

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function label(shape, layout) {
  if (!shape.label) return null;
  const outer = shape.kind === "range" || shape.kind === "pull";
  if (shape.at) {
    const bearing = shape.arc
      ? shape.arc[0] + ((((shape.arc[1] - shape.arc[0]) % 360) + 360) % 360) / 2
      : null;
    const [centre, radius] = [layout.pointOf(shape.at), radiusOf(shape, layout)];
    if (!outer) return caption(toward(centre, 180, shape.kind === "planet" ? 0 : radius), shape.label, 8);
    const { x, y, width, height } = layout.box;
    const spots = (bearing === null ? [0, 90, 180, 270] : [bearing]).map((each) =>
      toward(centre, each, radius),
    );
    const spot = spots.find(([left, top]) => left > x && left < x + width && top > y && top < y + height);
    return spot && caption(spot, shape.label);
  }
  const centres = shape.cells.map((cell) => layout.pointOf(cell));
  const { x, y, width, height } = boxAround(centres, 0);
  const spot = least(centres, (centre) => apart(centre, [x + width / 2, outer ? y : y + height / 2]));
  return spot && caption(spot, shape.label);
}

/**
 * @param {Omit<Line, "piece">} course
 * @param {Layout} layout
 */
export function line({ kind, points, label: text }, layout) {
  const path = points.map((place) => layout.pointOf(place));
  const [before, end] = [path.at(-2), path.at(-1)];
  if (!end) return null;
  const bearing =
    before && apart(before, end)
      ? 90 + (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI
      : null;
  const tip =
    bearing === null
      ? disc([0, 0], 3, { class: "tip" })
      : svg("path", { class: "tip", d: "M0-2l5 11-5-3-5 3z", transform: `rotate(${bearing})` });
  return svg(
    "g",
    { class: `line ${kind}` },
    svg("path", { class: "stroke", d: through(path) }),
    kind === "trail" ? pinned(path[0], disc([0, 0], 3.5, { class: "tip" })) : pinned(end, tip),
    text && caption(kind === "trail" ? path[0] : end, text, -9),
  );
}
