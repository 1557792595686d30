/** "Tune this fight": choosing what to vary, and what to do with the answer. */

import { api } from "../api/client.js";
import { field, fill, h, toast } from "../ui/dom.js";
import { menu } from "../forms/controls.js";
import { Draft } from "../editor/draft.js";
import { count, excuse, faults, notice, present } from "./jobs.js";
import { address } from "../ui/parts.js";
import { problemsOf } from "../forms/problems.js";
import { askName } from "../ui/questions.js";
import { tuningChart } from "./tuning-chart.js";
import { sentence, spoken, typed } from "../ui/words.js";

/** @import { Jobs } from "./jobs.js" */
/** @import { Tunable } from "#answers" */
/** @typedef {{tunable: Tunable, least: HTMLInputElement, most: HTMLInputElement}} Choice */

/** The most values of each of two numbers that are tried; a longer range is stepped through. */
const STEPS = { one: 200, two: 20 };
const USUAL_RISK = 10;

/**
 * @param {object} fight
 * @param {object} fight.chosen the scenario, as the routes take it
 * @param {Record<string, string>} fight.bots each side's
 * @param {string} fight.side the one to help or hinder at first
 * @param {import("#answers").PartyRisks} [fight.party] heroes whose risk to aim at, in place of a side's wins
 * @param {Jobs} jobs
 */
export async function tuner({ chosen, bots, side, party }, jobs) {
  /** @type {Tunable[]} */
  const tunables = await api("POST", "/tunings/numbers", chosen);
  const sides = Object.keys(bots);
  // A risk is most often tuned by how many foes there are.
  const foes = party && tunables.find((tunable) => tunable.name === "count" && tunable.side !== party.side);
  let risk = party && "any";
  const first = foes ?? tunables.find((tunable) => tunable.usual && tunable.side === side) ?? tunables[0];
  const choices = [choiceOf(first)];
  const share = numberBox(party ? USUAL_RISK : sides.length === 1 ? 50 : Math.round(100 / sides.length));
  const [rows, answer] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const second = h("button", { type: "button", class: "quiet", onclick: toggleSecond });

  function toggleSecond() {
    const other =
      tunables.find((tunable) => tunable.usual && tunable !== choices[0].tunable) ??
      tunables[tunables.length - 1];
    if (choices.length > 1) choices.pop();
    else choices.push(choiceOf(other));
    drawRows();
  }

  function drawRows() {
    fill(second, choices.length > 1 ? "Change only one" : "Change a second too");
    const row = (/** @type {Choice} */ { tunable, least, most }, /** @type {number} */ at) => {
      const choose = (/** @type {Tunable} */ other) => {
        choices[at] = choiceOf(other);
        drawRows();
      };
      const list = tunableMenu(tunables, tunable, choose, `tunable ${at}`);
      return h(
        "div",
        { class: "tunable" },
        field(at ? "And" : "Change", list),
        field("From", least),
        field("To", most),
      );
    };
    fill(rows, choices.map(row));
  }

  async function tune(/** @type {Event} */ event) {
    event.preventDefault();
    try {
      const vary = choices.map((choice) => rangeOf(choice, choices.length > 1 ? STEPS.two : STEPS.one));
      const to = typed(share.value.replace("%", ""));
      if (typeof to !== "number" || to < 0 || to > 100)
        throw new Error("The share must be a number from 0 to 100.");
      const job = await jobs.run(
        "/tunings",
        { ...chosen, bots, side, risk, to, vary },
        answer,
        (early) => `So far: ${early.verdict.reason}`,
      );
      present(answer, job.result ? report(job.result) : excuse(job));
    } catch (error) {
      present(answer, notice(sentence(problemsOf(error)[0].message), "error"));
    }
  }

  drawRows();
  const whose = menu(
    {},
    sides.map((name) => [name, name]),
    side,
    (name) => (side = name),
  );
  /** @type {[string, string][]} */
  const risks = [
    ["any", "Any hero"],
    ["all", "Every hero"],
    ...(party?.heroes ?? []).map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
  ];
  const who = menu({}, risks, "any", (chosen) => (risk = chosen));
  const aim = party
    ? [field("Who goes down", who), field("This often (%)", share)]
    : [field("Until this side", whose), field("Wins this often (%)", share)];
  const played = sides.map((name) => `${name}: ${spoken(bots[name]).toLowerCase()}`).join("; ");
  const form = h(
    "form",
    { class: "card stack tuner", onsubmit: tune },
    h("h2", { tabindex: -1 }, party ? "Tune the risk" : "Tune this fight"),
    rows,
    h("div", { class: "choices" }, aim),
    h("div", { class: "row" }, h("button", { class: "primary", "data-starts": true }, "Tune"), second),
    h("p", { class: "muted note" }, `Each side keeps one tactic (${played}). Your scenario is not changed.`),
  );
  return [form, answer];
}

function numberBox(/** @type {number} */ value) {
  // Phones' number pads have no minus key.
  return h("input", { type: "text", inputmode: value < 0 ? "text" : "numeric", autocomplete: "off", value });
}

/** @returns {Choice} */
function choiceOf(/** @type {Tunable} */ tunable) {
  return { tunable, least: numberBox(tunable.least), most: numberBox(tunable.most) };
}

/**
 * @param {Tunable[]} tunables
 * @param {Tunable} chosen
 * @param {(tunable: Tunable) => void} choose
 * @param {string} key
 */
function tunableMenu(tunables, chosen, choose, key) {
  const option = (/** @type {Tunable} */ tunable) =>
    h(
      "option",
      { value: tunable.path },
      `${tunable.piece ? `${tunable.piece}: ${tunable.name}` : spoken(tunable.name)} (now ${tunable.value})`,
    );
  const groups = [...new Set(tunables.map(({ side }) => side))].map((owner) =>
    h(
      "optgroup",
      { label: owner ?? "The battle" },
      tunables.filter(({ side }) => side === owner).map(option),
    ),
  );
  const onchange = () => choose(tunables[list.selectedIndex]);
  const list = h("select", { "data-key": key, value: chosen.path, onchange }, groups);
  return list;
}

/** As `--vary` takes it, with both ends. */
function rangeOf(/** @type {Choice} */ { tunable, least, most }, /** @type {number} */ steps) {
  const ends = [least, most].map((box) => typed(box.value));
  if (!ends.every(Number.isInteger)) throw new Error("From and To each need a whole number.");
  const [from, to] = ends.map(Number).sort((one, other) => one - other);
  return `${tunable.path}=${from}..${to}:${Math.max(1, Math.ceil((to - from) / steps))},${to}`;
}

/** @param {import("#answers").Tuning} found */
function report(found) {
  const { verdict, confirmation, left_out: leftOut } = found;
  const open =
    (/** @type {string} */ screen, more = {}) =>
    () => {
      const draft = new Draft({ data: found.scenario, name: null, unsaved: true }, () => {});
      draft.keep();
      location.hash = address(screen, { ...draft.link, ...more });
    };
  const save = async () => {
    let scenario = "";
    const use = async (/** @type {string} */ title) => {
      scenario = (await api("POST", "/scenarios", { data: { ...found.scenario, title } })).name;
    };
    const start = `${found.title.slice(0, 70)}, tuned`;
    if (!(await askName("Save as a new scenario", "Save", { start, use }))) return;
    toast("Saved. It is now among your scenarios, and Find out asks about it.");
    location.hash = address("fair", { scenario });
  };
  return h(
    "section",
    { class: "card stack finding" },
    h("div", {}, h("h2", { tabindex: -1 }, verdict.heading), h("p", {}, verdict.reason)),
    tuningChart(found),
    h(
      "div",
      { class: "row" },
      h("button", { class: found.reached && "primary", onclick: open("editor") }, "Take it into the editor"),
      h("button", { onclick: save }, "Save it"),
      h("button", { onclick: open("fair", { ask: "now" }) }, "Is it fair now?"),
    ),
    h(
      "p",
      { class: "muted note" },
      `From ${count(found.battles)} battles, seed ${found.seed}. `,
      confirmation &&
        `The answer comes from ${count(confirmation.battles)} fresh ones, with its 95% interval. `,
      confirmation && confirmation.draws > 0 && `${count(confirmation.draws)} of those were drawn. `,
      leftOut.points > 0 && `The game does not allow ${count(leftOut.points)} of the values.`,
    ),
    faults(found.failed),
  );
}
