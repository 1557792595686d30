/** What the editor's map and panels share: the draft, what is selected, and the things that can be done. */

import { h, toast } from "../ui/dom.js";
import { piecesOf, pointerTo } from "./goal-names.js";
import { blank, only } from "../forms/shapes.js";
import { append, slotAt, within } from "../forms/slots.js";
import { pieceLabel } from "../ui/words.js";

/** @import { GameOutline, Point, View } from "#answers" */
/** @import { Draft } from "./draft.js" */
/** @import { Shape } from "../forms/shapes.js" */
/** @import { Slot } from "../forms/slots.js" */
/** @typedef {Slot["path"]} Path */

/** The fields of every scenario that are about it, and no part of its setting. */
export const ABOUT = ["title", "about", "size", "rounds"];

export const MAP_PICTURE = "map_picture";

/** Whether a pair of numbers is a place on the map. A size is not, nor a pair with a default, such as a velocity. */
export function isPlace(/** @type {Shape} */ shape, /** @type {Path} */ path) {
  return shape.kind === "place" && shape.fallback === undefined && path.at(-1) !== "size";
}

/** A piece of the roster, with whatever else a piece must be given. */
export function recruit(
  /** @type {Shape} */ shape,
  /** @type {string | undefined} */ type,
  /** @type {Point} */ at,
) {
  const row = shape.rows?.[type ?? ""] ?? {};
  return {
    ...(type && { type }),
    ...blank(
      only(shape, (name) => !(name in row)),
      at,
    ),
  };
}

/** The shape of one item of a list, found by the names of the lists that lead to it. */
export function itemShape(/** @type {Shape} */ shape, /** @type {string[]} */ ...lists) {
  return lists.reduce((outer, name) => /** @type {Shape} */ (outer.fields?.[name].item), shape);
}

export class Editing {
  /** @type {"pieces" | "setting" | "sides" | "picture" | "about"} */
  tab = "pieces";
  /** @type {Path | null} The piece that is being edited. */
  selected = null;
  /** @type {{what?: string, put: (at: Point) => void, from?: Point, among?: any[]} | null} What the next tap places. */
  placing = null;
  /** @type {View | null} The last sound draft, as the server sees it. */
  view = null;
  /** @type {import("#answers").ScenarioPreview["stations"]} */
  stations = {};
  /** @type {Record<string, string>} What the server last said that each piece goes by, by its pointer. */
  names = {};
  memory = new Map();

  /**
   * @param {Draft} draft
   * @param {Shape} shape
   * @param {GameOutline} game
   * @param {() => void} redraw
   */
  constructor(draft, shape, game, redraw) {
    this.draft = draft;
    this.shape = shape;
    this.pieceShape = itemShape(shape, "sides", "pieces");
    this.passengerShape = this.pieceShape.fields?.aboard?.item;
    this.game = game;
    this.feats = game.feats;
    this.redraw = redraw;
  }

  get pieces() {
    return piecesOf(this.draft.data).map((each) => ({
      ...each,
      name: this.names[pointerTo(each.path)] ?? pieceLabel(each.piece),
    }));
  }

  /** The view's pieces that have places of their own, in the order of `pieces`. */
  get placed() {
    return this.view?.pieces.filter(({ aboard }) => !aboard) ?? [];
  }

  /** Where the selected piece comes among all the pieces, or -1. */
  get number() {
    return this.pieces.findIndex(({ path }) => String(path) === String(this.selected));
  }

  /** @returns {Point} */
  get middle() {
    return this.draft.data.size.map((/** @type {number} */ length) => Math.floor(length / 2) || 0);
  }

  /**
   * The map's picture, unless a figure of it is only half typed.
   * @returns {import("#answers").MapPicture | undefined}
   */
  get picture() {
    const { across, down, left = 0, top = 0 } = this.draft.data[MAP_PICTURE] ?? {};
    const isSound = [across, down, left, top].every(Number.isFinite) && across > 0 && down > 0;
    return isSound ? this.draft.data[MAP_PICTURE] : undefined;
  }

  slot(/** @type {Path} */ path) {
    return slotAt(this.draft.slot, path);
  }

  /** Open the panel that holds a path, with its piece selected. */
  open(/** @type {Path} */ path) {
    const ofPiece = path[0] === "sides" && path[2] === "pieces" && path.length > 3;
    const about = ABOUT.includes(String(path[0]));
    this.tab = ofPiece ? "pieces" : path[0] === "sides" ? "sides" : about ? "about" : "setting";
    if (path[0] === MAP_PICTURE) this.tab = "picture";
    this.selected = ofPiece ? path.slice(0, 4) : null;
    this.redraw();
  }

  /** Make a change that is one step to undo, and show it. */
  act(/** @type {() => void} */ change) {
    this.draft.step();
    change();
    this.draft.step();
    this.redraw();
  }

  place(/** @type {Editing["placing"]} */ placing) {
    this.placing = placing;
    this.redraw();
  }

  /** Forms call this for each new item of a list: one that has a place is put there by a tap. */
  add(/** @type {Slot} */ list, /** @type {Shape} */ item, /** @type {string} */ what) {
    const arriving = item.fields?.piece?.rows;
    if (item.kind !== "place" && item.fields?.at?.kind !== "place" && !arriving) return false;
    const made = (/** @type {Point} */ at) => {
      if (arriving) return { round: 2, piece: recruit(this.pieceShape, Object.keys(arriving)[0], at) };
      return item.kind === "place" ? at : { ...blank(item), at };
    };
    const keep = (/** @type {unknown} */ value) => {
      const { path } = append(list, value);
      this.memory.set(`item ${path.join(".")}`, true);
    };
    if (item.fields?.to?.kind === "place" && item.fields.to.required) {
      // A wall takes two taps.
      const among = list.get();
      const start = (/** @type {Point} */ from) => {
        const put = (/** @type {Point} */ to) => keep({ ...made(from), to });
        this.placing = { what: `other end of the ${what}`, put, from, among };
      };
      this.place({ what: `first end of the ${what}`, put: start, among });
    } else this.place({ what, put: (at) => keep(made(at)) });
    return true;
  }

  /** Forms call this for each pair of numbers: a place may be given by a tap. */
  picker(/** @type {Shape} */ shape, /** @type {Slot} */ slot) {
    const onclick = () => this.place({ put: slot.set });
    return isPlace(shape, slot.path) ? [h("button", { class: "pick", onclick }, "Pick on the map")] : [];
  }

  /**
   * A new piece faces as its side's last one does. One with no type is opened, with figures to type over.
   * @param {number} side
   * @param {string | undefined} type
   * @param {Point} at
   * @param {object} [figures]
   */
  enlist(side, type, at, figures = type ? {} : Object.values(this.pieceShape.rows ?? {})[0]) {
    const pieces = this.slot(["sides", side, "pieces"]);
    const facing = pieces.get().at(-1)?.facing;
    const { path } = append(pieces, {
      ...recruit(this.pieceShape, type, at),
      ...figures,
      ...(facing && { facing }),
    });
    if (!type) this.selected = path;
  }

  /** Turn the selected piece by so many of its facings, clockwise. */
  turn(/** @type {number} */ by) {
    const shape = this.pieceShape.fields?.facing;
    if (!this.selected || !shape?.choices) return;
    const [facing, choices] = [this.slot([...this.selected, "facing"]), shape.choices];
    const now = Math.max(0, choices.indexOf(facing.get() ?? shape.fallback));
    this.act(() => facing.set(choices.at((now + by) % choices.length)));
  }

  remove() {
    if (!this.selected) return;
    const piece = this.slot(this.selected);
    if (this.#alone()) return;
    this.selected = null;
    this.act(() => piece.set(undefined));
  }

  copy() {
    const { piece, side } = this.pieces[this.number];
    const { name, aboard, ...like } = piece;
    const put = (/** @type {Point} */ at) => append(this.slot(["sides", side, "pieces"]), { ...like, at });
    this.place({ what: `copy of ${this.pieces[this.number].name}`, put });
  }

  /** Move the selected piece to another side. */
  transfer(/** @type {number} */ side) {
    if (this.#alone()) return this.redraw();
    const { piece } = this.pieces[this.number];
    const sides = this.draft.data.sides.map((/** @type {any} */ each, /** @type {number} */ index) => ({
      ...each,
      pieces:
        index === side
          ? [...each.pieces, piece]
          : each.pieces.filter((/** @type {any} */ other) => other !== piece),
    }));
    this.selected = ["sides", side, "pieces", sides[side].pieces.length - 1];
    this.act(() => within(this.draft.slot, "sides").set(sides));
  }

  #alone() {
    const alone = this.draft.data.sides[this.pieces[this.number].side].pieces.length === 1;
    if (alone) toast("A side needs a piece. Add another first, or remove the side.");
    return alone;
  }
}
