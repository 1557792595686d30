/** One expression: its box, what was understood of it, and a roll. */

import { api } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { percent, rulingCard } from "../ui/ruling.js";
import { live } from "../ui/parts.js";
import { problemsOf, told } from "../forms/problems.js";
import { facesIn, realDice, SAMPLE, sampleButton } from "../ui/real-dice.js";
import { codeBox } from "./code.js";
import { chanceBetween, rangeOf } from "./columns.js";
import { wordAt } from "./places.js";
import { swatch } from "./plot.js";

/** @import { ChartedOdds } from "#answers" */
/**
 * An entry as a link holds it.
 * @typedef {object} Linked
 * @property {string} roll The expression.
 * @property {string} [sample] The seed of its sample.
 * @property {string} [seed] Of its roll.
 * @property {string} [dice] The faces of its real dice.
 */

/**
 * @param {Linked} linked
 * @param {number} ink
 * @param {{changed(): void, remove(): void}} page
 */
export function diceEntry(linked, ink, page) {
  /** @type {ChartedOdds | null} The last that could be worked out. */
  let odds = null;
  /** @type {{sample?: number, seed?: number}} */
  let sampling = linked.sample ? { sample: SAMPLE, seed: Number(linked.sample) } : {};
  /** @type {{dice?: number[], seed?: number}} */
  let rolling = linked.seed ? { seed: Number(linked.seed) } : { dice: facesIn(linked.dice) };

  const understood = h("div", {
    class: "understood",
    role: "group",
    "aria-label": "What was understood",
    id: `understood-${ink}`,
    "aria-live": "polite",
  });
  const rolled = h("div", { class: "rolled-dice", role: "status" });
  const code = codeBox({
    value: linked.roll,
    placeholder: "Such as 4d6kh3",
    enterkeyhint: "go",
    "aria-label": `Dice ${ink}`,
    "aria-describedby": understood.id,
    oninput: retyped,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) rollers[0].click();
    },
  });
  const hand = realDice((dice) => (dice ? roll({ dice }) : hand.close(rollers[1])));
  const rollers = [
    h("button", { class: "primary", onclick: () => roll({}) }, "Roll"),
    h("button", { onclick: () => roll({ dice: [] }) }, "Use real dice"),
  ];
  const allow = (/** @type {boolean} */ may) => rollers.forEach((button) => (button.disabled = !may));

  const weighing = live(
    async () => (code.box.value.trim() ? send("/dice/odds", sampling) : null),
    (answer) => {
      odds = answer;
      linked.sample = answer?.estimate?.seed.toString();
      code.mark(false);
      fill(understood, odds && reading(odds));
      allow(Boolean(odds));
      page.changed();
    },
    (error) => {
      const problems = problemsOf(error);
      const { offset, too_large: large = false } = problems[0];
      code.mark(!large, offset === undefined || large ? undefined : wordAt(code.box.value, offset));
      fill(
        understood,
        problems.map((problem) => h("p", { class: "error" }, told(problem))),
        odds && h("p", { class: "muted" }, `The chart still shows ${odds.expression}.`),
        large && sampleButton(sample),
      );
      allow(large);
      page.changed();
    },
    150,
  );
  const throwing = live(
    () => send("/dice/rolls", rolling),
    ({ question, total, dice, seed }) => {
      hand.close(rollers[1]);
      fill(rolled, rollCard(question ? ["no", "yes"][total] : String(total), dice));
      [linked.seed, linked.dice] = seed === null ? [undefined, dice.join()] : [String(seed), undefined];
      page.changed();
    },
    (error) => {
      if (hand.follow(error, rolling.dice)) return;
      fill(rolled, h("p", { class: "error" }, told(problemsOf(error)[0])));
    },
  );

  function send(/** @type {string} */ route, /** @type {object} */ how) {
    return api("POST", route, { expression: code.box.value, ...how });
  }

  function retyped() {
    [linked, sampling] = [{ roll: code.box.value }, {}];
    throwing.stop();
    hand.close();
    fill(rolled);
    allow(true);
    weighing.soon();
  }

  function sample() {
    sampling = { sample: SAMPLE };
    return weighing.now();
  }

  function roll(/** @type {typeof rolling} */ how) {
    rolling = how;
    if (how.dice) fill(rolled);
    return throwing.now();
  }

  const remove = { class: "quiet icon", "aria-label": `Remove dice ${ink}`, onclick: page.remove };
  const element = h(
    "li",
    { class: "card stack" },
    h("div", { class: "expression" }, swatch(ink), code.element, h("button", remove, "✕")),
    understood,
    h("div", { class: "row" }, rollers),
    hand.element,
    rolled,
  );
  weighing.now();
  if (rolling.seed !== undefined || rolling.dice) throwing.now();
  return {
    element,
    ink,
    focus: () => code.box.focus(),
    series: () => odds && { ...odds, ink },
    linked: () => linked,
    stop: () => [weighing, throwing].forEach((each) => each.stop()),
  };
}

function rollCard(/** @type {string} */ outcome, /** @type {number[]} */ dice) {
  const bare = {
    rule: "",
    verdict: "",
    refusals: [],
    facts: {},
    steps: [],
    odds: {},
    percents: {},
    distributions: {},
  };
  return rulingCard({ ...bare, result: { outcome, dice } }, { verdict: false });
}

function reading(/** @type {ChartedOdds} */ odds) {
  const { words, hints, question, mean, estimate } = odds;
  const [least, most] = rangeOf([odds]);
  const summary = question
    ? `${percent(chanceBetween(odds, 1))} yes`
    : `From ${least} to ${most}, ${Number(mean.toFixed(2))} on average`;
  return [
    h("p", {}, words),
    h("p", {}, h("b", {}, summary)),
    estimate &&
      h("p", { class: "caution" }, `An estimate from ${estimate.rolls.toLocaleString("en")} rolls.`),
    hints.map((hint) => h("p", { class: "caution" }, hint)),
  ];
}
