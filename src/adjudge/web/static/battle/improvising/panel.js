/** The panel beside the map in which one tool at a time is used. While it is open, taps on the map may be the tool's. */
import { complain, fill, h, svg, toast } from "../../ui/dom.js";
import { released } from "../../ui/presses.js";
import { addTool } from "./adding.js";
import { areaTool } from "./areas.js";
import { groundTool } from "./ground.js";
import { flashArea } from "./marks.js";
import { rollTool } from "./rolling.js";
import { pointTool, talkTool } from "./talk.js";

/** @import { Session } from "../session.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { LogLine, Point } from "#answers" */
/** @import { LiveMap } from "../../map/map.js" */
/**
 * @typedef {object} Tool
 * @property {HTMLElement} element
 * @property {(place: Point, piece: string | null) => unknown} [tap]
 * @property {() => Child} [marks] what it draws on the map
 * @property {() => unknown} [moved] called when the battle has changed, but not for talk
 */
/** @typedef {(panel: Panel) => Tool | Promise<Tool>} Maker */

/** @type {Record<string, Maker>} */
const FOR_ALL = { Talk: talkTool, Roll: rollTool, Point: pointTool };
/** @type {Record<string, Maker>} */
const FOR_THE_MASTER = { "Add a piece": addTool, Area: areaTool, Ground: groundTool };

export class Panel {
  element = h("section", {
    class: "improvising stack",
    "aria-label": "Improvise",
    hidden: true,
    tabindex: -1,
  });
  #layer = svg("g", { class: "aiming" });
  /** @type {Tool | null} */
  #tool = null;
  #name = "";
  /**
   * The tools that have been used since it opened, so that a slip onto another tab loses nothing.
   * @type {Map<string, Tool>}
   */
  #used = new Map();

  /**
   * @param {Session} session
   * @param {LiveMap} map
   */
  constructor(session, map) {
    this.session = session;
    this.map = map;
    this.tabs = session.snapshot.you.master ? { ...FOR_ALL, ...FOR_THE_MASTER } : FOR_ALL;
    this.seen = session.snapshot;
    map.overlay.append(this.#layer);
  }

  get view() {
    return this.session.snapshot.view;
  }

  get takesTaps() {
    return Boolean(this.#tool?.tap);
  }

  /** Whether somebody is in the middle of something here, which a new turn must not scroll away. */
  get isInUse() {
    return this.takesTaps || this.element.contains(document.activeElement);
  }

  toggle() {
    return this.#name ? this.close() : this.open("Talk");
  }

  /**
   * @param {string} name a tab's, or the heading of a tool for one piece
   * @param {Maker} [make]
   */
  async open(name, make = this.tabs[name]) {
    const isTab = make === this.tabs[name];
    this.#name = name;
    try {
      const kept = isTab ? this.#used.get(name) : undefined;
      const tool = kept ?? (await make(this));
      if (this.#name !== name) return;
      if (isTab) this.#used.set(name, tool);
      this.#tool = tool;
      kept?.moved?.();
      this.#draw(tool, isTab);
    } catch (error) {
      complain(/** @type {Error} */ (error));
    }
  }

  close() {
    [this.#name, this.#tool] = ["", null];
    this.#used.clear();
    this.element.hidden = true;
    fill(this.element);
    this.drawMarks();
  }

  /** @type {(tool: Tool, isTab: boolean) => void} */
  #draw(tool, isTab) {
    const tabs = Object.keys(this.tabs).map((name) =>
      h(
        "button",
        { "data-key": name, "aria-pressed": String(name === this.#name), onclick: () => this.open(name) },
        name,
      ),
    );
    const close = h(
      "button",
      { class: "quiet icon", "aria-label": "Close", onclick: () => this.close() },
      "✕",
    );
    const head = isTab ? h("div", { class: "tool-tabs" }, tabs) : h("h2", {}, this.#name);
    this.element.hidden = false;
    fill(this.element, h("div", { class: "tool-head" }, head, close), tool.element);
    this.drawMarks();
    this.element.scrollIntoView({ block: "start" });
    // A phone's keyboard would cover the rest.
    const box = matchMedia("(pointer: fine)").matches && tool.element.querySelector("[data-first]");
    if (box instanceof HTMLElement) box.focus({ preventScroll: true });
    else if (!this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
  }

  drawMarks() {
    fill(this.#layer, this.#tool?.marks?.());
  }

  /** @type {(place: Point, piece: string | null) => void} */
  tap(place, piece) {
    this.#tool?.tap?.(place, piece);
  }

  /**
   * Where a tap was meant: on a crowded map, a counter is drawn beside its place.
   * @type {(place: Point, piece: string | null) => Point}
   */
  meant(place, piece) {
    return this.view.pieces.find(({ id }) => id === piece)?.at ?? place;
  }

  /** Takes in what has happened since it was last called. */
  follow() {
    const { snapshot, log } = this.session;
    const { version, moment } = this.seen;
    this.seen = snapshot;
    const shown = log.filter(({ number, area, undone }) => number > version && area && !undone).at(-1);
    if (shown) this.show(shown);
    if (snapshot.moment !== moment) released().then(() => this.#tool?.moved?.());
  }

  /** @param {LogLine} line */
  show({ area, kind }) {
    if (area) flashArea(this.map, area, kind === "point");
  }

  /**
   * Does something to the battle, and closes if it is taken.
   * @param {string} path
   * @param {Record<string, any>} body
   * @param {(error: Error) => void} failed
   */
  async act(path, body, failed) {
    const [name, tool, { session }] = [this.#name, this.#tool, this];
    const told = session.log.length;
    if (!(await session.act(path, body, failed))) return;
    // A game master who plays a side is told nothing of what that side cannot see.
    if (session.log.length === told)
      toast(
        `Done. It is hidden from ${session.snapshot.you.side ?? "this screen"}, so it does not show here.`,
      );
    // Another tool may have been picked meanwhile, and may still be loading.
    if (this.#tool === tool && this.#name === name) this.close();
  }
}
