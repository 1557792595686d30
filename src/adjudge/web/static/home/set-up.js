/** Beginning a battle: who takes each side, and whose dice are rolled. */
import { api } from "../api/client.js";
import { fill, h, modal, tick, ticked } from "../ui/dom.js";
import { listed } from "../ui/lists.js";
import { peopleOf, playerPicker, REFEREE, rolePicker } from "../ui/players.js";

/** @param {{id: string}} battle */
export const addressOf = ({ id }) => `#/battle?${new URLSearchParams({ id })}`;

/** @param {{id: string}} battle */
export function enter(battle) {
  location.hash = addressOf(battle);
}

/**
 * @param {{scenario: string} | {text: string}} fight
 * @param {string} about
 * @param {import("#answers").View} view
 * @param {Record<string, string>} offered what each bot does, by its name
 */
export function setUp(fight, about, view, offered) {
  const sides = view.sides.map(({ name }) => name);
  let bots = Object.fromEntries(sides.slice(1).map((side) => [side, "captain"]));
  let plays = sides.slice(0, 1);
  const [role, error] = [h("div"), h("p", { class: "error", role: "alert" })];
  const dice = tick("We roll real dice", {});
  const advice = h("p", { class: "muted hint" });

  /** @param {string[]} chosen */
  function play(chosen) {
    const others = peopleOf(view.sides, bots).filter((side) => !chosen.includes(side));
    plays = chosen;
    advice.hidden = others.length === 0;
    fill(advice, `Once it begins, Invite gives a link to whoever plays ${listed(others)}.`);
  }

  /** @param {Record<string, string>} chosen */
  function cast(chosen) {
    const people = peopleOf(view.sides, chosen);
    const kept = plays.filter((side) => people.includes(side));
    const referees = plays.length === 0 && peopleOf(view.sides, bots).length > 0;
    bots = chosen;
    play(kept.length > 0 || referees ? kept : people.slice(0, 1));
    fill(role, rolePicker(people, plays, play));
  }

  function start() {
    const own_dice = ticked(dice).length > 0 ? [...peopleOf(view.sides, bots), REFEREE] : [];
    const asked = { ...fight, bots, plays, own_dice };
    return api("POST", "/battles", asked).then(enter, ({ message }) => fill(error, message));
  }

  cast(bots);
  modal(
    view.title,
    h(
      "div",
      { class: "stack" },
      h("p", {}, about),
      playerPicker(view.sides, offered, bots, cast),
      h("div", { class: "abreast footed" }, role, dice),
      advice,
      error,
      h("button", { class: "primary", autofocus: true, onclick: start }, "Begin the battle"),
    ),
  );
}
