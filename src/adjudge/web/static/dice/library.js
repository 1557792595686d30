/** The rules that there are to open: the examples, the house's, and this browser's drafts. */

import { api, download, masterToken } from "../api/client.js";
import { complain, fill, h, toast } from "../ui/dom.js";
import { orKept } from "../ui/kept-params.js";
import { address } from "../ui/parts.js";
import { ask } from "../ui/questions.js";
import { DraftStore } from "../ui/stored-drafts.js";
import { listed, spoken } from "../ui/words.js";

/** @import { OwnRules } from "#answers" */

/** @typedef {Record<string, string>} Source The part of an address that names a text. */

/** @typedef {{name: string, text: string}} Kept As the house has it. */

export const LAST_OPEN = "own rule";
export const DRAFTS = new DraftStore("adjudge.rule");

export function ownAddress(/** @type {Source} */ params) {
  return address("dice", { own: "", ...params });
}

/**
 * The text that an address names; or else the one last open in this tab, the latest draft, or the first example.
 * @returns {{text: string, source: Source, was?: Kept}}
 */
export function opening(/** @type {OwnRules} */ { examples, house }, /** @type {URLSearchParams} */ params) {
  const kinds = {
    draft: DRAFTS.all().map(({ id, text, was }) => ({ name: id, text, was })),
    example: examples.map(({ name, text }) => ({ name, text, was: undefined })),
    house: house.map(({ name, text }) => ({ name, text, was: { name, text } })),
  };
  const text = params.get("text");
  if (text !== null) return { text, source: { text } };
  for (const asked of [params, orKept(LAST_OPEN, new URLSearchParams(), "")]) {
    for (const [kind, rules] of Object.entries(kinds)) {
      const named = rules.find(({ name }) => name === asked.get(kind));
      if (named) return { text: named.text, source: { [kind]: named.name }, was: named.was };
      if (asked === params && params.has(kind))
        toast("That rule is not here. To share a rule, press “Link to this”.");
    }
  }
  const [draft] = kinds.draft;
  if (draft) return { text: draft.text, source: { draft: draft.name }, was: draft.was };
  return { text: examples[0].text, source: { example: examples[0].name } };
}

/**
 * Save a text to the house tables. If that would replace any but the one that it `was`, the user is asked.
 * Gives whether it was saved.
 * @param {string} route
 * @param {Kept} kept
 * @param {Kept} [was]
 */
export async function keepInHouse(route, { name, text }, was) {
  const put = (/** @type {object} */ how) =>
    api("PUT", `${route}/${encodeURIComponent(name)}`, { text, ...how });
  try {
    await put({ replaces: was?.name === name ? was.text : null });
  } catch (error) {
    const { status, message } = /** @type {any} */ (error);
    if (status !== 409) throw error;
    if ((await ask(`Replace ${name}?`, [message], "Replace it", "Cancel")) !== "Replace it") return false;
    await put({ anyway: true });
  }
  return true;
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
    Object.assign(library, await api("GET", "/own"));
    const callers = library.house.find((each) => each.name === name)?.callers ?? [];
    const lines = [
      "It leaves the house tables and the Ruling page, for everybody.",
      callers.length > 0 && `It is called by ${listed(callers)}, which would stop working.`,
    ];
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
