/** A rule of one's own: its text, with the form and the ruling that it makes. */

import { api, masterToken, save } from "../api/client.js";
import { complain, fill, h, toast } from "../ui/dom.js";
import { keepParams } from "../ui/kept-params.js";
import { live, shareLink } from "../ui/parts.js";
import { problemsOf, told } from "../forms/problems.js";
import { quickRuling } from "../rule/quick.js";
import { StoredDraft } from "../ui/stored-drafts.js";
import { sentence } from "../ui/words.js";
import { codeBox } from "./code.js";
import { DRAFTS, keepInHouse, LAST_OPEN, opening, ownAddress, rulesPanel } from "./library.js";
import { lineAt, placeIn } from "./places.js";

/** @import { OwnRuleForm, OwnRules, Problem } from "#answers" */

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `example`, `house`, `draft` or `text`; and any `situation` and `dice`
 */
export async function showOwnRule(main, params) {
  /** @type {OwnRules} */
  const library = await api("GET", "/own");
  let { text, source, was } = opening(library, params);
  const draft = new StoredDraft(DRAFTS, source.draft);
  /** @type {OwnRuleForm | null} The text as the server read it, unless it could not. */
  let outline = null;
  let facts = {};

  const trouble = h("div", { class: "stack", id: "rule-trouble", "aria-live": "polite" });
  const code = codeBox({
    value: text,
    "aria-label": "The rule, in YAML",
    "aria-describedby": trouble.id,
    oninput() {
      text = code.box.value;
      keepDraft();
      reading.soon();
    },
  });
  const rules = rulesPanel(library, () => source, keepDraft);
  const tools = [
    masterToken() && h("button", { onclick: () => keep().catch(complain) }, "Save to house tables"),
    h("button", { onclick: () => save(new Blob([text]), `${outline?.name ?? "rule"}.yaml`) }, "Download"),
  ];
  const editor = h(
    "section",
    { class: "card stack definition" },
    h("div", { class: "card-head" }, h("h2", {}, "The rule"), h("div", { class: "row" }, tools)),
    code.element,
    trouble,
  );
  const quick = quickRuling(params, {
    key: () => `facts ${new URLSearchParams(source)}`,
    above: [rules.element, editor],
    share() {
      const words = "It holds the whole rule, its facts and any dice rolled. Whoever opens it gets a copy.";
      shareLink("Link to this rule", words, ownAddress({ text, ...facts }));
    },
    settled(link, problems) {
      facts = link;
      remember();
      if (outline) object(problems.filter(({ field }) => field[0] === "define"));
    },
  });
  const reading = live(
    () => api("POST", "/own/forms", { text }),
    (/** @type {OwnRuleForm} */ read) => {
      outline = read;
      object([]);
      quick.use(read);
    },
    (error) => {
      outline = null;
      object(problemsOf(error));
      quick.pause();
    },
    300,
  );

  function remember() {
    keepParams(LAST_OPEN, source);
    if (main.isConnected) history.replaceState(null, "", ownAddress({ ...source, ...facts }));
  }

  function keepDraft() {
    draft.put({ text, was });
    if (source.draft !== draft.id) {
      source = { draft: draft.id };
      remember();
    }
    rules.draw();
  }

  function object(/** @type {Problem[]} */ problems) {
    const places = problems.map((problem) => placeIn(text, problem));
    code.mark(problems.length > 0, places[0]);
    const notes = problems.map((problem, index) => {
      const place = places[index];
      if (!place) return h("p", { class: "error" }, told(problem));
      const onclick = () => {
        code.box.focus();
        code.box.setSelectionRange(...place);
      };
      const words = problem.offset === undefined ? told(problem) : sentence(problem.message);
      return h("p", { class: "error" }, h("button", { onclick }, `Line ${lineAt(text, place)}`), " ", words);
    });
    fill(
      trouble,
      notes,
      outline?.remarks?.map((remark) => h("p", { class: "warning" }, sentence(remark))),
    );
  }

  async function keep() {
    await reading.now();
    if (!outline) throw new Error("Mend the rule before you save it.");
    const kept = { name: outline.name, text };
    if (!(await keepInHouse("/own", kept, was))) return;
    was = kept;
    if (text === kept.text) source = { house: kept.name };
    draft.put(text === kept.text ? null : { text, was });
    remember();
    Object.assign(library, await api("GET", "/own"));
    rules.draw();
    toast(`Saved. ${kept.name} is on the Ruling page for everybody.`);
  }

  await reading.now();
  return { elements: [quick.element], stop: () => [reading, quick].forEach((each) => each.stop()) };
}
