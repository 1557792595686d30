/** What the game master has to hand, and keeping more of it in the house tables. */
import { api } from "../../api/client.js";
import { h, toast } from "../../ui/dom.js";

/** @import { House, Kit, View } from "#answers" */
/** @import { Shape } from "../../forms/shapes.js" */
/** @import { Sheet } from "../../forms/sheet.js" */
/** @typedef {Record<string, Record<string, any>>} Named */

/** @type {(session: import("../session.js").Session) => Promise<Kit>} */
export const kitOf = (session) => session.ask("GET", "/kit");

/** @param {import("../session.js").Session} session */
export const gameOf = (session) => session.ask("GET", "/game");

/** @type {(view: View) => string} */
const houseOf = ({ system }) => `/house/${encodeURIComponent(system)}`;

/**
 * Sets one row of the house tables, or with null takes it out, and leaves the rest alone.
 * @type {(view: View, path: string[], value: object | null) => Promise<House>}
 */
const store = (view, path, value) => api("PATCH", houseOf(view), { edits: [{ path, value }] });

/**
 * A choice among the pieces on the map.
 * @type {(view: View, nothing: string) => Shape}
 */
export function anyPiece({ pieces }, nothing) {
  const choices = pieces.filter(({ out }) => !out).map(({ name }) => name);
  return { kind: "choice", choices, verbatim: true, nothing };
}

/**
 * The buttons that keep a condition or an area under its label, and that forget one.
 * @param {View} view
 * @param {Sheet} sheet
 * @param {(values: Record<string, any>) => object} lasting what of its values holds in any battle
 * @param {() => Promise<unknown>} kept
 */
export function keepButtons(view, sheet, lasting, kept) {
  /** @param {boolean} keeps */
  async function change(keeps) {
    const { label: typed = "", ...values } = sheet.values;
    const label = typed.trim();
    if (!label)
      return sheet.showProblems({ body: { problems: [{ field: ["label"], message: "give it a name" }] } });
    try {
      const { loses = [] } = await store(view, ["effects", label], keeps ? lasting(values) : null);
      const before = loses.length > 0;
      if (!keeps && !before) return toast(`The house tables keep no ${label}.`);
      sheet.clear();
      await kept();
      if (!keeps) toast(`${label} is forgotten. A battle that began with it still has it.`);
      else toast(`${label} is kept in the house tables${before ? ", in place of the old one" : ""}.`);
    } catch (error) {
      sheet.showProblems(error, 2);
    }
  }
  return [
    h("button", { type: "button", onclick: () => change(true) }, "Keep it"),
    h("button", { type: "button", class: "quiet forget", onclick: () => change(false) }, "Forget it"),
  ];
}
