/** The quick ruling: describe one situation, and get its steps, its odds and a roll. */

import { opening } from "../api/client.js";
import { complain, h } from "../ui/dom.js";
import { keepParams, orKept } from "../ui/kept-params.js";
import { address, heading, shareLink, tabs } from "../ui/parts.js";
import { quickRuling } from "./quick.js";
import { spoken } from "../ui/words.js";

/** @import { GameOutline, RuleForm } from "#answers" */

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `rule`; and from a link, the `situation`, any `dice` rolled and what to `vary`
 */
export async function show(main, params) {
  /** @type {[GameOutline[], {house: RuleForm[]} | void]} */
  const [installed, own] = await Promise.all([
    opening("GET", "/systems"),
    opening("GET", "/own?lean=true").catch(complain),
  ]);
  const house = { name: "house rules", rules: own?.house ?? [], tables: {} };
  const games = [...installed, house];
  const gameOf = (/** @type {string | null} */ rule) =>
    games.find(({ rules }) => rules.some((each) => each.name === rule));
  const last = orKept("ruling", params, "rule").get("rule");
  const name = params.get("rule") ?? (last && gameOf(last) ? last : games[0].rules[0].name);
  const listed = gameOf(name);
  if (!listed) throw new Error(`There is no rule called ${name}.`);
  const game = listed === house ? house : await opening("GET", `/systems/${listed.name}`);
  const rule = game.rules.find((/** @type {RuleForm} */ each) => each.name === name);

  keepParams("ruling", { rule: name });
  const editor = h("a", { href: address("dice", { own: "", house: name }) }, "See how this rule is written");
  const quick = quickRuling(params, {
    key: () => `ruling ${name}`,
    above: listed === house ? [h("p", {}, editor)] : [],
    share: () =>
      shareLink(
        "Link to this ruling",
        "It opens this page with the same situation, and the same dice if they have been rolled.",
      ),
    settled(link) {
      if (main.isConnected) history.replaceState(null, "", address("rule", { rule: name, ...link }));
    },
  });
  await quick.use(rule, game.tables);
  const [gameTabs, ruleTabs] = choosers(games, listed, name);
  main.append(
    heading("Quick ruling", "Say how things stand on your table. The ruling follows as you type.", gameTabs),
    ruleTabs,
    quick.element,
  );
  return quick.stop;
}

function choosers(
  /** @type {{name: string, rules: {name: string}[]}[]} */ games,
  /** @type {{name: string, rules: {name: string}[]}} */ game,
  /** @type {string} */ rule,
) {
  const href = (/** @type {{name: string}} */ { name }) => address("rule", { rule: name });
  const withRules = games.filter(({ rules }) => rules.length);
  return [
    tabs(
      "Games",
      withRules.map((each) => ({
        words: spoken(each.name),
        href: href(each.rules[0]),
        current: each === game,
      })),
    ),
    tabs(
      "Rules",
      game.rules.map((each) => ({
        words: spoken(each.name.split(".")[1]),
        href: href(each),
        current: each.name === rule,
      })),
      "leaves",
    ),
  ];
}
