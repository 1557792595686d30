/** The sheet of modifiers: the tables and amendments in force, and whose each number is. */
import { h } from "../ui/dom.js";
import { grouped } from "../ui/lists.js";
import { MARKS } from "../ui/marks.js";
import { keysSpoken, spoken } from "../ui/words.js";

/** @import { Amendment, PrintedTable, Printout } from "#answers" */

/** Type sizes in points, tried in turn until all fits one sheet. */
const SETTINGS = [
  ...[9, 8, 7].map((points) => ({ points, columns: 3, notes: true })),
  ...[7, 6.5, 6].map((points) => ({ points, columns: 3, notes: false })),
  ...[6, 5.5].map((points) => ({ points, columns: 4, notes: false })),
];
/** A game's own rules are sentences, and mostly leave room for these. */
const LARGER = [13, 11.5, 10].map((points) => ({ points, columns: 2, notes: true }));

/**
 * @param {import("./sheets.js").Sheets} sheets
 * @param {Printout} printout
 */
export function printReference(sheets, printout) {
  /** @type {HTMLElement[][]} */
  let pages = [];
  for (const { points, columns, notes } of printout.rules.length > 0 ? [...LARGER, ...SETTINGS] : SETTINGS) {
    const blocks = blocksOf(printout, notes);
    for (const block of blocks) block.style.fontSize = `${points}pt`;
    pages = sheets.flow(blocks, "reference", { columns, gap: 2 });
    if (pages.length === 1) break;
  }
  for (const columns of pages)
    sheets
      .add(`${printout.game.title}: ${printout.rules.length > 0 ? "rules" : "modifiers"}`, "reference")
      .append(...columns);
}

/** @type {(printout: Printout, notes: boolean) => HTMLElement[]} */
function blocksOf({ game, rules, reminders, amendments, tables }, notes) {
  // A game that brings its own rules has nobody else's numbers to mark.
  if (rules.length > 0)
    return rules.map(({ heading: title, lines }) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        lines.map((line) => h("p", { class: "reminder" }, line)),
      ),
    );
  const key = Object.values(MARKS).map(({ name, meaning }) =>
    h("p", {}, h("b", {}, name[0].toUpperCase()), ` ${name}: ${meaning}`),
  );
  const steps = reminders.map(({ text, mark }) => h("p", { class: "reminder" }, text, sign(mark)));
  return [
    h("section", {}, h("h3", {}, "Whose numbers"), h("p", {}, game.source), key),
    ...(steps.length > 0 ? [h("section", {}, h("h3", {}, "In brief"), steps)] : []),
    ...amendments.map(amendment),
    ...tables.map((each) => table(each, notes)),
  ];
}

/** @param {string} mark */
const sign = (mark) => h("sup", { title: MARKS[mark].name }, MARKS[mark].name[0].toUpperCase());

/** @type {(title: string, mark: string) => HTMLElement} */
const heading = (title, mark) => h("h3", {}, h("span", {}, title), h("small", {}, MARKS[mark].name));

/** @param {Amendment} amendment */
function amendment({ rule, label, total, add, when, mark }) {
  const always = ["", "true", "1"].includes(when);
  return h(
    "section",
    {},
    heading(label, mark),
    h(
      "p",
      {},
      `Amends ${rule}: add `,
      h("b", {}, add),
      ` to ${total.replaceAll("_", " ")}`,
      !always && `, when ${when}`,
    ),
  );
}

/** @type {(value: unknown) => value is Record<string, any>} */
const isNested = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/**
 * Its heading has the commonest mark, and each value that differs has its own.
 * @param {PrintedTable} table
 * @param {boolean} withNote
 */
function table({ name, about, note, values, marks }, withNote) {
  const [[usual]] = [...grouped(Object.values(marks), String).values()].sort((a, b) => b.length - a.length);

  /** @type {(value: unknown, path: string[]) => import("../ui/dom.js").Child} */
  function cell(value, path) {
    if (isNested(value))
      return Object.entries(value).map(([key, inner], at) => [
        `${at ? ", " : ""}${key.replaceAll("_", " ")} `,
        cell(inner, [...path, key]),
      ]);
    const mark = marks[path.join(".")] ?? usual;
    const text = Array.isArray(value) ? JSON.stringify(value).replace(/["[\]]/g, "") : String(value ?? "");
    const shown = h(mark === "yours" ? "u" : "span", {}, text.replace(/^-(?=\d)/, "−"));
    return [shown, mark !== usual && sign(mark)];
  }

  const body = !isNested(values)
    ? h("p", {}, cell(values, []))
    : Object.values(values).every(isNested) && makesGrid(values)
      ? grid(values, cell)
      : pairs(values, cell);
  return h(
    "section",
    {},
    heading(spoken(name), usual),
    h("p", { class: "about" }, keysSpoken(about)),
    body,
    withNote && note && h("p", { class: "about" }, keysSpoken(note)),
  );
}

/** @typedef {(value: unknown, path: string[]) => import("../ui/dom.js").Child} Cell */

/** @param {Record<string, object>} rows */
const columnsOf = (rows) => [...new Set(Object.values(rows).flatMap(Object.keys))];

/**
 * Whether rows are mostly filled, and fit a column one way up or the other.
 * @param {Record<string, object>} rows
 */
function makesGrid(rows) {
  const [across, down] = [columnsOf(rows).length, Object.keys(rows).length];
  const filled = Object.values(rows).flatMap(Object.keys).length;
  return (across <= 5 || down <= 10) && 2 * filled > across * down;
}

/** @type {(rows: Record<string, Record<string, unknown>>, cell: Cell) => HTMLElement} */
function grid(rows, cell) {
  const [names, columns] = [Object.keys(rows), columnsOf(rows)];
  const turned = columns.length > 5;
  const [down, across] = turned ? [columns, names] : [names, columns];
  const row = (/** @type {string} */ one) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, spoken(one)),
      across.map((other) => {
        const [name, column] = turned ? [other, one] : [one, other];
        return h("td", {}, cell(rows[name][column], [name, column]));
      }),
    );
  const head = across.map((each) => h("th", { scope: "col" }, spoken(each)));
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, down.map(row)));
}

/** @type {(values: Record<string, unknown>, cell: Cell) => HTMLElement} */
function pairs(values, cell) {
  // A script puts whole-number keys in order, but for those below zero.
  const rank = (/** @type {string} */ key) => (/^-\d+$/.test(key) ? Number(key) : 0);
  const entries = Object.entries(values).sort(([one], [other]) => rank(one) - rank(other));
  return h(
    "dl",
    {},
    entries.map(([key, value]) =>
      h("div", {}, h("dt", {}, spoken(key), /\d$/.test(key) && ":"), h("dd", {}, cell(value, [key]))),
    ),
  );
}
