/** The map on paper: one sheet that shows the set-up, and tiles to join at a true size. */
import { h, svg } from "../ui/dom.js";
import { goalOf } from "../ui/players.js";
import { paint } from "../map/ink.js";
import { boxAround, Layout, through } from "../map/layout.js";
import { emblem } from "../map/symbols.js";
import { axes } from "../map/terrain.js";
import { drawingOf } from "./drawing.js";
import { INCH, mm, PIXEL, roomOn } from "./sheets.js";

/** @import { Point, View } from "#answers" */
/** @import { Box } from "../map/layout.js" */
/** @import { Paper, Sheets } from "./sheets.js" */
/** @typedef {{length: number, every: number, words: string}} Scale `length` mm stand for `every` hexes or feet */

export const MOST_TILES = 100;
/** In millimetres: what a tile repeats of the next, and the border that holds its marks. */
const [OVERLAP, BORDER] = [6, 4];
const BELOW_PLAN = 60;

/** How a map falls on sheets, whichever way up takes fewer. */
export class Tiling {
  /**
   * @param {View["map"]} scene
   * @param {Paper} paper
   * @param {Scale} scale
   */
  constructor(scene, paper, scale) {
    this.layout = new Layout(scene);
    this.scale = scale;
    /** One millimetre, in the drawing's units. */
    this.mm = (scale.every * this.layout.unit) / scale.length;
    const { box } = this.layout;
    const [upright, sideways] = [false, true].map((turned) => {
      const room = roomOn(paper, turned);
      const [width, height] = [room.width, room.height].map((all) => (all - 2 * BORDER - OVERLAP) * this.mm);
      // The last tile each way has no neighbour, so its overlap holds map too.
      const needed = (/** @type {number} */ all, /** @type {number} */ each) =>
        Math.max(Math.ceil((all - OVERLAP * this.mm) / each), 1);
      return { turned, width, height, across: needed(box.width, width), down: needed(box.height, height) };
    });
    this.way = sideways.across * sideways.down < upright.across * upright.down ? sideways : upright;
    this.count = this.way.across * this.way.down;
  }

  /** Row by row. */
  get tiles() {
    const { width, height, across } = this.way;
    const { x, y } = this.layout.box;
    return Array.from({ length: this.count }, (_, at) => {
      const [column, row] = [at % across, Math.floor(at / across)];
      return { column, row, x: x + column * width, y: y + row * height, width, height };
    });
  }
}

/**
 * A picture may have a grid of its own.
 * @param {View} view
 */
const isRuled = (view) => view.map.picture?.grid !== false;

/** @type {(column: number, row: number) => string} */
function nameOf(column, row) {
  const letter = (/** @type {number} */ at) => String.fromCharCode(65 + at);
  return `${column > 25 ? letter(Math.floor(column / 26) - 1) : ""}${letter(column % 26)}${row + 1}`;
}

/**
 * The whole map with its pieces, the weather and the goals, and where each tile goes.
 * @param {Sheets} sheets
 * @param {View} view
 * @param {Tiling | null} tiling
 */
export function printPlan(sheets, view, tiling) {
  const [layout, room] = [new Layout(view.map), roomOn(sheets.paper)];
  const box = boxAround(layout.edge, Math.max(layout.box.width, layout.box.height) / 25);
  const perUnit = Math.min(room.width / box.width, (room.height - BELOW_PLAN) / box.height);
  const lettering = 7 / perUnit;
  const outlines = (tiling && tiling.count > 1 ? tiling.tiles : []).map(({ column, row, ...tile }) => [
    svg("rect", { class: "seam", ...tile }),
    svg(
      "text",
      { class: "tile-name", x: tile.x + lettering / 4, y: tile.y + lettering, "font-size": lettering },
      nameOf(column, row),
    ),
  ]);
  const every = view.map.grid === "none" ? layout.ruling().every : 1;
  const drawing = drawingOf(
    view,
    perUnit / PIXEL,
    isRuled(view) && gridIn(layout, layout.box, every),
    outlines,
    axes(layout),
  );
  const canvas = svg(
    "svg",
    {
      viewBox: `${box.x} ${box.y} ${box.width} ${box.height}`,
      width: mm(box.width * perUnit),
      height: mm(box.height * perUnit),
      role: "img",
      "aria-label": `Map of ${view.title}`,
    },
    drawing,
  );
  const facts = [
    ...view.map.pointers.map(({ label }) => label),
    view.map.grid === "none" && `Squares of ${every} ${view.map.unit} on this sheet`,
    `At most ${view.rounds} rounds`,
  ];
  const goals = view.sides.map((side, at) =>
    h("p", {}, emblem(at), " ", h("b", {}, side.name), " ", goalOf(side.goals, view.sides.length)),
  );
  const joining =
    tiling &&
    tiling.count > 1 &&
    h(
      "p",
      {},
      `The map is ${tiling.count} sheets: ${tiling.scale.words}. Cut each along its dashed edges, and lay it over the sheets to its left and above, so that the crosses meet.`,
    );
  const words = h(
    "div",
    { class: "briefing" },
    h("p", {}, facts.filter(Boolean).join(" · ")),
    goals,
    joining,
  );
  sheets.add(view.round ? "Positions" : "Set-up", "plan").append(canvas, words);
}

/**
 * The bare ground. These sheets lie on the table, so even the game master's show no secret.
 * @param {Sheets} sheets
 * @param {View} view
 * @param {Tiling} tiling
 */
export function printTiles(sheets, view, tiling) {
  const { layout, way, scale } = tiling;
  const ground = {
    ...view.map,
    areas: view.map.areas.filter(({ kind }) => kind !== "range"),
    lines: [],
    notes: view.map.notes.filter(({ secret }) => !secret),
  };
  const drawing = drawingOf({ ...view, map: ground, pieces: [] }, 1 / (tiling.mm * PIXEL));
  const { id } = paint(drawing).element;
  const room = roomOn(sheets.paper, way.turned);
  for (const tile of tiling.tiles) {
    const [width, height] = [tile.width, tile.height].map((length) => length + OVERLAP * tiling.mm);
    const shown = { x: tile.x, y: tile.y, width, height };
    const name = nameOf(tile.column, tile.row);
    const canvas = svg(
      "svg",
      {
        viewBox: `${-BORDER} ${-BORDER} ${room.width} ${room.height}`,
        role: "img",
        "aria-label": `Part ${name} of the map`,
      },
      svg(
        "svg",
        {
          viewBox: `${tile.x} ${tile.y} ${width} ${height}`,
          width: width / tiling.mm,
          height: height / tiling.mm,
          style: { "--pixel": String(tiling.mm * PIXEL) },
        },
        tile.column + tile.row === 0 ? drawing : svg("use", { href: `#${id}` }),
        isRuled(view) && gridIn(layout, shown, scale.every),
        numbersIn(layout, shown, tiling),
      ),
      joins(tile, tiling),
      ruler(room.height - BORDER - 0.5, scale),
    );
    sheets.add(`Map ${name}`, "tile", way.turned).append(canvas);
  }
}

/**
 * The places in a box, and a few beyond it, `every` so many each way.
 * @type {(layout: Layout, box: Box, every: number) => number[][]}
 */
function spansIn(layout, { x, y, width, height }, every) {
  const [first, last] = [layout.placeAt([x, y]), layout.placeAt([x + width, y + height])];
  return [0, 1].map((axis) => {
    const from = Math.max(Math.floor(first[axis] / every) - 1, 0);
    const to = Math.min(Math.ceil(last[axis] / every) + 1, Math.floor((layout.size[axis] - 1) / every));
    return Array.from({ length: to - from + 1 }, (_, at) => (from + at) * every);
  });
}

/** @type {(columns: number[], rows: number[]) => Point[]} */
const crossed = (columns, rows) =>
  columns.flatMap((column) => rows.map((row) => /** @type {Point} */ ([column, row])));

/**
 * Drawn line by line, since printers blur a pattern.
 * @type {(layout: Layout, box: Box, every: number) => SVGElement}
 */
function gridIn(layout, box, every) {
  const [columns, rows] = spansIn(layout, box, every);
  if (layout.grid === "hexes") {
    const halves = crossed(columns, rows).map((cell) => through(layout.corners(cell).slice(0, 4)));
    return svg("path", { class: "rulings", d: halves.join("") });
  }
  const { x, y, width, height } = layout.box;
  const at = (/** @type {number} */ place) => (place - (layout.grid === "none" ? 0 : 0.5)) * layout.unit;
  const lines = [
    ...columns.map((column) => `M${at(column)} ${y}v${height}`),
    ...rows.map((row) => `M${x} ${at(row)}h${width}`),
  ];
  return svg("path", { class: "rulings", d: lines.join("") });
}

/**
 * Each cell's column and row, as cards and the log give them. Small cells are numbered in fives.
 * @type {(layout: Layout, box: Box, tiling: Tiling) => SVGElement}
 */
function numbersIn(layout, box, { scale, mm: unit }) {
  const [columns, rows] = spansIn(layout, box, scale.every * (scale.length < 12 ? 5 : 1));
  const isOpen = layout.grid === "none";
  const [across, down] = isOpen ? [0.6 * unit, 2.4 * unit] : [0, 2.4 * unit - layout.unit / 2];
  const numbers = crossed(columns, rows).map((place) => {
    const [x, y] = layout.pointOf(place);
    return svg("text", { x: x + across, y: y + down }, place.join(","));
  });
  return svg("g", { class: isOpen ? "places open" : "places", "font-size": 2 * unit }, numbers);
}

/**
 * Where to cut, and crosses that fall on those of the next sheets.
 * @type {(tile: Box & {column: number, row: number}, tiling: Tiling) => SVGElement}
 */
function joins({ column, row, ...tile }, { way, mm: unit, count }) {
  const [right, bottom] = [tile.width / unit, tile.height / unit];
  /** @type {(x: number, y: number, turn: number, words: string) => SVGElement} */
  const label = (x, y, turn, words) =>
    svg("text", { transform: `translate(${x} ${y}) rotate(${turn})` }, words);
  const cut = (/** @type {string} */ d) => svg("path", { class: "scissors", d });
  const crosses = crossed([0, right / 2, right], [0, bottom / 2, bottom])
    .filter((_, at) => count > 1 && at !== 4)
    .map(([x, y]) => svg("path", { d: `M${x - 3} ${y}h6M${x} ${y - 3}v6` }));
  return svg(
    "g",
    { class: "joins" },
    crosses,
    column > 0 && [
      cut(`M0 ${-BORDER}V${bottom + OVERLAP}`),
      label(-1.2, bottom / 4, -90, `Cut, and lay over ${nameOf(column - 1, row)}`),
    ],
    row > 0 && [
      cut(`M${-BORDER} 0H${right + OVERLAP}`),
      label(right / 4, -1.2, 0, `Cut, and lay over ${nameOf(column, row - 1)}`),
    ],
    column < way.across - 1 &&
      label(right + OVERLAP + 1.2, bottom / 4, 90, `Under ${nameOf(column + 1, row)}`),
    row < way.down - 1 && label(right * 0.85, bottom + OVERLAP + 3, 0, `Under ${nameOf(column, row + 1)}`),
  );
}

/**
 * For checking that the printer has not scaled the sheet.
 * @type {(y: number, scale: Scale) => SVGElement}
 */
function ruler(y, scale) {
  const marks = `M0 ${y - 2}v2h50v-2M55 ${y - 2}v2h${INCH}v-2`;
  return svg(
    "g",
    { class: "joins" },
    svg("path", { d: marks }),
    svg("text", { x: 25, y: y - 0.7 }, "50 mm"),
    svg("text", { x: 55 + INCH / 2, y: y - 0.7 }, "1 in"),
    svg("text", { x: 108, y: y - 0.3 }, scale.words),
  );
}
