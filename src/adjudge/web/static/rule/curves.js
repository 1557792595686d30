/** A sweep as a picture, drawn in the page where the lab has no matplotlib: lines over numbers, bars over names. */

import { svg } from "../ui/dom.js";
import { roundUp } from "../dice/columns.js";
import { spoken } from "../ui/words.js";

/** @import { SweptRow } from "#answers" */

/** @typedef {{title: string, isChance: boolean, series: {name: string, figures: (number | undefined)[]}[]}} Panel */

const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"];
const DASHES = ["", "7 4", "8 3 2 3", "2 3"];
const [WIDTH, LEFT, RIGHT, LINE, LETTER] = [520, 52, 18, 20, 7.4];
const NAME = 20;
const CENTRED = { "text-anchor": "middle" };
const SPAN = WIDTH - LEFT - RIGHT;

/**
 * The first axis goes across. With a second, each outcome has a panel, and each of its values a line.
 * @template {SweptRow} P
 * @param {{axes: Record<string, any[]>, rows: P[], outcomes: string[], notes: string[]}} swept
 * @param {string[]} varied what the axes are called
 * @param {(row: P, outcome: string) => number | undefined} chanceOf
 * @returns {string} an SVG
 */
export function drawSweep({ axes, rows, outcomes, notes }, varied, chanceOf) {
  const [[across, values], [other, others] = ["", [undefined]]] = Object.entries(axes);
  const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    JSON.stringify(a) === JSON.stringify(b);
  /** @type {(name: string, line: unknown, read: (row: P) => number | undefined) => Panel["series"][0]} */
  function series(name, line, read) {
    const run = rows.filter((row) => same(row.values[other], line));
    const points = values.map((value) => run.find((row) => same(row.values[across], value)));
    return { name, figures: points.map((row) => row && read(row)) };
  }
  /** @type {(title: string, isChance: boolean, read: (row: P) => number | undefined) => Panel} */
  function panel(title, isChance, read) {
    const lines = others.map((line) => series(spoken(line), line, read));
    return { title, isChance, series: lines };
  }

  const each = outcomes.map((name) => panel(spoken(name), true, (row) => chanceOf(row, name)));
  const together = each.map(({ title, series: [only] }) => ({ ...only, name: title }));
  const means = [...new Set(rows.flatMap((row) => Object.keys(row.means)))];
  const panels = [
    ...(other ? each : [{ title: "Chance", isChance: true, series: together }]),
    ...means.map((name) => panel(`Mean ${name}`, false, (row) => row.means[name])),
  ];

  let top = 8;
  /** @type {(part: {height: number, parts: import("../ui/dom.js").Children}) => SVGElement} */
  function below({ height, parts }) {
    top += height;
    return svg("g", { transform: `translate(0 ${top - height})` }, parts);
  }
  const groups = [
    below(legend(panels[0]?.series ?? [], varied[1])),
    panels.map((one, at) => below(plot(one, values, varied[0], other || at > 0 ? 100 : 220))),
    below(footnotes(notes)),
  ];
  const look = {
    viewBox: `0 0 ${WIDTH} ${top + 8}`,
    "font-family": "sans-serif",
    "font-size": 13,
    fill: "#222",
  };
  const paper = svg("rect", { width: "100%", height: "100%", fill: "#fff" });
  return new XMLSerializer().serializeToString(svg("svg", look, paper, groups));
}

/** @param {number} at */
const pen = (at) => ({
  stroke: COLOURS[at % COLOURS.length],
  "stroke-dasharray": DASHES[at % DASHES.length],
  "stroke-width": 2.2,
  fill: "none",
});

/**
 * @param {Panel["series"]} series
 * @param {string} [title]
 */
function legend(series, title) {
  let [x, y] = [12, title ? 14 + LINE : 14];
  const parts = series.map(({ name }, at) => {
    const width = 44 + name.length * LETTER;
    if (x + width > WIDTH) [x, y] = [12, y + LINE];
    const left = (x += width) - width;
    return [svg("path", { d: `M${left} ${y - 4}h26`, ...pen(at) }), svg("text", { x: left + 31, y }, name)];
  });
  return { height: y + 8, parts: [title && svg("text", { x: 12, y: 14, fill: "#666" }, title), parts] };
}

/** @type {(panel: Panel, values: any[], caption: string, height: number) => {height: number, parts: any[]}} */
function plot({ title, isChance, series }, values, caption, height) {
  const figures = series.flatMap((each) => each.figures).filter((figure) => figure !== undefined);
  const [least, most] = [Math.min(0, ...figures), Math.max(isChance ? 0.01 : 1, ...figures)];
  const rung = roundUp((most - least) / (height > 100 ? 5 : 3));
  const [lowest, highest] = [Math.floor(least / rung), Math.ceil(most / rung - 1e-9)];
  const floor = 30 + height;
  const y = (/** @type {number} */ figure) =>
    floor - (height * (figure / rung - lowest)) / (highest - lowest);

  const numeric = values.length > 1 && values.every((value) => typeof value === "number");
  const [first, last, pitch] = [Math.min(...values), Math.max(...values), SPAN / values.length];
  const x = (/** @type {number} */ at) =>
    LEFT + (numeric ? (SPAN * (values[at] - first)) / (last - first) : pitch * (at + 0.5));

  const grid = Array.from({ length: highest - lowest + 1 }, (_, step) => {
    const figure = (lowest + step) * rung;
    const words = `${Number((isChance ? figure * 100 : figure).toPrecision(3))}${isChance ? "%" : ""}`;
    return [
      svg("path", { d: `M${LEFT} ${y(figure)}h${SPAN}`, stroke: "#ddd" }),
      svg("text", { x: LEFT - 7, y: y(figure) + 4, "text-anchor": "end" }, words),
    ];
  });

  const names = values.map(spoken).map((name) => (name.length > NAME ? `${name.slice(0, NAME - 1)}…` : name));
  const widest = LETTER * (1 + Math.max(...names.map(({ length }) => length)));
  const [every, slanted] = numeric ? [Math.ceil((widest + LETTER) / pitch), false] : [1, widest > pitch];
  const ticks = names.map((name, at) => {
    const transform = `translate(${x(at)} ${floor + 17}) rotate(${slanted ? -35 : 0})`;
    return at % every === 0 && svg("text", { transform, "text-anchor": slanted ? "end" : "middle" }, name);
  });
  const foot = floor + 35 + (slanted ? 0.5 * widest : 0);

  const marks = series.map(({ figures }, which) => {
    // A lone mean is none of the outcomes in the legend, so it takes none of their colours.
    const ink = isChance || series.length > 1 ? pen(which) : { ...pen(0), stroke: "#666" };
    const [fill, bar] = [ink.stroke, (0.8 * pitch) / series.length];
    const dots = figures.map((figure, at) => {
      if (figure === undefined) return svg("text", { x: x(at), y: floor - 3, fill: "#777", ...CENTRED }, "×");
      if (numeric) return svg("circle", { cx: x(at), cy: y(figure), r: 2.5, fill });
      const left = x(at) - 0.4 * pitch + which * bar;
      return svg("path", { d: `M${left} ${y(0)}V${y(figure)}h${bar}V${y(0)}z`, fill });
    });
    // The line breaks where there are no odds.
    const steps = figures.map((figure, at) =>
      figure === undefined ? "" : `${figures[at - 1] === undefined ? "M" : "L"}${x(at)} ${y(figure)}`,
    );
    return [numeric && svg("path", { d: steps.join(""), ...ink }), dots];
  });

  const heading = svg("text", { x: 12, y: 17, "font-weight": "bold" }, title);
  const under = svg("text", { x: LEFT + SPAN / 2, y: foot, fill: "#666", ...CENTRED }, caption);
  return { height: foot + 7, parts: [heading, grid, ticks, marks, under] };
}

/** @param {string[]} notes */
function footnotes(notes) {
  const lines = notes.flatMap((note) => note.match(/\S.{0,82}(?=\s|$)/g) ?? []);
  const parts = lines.map((line, at) =>
    svg("text", { x: 12, y: 14 * (at + 1), "font-size": 11, fill: "#666" }, line),
  );
  return { height: 14 * lines.length + 4, parts };
}
