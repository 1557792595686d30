/** Changes to the house tables that take much at once. Each is tried first, and asked about if it costs anything. */

import { api } from "../api/client.js";
import { field } from "../ui/dom.js";
import { menu } from "../forms/controls.js";
import { problemsOf, told } from "../forms/problems.js";
import { ask, askName } from "../ui/questions.js";
import { blank } from "../forms/shapes.js";
import { listed, namesake, placeOf, spoken } from "../ui/words.js";

/** @import { HouseChanges } from "./changes.js" */
/** @import { House } from "#answers" */
/** @import { Shape } from "../forms/shapes.js" */

/** What a change would cost, in sentences. */
function costs(
  /** @type {House} */ { loses = [], breaks = [], warnings, remarks = [] },
  /** @type {House} */ now,
) {
  const known = now.warnings.map(told);
  const rows = new Set(loses.map((path) => placeOf(path.slice(0, 2))));
  const values = loses.length === 1 ? "1 value" : `${loses.length} values`;
  return [
    ...(breaks.length ? [`${listed(breaks)} could no longer be played.`] : []),
    ...warnings.map(told).filter((warning) => !known.includes(warning)),
    ...remarks,
    ...(loses.length ? [`${values} of yours would go: ${listed([...rows])}.`] : []),
  ];
}

/**
 * Gives whether the change was made.
 * @param {HouseChanges} changes
 * @param {[title: string, yes: string]} question
 * @param {[method: string, route: string, body: object]} request
 * @param {boolean} whole Whether what is not saved goes too.
 */
async function replace(changes, [title, yes], [method, route, body], whole) {
  /** @type {House} */
  const now = await api("GET", changes.route);
  /** @type {House} */
  const trial = await api(method, `${route}?trial=true`, body);
  const unsaved = whole ? changes.unsaved.map(({ path }) => path) : [];
  const lines = costs({ ...trial, loses: [...(trial.loses ?? []), ...unsaved] }, now);
  if (lines.length && (await ask(title, lines, yes, "Cancel")) !== yes) return false;
  const house = await api(method, route, { ...body, was: now.changes });
  changes.replace(house, whole ? [] : changes.unsaved);
  return true;
}

/** A house file takes the place of all changes. A spreadsheet is laid over them. */
export function upload(/** @type {HouseChanges} */ changes, /** @type {{name: string}} */ file) {
  const whole = !/\.[ct]sv$/i.test(file.name);
  /** @type {[string, string, object]} */
  const request = whole ? ["PUT", changes.route, { file }] : ["POST", `${changes.route}/csv`, { file }];
  return replace(changes, [`Use ${file.name}?`, "Use the file"], request, whole);
}

export function resetAll(/** @type {HouseChanges} */ changes) {
  const edits = Object.keys(changes.house.tables).map((table) => ({ path: [table], value: null }));
  return replace(changes, ["Reset all tables?", "Reset them"], ["PATCH", changes.route, { edits }], true);
}

/** Remove a row that is stored and not in force, which the page cannot show or put back. */
export function discard(/** @type {HouseChanges} */ changes, /** @type {(string|number)[]} */ path) {
  const body = { edits: [{ path, value: null }] };
  return replace(changes, [`Remove ${placeOf(path)}?`, "Remove it"], ["PATCH", changes.route, body], false);
}

/** Whether a row may go. That can be undone, so it is asked about only if a scenario needs the row. */
export async function mayRemove(/** @type {HouseChanges} */ changes, /** @type {string[]} */ path) {
  const name = spoken(path[1]);
  /** @type {House} */
  const trial = await tryOut(changes, path, null).catch((error) => {
    if (error.status !== 422) throw error;
    const users = new Set(problemsOf(error).map((problem) => placeOf(problem.field.slice(0, 2))));
    throw new Error(`${name} cannot go while it is used by ${listed([...users])}.`);
  });
  const lines = costs({ ...trial, loses: [] }, trial);
  return !lines.length || (await ask(`Remove ${name}?`, lines, "Remove it", "Cancel")) === "Remove it";
}

function tryOut(/** @type {HouseChanges} */ changes, /** @type {string[]} */ path, /** @type {any} */ value) {
  return api("PATCH", `${changes.route}?trial=true`, { edits: [{ path, value }] });
}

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
    if (namesake(name, names) !== undefined) throw new Error("There is a row of that name.");
    const value = rows[model] ?? blank(item);
    await tryOut(changes, [table, name], value).catch((error) => {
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
