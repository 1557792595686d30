/** The true size of the map: of a hex or square, or on open ground so many feet to an inch. */
import { field, h, select } from "../ui/dom.js";
import { INCH } from "./sheets.js";

/** @import { Scene } from "#answers" */

const CELLS = { hexes: "hex", squares: "square" };
/** @type {Record<string, number>} */
const UNITS = { mm: 1, cm: 10, in: INCH };
/** A cell's least and greatest size, in millimetres. */
const [SMALLEST, LARGEST] = [5, 100];
const ROUND_SCALES = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500];
/** The inches of table that open ground takes at first. */
const TABLE = 24;

/**
 * @param {Scene} scene
 * @param {{size: string | null, unit: string | null}} chosen
 * @param {boolean} inInches
 */
export function scalePicker({ grid, size, unit }, chosen, inInches) {
  const isOpen = grid === "none";
  const units = isOpen ? ["in", "cm"] : ["mm", "in"];
  const fitting = ROUND_SCALES.find((each) => Math.max(...size) / each <= TABLE);
  const usual = isOpen ? [fitting, "in"] : inInches ? [1, "in"] : [25, "mm"];
  const isChosen = chosen.size && units.includes(String(chosen.unit));
  const [first, firstUnit] = isChosen ? [chosen.size, chosen.unit] : usual;
  const number = h("input", { name: "size", inputmode: "decimal", size: 5, value: first });
  const measure = select(
    units.map((each) => [each, isOpen ? `${unit} to 1 ${each}` : each]),
    { name: "unit", value: firstUnit, "aria-label": "Unit" },
  );
  const cell = isOpen ? "" : CELLS[grid];
  const label = isOpen ? "Scale" : `Size of a ${cell}${grid === "hexes" ? ", flat to flat" : ""}`;
  let wasIn = measure.value;
  // The size stays what it was when only its unit is changed.
  measure.addEventListener("input", () => {
    const ratio = UNITS[wasIn] / UNITS[measure.value];
    if (typed() > 0)
      number.value = String(isOpen ? Math.ceil(typed() / ratio) : +(typed() * ratio).toFixed(2));
    wasIn = measure.value;
  });
  const typed = () => Number(number.value.replace(",", "."));

  /** @returns {import("./tiles.js").Scale} */
  function read() {
    const [given, length] = [typed(), UNITS[measure.value]];
    if (isOpen && Number.isInteger(given) && given > 0)
      return { length, every: given, words: `${given} ${unit} to 1 ${measure.value}` };
    if (isOpen) throw new Error(`The scale must be a whole number of ${unit}, such as ${fitting}.`);
    if (given * length >= SMALLEST && given * length <= LARGEST)
      return { length: given * length, every: 1, words: `a ${cell} is ${given} ${measure.value}` };
    throw new Error(`A ${cell} must be from ${SMALLEST} to ${LARGEST} mm, which is 0.2 to 3.9 in.`);
  }

  return { element: h("div", { class: "row sized" }, field(label, number), measure), read };
}
