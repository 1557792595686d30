/** Making room: crowded counters move aside, words keep within the map, and those that would overlap are left out. */
import { apart, toward } from "./layout.js";

/** @import { Point } from "#answers" */

/** The parts of the screen that are taken, in pixels. */
export class Room {
  /** @type {{x: number, y: number, width: number, height: number}[]} */
  #taken = [];

  /**
   * @param {number} zoom
   * @param {import("./layout.js").Box} [map] its bounds in the drawing
   */
  constructor(zoom, map) {
    this.zoom = zoom;
    this.map = map;
  }

  /**
   * How far to the right to move words about a point, so that they do not hang over the map's side.
   * @type {(point: Point, width: number) => number}
   */
  inward([x], width) {
    if (!this.map) return 0;
    const [left, right] = [x - this.map.x, this.map.x + this.map.width - x].map((gap) =>
      Math.max(0, width / 2 - Math.max(0, gap) * this.zoom),
    );
    return left - right;
  }

  /**
   * Takes a box about a point of the drawing, if it is free or must be had.
   * @param {Point} point
   * @param {{width: number, height: number, below?: number, aside?: number, always?: boolean}} box
   */
  claim(point, { width, height, below = 0, aside = 0, always = false }) {
    const [x, y] = [point[0] * this.zoom + aside, point[1] * this.zoom + below];
    const free = this.#taken.every(
      (other) =>
        2 * Math.abs(other.x - x) >= other.width + width ||
        2 * Math.abs(other.y - y) >= other.height + height,
    );
    if (free || always) this.#taken.push({ x, y, width, height });
    return free;
  }
}

/**
 * Pushes points away from each other until they are about `room` apart.
 * @param {Point[]} points
 * @param {number} room
 */
export function spread(points, room) {
  const spots = [...points];
  for (let pass = 0, crowded = true; pass < 20 && crowded; pass++) {
    crowded = false;
    for (let one = 0; one < spots.length; one++) {
      for (let other = 0; other < one; other++) {
        const gap = apart(spots[one], spots[other]);
        if (gap > room - 0.5) continue;
        const [across, down] = [spots[one][0] - spots[other][0], spots[one][1] - spots[other][1]];
        const bearing = gap ? (Math.atan2(across, -down) * 180) / Math.PI : 70 + 20 * one;
        spots[one] = toward(spots[one], bearing, (room - gap) / 2);
        spots[other] = toward(spots[other], bearing, (gap - room) / 2);
        crowded = true;
      }
    }
  }
  return spots;
}
