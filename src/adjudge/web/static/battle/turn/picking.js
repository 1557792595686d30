/** A player picks their own piece, where the game master must not see what there is to pick. */
import { fill, h, tick, ticked } from "../../ui/dom.js";

/**
 * @param {HTMLElement} main
 * @param {import("../session.js").Session} session
 * @returns {Promise<void>}
 */
export function askForPiece(main, session) {
  const { view, you } = session.snapshot;
  const choices = view.pieces
    .filter(({ side }) => side === you.side)
    .map(({ id, name, out }) =>
      tick(out ? `${name} (${out})` : name, { type: "radio", name: "piece", value: id, required: true }),
    );
  const pieces = h("fieldset", {}, h("legend", {}, `Which piece of ${you.side} is yours?`), choices);
  const error = h("p", { class: "error", role: "alert" });
  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      return session.remark("/pick", { piece: ticked(pieces)[0] }).then(
        () => resolve(),
        // It was picked in another tab, or the answer to an earlier try was lost.
        ({ status, message }) => (status === 409 ? location.reload() : fill(error, message)),
      );
    }
    const play = h("button", { class: "primary" }, "Play it");
    fill(main, h("form", { class: "card notice", onsubmit }, h("h1", {}, view.title), pieces, error, play));
  });
}
