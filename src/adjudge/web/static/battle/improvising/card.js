/** What a piece's card shows of its conditions, and what the game master can do to it from there. */
import { field, fill, h, select } from "../../ui/dom.js";
import { conditionTool } from "./conditions.js";
import { oneTapAway } from "../../forms/sheet.js";

/** @import { Session } from "../session.js" */
/** @import { Piece } from "#answers" */
/** @import { Panel, Tool } from "./panel.js" */

const AMOUNTS = ["1", "2", "3", "5", "10", "20", "1d6", "2d6", "4d6"];

/** @type {(piece: Piece, master: Session | null) => HTMLElement} */
export function conditionList({ id, conditions }, master) {
  const rows = conditions.map(({ label, text }) => {
    const onclick = () => master?.act("/lift", { name: id, label });
    const lift = h(
      "button",
      { class: "quiet", "data-key": `lift ${label}`, "aria-label": `Lift ${label}`, onclick },
      "Lift",
    );
    return h("li", {}, h("span", {}, text), master && lift);
  });
  return h("ul", { class: "conditions plain", "aria-label": "Its conditions" }, rows);
}

/** @type {(panel: Panel, piece: Piece) => HTMLElement} */
export function quickTools(panel, piece) {
  /** @type {[string, string, import("./panel.js").Maker][]} */
  const tools = [
    ["Damage", `Damage ${piece.name}`, () => amountTool(panel, piece, "Damage")],
    ["Heal", `Heal ${piece.name}`, () => amountTool(panel, piece, "Heal")],
    ["Condition", `A condition on ${piece.name}`, () => conditionTool(panel, piece)],
  ];
  const buttons = tools.map(([words, heading, make]) =>
    h("button", { "data-key": words, onclick: () => panel.open(heading, make) }, words),
  );
  return h("div", { class: "row" }, buttons);
}

/** @type {(session: Session, piece: Piece) => HTMLElement} */
export function sidePicker(session, { id, side }) {
  async function onchange() {
    if (!(await session.act("/overrule", { path: `${id}.side`, value: sides.value }))) sides.value = side;
  }
  const sides = select(
    session.snapshot.view.sides.map(({ name }) => [name, name]),
    { value: side, "data-key": "side", onchange },
  );
  return field("Fights for", sides);
}

/** @type {(panel: Panel, piece: Piece, deed: "Damage" | "Heal") => Tool} */
function amountTool(panel, { id }, deed) {
  const amount = h("input", {
    "aria-label": "Amount",
    placeholder: "A number, or dice",
    autocomplete: "off",
    autocapitalize: "off",
    "data-first": true,
  });
  const error = h("p", { class: "error", role: "alert" });
  /** @param {string} by */
  const send = (by) =>
    panel.act(`/${deed.toLowerCase()}`, { name: id, amount: by }, ({ message }) => fill(error, message));

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return send(amount.value);
  }

  const line = h("div", { class: "one-line" }, amount, h("button", { class: "primary" }, deed));
  return {
    element: h("form", { class: "stack", onsubmit }, oneTapAway("Amounts", AMOUNTS, send), line, error),
  };
}
