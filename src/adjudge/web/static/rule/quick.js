/** A rule's form, with the ruling, the roll and the "What if?" that follow it. */

import { api, opening } from "../api/client.js";
import { fill, h, toast } from "../ui/dom.js";
import { answerPanel } from "./answer.js";
import { fields } from "../forms/form.js";
import { Undoable } from "../forms/undo.js";
import { keepParams, orKept } from "../ui/kept-params.js";
import { live } from "../ui/parts.js";
import { markProblems, problemsOf } from "../forms/problems.js";
import { facesIn, SAMPLE } from "../ui/real-dice.js";
import { isGroup, shapeOf } from "../forms/shapes.js";
import { sweepPanel } from "./sweep.js";

/** @import { Problem, RuleForm, Ruling } from "#answers" */
/** @import { Shape, Tables } from "../forms/shapes.js" */

/**
 * It is empty until it is given a rule to `use`.
 * @param {URLSearchParams} params From a link: the `situation`, any `dice` rolled, and what to `vary`.
 * @param {object} page
 * @param {() => string} page.key Under which the tab remembers those, for when the user comes back.
 * @param {(link: Record<string, string>, problems: Problem[]) => void} page.settled Gets such params after each answer.
 * @param {() => void} page.share
 * @param {Node[]} [page.above] What stands over the form.
 */
export function quickRuling(params, { key, settled, share, above = [] }) {
  const isLink = params.has("situation");
  params = orKept(key(), params, "situation");
  /** @type {Shape} */
  let shape = { kind: "group" };
  /** @type {Record<string, any> | undefined} */
  let starter;
  /** @type {{rule?: string, define?: object}} What each situation is sent with. */
  let naming = {};
  /** @type {{roll?: true, dice?: number[], sample?: number}} */
  let rolling = { dice: facesIn(params.get("dice")) };
  /** @type {Ruling | undefined} A sample is slow, so it serves for every roll in the same situation. */
  let sampled;

  const typed = new Undoable({}, () => {
    [rolling, sampled] = [{}, undefined];
    undo.disabled = !typed.past.length;
    dice = [];
    answer.element.ariaBusy = "true";
    remember();
    asking.soon();
  });
  const situation = typed.slot;
  const whole = () => ({ ...situation.get(), ...naming });
  const form = h("div", { class: "sheet" });
  const host = {
    memory: new Map(),
    redraw: () =>
      fill(
        form,
        Object.keys(shape.fields ?? {}).length
          ? fields(shape, situation, host)
          : "There is nothing to fill in: just roll.",
      ),
  };
  const sweep = sweepPanel(
    () => shape,
    whole,
    parsed(params.get("vary") ?? ""),
    () => settled(remember(), problems),
  );
  const roll = (/** @type {typeof rolling} */ how) => {
    rolling = how;
    answer.element.ariaBusy = "true";
    return asking.now();
  };
  const answer = answerPanel(roll, () => roll({ sample: SAMPLE }));

  let swept = {};
  /** @type {Problem[]} */
  let problems = [];
  /** @type {number[]} */
  let dice = [];
  function remember() {
    const vary = sweep.choices();
    const link = {
      situation: JSON.stringify(situation.get()),
      ...(dice.length && { dice: dice.join() }),
      ...(vary.length && { vary: JSON.stringify(vary) }),
    };
    // A form that was left as it came follows its rule's starter, should that change.
    const untouched = link.situation === JSON.stringify(starter) && !dice.length && !vary.length;
    keepParams(key(), untouched ? {} : link);
    return link;
  }
  const settle = (/** @type {Problem[]} */ found, /** @type {number[]} */ rolled = []) => {
    [problems, dice] = [found, rolled];
    answer.element.ariaBusy = null;
    markProblems(form, problems);
    if (swept !== situation.get()) sweep.refresh();
    swept = situation.get();
    settled(remember(), problems);
  };
  const asking = live(
    async () => {
      const isRolled = rolling.roll || rolling.dice;
      if (sampled && !isRolled) return sampled;
      const isOpening = situation.get() === starter && !isRolled && !rolling.sample && !naming.define;
      return (isOpening ? opening : api)("POST", "/rulings", { situation: whole(), ...rolling });
    },
    (ruling) => {
      if (ruling.estimate) sampled = ruling;
      answer.show(sampled ? { ...sampled, result: ruling.result } : ruling);
      settle([], ruling.result?.dice);
    },
    (error) => {
      if (answer.follow(error, rolling.dice)) return;
      answer.showProblems(problemsOf(error));
      settle(problemsOf(error));
    },
  );

  const takeBack = () => {
    typed.undo();
    host.redraw();
  };
  const restart = () => {
    typed.step();
    situation.set(starter);
    typed.step();
    host.memory.clear();
    host.redraw();
  };
  const undo = h("button", { class: "quiet", disabled: true, onclick: takeBack }, "Undo");
  const tools = [
    h("button", { onclick: share }, "Link to this"),
    undo,
    h("button", { class: "quiet", onclick: restart }, "Start again"),
  ];
  const title = h("h2");
  const head = h("div", { class: "card-head" }, title, h("div", { class: "row" }, tools));
  const cards = h(
    "div",
    { class: "stack" },
    h("section", { class: "card stack" }, head, form),
    sweep.element,
  );
  const stop = () => [asking, sweep].forEach((each) => each.stop());

  return {
    element: h("div", { class: "quick" }, answer.element, h("div", { class: "stack" }, above, cards)),
    /** Rule by this rule, or by this new version of it. */
    async use(/** @type {RuleForm & {define?: object}} */ rule, /** @type {Tables} */ tables = {}) {
      const { rule: _, ...facts } = rule.starter;
      shape = shapeOf(rule.schema, tables);
      const named = { rule: rule.name, define: rule.define };
      const fromLink = starter ? null : await linked(params, named);
      // A rule of one's own may have lost a fact since its form was filled in.
      for (const fact of Object.keys(isLink ? {} : (fromLink ?? {})))
        if (!shape.fields?.[fact]) delete fromLink[fact];
      if (starter) [rolling, sampled] = [{}, undefined];
      typed.data = starter ? carried(typed.data, starter, facts) : (fromLink ?? facts);
      [starter, naming, typed.past] = [facts, named, []];
      [undo.disabled, cards.hidden, cards.inert] = [true, false, false];
      fill(title, rule.about || "The facts");
      host.redraw();
      return asking.now();
    },
    /** Leave the last ruling in sight, but take no more questions until there is a rule to `use`. */
    pause() {
      stop();
      answer.element.ariaBusy = null;
      [cards.hidden, cards.inert] = [!starter, true];
      answer.withhold(starter ? "Out of date until the rule is mended" : "No ruling yet");
    },
    stop,
  };
}

/**
 * A new starter, with what was typed over each fact that the new version left as it was.
 * @type {(typed: Record<string, any>, old: Record<string, any>, fresh: Record<string, any>) => object}
 */
const carried = (typed, old, fresh) =>
  Object.fromEntries(
    Object.entries(fresh).map(([fact, value]) => [fact, value === old[fact] ? typed[fact] : value]),
  );

/**
 * The facts in a link, if it has any, as the form spells them.
 * @param {URLSearchParams} params
 * @param {object} named the rule's name, and any definition
 */
async function linked(params, named) {
  if (!params.has("situation")) return null;
  const situation = parsed(params.get("situation") ?? "");
  if (!isGroup(situation)) {
    toast("That link is not whole, so here is the usual starting point.");
    return null;
  }
  const { rule: _, ...facts } = (await api("POST", "/tidied", { data: { ...situation, ...named } })).data;
  return facts;
}

/** Chat programs cut long links short. */
function parsed(/** @type {string} */ json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
