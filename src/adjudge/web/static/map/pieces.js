/** The pieces on the map. Each keeps its element from view to view, so that it glides when it moves. */
import { fill, svg } from "../lib/dom.js";
import { apart, CELL, toward } from "./layout.js";
import { colours, counter } from "./symbols.js";
import { disc } from "./terrain.js";

/** @import { Piece, Point, View } from "../lib/types.js" */
/** @import { Layout } from "./layout.js" */
/**
 * @typedef {object} Emphasis
 * @property {string | null} [selected]
 * @property {Record<string, string>} [targets] a few letters to hang on each piece that may be shot at
 */

/** @type {(view: Pick<View, "sides">, side: string | null) => number} */
export const sideNumber = (view, side) => view.sides.findIndex(({ name }) => name === side);

/** The arrowhead on a counter's rim, pointing north. */
export const NOSE = "M0-28l9 14h-18z";

class Token {
  nose = svg("path", { class: "nose", d: NOSE });
  face = svg("g");
  name = svg("text", { class: "name" });
  tether = svg("path", { class: "tether" });
  body = svg("g", {}, this.nose, this.face, this.name);
  element = svg("g", {}, this.tether, this.body);
  bearing = 0;
  /** @type {Point} */
  point = [0, 0];

  /** @param {Piece} piece */
  constructor(piece) {
    this.piece = piece;
    this.element.dataset.piece = piece.id;
  }

  /**
   * @param {Piece} piece
   * @param {View} view
   * @param {Layout} layout
   * @param {Emphasis} emphasis
   */
  update(piece, view, layout, { selected, targets }) {
    const [side, target] = [sideNumber(view, piece.side), targets?.[piece.id]];
    const states = {
      out: piece.out,
      hidden: piece.hidden,
      selected: piece.id === selected,
      acting: piece.id === view.acting?.piece,
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? `is-${name}` : []));
    this.piece = piece;
    this.point = layout.pointOf(piece.at);
    this.element.setAttribute("class", ["piece", colours(side), ...classes].join(" "));
    this.element.style.translate = `${this.point[0]}px ${this.point[1]}px`;
    // By the shorter way round.
    this.bearing += (((((piece.facing ?? 0) - this.bearing) % 360) + 540) % 360) - 180;
    this.nose.style.rotate = `${this.bearing}deg`;
    this.nose.style.display = piece.facing === null || piece.out ? "none" : "";
    this.name.textContent = piece.name;
    const gauge = piece.out ? null : piece.gauges[0];
    fill(
      this.face,
      disc([0, 0], 23, { class: target === undefined ? "halo" : "halo sights" }),
      counter(side, piece.symbol, piece.facing),
      piece.out && svg("path", { class: "cross", d: "M-12-12l24 24M12-12l-24 24" }),
      gauge && [
        svg("rect", { class: "gauge-well", x: -14, y: 13, width: 28, height: 6, rx: 3 }),
        svg("rect", {
          class: `gauge ${health(gauge)}`,
          x: -13,
          y: 14,
          width: 26 * share(gauge),
          height: 4,
          rx: 2,
        }),
      ],
      !piece.out && piece.badges.map((text, at) => tag(text, 13, -17 + 13 * at, "badge")),
      target && tag(target, -13 - tagWidth(target), -17, "badge chance"),
    );
  }
}

/** @type {(gauge: import("../lib/types.js").Gauge) => number} */
export const share = ({ value, most }) => Math.max(0, Math.min(1, value / (most || 1)));

/** @type {(gauge: import("../lib/types.js").Gauge) => string} */
export const health = (gauge) => (share(gauge) > 0.6 ? "sound" : share(gauge) > 0.3 ? "hurt" : "failing");

/** @type {(text: string) => number} */
const tagWidth = (text) => 7 + 5.8 * text.length;

/** @type {(text: string, x: number, y: number, kind: string) => SVGElement} */
function tag(text, x, y, kind) {
  const width = tagWidth(text);
  return svg(
    "g",
    { class: kind },
    svg("rect", { x, y: y - 6, width, height: 12, rx: 6 }),
    svg("text", { x: x + width / 2, y: y + 3.1 }, text),
  );
}

export class Pieces {
  element = svg("g");
  /** @type {Map<string, Token>} */
  tokens = new Map();
  /** How much larger than life the counters are drawn. */
  size = 1;

  /**
   * @param {View} view
   * @param {Layout} layout
   * @param {Emphasis} emphasis
   */
  draw(view, layout, emphasis) {
    for (const [id, token] of this.tokens) {
      if (view.pieces.some((piece) => piece.id === id)) continue;
      token.element.remove();
      this.tokens.delete(id);
    }
    for (const piece of view.pieces) {
      const token = this.tokens.get(piece.id) ?? new Token(piece);
      token.update(piece, view, layout, emphasis);
      if (!this.tokens.has(piece.id)) this.element.append(token.element);
      this.tokens.set(piece.id, token);
    }
  }

  /**
   * Keeps counters large enough to tap, moves crowded ones aside on a tether, and shows the names that fit.
   * @param {number} zoom pixels to one unit of the drawing
   */
  arrange(zoom) {
    const size = (this.size = Math.max(0.85, Math.min(zoom * 1.05, 1.7)) / zoom);
    const tokens = [...this.tokens.values()];
    const spots = spread(
      tokens.map(({ point }) => point),
      0.88 * CELL * size,
    );
    const lettering = 1 / Math.max(1, size * zoom * 0.85);
    const taken = spots.map(([x, y]) => ({ x: x / size, y: y / size, across: 15, down: 14 }));
    for (const [at, token] of tokens.entries()) {
      const [x, y] = [spots[at][0] - token.point[0], spots[at][1] - token.point[1]];
      token.body.setAttribute("transform", `translate(${x} ${y}) scale(${size})`);
      token.tether.setAttribute("d", x || y ? `M0 0L${x} ${y}` : "");
      const southward = token.piece.facing !== null && Math.abs((token.piece.facing % 360) - 180) < 40;
      const box = {
        x: taken[at].x,
        y: taken[at].y + (southward ? 36 : 28),
        across: token.piece.name.length * 3.3 * lettering,
        down: 6,
      };
      const clash = taken.some(
        (other) =>
          Math.abs(other.x - box.x) < other.across + box.across &&
          Math.abs(other.y - box.y) < other.down + box.down,
      );
      token.name.setAttribute("y", southward ? "39" : "31");
      token.name.setAttribute("font-size", String(12 * lettering));
      token.name.classList.toggle("crowded", clash || token.piece.out !== null);
      if (!clash && !token.piece.out) taken.push(box);
    }
  }
}

/**
 * Pushes points away from each other until they are about `room` apart.
 * @param {Point[]} points
 * @param {number} room
 */
function spread(points, room) {
  const spots = [...points];
  for (let pass = 0, crowded = true; pass < 20 && crowded; pass++) {
    crowded = false;
    for (let one = 0; one < spots.length; one++) {
      for (let other = 0; other < one; other++) {
        const gap = apart(spots[one], spots[other]);
        if (gap > room - 0.5) continue;
        const [across, down] = [spots[one][0] - spots[other][0], spots[one][1] - spots[other][1]];
        const bearing = gap ? (Math.atan2(across, -down) * 180) / Math.PI : 70 + 20 * one;
        spots[one] = toward(spots[one], bearing, (room - gap) / 2);
        spots[other] = toward(spots[other], bearing, (gap - room) / 2);
        crowded = true;
      }
    }
  }
  return spots;
}
