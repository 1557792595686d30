/** What the map shows of a turn: where the piece can go, and the order in hand. */
import { fill, svg } from "../../ui/dom.js";
import { grouped } from "../../ui/lists.js";
import { disc, pinned } from "../../map/ink.js";
import { same, through } from "../../map/layout.js";

import { colours, counter, NOSE, sideNumber } from "../../map/symbols.js";
import { line } from "../../map/terrain.js";
import { fartherTargets } from "../on-demand.js";
import { bestShots, risky } from "./choices.js";

/** @import { View } from "#answers" */
/** @import { Layout } from "../../map/layout.js" */

/** More targets than this, with no chance to show, would only bury the map in tags. */
const MOST_TAGS = 20;

/**
 * @param {import("../../map/map.js").LiveMap} map
 * @param {View} view
 * @param {import("#answers").Piece} [selected]
 * @param {import("./choices.js").Choice} [inHand]
 */
export function drawTurn(map, view, selected, inHand) {
  const chances = bestShots(view).map(({ target, quote }) => [
    target,
    quote ? [quote.percent, quote.of] : [],
  ]);
  const farther = fartherTargets(view).map(({ id }, _, all) => [
    id,
    all.length > MOST_TAGS ? [] : ["in", "reach"],
  ]);
  // The drift of the move in hand takes the place of the old one.
  const lines = view.map.lines.filter(({ drift_of }) => !(inHand?.drift && drift_of === view.acting?.piece));
  map.draw(
    { ...view, map: { ...view.map, lines } },
    { selected: selected?.id, targets: Object.fromEntries([...farther, ...chances]) },
  );
  fill(map.underlay, reach(view, map.layout), inHand && plotted(inHand, view, map.layout));
  fill(map.marks, ends(view, map.layout));
}

/**
 * The ground within reach.
 * @param {View} view
 * @param {Layout} layout
 */
function reach({ plans, region }, layout) {
  const cells = layout.grid === "none" ? [] : byEnd(plans).map(([{ at }]) => at);
  return svg(
    "g",
    { class: "in-reach" },
    region && openGround(region, layout),
    svg("path", { class: "wash", d: layout.tiles(cells) }),
    svg("path", { class: "edge", d: layout.outline(cells) }),
  );
}

/** @type {(region: NonNullable<View["region"]>, layout: Layout) => SVGElement} */
function openGround({ at, radius, outline }, layout) {
  if (outline.length === 0) return disc(layout.pointOf(at), radius * layout.unit, { class: "wash edge" });
  return svg("path", {
    class: "wash edge",
    d: `${through(outline.map((corner) => layout.pointOf(corner)))}Z`,
  });
}

/**
 * A mark at each place where a move ends. One where each runs a risk differs in shape as well as colour.
 * @param {View} view
 * @param {Layout} layout
 */
function ends({ plans }, layout) {
  const marks = byEnd(plans).map((here) =>
    pinned(
      layout.pointOf(here[0].at),
      here.every(risky)
        ? svg("path", { class: "end risky", d: "M0-5l5 9H-5z" })
        : disc([0, 0], 2.8, { class: "end" }),
    ),
  );
  return svg("g", { class: "in-reach" }, marks);
}

/** @param {View["plans"]} plans */
const byEnd = (plans) => [...grouped(plans, ({ at }) => String(at)).values()];

/**
 * A line of fire, or the way to a ghost of the piece where it would stop, and its next drift from there.
 * @param {import("./choices.js").Choice} choice
 * @param {View} view
 * @param {Layout} layout
 */
function plotted(choice, view, layout) {
  const { target, at, path = [], facing = null, drift } = choice;
  const piece = view.pieces.find(({ id }) => id === view.acting?.piece);
  const aimedAt = view.pieces.find(({ id }) => id === target);
  if (piece && aimedAt) return line({ kind: "aim", points: [piece.at, aimedAt.at], label: "" }, layout);
  if (!piece || !at) return null;
  const [side, [x, y]] = [sideNumber(view, piece.side), layout.pointOf(at)];
  const points = [piece.at, ...path, at].filter(
    (place, index, all) => !index || !same(place, all[index - 1]),
  );
  return [
    line({ kind: "plot", points, label: "" }, layout),
    drift &&
      !same(drift, at) &&
      svg(
        "g",
        { class: `owned selected ${colours(side)}` },
        line({ kind: risky(choice) ? "danger" : "course", points: [at, drift], label: "" }, layout),
      ),
    svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg(
        "g",
        { class: `ghost ${colours(side)}` },
        facing !== null && svg("path", { class: "nose", d: NOSE, transform: `rotate(${facing})` }),
        counter(side, piece.symbol, facing ?? piece.facing, piece.token_picture),
      ),
    ),
  ];
}
