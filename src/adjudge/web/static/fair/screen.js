/** "Is this fair?": bots fight a scenario many times, with every tactic or with those chosen. */

import { api } from "../api/client.js";
import { field, fill, fold, h } from "../ui/dom.js";
import { titleInList } from "../ui/lists.js";
import { picture } from "../map/map.js";
import { menu } from "../forms/controls.js";
import { finishedDraft, keptDraft } from "../editor/draft.js";
import { deadliness } from "./deadliness.js";
import { report } from "./fairness.js";
import { Jobs, count, excuse, notice, present } from "./jobs.js";
import { address, heading } from "../ui/parts.js";
import { SCENARIOS, inFull, seemsSound } from "../ui/scenarios.js";
import { tacticsReport, tacticsSoFar, usedIn } from "./tactics.js";
import { tuner } from "./tuner.js";
import { titleOf, spoken } from "../ui/words.js";

/** @typedef {import("#answers").ScenarioCard & {view: import("#answers").View}} Scenario One that loads. */

/**
 * Battles for each pairing of tactics, and between admirals.
 * @type {[{battles: number, admirals: number}, string][]}
 */
const LOOKS = [
  [{ battles: 10, admirals: 12 }, "A quick look"],
  [{ battles: 40, admirals: 30 }, "A closer look (3 times as long)"],
  [{ battles: 160, admirals: 100 }, "A thorough one (10 times)"],
];
const SIZES = [50, 200, 1000, 5000];

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params a `scenario` by name, or a `draft` of the editor's; `ask` finds out at once
 */
export async function show(main, params) {
  /** @type {[Scenario[], {name: string, bots: string[]}[]]} */
  const [all, games] = await Promise.all([api("GET", SCENARIOS), api("GET", "/systems")]);
  const scenarios = all.filter(seemsSound);
  const draft = params.get("draft");
  /** @type {any} */
  const { data, view, game } = draft === null ? {} : await finishedDraft(draft);
  if (data) {
    scenarios.unshift({ ...data, name: "", title: `${view.title} (in the editor)`, view, game });
  }
  const listed = scenarios.find(({ name }) => name === (params.get("scenario") ?? scenarios[0].name));
  const scenario = listed && /** @type {Scenario} */ (await inFull(listed));
  if (!scenario?.view)
    throw new Error(`There is no scenario called ${params.get("scenario")} that can be played.`);

  const chosen = data ? { data } : { scenario: scenario.name };
  const sides = scenario.view.sides.map(({ name }) => name);
  const bots = (scenario.game ?? games.find(({ name }) => name === scenario.system))?.bots ?? [];
  const pairing = { battles: SIZES[1], bots: Object.fromEntries(sides.map((side) => [side, bots[0]])) };
  let look = LOOKS[0][0];
  const jobs = new Jobs(main);
  const [tuning, results] = [h("div", { class: "stack tuning" }), h("div", { class: "stack" })];
  const failed = (/** @type {Error} */ error) => present(results, notice(error.message, "error"));

  /** A tuning that was begun stays, under the finding. */
  function answer(/** @type {HTMLElement[]} */ [finding, ...details]) {
    present(results, [finding, tuning, details]);
  }

  async function weigh() {
    const job = await jobs.run("/tactics", { ...chosen, ...look }, results, tacticsSoFar);
    if (!job.result) return present(results, excuse(job));
    const { mix, value } = job.result;
    const best = Object.fromEntries(sides.map((side) => [side, usedIn(mix[side])[0]]));
    answer(tacticsReport(job.result, job.state !== "finished", tuneButton(best, value)));
  }

  async function fightOut(risksFirst = false) {
    const asked = structuredClone(pairing);
    const job = await jobs.run("/simulations", { ...chosen, ...asked }, results);
    if (!job.result?.battles) return present(results, excuse(job));
    const [wins, ...details] = report(job.result, job.chart, tuneButton(asked.bots, job.result.wins));
    const risks = deadliness(job.result, (party) => riskButton(asked.bots, party));
    answer(risksFirst ? [...risks, wins, ...details] : [wins, ...risks, ...details]);
  }

  /** @type {(played: Record<string, string>, party: import("#answers").PartyRisks) => HTMLElement} */
  function riskButton(played, party) {
    return starter("Tune the risk…", async () =>
      present(tuning, await tuner({ chosen, bots: played, side: party.side, party }, jobs)),
    );
  }

  /**
   * @param {Record<string, string>} played each side's bot
   * @param {Record<string, number>} wins by which the weakest side is offered help first
   */
  function tuneButton(played, wins) {
    const [side] = [...sides].sort((one, other) => wins[one] - wins[other]);
    const button = starter("Tune this fight…", async () => {
      present(tuning, await tuner({ chosen, bots: played, side }, jobs));
      button.remove();
    });
    return button;
  }

  function starter(/** @type {string} */ words, /** @type {() => Promise<void>} */ work, kind = "") {
    return h("button", { class: kind, "data-starts": true, onclick: () => work().catch(failed) }, words);
  }

  const open = (/** @type {string} */ name) => (location.hash = address("fair", { scenario: name }));
  const titles = scenarios.map(
    (each) => /** @type {[string, string]} */ ([each.name, `${titleOf(each.system)}: ${titleInList(each)}`]),
  );
  const botMenu = (/** @type {string} */ side) =>
    menu(
      {},
      bots.map((bot) => [bot, `${spoken(bot)} bot`]),
      bots[0],
      (bot) => (pairing.bots[side] = bot),
    );
  const sizeMenu = menu(
    {},
    SIZES.map((size) => [size, count(size)]),
    pairing.battles,
    (size) => (pairing.battles = size),
  );
  const editor = address("editor", draft !== null ? { draft } : { scenario: scenario.name });
  const design = draft !== null && keptDraft(draft)?.design;
  const question = h(
    "section",
    { class: "card stack", "aria-label": "The question" },
    field("Scenario", menu({}, titles, scenario.name, open)),
    h("div", { class: "snapshot" }, picture(scenario.view)),
    field(
      "How closely",
      menu(
        {},
        LOOKS.map(([, words], at) => [at, words]),
        0,
        (at) => ([look] = LOOKS[at]),
      ),
    ),
    h(
      "div",
      { class: "row" },
      starter("Find out", weigh, "primary"),
      scenario.view.pieces.some(({ aboard }) => aboard) &&
        starter("Is this too deadly?", () => fightOut(true)),
      design
        ? h("a", { class: "button", href: address("design", design) }, "Back to the game")
        : h("a", { class: "button", href: editor }, data ? "Back to the editor" : "Open in the editor"),
    ),
    fold(
      "one pairing",
      "Choose the bots yourself",
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "choices" },
          sides.map((side) => field(side, botMenu(side))),
        ),
        field("Battles", sizeMenu),
        starter("Fight it out", fightOut),
      ),
    ),
  );
  fill(
    results,
    notice(
      "Press Find out, and bots will fight this battle with every tactic they know, and then as skilled players. You get how often each side can win, and how sure that is.",
    ),
  );
  main.append(
    heading("Is this fair?", "Know how a fight is likely to go before your players sit down to it."),
    h("div", { class: "fair" }, question, results),
  );
  if (params.has("ask")) weigh().catch(failed);
  return jobs.stop;
}
