/** "Is this fair?" beside a game's text: a quick trial, with the one before it to compare. */

import { faults, excuse, Jobs, notice, present, count } from "../fair/jobs.js";
import { showings, shareRow } from "../fair/fairness.js";
import { fill, h } from "../ui/dom.js";
import { percent } from "../ui/ruling.js";
import { listed } from "../ui/words.js";

/** @import { Design, Simulation } from "#answers" */

const BATTLES = 200;
/**
 * Each game's last two trials, which outlast a visit to the editor.
 * @type {Map<string, {data: string, result: Simulation, before?: Simulation}>}
 */
const tried = new Map();

/**
 * @param {HTMLElement} main
 * @param {() => unknown} deeper Opens the whole "Is this fair?" screen.
 */
export function trialsPanel(main, deeper) {
  const jobs = new Jobs(main);
  const results = h("div", { class: "stack" });
  const outdated = h(
    "p",
    { class: "warning", hidden: true },
    "The game has changed since these battles. Ask again.",
  );
  /** @type {Design | undefined} */
  let design;

  /** Call with each sound version of the game. */
  function follow(/** @type {Design} */ now) {
    const last = tried.get(now.name);
    if (now.name !== design?.name) fill(results, last && report(last.result, last.before));
    design = now;
    outdated.hidden = last?.data === JSON.stringify(now.data);
  }

  async function run(/** @type {Design} */ { name, data }, /** @type {string} */ text) {
    try {
      const job = await jobs.run("/simulations", { text, battles: BATTLES }, results);
      if (!job.result?.battles) return present(results, [excuse(job), job.result && failures(job.result)]);
      const before = tried.get(name)?.result;
      tried.set(name, { data: JSON.stringify(data), result: job.result, before });
      present(results, report(job.result, before));
      if (design) follow(design);
    } catch (error) {
      present(results, notice(/** @type {Error} */ (error).message, "error"));
    }
  }

  /**
   * @param {Simulation} result
   * @param {Simulation} [before]
   */
  function report(result, before) {
    const { battles, wins, intervals, draws, rounds } = result;
    const { heading: verdict, reason: why } = result.verdict;
    const shares =
      before && Object.entries(before.wins).map(([side, won]) => `${side} ${percent(won / before.battles)}`);
    return h(
      "section",
      { class: "card stack finding", "aria-label": "Is this fair?" },
      outdated,
      h("div", {}, h("h2", { tabindex: -1 }, verdict), h("p", {}, why)),
      h(
        "ul",
        { class: "plain shares", "aria-label": "Wins" },
        Object.entries(wins).map(([side, won]) => shareRow(side, won / battles, intervals[side])),
        draws > 0 && shareRow("No winner", draws / battles),
      ),
      shares && h("p", {}, `Last time: ${listed(shares)}.`),
      showings(result),
      faults(result.failed),
      failures(result),
      h(
        "p",
        { class: "muted note" },
        `From ${count(battles)} battles between captain bots, typically of ${rounds.median} rounds.`,
      ),
      h("div", {}, h("button", { "data-starts": true, onclick: deeper }, "Try every tactic, or tune it")),
    );
  }

  return { element: results, run, follow, stop: jobs.stop };
}

/** In a game of one's own, a battle that broke down has met a fault in the designer's text. */
function failures(/** @type {Simulation} */ { failures }) {
  return [...new Set(failures.map(({ error }) => error))].map((error) => h("p", { class: "error" }, error));
}
