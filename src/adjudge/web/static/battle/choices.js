/** What a tap on the map means, given the orders and plans on offer. */
import { apart, least, same } from "../map/layout.js";

/** @import { Offer, Plan, Point, Refusal, Ruling, View } from "../lib/types.js" */
/**
 * An order or a plan, before it is confirmed.
 * @typedef {object} Choice
 * @property {string} command
 * @property {string} label
 * @property {Ruling | null} ruling
 * @property {Refusal[]} refusals
 * @property {string | null} [target]
 * @property {Point} [at]
 * @property {number | null} [facing]
 * @property {Point[]} [path]
 */
/**
 * The choice in hand, among those with the same place or target.
 * @typedef {{chosen: Choice, among: Choice[]}} Intent
 */

/** @type {(plan: Plan) => Choice} */
export const fromPlan = (plan) => ({ ...plan, ruling: plan.risk, refusals: [] });

/** @type {(choice: Choice) => boolean} */
export const legal = ({ refusals }) => refusals.length === 0;

/** @type {(choice: {command: string}) => string} */
export const verbOf = ({ command }) => command.split(" ")[0];

/**
 * The chance that a ruling's verdict quotes, such as "33%".
 * @param {Choice} choice
 */
export function quoted({ ruling }) {
  return ruling?.verdict.match(/[<>]?[\d.]+%/)?.[0] ?? "";
}

/** @type {(choice: Choice) => number} */
const promise = (choice) => (legal(choice) ? 1 + Number(quoted(choice).replace(/[<>%]/g, "")) : 0);

/** @type {(one: Choice, other: Choice) => number} */
const likeliestFirst = (one, other) => promise(other) - promise(one);

/**
 * The orders that name a piece: the legal ones first, and the likeliest first of those.
 * @param {View} view
 * @param {string | null} piece
 * @returns {Offer[]}
 */
export function ordersAt(view, piece) {
  return view.orders.filter(({ target }) => piece && target === piece).sort(likeliestFirst);
}

/**
 * The best legal order at each piece that has one.
 * @param {View} view
 */
export const bestShots = (view) =>
  view.pieces.flatMap(({ id }) => ordersAt(view, id).filter(legal).slice(0, 1)).sort(likeliestFirst);

/** @type {(view: View, place: Point) => Choice[]} */
export const plansAt = (view, place) => view.plans.filter(({ at }) => same(at, place)).map(fromPlan);

/**
 * @param {View} view
 * @param {Point} place
 * @param {string | null} piece the piece that was tapped, if any
 * @param {import("../map/map.js").LiveMap} map
 * @param {Intent | null} intent
 * @returns {Choice[]}
 */
export function choicesAt(view, place, piece, map, intent) {
  const shots = ordersAt(view, piece);
  if (shots.some(legal)) return shots;
  const own = view.pieces.find(({ id }) => id === piece);
  const here = plansAt(view, own && map.layout.grid === "none" ? own.at : place);
  if (here.length > 0) return here;
  if (piece) return shots;
  // A finger is wider than a small hex, and never lands twice on one spot.
  /** @type {(at: Point) => number} */
  const pixels = (at) => apart(map.pointOf(at), map.pointOf(place)) * map.camera.zoom;
  const { region } = view;
  if (intent?.chosen.at && pixels(intent.chosen.at) < 12) return intent.among;
  const nearest = least(view.plans, ({ at }) => pixels(at));
  if (nearest && pixels(nearest.at) < (region ? 8 : 20)) return plansAt(view, nearest.at);
  if (!region || apart(region.at, place) > region.radius) return [];
  const label = `Go ${Math.round(apart(region.at, place))} ${view.map.unit}, to [${place.join(", ")}]`;
  return [{ command: `${region.verb} ${place.join(" ")}`, label, at: place, ruling: null, refusals: [] }];
}
