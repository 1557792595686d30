/** The editor's panel of pieces: each side's list, the roster, and the piece that is selected. */

import { keepPiece } from "../ui/keep-piece.js";
import { field, h, modal, toast } from "../ui/dom.js";
import { emblem } from "../map/symbols.js";
import { menu } from "../forms/controls.js";
import { fields } from "../forms/form.js";
import { pasteStatBlock } from "./pasting.js";
import { aboardSection, embark } from "./aboard.js";
import { isGroup, only } from "../forms/shapes.js";
import { pieceLabel, spoken } from "../ui/words.js";

/** @import { Editing } from "./editing.js" */

export function piecesPanel(/** @type {Editing} */ editing) {
  if (editing.number >= 0) return inspector(editing);
  const rows = editing.pieces.map(({ piece, name, side, path }, number) => {
    const open = () => {
      editing.open(path);
      document.getElementById("chosen-piece")?.focus();
    };
    const kind = piece.name && piece.type && h("span", { class: "muted" }, spoken(piece.type));
    const button = h(
      "button",
      { class: "quiet", "data-key": `piece ${path}`, onclick: open },
      emblem(side, editing.placed[number]?.symbol, null, piece.token_picture),
      h("b", {}, name),
      kind,
    );
    const aboard =
      piece.aboard?.length > 0 &&
      h("p", { class: "muted note aboard-names" }, `Aboard: ${piece.aboard.map(pieceLabel).join(", ")}`);
    return { side, row: h("li", { "data-path": path.join(".") }, button, aboard) };
  });
  const sides = editing.draft.data.sides.map((/** @type {any} */ { name }, /** @type {number} */ side) =>
    h(
      "section",
      { class: "muster" },
      h("h2", {}, name || "A side"),
      h(
        "ul",
        { class: "plain", "aria-label": `Pieces of ${name || "a side"}` },
        rows.filter((each) => each.side === side).map(({ row }) => row),
      ),
      h(
        "button",
        {
          class: "add",
          "data-key": `enlist ${side}`,
          "aria-label": `Add piece to ${name}`,
          onclick: () => roster(editing, side),
        },
        "+ Add piece",
      ),
    ),
  );
  return [h("p", { class: "muted note" }, "Drag a piece to move it. Tap it to change it."), sides];
}

function roster(/** @type {Editing} */ editing, /** @type {number} */ side) {
  const choose = (/** @type {string | undefined} */ type) => {
    dialog.close();
    editing.place({
      what: spoken(type ?? "piece").toLowerCase(),
      put: (at) => editing.enlist(side, type, at),
    });
  };
  /** @type {(type: string | undefined, words: string, more: string) => HTMLElement} */
  const entry = (type, words, more) =>
    h("button", { onclick: () => choose(type) }, h("b", {}, words), h("span", { class: "muted" }, more));
  const entries = Object.entries(editing.pieceShape.rows ?? {}).map(([type, row]) =>
    entry(type, spoken(type), rowSummary(row)),
  );
  const paste = () => {
    dialog.close();
    pasteInto(editing, side);
  };
  const dialog = modal(
    `Add to ${editing.draft.data.sides[side].name}`,
    editing.game.imports && h("p", {}, h("button", { onclick: paste }, "Paste a stat block")),
    h(
      "div",
      { class: "roster", role: "group", "aria-label": "Roster" },
      entries,
      entry(undefined, "Your own", "Every figure, for you to type over"),
    ),
  );
}

function pasteInto(/** @type {Editing} */ editing, /** @type {number} */ side) {
  const own = editing.pieces.filter((each) => each.side === side);
  /** Gives the scenario what the piece needs of it, such as its host game, unless that has been chosen. */
  function suit(/** @type {import("#answers").ImportedPiece} */ { setting }) {
    for (const [key, value] of Object.entries(setting)) {
      if (editing.draft.data[key] !== undefined || editing.shape.fields?.[key].fallback === value) continue;
      editing.slot([key]).set(value);
      toast(`The scenario's ${key} is now ${value}.`);
    }
  }
  pasteStatBlock(editing.draft.data.system, {
    place(piece) {
      const put = (/** @type {import("#answers").Point} */ at) => {
        suit(piece);
        editing.enlist(side, undefined, at, piece.row);
      };
      editing.place({ what: piece.name, put });
    },
    carriers: own.map(({ name }) => name),
    chosen: own.findIndex(({ path }) => String(path) === String(editing.selected)),
    embark(pieces, carrier) {
      suit(pieces[0]);
      embark(
        editing,
        own[carrier].path,
        pieces.map(({ row }) => row),
      );
    },
    kept(pieces) {
      for (const { key, row, goes_aboard: goesAboard } of pieces)
        Object.assign((goesAboard ? editing.passengerShape : editing.pieceShape)?.rows ?? {}, { [key]: row });
    },
  });
}

/** A row's first few figures. */
function rowSummary(/** @type {Record<string, any>} */ row) {
  const simple = Object.entries(row).filter(
    ([key, value]) => key !== "symbol" && !isGroup(value) && !Array.isArray(value) && value !== false,
  );
  return simple
    .slice(0, 5)
    .map(([key, value]) => (value === true ? spoken(key) : `${spoken(key)} ${value}`))
    .join(" · ");
}

/** Says so, if a battle will not call the selected piece what the editor and the goals do. */
export function aliasOf(/** @type {Editing} */ { placed, pieces, number }) {
  const inBattle = placed.length === pieces.length && placed[number]?.name;
  const differs = inBattle && inBattle !== pieces[number].name;
  return differs ? `A battle calls it ${inBattle}, so that no number tells of a piece in hiding.` : "";
}

/** The piece is sent by itself, so that a fault elsewhere in the draft does not stand in its way. */
function keep(/** @type {Editing} */ editing, /** @type {object} */ piece, /** @type {string} */ name) {
  const data = { ...editing.draft.data, sides: [{ name: "Kept", pieces: [{ ...piece, name }] }] };
  keepPiece(name, { data, piece: name }, (kept) => {
    Object.assign(editing.pieceShape.rows ?? {}, { [kept.name]: kept.row });
    editing.redraw();
  });
}

function inspector(/** @type {Editing} */ editing) {
  const { piece, name, side, path } = editing.pieces[editing.number];
  /** @type {import("../forms/shapes.js").Shape} */
  const shape = {
    ...editing.pieceShape,
    fields: {
      ...editing.pieceShape.fields,
      name: { kind: "text", fallback: pieceLabel({ type: piece.type }) },
    },
  };
  const back = () => {
    editing.selected = null;
    editing.redraw();
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="piece ${path}"]`))?.focus();
  };
  /** @type {(words: string, onclick: () => void, look?: string) => HTMLElement} */
  const tool = (words, onclick, look) => h("button", { "data-key": words, class: look, onclick }, words);
  const turns = editing.pieceShape.fields?.facing?.choices && [
    tool("↺ Left", () => editing.turn(-1)),
    tool("Right ↻", () => editing.turn(1)),
  ];
  const sides = editing.draft.data.sides.map((/** @type {any} */ each, /** @type {number} */ index) => [
    index,
    each.name,
  ]);
  return [
    h("div", {}, tool("‹ All pieces", back, "quiet back")),
    h(
      "div",
      { class: "stack frame", "data-path": path.join(".") },
      h(
        "h2",
        { id: "chosen-piece", class: "chosen", tabindex: -1, "data-key": "chosen", "data-steers": true },
        emblem(side, editing.placed[editing.number]?.symbol, null, piece.token_picture),
        h("span", {}, name),
      ),
      h("p", { class: "muted note alias" }, aliasOf(editing)),
      h(
        "div",
        { class: "row tools", "data-steers": true },
        turns,
        tool("Copy", () => editing.copy()),
        tool("Keep", () => keep(editing, piece, name)),
        tool("Remove", () => editing.remove(), "danger"),
      ),
      fields(
        only(shape, (key) => key !== "aboard"),
        editing.slot(path),
        editing,
      ),
      aboardSection(editing, () => pasteInto(editing, side), rowSummary),
      field(
        "Side",
        menu({ "data-key": "side" }, sides, side, (other) => editing.transfer(other)),
      ),
      h(
        "p",
        { class: "muted note keys" },
        `On the map: arrow keys move${turns ? ", R turns" : ""}, Delete removes.`,
      ),
    ),
  ];
}
