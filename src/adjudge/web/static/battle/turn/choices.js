/** What a tap on the map means, given the orders and plans on offer. */
import { chance } from "../../ui/ruling.js";
import { apart, encloses, least, same } from "../../map/layout.js";

/** @import { Offer, Plan, Point, Quote, Refusal, Ruling, View } from "#answers" */
/**
 * An order or a plan, before it is confirmed.
 * @typedef {object} Choice
 * @property {string} command
 * @property {string} label
 * @property {Ruling | null} ruling
 * @property {Refusal[]} refusals
 * @property {boolean} [allowable]
 * @property {Ruling | null} [risk]
 * @property {string | null} [warning]
 * @property {Quote | null} [quote]
 * @property {string | null} [target]
 * @property {Point} [at]
 * @property {number | null} [facing]
 * @property {Point[]} [path]
 * @property {Point} [drift]
 * @property {string} [reason] why the admiral would give it, if it is a hint
 */
/** @typedef {{allow: boolean, reason: string, amount: string}} Overruling */
/**
 * The choice in hand, among those with the same place or target.
 * @typedef {object} Intent
 * @property {Choice} chosen
 * @property {Choice[]} among
 * @property {Overruling} [overruling] as far as the game master has typed it
 * @property {boolean} [isCall] whether it is an order of the referee's own
 */

/** On open ground, a tap within this many pixels of a mark is for it, even over a counter. */
const ON_A_MARK = 9;
const BARRED = {
  reason: "move",
  message: "A move goes straight, and the ground in the way stops this one. Tap within the lit shape.",
};

/** @type {(plan: Plan) => Choice} */
export const fromPlan = (plan) => ({ ...plan, ruling: null, refusals: [] });

/** @type {(choice: Choice) => boolean} */
export const legal = ({ refusals }) => refusals.length === 0;

/** @type {(choice: {command: string}) => string} */
export const verbOf = ({ command }) => command.split(" ")[0];

/** @type {(choice: Pick<Choice, "risk" | "warning">) => boolean} */
export const risky = ({ risk, warning }) => Boolean(risk || warning);

/** @type {(choice: Choice) => boolean} */
export const hopeless = ({ quote }) => Boolean(quote?.good) && quote?.chance === "0";

/**
 * An order's chance with what it is of, such as "33% to hit".
 * @param {Choice} choice
 */
export function quoted({ quote }) {
  return quote ? `${quote.percent} ${quote.of}` : "";
}

/** @type {(view: View) => string} */
export const turnOf = ({ round, phase, acting, seat }) => JSON.stringify([round, phase, acting, seat]);

/**
 * An order in hand with its odds as they are after somebody else's, or null if it is not to be had.
 * @param {Intent} intent
 * @param {View} view
 * @returns {Intent | null}
 */
export function renewed(intent, view) {
  if (intent.isCall || view.pending) return intent;
  const { command, at } = intent.chosen;
  if (verbOf(intent.chosen) === view.region?.verb) return legal(intent.chosen) ? intent : null;
  const offered = at ? plansAt(view, at) : view.orders;
  const among = offered.filter((each) => intent.among.some((old) => old.command === each.command));
  const chosen = among.find((each) => each.command === command);
  return chosen ? { ...intent, chosen, among } : null;
}

/** @param {Choice} choice */
function rank(choice) {
  if (!legal(choice)) return -2;
  if (hopeless(choice)) return -1;
  return choice.quote?.good ? chance(choice.quote.chance) : 0;
}

/** @type {(one: Choice, other: Choice) => number} */
const likeliestFirst = (one, other) => rank(other) - rank(one);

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
 * The pieces, with those that a goal names first.
 * @param {View} view
 */
export const keyFirst = ({ pieces, key_pieces }) =>
  [true, false].flatMap((isKey) => pieces.filter(({ id }) => key_pieces.includes(id) === isKey));

/**
 * The best legal order at each piece that has one: first at those that a goal names, and then the likeliest.
 * @param {View} view
 */
export function bestShots(view) {
  const isKey = (/** @type {Offer} */ { target }) => Number(view.key_pieces.includes(target ?? ""));
  const best = view.pieces.flatMap(({ id }) => ordersAt(view, id).filter(legal).slice(0, 1));
  return best.sort((one, other) => isKey(other) - isKey(one) || likeliestFirst(one, other));
}

/** @type {(view: View, place: Point) => Choice[]} */
export const plansAt = (view, place) => view.plans.filter(({ at }) => same(at, place)).map(fromPlan);

/**
 * @param {View} view
 * @param {Point} place
 * @param {string | null} piece the piece that was tapped, if any
 * @param {import("../../map/map.js").LiveMap} map
 * @param {Intent | null} intent
 * @returns {Choice[]}
 */
export function choicesAt(view, place, piece, map, intent) {
  /** @type {(at: Point) => number} */
  const pixels = (at) => apart(map.pointOf(at), map.pointOf(place)) * map.camera.zoom;
  const { region } = view;
  const nearest = least(view.plans, ({ at }) => pixels(at));
  const isOpen = map.layout.grid === "none";
  if (isOpen && nearest && pixels(nearest.at) < ON_A_MARK) return plansAt(view, nearest.at);
  const shots = ordersAt(view, piece);
  if (shots.some(legal)) return shots;
  const own = view.pieces.find(({ id }) => id === piece);
  const here = plansAt(view, own && isOpen ? own.at : place);
  if (here.length > 0) return here;
  if (piece) return shots;
  // A finger is wider than a small hex, and never lands twice on one spot.
  if (intent?.chosen.at && pixels(intent.chosen.at) < 12) return intent.among;
  if (nearest && !region && pixels(nearest.at) < 20) return plansAt(view, nearest.at);
  if (!region || apart(region.at, place) > region.radius) return [];
  const label = `Go ${Math.round(apart(region.at, place))} ${view.map.unit}, to [${place.join(", ")}]`;
  const command = `${region.verb} ${place.join(" ")}`;
  const isBarred = region.outline.length > 0 && !encloses(region.outline, place);
  return [
    { command, label, at: place, ruling: null, refusals: isBarred ? [BARRED] : [], allowable: isBarred },
  ];
}
