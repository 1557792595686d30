/** Choosing who plays each side. */
import { emblem } from "../map/symbols.js";
import { h, select } from "./dom.js";

/** @type {[string, string][]} */
const PLAYERS = [
  ["", "A person"],
  ["captain", "Bot: captain"],
  ["random", "Bot: random"],
];

/**
 * @param {import("./types.js").View["sides"]} sides
 * @param {Record<string, string>} chosen the sides that bots play
 * @param {(bots: Record<string, string>) => void} changed
 */
export function playerPicker(sides, chosen, changed) {
  const lists = sides.map(({ name }) =>
    select(PLAYERS, { value: chosen[name] ?? "", "aria-label": `Who plays ${name}` }),
  );
  const bots = () =>
    Object.fromEntries(sides.map(({ name }, at) => [name, lists[at].value]).filter(([, bot]) => bot));
  return h(
    "ul",
    { class: "players plain", onchange: () => changed(bots()) },
    sides.map(({ name, goals }, at) =>
      h(
        "li",
        {},
        emblem(at),
        h("div", {}, h("strong", {}, name), h("p", { class: "muted" }, goalOf(goals, sides.length))),
        lists[at],
      ),
    ),
  );
}

/**
 * The names of the sides that no bot plays.
 * @param {import("./types.js").View["sides"]} sides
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
  return goals.join(", or: ") || (sides > 1 ? "Be the last side standing" : "");
}
