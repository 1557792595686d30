/** Adding to the ground, and moving or removing a part of it: clouds, walls, planets, and notes on any map. */
import { complain, fill, h } from "../../ui/dom.js";
import { joined } from "../../map/joining.js";
import { apart, least } from "../../map/layout.js";
import { fields } from "../../forms/form.js";
import { blank, only, shapeOf } from "../../forms/shapes.js";
import { singular, spoken } from "../../ui/words.js";
import { gameOf } from "./kit.js";
import { ring } from "./marks.js";
import { cue, oneTapAway, Sheet } from "../../forms/sheet.js";

/** @import { Point } from "#answers" */
/** @import { Shape } from "../../forms/shapes.js" */
/** @import { Panel, Tool } from "./panel.js" */
/** @typedef {{list: string, index: number, end: string, name: string, at: Point, radius: number}} Part */

/** A tap within this many pixels of a part's edge is for it. */
const NEAR = 24;
/** The places of a part. A wall has both, and is moved by one at a time. */
const ENDS = ["at", "to"];

/** @type {(list: string) => string} */
const nounFor = (list) => (list === "map_notes" ? "note" : singular(list));

/** @type {(panel: Panel) => Promise<Tool>} */
export async function groundTool(panel) {
  const { session, map } = panel;
  const [game, values] = await Promise.all([gameOf(session), session.ask("GET", "/values")]);
  const setting = shapeOf(game.scenario_schema, game.tables).fields ?? {};
  let { ground } = values;
  const lists = Object.keys(ground).filter((name) => setting[name]?.item?.fields?.at);
  /** The list that is being added to. */
  let adding = "";
  /** @type {Part | undefined} */
  let held;
  /** @type {Point | undefined} The first end of a wall that is being added. */
  let from;
  const [next, choices] = [cue(), h("div", { class: "stack" })];
  const itemOf = () => only(/** @type {Shape} */ (setting[adding].item), (name) => !ENDS.includes(name));
  const hasTwoEnds = () => Boolean(setting[adding].item?.fields?.to);
  /** @type {Sheet} */
  const sheet = new Sheet(() => adding && fields(itemOf(), sheet.slot, sheet));

  /** @returns {Part[]} */
  const parts = () =>
    lists.flatMap((list) =>
      ground[list].flatMap((/** @type {any} */ part, /** @type {number} */ index) => {
        // A secret note is a gap in the list, for a game master who plays a side.
        if (!part) return [];
        const { radius = 0, text, kind } = part;
        const name = text ?? part.name ?? spoken(kind ?? part.type ?? nounFor(list));
        return ENDS.filter((end) => part[end]).map((end) => ({
          list,
          index,
          end,
          name,
          at: part[end],
          radius,
        }));
      }),
    );

  /** @type {(list: string, part?: Part) => void} */
  function begin(list, part) {
    [adding, held, from] = [list, part, undefined];
    sheet.start(list ? blank(itemOf()) : {});
    draw();
  }

  /** @type {(path: string, value: unknown) => Promise<void>} */
  async function set(path, value) {
    const failed = (/** @type {Error} */ error) => sheet.showProblems(error, 3);
    if (await session.act("/overrule", { path: `ground.${path}`, value }, failed)) begin("");
  }

  function draw() {
    const part = held;
    const cancel = h("button", { onclick: () => begin("") }, "Cancel");
    if (adding) {
      const verb = !hasTwoEnds() ? "be" : from ? "end" : "start";
      fill(next, `Tap the map where the ${nounFor(adding)} is to ${verb}.`);
      fill(choices, h("div", { class: "row" }, cancel));
    } else if (part) {
      fill(next, `${part.name} at [${part.at.join(", ")}]: tap the map where it is to be.`);
      const remove = h(
        "button",
        { class: "danger", onclick: () => set(`${part.list}.${part.index}`, null) },
        "Remove it",
      );
      fill(choices, h("div", { class: "row" }, remove, cancel));
    } else {
      fill(next, parts().length > 0 && "Tap a ring on the map to move or remove what is there.");
      fill(
        choices,
        oneTapAway(
          "Add to the ground",
          lists,
          (list) => begin(list),
          (list) => `+ ${spoken(nounFor(list))}`,
        ),
      );
    }
    panel.drawMarks();
  }

  /** @param {Point} place */
  function partAt(place) {
    /** @type {(part: Part) => number} */
    const away = ({ at }) => apart(map.pointOf(at), map.pointOf(place));
    const within = parts().filter(
      (part) => away(part) <= part.radius * map.layout.unit + NEAR / map.camera.zoom,
    );
    return least(within, away);
  }

  /** @param {Point} place */
  function add(place) {
    const at = joined(place, ground[adding], map);
    if (!hasTwoEnds()) return set(`${adding}.new`, { ...sheet.values, at });
    if (from) return set(`${adding}.new`, { ...sheet.values, at: from, to: at });
    from = at;
    return draw();
  }

  /** @type {(part: Part, place: Point) => Promise<void>} */
  function move({ list, index, end }, place) {
    const others = ground[list].filter((/** @type {any} */ _, /** @type {number} */ each) => each !== index);
    return set(`${list}.${index}.${end}`, joined(place, others, map));
  }

  /** Parts are known by their number in a list, so one in hand is put down if the ground changes. */
  async function moved() {
    const now = (await session.ask("GET", "/values")).ground;
    if (JSON.stringify(now) === JSON.stringify(ground)) return;
    [ground, held] = [now, undefined];
    draw();
  }

  draw();
  return {
    element: h("div", { class: "stack" }, next, sheet.element, sheet.error, choices),
    tap(at) {
      if (adding) return add(at);
      return held ? move(held, at) : begin("", partAt(at));
    },
    marks() {
      if (adding) return from && ring(map.pointOf(from));
      return (held ? [held] : parts()).map(({ at }) => ring(map.pointOf(at)));
    },
    moved: () => moved().catch(complain),
  };
}
