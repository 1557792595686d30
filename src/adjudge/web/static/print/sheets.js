/** Sheets of paper. Each is laid out here at its true size, so that the screen shows what will be printed. */
import { h } from "../ui/dom.js";

/** @typedef {{name: string, width: number, height: number}} Paper in millimetres */

export const INCH = 25.4;
/** A CSS pixel, in millimetres. */
export const PIXEL = INCH / 96;
/** @type {Record<string, Paper>} */
export const PAPERS = {
  a4: { name: "A4", width: 210, height: 297 },
  letter: { name: "Letter", width: 8.5 * INCH, height: 11 * INCH },
};
/** What printers cannot reach, and the line at the top of each sheet. */
const [MARGIN, HEAD] = [10, 7];

/** @param {number} length */
export const mm = (length) => `${length}mm`;

/**
 * The room on a sheet, below its heading.
 * @param {Paper} paper
 */
export function roomOn({ width, height }, sideways = false) {
  const [across, down] = sideways ? [height, width] : [width, height];
  return { width: across - 2 * MARGIN, height: down - 2 * MARGIN - HEAD };
}

/** The sheets of one kit, in an element that must be on the page, since they are measured as they fill. */
export class Sheets {
  /**
   * @param {HTMLElement} element
   * @param {Paper} paper
   * @param {string} legend what every sheet says of the kit
   */
  constructor(element, paper, legend) {
    this.element = element;
    this.paper = paper;
    this.legend = legend;
    const lengths = { "--across": paper.width, "--down": paper.height, "--margin": MARGIN, "--head": HEAD };
    for (const [name, length] of Object.entries(lengths)) element.style.setProperty(name, mm(length));
    element.replaceChildren();
  }

  /**
   * One more sheet. It gives the room below the heading.
   * @param {string} title
   * @param {string} look
   */
  add(title, look, sideways = false) {
    const { width, height } = roomOn(this.paper, sideways);
    const room = h("div", { class: `room ${look}`, style: { width: mm(width), height: mm(height) } });
    const head = h("header", {}, h("h2", {}, title), h("p", {}, this.legend));
    const face = h("div", { class: sideways ? "face sideways" : "face" }, head, room);
    this.element.append(h("section", { class: "leaf", "aria-label": title }, face));
    return room;
  }

  /**
   * The size that each block would have in a column, in millimetres.
   * @param {HTMLElement[]} blocks
   * @param {string} look
   * @param {number} width
   */
  measure(blocks, look, width) {
    const trial = h("div", { class: `room ${look}` }, column(width, blocks));
    this.element.append(trial);
    // Rounded up, and blind to how the preview is scaled.
    const sizes = blocks.map((block) => [block.scrollWidth * PIXEL, (block.offsetHeight + 0.5) * PIXEL]);
    trial.remove();
    return sizes;
  }

  /**
   * Blocks in columns, none split, as a list of each sheet's columns. One that is too large is shrunk.
   * @param {HTMLElement[]} blocks
   * @param {string} look
   * @param {{columns: number, gap: number}} spacing
   */
  flow(blocks, look, { columns, gap }) {
    const room = roomOn(this.paper);
    const width = (room.width - gap * (columns - 1)) / columns;
    /** @type {{free: number, blocks: HTMLElement[]}[]} */
    const filled = [];
    for (const [at, [across, height]] of this.measure(blocks, look, width).entries()) {
      const fit = Math.min(room.height / height, (width + PIXEL) / across);
      if (fit < 1) blocks[at].style.scale = String(fit);
      if (height > (filled.at(-1)?.free ?? -1)) filled.push({ free: room.height, blocks: [] });
      const last = filled[filled.length - 1];
      last.blocks.push(blocks[at]);
      last.free -= height + gap;
    }
    const drawn = filled.map((each) => column(width, each.blocks, gap));
    return inBatches(drawn, columns);
  }
}

/** @type {(width: number, blocks: HTMLElement[], gap?: number) => HTMLElement} */
function column(width, blocks, gap = 0) {
  return h("div", { class: "upright", style: { width: mm(width), gap: mm(gap) } }, blocks);
}

/**
 * @template T
 * @param {T[]} things
 * @param {number} size
 */
export function inBatches(things, size) {
  return Array.from({ length: Math.ceil(things.length / size) }, (_, at) =>
    things.slice(at * size, (at + 1) * size),
  );
}
