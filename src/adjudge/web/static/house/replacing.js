/** Changes to the house tables that take much at once. Each is tried first, and asked about if it costs anything. */

import { api } from "../api/client.js";
import { field } from "../ui/dom.js";
import { menu } from "../forms/controls.js";
import { problemsOf, told } from "../forms/problems.js";
import { ask, askName } from "../ui/questions.js";
import { blank } from "../forms/shapes.js";
import { listed, placeOf, spoken } from "../ui/words.js";
import { same } from "./changes.js";
import { counted } from "./save-status.js";

/** @import { HouseChanges, BulkChange } from "./changes.js" */
/** @import { House } from "#answers" */
/** @import { Shape } from "../forms/shapes.js" */

const AMEND = "amend";

/** Some stored values, amendments and other things, counted or named. */
function inWords(/** @type {string[][]} */ paths, /** @type {House} */ { tables }, withRows = false) {
  const isTable = (/** @type {string[]} */ [name]) => name in tables;
  const [values, others] = [paths.filter(isTable), paths.filter((path) => !isTable(path))];
  const places = new Set(values.map((path) => placeOf(path.slice(0, withRows ? 2 : 1))));
  const named = others.map((path) =>
    path[0] === AMEND && path[2] ? `the amendment “${path[2]}”` : placeOf(path),
  );
  return listed([
    ...(values.length ? [`${counted(values.length, "value")} in ${listed([...places])}`] : []),
    ...named,
  ]);
}

/** What a change would cost, in sentences. */
function costs(/** @type {House} */ trial, /** @type {House} */ now) {
  const { loses = [], breaks = [], breaks_rules: rules = [], warnings, remarks = [] } = trial;
  const known = now.warnings.map(told);
  return [
    breaks.length > 0 && `${listed(breaks)} could no longer be played.`,
    rules.length > 0 && `${listed(rules)} would read a row that is gone, and stop working.`,
    ...warnings.map(told).filter((warning) => !known.includes(warning)),
    ...remarks,
    loses.length > 0 && `What you have now would go: ${inWords(loses, now, true)}.`,
  ].filter(Boolean);
}

/**
 * Gives whether the change was made.
 * @param {HouseChanges} changes
 * @param {[title: string, yes: string]} question
 * @param {[method: string, route: string, body: object]} request
 * @param {object} [options]
 * @param {boolean} [options.whole] Whether what is not saved goes too.
 * @param {(trial: House, now: House) => (string | false)[]} [options.say] With nothing to say, nothing is asked.
 */
async function replace(changes, [title, yes], [method, route, body], { whole = false, say = costs } = {}) {
  /** @type {House} */
  const now = await api("GET", changes.route);
  /** @type {House} */
  const trial = await api(method, `${route}?trial=true`, body);
  const dropped = whole ? changes.unsaved : [];
  const lines = say({ ...trial, loses: [...(trial.loses ?? []), ...dropped.map(({ path }) => path)] }, now);
  if (lines.length && (await ask(title, lines, yes, "Cancel")) !== yes) return false;
  changes.take(await api(method, route, { ...body, was: now.changes }), dropped);
  changes.past.push({ before: now.changes, after: changes.house.changes });
  return true;
}

/** A house file or a spreadsheet adds to the changes so far, once its preview has been seen. */
export function upload(/** @type {HouseChanges} */ changes, /** @type {{name: string}} */ file) {
  const say = (/** @type {House} */ trial, /** @type {House} */ now) => [
    trial.sets?.length
      ? `It sets ${inWords(trial.sets, trial)}.`
      : "It has nothing that you do not have already.",
    ...costs(trial, now),
  ];
  const route = `${changes.route}/files`;
  return replace(changes, [`Use ${file.name}?`, "Use the file"], ["POST", route, { file }], { say });
}

export function resetAll(/** @type {HouseChanges} */ changes) {
  const edits = [...Object.keys(changes.house.tables), AMEND].map((name) => ({ path: [name], value: null }));
  return replace(changes, ["Reset all tables?", "Reset them"], ["PATCH", changes.route, { edits }], {
    whole: true,
  });
}

/** Take back an upload or the like. That needs no question, unless more has been changed since. */
export async function takeBack(
  /** @type {HouseChanges} */ changes,
  /** @type {BulkChange} */ { before, after },
) {
  const names = Object.keys({ ...after, ...before }).filter((name) => !same(before[name], after[name]));
  const edits = names.map((name) => ({ path: [name], value: before[name] ?? null }));
  const say = (/** @type {House} */ trial, /** @type {House} */ now) =>
    costs(names.every((name) => same(now.changes[name], after[name])) ? { ...trial, loses: [] } : trial, now);
  const done = await replace(changes, ["Undo it?", "Undo it"], ["PATCH", changes.route, { edits }], { say });
  if (done) changes.past.splice(-2); // the change, and its undoing
  return done;
}

/** Remove something that is stored and has no cell, such as a row that is at fault. */
export function discard(/** @type {HouseChanges} */ changes, /** @type {(string|number)[]} */ path) {
  const body = { edits: [{ path, value: null }] };
  return replace(changes, [`Remove ${placeOf(path)}?`, "Remove it"], ["PATCH", changes.route, body]);
}

/** Whether a row may go. That can be undone, so it is asked about only if a scenario or a rule needs the row. */
export async function mayRemove(/** @type {HouseChanges} */ changes, /** @type {string[]} */ path) {
  const name = spoken(path[1]);
  /** @type {House} */
  const trial = await tryOut(changes, { path, value: null }).catch((error) => {
    if (error.status !== 422) throw error;
    const users = new Set(problemsOf(error).map((problem) => placeOf(problem.field.slice(0, 2))));
    throw new Error(`${name} cannot go while it is used by ${listed([...users])}.`);
  });
  const lines = costs({ ...trial, loses: [] }, trial);
  return !lines.length || (await ask(`Remove ${name}?`, lines, "Remove it", "Cancel")) === "Remove it";
}

/** @type {(changes: HouseChanges, edit: {path: string[], value: any, new?: boolean}) => Promise<House>} */
const tryOut = (changes, edit) => api("PATCH", `${changes.route}?trial=true`, { edits: [edit] });

/** Add a row as a copy of another, so that it is sound at once. Gives its name. */
export function addRow(
  /** @type {HouseChanges} */ changes,
  /** @type {string} */ table,
  /** @type {Shape} */ item,
) {
  const rows = changes.slot([table]).get();
  const names = Object.keys(rows);
  let [model] = names;
  const use = async (/** @type {string} */ name) => {
    if (names.includes(name)) throw new Error("There is a row of that name.");
    const value = rows[model] ?? blank(item);
    await tryOut(changes, { path: [table, name], value, new: true }).catch((error) => {
      const own = problemsOf(error).find(({ field }) => field.length === 2);
      if (own) throw new Error(told({ ...own, field: [] }));
    });
    changes.slot([table, name]).set(value, false);
  };
  /** @type {[string, string][]} */
  const models = names.map((name) => [name, spoken(name)]);
  const more =
    names.length > 1 &&
    field(
      "Start as a copy of",
      menu({}, models, model, (name) => (model = name)),
    );
  return askName("Add a row", "Add", { use, more });
}
