/** Questions that are asked before something is replaced, removed or named. */

import { field, h, modal } from "./dom.js";

/**
 * The answer that is pressed, or nothing if the question is closed. The first is the usual one.
 * @param {string} title
 * @param {(string | false)[]} lines
 * @param {string[]} answers
 * @returns {Promise<string | undefined>}
 */
export function ask(title, lines, ...answers) {
  return new Promise((resolve) => {
    const button = (/** @type {string} */ words, /** @type {number} */ index) => {
      const onclick = () => {
        resolve(words);
        dialog.close();
      };
      return h("button", { class: index === 0 && "primary", onclick }, words);
    };
    const dialog = modal(
      title,
      h(
        "div",
        { class: "stack question" },
        lines.map((line) => line && h("p", {}, line)),
        h("div", { class: "row" }, answers.map(button)),
      ),
    );
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * The name that is typed, or nothing if the question is closed.
 * @param {string} title
 * @param {string} verb
 * @param {object} options
 * @param {string} [options.start]
 * @param {(name: string) => Promise<unknown>} options.use An error from it is shown, and the question stays.
 * @param {HTMLElement | false} [options.more]
 * @returns {Promise<string | undefined>}
 */
export function askName(title, verb, { start = "", use, more }) {
  const box = h("input", { required: true, pattern: ".*\\S.*", maxlength: 60, value: start });
  const [trouble, go] = [h("p", { class: "error", role: "alert" }), h("button", { class: "primary" }, verb)];
  return new Promise((resolve) => {
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      go.disabled = true;
      try {
        await use(box.value.trim());
        dialog.close();
        resolve(box.value.trim());
      } catch (error) {
        trouble.textContent = /** @type {Error} */ (error).message;
        go.disabled = false;
      }
    };
    const form = h("form", { class: "stack", onsubmit }, field("Its name", box), more, trouble, go);
    const dialog = modal(title, form);
    dialog.addEventListener("close", () => resolve(undefined));
    box.focus();
    box.select();
  });
}
