/** A card for each piece: its figures, weapons, arcs, damage boxes and conditions. */
import { h, spoken, svg } from "../ui/dom.js";
import { berthOf } from "../ui/aboard.js";
import { disc } from "../map/ink.js";
import { compass, through, toward } from "../map/layout.js";
import { emblem, sideNumber } from "../map/symbols.js";
import { mm } from "./sheets.js";

/** @import { Armament, CardedPiece, Track, View } from "#answers" */

/** A damage box's side in millimetres, how many go in a row, and the most that a track has. */
const [BOX, IN_A_ROW, MOST_BOXES] = [4, 20, 300];

/**
 * @param {import("./sheets.js").Sheets} sheets
 * @param {CardedPiece[]} members
 * @param {View} view
 */
export function printCards(sheets, members, view) {
  const pieces = members.map(({ piece }) => piece);
  const cards = members.map((member) => card(member, view, pieces));
  for (const columns of sheets.flow(cards, "cards", { columns: 2, gap: 3 }))
    sheets.add("Cards", "cards").append(...columns);
}

/**
 * @param {CardedPiece} member
 * @param {View} view
 * @param {CardedPiece["piece"][]} pieces with those that have yet to arrive
 */
function card({ piece, card: { figures, weapons, tracks, notes }, round }, view, pieces) {
  const standing = [
    piece.side,
    round !== undefined && `arrives in round ${round}`,
    berthOf(piece, pieces) || `at ${piece.at.join(", ")}`,
    piece.facing !== null && `facing ${compass(piece.facing % 360) ?? "north"}`,
    piece.hidden && "hidden",
    piece.concealed && "figures concealed",
  ];
  return h(
    "article",
    { class: "printed-card", "aria-label": piece.name },
    h(
      "header",
      {},
      emblem(sideNumber(view, piece.side), piece.symbol, null, piece.token_picture),
      h("div", {}, h("h3", {}, piece.name), h("p", {}, standing.filter(Boolean).join(" · "))),
      piece.out && h("strong", { class: "stamp" }, spoken(piece.out)),
    ),
    h(
      "dl",
      {},
      Object.entries(figures).map(([label, value]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, String(value))),
      ),
    ),
    weapons.length > 0 && armoury(weapons),
    notes.map((note) => h("p", {}, note)),
    h(
      "div",
      { class: "damage" },
      tracks.map((each) => (Object.keys(each.names).length === each.most ? ladder(each) : track(each))),
    ),
    h(
      "div",
      { class: "lasting" },
      h("b", {}, "Conditions"),
      piece.conditions.map(({ text }) => h("p", {}, text)),
    ),
  );
}

/** @param {Armament[]} weapons */
function armoury(weapons) {
  const headings = [...new Set(weapons.flatMap(({ figures }) => Object.keys(figures)))];
  const hasArcs = weapons.some(({ arc }) => arc);
  const row = (/** @type {Armament} */ { name, figures, arc }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      hasArcs && h("td", {}, wedge(arc)),
      headings.map((heading) => h("td", {}, String(figures[heading] ?? ""))),
    );
  const head = ["Weapon", ...(hasArcs ? ["Arc"] : []), ...headings].map((each) =>
    h("th", { scope: "col" }, each),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, weapons.map(row)));
}

/**
 * Where a weapon bears, with the bow at the top.
 * @param {Armament["arc"]} arc
 */
function wedge(arc) {
  const sweep = arc ? (((arc[1] - arc[0]) % 360) + 360) % 360 : 0;
  const [from, to] = (arc ?? [0, 0]).map((bearing) => toward([0, 0], bearing, 10));
  const d = `${through([[0, 0], from])}A10 10 0 ${+(sweep > 180)} 1 ${to}Z`;
  const label = arc && sweep ? `From ${arc[0]}° to ${arc[1]}° off the bow` : "All round";
  return svg(
    "svg",
    { class: "arc", viewBox: "-11 -11 22 22", role: "img", "aria-label": label },
    disc([0, 0], 10, { class: sweep ? "" : "borne" }),
    sweep > 0 && svg("path", { class: "borne", d }),
    svg("path", { class: "hull", d: "M0-5L2.6 4H-2.6z" }),
  );
}

/**
 * Boxes in fives. Where there would be too many, each stands for several points.
 * @param {Track} track
 */
function track({ label, lost, most, names }) {
  const worth = [1, 2, 5, 10].map(
    (each) => each * 10 ** Math.max(Math.ceil(Math.log10(most / MOST_BOXES)) - 1, 0),
  );
  const each = worth.find((points) => most / points <= MOST_BOXES) ?? most;
  const count = Math.ceil(most / each);
  const named = Object.keys(names).map((points) => Math.ceil(Number(points) / each) - 1);
  const left = (/** @type {number} */ at) => (at % IN_A_ROW) * BOX + Math.floor((at % IN_A_ROW) / 5);
  const boxes = Array.from({ length: count }, (_, at) => {
    const [x, y] = [left(at), Math.floor(at / IN_A_ROW) * BOX];
    const isLost = lost >= Math.min((at + 1) * each, most);
    const stroke = `M${x} ${y + BOX}l${BOX} ${-BOX}`;
    return [
      svg("rect", { x, y, width: BOX, height: BOX, class: isLost ? "box crossed" : "box" }),
      lost > at * each && svg("path", { d: isLost ? `${stroke}M${x} ${y}l${BOX} ${BOX}` : stroke }),
      named.includes(at) && disc([x + BOX / 2, y + BOX / 2], BOX * 0.36),
    ];
  });
  const [width, height] = [left(Math.min(count, IN_A_ROW) - 1) + BOX, Math.ceil(count / IN_A_ROW) * BOX];
  const key = [
    `${most - lost} of ${most} left`,
    each > 1 && `a box is ${each}`,
    ...Object.entries(names).map(([points, name]) => `○ ${name} at ${points} lost`),
  ];
  return h(
    "div",
    { class: "boxes" },
    h("p", {}, h("b", {}, label), " ", key.filter(Boolean).join(" · ")),
    svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        width: mm(width),
        height: mm(height),
        role: "img",
        "aria-label": `${label}: ${lost} of ${most} crossed off`,
      },
      boxes,
    ),
  );
}

/**
 * A track whose every box has a name.
 * @param {Track} track
 */
function ladder({ label, lost, most, names }) {
  const box = (/** @type {number} */ at) =>
    svg(
      "svg",
      { viewBox: "0 0 4 4", width: mm(3), height: mm(3), "aria-hidden": "true" },
      svg("rect", { width: 4, height: 4, class: at < lost ? "box crossed" : "box" }),
      at < lost && svg("path", { d: "M0 0l4 4M0 4l4-4" }),
    );
  return h(
    "div",
    { class: "boxes ladder", role: "img", "aria-label": `${label}: ${lost} of ${most} crossed off` },
    h("b", {}, label),
    Object.values(names).map((name, at) => h("span", {}, box(at), name)),
  );
}
