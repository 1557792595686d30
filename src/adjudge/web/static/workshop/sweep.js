/** "What if?": the odds for each value of one field. */

import { api } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { chance, percent } from "../lib/ruling.js";
import { menu } from "./controls.js";
import { chart, figures, live, saveButton } from "./parts.js";
import { problemsOf, told } from "./problems.js";
import { fieldsOf, optionFor } from "./shapes.js";
import { spoken } from "./words.js";

/** @import { Shape } from "./shapes.js" */
/** @typedef {{path: string, words: string, shape: Shape, value: any}} Dial */

/** A range is crossed in round steps, and no more of them than this. */
const POINTS = 40;

/**
 * Every single value of a situation that can be varied.
 * @returns {Dial[]}
 */
function dialsOf(
  /** @type {Shape} */ shape,
  /** @type {any} */ value,
  /** @type {(string|number)[]} */ path = [],
) {
  if (shape.kind === "either") return dialsOf(optionFor(shape, value), value, path);
  if (shape.kind === "group") {
    const inherited = { ...shape.fallback, ...shape.rows?.[value?.type], ...value };
    return Object.entries(fieldsOf(shape, inherited)).flatMap(([name, each]) =>
      dialsOf(
        name === "type" && shape.rows ? { kind: "choice", choices: Object.keys(shape.rows) } : each,
        inherited[name] ?? each.fallback,
        [...path, name],
      ),
    );
  }
  if (shape.kind === "list" || shape.kind === "place") {
    return (Array.isArray(value) ? value : []).flatMap((each, index) =>
      dialsOf(shape.item ?? { kind: "number" }, each, [...path, index]),
    );
  }
  if (shape.kind === "text" || shape.kind === "choices") return [];
  const words = path.map((part) => (typeof part === "number" ? part + 1 : spoken(part))).join(" › ");
  return [{ path: path.join("."), words, shape, value }];
}

/**
 * @param {Shape} shape
 * @param {() => any} situation
 * @param {string} rule
 */
export function sweepPanel(shape, situation, rule) {
  /** @type {Dial | undefined} */
  let dial;
  const [from, to] = [0, 1].map(() => h("input", { type: "number", step: 1, oninput: () => again() }));
  const chooser = h("div", { class: "chooser" });
  const range = h("div", { class: "row sweep-range", hidden: true }, field("From", from), field("To", to));
  const outcome = h("div", { class: "stack" });

  const values = () => {
    if (dial?.shape.kind !== "number") return (dial?.shape.choices ?? [false, true]).join(",");
    const [least, most] = [Number(from.value), Number(to.value)].sort((one, other) => one - other);
    const rough = Math.max(1, (most - least) / POINTS);
    const step =
      [1, 2, 5].map((round) => round * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough) ??
      10 ** Math.ceil(Math.log10(rough));
    const steps = Array.from(
      { length: Math.ceil((most - least) / step) },
      (_, index) => least + index * step,
    );
    return [...steps, most].join(",");
  };
  const asking = live(
    () =>
      api("POST", "/sweeps", { situation: { rule, ...situation() }, vary: [`${dial?.path}=${values()}`] }),
    ({ rows, chart: drawing, csv }) => {
      outcome.ariaBusy = "false";
      fill(
        outcome,
        chart(drawing, `The odds for each value of ${dial?.words}. The same figures follow as a table.`),
        h("details", {}, h("summary", {}, "The figures"), table(rows, dial?.words ?? "")),
        h(
          "div",
          { class: "row" },
          saveButton("Download chart", drawing, "sweep.svg"),
          saveButton("Download CSV", csv, "sweep.csv"),
        ),
      );
    },
    (error) => {
      outcome.ariaBusy = "false";
      fill(
        outcome,
        problemsOf(error).map((problem) => h("p", { class: "error", role: "alert" }, told(problem))),
      );
    },
    400,
  );
  const again = () => {
    outcome.ariaBusy = String(Boolean(dial));
    if (dial) return asking.soon();
    asking.stop();
    fill(outcome);
  };
  const choose = (/** @type {Dial | undefined} */ chosen) => {
    dial = chosen;
    range.hidden = dial?.shape.kind !== "number";
    const now = Math.round(Number(dial?.value)) || 0;
    from.value = String(Math.max(dial?.shape.least ?? -Infinity, Math.min(0, 2 * now)));
    to.value = String(Math.min(dial?.shape.most ?? Infinity, Math.max(10, 2 * now)));
    again();
  };
  /** Call when the situation has changed. */
  const refresh = () => {
    const dials = dialsOf(shape, situation());
    element.hidden = dials.length === 0;
    const named = (/** @type {string | undefined} */ path) => dials.find((each) => each.path === path);
    /** @type {[any, string][]} */
    const options = dials.map(({ path, words }) => [path, words]);
    const select = menu(
      { "data-key": "dial" },
      [[undefined, "Choose a field…"], ...options],
      dial?.path,
      (path) => choose(named(path)),
    );
    fill(chooser, field("Vary", select));
    if (named(dial?.path)) again();
    else choose(undefined);
  };

  const element = h(
    "section",
    { class: "card stack sweep" },
    h(
      "div",
      {},
      h("h2", {}, "What if?"),
      h("p", { class: "muted" }, "Chart the odds as one field changes and the rest stay as they are."),
    ),
    h("div", { class: "row" }, chooser, range),
    outcome,
  );
  return { element, refresh, stop: asking.stop };
}

function table(
  /** @type {{values: object, odds: Record<string, string>}[]} */ rows,
  /** @type {string} */ words,
) {
  const outcomes = [...new Set(rows.flatMap(({ odds }) => Object.keys(odds)))];
  const cells = rows.map(({ values, odds }) => [
    spoken(Object.values(values)[0]),
    ...outcomes.map((outcome) =>
      Object.keys(odds).length ? percent(chance(odds[outcome] ?? "0")) : "refused",
    ),
  ]);
  return figures("The figures", [words, ...outcomes.map(spoken)], cells);
}
