/** The slider that goes back through a battle. */
import { complain, h, svg } from "../ui/dom.js";
import { glyph } from "../map/map.js";

/** @import { View } from "#answers" */

const STEP = 800;
/** The least time between requests while the slider is dragged. */
const SEEK_GAP_MS = 60;

export class Replay {
  /**
   * The moment on show, or null for the present.
   * @type {View | null}
   */
  view = null;
  /**
   * What keeps its height while the past is shown, so that the slider stays under the finger.
   * @type {HTMLElement[]}
   */
  steadied = [];
  #timer = 0;
  #fetching = false;
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Replay",
    oninput: () => this.goTo(this.#slider.valueAsNumber),
  });
  #icon = svg("path", { fill: "currentColor" });
  #play = h(
    "button",
    { class: "quiet icon", onclick: () => (this.#timer ? this.#run(false) : this.play()) },
    glyph(this.#icon),
  );
  element = h("div", { class: "replay" }, h("h2", {}, "Log"), this.#slider, this.#play);
  /** @type {number | null} */
  #wanted = null;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.session = session;
    this.changed = changed;
    this.#run(false);
  }

  draw() {
    const { version } = this.session.snapshot;
    this.#slider.max = String(version);
    this.#slider.value = String(this.#wanted ?? version);
    this.#slider.ariaValueText = this.view
      ? `Round ${this.view.round}, entry ${this.view.version} of ${version}`
      : "Now";
    this.#slider.disabled = this.#play.disabled = version === 0;
  }

  play() {
    if (this.#wanted === null) this.#seek(0);
    this.#run(true);
  }

  /** @param {number} version */
  goTo(version) {
    this.#run(false);
    this.#seek(version);
  }

  stop() {
    this.goTo(Infinity);
  }

  /** @param {boolean} playing */
  #run(playing) {
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(() => this.#seek((this.#wanted ?? Infinity) + 1), STEP) : 0;
    this.#icon.setAttribute("d", playing ? "M-5-6h2V6h-2zM3-6h2V6H3z" : "M-4-6L6 0-4 6z");
    this.#play.ariaLabel = this.#play.title = playing ? "Pause the replay" : "Play the replay";
  }

  /** @param {boolean} isPast */
  #steady(isPast) {
    const heights = this.steadied.map((each) => `${each.getBoundingClientRect().height}px`);
    for (const [at, { style }] of this.steadied.entries()) {
      style.minHeight = style.maxHeight = isPast ? heights[at] : "";
      // The browser would scroll the page to follow whatever moves within.
      style.overflowAnchor = isPast ? "none" : "";
    }
  }

  /** @param {number} version */
  async #seek(version) {
    this.#wanted = version < this.session.snapshot.version ? version : null;
    this.#steady(this.#wanted !== null);
    if (this.#wanted === null) {
      const wasPast = this.view !== null;
      this.#run(false);
      this.view = null;
      return wasPast && this.changed();
    }
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#wanted !== null && this.#wanted !== this.view?.version) {
        const view = await this.session.ask("GET", `/views/${this.#wanted}`);
        if (this.#wanted === null) break;
        this.view = view;
        this.changed();
        await new Promise((resolve) => setTimeout(resolve, SEEK_GAP_MS));
      }
    } catch (error) {
      complain(/** @type {Error} */ (error));
      this.stop();
    }
    this.#fetching = false;
  }
}
