/** The strip along the top of a battle: its name, its round, and what this seat may do to it. */
import { complain, h, spoken, svg } from "../lib/dom.js";
import { glyph } from "../map/map.js";
import { invite } from "./invite.js";
import { refereeControls } from "./referee.js";

const ICONS = {
  Undo: "M-4-8l-5 5 5 5M-9-3H3a5.5 5.5 0 010 11H-2",
  Invite: "M-3-8a3.5 3.5 0 100 7 3.5 3.5 0 000-7M-10 9a7 6 0 0114 0M7-5v6M4-2h6",
  Referee: "M0-9V9M-5 9H5M-7-6H7M-7-6l-3.5 8a4 4 0 007 0zM7-6L3.5 2a4 4 0 007 0z",
  "Full screen": "M-9-3v-5h5M4-8h5v5M9 3v5H4M-4 8h-5V3",
};

/** @type {(label: keyof ICONS, onclick: () => void, disabled?: boolean) => HTMLElement} */
function tool(label, onclick, disabled) {
  return h(
    "button",
    { "data-key": label, title: label, disabled, onclick },
    glyph(svg("path", { d: ICONS[label] })),
    h("span", {}, label),
  );
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("../lib/types.js").View} view
 * @param {(eyes: string) => void} seeAs
 */
export function battleBar(session, view, seeAs) {
  const { you } = session.snapshot;
  const logo = h("img", { src: "icon.svg", alt: "", width: 30, height: 30 });
  const seat = you.side
    ? `Seeing as ${you.side}`
    : view.seat === "referee"
      ? "Seeing everything"
      : "Watching";
  const screen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return [
    you.master
      ? h(
          "a",
          { href: "#/", "aria-label": "All battles", title: "All battles" },
          glyph(svg("path", { d: "M3-7l-7 7 7 7" })),
          logo,
        )
      : logo,
    h(
      "div",
      { class: "heading" },
      h("h1", {}, view.title),
      h(
        "p",
        {},
        `Round ${view.round} of ${view.rounds}`,
        !view.outcome && ` · ${spoken(view.phase)}`,
        h("span", { class: "eyes" }, ` · ${seat}`),
      ),
    ),
    (you.master || you.side) && tool("Undo", () => session.act("/undo", {}), !you.may_undo),
    you.master && [
      tool("Invite", () => invite(session).catch(complain)),
      tool("Referee", () => refereeControls(session, seeAs)),
    ],
    !you.master && !you.side && document.fullscreenEnabled && tool("Full screen", screen),
  ];
}
