/** The guided first battle, which leads the first screen until it has been played or skipped. */
import { api } from "../api/client.js";
import { picture } from "../map/map.js";
import { complain, h } from "../ui/dom.js";
import { beginGuide, isNewcomer, skipStartHere } from "../ui/first-battle.js";

/** @import { ScenarioCard } from "#answers" */

/**
 * A game offers one by shipping a scenario with this name.
 * @param {ScenarioCard} scenario
 */
export const isFirstBattle = ({ name, saved }) => !saved && name.endsWith("/start-here");

/**
 * Its card for a newcomer, and the button that stands for it afterwards.
 * @param {ScenarioCard} scenario
 * @param {(battle: {id: string}) => void} enter
 */
export function startHere({ name, about, sides, view }, enter) {
  async function begin() {
    const bots = Object.fromEntries(sides.slice(1).map((side) => [side, "captain"]));
    const battle = await api("POST", "/battles", { scenario: name, bots, plays: sides.slice(0, 1) });
    beginGuide(battle.id);
    enter(battle);
  }
  function skip() {
    skipStartHere();
    [card.hidden, button.hidden] = [true, false];
    button.focus();
  }
  const onclick = () => begin().catch(complain);
  const button = h("button", { onclick, hidden: isNewcomer() }, "Start here");
  const card = h(
    "section",
    { class: "card start-here", "aria-label": "Start here", hidden: !isNewcomer() },
    view && h("div", { class: "cover", onclick }, picture(view)),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, "Start here"),
      h("p", {}, about),
      h(
        "p",
        { class: "muted" },
        "A guide shows you how to move, how to read the odds, and whose each number is.",
      ),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", onclick }, "Begin the guided battle"),
        h("button", { class: "quiet", onclick: skip }, "Skip"),
      ),
    ),
  );
  return { card, button };
}
