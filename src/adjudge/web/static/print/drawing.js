/** The map as the screen draws it, without its sky or grass, for the stylesheet to put in greys. */
import { svg } from "../ui/dom.js";
import { backdrop } from "../map/backdrop.js";
import { Layout, through } from "../map/layout.js";
import { notes, scale } from "../map/map.js";
import { Pieces } from "../map/pieces.js";
import { scenery } from "../map/terrain.js";

/** @type {Record<string, number>} */
const SHADES = { cloud: 0.14, storm: 0.26, planet: 0 };

/**
 * @param {import("#answers").View} view
 * @param {number} zoom CSS pixels to one of the drawing's units
 * @param {import("../ui/dom.js").Children} layers to go between the ground and the pieces
 */
export function drawingOf(view, zoom, ...layers) {
  const [layout, pieces] = [new Layout(view.map), new Pieces()];
  // A cloud's puffs do not say which hexes are in it.
  const extents = view.map.areas
    .filter(({ kind }) => kind in SHADES)
    .map(({ kind, cells, strength }) => [
      svg("path", { d: layout.tiles(cells), "fill-opacity": SHADES[kind] * strength }),
      svg("path", { class: "extent", d: layout.outline(cells) }),
    ]);
  const drawing = svg(
    "g",
    { class: view.map.picture ? "map on-paper on-picture" : "map on-paper" },
    view.map.picture && backdrop({ ...view.map.picture, grid: false }, layout),
    extents,
    scenery({ ...view, map: { ...view.map, pointers: [] } }, layout, null),
    layers,
    svg("path", { class: "rim", d: `${through(layout.edge)}Z` }),
    notes(view.map, layout),
    pieces.element,
  );
  pieces.draw({ ...view, acting: null }, layout, {});
  scale(drawing, pieces, zoom);
  return drawing;
}
