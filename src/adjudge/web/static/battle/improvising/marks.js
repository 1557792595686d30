/** Areas and pointing fingers, as they are drawn on the map. */
import { svg } from "../../ui/dom.js";
import { disc, pinned } from "../../map/ink.js";
import { through, toward } from "../../map/layout.js";

/** @import { Outline, Point } from "#answers" */
/** @import { Layout } from "../../map/layout.js" */

/** The milliseconds for which everybody is shown a place. */
const SHOWN = 6000;
/** To each side of a line on open ground, as the server has it. */
const OPEN_LINE = 2.5;
const DEGREE = Math.PI / 180;

/** @param {Point} point */
export const ring = (point) => pinned(point, disc([0, 0], 22, { class: "ring" }));

/**
 * The very cells, where the server has listed them; or else the shape, to the edge of its last cells.
 * @type {(area: Outline & {cells?: Point[]}, layout: Layout) => SVGElement[]}
 */
export function outlineOf(area, layout) {
  const { cells = [] } = area;
  const shape = `${through(corners(area, layout))}Z`;
  return [
    svg("path", { class: "covered", d: cells.length > 0 ? layout.tiles(cells) : shape }),
    svg("path", { class: "covered-edge", d: cells.length > 0 ? layout.outline(cells) : shape }),
  ];
}

/** @type {(area: Outline, layout: Layout) => Point[]} */
function corners({ shape, at, toward: aim, radius }, layout) {
  const [start, end] = [layout.pointOf(at), layout.pointOf(aim ?? at)];
  const bearing = Math.atan2(end[0] - start[0], start[1] - end[1]) / DEGREE;
  const reach = (layout.grid === "none" ? radius : Math.floor(radius) + 0.5) * layout.unit;
  /** @type {(way: number) => Point} */
  const edge = (way) => toward(start, way, reach * stretch(layout.grid, way));
  /** @type {(from: number, degrees: number) => Point[]} */
  const arc = (from, degrees) => Array.from({ length: degrees / 3 + 1 }, (_, step) => edge(from + 3 * step));
  if (shape === "burst") return arc(0, 360);
  if (shape === "cone") return [start, ...arc(bearing - 30, 60)];
  const width = (layout.grid === "none" ? OPEN_LINE : 0.5) * layout.unit;
  const [left, right] = [-90, 90].map((side) =>
    [start, edge(bearing)].map((each) => toward(each, bearing + side, width)),
  );
  return [...left, ...right.reverse()];
}

/**
 * How far one step goes on a bearing. Counted in hexes, a circle is a hexagon. Games count squares in
 * several ways, which a circle comes nearest to.
 * @type {(grid: Layout["grid"], bearing: number) => number}
 */
function stretch(grid, bearing) {
  return grid === "hexes" ? Math.cos(30 * DEGREE) / Math.cos((((bearing + 720) % 60) - 30) * DEGREE) : 1;
}

/** @type {(map: import("../../map/map.js").LiveMap, area: Outline, isPointer: boolean) => void} */
export function flashArea(map, area, isPointer) {
  const drawn = isPointer ? ring(map.pointOf(area.at)) : outlineOf(area, map.layout);
  const element = svg("g", { class: isPointer ? "pointed" : "blast" }, drawn);
  map.overlay.append(element);
  map.reveal([area.at]);
  setTimeout(() => element.remove(), SHOWN);
}
