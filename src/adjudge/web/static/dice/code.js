/** A box for notation, which grows with its text and marks a mistake where it stands. */

import { fill, h } from "../ui/dom.js";

/** @typedef {[start: number, end: number]} Span Of a text, in the units that JavaScript counts. */

/** @param {import("../ui/dom.js").Props & {oninput: () => void}} props the text area's */
export function codeBox(props) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
  const box = h("textarea", { rows: 1, ...plain, ...props });
  // A text area cannot mark its own text, so an unseen copy behind it carries the mark.
  const copy = h("div", { "aria-hidden": "true" });

  /** @param {Span} [span] */
  function draw([start, end] = [-1, -1]) {
    let next = 0;
    const lines = box.value.split("\n").map((line) => {
      const [from, to] = [start - next, end - next];
      next += line.length + 1;
      if (from < 0 || from > line.length) return h("div", {}, line);
      const marked = h("mark", {}, line.slice(from, to) || " ");
      return h("div", { class: "faulty" }, line.slice(0, from), marked, line.slice(to));
    });
    fill(copy, lines);
  }
  box.addEventListener("input", () => draw());
  draw();

  return {
    element: h("div", { class: "code" }, copy, box),
    box,
    /**
     * @param {boolean} faulty
     * @param {Span} [span] where, if that is known
     */
    mark(faulty, span) {
      box.ariaInvalid = faulty ? "true" : null;
      draw(span);
    },
    /** Select the marked place, and bring it into view, which a box that grows with its text does not. */
    show(/** @type {Span} */ span) {
      box.focus({ preventScroll: true });
      box.setSelectionRange(...span);
      copy.children[box.value.slice(0, span[0]).split("\n").length - 1].scrollIntoView({ block: "center" });
    },
  };
}
