/** Those who are aboard the piece that is being edited: adding them, their stations and their figures. */

import { fold, h, modal } from "../ui/dom.js";
import { field, fields } from "../forms/form.js";
import { only } from "../forms/shapes.js";
import { append, within } from "../forms/slots.js";
import { pieceLabel, spoken } from "../ui/words.js";

/** @import { Editing, Path } from "./editing.js" */
/** @import { Shape } from "../forms/shapes.js" */

/**
 * @param {Editing} editing
 * @param {Path} carrier
 * @param {object[]} passengers
 */
export function embark(editing, carrier, passengers) {
  editing.open(carrier);
  editing.act(() => passengers.forEach((each) => append(editing.slot([...carrier, "aboard"]), each)));
}

/**
 * @param {Editing} editing
 * @param {() => void} paste opens the box for stat blocks
 * @param {(row: Record<string, any>) => string} rowSummary
 */
export function aboardSection(editing, paste, rowSummary) {
  const shape = editing.passengerShape;
  if (!shape) return null;
  const { piece, name, path } = editing.pieces[editing.number];
  const stations = editing.stations[editing.placed[editing.number]?.id] ?? {};

  function choose() {
    const add = (/** @type {object} */ passenger) => {
      dialog.close();
      embark(editing, path, [passenger]);
    };
    const rows = Object.entries(shape?.rows ?? {}).filter(([type]) => !editing.pieceShape.rows?.[type]);
    const entries = rows.map(([type, row]) =>
      h(
        "button",
        { onclick: () => add({ type }) },
        h("b", {}, spoken(type)),
        h("span", { class: "muted" }, rowSummary(row)),
      ),
    );
    const onclick = () => {
      dialog.close();
      paste();
    };
    const dialog = modal(
      `Put aboard ${name}`,
      editing.game.imports && h("p", {}, h("button", { onclick }, "Paste a stat block")),
      h("div", { class: "roster", role: "group", "aria-label": "Roster" }, entries),
    );
  }

  /** @type {(passenger: any, index: number) => HTMLElement} */
  function row(passenger, index) {
    const [slot, called] = [editing.slot([...path, "aboard", index]), pieceLabel(passenger)];
    const choices = [...new Set([...Object.keys(stations), passenger.station].filter(Boolean))];
    const remove = () => editing.act(() => slot.set(undefined));
    const figures = only(/** @type {Shape} */ (shape), (key) => !["name", "station"].includes(key));
    return h(
      "div",
      { class: "item frame stack", role: "group", "aria-label": called, "data-path": slot.path.join(".") },
      h(
        "div",
        { class: "entries" },
        field(
          { kind: "text", fallback: pieceLabel({ type: passenger.type }) },
          within(slot, "name"),
          editing,
        ),
        field({ kind: "choice", choices, nothing: "None" }, within(slot, "station"), editing),
      ),
      fold(`figures ${slot.path}`, "Figures", fields(figures, slot, editing)),
      h("button", { class: "remove", "aria-label": `Remove ${called}`, onclick: remove }, "×"),
    );
  }

  return h(
    "section",
    { class: "muster aboard stack", "aria-label": "Aboard", "data-path": [...path, "aboard"].join(".") },
    h("h3", {}, "Aboard"),
    piece.aboard?.map(row),
    h("div", {}, h("button", { class: "add", "data-key": "embark", onclick: choose }, "+ Add hero")),
  );
}
