/** The drawing of each kind of piece, and the plate that tells its side. */
import { svg } from "../ui/dom.js";
import { image } from "../ui/pictures.js";
import { paint } from "./ink.js";

/**
 * Each fits a box from -12 to 12 and looks east, or north if it `turns` with its piece.
 * `cut` is drawn over the rest in the plate's colour.
 * @type {Record<string, {solid: string[], lines?: string, cut?: string, turns?: boolean}>}
 */
const SYMBOLS = {
  "sailing-ship": {
    solid: [
      "M-11 3h4l1 2H5l7-2.5-4.5 5.5Q6 10 3.5 10H-6Q-9.5 10-11 3z",
      "M-2.5-9h4.5q2 2.3 0 4.6h-4.5q1.4-2.3 0-4.6z",
      "M-3.3-3.4h6.2q2.4 3.6 0 7.2h-6.2q2-3.6 0-7.2z",
      "M-9-5h4q1.7 3.5 0 7h-4q1.4-3.5 0-7z",
      "M5.2-7.5L11 1.5 5.4 3.5q1.6-5 -.2-11z",
      "M-.4-12.5l4 1.2-4 1.2z",
    ],
    lines: "M0-11V5M-6.7-6.5V4",
  },
  galley: {
    solid: [
      "M-10-4q-1.5 7 4 7.5H7q2.5-.5 2.5-4l1.7.5-.7 5.2L13 6.5 8 7.5H-6Q-13.5 6-11.5-3z",
      "M-5.5-8.5H5q2.8 5 0 10H-5.5q2.5-5 0-10z",
    ],
    lines: "M0-11V4M-4 7l-2.5 3.5M-.7 7l-2.5 4M2.6 7L.1 11M5.9 7l-2.5 3.5",
    cut: "M-1-8q2.3 4.5 0 9M2.2-8q2.3 4.5 0 9",
  },
  airship: {
    solid: [
      "M12-3.5C12-8 4-9.5 0-9.5S-8-7-10-3.5C-8 0-4 2.5 0 2.5S12 1 12-3.5z",
      "M-6-6l-4-3.5h-2l2 6-2 6h2l4-3.5z",
      "M-5 6H7.5L5 10H-3.5z",
    ],
    lines: "M-4.5 1l1 5M1 2v4M6.5 1l-1.2 5",
    cut: "M-8-3.5Q2-8.5 11-3.7M-8-3.5Q2 1.5 11-3.3",
  },
  dragon: {
    solid: [
      "M2 2L.5-5 2-11.5Q-6-11.5-12-5.5q3.5-1 4.5 1.8Q-4.5-4.5-4-1q2 0 2 3.5z",
      "M12.5-3.2L9.5-6.2 8-6.6 4.5-9l1.3 3Q3.3-4 4 -.5 2.5 1.5-2 2q-3.5 1-5 4.3-1.2 2-3 .2L-9 5l-3.5-1.5.3 4.2 1.2-.4Q-7 12-4 7l1.5-.3-1 3.8H0L-1.3 9.3.5 6.7 3.5 6l1 3.5h3L6 8.2V4.7Q8.5 2 7-2.3l1.5-.7 3 1.3z",
    ],
    cut: "M.3-9.5L-6.8-4.3M.3-9.5l-3.8 7.7",
  },
  beast: {
    solid: [
      "M0 1c2.6 0 3.6 2.4 5.2 3.8C8.5 7.5 6.5 11 3.6 10.4 1.5 10 1 9.6 0 9.6s-1.5.4-3.6.8C-6.5 11-8.5 7.5-5.2 4.8-3.6 3.4-2.6 1 0 1z",
      "M-3.2-11.5C-8-5-6-1.5-3.6-1.5S-.5-5-2.6-8zM3.2-11.5C8-5 6-1.5 3.6-1.5S.5-5 2.6-8z",
      "M-9.8-6C-12 1-9.5 3.5-7.7 2.8S-5.8-1-8.6-3zM9.8-6C12 1 9.5 3.5 7.7 2.8S5.8-1 8.6-3z",
    ],
  },
  spirit: {
    solid: [
      "M2-11c5 0 7 4 6.5 8l3.5 3-4.5 1C6 8-1 12-9 10c3-1 4-2 4.5-3.5Q-8 7.5-11 5c4-1 5-3 5.5-5L-10-3l5-1c.5-4 3-7 7-7z",
    ],
    cut: "M0-6v2M4.5-6v2M2 0v1.5",
  },
  archer: {
    solid: [
      "M-1-11.5C10-7 10 7-1 11.5 6.5 6 6.5-6-1-11.5z",
      "M13 0L8-3v6z",
      "M-7 0l-2.5-2.8H-12.5L-10.3 0l-2.2 2.8h3z",
    ],
    lines: "M-1-11L-6.5 0-1 11M-8 0H9",
  },
  soldier: {
    solid: ["M0-11.5Q8-9 8-1v8.5L2 11.5V1.5L6-.5V-3L1-2v5L0 4-1 3v-5l-5-1v2.5l4 2v10l-6-4V-1Q-8-9 0-11.5z"],
    cut: "M-7.5-5Q0-6.5 7.5-5",
  },
  rider: {
    solid: [
      "M-8.5 10.5C-10.5-1-7-8 0-9l2-3 1.2 3.7C6-7 6.5-4 10.5.5 11 2.5 9 4 7.5 3.3L5.5 1.5Q2.5 1.5 1-.5C0 4 6 5.5 6.5 10.5z",
    ],
    cut: "M3.3-4.5l.7.5M-1.5-6.7Q-7.5-3-6.3 8",
  },
  noble: {
    solid: ["M-8.5 4.5L-11-6l6 4.5L0-10l5 8.5L11-6 8.5 4.5z", "M-8.5 6h17v3h-17z"],
    cut: "M0-1.5L1.3.5 0 2.5-1.3.5z",
  },
  tank: {
    solid: [
      "M-8 1.5H8a3.5 3.5 0 010 7H-8a3.5 3.5 0 010-7z",
      "M-9.5.5l1.5-3h14.5l3 3z",
      "M-5.5-3.5l1-4H2l1.2 1H12v1.6H4v1.4z",
    ],
    cut: "M-8 4h2v2h-2zM-3.3 4h2v2h-2zM1.3 4h2v2h-2zM6 4h2v2H6z",
  },
  spaceship: {
    solid: [
      "M0-13Q3.5-8 3.7-1L10 5.5V9L3.5 6.5 2.5 8h-5l-1-1.5L-10 9V5.5L-3.7-1Q-3.5-8 0-13z",
      "M-1.7 9h3.4L0 13z",
    ],
    cut: "M0-6.5v3.5M-3.6 1v4M3.6 1v4",
    turns: true,
  },
  station: {
    solid: [
      "M0-3.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z",
      "M-12.5-5.5h5v11h-5zM7.5-5.5h5v11h-5z",
      "M-3.5-11.5a3.5 3.5 0 007 0z",
      "M-2 7h4v4h-4z",
    ],
    lines: "M-8 0H8M0-9V8",
    cut: "M-12.5-1.8h5M-12.5 1.8h5M7.5-1.8h5M7.5 1.8h5",
  },
  token: { solid: ["M0-10.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9z", "M-8 9.5C-8 2-4 0 0 0s8 2 8 9.5z"] },
};

/** One shape for each side, so that colour is never the only difference. */
const PLATES = [
  "M0-17a17 17 0 100 34 17 17 0 000-34z",
  "M-11-15.5h22q4.5 0 4.5 4.5v22q0 4.5-4.5 4.5h-22q-4.5 0-4.5-4.5v-22q0-4.5 4.5-4.5z",
  "M-16-15Q0-19 16-15V2Q16 14 0 20-16 14-16 2z",
  "M0-21L21 0 0 21-21 0z",
  "M-9.5-16.5h19L19 0 9.5 16.5h-19L-19 0z",
  "M0-19.5L19-5.5 11.7 16.5h-23.4L-19-5.5z",
  "M-18-15h36l-5 31h-26z",
  "M-17-17L0-14l17-3-3 17 3 17-17-3-17 3 3-17z",
];

/** The arrowhead on a counter's rim, pointing north. */
export const NOSE = "M0-30l10 16h-20z";

/** @type {(view: import("#answers").View, side: string | null) => number} */
export const sideNumber = (view, side) => view.sides.findIndex(({ name }) => name === side);

/**
 * The class that gives an element its side's colour.
 * @param {number} side the side's place in the scenario
 */
export const colours = (side) => `side-${side % PLATES.length}`;

/**
 * A symbol on its side's plate, about 34 wide.
 * @param {number} side
 * @param {string} [symbol]
 * @param {number | null} [facing]
 * @param {string} [token] the name of a picture, which takes the symbol's place once it has come
 */
export function counter(side, symbol, facing = null, token) {
  const drawing = symbol ? (SYMBOLS[symbol] ?? SYMBOLS.token) : null;
  const westward = facing !== null && facing % 360 > 180;
  const plate = PLATES[side % PLATES.length];
  const element = svg(
    "g",
    { class: `counter ${colours(side)}` },
    svg("path", { class: "outline", d: plate }),
    svg("path", { class: "plate", d: plate }),
    drawing &&
      svg(
        "g",
        { class: "symbol", transform: drawing.turns ? `rotate(${facing ?? 45})` : westward && "scale(-1 1)" },
        drawing.solid.map((d) => svg("path", { class: "solid", d })),
        drawing.lines && svg("path", { class: "lines", d: drawing.lines }),
        drawing.cut && svg("path", { class: "cut", d: drawing.cut }),
      ),
  );
  if (token) element.append(...inset(token, plate, () => element.classList.add("has-token")));
  return element;
}

/**
 * A picture within a plate, which leaves a rim of the side's shape and colour.
 * @type {(token: string, plate: string, loaded: () => void) => SVGElement[]}
 */
function inset(token, plate, loaded) {
  const clip = paint(svg("clipPath", {}, svg("path", { d: plate, transform: "scale(0.8)" })));
  const box = { x: -16, y: -16, width: 32, height: 32 };
  const picture = svg("g", { class: "token", "clip-path": clip.fill });
  /** A long picture, such as a ship from above, is shown whole. Any other fills the plate. */
  function fit(/** @type {SVGElement} */ element, /** @type {number} */ slenderness) {
    element.setAttribute("preserveAspectRatio", `xMidYMid ${slenderness > 1.6 ? "meet" : "slice"}`);
    loaded();
  }
  picture.append(image(token, box, fit));
  return [clip.element, picture];
}

/**
 * A counter to set among words. Without a symbol it stands for the side.
 * @param {Parameters<typeof counter>} which
 */
export function emblem(...which) {
  return svg("svg", { class: "emblem", viewBox: "-21 -21 42 42", "aria-hidden": "true" }, counter(...which));
}
