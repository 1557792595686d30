/** Finding the parts of the manual that have some words. */

/** @typedef {{address: string, title: string, text: string}} Section */

const MOST = 30;
const BEFORE = 60;
const EXCERPT = 200;

/**
 * Cuts a page at its headings.
 * @param {string} page
 * @param {Element[]} parts
 */
export function sectionsOf(page, parts) {
  /** @type {Section[]} */
  const sections = [];
  for (const part of parts) {
    const words = part.textContent?.replace(/\s+/g, " ") ?? "";
    if (part.id) {
      const address = `#/manual?${new URLSearchParams({ page, at: part.id })}`;
      sections.push({ address, title: sections.length ? `${sections[0].title}: ${words}` : words, text: "" });
    } else sections[sections.length - 1].text += ` ${words}`;
  }
  return sections;
}

/**
 * The sections that have every word, those with them in the title first.
 * @param {Section[]} sections
 * @param {string} typed
 */
export function found(sections, typed) {
  const words = typed.toLowerCase().split(/\s+/);
  const count = (/** @type {string} */ text) =>
    words.filter((word) => text.toLowerCase().includes(word)).length;
  return sections
    .filter(({ title, text }) => count(title + text) === words.length)
    .sort((first, second) => count(second.title) - count(first.title))
    .slice(0, MOST)
    .map(({ address, title, text }) => ({ address, title, excerpt: around(text, words[0]) }));
}

/**
 * @param {string} text
 * @param {string} word
 */
function around(text, word) {
  const start = text.lastIndexOf(" ", text.toLowerCase().indexOf(word) - BEFORE);
  const end = text.indexOf(" ", start + EXCERPT);
  return `${start > 0 ? "…" : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
}
