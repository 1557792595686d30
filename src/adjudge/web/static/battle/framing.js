/** Which part of the map to show at each turn. */
import { apart } from "../map/layout.js";
import { legal } from "./turn/choices.js";

/** The zoom at which a hex is as wide as a fingertip. */
const TAPPABLE = 0.8;
/** On open ground, the pixels from a piece to its nearest mark, for a finger and for a mouse. */
const [FINGER, MOUSE] = [42, 22];
/** The pixels that a counter takes with its tag and its name. */
const TAGGED = 60;

/**
 * Brings the acting piece into sight, near enough to tap its moves, and its targets too if they fit.
 * @param {import("../map/map.js").LiveMap} map
 * @param {import("#answers").View} view
 */
export function frame(map, { pieces, acting, plans, orders }) {
  const piece = pieces.find(({ id }) => id === acting?.piece);
  if (!piece) return;
  const aimedAt = orders.filter(legal).map(({ target }) => target);
  const targets = pieces.filter(({ id }) => aimedAt.includes(id)).map(({ at }) => at);
  const moves = [piece.at, ...plans.map(({ at }) => at)];
  const all = [...moves, ...targets];
  // With no move to tap on open ground, it closes in until the targets stand apart, if they all still fit.
  const isAiming = plans.length === 0 && targets.length > 1 && map.layout.grid === "none";
  const wanted = isAiming
    ? Math.min(zoomToPart(map, targets), 0.8 * map.zoomFor(all))
    : zoomToTap(map, moves);
  const needed = orders.length > 0 ? wanted : 0;
  const zoom = map.camera.zoom < 0.9 * needed ? needed : map.camera.zoom;
  map.reveal(plans.length === 0 || map.zoomFor(all) >= 0.9 * needed ? all : moves, zoom);
}

/** @type {(map: import("../map/map.js").LiveMap, places: import("#answers").Point[]) => number} */
function zoomToPart(map, places) {
  const points = places.map((at) => map.pointOf(at));
  const gaps = points.flatMap((one, at) => points.slice(0, at).map((other) => apart(one, other)));
  return TAGGED / gaps.reduce((least, gap) => (gap && gap < least ? gap : least), Infinity);
}

/** @type {(map: import("../map/map.js").LiveMap, moves: import("#answers").Point[]) => number} */
function zoomToTap(map, [from, ...marks]) {
  if (map.layout.grid !== "none") return TAPPABLE;
  const steps = marks
    .map((at) => apart(map.pointOf(at), map.pointOf(from)))
    .sort((one, other) => one - other);
  // A few marks are cut short by the map's edge or by their goal.
  const short = steps[Math.floor(steps.length / 4)];
  return short ? (matchMedia("(pointer: coarse)").matches ? FINGER : MOUSE) / short : 0;
}
