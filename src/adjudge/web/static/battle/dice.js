/** Asking for the faces of real dice. */
import { h, modal } from "../lib/dom.js";

/**
 * @param {{count: number, sides: number, purpose: string}} need
 * @returns {Promise<number[] | null>} null if the player thinks better of the order
 */
export function askForDice({ count, sides, purpose }) {
  const faces = Array.from({ length: count }, (_, at) =>
    h("input", {
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: sides,
      required: true,
      autofocus: at === 0,
      "aria-label": `Die ${at + 1}`,
      // Percentile dice show 100 as 00.
      oninput: () => sides === 100 && faces[at].value === "00" && (faces[at].value = "100"),
    }),
  );
  const dialog = modal(
    `Roll ${count}d${sides}`,
    h(
      "form",
      { class: "stack", method: "dialog" },
      h("p", {}, purpose),
      h("div", { class: "row faces" }, faces),
      h("button", { class: "primary", value: "rolled" }, "Use these dice"),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () =>
      resolve(dialog.returnValue ? faces.map((face) => face.valueAsNumber) : null),
    ),
  );
}
