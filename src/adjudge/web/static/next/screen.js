/** Between two battles: the next scenario, what each piece carries into it, and who plays. */
import { survivorCard } from "./survivor.js";
import { api } from "../api/client.js";
import { field, fill, h, select } from "../ui/dom.js";
import { listed, titleInList } from "../ui/lists.js";
import { peopleOf, playerPicker, rolePicker } from "../ui/players.js";
import { released } from "../ui/presses.js";
import { SCENARIOS, seemsSound } from "../ui/scenarios.js";

/** @import { Repair } from "./survivor.js" */
/** @import { NextBattleTrial } from "#answers" */
/**
 * @typedef {object} Choices
 * @property {Map<string, Repair>} repairs
 * @property {Record<string, string | null>} seats
 * @property {Record<string, string>} [bots]
 * @property {string[]} [plays]
 */

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params
 */
export async function show(main, params) {
  const lists = ["/battles", SCENARIOS].map((path) => api("GET", path));
  const [battles, scenarios] = await Promise.all(lists);
  const last = battles.find((/** @type {any} */ { id }) => id === params.get("id"));
  if (!last) throw new Error("There is no such battle.");
  const fitting = scenarios.filter(
    (/** @type {any} */ each) => seemsSound(each) && each.system === last.system,
  );
  const game = await api("GET", `/battles/${encodeURIComponent(last.id)}/game`);
  await new NextBattle(main, last, fitting, game.about_bots).refresh();
}

/**
 * A fault in a repair is named as its card names it.
 * @param {Error & {body?: {problems?: {field: string[], message: string}[]}}} error
 */
function inWords({ message, body }) {
  const [first] = body?.problems ?? [];
  const [under, piece, key] = first?.field ?? [];
  const isAmount = under === "repairs" && key === "heal";
  return isAmount ? `The amount to repair or heal ${piece} by must be a whole number, such as 12.` : message;
}

class NextBattle {
  /**
   * By scenario, so that a look at another loses nothing.
   * @type {Map<string, Choices>}
   */
  #choices = new Map();
  #asked = 0;
  #body = h("div", { class: "stack" });
  #error = h("p", { class: "error", role: "alert" });
  #remedy = h("div", { class: "row" });
  #begin = h("button", { class: "primary", onclick: () => this.begin() }, "Begin the next battle");

  /**
   * @param {HTMLElement} main
   * @param {{id: string, title: string}} last
   * @param {{name: string, title: string, saved: boolean}[]} scenarios
   * @param {Record<string, string>} offered the game's bots
   */
  constructor(main, last, scenarios, offered) {
    this.offered = offered;
    this.route = `/battles/${encodeURIComponent(last.id)}/next`;
    /** @type {[string, string][]} */
    const others = scenarios.map((each) => [each.name, titleInList(each)]);
    this.scenario = select([["", "The same set-up again"], ...others], { onchange: () => this.refresh() });
    const back = h(
      "a",
      { class: "button", href: `#/battle?${new URLSearchParams({ id: last.id })}` },
      "Back",
    );
    main.className = "campaign stack";
    fill(
      main,
      h("h1", {}, "Next battle"),
      h("p", { class: "muted" }, `Pieces of the same name start as “${last.title}” left them.`),
      field("Scenario", this.scenario),
      this.#body,
      h(
        "div",
        { class: "onward stack" },
        this.#error,
        h("div", { class: "row" }, this.#remedy, this.#begin, back),
      ),
    );
  }

  /** @returns {Choices} */
  get choices() {
    const choices = this.#choices.get(this.scenario.value) ?? { repairs: new Map(), seats: {} };
    this.#choices.set(this.scenario.value, choices);
    return choices;
  }

  get #request() {
    const { repairs, ...rest } = this.choices;
    return { scenario: this.scenario.value || null, repairs: Object.fromEntries(repairs), ...rest };
  }

  async refresh() {
    const asked = ++this.#asked;
    const answer = await api("POST", `${this.route}?trial=true`, this.#request).catch((error) => error);
    await released();
    if (asked !== this.#asked) return;
    const problem = answer instanceof Error ? inWords(answer) : answer.problem;
    fill(this.#error, problem);
    fill(this.#remedy);
    this.#begin.disabled = Boolean(problem);
    if (!(answer instanceof Error)) this.#draw(answer);
  }

  begin() {
    return api("POST", this.route, this.#request).then(
      ({ id }) => void (location.hash = `#/battle?${new URLSearchParams({ id })}`),
      (error) => fill(this.#error, inWords(error)),
    );
  }

  /** @param {NextBattleTrial} preview */
  #draw(preview) {
    const { pieces, newcomers, notes, seats, problem } = preview;
    const cards = pieces.map((piece) =>
      survivorCard(piece, preview, this.choices.repairs, () => this.refresh()),
    );
    const replaced = [...this.choices.repairs.values()].map(({ replaces }) => replaces);
    const fresh = newcomers.map(({ name }) => name).filter((name) => !replaced.includes(name));
    fill(
      this.#body,
      h("h2", {}, "What carries over"),
      notes.map((note) => h("p", { class: "warning" }, note)),
      h("div", { class: "survivors" }, cards),
      fresh.length > 0 && h("p", { class: "muted" }, `New in this battle: ${listed(fresh)}.`),
      h("h2", {}, "Who plays"),
      this.#players(preview),
      seats.length > 0 && [
        h("p", { class: "muted" }, "Players keep their links, and their open tabs go on by themselves."),
        h(
          "div",
          { class: "abreast" },
          seats.map((seat) => this.#seat(seat, preview)),
        ),
      ],
    );
    if (problem) fill(this.#remedy, this.#freshStarts(preview));
  }

  /** @param {NextBattleTrial} preview */
  #freshStarts({ sides, pieces, newcomers }) {
    const present = [...newcomers, ...pieces.filter(({ status }) => ["carried", "fresh"].includes(status))];
    const empty = sides.filter(({ name }) => !present.some(({ side }) => side === name));
    return empty.map(({ name }) => {
      const onclick = () => {
        for (const piece of pieces)
          if (piece.listed && piece.side === name) this.choices.repairs.set(piece.name, { fresh: true });
        return this.refresh();
      };
      return h("button", { onclick }, `Fresh pieces for ${name}`);
    });
  }

  /** @param {NextBattleTrial} preview */
  #players({ sides, bots, plays }) {
    const { choices } = this;
    const cast = (/** @type {Record<string, string>} */ chosen) => {
      choices.bots = chosen;
      choices.plays = (plays ?? []).filter((side) => !Object.hasOwn(chosen, side));
      this.refresh();
    };
    const people = peopleOf(sides, bots);
    // What is shown is what is sent, though a side that was chosen for may since have dropped out.
    const isPresent = (/** @type {string} */ side) => sides.some(({ name }) => name === side);
    choices.bots &&= Object.fromEntries(Object.entries(bots).filter(([side]) => isPresent(side)));
    if (!plays || choices.plays) choices.plays = plays = plays?.filter(isPresent) ?? people.slice(0, 1);
    return [
      playerPicker(sides, this.offered, bots, cast),
      rolePicker(people, plays, (chosen) => (choices.plays = plays = chosen)),
    ];
  }

  /**
   * @param {NextBattleTrial["seats"][number]} seat
   * @param {NextBattleTrial} preview
   */
  #seat({ id, name, side, pieces }, { sides }) {
    const { seats } = this.choices;
    const isChosen = id in seats;
    const own = side ? `Plays ${listed(pieces) || side}` : "Watches";
    /** @type {[string, string][]} */
    const whole = sides.map((each) => [JSON.stringify(each.name), `All of ${each.name}`]);
    const list = select([["", isChosen ? "As it was" : own], ...whole, ["null", "Only watches"]], {
      value: isChosen ? JSON.stringify(seats[id]) : "",
      "data-key": `seat ${id}`,
      onchange: () => {
        if (list.value) seats[id] = JSON.parse(list.value);
        else delete seats[id];
        this.refresh();
      },
    });
    return field(name, list);
  }
}
