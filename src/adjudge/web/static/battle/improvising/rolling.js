/** A free roll into the log: of dice, or of any ruling. */
import { diceInWords, facesForm } from "../../ui/faces.js";
import { api } from "../../api/client.js";
import { field, fill, h, tick, ticked } from "../../ui/dom.js";
import { REFEREE } from "../../ui/players.js";
import { menu } from "../../forms/controls.js";
import { fields } from "../../forms/form.js";
import { shapeOf } from "../../forms/shapes.js";
import { spoken } from "../../ui/words.js";
import { gameOf } from "./kit.js";
import { oneTapAway, Sheet } from "../../forms/sheet.js";

/** @import { Panel, Tool } from "./panel.js" */
/** @typedef {import("#answers").RuleForm & {define?: object}} Rule */

const DICE = ["d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100"];

/** @type {(panel: Panel) => Promise<Tool>} */
export async function rollTool({ session, view }) {
  const [game, own] = await Promise.all([gameOf(session), api("GET", "/own")]);
  const { you, own_dice } = session.snapshot;
  const hasDice = you.own_dice || (you.master && own_dice.includes(REFEREE));
  /** @type {Rule | undefined} */
  let rule;
  const dice = h("input", {
    placeholder: "2d6+1",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "data-first": true,
  });
  const label = h("input", { autocomplete: "off" });
  const how = h(
    "div",
    { class: "row" },
    tick("For the game master's eyes", { value: "secret" }),
    hasDice && tick("With real dice", { value: "real", checked: true }),
  );
  const [tray, result] = [h("div"), h("p", { class: "rolled-line", role: "status" })];
  const quick = oneTapAway("Dice", DICE, (each) => {
    dice.value = each;
    return roll();
  });
  /** @type {Sheet} */
  const sheet = new Sheet(() =>
    rule ? fields(shapeOf(rule.schema, game.tables), sheet.slot, sheet) : [quick, field("Dice", dice)],
  );

  /** @param {Rule} [chosen] */
  function choose(chosen) {
    rule = chosen;
    const { rule: _, ...starter } = /** @type {Record<string, any>} */ (rule?.starter ?? {});
    sheet.start(starter);
  }

  function roll() {
    const chosen = ticked(how);
    return send({
      roll: rule ? { ...sheet.values, rule: rule.name, define: rule.define } : dice.value,
      label: label.value.trim(),
      secret: chosen.includes("secret"),
      dice: chosen.includes("real") ? [] : undefined,
    });
  }

  /** @param {{roll: unknown, label: string, secret: boolean, dice?: number[]}} body */
  async function send(body) {
    try {
      const { log } = await session.remark("/free-roll", body);
      fill(result, log.at(-1)?.text);
      sheet.clear();
      showTray(null);
      result.scrollIntoView({ block: "nearest" });
    } catch (/** @type {any} */ error) {
      const wanted = error.body?.dice;
      if (!wanted) {
        showTray(null);
        return sheet.showProblems(error);
      }
      const more = (/** @type {number[]} */ faces) =>
        send({ ...body, dice: [...(body.dice ?? []), ...faces] });
      const cancel = h("button", { type: "button", onclick: () => showTray(null) }, "Cancel");
      showTray(h("p", {}, `Roll ${diceInWords(wanted)}.`), facesForm(wanted, more, cancel));
      tray.querySelector("input")?.focus();
    }
  }

  /** @param {(HTMLElement | null)[]} asked */
  function showTray(...asked) {
    fill(tray, asked);
    form.hidden = tray.hasChildNodes();
    if (form.hidden) fill(result);
  }

  /** @type {Rule[]} */
  const rules = [...game.rules, ...own.house, ...own.examples];
  /** @type {[Rule | undefined, string][]} */
  const options = rules.map((each) => [each, wordsFor(each, own.examples.includes(each))]);

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return roll();
  }

  const form = h(
    "form",
    { class: "stack", onsubmit },
    h(
      "div",
      { class: "abreast" },
      field("What", menu({}, [[undefined, "Just dice"], ...options], undefined, choose)),
      field("What for", label),
    ),
    how,
    sheet.element,
    sheet.error,
    h("div", { class: "row decide" }, h("button", { class: "primary" }, "Roll it")),
  );
  choose();
  return { element: h("div", { class: "stack" }, form, tray, result) };
}

/** @type {(rule: Rule, isExample: boolean) => string} */
function wordsFor({ name, define }, isExample) {
  const words = spoken(name.split(".").at(-1));
  return isExample ? `${words} (example)` : define ? `${words} (house)` : words;
}
