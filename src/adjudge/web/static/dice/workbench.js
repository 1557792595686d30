/** The text of a rule or of a game: typed with its mistakes marked, kept as a draft, and saved to the house. */

import { api } from "../api/client.js";
import { told } from "../forms/problems.js";
import { fill, h } from "../ui/dom.js";
import { keepParams } from "../ui/kept-params.js";
import { StoredDraft } from "../ui/stored-drafts.js";
import { sentence } from "../ui/words.js";
import { codeBox } from "./code.js";
import { keepInHouse, opening, shelvesPanel } from "./library.js";
import { lineAt, placeIn } from "./places.js";

/** @import { Problem } from "#answers" */
/** @import { Kind, Library } from "./library.js" */

export class Workbench {
  /** @type {Record<string, string>} What the address holds besides the text's source. */
  link = {};
  #main;
  #kind;
  #library;
  #was;
  #draft;
  #code;
  #trouble = h("div", { class: "stack", id: "text-trouble", "aria-live": "polite" });

  /**
   * @param {HTMLElement} main
   * @param {URLSearchParams} params `example`, `house`, `draft` or `text`
   * @param {Kind} kind
   * @param {Library} library
   * @param {() => void} typed
   */
  constructor(main, params, kind, library, typed) {
    const { text, source, was } = opening(kind, library, params);
    this.#main = main;
    this.#kind = kind;
    this.#library = library;
    this.#was = was;
    this.source = source;
    this.#draft = new StoredDraft(kind.drafts, source.draft);
    this.#code = codeBox({
      value: text,
      "aria-label": `The ${kind.noun}, in YAML`,
      "aria-describedby": this.#trouble.id,
      oninput: () => {
        this.#keepDraft();
        typed();
      },
    });
    this.shelves = shelvesPanel(
      kind,
      library,
      () => this.source,
      () => this.#keepDraft(),
    );
  }

  get text() {
    return this.#code.box.value;
  }

  set text(text) {
    if (text === this.text) return;
    this.#code.box.value = text;
    this.#code.mark(false);
    this.#keepDraft();
  }

  /** The card that holds the text. */
  card(/** @type {import("../ui/dom.js").Child} */ tools) {
    const head = h(
      "div",
      { class: "card-head" },
      h("h2", {}, `The ${this.#kind.noun}`),
      h("div", { class: "row" }, tools),
    );
    return h("section", { class: "card stack definition" }, head, this.#code.element, this.#trouble);
  }

  /** Make a reload, or a return from another screen, come back to this text. */
  remember() {
    if (!this.#main.isConnected) return;
    keepParams(`open ${this.#kind.noun}`, this.source);
    history.replaceState(null, "", this.#kind.address({ ...this.source, ...this.link }));
  }

  /** Show what is wrong, each thing at its place, and what is only odd. */
  showProblems(/** @type {Problem[]} */ problems, /** @type {string[]} */ remarks = []) {
    const { text } = this;
    const places = problems.map((problem) => placeIn(text, problem));
    this.#code.mark(problems.length > 0, places[0]);
    const notes = problems.map((problem, index) => {
      const place = places[index];
      if (!place) return h("p", { class: "error" }, told(problem));
      const onclick = () => this.#code.show(place);
      const words = problem.offset === undefined ? told(problem) : sentence(problem.message);
      return h("p", { class: "error" }, h("button", { onclick }, `Line ${lineAt(text, place)}`), " ", words);
    });
    fill(
      this.#trouble,
      notes,
      remarks.map((remark) => h("p", { class: "warning" }, sentence(remark))),
    );
  }

  /** Save the text to the house tables. Gives whether it was saved. */
  async save(/** @type {string} */ name) {
    const kept = { name, text: this.text };
    if (!(await keepInHouse(this.#kind, kept, this.#was))) return false;
    this.#was = kept;
    if (this.text === kept.text) {
      this.source = { house: name };
      this.#draft.put(null);
      this.remember();
    } else this.#keepDraft();
    Object.assign(this.#library, await api("GET", this.#kind.route));
    this.shelves.draw();
    return true;
  }

  #keepDraft() {
    this.#draft.put({ text: this.text, was: this.#was });
    if (this.source.draft !== this.#draft.id) {
      this.source = { draft: this.#draft.id };
      this.remember();
    }
    this.shelves.draw();
  }
}
