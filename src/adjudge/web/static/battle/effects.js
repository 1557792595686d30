/** Brief signs on the map of what has just happened. The log says it all in words too. */
import { spoken, svg } from "../ui/dom.js";
import { through } from "../map/layout.js";
import { pinned } from "../map/ink.js";

/** @import { LogLine, Point, View } from "#answers" */
/** @import { LiveMap } from "../map/map.js" */

/** After a long absence, only the last few shots are worth showing. */
const MOST = 3;
const APART = 450;

/**
 * @param {LiveMap} map
 * @param {View} before
 * @param {View} after
 * @param {LogLine[]} news
 */
export function showEffects(map, before, after, news) {
  /** @type {(id: string | null) => Point | undefined} */
  const where = (id) => after.pieces.filter((piece) => piece.id === id).map(({ at }) => map.pointOf(at))[0];
  /** @type {(element: SVGElement, delay: number) => void} */
  const flash = (element, delay) => {
    element.classList.add("effect");
    setTimeout(() => map.overlay.append(element), delay);
    setTimeout(() => element.remove(), delay + 1500);
  };
  // The bare outcome of a check, such as a pilot's "Miss", would be taken for a shot's.
  const rolls = news.filter(({ ruling, target }) => target && ruling?.result).slice(-MOST);
  for (const [at, { piece, target, ruling }] of rolls.entries()) {
    const [from, to] = [where(piece), where(target)];
    if (from && to) flash(svg("path", { class: "shot", pathLength: 1, d: through([from, to]) }), at * APART);
    if (to)
      flash(
        pinned(to, svg("text", { class: "cry", y: -30 }, spoken(ruling?.result?.outcome ?? ""))),
        at * APART + 250,
      );
  }
  /** @type {Record<string, number>} How many aboard each piece have been hurt. */
  const hurt = Object.create(null);
  for (const { id, name, at, gauges, aboard } of after.pieces) {
    const lost =
      (before.pieces.find((piece) => piece.id === id)?.gauges[0]?.value ?? 0) -
      (gauges[0]?.value ?? Infinity);
    if (lost <= 0) continue;
    const line = aboard ? (hurt[aboard] = (hurt[aboard] ?? 0) + 1) : 0;
    const wound = [
      svg("circle", { class: "burst", r: 30 }),
      svg("text", { class: "cry loss", x: 34, y: 6 + 20 * line }, aboard && `${name} `, `−${lost}`),
    ];
    flash(pinned(map.pointOf(at), wound), 300);
  }
}
