/** Talk and pointing, and the buttons that such lines have in the log. */
import { complain, fill, h } from "../../ui/dom.js";
import { cue } from "../../forms/sheet.js";

/** @import { LogLine } from "#answers" */
/** @import { Panel, Tool } from "./panel.js" */

/** @type {(panel: Panel) => Tool} */
export function talkTool({ session }) {
  const words = h("input", {
    "aria-label": "Say something",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    "data-first": true,
  });
  const error = h("p", { class: "error", role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = words.value;
    if (!text.trim()) return;
    try {
      await session.remark("/talk", { text });
      // More may have been typed meanwhile.
      if (words.value.startsWith(text)) words.value = words.value.slice(text.length);
      fill(error);
    } catch (failure) {
      fill(error, /** @type {Error} */ (failure).message);
    }
  }

  const line = h("div", { class: "one-line" }, words, h("button", { class: "primary" }, "Say"));
  return { element: h("form", { class: "stack", onsubmit }, line, error) };
}

/** @type {(panel: Panel) => Tool} */
export function pointTool(panel) {
  const element = cue();
  fill(element, "Tap the map, and everybody sees where.");
  return {
    element,
    tap: (place, piece) =>
      panel.session.remark("/point", { at: panel.meant(place, piece) }).then(() => panel.close(), complain),
  };
}

/**
 * @type {(panel: Panel, line: LogLine) => HTMLElement | false}
 */
export function lineButtons(panel, line) {
  const { session } = panel;
  const strike = () => session.remark("/retract", { number: line.number }).catch(complain);
  const buttons = [
    line.area && h("button", { class: "quiet", onclick: () => panel.show(line) }, "Show"),
    line.may_retract &&
      h(
        "button",
        { class: "quiet strike", "aria-label": "Strike it out", title: "Strike it out", onclick: strike },
        "✕",
      ),
  ];
  return buttons.some(Boolean) && h("span", { class: "line-buttons" }, buttons);
}
