/** Pan and zoom, by dragging, the wheel or a pinch. */
import { apart } from "./layout.js";

/** @import { Point } from "#answers" */
/** @import { Box } from "./layout.js" */

const MARGIN = 20;
/** The zoom buttons lie within this many pixels of the edge. */
const CORNER = 56;
/** A finger that strays less than this many pixels is tapping. */
const SLOP = 7;

export class Camera {
  zoom = 1;
  /** @type {Point} */
  centre = [0, 0];
  /** @type {Box} */
  world = { x: 0, y: 0, width: 1, height: 1 };
  /** Whether the whole map is in sight, and should stay so when the window changes. */
  whole = true;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #dragged = false;

  /**
   * @param {SVGSVGElement} canvas
   * @param {{zoomed(): void, tapped(event: PointerEvent): void}} handlers
   */
  constructor(canvas, handlers) {
    this.canvas = canvas;
    this.handlers = handlers;
    new ResizeObserver(() => (this.whole ? this.fit() : this.look(this.centre, this.zoom))).observe(canvas);
    /** @type {PointerEvent | null} */
    let lifted = null;
    canvas.addEventListener("pointerdown", (event) => {
      lifted = null;
      if (event.button !== 0) return;
      if (event.isPrimary) this.#fingers.clear();
      this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
      this.#dragged = this.#fingers.size > 1;
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", (event) => {
      if (this.#fingers.delete(event.pointerId) && !this.#dragged) lifted = event;
    });
    // Only a click tells a second tap from half of a double one, and only the release has the exact place.
    canvas.addEventListener("click", () => {
      if (lifted) handlers.tapped(lifted);
      lifted = null;
    });
    canvas.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.magnify(
          Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)),
          this.pointAt(event.clientX, event.clientY),
        );
      },
      { passive: false },
    );
  }

  /** @type {(x: number, y: number) => Point} */
  pointAt(x, y) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [
      this.centre[0] + (x - left - width / 2) / this.zoom,
      this.centre[1] + (y - top - height / 2) / this.zoom,
    ];
  }

  /**
   * The zoom at which a box just fits.
   * @param {Box} box
   */
  zoomFor({ width, height }) {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.max(
      0.001,
      Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height),
    );
  }

  fit() {
    this.look(this.centre, 0);
  }

  /**
   * Brings a box into sight, at the zoom wanted if it fits, and stays still if it is in sight already.
   * @param {Box} box
   * @param {number} [wanted]
   */
  reveal(box, wanted = this.zoom) {
    const zoom = Math.min(wanted, this.zoomFor(box));
    /** @type {Point} */
    const middle = [box.x + box.width / 2, box.y + box.height / 2];
    const inSight =
      (2 * Math.abs(middle[0] - this.centre[0]) + box.width) * zoom <= this.canvas.clientWidth - 2 * CORNER &&
      (2 * Math.abs(middle[1] - this.centre[1]) + box.height) * zoom <= this.canvas.clientHeight - 2 * CORNER;
    if (!inSight || zoom !== this.zoom) this.look(middle, zoom);
  }

  /**
   * @param {number} factor
   * @param {Point} about the point that stays still
   */
  magnify(factor, about = this.centre) {
    const zoom = this.#allowed(this.zoom * factor);
    const [x, y] = [0, 1].map((axis) => about[axis] + ((this.centre[axis] - about[axis]) * this.zoom) / zoom);
    this.look([x, y], zoom);
  }

  /**
   * @param {Point} centre
   * @param {number} wanted
   */
  look(centre, wanted) {
    const { x, y, width, height } = this.world;
    const zoom = this.#allowed(wanted);
    const [across, down] = [this.canvas.clientWidth / zoom, this.canvas.clientHeight / zoom];
    if (!across || !down) return;
    this.whole = zoom <= this.zoomFor(this.world);
    /** @type {(value: number, start: number, length: number, seen: number) => number} */
    const held = (value, start, length, seen) => {
      const play = this.whole ? 0 : Math.max(0, (length - seen) / 2 + 60 / zoom);
      return Math.max(start + length / 2 - play, Math.min(value, start + length / 2 + play));
    };
    this.centre = [held(centre[0], x, width, across), held(centre[1], y, height, down)];
    this.canvas.setAttribute(
      "viewBox",
      `${this.centre[0] - across / 2} ${this.centre[1] - down / 2} ${across} ${down}`,
    );
    if (zoom === this.zoom) return;
    this.zoom = zoom;
    this.handlers.zoomed();
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    return Math.max(this.zoomFor(this.world), Math.min(zoom, 8));
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY, buttons }) {
    const before = this.#fingers.get(pointerId);
    /** @type {Point} */
    const now = [clientX, clientY];
    if (!before || !buttons || (!this.#dragged && apart(before, now) < SLOP)) return;
    this.#dragged = true;
    this.canvas.setPointerCapture(pointerId);
    const other = [...this.#fingers].find(([id]) => id !== pointerId)?.[1];
    this.#fingers.set(pointerId, now);
    if (other) return this.magnify(apart(now, other) / (apart(before, other) || 1), this.pointAt(...other));
    const [x, y] = [0, 1].map((axis) => this.centre[axis] - (now[axis] - before[axis]) / this.zoom);
    this.look([x, y], this.zoom);
  }
}
