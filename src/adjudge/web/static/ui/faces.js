/** Reading real dice as they lie on the table, in the one form that every page asks with. */
import { fill, h } from "./dom.js";

/** @typedef {Omit<import("#answers").PendingRoll, "side" | "piece">} DiceToRoll */
/** @typedef {(faces: number[], failed: (error: Error) => void) => unknown} Send */

/** @typedef {{label: string, digits: number, read(text: string): number | null, rule: string}} Box */

/** @type {(text: string) => number} */
const whole = (text) => (/^\d+$/.test(text.trim()) ? Number(text) : NaN);

/**
 * The boxes for one die: two for percentile dice.
 * @param {DiceToRoll} dice
 * @param {string} which its number among several, or ""
 * @returns {Box[]}
 */
function boxesFor({ sides, shows }, which) {
  if (shows) return [markedBox(shows, which)];
  if (sides === 100)
    return [
      { label: `Tens${which}`, digits: 2, read: tens, rule: "A tens die shows 00, 10, 20 and so on to 90." },
      { label: `Units${which}`, digits: 1, read: units, rule: "A units die shows 0 to 9." },
    ];
  /** @param {string} text */
  function read(text) {
    const face = sides === 10 && whole(text) === 0 ? 10 : whole(text);
    return face >= 1 && face <= sides ? face : null;
  }
  return [
    { label: `Die${which}`, digits: String(sides).length, read, rule: `A d${sides} shows 1 to ${sides}.` },
  ];
}

/**
 * A die with faces of its own, such as a Fate die, whose + and - may be typed as they are shown.
 * @param {number[]} shows
 * @param {string} which
 * @returns {Box}
 */
function markedBox(shows, which) {
  /** @param {string} text */
  function read(text) {
    const typed = text.trim().replace(/[−–]/, "-");
    const face = /^[+-]$/.test(typed) ? Number(`${typed}1`) : /^[+-]?\d+$/.test(typed) ? Number(typed) : NaN;
    return shows.includes(face) ? face : null;
  }
  const digits = Math.max(...shows.map((face) => String(face).length));
  return { label: `Die${which}`, digits, read, rule: `This die shows ${[...new Set(shows)].join(", ")}.` };
}

/**
 * A plain d10 may stand in for the tens die, so 7 is 70.
 * @param {string} text
 */
function tens(text) {
  const shown = whole(text);
  if (shown < 10) return 10 * shown;
  return shown <= 90 && shown % 10 === 0 ? shown : null;
}

/** @param {string} text */
function units(text) {
  return whole(text) <= 10 ? whole(text) % 10 : null;
}

/**
 * What each box holds. A percentile roll may be typed whole in the tens' box, as 77, 07, 00 or 100.
 * A 40 there is more likely a tens die that still waits for its units.
 * @param {DiceToRoll} dice
 * @param {HTMLInputElement[]} inputs
 */
function textsOf({ sides, shows }, inputs) {
  const texts = inputs.map(({ value }) => value.trim());
  for (let at = 0; sides === 100 && !shows && at < texts.length; at += 2)
    if (!texts[at + 1] && /^(\d[1-9]|1?00)$/.test(texts[at])) texts.splice(at, 2, ...texts[at].slice(-2));
  return texts;
}

/**
 * The faces, from what each box was read as. 00 and 0 is 100.
 * @param {DiceToRoll} dice
 * @param {number[]} read
 */
function facesOf({ sides, shows }, read) {
  return sides === 100 && !shows
    ? read.flatMap((each, at) => (at % 2 ? read[at - 1] + each || 100 : []))
    : read;
}

/** @param {DiceToRoll} dice */
export function diceInWords({ count, sides, shows }) {
  return shows ? `${count} ${count === 1 ? "die" : "dice"} (${shows.join(", ")})` : `${count}d${sides}`;
}

/**
 * @param {DiceToRoll} dice
 * @param {Send} send
 * @param {HTMLElement} leave
 * @param {{kept?: string[], keep?: (texts: string[]) => void}} [memory] of what has been typed
 */
export function facesForm(dice, send, leave, { kept = [], keep } = {}) {
  const { count, shows } = dice;
  const boxes = Array.from({ length: count }, (_, at) =>
    boxesFor(dice, count > 1 ? ` ${at + 1}` : ""),
  ).flat();
  // A phone's number pad has no minus.
  const inputmode = shows?.some((face) => face < 0) ? "text" : "numeric";
  const inputs = boxes.map((_, at) =>
    h("input", { inputmode, autocomplete: "off", value: kept[at], oninput: () => typed(at) }),
  );
  const [total, error] = [h("output"), h("p", { class: "error", role: "alert" })];
  const read = () => textsOf(dice, inputs).map((text, at) => boxes[at].read(text));
  const faces = () => facesOf(dice, read().map(Number));

  function addUp() {
    fill(total, !read().includes(null) && `= ${faces().reduce((sum, face) => sum + face)}`);
  }

  /** @param {number} at */
  function typed(at) {
    keep?.(inputs.map(({ value }) => value));
    inputs[at].ariaInvalid = null;
    fill(error);
    addUp();
    const isFull = inputs[at].value.length >= boxes[at].digits && boxes[at].read(inputs[at].value) !== null;
    if (isFull && !inputs[at + 1]?.value) inputs[at + 1]?.focus();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const wrong = read().indexOf(null);
    if (wrong < 0) return send(faces(), ({ message }) => fill(error, message));
    fill(error, boxes[wrong].rule);
    inputs[wrong].ariaInvalid = "true";
    inputs[wrong].focus();
  }

  addUp();
  return h(
    "form",
    { class: "stack", "aria-label": `Roll ${diceInWords(dice)}`, onsubmit },
    h(
      "div",
      { class: "row faces", role: "group", "aria-label": "Faces" },
      boxes.map(({ label }, at) => h("label", {}, h("span", {}, label), inputs[at])),
      total,
    ),
    error,
    h("div", { class: "row decide" }, h("button", { class: "primary" }, "Use these dice"), leave),
  );
}
