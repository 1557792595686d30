/** A view as a map: live, with pan and zoom, or as a still picture. */
import { fill, h, svg } from "../ui/dom.js";
import { backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { Room } from "./crowding.js";
import { disc, pinned } from "./ink.js";
import { CELL, Layout, boxAround, same } from "./layout.js";
import { Pieces } from "./pieces.js";
import { board, scenery, fitCaptions } from "./terrain.js";

/** @import { Point, Pointer, View } from "#answers" */
/** @import { Emphasis } from "./pieces.js" */
/**
 * @typedef {object} Handlers
 * @property {(place: Point, piece: string | null) => void} [tap] by a finger, the mouse or Enter
 * @property {(piece: string | null) => void} [hover]
 */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/**
 * Fills a container, which must have a height of its own.
 * @param {HTMLElement} container
 * @param {Handlers} [handlers]
 */
export function createMap(container, handlers = {}) {
  return new LiveMap(container, handlers);
}

export class LiveMap {
  /** The caller's own layers, in the drawing's units: one below the pieces, two above. */
  underlay = svg("g");
  marks = svg("g");
  overlay = svg("g");
  layout = new Layout({ grid: "squares", size: [1, 1] });
  pieces = new Pieces();
  #board = svg("g");
  #scenery = svg("g", { class: "scenery" });
  #cursor = svg("g", { class: "cursor" });
  #pointers = h("ul", { class: "pointers plain", "aria-label": "Conditions" });
  #said = h("p", { class: "unseen", "aria-live": "polite" });
  /** @type {Point | null} */
  #place = null;
  /** @type {View | null} */
  #view = null;
  #ground = "";
  #painted = "";

  /**
   * @param {HTMLElement} container
   * @param {Handlers} handlers
   */
  constructor(container, handlers) {
    this.handlers = handlers;
    this.canvas = svg(
      "svg",
      {
        class: "map",
        tabindex: 0,
        role: "application",
        "aria-label": "Map. Arrow keys move a cursor, Enter taps, and plus and minus zoom.",
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
        onfocus: () => this.canvas.matches(":focus-visible") && this.#putCursor(this.#place ?? this.#start),
        onpointerover: (/** @type {PointerEvent} */ event) =>
          event.pointerType === "mouse" && handlers.hover?.(pieceUnder(event)),
        onpointerleave: () => handlers.hover?.(null),
      },
      svg(
        "g",
        { "aria-hidden": "true" },
        this.#board,
        this.#scenery,
        this.underlay,
        this.pieces.element,
        this.marks,
        this.#cursor,
        this.overlay,
      ),
    );
    this.camera = new Camera(this.canvas, {
      zoomed: () => this.#scale(),
      tapped: (event) => {
        this.#putCursor(null);
        handlers.tap?.(this.placeAt(event.clientX, event.clientY), pieceUnder(event));
      },
    });
    /** @type {(label: string, d: string, onclick: () => void) => HTMLElement} */
    const button = (label, d, onclick) =>
      h(
        "button",
        { type: "button", class: "icon", "aria-label": label, title: label, "data-repeats": true, onclick },
        glyph(svg("path", { d })),
      );
    const zoom = h(
      "div",
      { class: "zoom" },
      button("Zoom in", "M-6 0H6M0-6V6", () => this.camera.magnify(1.4)),
      button("Zoom out", "M-6 0H6", () => this.camera.magnify(1 / 1.4)),
      button("Whole map", "M-7-3v-4h4M3-7h4v4M7 3v4H3M-3 7h-4V3", () => this.camera.fit()),
    );
    this.frame = h("div", { class: "map-frame" }, this.#pointers, this.canvas, zoom, this.#said);
    container.append(this.frame);
  }

  /**
   * Keeps the zoom, unless the map itself is another.
   * @param {View} view
   * @param {Emphasis} [emphasis]
   */
  draw(view, emphasis = {}) {
    const scene = view.map;
    const ground = String([scene.grid, scene.size, scene.backdrop]);
    const start = String(this.#start);
    this.#view = view;
    if (this.#place && start !== String(this.#start)) this.#putCursor(this.#start);
    if (ground !== this.#ground) {
      this.#ground = ground;
      this.layout = new Layout(scene);
      this.frame.dataset.backdrop = scene.backdrop;
      this.camera.world = this.layout.box;
      this.camera.fit();
    }
    const painted = JSON.stringify([ground, scene.picture]);
    if (painted !== this.#painted)
      fill(this.#board, board(scene, this.layout), scene.picture && backdrop(scene.picture, this.layout));
    this.#painted = painted;
    this.canvas.classList.toggle("on-picture", Boolean(scene.picture));
    fill(this.#scenery, scenery(view, this.layout, emphasis.selected ?? null), notes(scene, this.layout));
    const ruled = {
      kind: "note",
      label: `Squares of ${this.layout.ruling().every} ${scene.unit}`,
      bearing: null,
    };
    fill(this.#pointers, scene.pointers.map(pointer), scene.grid === "none" && pointer(ruled));
    this.pieces.draw(view, this.layout, emphasis);
    this.#scale();
  }

  /** On open ground a counter does not grow with the zoom, so that closing in clears the ground around it. */
  #scale() {
    const { camera } = this;
    const sized = this.layout.grid === "none" ? camera.zoomFor(camera.world) : camera.zoom;
    scale(this.canvas, this.pieces, camera.zoom, sized, this.layout.box);
  }

  /**
   * The place on the map that is nearest to a point of the window.
   * @type {(clientX: number, clientY: number) => Point}
   */
  placeAt(clientX, clientY) {
    return this.layout.within(this.layout.placeAt(this.camera.pointAt(clientX, clientY)));
  }

  /** @param {Point} place */
  pointOf(place) {
    return this.layout.pointOf(place);
  }

  /**
   * Brings places into sight.
   * @param {Point[]} places
   * @param {number} [zoom]
   */
  reveal(places, zoom) {
    this.camera.reveal(this.#around(places), zoom);
  }

  /**
   * The zoom at which places are all just in sight.
   * @param {Point[]} places
   */
  zoomFor(places) {
    return this.camera.zoomFor(this.#around(places));
  }

  /** @param {Point[]} places */
  #around(places) {
    const points = places.map((place) => this.pointOf(place));
    return boxAround(points, this.layout.grid === "none" ? 1 : CELL / 2);
  }

  /**
   * Where the keyboard's cursor starts.
   * @returns {Point}
   */
  get #start() {
    const { pieces = [], acting } = this.#view ?? {};
    return (pieces.find(({ id }) => id === acting?.piece) ?? pieces[0])?.at ?? [0, 0];
  }

  /** @param {Point | null} place */
  #putCursor(place) {
    this.#place = place;
    if (!place) fill(this.#cursor);
    else if (this.layout.grid === "none") fill(this.#cursor, pinned(this.pointOf(place), disc([0, 0], 8)));
    else fill(this.#cursor, svg("path", { d: this.layout.tiles([place]) }));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.target !== this.canvas || !this.#view || event.ctrlKey || event.metaKey || event.altKey) return;
    const { pieces } = this.#view;
    const from = this.#place ?? this.#start;
    const stride = event.shiftKey ? 1 : Math.ceil(10 / this.layout.unit);
    /** @type {(place: Point) => typeof pieces} */
    const standingAt = (place) => pieces.filter(({ at }) => same(at, place));
    const way = ARROWS[event.key];
    if (way) {
      const place = this.layout.within([from[0] + way[0] * stride, from[1] + way[1] * stride]);
      this.#putCursor(place);
      this.#said.textContent = [...place, ...standingAt(place).map(({ name }) => name)].join(", ");
      this.reveal([place]);
    } else if (event.key === "Enter" || event.key === " ")
      this.handlers.tap?.(from, standingAt(from)[0]?.id ?? null);
    else if (event.key === "+" || event.key === "=") this.camera.magnify(1.4);
    else if (event.key === "-") this.camera.magnify(1 / 1.4);
    else if (event.key === "0") this.camera.fit();
    else return;
    event.preventDefault();
  }
}

/**
 * A still picture of the whole map, drawn to look right at about `width` pixels.
 * @param {View} view
 */
export function picture(view, width = 520) {
  const [layout, pieces] = [new Layout(view.map), new Pieces()];
  const { x, y, width: across, height: down } = boxAround(layout.edge, CELL / 3);
  const canvas = svg(
    "svg",
    {
      class: view.map.picture ? "map still on-picture" : "map still",
      viewBox: `${x} ${y} ${across} ${down}`,
      "data-backdrop": view.map.backdrop,
      role: "img",
      "aria-label": `Map of ${view.title}`,
    },
    board(view.map, layout),
    view.map.picture && backdrop(view.map.picture, layout),
    scenery(view, layout, null),
    pieces.element,
  );
  pieces.draw({ ...view, acting: null }, layout, {});
  scale(canvas, pieces, width / Math.max(across, down * 1.6));
  return canvas;
}

/** @type {(scene: View["map"], layout: Layout) => SVGElement[]} */
export function notes(scene, layout) {
  return scene.notes.map(({ at, text, secret }) => {
    const words = svg("text", { y: -14, "data-point": layout.pointOf(at) }, text, secret && " (secret)");
    return svg("g", { class: "map-note" }, pinned(layout.pointOf(at), disc([0, 0], 3.5), words));
  });
}

/** @type {(canvas: SVGElement, pieces: Pieces, zoom: number, sized?: number, bounds?: import("./layout.js").Box) => void} */
export function scale(canvas, pieces, zoom, sized = zoom, bounds) {
  const room = new Room(zoom, bounds);
  pieces.arrange(room, sized);
  fitCaptions(canvas, room);
  canvas.style.setProperty("--pixel", String(1 / zoom));
  canvas.style.setProperty("--counter", String(pieces.size));
}

/** @param {Event} event */
function pieceUnder({ target }) {
  return (target instanceof Element && target.closest("[data-piece]")?.getAttribute("data-piece")) || null;
}

/** @param {import("../ui/dom.js").Children} shapes */
export function glyph(...shapes) {
  return svg("svg", { class: "glyph", viewBox: "-12 -12 24 24", "aria-hidden": "true" }, shapes);
}

/** @param {Pointer} condition */
function pointer({ kind, label, bearing }) {
  const transform = `rotate(${bearing ?? 0})`;
  const sun = [
    disc([0, 0], 8, { class: "orbit" }),
    disc([0, 0], 0.6),
    disc([0, -7], 4.5, { class: "sun", transform }),
  ];
  const arrow = svg("path", { d: "M0 9V-9M-5-3l5-6 5 6", transform });
  return h("li", {}, bearing !== null && glyph(kind === "sun" ? sun : arrow), label);
}
