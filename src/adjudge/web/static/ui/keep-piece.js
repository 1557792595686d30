/** Keeping a piece in the house roster. */
import { api } from "../api/client.js";
import { field, fill, h, modal, toast } from "./dom.js";

/**
 * @param {string} name the piece's
 * @param {{piece: string | object, battle?: string, data?: object}} source
 * @param {(kept: {name: string, row: Record<string, any>}) => void} [done]
 */
export function keepPiece(name, source, done) {
  const error = h("p", { class: "error", role: "alert" });
  const replace = h("button", { type: "button", hidden: true, onclick: () => keep(true) }, "Replace it");
  const typed = h("input", { value: name, required: true, maxlength: 80, oninput: () => explain() });
  /** @param {import("../api/client.js").ApiError} [failure] */
  function explain(failure) {
    fill(error, failure?.message);
    replace.hidden = failure?.body.refusals?.[0].reason !== "taken";
  }
  /** @param {boolean} replacing */
  function keep(replacing) {
    return api("POST", "/roster", { ...source, name: typed.value, replace: replacing }).then((kept) => {
      dialog.close();
      toast(`${typed.value} is in the roster.`);
      done?.(kept);
    }, explain);
  }
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return keep(false);
  };
  const dialog = modal(
    "Keep in the roster",
    h(
      "form",
      { class: "stack", onsubmit },
      h(
        "p",
        {},
        "Its figures, crew and token are kept, without its damage. Any scenario or battle can then add it.",
      ),
      field("Name in the roster", typed),
      error,
      h("div", { class: "row" }, h("button", { class: "primary" }, "Keep it"), replace),
    ),
  );
}
