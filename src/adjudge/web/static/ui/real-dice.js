/** Asking for real dice, and offering a sample where there are no exact odds. */

import { fill, h } from "./dom.js";
import { diceInWords, facesForm } from "./faces.js";
import { problemsOf } from "../forms/problems.js";
import { sentence } from "./words.js";

/** The rolls that are asked for in a sample. */
export const SAMPLE = 10_000;

export function sampleButton(/** @type {() => Promise<unknown>} */ sample) {
  const onclick = async () => {
    button.textContent = "Rolling…";
    await sample();
  };
  const button = h("button", { onclick }, "Estimate from a sample");
  return h("div", {}, button);
}

/** The faces that a link lists. Those of Fate dice can be negative. */
export function facesIn(/** @type {string | null | undefined} */ text) {
  return text?.match(/-?\d+/g)?.map(Number);
}

/** @param {(dice?: number[]) => unknown} give Gets every face so far, or nothing on Cancel. */
export function realDice(give) {
  const element = h("div", { class: "asking", role: "group", "aria-label": "Dice to roll" });
  const trouble = h("p", { class: "error", role: "alert" });

  /**
   * @param {import("./faces.js").DiceToRoll} needed
   * @param {number[]} before
   */
  function ask(needed, before) {
    const words = `${before.length ? "Now roll" : "Roll"} ${diceInWords(needed)}`;
    const cancel = h("button", { type: "button", class: "quiet", onclick: () => give() }, "Cancel");
    const form = facesForm(needed, (faces) => give([...before, ...faces]), cancel);
    const legend = h("legend", {}, needed.purpose ? `${words} for: ${needed.purpose}` : words);
    fill(trouble);
    fill(element, h("fieldset", {}, legend, form), trouble);
    element.querySelector("input")?.focus();
  }

  return {
    element,
    /**
     * Ask for the dice that an error wants, or say what is wrong with those typed. Gives whether it was either.
     * @param {any} error
     * @param {number[]} [given]
     */
    follow(error, given = []) {
      const [{ field, message }] = problemsOf(error);
      if (error.body?.dice) ask(error.body.dice, given);
      else if (field[0] === "dice" && element.contains(trouble)) fill(trouble, sentence(message));
      else return false;
      return true;
    },
    /** @param {HTMLElement} [next] takes the cursor, if that was here */
    close(next) {
      const focused = element.contains(document.activeElement);
      fill(element);
      if (focused) next?.focus();
    },
  };
}
