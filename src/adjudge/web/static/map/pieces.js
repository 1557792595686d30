/** The pieces on the map. Each keeps its element from view to view, so that it glides when it moves. */
import { fill, svg } from "../ui/dom.js";
import { grouped } from "../ui/lists.js";
import { spread } from "./crowding.js";
import { disc } from "./ink.js";
import { CELL } from "./layout.js";
import { colours, counter, NOSE, sideNumber } from "./symbols.js";

/** @import { Piece, Point, View } from "#answers" */
/** @import { Layout } from "./layout.js" */
/**
 * @typedef {object} Emphasis
 * @property {string | null} [selected]
 * @property {Record<string, string[]>} [targets] for each piece that may be shot at, any chance and what it is of
 */

/** Those aboard a piece are drawn in rows beside it: their size against its, how many to a row, and how far apart. */
const ABOARD = { scale: 0.56, inRow: 5, pitch: 20, below: 27 };

class Token {
  nose = svg("path", { class: "nose", d: NOSE });
  halo = disc([0, 0], 24);
  face = svg("g");
  name = svg("text", { class: "name" });
  tether = svg("path", { class: "tether" });
  body = svg("g", {}, this.halo, this.nose, this.face, this.name);
  element = svg("g", {}, this.tether, this.body);
  bearing = 0;
  /** @type {Point} */
  point = [0, 0];
  #fingerprint = "";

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
      aboard: piece.aboard,
      selected: piece.id === selected,
      acting: piece.id === view.acting?.piece,
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? `is-${name}` : []));
    this.piece = piece;
    this.point = layout.pointOf(piece.at);
    const fingerprint = JSON.stringify([fingerprintOf(piece), side, target, classes, this.point]);
    if (fingerprint === this.#fingerprint) return;
    this.#fingerprint = fingerprint;
    this.element.setAttribute("class", ["piece", colours(side), ...classes].join(" "));
    this.element.style.translate = `${this.point[0]}px ${this.point[1]}px`;
    // By the shorter way round.
    this.bearing += (((((piece.facing ?? 0) - this.bearing) % 360) + 540) % 360) - 180;
    this.nose.style.rotate = `${this.bearing}deg`;
    this.nose.style.display = piece.facing === null || piece.out ? "none" : "";
    this.name.textContent = piece.name;
    this.halo.setAttribute("class", target === undefined ? "halo" : "halo sights");
    // Tags keep clear of the arrowhead.
    const quarter = piece.facing === null ? -1 : Math.floor(((piece.facing + 359) % 360) / 90);
    const gauge = piece.out ? null : piece.gauges[0];
    fill(
      this.face,
      counter(side, piece.aboard ? undefined : piece.symbol, piece.facing, piece.token_picture),
      // At this size only letters tell one hero from another.
      piece.aboard && !piece.token_picture && svg("text", { class: "initials", y: 5 }, initials(piece.name)),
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
      piece.aboard && piece.conditions.length > 0 && disc([13, -13], 6, { class: "afflicted" }),
      !(piece.out || piece.aboard) &&
        badgesOf(piece).map(([text, kind], at) =>
          quarter === 0 ? tag(text, 14, 8 + 13 * at, kind) : tag(text, 9, -16 - 13 * at, kind),
        ),
      target?.length === 2 && !piece.aboard && chanceTag(target, quarter === 3 ? -1 : -28),
    );
  }
}

/**
 * All that a counter or a chip shows of a piece. Of 200, only the few that have changed are drawn again.
 * @param {Piece} piece
 */
export const fingerprintOf = (piece) => JSON.stringify({ ...piece, details: null });

/** @type {(gauge: import("#answers").Gauge) => number} */
export const share = ({ value, most }) => Math.max(0, Math.min(1, value / (most || 1)));

/** @type {(gauge: import("#answers").Gauge) => string} */
export const health = (gauge) => (share(gauge) > 0.6 ? "sound" : share(gauge) > 0.3 ? "hurt" : "failing");

/**
 * Whether its figures are concealed from this seat.
 * @type {(piece: Piece) => boolean}
 */
export const isVeiled = ({ concealed, gauges }) => concealed && gauges.length === 0;

/**
 * The game's own, and then as many conditions as leave the map in sight. Its card lists them all.
 * @param {Piece} piece
 */
function badgesOf(piece) {
  const labels = piece.conditions.map(({ label }) => (label.length > 12 ? `${label.slice(0, 11)}…` : label));
  const conditions = labels.length > 2 ? [labels[0], `+${labels.length - 1} more`] : labels;
  const harm = isVeiled(piece) && piece.health !== "unhurt" ? [piece.health] : [];
  return [
    ...[...piece.badges, ...harm].map((text) => [text, "badge"]),
    ...conditions.map((text) => [text, "badge condition"]),
  ];
}

/** "Bran" is "Br", and "Sky archer 2" is "S2". */
function initials(/** @type {string} */ name) {
  const words = name.split(" ").map((word) => [...word]);
  return words.length > 1
    ? `${words[0][0]}${words.at(-1)?.[0] ?? ""}`.toUpperCase()
    : words[0].slice(0, 2).join("");
}

/** @type {(piece: Piece, bearing: number) => boolean} */
const pointsTo = ({ facing }, bearing) =>
  facing !== null && Math.cos(((facing - bearing) * Math.PI) / 180) > 0.75;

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

/**
 * A chance over what it is of, to the left of a counter. Long words are wrapped, to keep off its neighbours.
 * @type {(words: string[], top: number) => SVGElement}
 */
function chanceTag([figure, of], top) {
  const lines = of.match(/\S.{0,9}(?=\s|$)|\S+/g) ?? [];
  const width = Math.max(tagWidth(figure), ...lines.map((line) => 6 + 4.6 * line.length));
  const x = -13 - width / 2;
  return svg(
    "g",
    { class: "badge chance" },
    svg("rect", { x: -13 - width, y: top, width, height: 12 + 9 * lines.length, rx: 5 }),
    svg("text", { x, y: top + 9.1 }, figure),
    lines.map((line, at) => svg("text", { class: "of", x, y: top + 17.6 + 9 * at }, ` ${line}`)),
  );
}

/** @typedef {{width: number, height: number, middle: number, bearing: number}} Deck In a counter's units. */

/**
 * The room that those aboard a piece take below or above it, clear of its arrowhead and of the badges on top.
 * @type {(carrier: Piece, aboard: number, bearing: number) => Deck}
 */
function deckOf(carrier, aboard, bearing) {
  const { inRow, pitch, below } = ABOARD;
  const height = carrier.out ? 0 : Math.ceil(aboard / inRow) * pitch;
  const away = below + (!bearing || pointsTo(carrier, bearing) ? 9 : 0) + (height - pitch) / 2;
  return { width: Math.min(aboard, inRow) * pitch, height, middle: bearing ? away : -away, bearing };
}

export class Pieces {
  element = svg("g");
  /** @type {Map<string, Token>} */
  tokens = new Map();
  /** How much larger than life the counters are drawn. */
  size = 1;
  /**
   * The pieces that a goal names. They lie on top, and always show their names.
   * @type {string[]}
   */
  #keys = [];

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
    this.#keys = view.key_pieces;
    // Moving an element cuts its glide short, so only a key piece that could be covered is moved.
    const keys = view.key_pieces.flatMap((id) => this.tokens.get(id)?.element ?? []);
    const onTop = [...this.element.children].slice(-keys.length);
    if (!keys.every((each) => onTop.includes(each))) this.element.append(...keys);
  }

  /**
   * Keeps counters large enough to tap, moves crowded ones aside on a tether, and shows the names that fit.
   * @param {import("./crowding.js").Room} room
   * @param {number} zoom the one to size them for
   */
  arrange(room, zoom) {
    const onScreen = Math.max(0.8, Math.min(zoom * 1.05, 2.2));
    const size = (this.size = onScreen / room.zoom);
    const all = [...this.tokens.values()];
    const carried = grouped(all, ({ piece }) => piece.aboard);
    const tokens = all.filter(({ piece }) => !piece.aboard);
    const spots = spread(
      tokens.map(({ point }) => point),
      0.9 * CELL * size,
    );
    for (const spot of spots) room.claim(spot, { width: 32 * onScreen, height: 30 * onScreen, always: true });
    const lettering = Math.max(11, Math.min(12 * onScreen, 18));
    const matters = (/** @type {Token} */ { piece }) => this.#keys.includes(piece.id);
    const inTurn = [...tokens.entries()].sort(([, one], [, other]) => +matters(other) - +matters(one));
    const decks = tokens.map(({ piece }, at) => {
      const aboard = carried.get(piece.id) ?? [];
      /** @type {(deck: Deck, always?: boolean) => boolean} */
      const claim = (deck, always) => {
        const [width, height, below] = [deck.width, deck.height, deck.middle].map((each) => each * onScreen);
        return !height || room.claim(spots[at], { width, height, below, always });
      };
      // Above the carrier, if below it they would hide a neighbour.
      const ways = [180, 0].map((bearing) => deckOf(piece, aboard.length, bearing));
      const deck = ways.find((way) => claim(way));
      if (!deck) claim(ways[0], true);
      this.#seat(aboard, deck ?? ways[0], spots[at], lettering / onScreen);
      return deck ?? ways[0];
    });
    for (const [at, token] of inTurn) {
      const { point, piece, body, tether, name } = token;
      const [x, y] = [spots[at][0] - point[0], spots[at][1] - point[1]];
      body.setAttribute("transform", `translate(${x} ${y}) scale(${size})`);
      tether.setAttribute("d", x || y ? `M0 0L${x} ${y}` : "");
      // Below the counter if there is room, or else above; clear of the arrowhead either way.
      const heights = [180, 0].map((bearing) => {
        const { middle, height } = decks[at];
        const isTaken = height && bearing === decks[at].bearing;
        const clear = isTaken ? Math.abs(middle) + height / 2 + 1 : pointsTo(piece, bearing) ? 30 : 22;
        return (bearing ? 1 : -1) * (clear * onScreen + lettering / 2);
      });
      const width = 0.56 * lettering * piece.name.length;
      const aside = room.inward(spots[at], width);
      const box = { width, height: lettering, aside };
      let below = piece.out
        ? undefined
        : heights.find((each) => room.claim(spots[at], { ...box, below: each }));
      if (below === undefined && this.#keys.includes(piece.id))
        room.claim(spots[at], { ...box, below: (below = heights[0]), always: true });
      name.setAttribute("x", String(aside / onScreen));
      name.setAttribute("y", String(((below ?? heights[0]) + lettering / 3) / onScreen));
      name.setAttribute("font-size", String(lettering / onScreen));
      name.classList.toggle("crowded", below === undefined);
    }
  }

  /**
   * Sets those aboard a piece in their rows.
   * @param {Token[]} aboard
   * @param {Deck} deck
   * @param {Point} spot where the carrier is drawn
   * @param {number} lettering
   */
  #seat(aboard, { height, middle }, spot, lettering) {
    const { scale, inRow, pitch } = ABOARD;
    const top = middle - (height - pitch) / 2;
    for (const [at, { point, body, name, element }] of aboard.entries()) {
      const row = Math.floor(at / inRow);
      const across = (at % inRow) - (Math.min(aboard.length - row * inRow, inRow) - 1) / 2;
      const x = spot[0] - point[0] + across * pitch * this.size;
      const y = spot[1] - point[1] + (top + row * pitch) * this.size;
      body.setAttribute("transform", `translate(${x} ${y}) scale(${this.size * scale})`);
      element.style.display = height ? "" : "none";
      name.setAttribute("y", String(-24));
      name.setAttribute("font-size", String(lettering / scale));
      name.classList.add("crowded");
    }
  }
}
