/** Where a game's places lie in the drawing. */
import { grouped } from "../ui/lists.js";

/** @import { Point, Scene } from "#answers" */

/** From one cell's centre to the next, in the drawing's units. */
export const CELL = 40;
const RADIUS = CELL / Math.sqrt(3);
const OPEN_GROUND = 1000;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {(from: Point, to: Point) => number} */
export const apart = (from, to) => Math.hypot(from[0] - to[0], from[1] - to[1]);

/** @type {(one: Point, other: Point) => boolean} */
export const same = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @type {(points: Point[]) => string} */
export const through = (points) =>
  `M${points.map(([x, y]) => `${+x.toFixed(1)} ${+y.toFixed(1)}`).join("L")}`;

/** @type {(from: Point, bearing: number, length: number) => Point} */
export const toward = ([x, y], bearing, length) => [
  x + length * Math.sin((bearing * Math.PI) / 180),
  y - length * Math.cos((bearing * Math.PI) / 180),
];

/**
 * Whether a point is inside a polygon: a line from it to the east then crosses an odd number of sides.
 * @type {(corners: Point[], point: Point) => boolean}
 */
export function encloses(corners, [x, y]) {
  const crossed = corners.filter(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    return fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY);
  });
  return crossed.length % 2 === 1;
}

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** @param {number} bearing */
export const compass = (bearing) => COMPASS[Math.round(bearing / 45) % 8];

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Box}
 */
export function boxAround(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} measure
 * @returns {T | undefined}
 */
export function least(things, measure) {
  return [...things].sort((one, other) => measure(one) - measure(other))[0];
}

/** Hexes are flat-topped, with even columns half a hex lower. */
export class Layout {
  /** @param {Pick<Scene, "grid" | "size">} scene */
  constructor({ grid, size }) {
    this.grid = grid;
    this.size = size;
    /** The length of one hex, square or foot. */
    this.unit = grid === "none" ? OPEN_GROUND / Math.max(...size) : CELL;
    this.edge = this.#edge();
    this.box = boxAround(this.edge, 0);
  }

  /**
   * @param {Point} place
   * @returns {Point}
   */
  pointOf([column, row]) {
    if (this.grid !== "hexes") return [column * this.unit, row * this.unit];
    return [column * 1.5 * RADIUS, (row + (Math.round(column) % 2 ? 0 : 0.5)) * CELL];
  }

  /**
   * The place under a point, which may be off the map.
   * @param {Point} point
   * @returns {Point}
   */
  placeAt(point) {
    if (this.grid !== "hexes") return [Math.round(point[0] / this.unit), Math.round(point[1] / this.unit)];
    const left = Math.floor(point[0] / (1.5 * RADIUS));
    /** @type {(column: number) => Point} */
    const inColumn = (column) => [column, Math.round((point[1] - this.pointOf([column, 0])[1]) / CELL)];
    const [west, east] = [inColumn(left), inColumn(left + 1)];
    return apart(this.pointOf(west), point) < apart(this.pointOf(east), point) ? west : east;
  }

  /**
   * The nearest place that is on the map.
   * @param {Point} place
   * @returns {Point}
   */
  within([column, row]) {
    return [Math.max(0, Math.min(column, this.size[0] - 1)), Math.max(0, Math.min(row, this.size[1] - 1))];
  }

  /**
   * Clockwise from the top left.
   * @param {Point} place
   */
  corners(place) {
    const [bearings, length] =
      this.grid === "hexes"
        ? [[-30, 30, 90, 150, 210, 270], RADIUS]
        : [[-45, 45, 135, 225], this.unit / Math.SQRT2];
    return bearings.map((bearing) => toward(this.pointOf(place), bearing, length));
  }

  /**
   * A path that fills these cells.
   * @param {Point[]} cells
   */
  tiles(cells) {
    return cells.map((cell) => `${through(this.corners(cell))}Z`).join("");
  }

  /**
   * A path along the sides that no two of these cells share.
   * @param {Point[]} cells
   */
  outline(cells) {
    const sides = cells.flatMap((cell) =>
      this.corners(cell).map((corner, at, all) => [corner, all[(at + 1) % all.length]]),
    );
    const byMiddle = grouped(sides, ([from, to]) =>
      String([0, 1].map((axis) => Math.round(from[axis] + to[axis] + 0.01))),
    );
    return [...byMiddle.values()].map((shared) => (shared.length === 1 ? through(shared[0]) : "")).join("");
  }

  /** One repeat of the grid's lines. Open ground is ruled at a round distance, `every`. */
  ruling() {
    if (this.grid === "hexes") {
      return {
        x: 0,
        width: 3 * RADIUS,
        height: CELL,
        every: 1,
        d: this.tiles([
          [0, 0],
          [1, 0],
          [1, 1],
          [2, 0],
        ]),
      };
    }
    const rounds = [1, 5, 10, 25, 50, 100, 250, 500, 1000];
    const every = rounds.find((length) => length * this.unit >= CELL) ?? 1;
    const side = every * this.unit;
    return { x: -this.unit / 2, width: side, height: side, every, d: `M0 0H${side}V${side}H0Z` };
  }

  #edge() {
    const [right, bottom] = [this.size[0] - 1, this.size[1] - 1];
    if (this.grid !== "hexes") {
      /** @type {Point[]} */
      const ends = [
        [0, 0],
        [right, 0],
        [right, bottom],
        [0, bottom],
      ];
      return ends.map((place, corner) => this.corners(place)[corner]);
    }
    const [columns, rows] = this.size.map((count) => [...Array(count).keys()]);
    /** @type {(place: Point, ...wanted: number[]) => Point[]} */
    const pick = (place, ...wanted) => wanted.map((corner) => this.corners(place)[corner]);
    return [
      ...columns.flatMap((column) => pick([column, 0], 0, 1)),
      ...rows.flatMap((row) => pick([right, row], 2, 3)),
      ...[...columns].reverse().flatMap((column) => pick([column, bottom], 3, 4)),
      ...[...rows].reverse().flatMap((row) => pick([0, row], 5, 0)),
    ];
  }
}
