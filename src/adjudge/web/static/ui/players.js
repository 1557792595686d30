/** Choosing who plays each side. */
import { emblem } from "../map/symbols.js";
import { field, fill, h, select, spoken } from "./dom.js";
import { listed } from "./lists.js";

export const REFEREE = "referee";

/**
 * @param {import("#answers").View["sides"]} sides
 * @param {Record<string, string>} offered each of the game's bots, with what it does
 * @param {Record<string, string>} chosen the sides that bots play
 * @param {(bots: Record<string, string>) => void} changed
 */
export function playerPicker(sides, offered, chosen, changed) {
  const names = Object.keys(offered).sort(
    (one, other) => Number(one === "random") - Number(other === "random"),
  );
  /** @type {[string, string][]} */
  const players = names.map((bot) => [bot, `Bot: ${spoken(bot).toLowerCase()}`]);
  const notes = sides.map(() => h("p", { class: "muted habit" }));
  const lists = sides.map(({ name }) =>
    select([["", "A person"], ...players], { value: chosen[name] ?? "", "aria-label": `Who plays ${name}` }),
  );
  const bots = () =>
    Object.fromEntries(sides.map(({ name }, at) => [name, lists[at].value]).filter(([, bot]) => bot));
  const explain = () =>
    lists.forEach(({ value }, at) => fill(notes[at], value !== "captain" && offered[value]));
  function onchange() {
    explain();
    changed(bots());
  }
  explain();
  return h(
    "ul",
    { class: "players plain", onchange },
    sides.map(({ name, goals }, at) =>
      h(
        "li",
        {},
        emblem(at),
        h("div", {}, h("strong", {}, name), h("p", { class: "muted" }, goalOf(goals, sides.length))),
        lists[at],
        notes[at],
      ),
    ),
  );
}

/**
 * Asks which sides the game master plays: one, all that people play, or none.
 * @param {string[]} people the sides that no bot plays
 * @param {string[]} plays
 * @param {(plays: string[]) => void} changed
 */
export function rolePicker(people, plays, changed) {
  const roles = [...people.map((side) => [side]), people, plays, []].sort(
    (one, other) => Number(one.length === 0) - Number(other.length === 0),
  );
  const options = new Map(roles.map((role) => [JSON.stringify(role), roleInWords(role)]));
  const list = select([...options], {
    value: JSON.stringify(plays),
    "data-key": "role",
    onchange: () => changed(JSON.parse(list.value)),
  });
  return field("Your part", list);
}

/** @param {string[]} plays */
function roleInWords(plays) {
  if (plays.length > 1) return `${listed(plays)} share this screen`;
  return plays.length > 0 ? `I play ${plays[0]}` : "I referee, and see everything";
}

/**
 * The names of the sides that no bot plays.
 * @param {import("#answers").View["sides"]} sides
 * @param {Record<string, string>} bots
 */
export function peopleOf(sides, bots) {
  return sides.map(({ name }) => name).filter((side) => !Object.hasOwn(bots, side));
}

/**
 * @param {string[]} goals
 * @param {number} sides how many the battle has
 */
export function goalOf(goals, sides) {
  const ways = goals.length === 0 && sides > 1 ? ["Be the last side standing"] : goals;
  return ways.map((goal, at) => `${at > 0 ? "Another way to win: " : ""}${goal}.`).join(" ");
}
