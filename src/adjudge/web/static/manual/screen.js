/** The manual: a page beside its contents, and a search through all of it. */
import { fill, h } from "../ui/dom.js";
import { found, sectionsOf } from "./search.js";

/** @typedef {Record<string, {title: string, html: string}>} Manual */

const CONTENTS = "README";
/** @type {Manual | undefined} */
let manual;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `page`, and the heading that it opens `at`
 */
export async function show(main, params) {
  const pages = (manual ??= await fetched());
  const name = params.get("page") ?? CONTENTS;
  if (!Object.hasOwn(pages, name)) throw new Error("The manual has no such page.");
  const article = h("article", { class: "card" }, ...parsed(pages[name].html));
  const results = h("section", { class: "card stack", "aria-label": "Results", hidden: true });
  for (const wide of article.querySelectorAll("table, pre")) wide.setAttribute("tabindex", "0");
  /** @type {ReturnType<typeof sectionsOf> | undefined} */
  let sections;

  function search() {
    const words = box.value.trim();
    article.hidden = !(results.hidden = !words);
    sections ??= Object.entries(pages).flatMap(([page, { html }]) => sectionsOf(page, parsed(html)));
    const items = found(sections, words).map(({ address, title, excerpt }) =>
      h("li", {}, h("a", { href: address, onclick: clear }, title), h("p", { class: "muted" }, excerpt)),
    );
    const count = h("p", { role: "status" }, items.length ? "" : "Nothing in the manual has those words.");
    fill(results, count, h("ul", { class: "plain stack" }, items));
  }
  /** A link to the place that is already open would not draw the screen again. */
  function clear() {
    box.value = "";
    search();
  }
  const label = "Search the manual";
  const box = h("input", { type: "search", "aria-label": label, placeholder: label, oninput: search });

  document.title = `${pages[name].title} · Adjudge`;
  const back = name !== CONTENTS && h("a", { class: "button", href: "#/manual" }, "Contents");
  const side = h(
    "div",
    { class: "manual-side" },
    h("div", { class: "row" }, back, box),
    contents(pages, name),
  );
  fill(main, h("div", { class: "manual" }, side, article, results));
  const heading = [...article.querySelectorAll("[id]")].find(({ id }) => id === params.get("at"));
  if (heading) heading.scrollIntoView();
  else scrollTo(0, 0);
}

/** @returns {Promise<Manual>} */
async function fetched() {
  const answer = await fetch("manual.json");
  if (!answer.ok) throw new Error("The manual could not be fetched.");
  return answer.json();
}

/**
 * The manual is the project's own text, which the server renders with no raw HTML allowed.
 * @param {string} html
 */
function parsed(html) {
  return [...new DOMParser().parseFromString(html, "text/html").body.children];
}

/**
 * The headings and links of the first page, without its descriptions.
 * @param {Manual} pages
 * @param {string} open
 */
function contents(pages, open) {
  const parts = parsed(pages[CONTENTS].html).flatMap((part) => {
    if (part.matches("h2")) return [h("p", { class: "eyebrow" }, part.textContent)];
    const links = [...part.querySelectorAll("td:first-child a")];
    for (const link of links) if (link.getAttribute("href")?.endsWith(`=${open}`)) link.ariaCurrent = "page";
    return links;
  });
  return h("nav", { "aria-label": "Contents" }, parts);
}
