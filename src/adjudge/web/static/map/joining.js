/** No finger lands twice on one foot of ground, so the end of a wall is drawn to any that is near. */
import { apart, least } from "./layout.js";

/** @import { Point } from "#answers" */

const NEAR = 14; // pixels

/**
 * @param {Point} place
 * @param {{at?: Point, to?: Point}[]} others the rest of its list
 * @param {import("./map.js").LiveMap} map
 * @returns {Point}
 */
export function joined(place, others, map) {
  const ends = others.flatMap((each) => (each?.at && each.to ? [each.at, each.to] : []));
  /** @type {(end: Point) => number} */
  const pixels = (end) => apart(map.pointOf(end), map.pointOf(place)) * map.camera.zoom;
  const nearest = least(ends, pixels);
  return nearest && pixels(nearest) <= NEAR ? [...nearest] : place;
}
