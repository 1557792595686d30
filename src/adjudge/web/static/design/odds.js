/** Each action's odds, for every unit against every other. */

import { api } from "../api/client.js";
import { problemsOf, told } from "../forms/problems.js";
import { field, fill, h } from "../ui/dom.js";
import { grouped } from "../ui/lists.js";
import { figures, live } from "../ui/parts.js";
import { spoken } from "../ui/words.js";

/** @import { ActionOdds, Matchup } from "#answers" */

/** @param {() => string} text The game's, when it was last sound. */
export function oddsPanel(text) {
  /** @type {Map<string, {now: ActionOdds, earlier?: ActionOdds}>} Each action's odds, and what they last changed from. */
  const seen = new Map();
  let chosen = "";
  const distance = h("input", {
    type: "number",
    min: 0,
    step: 1,
    placeholder: "Nearest",
    oninput: () => asking.soon(),
  });
  const [choices, table] = [
    h("div", { class: "row", role: "group", "aria-label": "Actions" }),
    h("div", { class: "stack" }),
  ];
  const asking = live(
    () =>
      api("POST", "/designs/odds", {
        text: text(),
        only: chosen,
        distance: distance.value ? Number(distance.value) : null,
      }),
    draw,
    (error) => fill(table, h("p", { class: "error" }, told(problemsOf(error)[0]))),
    200,
  );

  const keyOf = (/** @type {ActionOdds} */ { kind, name }) => `${kind} ${name}`;

  function draw(/** @type {ActionOdds[]} */ actions) {
    const action = actions.find(({ cells }) => cells.length);
    const button = (/** @type {ActionOdds} */ each) => {
      const onclick = () => {
        chosen = keyOf(each);
        return asking.now();
      };
      return h(
        "button",
        { "data-key": keyOf(each), "aria-pressed": String(each === action), onclick },
        each.label,
      );
    };
    fill(choices, actions.map(button));
    if (!action) return fill(table, h("p", { class: "muted" }, "No action rolls dice or has an effect yet."));
    const { now, earlier } = seen.get(keyOf(action)) ?? {};
    const before = JSON.stringify(now) === JSON.stringify(action) ? earlier : now;
    seen.set(keyOf(action), { now: action, earlier: before });
    fill(table, oddsTable(action, before));
  }

  const element = h(
    "section",
    { class: "card stack matchups", "aria-label": "The odds" },
    h("div", { class: "card-head" }, h("h2", {}, "The odds"), field("At distance", distance)),
    choices,
    table,
  );
  return { element, refresh: asking.now, stop: asking.stop };
}

/**
 * @param {ActionOdds} action
 * @param {ActionOdds} [earlier]
 */
function oddsTable(action, earlier) {
  const pairOf = (/** @type {Matchup} */ { unit, target }) => JSON.stringify([unit, target]);
  const before = new Map(earlier?.cells.map((cell) => [pairOf(cell), cell]));
  const rows = [...grouped(action.cells, ({ unit }) => unit)];
  const targets =
    rows[0]?.[1].map(({ target }) => (target === null ? "Odds" : `On ${spoken(target).toLowerCase()}`)) ?? [];
  // What holds for the whole table is said once, under it.
  const [distances, needs] = [
    new Set(action.cells.map((cell) => cell.distance)),
    new Set(action.cells.map((cell) => cell.needs)),
  ];
  const conditions = (/** @type {Matchup} */ cell, /** @type {boolean} */ shared) => [
    (distances.size === 1) === shared &&
      cell.distance !== null &&
      h("span", {}, `At distance ${cell.distance}. `),
    (needs.size === 1) === shared &&
      cell.needs &&
      h("span", {}, "Only when ", h("code", {}, cell.needs), ". "),
  ];
  const cellOf = (/** @type {Matchup} */ cell) => {
    const was = before.get(pairOf(cell))?.percents ?? {};
    const outcomes = Object.entries(cell.percents).map(([outcome, percent], at) =>
      h(
        at ? "span" : "b",
        {},
        `${spoken(outcome)} ${percent}`,
        !at &&
          was[outcome] &&
          was[outcome] !== percent &&
          h("span", { class: "was" }, ` was ${was[outcome]}`),
      ),
    );
    return h(
      "div",
      { class: "matchup" },
      outcomes.length ? outcomes : h("span", { class: cell.verdict && "error" }, cell.verdict),
      h(
        "small",
        { class: "muted" },
        cell.effects.map(({ text }) => h("span", {}, text)),
        conditions(cell, false),
      ),
    );
  };
  return [
    figures(
      `${action.label}: the odds`,
      ["Unit", ...targets],
      rows.map(([unit, cells]) => [spoken(unit), ...cells.map(cellOf)]),
    ),
    h(
      "p",
      { class: "muted note" },
      action.cells[0] && conditions(action.cells[0], true),
      "The pieces are fresh and in the open. Under the odds is the average change to each number, or the chance that a flag is then true.",
    ),
  ];
}
