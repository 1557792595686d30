/** Laying a condition on a piece. */
import { fill, h } from "../../ui/dom.js";
import { shapeOf } from "../../forms/shapes.js";
import { anyPiece, keepButtons, kitOf } from "./kit.js";
import { oneTapAway, Sheet } from "../../forms/sheet.js";

/** @import { Piece, View } from "#answers" */
/** @import { Shape } from "../../forms/shapes.js" */
/** @import { Panel, Tool } from "./panel.js" */

export const CONDITION = {
  label: "Condition",
  rounds: "Rounds",
  each_round: "Damage each round",
  attacks: "To its attacks",
  attacked: "To attacks on it",
  until: "Or until the turn of",
};

/**
 * The words above say what the fields' help would.
 * @type {(schema: object, view: View) => Shape}
 */
export function conditionShape(schema, view) {
  const fields = Object.entries(shapeOf(schema, {}).fields ?? {}).map(([name, each]) => [
    name,
    { ...each, help: undefined, required: false },
  ]);
  return { kind: "group", fields: { ...Object.fromEntries(fields), until: anyPiece(view, "Nobody") } };
}

/**
 * The next battle has other pieces to wait for.
 * @param {Record<string, any>} condition
 */
export const forAnyBattle = ({ until: _, ...lasting }) => lasting;

/** @type {(panel: Panel, piece: Piece) => Promise<Tool>} */
export async function conditionTool(panel, { id }) {
  let kit = await kitOf(panel.session);
  const shape = conditionShape(kit.condition_schema, panel.view);
  /** @type {Sheet} */
  const sheet = new Sheet(() => sheet.entries(shape, CONDITION), markIfKept);
  const kept = h("div");
  const lay = () =>
    panel.act("/condition", { name: id, condition: sheet.values }, (error) => sheet.showProblems(error));

  function markIfKept() {
    element.classList.toggle("is-kept", Object.hasOwn(kit.conditions, sheet.values.label));
  }

  /** @param {string} label */
  function choose(label) {
    sheet.start({ ...kit.conditions[label], label });
    return lay();
  }

  function drawKept() {
    fill(kept, oneTapAway("Kept conditions", Object.keys(kit.conditions), choose));
    markIfKept();
  }

  async function refresh() {
    kit = await kitOf(panel.session);
    drawKept();
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return lay();
  }

  const element = h(
    "form",
    { class: "stack", onsubmit },
    kept,
    sheet.element,
    sheet.error,
    h(
      "div",
      { class: "row decide" },
      h("button", { class: "primary" }, "Lay it"),
      keepButtons(panel.view, sheet, forAnyBattle, refresh),
    ),
  );
  sheet.redraw();
  drawKept();
  return { element };
}
