/** Counters to cut out. The side shows in the shape of the plate, and the front in an arrowhead. */
import { h, svg } from "../ui/dom.js";
import { counter, sideNumber } from "../map/symbols.js";
import { inBatches, mm, roomOn } from "./sheets.js";

/** @import { Piece, View } from "#answers" */

const LINE = 11; // letters

/**
 * @param {import("./sheets.js").Sheets} sheets
 * @param {Piece[]} pieces
 * @param {View} view
 * @param {number} size a counter's side, in millimetres
 */
export function printCounters(sheets, pieces, view, size) {
  const { width, height } = roomOn(sheets.paper);
  const [across, down] = [Math.floor(width / size), Math.floor(height / size)];
  for (const batch of inBatches(pieces, across * down)) {
    const rows = inBatches(batch, across).map((row) =>
      h(
        "div",
        {},
        row.map((piece) => cutOut(piece, view, size)),
      ),
    );
    sheets.add("Counters", "cut-outs").append(...rows);
  }
}

/** @type {(piece: Piece, view: View, size: number) => SVGElement} */
function cutOut(piece, view, size) {
  const lines = inLines(piece.name);
  const lettering = Math.min(lines.length > 1 ? 9 : 10, 100 / Math.max(...lines.map((line) => line.length)));
  return svg(
    "svg",
    { viewBox: "-32 -32 64 64", width: mm(size), height: mm(size), role: "img", "aria-label": piece.name },
    svg("rect", { class: "cutting", x: -32, y: -32, width: 64, height: 64 }),
    piece.facing !== null && svg("path", { d: "M0-31l6 6H-6z" }),
    svg(
      "g",
      { transform: "translate(0 -7) scale(0.85)" },
      counter(sideNumber(view, piece.side), piece.symbol, 0, piece.token_picture),
    ),
    lines.map((line, at) =>
      svg("text", { y: 24 + 9 * at - 4 * (lines.length - 1), "font-size": lettering }, line),
    ),
  );
}

/**
 * A name in one line, or two as even as may be. A long one loses its middle, since twins differ at the end.
 * @param {string} name
 */
function inLines(name) {
  const letters = [...name];
  if (letters.length <= LINE) return [name];
  const kept =
    letters.length > 3 * LINE ? [...letters.slice(0, 2 * LINE), "…", ...letters.slice(-8)] : letters;
  const middle = Math.ceil(kept.length / 2);
  const spaces = kept.flatMap((letter, at) => (letter === " " ? at : []));
  const [cut = middle] = spaces.sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle));
  return [kept.slice(0, cut).join(""), kept.slice(cut).join("").trim()];
}
