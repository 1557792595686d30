/** The group's own picture of the map, laid under the grid. */
import { svg } from "../ui/dom.js";
import { image } from "../ui/pictures.js";
import { paint } from "./ink.js";
import { CELL, through } from "./layout.js";

/** @import { MapPicture } from "#answers" */
/** @import { Box, Layout } from "./layout.js" */

/** In per cent, where a draft does not say. */
export const FADED = 30;

/**
 * The length of a column and of a row, and what a block of them has besides: hexes overlap, and zigzag.
 * @param {Layout} layout
 */
export function measures({ grid, unit }) {
  if (grid !== "hexes") return { column: unit, row: unit, wider: 0, taller: 0 };
  const radius = CELL / Math.sqrt(3);
  return { column: 1.5 * radius, row: CELL, wider: radius / 2, taller: CELL / 2 };
}

/**
 * Where it lies in the drawing. That is reckoned from the place [0, 0], whatever the map's size.
 * @param {MapPicture} picture
 * @param {Layout} layout
 * @returns {Box}
 */
export function pictureBox({ across, down, left = 0, top = 0 }, layout) {
  const { column, row, wider, taller } = measures(layout);
  return {
    x: left * column - (column + wider) / 2,
    y: top * row - row / 2,
    width: across * column + wider,
    height: down * row + taller,
  };
}

/**
 * The picture, cut to the map, and the grid again. The editor also shows what is `beyond` the map.
 * @param {MapPicture} picture
 * @param {Layout} layout
 */
export function backdrop(picture, layout) {
  const { x, y, width, height } = pictureBox(picture, layout);
  const turned = picture.turned ?? 0;
  const [across, down] = turned % 180 ? [height, width] : [width, height];
  const placed = {
    x: -across / 2,
    y: -down / 2,
    width: across,
    height: down,
    preserveAspectRatio: "none",
    transform: `translate(${x + width / 2} ${y + height / 2}) rotate(${turned})`,
  };
  const d = `${through(layout.edge)}Z`;
  const rim = paint(svg("clipPath", {}, svg("path", { d })));
  return [
    rim.element,
    image(picture.name, { class: "beyond", ...placed }),
    svg("g", { "clip-path": rim.fill }, image(picture.name, { class: "map-picture", ...placed })),
    svg("path", { class: "veil", d, "fill-opacity": (picture.faded ?? FADED) / 100 }),
    picture.grid !== false && casedGrid(layout, d),
  ];
}

/** @type {(layout: Layout, edge: string) => SVGElement[]} */
function casedGrid(layout, edge) {
  const { x, width, height, d } = layout.ruling();
  const strokes = ["grid casing", "grid"].map((ink) => svg("path", { class: ink, d }));
  const grid = paint(svg("pattern", { x, y: x, width, height, patternUnits: "userSpaceOnUse" }, strokes));
  return [grid.element, svg("path", { d: edge, fill: grid.fill })];
}
