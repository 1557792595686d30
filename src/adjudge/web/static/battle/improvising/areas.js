/** Placing a burst, a cone or a line, and seeing whom it would catch before it is confirmed. */
import { fill, h } from "../../ui/dom.js";
import { live } from "../../ui/parts.js";
import { shapeOf } from "../../forms/shapes.js";
import { within } from "../../forms/slots.js";
import { CONDITION, conditionShape, forAnyBattle } from "./conditions.js";
import { anyPiece, keepButtons, kitOf } from "./kit.js";
import { outlineOf, ring } from "./marks.js";
import { cue, oneTapAway, Sheet } from "../../forms/sheet.js";

/** @import { AreaOdds, Caught, Point, View } from "#answers" */
/** @import { Shape } from "../../forms/shapes.js" */
/** @import { Panel, Tool } from "./panel.js" */

const AREA = {
  label: "Name",
  shape: "Shape",
  radius: "Reach",
  damage: "Damage",
  save: "Save",
  saved: "Damage after a save",
  level: "Level",
};

/** @type {(kit: import("#answers").Kit, view: View) => Shape & {fields: Record<string, Shape>}} */
function areaShape(kit, view) {
  const { fields = {} } = shapeOf(kit.area_schema, {});
  return {
    kind: "group",
    fields: {
      ...fields,
      radius: { ...fields.radius, help: `In ${view.map.unit}` },
      saved: { ...fields.saved, help: undefined },
      save: { kind: "text", help: fields.save.help },
      condition: conditionShape(kit.condition_schema, view),
      by: anyPiece(view, "The referee"),
    },
  };
}

/**
 * Its reach is always kept, since that tells an area from a condition.
 * @param {Record<string, any>} area
 */
function forAnyPlace({ by: _, condition, ...lasting }) {
  return { radius: 0, ...lasting, condition: condition && forAnyBattle(condition) };
}

/** @type {(panel: Panel) => Promise<Tool>} */
export async function areaTool(panel) {
  let kit = await kitOf(panel.session);
  const shape = areaShape(kit, panel.view);
  /** @type {Point[]} Where it starts, and then where it points. */
  let taps = [];
  /** @type {AreaOdds | null} */
  let odds = null;
  const [kept, next, caught] = [h("div"), cue(), h("div", { "aria-live": "polite" })];
  const figures = h("details", { open: Object.keys(kit.areas).length === 0 });
  /** @type {Sheet} */
  const sheet = new Sheet(drawForm, weigh);
  const isAimed = () => ["cone", "line"].includes(sheet.values.shape);
  const isPlaced = () => taps.length > Number(isAimed());
  const area = () => ({
    ...sheet.values,
    label: sheet.values.label || "An area",
    at: taps[0],
    toward: isAimed() ? taps[1] : undefined,
  });
  const cast = () => panel.act("/area", { area: area() }, (error) => sheet.showProblems(error));
  const confirm = h("button", { class: "primary", onclick: cast }, "Let it loose");
  const again = h("button", { onclick: () => place([]) }, "Start elsewhere");
  const decide = h("div", { class: "row decide" }, confirm, again);
  const asking = live(
    () => panel.session.ask("POST", "/area-odds", { area: area() }),
    (answer) => {
      odds = answer;
      sheet.clear();
      drawOdds();
    },
    (error) => {
      odds = null;
      sheet.showProblems(error, 0, false);
      drawOdds();
    },
    250,
  );

  function drawForm() {
    const condition = within(sheet.slot, "condition");
    const upon = h(
      "details",
      { open: Boolean(condition.get()) },
      h("summary", {}, "A condition on those who do not save"),
      sheet.entries(shape.fields.condition, CONDITION, condition),
    );
    const keeping = h("div", { class: "row" }, keepButtons(panel.view, sheet, forAnyPlace, refresh));
    fill(
      figures,
      h("summary", {}, sheet.values.label ? `The figures of ${sheet.values.label}` : "Type one in"),
      h("div", { class: "stack" }, sheet.entries(shape, AREA), upon, keeping),
    );
    return [figures, sheet.entries(shape, { by: "Cast by" })];
  }

  /** It cannot be confirmed until the odds on show are its own. */
  function weigh() {
    if (isPlaced()) asking.soon();
    else {
      asking.stop();
      odds = null;
    }
    drawOdds();
    confirm.disabled = true;
  }

  function drawOdds() {
    const first = isAimed() ? `where the ${sheet.values.shape} starts` : "where it bursts";
    const later = isAimed() ? "where it points" : "again to move it";
    fill(next, `Tap the map ${taps.length > 0 ? later : first}.`);
    fill(caught, odds && caughtList(odds.caught, panel.view));
    confirm.disabled = !odds;
    again.hidden = !isAimed() || taps.length === 0;
    element.classList.toggle("is-kept", Object.hasOwn(kit.areas, sheet.values.label));
    panel.drawMarks();
  }

  /** @param {Point[]} places */
  async function place(places) {
    taps = places;
    weigh();
    if (isPlaced()) await asking.now();
    decide.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} label */
  function choose(label) {
    figures.open = false;
    sheet.start({ ...kit.areas[label], label, by: sheet.values.by });
  }

  const drawKept = () => fill(kept, oneTapAway("Kept areas", Object.keys(kit.areas), choose));

  async function refresh() {
    kit = await kitOf(panel.session);
    drawKept();
    weigh();
  }

  const element = h("div", { class: "stack" }, kept, sheet.element, next, caught, sheet.error, decide);
  drawKept();
  sheet.start({});
  return {
    element,
    tap(at, piece) {
      const spot = panel.meant(at, piece);
      return place(isAimed() && taps.length > 0 ? [taps[0], spot] : [spot]);
    },
    marks: () => [odds && outlineOf(odds, panel.map.layout), taps[0] && ring(panel.map.pointOf(taps[0]))],
    moved: weigh,
  };
}

/** @type {(caught: Caught[], view: View) => HTMLElement} */
function caughtList(caught, { pieces }) {
  if (caught.length === 0) return h("p", { class: "muted" }, "It would catch nobody.");
  const rows = caught.map(({ piece, ruling, percent, damage }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, pieces.find(({ id }) => id === piece)?.name),
      h("td", {}, percent === null ? "concealed" : ruling ? percent : "no save"),
      h("td", {}, damage === null ? "" : Number(damage.toFixed(1))),
    ),
  );
  const headings = ["Caught", "Saves", "Mean damage"].map((words) => h("th", { scope: "col" }, words));
  return h(
    "table",
    { class: "caught", "aria-label": "Caught" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  );
}
