/** Whose turn or roll it is, and what to do next. */
import { diceInWords } from "../../ui/faces.js";
import { h } from "../../ui/dom.js";
import { listed } from "../../ui/lists.js";
import { REFEREE } from "../../ui/players.js";
import { emblem, sideNumber } from "../../map/symbols.js";

/** @import { Snapshot, View } from "#answers" */
/** @typedef {{mood: string, eyebrow: string, headline: string, advice: string}} Status */

/** Whether the battle waits for a piece or a roll that this seat may not know of. */
export const isUnnamedWait = (/** @type {View} */ { acting }) => acting?.side === null;

/**
 * @param {Snapshot} snapshot
 * @returns {Status}
 */
export function statusOf(snapshot) {
  const { view, you, awaited, vacant } = snapshot;
  const { outcome, acting } = view;
  if (outcome || !acting) return ending(snapshot);
  if (acting.side === null) {
    const advice =
      snapshot.trouble ?? (snapshot.paused ? "The bots are paused." : "The battle will go on shortly.");
    return { mood: "theirs", eyebrow: `Round ${view.round}`, headline: "Waiting", advice };
  }
  const side = acting.side === REFEREE ? "the referee" : acting.side;
  const dice = view.pending;
  if (dice) {
    const [roll, advice] = [diceInWords(dice), dice.purpose];
    if (you.to_roll) return { mood: "yours", eyebrow: "Your roll", headline: `Roll ${roll}`, advice };
    return {
      mood: "theirs",
      eyebrow: "Waiting for a roll",
      headline: `${listed(awaited) || side}: ${roll}`,
      advice,
    };
  }
  const piece = view.pieces.find(({ id }) => id === acting.piece);
  const headline = piece?.name ?? (acting.side === REFEREE ? "The referee" : side);
  // A referee may give anybody's orders, but it is their turn only if nobody else will.
  if (you.may_act && (view.seat !== REFEREE || vacant)) {
    const mates = Object.keys(you.stations).length > 0 ? awaited.filter((name) => name !== you.name) : [];
    const advice = mates.length > 0 ? `${view.prompt} Also to act: ${listed(mates)}.` : view.prompt;
    return { mood: "yours", eyebrow: `Your turn · ${side}`, headline, advice };
  }
  return { mood: "theirs", eyebrow: `Turn of ${side}`, headline, advice: waiting(snapshot, acting.side) };
}

/**
 * @param {Snapshot} snapshot
 * @returns {Status}
 */
function ending({ view: { outcome }, ending, you, plays }) {
  const [winner, [headline, advice]] = [outcome?.winner, ending ?? ["", ""]];
  const isPlayer = you.side && !(you.master && plays?.length !== 1);
  const eyebrow = !(winner && isPlayer)
    ? "The battle is over"
    : winner === you.side
      ? "You have won"
      : "You have lost";
  return { mood: "over", eyebrow, headline, advice };
}

/** @type {(snapshot: Snapshot, side: string) => string} */
function waiting({ awaited, bots, paused, trouble }, side) {
  if (trouble) return trouble;
  if (awaited.length > 0) return `Waiting for ${listed(awaited)}.`;
  if (!Object.hasOwn(bots, side)) return "Waiting for them.";
  return paused ? "The bots are paused." : "The bot is choosing.";
}

/**
 * @param {import("#answers").View} view
 * @param {Status} status
 */
export function statusLines(view, { eyebrow, headline, advice }) {
  const side = sideNumber(view, view.outcome?.winner ?? view.acting?.side ?? null);
  const piece = view.pieces.find(({ id }) => id === view.acting?.piece);
  return [
    h(
      "div",
      { class: "who" },
      side >= 0 &&
        emblem(side, piece?.symbol ?? (view.outcome ? "noble" : undefined), null, piece?.token_picture),
      h("div", {}, h("p", { class: "eyebrow" }, eyebrow), h("h2", {}, headline)),
    ),
    h("p", { class: "advice" }, advice),
  ];
}
