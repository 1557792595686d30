/** Small things that every part of the map draws with. */
import { svg } from "../ui/dom.js";

/** @import { Point } from "#answers" */

let paints = 0;

/**
 * A pattern or gradient with a `fill` that names it. Several maps share a page, so each gets a new id.
 * @param {SVGElement} element
 */
export function paint(element) {
  element.id = `paint-${++paints}`;
  return { element, fill: `url(#${element.id})` };
}

/**
 * Scatters scenery from 0 to 1, the same way each time.
 * @param {number} seed
 */
export function scatter(seed) {
  return Math.abs(Math.sin(seed * 12.9898 + 1) * 43758.5453) % 1;
}

/** @type {(at: Point, r: number, props?: object) => SVGElement} */
export const disc = ([cx, cy], r, props) => svg("circle", { cx, cy, r, ...props });

/**
 * Something that keeps its size on the screen at any zoom.
 * @param {Point} point
 * @param {import("../ui/dom.js").Children} children
 */
export function pinned([x, y], ...children) {
  return svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "pinned" }, children));
}
