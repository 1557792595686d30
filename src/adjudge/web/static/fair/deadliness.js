/** "Is this too deadly?": how often heroes went down in many battles. */

import { h } from "../ui/dom.js";
import { percent } from "../ui/ruling.js";
import { shareRow } from "./fairness.js";
import { count } from "./jobs.js";

/** @import { PartyRisks, Simulation } from "#answers" */

/**
 * A card for each side that has heroes.
 * @param {Simulation} result
 * @param {(party: PartyRisks) => import("../ui/dom.js").Child} next what one might do about it
 */
export function deadliness({ risks, battles }, next) {
  return risks.map((party) => {
    const { side, any, all, heroes } = party;
    const who = heroes.length > 1 ? `A hero${risks.length > 1 ? ` of ${side}` : ""}` : heroes[0].name;
    const together = [
      { ...any, name: "Any hero" },
      { ...all, name: "Every hero" },
    ];
    return h(
      "section",
      { class: "card stack finding" },
      h("h2", { tabindex: -1 }, `${who} goes down in ${percent(any.share)} of the battles`),
      h(
        "ul",
        { class: "plain shares", "aria-label": `Who goes down of ${side}` },
        [...heroes, ...(heroes.length > 1 ? together : [])].map(({ name, share, interval }) =>
          shareRow(name, share, interval),
        ),
      ),
      h(
        "p",
        { class: "muted note" },
        `From ${count(battles)} battles between bots, who cast no spells and heal nobody. `,
        "Heroes who fall with their ship or mount count as down.",
      ),
      next(party),
    );
  });
}
