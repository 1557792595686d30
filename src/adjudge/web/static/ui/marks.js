/** The marks that say whose each number is. */
import { h } from "./dom.js";

/**
 * By the word that the server sends. People read `house` as "stand-in", since a house file holds their own values.
 * @type {Record<string, {name: string, meaning: string}>}
 */
export const MARKS = {
  published: { name: "published", meaning: "the game's author gives this number" },
  reading: { name: "reading", meaning: "the author's text is unclear, and this is how we read it" },
  house: { name: "stand-in", meaning: "we chose it, since the author's number was not at hand" },
  yours: { name: "yours", meaning: "you gave it, in a scenario, in your tables or as referee" },
};
const MARGIN = 8; // pixels

/**
 * A mark, which explains itself when it is tapped.
 * @param {string} provenance
 * @param {string} [source] where the number was found
 */
export function mark(provenance, source) {
  const { name, meaning } = MARKS[provenance];
  const button = h(
    "button",
    {
      type: "button",
      class: `mark ${provenance}`,
      // A table has hundreds of marks, which would bury its boxes for Tab.
      tabindex: -1,
      onclick: () =>
        explain(button, [h("p", {}, h("b", {}, name), `: ${meaning}.`), cited(provenance, source)]),
    },
    name,
  );
  return button;
}

/** Every mark with its meaning. */
export function legend() {
  return h(
    "ul",
    { class: "plain key", "aria-label": "Marks" },
    Object.entries(MARKS).map(([word, { meaning }]) => h("li", {}, mark(word), ` ${meaning}`)),
  );
}

/**
 * Only the author's numbers have a source to look up.
 * @type {(provenance: string, source?: string) => import("./dom.js").Child}
 */
const cited = (provenance, source) =>
  source && ["published", "reading"].includes(provenance) && h("p", { class: "source" }, `Source: ${source}`);

/**
 * Shows a note beside a mark, until the next press, key or scroll.
 * @param {HTMLElement} button
 * @param {import("./dom.js").Child} words
 */
function explain(button, words) {
  const note = h("div", { class: "mark-note", role: "status", "aria-label": "About this mark" }, words);
  // Only what is inside a modal dialog shows above it.
  (button.closest("dialog") ?? document.body).append(note);
  const [at, size] = [button.getBoundingClientRect(), note.getBoundingClientRect()];
  const below = at.bottom + MARGIN;
  note.style.top = `${below + size.height < innerHeight ? below : at.top - size.height - MARGIN}px`;
  note.style.left = `${Math.max(MARGIN, Math.min(at.right, innerWidth - MARGIN) - size.width)}px`;
  const shown = new AbortController();
  const close = () => {
    note.remove();
    shown.abort();
  };
  for (const event of ["pointerdown", "keydown", "wheel", "hashchange"])
    addEventListener(event, close, { capture: true, signal: shown.signal });
}
