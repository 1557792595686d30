/** The board and all that lies on it, but for the pieces. */
import { svg } from "../ui/dom.js";
import { billows, globe, weather } from "./features.js";
import { cover, walls, wood } from "./ground.js";
import { disc, paint, pinned, scatter } from "./ink.js";
import { boxAround, CELL, least, apart, same, through, toward } from "./layout.js";
import { colours, sideNumber } from "./symbols.js";

/** @import { Area, Line, Point, Scene, View } from "#answers" */
/** @import { Layout } from "./layout.js" */

/** The kinds of area that surround something else, and so are named at their edge. */
const OUTER = ["range", "pull"];

/** @type {(point: Point, text: string, y?: number) => SVGElement} */
const caption = (point, text, y = 4) =>
  pinned(point, svg("text", { class: "caption", y, "data-point": point }, text));

/**
 * Moves captions and notes in from the map's sides, and hides the captions that there is no room for.
 * @param {SVGElement} drawing
 * @param {import("./crowding.js").Room} room
 */
export function fitCaptions(drawing, room) {
  for (const text of drawing.querySelectorAll("text[data-point]")) {
    const [x, y] = String(text.getAttribute("data-point")).split(",").map(Number);
    const width = 5.6 * String(text.textContent).length;
    const aside = room.inward([x, y], width);
    const box = { width, height: 12, aside, below: Number(text.getAttribute("y")) - 4 };
    text.setAttribute("x", String(aside));
    if (text.matches(".caption")) text.classList.toggle("crowded", !room.claim([x, y], box));
  }
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 */
export function board(scene, layout) {
  const d = `${through(layout.edge)}Z`;
  const { x, width, height, d: lines } = layout.ruling();
  const patternUnits = "userSpaceOnUse";
  const grid = paint(
    svg("pattern", { x, y: x, width, height, patternUnits }, svg("path", { class: "grid", d: lines })),
  );
  const wash = paint(
    svg(
      "linearGradient",
      { x2: 0.4, y2: 1 },
      svg("stop", { class: "high" }),
      svg("stop", { class: "low", offset: 1 }),
    ),
  );
  const specks = Array.from({ length: scene.backdrop === "sky" ? 0 : 46 }, (_, at) => {
    const [left, top, size] = [5 + 420 * scatter(at), 5 + 420 * scatter(at + 100), scatter(at + 200)];
    return scene.backdrop === "ground"
      ? svg("path", { class: "tuft", d: `M${left} ${top}l-2-3m4 3v-4.5m2 4.5l2-3` })
      : disc([left, top], 0.4 + size, { class: "star", opacity: 0.25 + size / 2 });
  });
  const texture = paint(svg("pattern", { width: 435, height: 435, patternUnits }, specks));
  return [
    [wash, texture, grid].map(({ element, fill }) => [element, svg("path", { d, fill })]),
    svg("path", { class: "rim", d }),
    axes(layout),
  ];
}

/**
 * Column and row numbers along two edges, for finding the places that the log names.
 * @param {Layout} layout
 */
export function axes(layout) {
  const step =
    layout.ruling().every * Math.max(2, Math.ceil(Math.max(layout.box.width, layout.box.height) / CELL / 20));
  const [columns, rows] = layout.size.map((count) =>
    Array.from({ length: Math.ceil(count / step) }, (_, at) => at * step),
  );
  return [
    columns.map((column) =>
      pinned([layout.pointOf([column, 0])[0], layout.box.y], svg("text", { class: "axis", y: -4 }, column)),
    ),
    rows.map((row) =>
      pinned([layout.box.x, layout.pointOf([0, row])[1]], svg("text", { class: "axis", x: -10, y: 3 }, row)),
    ),
  ];
}

/**
 * The areas and lines, with those that belong to the selected piece.
 * @param {View} view
 * @param {Layout} layout
 * @param {string | null} selected
 */
export function scenery(view, layout, selected) {
  const scene = view.map;
  /** @type {(each: Line) => SVGElement} */
  function coloured(each) {
    // A trail ends at its piece, and a course starts there.
    const end = each.points.at(each.kind === "trail" ? -1 : 0);
    const owner = end && view.pieces.find(({ at }) => same(at, end));
    const classes =
      owner && `owned ${colours(sideNumber(view, owner.side))} ${owner.id === selected ? "selected" : ""}`;
    return svg("g", { class: classes }, line(each, layout));
  }
  /** @type {(each: Area | Line) => boolean} */
  const shown = (each) => each.piece === null || each.piece === selected;
  const areas = scene.areas.filter((each) => shown(each) && (each.at || each.cells.length > 0));
  const rim = paint(svg("clipPath", {}, svg("path", { d: `${through(layout.edge)}Z` })));
  return [
    rim.element,
    svg(
      "g",
      { "clip-path": rim.fill },
      scene.pointers.map((each) => weather(each, layout.box)),
      areas.map((each) => !each.to && area(each, layout)),
      walls(
        areas.flatMap(({ at, to, radius }) =>
          at && to
            ? [{ ends: [at, to].map((end) => layout.pointOf(end)), width: 2 * radius * layout.unit }]
            : [],
        ),
      ),
    ),
    scene.lines.filter(shown).map(coloured),
    // Earlier captions get the room first.
    [...areas]
      .sort((one, other) => +OUTER.includes(one.kind) - +OUTER.includes(other.kind))
      .map((each) => svg("g", { class: `names-${each.kind}` }, label(each, layout))),
  ];
}

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function area(shape, layout) {
  const style = { "--strength": shape.strength };
  return svg(
    "g",
    {
      class: `area ${shape.kind} ${shape.texture ? `of-${shape.texture}` : ""} ${shape.at ? "round" : "tiled"}`,
      style,
    },
    shape.at ? round(shape, shape.at, layout) : tiled(shape, layout),
  );
}

/** @type {(shape: Area, layout: Layout) => number} */
const radiusOf = (shape, layout) => (shape.radius ? shape.radius * layout.unit : CELL / 2);

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function tiled({ kind, cells, texture }, layout) {
  const centres = cells.map((cell) => layout.pointOf(cell));
  const flat = [
    svg("path", { class: "ground", d: layout.tiles(cells) }),
    svg("path", { class: "border", d: layout.outline(cells) }),
  ];
  if (kind === "cloud" || kind === "storm") return billows(kind, centres, layout.unit * 0.52);
  if (kind === "cover") return [flat, centres.map((centre) => cover(texture, centre, layout.unit * 0.42))];
  if (kind === "wood") return [flat, centres.map((centre) => wood(centre, layout.unit / 2))];
  if (kind !== "planet") return flat;
  const { x, y, width, height } = boxAround(centres, layout.unit / 2);
  return globe([x + width / 2, y + height / 2], Math.min(width, height) / 2);
}

/**
 * @param {Area} shape
 * @param {Point} at
 * @param {Layout} layout
 */
function round(shape, at, layout) {
  const [centre, radius] = [layout.pointOf(at), radiusOf(shape, layout)];
  if (shape.kind === "planet") return globe(centre, radius);
  if (shape.kind === "cloud" || shape.kind === "storm") return billows(shape.kind, [centre], radius);
  const sweep = shape.arc ? (((shape.arc[1] - shape.arc[0]) % 360) + 360) % 360 : 0;
  if (shape.arc && sweep) {
    const [from, to] = shape.arc.map((bearing) => toward(centre, bearing, radius));
    const d = `${through([centre, from])}A${radius} ${radius} 0 ${+(sweep > 180)} 1 ${to}Z`;
    return svg("path", { class: "ground border", d });
  }
  return [
    disc(centre, radius, { class: "ground border" }),
    shape.kind === "height" &&
      [0.72, 0.44].map((share) => disc(centre, radius * share, { class: "ground border" })),
    shape.kind === "cover" && cover(shape.texture, centre, radius),
    shape.kind === "wood" && wood(centre, radius),
  ];
}

/**
 * @param {Area} shape
 * @param {Layout} layout
 */
function label(shape, layout) {
  if (!shape.label) return null;
  const outer = OUTER.includes(shape.kind);
  if (shape.at && shape.to) {
    const middle = layout.pointOf([(shape.at[0] + shape.to[0]) / 2, (shape.at[1] + shape.to[1]) / 2]);
    return caption(middle, shape.label, 16);
  }
  if (shape.at) {
    const bearing = shape.arc
      ? shape.arc[0] + ((((shape.arc[1] - shape.arc[0]) % 360) + 360) % 360) / 2
      : null;
    const [centre, radius] = [layout.pointOf(shape.at), radiusOf(shape, layout)];
    if (!outer) return caption(toward(centre, 180, radius), shape.label, 10);
    const { x, y, width, height } = boxAround(layout.edge, -CELL / 2);
    const spots = (bearing === null ? [0, 180, 315, 225, 45, 135, 270, 90] : [bearing]).map((each) =>
      toward(centre, each, radius),
    );
    const spot = spots.find(([left, top]) => left > x && left < x + width && top > y && top < y + height);
    return spot && caption(spot, shape.label);
  }
  const centres = shape.cells.map((cell) => layout.pointOf(cell));
  const { x, y, width, height } = boxAround(centres, 0);
  const spot = least(centres, (centre) =>
    apart(centre, [x + width / 2, shape.kind === "pull" ? y : y + height / 2]),
  );
  return (
    spot && caption(shape.kind === "planet" ? [spot[0], y + height + layout.unit / 2] : spot, shape.label, 12)
  );
}

/**
 * @param {Pick<Line, "kind" | "points" | "label">} course
 * @param {Layout} layout
 */
export function line({ kind, points, label: text }, layout) {
  const path = points.map((place) => layout.pointOf(place));
  const [before, end] = [path.at(-2), path.at(-1)];
  if (!end) return null;
  const bearing =
    before && apart(before, end)
      ? 90 + (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI
      : null;
  const tip =
    bearing === null
      ? disc([0, 0], 3, { class: "head" })
      : svg("path", { class: "head", d: "M0-2l5 11-5-3-5 3z", transform: `rotate(${bearing})` });
  return svg(
    "g",
    { class: `line ${kind}` },
    svg("path", { class: "stroke", d: through(path) }),
    kind === "trail" ? pinned(path[0], disc([0, 0], 3.5, { class: "head" })) : pinned(end, tip),
    text && (kind === "danger" ? caption(end, text, -9) : svg("title", {}, text)),
  );
}
