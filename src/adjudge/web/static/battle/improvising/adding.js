/** Adding a piece: from the roster, or typed in and perhaps kept. */
import { api } from "../../api/client.js";
import { field, fill, h, select, tick, ticked, toast } from "../../ui/dom.js";
import { itemShape, recruit } from "../../editor/editing.js";
import { fields } from "../../forms/form.js";
import { plainName } from "../../editor/goal-names.js";
import { pasteStatBlock } from "../../editor/pasting.js";
import { only, shapeOf } from "../../forms/shapes.js";
import { merged } from "../../forms/slots.js";
import { namesake, spoken } from "../../ui/words.js";
import { gameOf, houseOf, kitOf, store } from "./kit.js";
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
    this.tableShapes = shapeOf(game.tables_schema, this.tables).fields ?? {};
  }

  /**
   * A battle keeps the tables that it began with, so a newer row goes with all its figures.
   * @param {Record<string, any>} piece
   */
  whole(piece) {
    const { type, ...given } = piece;
    return this.newer.includes(type)
      ? merged({ ...this.rows[type], name: plainName({ type }) }, given)
      : piece;
  }

  /**
   * A piece as a row of the table that the row `like` is in.
   * @type {(piece: Record<string, any>, like: string) => {table: string, row: object}}
   */
  asRow({ type, name: _, ...given }, like) {
    const holds = (/** @type {string} */ name) => this.tables[name].tidy[like] !== undefined;
    const table = Object.keys(this.tableShapes).filter(holds).at(-1) ?? "";
    const figures = this.tableShapes[table].item?.fields ?? {};
    const row = Object.entries(merged(this.rows[type], given)).filter(([key]) => key in figures);
    return { table, row: Object.fromEntries(row) };
  }
}

/** @type {(panel: Panel) => Promise<Tool>} */
export async function addTool(panel) {
  const { view, session } = panel;
  const [game, kit] = await Promise.all([gameOf(session), kitOf(session)]);
  let roster = new Roster(game, kit);
  /** The row that the piece is, or was before its figures became its own. */
  let like = Object.keys(roster.rows)[0];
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
    like = sheet.values.type ?? like;
    fill(next, `Tap the map where ${sheet.values.name || plainName(sheet.values)} is to be.`);
  }

  async function keep() {
    const name = String(sheet.values.name ?? "").trim();
    const refuse = (/** @type {string} */ message) =>
      sheet.object({ body: { problems: [{ field: ["name"], message }] } });
    if (!name) return refuse("give it a name to be kept under");
    const { table, row } = roster.asRow(sheet.values, like);
    try {
      const { shipped, tables } = await api("GET", houseOf(view));
      if (namesake(name, Object.keys(shipped[table].values)))
        return refuse(`the game has a ${name}. Give yours another`);
      const before = namesake(name, Object.keys(tables[table].values));
      await store(view, [table, name], row);
      roster = new Roster(game, await kitOf(session));
      sheet.clear();
      sheet.redraw();
      drawKept();
      toast(
        `${name} is kept in the house's ${spoken(table).toLowerCase()}${before ? ", in place of the old one" : ""}.`,
      );
    } catch (error) {
      sheet.object(error, 2);
    }
  }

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
          if (!(await session.act("/add", { side: side.value, piece }, (error) => sheet.object(error))))
            return;
        }
      },
      async kept() {
        roster = new Roster(game, await kitOf(session));
        sheet.redraw();
        drawKept();
      },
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
      return panel.act("/add", { side: side.value, piece }, (error) => sheet.object(error));
    },
  };
}
