/** Entering the result of a fight that the game master has run in their own game. */
import { field, fill, h, modal, select } from "../../ui/dom.js";

/**
 * @param {import("../session.js").Session} session
 * @param {import("#answers").OpenResult} result
 */
export function enterResult(session, { title, choices, values }) {
  const choice = select(Object.entries(choices));
  const boxes = values.map(({ value }) => h("input", { type: "number", min: 0, required: true, value }));
  const error = h("p", { class: "error", role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const changed = values.flatMap(({ path, value }, at) =>
      boxes[at].valueAsNumber === value ? [] : [[path, boxes[at].valueAsNumber]],
    );
    const body = { choice: choice.value, values: Object.fromEntries(changed) };
    if (await session.act("/result", body, ({ message }) => fill(error, message))) dialog.close();
  }

  const dialog = modal(
    `The result of ${title}`,
    h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "muted" }, "Play it out in your own game, then say how it ended. Undo takes it back."),
      field("How it ended", choice),
      h(
        "div",
        { class: "abreast" },
        values.map(({ label }, at) => field(label, boxes[at])),
      ),
      error,
      h("button", { class: "primary" }, "Enter the result"),
    ),
  );
}
