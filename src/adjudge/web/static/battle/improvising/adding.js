/** Adding a piece: from the roster, or typed in and perhaps kept. */
import { field, fill, h, select, tick, ticked } from "../../ui/dom.js";
import { itemShape, recruit } from "../../editor/editing.js";
import { fields } from "../../forms/form.js";
import { keepPiece } from "../../ui/keep-piece.js";
import { pasteStatBlock } from "../../editor/pasting.js";
import { only, shapeOf } from "../../forms/shapes.js";
import { merged } from "../../forms/slots.js";
import { pieceLabel, spoken } from "../../ui/words.js";
import { gameOf, kitOf } from "./kit.js";
import { cue, oneTapAway, Sheet } from "../../forms/sheet.js";

/** @import { Kit } from "#answers" */
/** @import { Panel, Tool } from "./panel.js" */

/** The form of a piece, with the battle's roster and what the house has added to it since. */
class Roster {
  /**
   * @param {any} game
   * @param {Kit} kit
   */
  constructor(game, kit) {
    const tables = Object.entries(kit.tables).map(([name, { tidy }]) => [
      name,
      { tidy: kit.newer_rows[name] ? { ...tidy, ...kit.newer_rows[name] } : tidy },
    ]);
    this.tables = Object.fromEntries(tables);
    this.newer = Object.values(kit.newer_rows).flatMap(Object.keys);
    this.shape = itemShape(shapeOf(game.scenario_schema, this.tables), "sides", "pieces");
    this.rows = this.shape.rows ?? {};
    const changed = Object.values(game.tables).flatMap((/** @type {any} */ { marks }) =>
      Object.keys(marks).filter((path) => marks[path] === "yours"),
    );
    /** The rows that the house has had a hand in. */
    this.kept = Object.keys(this.rows).filter(
      (name) => this.newer.includes(name) || changed.some((path) => `${path}.`.startsWith(`${name}.`)),
    );
  }

  /**
   * A battle keeps the tables that it began with, so a newer row goes with all its figures.
   * @param {Record<string, any>} piece
   */
  whole(piece) {
    const { type, ...given } = piece;
    return this.newer.includes(type) ? merged(this.rows[type], given) : piece;
  }
}

/** @type {(panel: Panel) => Promise<Tool>} */
export async function addTool(panel) {
  const { view, session } = panel;
  const [game, kit] = await Promise.all([gameOf(session), kitOf(session)]);
  let roster = new Roster(game, kit);
  const like = Object.keys(roster.rows)[0];
  const side = select(
    view.sides.map(({ name }) => [name, name]),
    { value: view.sides.at(-1)?.name },
  );
  const flags = h(
    "div",
    {},
    tick("Hidden", { value: "hidden" }),
    tick("Figures concealed", { value: "concealed" }),
  );
  const [next, kept] = [cue(), h("div")];
  const drawKept = () =>
    fill(
      kept,
      oneTapAway("Kept pieces", roster.kept, (type) => sheet.start({ type }), spoken),
    );
  /** @type {Sheet} */
  const sheet = new Sheet(drawForm, noteChange, ["piece"]);

  function drawForm() {
    const figures = only(
      roster.shape,
      (name) => !["at", "hidden", "concealed", "facing", "aboard"].includes(name),
    );
    const facing = roster.shape.fields?.facing && sheet.entries(roster.shape, { facing: "Facing" });
    return [fields(figures, sheet.slot, sheet), facing];
  }

  function noteChange() {
    fill(next, `Tap the map where ${pieceLabel(sheet.values)} is to be.`);
  }

  async function refresh() {
    roster = new Roster(game, await kitOf(session));
    sheet.redraw();
    drawKept();
  }

  const keep = () =>
    keepPiece(
      sheet.values.name ?? "",
      { battle: session.snapshot.id, piece: roster.whole(sheet.values) },
      refresh,
    );

  function paste() {
    const carriers = panel.view.pieces.filter(
      (each) => each.side === side.value && !each.aboard && !each.out,
    );
    pasteStatBlock(game.name, {
      place: ({ row }) => sheet.start(row),
      carriers: carriers.map(({ name }) => name),
      async embark(pieces, carrier) {
        for (const { row } of pieces) {
          const piece = { ...row, aboard: carriers[carrier].id };
          if (!(await session.act("/add", { side: side.value, piece }, (error) => sheet.showProblems(error))))
            return;
        }
      },
      kept: refresh,
    });
  }

  const { at: _, ...first } = /** @type {Record<string, any>} */ (recruit(roster.shape, like, [0, 0]));
  sheet.start(first);
  drawKept();
  return {
    element: h(
      "div",
      { class: "stack" },
      next,
      sheet.error,
      game.imports && h("div", { class: "row" }, h("button", { onclick: paste }, "Paste a stat block")),
      kept,
      h("div", { class: "abreast" }, field("Side", side), flags),
      sheet.element,
      like && h("div", { class: "row" }, h("button", { onclick: keep }, "Keep it")),
    ),
    tap(at) {
      const set = Object.fromEntries(ticked(flags).map((flag) => [flag, true]));
      const piece = { ...roster.whole(sheet.values), ...set, at };
      return panel.act("/add", { side: side.value, piece }, (error) => sheet.showProblems(error));
    },
  };
}
