/** Asking for the faces of real dice. What is typed is kept in the browser until its roll is over. */
import { fill, h } from "../../ui/dom.js";
import { facesForm } from "../../ui/faces.js";

/** @import { DiceToRoll } from "../../ui/faces.js" */
/** @import { Session } from "../session.js" */

export class DiceTray {
  element = h("div", { class: "dice-tray" });
  #shown = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** A form stays untouched for as long as its roll is awaited. Says whether a new one asks this person. */
  draw() {
    const { you, view, asked } = this.session.snapshot;
    const shown = JSON.stringify([you.may_roll && [asked, view.pending], you.to_roll]);
    if (shown === this.#shown) return false;
    this.#shown = shown;
    if (!you.may_roll || !view.pending) fill(this.element);
    else if (you.to_roll) fill(this.element, this.#form(view.pending));
    else if (you.master)
      fill(this.element, h("details", {}, h("summary", {}, "Roll for them"), this.#form(view.pending)));
    else fill(this.element);
    return you.to_roll;
  }

  /** @param {DiceToRoll} dice */
  #form(dice) {
    const { session } = this;
    const [shelf, roll] = [`adjudge.faces ${session.root}`, String(session.snapshot.asked)];
    const kept = JSON.parse(localStorage.getItem(shelf) ?? "{}")[roll] ?? [];
    /** @param {string[]} texts */
    const keep = (texts) => localStorage.setItem(shelf, JSON.stringify({ [roll]: texts }));
    const leave = h(
      "button",
      { type: "button", onclick: () => session.act("/roll", {}) },
      "Let Adjudge roll",
    );
    return facesForm(dice, (faces, failed) => session.act("/roll", { faces }, failed), leave, { kept, keep });
  }
}
