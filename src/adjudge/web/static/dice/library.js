/** The texts that there are to open, of rules or of games: the examples, the house's, and this browser's drafts. */

import { api, download, masterToken } from "../api/client.js";
import { complain, fill, h, toast } from "../ui/dom.js";
import { orKept } from "../ui/kept-params.js";
import { ask } from "../ui/questions.js";
import { titleOf, listed, spoken } from "../ui/words.js";

/** @typedef {Record<string, string>} Source The part of an address that names a text. */
/** @typedef {{name: string, text: string, callers?: string[]}} Kept As the house has it. */
/** @typedef {{examples: Kept[], house: Kept[]}} Library */
/**
 * @typedef {object} Kind What sort of thing the texts are.
 * @property {string} noun
 * @property {string} route Lists them, and keeps each under its name.
 * @property {import("../ui/stored-drafts.js").DraftStore} drafts
 * @property {(source: Source) => string} address
 * @property {RegExp} name Finds the name in a text, sound or not.
 * @property {string} removal What it means to take one out of the house.
 * @property {string} [all] The name of a file that holds all of the house's, if there is one.
 */

/**
 * The text that an address names; or else the one last open in this tab, the latest draft, or the first example.
 * @param {Kind} kind
 * @param {Library} library
 * @param {URLSearchParams} params
 * @returns {{text: string, source: Source, was?: Kept}}
 */
export function opening({ noun, drafts }, { examples, house }, params) {
  const shelves = {
    draft: drafts.all().map(({ id, text, was }) => ({ name: id, text, was })),
    example: examples.map(({ name, text }) => ({ name, text, was: undefined })),
    house: house.map(({ name, text }) => ({ name, text, was: { name, text } })),
  };
  const text = params.get("text");
  if (text !== null) return { text, source: { text } };
  for (const asked of [params, orKept(`open ${noun}`, new URLSearchParams(), "")]) {
    for (const [shelf, texts] of Object.entries(shelves)) {
      const named = texts.find(({ name }) => name === asked.get(shelf));
      if (named) return { text: named.text, source: { [shelf]: named.name }, was: named.was };
      if (asked === params && params.has(shelf)) toast(`That ${noun} is not in this browser or this house.`);
    }
  }
  const [draft] = shelves.draft;
  if (draft) return { text: draft.text, source: { draft: draft.name }, was: draft.was };
  return { text: examples[0].text, source: { example: examples[0].name } };
}

/**
 * Save a text to the house tables. If that would replace any but the one that it `was`, the user is asked.
 * Gives whether it was saved.
 * @param {Kind} kind
 * @param {Kept} kept
 * @param {Kept} [was]
 */
export async function keepInHouse({ route }, { name, text }, was) {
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
 * @param {Kind} kind
 * @param {Library} library
 * @param {() => Source} open Which text is in the editor.
 * @param {() => void} keepOpen Makes a draft of it.
 */
export function shelvesPanel(kind, library, open, keepOpen) {
  const { noun, route, drafts } = kind;
  const element = h("nav", { class: "rule-shelves", "aria-label": `${spoken(noun)}s to open` });

  /** @type {(shelf: string, name: string, words: string, remove?: () => Promise<void>) => HTMLElement} */
  const chip = (shelf, name, words, remove) => {
    const link = { href: kind.address({ [shelf]: name }), "aria-current": open()[shelf] === name && "true" };
    const cross = {
      class: "quiet",
      "aria-label": `Remove ${words}`,
      onclick: () => remove?.().catch(complain),
    };
    return h("span", { class: "rule-chip" }, h("a", link, words), remove && h("button", cross, "✕"));
  };

  async function discard(/** @type {string} */ id, /** @type {string} */ words) {
    const lines = [`This browser's draft cannot be brought back. A ${noun} in the house tables stays.`];
    if ((await ask(`Discard ${words}?`, lines, "Discard it", "Cancel")) !== "Discard it") return;
    drafts.forget(id);
    if (open().draft === id) location.replace(kind.address({}));
    else draw();
  }

  async function takeOut(/** @type {string} */ name) {
    Object.assign(library, await api("GET", route));
    const callers = library.house.find((each) => each.name === name)?.callers ?? [];
    const lines = [
      kind.removal,
      callers.length > 0 && `It is called by ${listed(callers)}, which would stop working.`,
    ];
    if ((await ask(`Remove ${name}?`, lines, "Remove it", "Cancel")) !== "Remove it") return;
    Object.assign(library, await api("DELETE", `${route}/${encodeURIComponent(name)}`));
    if (open().house === name) keepOpen();
    draw();
  }

  function draw() {
    const master = Boolean(masterToken());
    const examples = library.examples.map(({ name }) => chip("example", name, titleOf(name)));
    const house = library.house.map(({ name }) =>
      chip("house", name, titleOf(name), master ? () => takeOut(name) : undefined),
    );
    const typed = drafts.all().map(({ id, text, at }) => {
      const when = new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
      const words = `${titleOf(kind.name.exec(text)?.[1] ?? "untitled")}, ${when}`;
      return chip("draft", id, words, () => discard(id, words));
    });
    const onclick = () => download(`${route}/yaml`, kind.all ?? "").catch(complain);
    if (kind.all && master && house.length)
      house.push(h("button", { class: "quiet", onclick }, "Download all"));
    // The row is there from the start, or the first key pressed would push the text down.
    if (!typed.length) typed.push(h("span", { class: "muted" }, "Whatever you type is kept here."));
    const shelves = Object.entries({ Examples: examples, House: house, Drafts: typed });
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
