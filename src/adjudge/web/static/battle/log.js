/** The battle report. A line with a roll opens into its ruling. */
import { h } from "../lib/dom.js";
import { rulingCard } from "../lib/ruling.js";

/** @import { LogLine } from "../lib/types.js" */

export class Log {
  element = h("div", { class: "log", role: "log", "aria-label": "Battle log", tabindex: 0 });
  /** @type {{line: LogLine, element: HTMLElement}[]} */
  #shown = [];
  /** Whether the reader is at the end, and so wants to stay there. */
  #following = true;

  constructor() {
    const box = this.element;
    box.addEventListener(
      "scroll",
      () => (this.#following = box.scrollHeight - box.scrollTop - box.clientHeight < 60),
    );
    new ResizeObserver(() => this.#follow()).observe(box);
  }

  #follow() {
    if (this.#following) this.element.scrollTop = this.element.scrollHeight;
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
        entry(line),
      );
      this.#shown.push({ line, element });
      this.element.append(element);
    }
    for (const [at, { element }] of this.#shown.entries()) {
      element.classList.toggle("undone", lines[at].undone);
      element.hidden = lines[at].number > upTo;
    }
    this.#follow();
  }
}

/** @param {LogLine} line */
function entry({ text, ruling }) {
  const words = [h("span", { class: "undone-mark" }, "Undone: "), h("span", {}, text)];
  if (!ruling) return h("p", {}, words);
  const details = h("details", {}, h("summary", {}, words));
  details.addEventListener("toggle", () => details.append(rulingCard(ruling)), { once: true });
  details.addEventListener("toggle", () => details.open && details.scrollIntoView({ block: "nearest" }));
  return details;
}
