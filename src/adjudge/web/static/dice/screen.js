/** The dice page: the odds of any dice, and rules of one's own. */

import { showComparison } from "./comparison.js";
import { showOwnRule } from "./own.js";
import { heading, tabs } from "../ui/parts.js";

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `own` for a rule of one's own, and whatever that part of the page reads
 */
export async function show(main, params) {
  const own = params.has("own");
  const { elements, stop } = await (own ? showOwnRule : showComparison)(main, params);
  const parts = tabs("Dice or a rule", [
    { words: "Any dice", href: "#/dice", current: !own },
    { words: "Your own rule", href: "#/dice?own", current: own },
  ]);
  const purpose = own
    ? "Write a rule in steps. Its form and its odds follow as you type."
    : "Type any dice. Their odds follow as you type.";
  main.append(heading("Dice", purpose, parts), ...elements);
  return stop;
}
