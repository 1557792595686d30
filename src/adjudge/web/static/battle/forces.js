/** The sides with their goals and pieces, and one piece's card. */
import { fill, h, spoken } from "../ui/dom.js";
import { berthOf, passengersOf } from "../ui/aboard.js";
import { goalOf } from "../ui/players.js";
import { compass } from "../map/layout.js";
import { fingerprintOf, health, isVeiled, share } from "../map/pieces.js";
import { emblem, sideNumber } from "../map/symbols.js";

/** @import { Gauge, Piece, View } from "#answers" */

/** @param {Gauge} gauge */
const bar = (gauge) => h("span", { class: `bar ${health(gauge)}`, style: { "--share": share(gauge) } });

/** @type {(piece: Piece, view: View) => string} */
function whereabouts(piece, view) {
  const { at, facing, hidden, concealed, out } = piece;
  const words = [
    out,
    hidden && "hidden",
    concealed && "figures concealed",
    berthOf(piece, view.pieces) || `at [${at.join(", ")}]`,
    facing !== null && `facing ${compass(facing)}`,
  ];
  return spoken(words.filter(Boolean).join(", "));
}

/** The list of forces. Each chip stays from view to view, and is filled again only if its piece changes. */
export class Forces {
  element = h("section", { class: "forces", "aria-label": "Forces" });
  /** @type {Map<string, {button: HTMLElement, fingerprint: string}>} */
  #chips = new Map();
  #cast = "";

  /**
   * @param {(piece: string) => void} choose
   * @param {import("../ui/dom.js").Child} last what follows the sides
   */
  constructor(choose, last) {
    this.choose = choose;
    this.last = last;
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} bots
   * @param {string | null} selected
   */
  draw(view, bots, selected) {
    const cast = JSON.stringify([
      view.sides,
      bots,
      view.pieces.map(({ id, side, aboard }) => [id, side, aboard]),
    ]);
    if (cast !== this.#cast) this.#lineUp(view, bots);
    this.#cast = cast;
    for (const piece of view.pieces) {
      const [chip, fingerprint] = [this.#chips.get(piece.id), fingerprintOf(piece)];
      if (!chip) continue;
      chip.button.setAttribute("aria-pressed", String(piece.id === selected));
      chip.button.classList.toggle("out", Boolean(piece.out));
      if (chip.fingerprint !== fingerprint) fill(chip.button, chipFace(piece, view));
      chip.fingerprint = fingerprint;
    }
  }

  /**
   * @param {View} view
   * @param {Record<string, string>} bots
   */
  #lineUp(view, bots) {
    this.#chips.clear();
    /** @param {Piece} piece */
    const chip = ({ id }) => {
      const button = h("button", { class: "chip", "data-key": id, onclick: () => this.choose(id) });
      this.#chips.set(id, { button, fingerprint: "" });
      return button;
    };
    /** @param {Piece} piece */
    const withPassengers = (piece) => {
      const aboard = passengersOf(view, piece);
      if (aboard.length === 0) return chip(piece);
      const group = { class: "aboard", role: "group", "aria-label": `Aboard ${piece.name}` };
      return h("div", { class: "carrier" }, chip(piece), h("div", group, aboard.map(chip)));
    };
    const sides = view.sides.map(({ name, goals }) => {
      const pieces = view.pieces.filter((piece) => piece.side === name);
      return h(
        "div",
        {
          class: "force",
          role: "group",
          "aria-label": `Pieces of ${name}`,
          style: { "--pieces": pieces.length },
        },
        h(
          "p",
          {},
          h("strong", {}, name),
          Object.hasOwn(bots, name) && " (bot)",
          " ",
          h("span", { class: "muted" }, goalOf(goals, view.sides.length)),
        ),
        h(
          "div",
          { class: "chips" },
          pieces.filter(({ aboard }) => !aboard).map(withPassengers),
          pieces.length === 0 && h("p", { class: "muted" }, "Nothing in sight"),
        ),
      );
    });
    fill(this.element, sides, this.last);
  }
}

/**
 * @param {Piece} piece
 * @param {View} view
 */
function chipFace(piece, view) {
  const [life] = piece.aboard && !piece.out ? piece.gauges : [];
  return [
    (!piece.aboard || piece.token_picture) &&
      emblem(sideNumber(view, piece.side), piece.symbol, null, piece.token_picture),
    h(
      "span",
      {},
      h(
        "span",
        {},
        h("span", { class: "chip-name" }, piece.name),
        life && h("small", { "aria-hidden": "true" }, ` ${life.value}/${life.most}`),
      ),
      piece.out ? h("small", { "aria-hidden": "true" }, piece.out) : piece.gauges.slice(0, 1).map(bar),
      !piece.out && isVeiled(piece) && h("small", {}, piece.health),
    ),
    h(
      "span",
      { class: "unseen" },
      whereabouts(piece, view),
      piece.gauges.map(({ label, value, most }) => `, ${label} ${value} of ${most}`),
    ),
  ];
}

/**
 * @param {Piece} piece
 * @param {View} view
 * @param {import("../ui/dom.js").Child} first what goes with its gauges, above its details
 * @param {import("../ui/dom.js").Child} tools
 */
export function pieceCard(piece, view, first, tools) {
  return [
    h(
      "div",
      { class: "who" },
      emblem(sideNumber(view, piece.side), piece.symbol, null, piece.token_picture),
      h("div", {}, h("h3", {}, piece.name), h("p", { class: "muted" }, whereabouts(piece, view))),
    ),
    h(
      "ul",
      { class: "odds" },
      piece.gauges.map((gauge) =>
        h(
          "li",
          {},
          h("span", {}, gauge.label),
          bar(gauge),
          h("span", { class: "figure" }, `${gauge.value} / ${gauge.most}`),
        ),
      ),
    ),
    first,
    h(
      "ul",
      { class: "details plain", "aria-label": "Details" },
      piece.details?.map((detail) => h("li", {}, detail)),
    ),
    tools,
  ];
}

/**
 * A player's own hero, always in sight: where they are, and how they fare.
 * @type {(hero: Piece, view: View, onclick: () => void) => HTMLElement}
 */
export function ownHero(hero, view, onclick) {
  const words = [whereabouts(hero, view), ...hero.conditions.map(({ label }) => label)];
  return h(
    "button",
    { class: "quiet", "data-key": `own ${hero.id}`, onclick },
    emblem(sideNumber(view, hero.side), hero.symbol, null, hero.token_picture),
    h("span", {}, h("b", {}, hero.name), h("small", { class: "muted" }, words.join(" · "))),
    hero.gauges
      .slice(0, 1)
      .map((gauge) => h("span", {}, `${gauge.label} ${gauge.value} / ${gauge.most}`, bar(gauge))),
  );
}
