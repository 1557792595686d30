/** The battle report. A line with a roll opens into its ruling. */
import { complain, h } from "../ui/dom.js";
import { rulingCard } from "../ui/ruling.js";

/** @import { LogLine, Ruling } from "#answers" */

export class Log {
  element = h("div", { class: "log", role: "log", "aria-label": "Battle log", tabindex: 0 });
  /** @type {{line: LogLine, element: HTMLElement}[]} */
  #shown = [];
  /** Whether the reader is at the end, and so wants to stay there. */
  #following = true;

  /** Where the log last scrolled to by itself, which says nothing of what the reader wants. */
  #scrolledTo = 0;
  /**
   * A ruling that was just opened, which stays in sight until the next line comes.
   * @type {Element | null}
   */
  #opened = null;

  /**
   * @param {(line: LogLine) => HTMLElement | false} buttonsFor
   * @param {(line: LogLine) => Promise<Ruling>} rulingOf fetches that of an abridged line
   */
  constructor(buttonsFor, rulingOf) {
    this.rulingOf = rulingOf;
    this.buttonsFor = buttonsFor;
    const box = this.element;
    box.addEventListener("scroll", () => {
      if (box.scrollTop === this.#scrolledTo) return;
      this.#following = box.scrollHeight - box.scrollTop - box.clientHeight < 60;
      this.#scrolledTo = NaN;
      this.#opened = null;
    });
    box.addEventListener("click", (event) => this.#toggle(event));
    new ResizeObserver(() => this.#follow()).observe(box);
  }

  toEnd() {
    this.#following = true;
    this.#opened = null;
    this.#follow();
  }

  /**
   * Opens or shuts a ruling there and then, before the log can take its new height for news.
   * @param {MouseEvent} event
   */
  #toggle(event) {
    const details = event.target instanceof Element && event.target.closest("summary")?.closest("details");
    if (!details) return;
    event.preventDefault();
    details.open = !details.open;
    this.#opened = details.open ? details : null;
    this.#follow();
    this.#opened?.scrollIntoView({ block: "nearest" });
    this.#scrolledTo = this.element.scrollTop;
  }

  #follow() {
    if (!this.#following || this.#opened) return;
    this.element.scrollTop = this.element.scrollHeight;
    this.#scrolledTo = this.element.scrollTop;
  }

  /**
   * Adds only what is new, so that open rulings stay open and a screen reader hears each line once.
   * @param {LogLine[]} lines
   * @param {number} upTo the last entry that has happened, in a replay
   */
  draw(lines, upTo) {
    const differs = this.#shown.findIndex(
      ({ line }, at) => line.text !== lines[at]?.text || line.number !== lines[at].number,
    );
    for (const { element } of differs < 0 ? [] : this.#shown.splice(differs)) element.remove();
    for (const line of lines.slice(this.#shown.length)) {
      const opens = line.round > 0 && line.round !== this.#shown.at(-1)?.line.round;
      const element = h(
        "div",
        {},
        opens && h("h3", { class: "eyebrow" }, `Round ${line.round}`),
        this.buttonsFor(line),
        entry(line, this.rulingOf),
      );
      this.#shown.push({ line, element });
      this.element.append(element);
      this.#opened = null;
    }
    for (const [at, { element }] of this.#shown.entries()) {
      element.classList.toggle("undone", lines[at].undone);
      element.hidden = lines[at].number > upTo;
    }
    this.#follow();
  }
}

/** @param {LogLine} line */
export function lineInWords({ kind, text, player, real_dice }) {
  if (kind === "talk") return h("span", { class: "talk" }, text);
  return [
    text,
    player && [" ", h("span", { class: "player" }, player)],
    real_dice && !kind && [" ", h("small", { class: "muted" }, "(real dice)")],
  ];
}

/** @type {(line: LogLine, rulingOf: Log["rulingOf"]) => HTMLElement} */
function entry(line, rulingOf) {
  const { ruling } = line;
  const words = [h("span", { class: "undone-mark" }, "Undone: "), h("span", {}, lineInWords(line))];
  if (!ruling) return h("p", {}, words);
  const summary = h("summary", {}, words);
  /** @param {Ruling} whole */
  function show(whole) {
    if (!summary.nextSibling) summary.after(rulingCard(whole));
  }
  summary.addEventListener("click", () => {
    if ("steps" in ruling) show(ruling);
    else if (!summary.nextSibling) rulingOf(line).then(show, complain);
  });
  return h("details", {}, summary);
}
