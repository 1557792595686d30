/** Where in a text the server's objection lies. */

/** @import { Problem } from "#answers" */
/** @import { Span } from "./code.js" */

/**
 * The word or sign that stands so many characters after `start`.
 * @returns {Span}
 */
export function wordAt(/** @type {string} */ text, /** @type {number} */ offset, start = 0) {
  // The server counts an emoji as one character, and JavaScript as two.
  const at = start + [...text.slice(start)].slice(0, offset).join("").length;
  const word = /^([\p{L}\p{N}_]+(\.\p{L}[\p{L}\p{N}_]*)*|.)/u.exec(text.slice(at))?.[0] ?? "";
  return [at, at + word.length];
}

/**
 * The place of a problem in a rule's YAML. One that shows only in a ruling has no line, so its keys are followed.
 * @returns {Span | undefined}
 */
export function placeIn(/** @type {string} */ text, /** @type {Problem} */ { field, line, column, offset }) {
  if (line && column) {
    const start = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    return wordAt(text, column - 1, start);
  }
  const bare = text.replace(/(^|[ \t])#.*/gm, (comment) => " ".repeat(comment.length));
  const whole = line ? lineSpan(text, line) : undefined;
  if (whole && offset === undefined) return whole;
  const value = whole ? valueOf(bare, field.slice(-1), whole[0]) : valueOf(bare, field, 0);
  return value === undefined ? whole : wordAt(text, offset ?? 0, value);
}

export function lineAt(/** @type {string} */ text, /** @type {Span} */ [start]) {
  return text.slice(0, start).split("\n").length;
}

/** @returns {Span} */
function lineSpan(/** @type {string} */ text, /** @type {number} */ number) {
  const lines = text.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  return [end - lines[lines.length - 1].trimStart().length, end];
}

/** Where the value under some nested keys starts, past any quote or mark of a block. */
function valueOf(
  /** @type {string} */ text,
  /** @type {Problem["field"]} */ keys,
  /** @type {number} */ from,
) {
  for (const key of keys) {
    const spelt = String(key).replace(/[^\p{L}\p{N}]/gu, ".");
    const entry = new RegExp(`(?<=^|[\\s{,])["']?${spelt}["']? *:\\s*(["']|[>|][+-]?\\s+)?`, "giu");
    entry.lastIndex = from;
    if (!entry.test(text)) return undefined;
    from = entry.lastIndex;
  }
  return keys.length ? from : undefined;
}
