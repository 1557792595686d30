/** The house's amendments to a game's rules: the list of them, and the form that writes one. */

import { api } from "../api/client.js";
import { menu } from "../forms/controls.js";
import { problemsOf } from "../forms/problems.js";
import { field, fill, fold, h, modal } from "../ui/dom.js";
import { sentence, spoken } from "../ui/words.js";

/** @import { AmendableRule, HouseAmendment as Amendment } from "#answers" */
/** @import { HouseChanges } from "./changes.js" */
/** @typedef {(change: () => Promise<unknown>) => Promise<void>} Making Makes a change, and shows it or why it failed. */

const ALWAYS = "true";
/** @type {Record<string, string>} */
const LABELS = { label: "Its words in a ruling", total: "Adds to", add: "How much", when: "Only when" };

const titleOf = (/** @type {string} */ rule) => spoken(rule.split(".")[1]);

/** What an amendment does, in a sentence. */
function effectOf(/** @type {string} */ rule, /** @type {Amendment} */ { total, add, when }) {
  const condition = when !== ALWAYS && [", when ", h("code", {}, when)];
  return [
    `${titleOf(rule)}: adds `,
    h("code", {}, add),
    ` to the ${spoken(total).toLowerCase()}`,
    condition,
    ".",
  ];
}

/**
 * @param {HouseChanges} changes
 * @param {string} rule
 * @param {object | null} amendment
 * @param {Amendment} [replaces]
 */
async function store(changes, rule, amendment, replaces) {
  changes.take(await api("GET", changes.route));
  const { house } = changes;
  changes.take(await api("PUT", `${changes.route}/amendments`, { rule, amendment, replaces }));
  changes.past.push({ before: house.changes, after: changes.house.changes });
  return true;
}

/**
 * @param {HouseChanges} changes
 * @param {Making} make
 */
export function amendmentsCard(changes, make) {
  const entry = (/** @type {string} */ rule, /** @type {Amendment} */ each) => {
    const [edit, remove] = [() => write(changes, rule, each), () => store(changes, rule, null, each)];
    return h(
      "li",
      { class: "card-head" },
      h("p", {}, h("b", {}, each.label), h("br"), effectOf(rule, each)),
      h(
        "div",
        { class: "row" },
        h("button", { "aria-label": `Edit ${each.label}`, onclick: () => make(edit) }, "Edit"),
        h("button", { "aria-label": `Remove ${each.label}`, onclick: () => make(remove) }, "Remove"),
      ),
    );
  };
  const entries = Object.entries(changes.house.amendments).flatMap(([rule, listed]) =>
    listed.map((each) => entry(rule, each)),
  );
  const add = { class: "add", "data-key": "amend", onclick: () => make(() => write(changes)) };
  return h(
    "section",
    { class: "card stack amendments", id: "table-amendments", "aria-label": "Amendments" },
    h(
      "div",
      {},
      h("h2", { tabindex: -1 }, "Amendments"),
      h("p", {}, "Bonuses and penalties of your own. Each is one more step in a rule, wherever it is used."),
    ),
    entries.length > 0 && h("ul", { class: "plain stack" }, entries),
    h("div", { class: "sheet" }, h("button", add, "+ Add an amendment")),
  );
}

/**
 * Ask for a new amendment, or for changes to an `old` one.
 * @param {HouseChanges} changes
 * @param {string} [name] of its rule
 * @param {Amendment} [old]
 */
async function write(changes, name, old) {
  /** @type {AmendableRule[]} */
  const rules = await api("GET", `${changes.route}/amendments`);
  if (!rules.length) throw new Error("No rule of this game has a total to add to.");
  let rule = rules.find((each) => each.name === name) ?? rules[0];
  let total = old?.total ?? rule.totals[0];
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const label = h("input", {
    required: true,
    value: old?.label,
    placeholder: "Such as: Firing from the sun",
  });
  const add = h("input", { ...plain, required: true, value: old?.add, placeholder: "Such as 2, -5 or 1d4" });
  const when = h("input", { ...plain, value: old?.when === ALWAYS ? "" : old?.when, placeholder: "Always" });
  const [totals, names] = [h("div"), h("p", { class: "names" })];
  const trouble = h("p", { class: "error", role: "alert" });

  function choose(/** @type {AmendableRule} */ chosen) {
    rule = chosen;
    if (!rule.totals.includes(total)) [total] = rule.totals;
    const options = rule.totals.map((each) => /** @type {[string, string]} */ ([each, spoken(each)]));
    fill(
      totals,
      field(
        LABELS.total,
        menu({}, options, total, (each) => (total = each)),
      ),
    );
    fill(
      names,
      rule.names.map((each) => [h("code", {}, each), " "]),
    );
  }

  choose(rule);
  const ruleMenu = menu(
    { disabled: Boolean(old) },
    rules.map((each) => [each, titleOf(each.name)]),
    rule,
    choose,
  );
  return new Promise((resolve) => {
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const amendment = { label: label.value, total, add: add.value, when: when.value.trim() || ALWAYS };
      try {
        await store(changes, rule.name, amendment, old);
        dialog.close();
      } catch (error) {
        const [{ field: path, message }] = problemsOf(error);
        const where = LABELS[String(path.at(-1))];
        trouble.textContent = sentence(where ? `${where}: ${message}` : message);
        if (/** @type {any} */ (error).status !== 409) return;
        old = changes.house.amendments[rule.name]?.find((each) => each.label === old?.label);
        fill(
          trouble,
          trouble.textContent,
          old && [" ", effectOf(rule.name, old)],
          " Save again to use yours.",
        );
      }
    };
    const help = "Write a sum or a condition with these, such as distance > 5.";
    const dialog = modal(
      old ? "Change an amendment" : "Add an amendment",
      h(
        "form",
        { class: "stack amending", onsubmit },
        field(LABELS.label, label),
        field("Rule", ruleMenu),
        totals,
        field(LABELS.add, add),
        field(LABELS.when, when),
        fold("amendment names", "What can I refer to?", h("p", { class: "muted note" }, help), names),
        trouble,
        h("button", { class: "primary" }, "Save"),
      ),
    );
    dialog.addEventListener("close", () => resolve(true));
    label.focus();
  });
}
