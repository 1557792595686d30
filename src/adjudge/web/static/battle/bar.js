/** The strip along the top of a battle: its name, its round, and what this seat may do to it. */
import { complain, fill, h, modal, spoken, svg } from "../ui/dom.js";
import { listed } from "../ui/lists.js";
import { REFEREE } from "../ui/players.js";
import { glyph } from "../map/map.js";
import { showHowToPlay } from "./help/how-to-play.js";
import { invite } from "./referee/invite.js";

/** @import { Snapshot, View } from "#answers" */

const ICONS = {
  Undo: "M-4-8l-5 5 5 5M-9-3H3a5.5 5.5 0 010 11H-2",
  Redo: "M4-8l5 5-5 5M9-3H-3a5.5 5.5 0 000 11H2",
  Invite: "M-3-8a3.5 3.5 0 100 7 3.5 3.5 0 000-7M-10 9a7 6 0 0114 0M7-5v6M4-2h6",
  Referee: "M0-9V9M-5 9H5M-7-6H7M-7-6l-3.5 8a4 4 0 007 0zM7-6L3.5 2a4 4 0 007 0z",
  Talk: "M-9-8H9V4H0l-5 5V4h-4z",
  Improvise: "M-9 9L3-3M5-10v3M10-5H7M9-9L7-7M0-9l1 2M9 0L7-1",
  "How to play": "M0-10a10 10 0 100 20 10 10 0 000-20M-3.2-3a3.2 3.2 0 115 2.7C.6.5 0 1 0 2.5M0 6v.01",
  "Full screen": "M-9-3v-5h5M4-8h5v5M9 3v5H4M-4 8h-5V3",
};
const HEADINGS = { undo: "Take back", redo: "Restore" };

/** @type {(label: keyof ICONS, onclick: () => unknown) => HTMLButtonElement} */
function tool(label, onclick) {
  return h(
    "button",
    { title: label, onclick },
    glyph(svg("path", { d: ICONS[label] })),
    h("span", {}, label),
  );
}

export class Bar {
  element = h("div", { class: "battle-bar", role: "group", "aria-label": "This battle" });
  #heading = h("div", { class: "heading" });
  #undo = tool("Undo", () => this.#ask("undo"));
  #redo = tool("Redo", () => this.#ask("redo"));
  /** Keeps an open question true while the battle moves on. */
  #reword = () => {};

  /**
   * @param {import("./session.js").Session} session
   * @param {() => unknown} referee opens the game master's controls
   * @param {() => unknown} improvise opens or shuts the panel for talk, free rolls and the rest
   */
  constructor(session, referee, improvise) {
    const { master, side } = session.snapshot.you;
    const logo = h("img", { src: "icon.svg", alt: "", width: 30, height: 30 });
    const back = glyph(svg("path", { d: "M3-7l-7 7 7 7" }));
    const screen = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    this.session = session;
    fill(
      this.element,
      master ? h("a", { href: "#/", "aria-label": "All battles", title: "All battles" }, back, logo) : logo,
      this.#heading,
      (master || side) && [this.#redo, this.#undo],
      tool(master ? "Improvise" : "Talk", improvise),
      master && [tool("Invite", () => invite(session).catch(complain)), tool("Referee", referee)],
      !master && !side && document.fullscreenEnabled && tool("Full screen", screen),
      tool("How to play", () => showHowToPlay(session).catch(complain)),
    );
  }

  /** @param {View} view the present, or the moment that the slider shows */
  draw(view) {
    const { snapshot } = this.session;
    const phase = !view.outcome && ` · ${spoken(view.phase)}`;
    fill(
      this.#heading,
      h("h1", {}, view.title),
      h("p", {}, `Round ${view.round} of ${view.rounds}`, phase),
      h("p", { class: "viewpoint" }, seatInWords(snapshot)),
    );
    const isPast = view !== snapshot.view;
    this.#undo.disabled = isPast || !snapshot.undo;
    this.#redo.disabled = isPast;
    this.#redo.hidden = !snapshot.redo;
    this.#reword();
  }

  /** @param {"undo" | "redo"} way */
  #ask(way) {
    const { session } = this;
    const what = h("div", { class: "stack" });
    const go = () => session.act(`/${way}`, {}).then(() => dialog.close());
    const yes = h("button", { class: "primary", autofocus: true, onclick: go }, HEADINGS[way]);
    const no = h("button", { onclick: () => dialog.close() }, "Cancel");
    const dialog = modal(
      spoken(way),
      h("div", { class: "stack" }, what, h("div", { class: "row" }, yes, no)),
    );
    this.#reword = () => {
      const orders = session.snapshot[way];
      if (!orders) return dialog.close();
      const lead = orders.count > 1 ? `${orders.count} orders, from this one on?` : "this?";
      fill(what, h("p", {}, `${HEADINGS[way]} ${lead}`), h("blockquote", {}, orders.text));
    };
    this.#reword();
  }
}

/**
 * "Mira · Ark: Helm", or "Seeing as Red".
 * @param {Snapshot} snapshot
 */
function seatInWords({ you, view }) {
  if (you.master || !you.side)
    return you.side ? `Seeing as ${you.side}` : view.seat === REFEREE ? "Seeing everything" : "Watching";
  const pieces = view.pieces.filter(({ id }) => you.pieces.includes(id)).map(({ name }) => name);
  const who = [...new Set([you.name, pieces.join(", ") || you.side])].join(" · ");
  return [who, listed(Object.values(you.stations))].filter(Boolean).join(": ");
}
