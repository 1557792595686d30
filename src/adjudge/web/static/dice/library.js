/** The rules that there are to open: the examples, the house's, and this browser's drafts. */

import { api, download, masterToken } from "../api/client.js";
import { complain, fill, h, toast } from "../ui/dom.js";
import { address } from "../ui/parts.js";
import { ask } from "../ui/questions.js";
import { DraftStore } from "../ui/stored-drafts.js";
import { looseName, spoken } from "../ui/words.js";

/** @import { OwnRuleForm, OwnRules } from "#answers" */

/** @typedef {Record<string, string>} Source The part of an address that names a text. */

export const DRAFTS = new DraftStore("adjudge.rule");

export function ownAddress(/** @type {Source} */ params) {
  return address("dice", { own: "", ...params });
}

/**
 * The text that an address names; or else the latest draft, or the first example.
 * @returns {{text: string, source: Source}}
 */
export function opening(/** @type {OwnRules} */ { examples, house }, /** @type {URLSearchParams} */ params) {
  const drafts = DRAFTS.all().map(({ id, text }) => ({ name: id, text }));
  const kinds = { draft: drafts, example: examples, house };
  const text = params.get("text");
  if (text !== null) return { text, source: { text } };
  for (const [kind, rules] of Object.entries(kinds)) {
    const named = rules.find(({ name }) => name === params.get(kind));
    if (named) return { text: named.text, source: { [kind]: named.name } };
    if (params.has(kind)) toast("That rule is not here. To share a rule, press “Link to this”.");
  }
  if (drafts.length) return { text: drafts[0].text, source: { draft: drafts[0].name } };
  return { text: examples[0].text, source: { example: examples[0].name } };
}

/** Save a rule to the house tables, asking first if that would replace another. */
export async function keepInHouse(
  /** @type {OwnRules} */ library,
  /** @type {OwnRuleForm} */ { name, define },
) {
  Object.assign(library, await api("GET", "/own"));
  const old = library.house.find((each) => looseName(each.name) === looseName(name));
  if (old && JSON.stringify(old.define) !== JSON.stringify(define)) {
    const lines = ["The house has another rule of this name. To keep both, change the name after “rule:”."];
    if ((await ask(`Replace ${old.name}?`, lines, "Replace it", "Cancel")) !== "Replace it") return;
  }
  await api("PUT", `/own/${encodeURIComponent(name)}`, { define, replaces: old?.define });
  Object.assign(library, await api("GET", "/own"));
  toast(`Saved. ${name} is on the Ruling page for everybody.`);
}

/**
 * @param {OwnRules} library
 * @param {() => Source} open Which rule is in the editor.
 * @param {() => void} keepOpen Makes a draft of it.
 */
export function rulesPanel(library, open, keepOpen) {
  const element = h("nav", { class: "rule-shelves", "aria-label": "Rules to open" });

  /** @type {(kind: string, name: string, words: string, remove?: () => Promise<void>) => HTMLElement} */
  const chip = (kind, name, words, remove) => {
    const link = { href: ownAddress({ [kind]: name }), "aria-current": open()[kind] === name && "true" };
    const cross = {
      class: "quiet",
      "aria-label": `Remove ${words}`,
      onclick: () => remove?.().catch(complain),
    };
    return h("span", { class: "rule-chip" }, h("a", link, words), remove && h("button", cross, "✕"));
  };

  async function discard(/** @type {string} */ id, /** @type {string} */ words) {
    const lines = ["This browser's draft cannot be brought back. A rule in the house tables stays."];
    if ((await ask(`Discard ${words}?`, lines, "Discard it", "Cancel")) !== "Discard it") return;
    DRAFTS.forget(id);
    if (open().draft === id) location.replace("#/dice?own");
    else draw();
  }

  async function takeOut(/** @type {string} */ name) {
    const lines = ["It leaves the house tables and the Ruling page, for everybody."];
    if ((await ask(`Remove ${name}?`, lines, "Remove it", "Cancel")) !== "Remove it") return;
    Object.assign(library, await api("DELETE", `/own/${encodeURIComponent(name)}`));
    if (open().house === name) keepOpen();
    draw();
  }

  function draw() {
    const master = Boolean(masterToken());
    const examples = library.examples.map(({ name }) => chip("example", name, titleOf(name)));
    const house = library.house.map(({ name }) =>
      chip("house", name, titleOf(name), master ? () => takeOut(name) : undefined),
    );
    const drafts = DRAFTS.all().map(({ id, text, at }) => {
      const when = new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
      const words = `${titleOf(/^rule: *(\S+)/m.exec(text)?.[1] ?? "untitled")}, ${when}`;
      return chip("draft", id, words, () => discard(id, words));
    });
    const onclick = () => download("/own/yaml", "own-rules.yaml").catch(complain);
    if (master && house.length) house.push(h("button", { class: "quiet", onclick }, "Download all"));
    // The row is there from the start, or the first key pressed would push the text down.
    if (!drafts.length) drafts.push(h("span", { class: "muted" }, "Whatever you type is kept here."));
    const shelves = Object.entries({ Examples: examples, House: house, Drafts: drafts });
    fill(
      element,
      shelves.map(
        ([title, chips]) =>
          chips.length > 0 && [h("p", { class: "eyebrow" }, title), h("div", { class: "row" }, chips)],
      ),
    );
  }

  draw();
  return { element, draw };
}

function titleOf(/** @type {string} */ name) {
  return spoken(name.replace(/^own\./, ""));
}
