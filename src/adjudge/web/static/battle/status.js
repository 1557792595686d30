/** Whose turn it is, and what to do next. */
import { h } from "../lib/dom.js";

import { emblem, sideNumber } from "../map/symbols.js";

/** @import { Snapshot } from "../lib/types.js" */

/**
 * @param {Snapshot} snapshot
 * @returns {{mood: string, eyebrow: string, headline: string, advice: string}}
 */
export function statusOf({ view, you, bots, paused, trouble }) {
  const { outcome, acting } = view;
  if (outcome || !acting) {
    const headline = outcome?.winner ? `Victory for ${outcome.winner}` : "Nobody wins";
    const why = (outcome?.reason ?? "").replace(`${headline}: `, "");
    const advice = why.charAt(0).toUpperCase() + why.slice(1);
    return { mood: "over", eyebrow: "The battle is over", headline, advice };
  }
  const headline = view.pieces.find(({ id }) => id === acting.piece)?.name ?? acting.side;
  if (you.may_act)
    return { mood: "yours", eyebrow: `Your turn · ${acting.side}`, headline, advice: view.prompt };
  const bot = Object.hasOwn(bots, acting.side);
  const advice =
    trouble ?? (!bot ? "Waiting for their order." : paused ? "The bots are paused." : "The bot is choosing.");
  return { mood: "theirs", eyebrow: `Turn of ${acting.side}`, headline, advice };
}

/**
 * @param {Snapshot} snapshot
 */
export function statusLines(snapshot) {
  const { view } = snapshot;
  const { eyebrow, headline, advice } = statusOf(snapshot);
  const side = sideNumber(view, view.outcome?.winner ?? view.acting?.side ?? null);
  const piece = view.pieces.find(({ id }) => id === view.acting?.piece);
  return [
    h(
      "div",
      { class: "who" },
      side >= 0 && emblem(side, piece?.symbol ?? (view.outcome ? "noble" : undefined)),
      h("div", {}, h("p", { class: "eyebrow" }, eyebrow), h("h2", {}, headline)),
    ),
    h("p", { class: "advice" }, advice),
  ];
}
