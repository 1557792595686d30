/** House tables: every number of a game with its mark, to be typed over. */

import { api, download } from "../api/client.js";
import { complain, fill, h } from "../ui/dom.js";
import { legend, mark } from "../ui/marks.js";
import { layOut } from "./cells.js";
import { HouseChanges } from "./changes.js";
import { focusIn } from "../forms/form.js";
import { address, heading, live, tabs, uploadButton } from "../ui/parts.js";
import { markProblems, told } from "../forms/problems.js";
import { ask } from "../ui/questions.js";
import { addRow, discard, mayRemove, resetAll, upload } from "./replacing.js";
import { shapeOf } from "../forms/shapes.js";
import { listed, placeOf, spoken } from "../ui/words.js";

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `game`
 */
export async function show(main, params) {
  /** @type {{name: string}[]} */
  const games = await api("GET", "/systems");
  const name = params.get("game") ?? games[0].name;
  const route = `/house/${encodeURIComponent(name)}`;
  const [game, first] = await Promise.all([
    api("GET", `/systems/${encodeURIComponent(name)}`),
    api("GET", route),
  ]);
  const status = h("p", { class: "saving", "aria-label": "Saving", role: "status" });
  const notices = h("div", { class: "stack notices", "aria-label": "Notices", role: "alert" });
  const cards = h("div", { class: "tables" });
  const undo = h("button", { onclick: () => showAt(changes.undo()) }, "Undo");
  const changes = new HouseChanges(route, first, () => {
    fill(status, "Saving…");
    undo.disabled = !changes.past.length;
    saving.soon();
  });
  const saving = live(
    async () => (await changes.save()) && draw(),
    markAll,
    (error) => notSaved(error.message, h("button", { onclick: () => saving.now() }, "Try again")),
    350,
  );

  function notSaved(/** @type {string} */ why, /** @type {Node[]} */ ...remedies) {
    const count = changes.unsaved.length;
    const words = `Not saved: ${count} ${count === 1 ? "change" : "changes"}. ${why} `;
    fill(status, h("span", { class: "error" }, words), remedies);
  }

  function showAt(/** @type {string[] | undefined} */ path) {
    draw();
    if (path) focusIn(path);
  }

  function reset(/** @type {string[]} */ path) {
    changes.slot(path).set(undefined, false);
    showAt(path);
  }

  /** Make a change that starts from all that has been typed. If it fails, the reason stays on the page. */
  async function replace(/** @type {() => Promise<unknown>} */ change) {
    await saving.now();
    try {
      if (await change()) draw();
    } catch (error) {
      drawNotices(`Nothing was changed. ${/** @type {Error} */ (error).message}`);
      notices.scrollIntoView({ block: "center" });
    }
  }

  async function downloadAll() {
    await saving.now();
    const lacking = changes.unsaved.map(({ path }) => placeOf(path));
    const [title, yes] = ["Download without everything?", "Download the rest"];
    const line = `The file will lack what is not saved: ${listed(lacking)}.`;
    if (lacking.length && (await ask(title, [line], yes, "Cancel")) !== yes) return;
    await download(`${route}/yaml`, `${name}-house.yaml`).catch(complain);
  }

  function drawNotices(failure = "") {
    const warning = (/** @type {import("#answers").Problem} */ problem) =>
      h(
        "div",
        { class: "card card-head" },
        h("p", {}, told(problem)),
        h("button", { onclick: () => replace(() => discard(changes, problem.field)) }, "Remove"),
      );
    fill(
      notices,
      failure !== "" && h("p", { class: "card error" }, failure),
      changes.house.warnings.map(warning),
    );
  }

  function markCell(/** @type {Element} */ cell) {
    /** @type {string[]} */
    const path = JSON.parse(cell.getAttribute("data-keys") ?? "");
    const given = changes.house.tables[path[0]].marks[path.slice(1).join(".")];
    const back = {
      class: "mark yours",
      title: `Back to ${changes.usual(path) ?? "nothing"}`,
      "aria-label": `Yours. Reset ${path.map(spoken).join(", ")}`,
      onclick: () => reset(path),
    };
    const resets = given === "yours" && changes.usual(path.slice(0, 2)) !== undefined;
    cell.setAttribute("data-mark", given ?? "");
    fill(
      /** @type {Element} */ (cell.querySelector(".tag")),
      resets ? h("button", back, "yours ↺") : given && mark(given),
    );
  }

  function markAll() {
    const { problems, unsaved, house, past } = changes;
    markProblems(cards, problems);
    cards.querySelectorAll(".cell").forEach(markCell);
    drawNotices();
    undo.disabled = !past.length;
    if (problems.length) return notSaved(told(problems[0]));
    const count = Object.values(house.tables)
      .flatMap(({ marks }) => Object.values(marks))
      .filter((each) => each === "yours").length;
    const saved = `Saved: ${count} ${count === 1 ? "value is" : "values are"} yours.`;
    fill(status, unsaved.length ? "Saving…" : count ? saved : "Nothing is changed.");
  }

  function draw() {
    const { tables } = changes.house;
    const shapes = shapeOf(game.tables_schema, tables).fields ?? {};
    const remover = (/** @type {string[]} */ path) => {
      if (path.length !== 2 || !shapes[path[0]].item || changes.usual(path) !== undefined) return null;
      const onclick = () => replace(async () => (await mayRemove(changes, path)) && reset(path));
      return h("button", { class: "remove", "aria-label": `Remove ${spoken(path[1])}`, onclick }, "×");
    };
    const each = Object.entries(tables).map(([key, table]) => {
      const { item } = shapes[key];
      const add = async () => {
        const row = item && (await addRow(changes, key, item));
        if (!row) return;
        await saving.now();
        showAt([key, row]);
      };
      return h(
        "section",
        { class: "card stack frame", id: `table-${key}`, "data-path": key },
        h("div", {}, h("h2", { tabindex: -1 }, spoken(key)), h("p", {}, prose(table.about))),
        layOut(key, shapes[key], (path) => changes.slot(path), remover),
        item && h("div", { class: "sheet" }, h("button", { class: "add", onclick: add }, "+ Add a row")),
        table.note && h("p", { class: "muted note" }, prose(table.note)),
        Object.values(table.marks).includes("published") &&
          h("p", { class: "muted note" }, `Source: ${table.source}`),
      );
    });
    fill(cards, each);
    markAll();
  }

  const jump = (/** @type {string} */ key) => {
    document.getElementById(`table-${key}`)?.scrollIntoView();
    document.getElementById(`table-${key}`)?.querySelector("h2")?.focus({ preventScroll: true });
  };

  draw();
  main.append(
    heading(
      "House tables",
      "Type over any number. Rulings and new battles use it at once; a battle under way keeps its own.",
      tabs(
        "Games",
        games.map((each) => ({
          words: spoken(each.name),
          href: address("house", { game: each.name }),
          current: each.name === name,
        })),
      ),
    ),
    legend(),
    h(
      "div",
      { class: "house-bar" },
      status,
      h(
        "div",
        { class: "row" },
        undo,
        h("button", { onclick: downloadAll }, "Download"),
        uploadButton("Upload", (file) => replace(() => upload(changes, file)), ",.csv,.tsv"),
        h("button", { class: "danger", onclick: () => replace(() => resetAll(changes)) }, "Reset all"),
      ),
    ),
    notices,
    h(
      "div",
      { class: "ledger" },
      h(
        "nav",
        { class: "contents", "aria-label": "Tables" },
        Object.keys(first.tables).map((key) =>
          h("button", { class: "quiet", onclick: () => jump(key) }, spoken(key)),
        ),
      ),
      cards,
    ),
  );
  if (changes.unsaved.length) changes.reconcile().then(draw, complain).then(saving.now);
  const warn = (/** @type {Event} */ event) => changes.unsaved.length && event.preventDefault();
  addEventListener("beforeunload", warn);
  // The saving is not stopped on leaving, so that what was typed in the last moment is still saved.
  return () => removeEventListener("beforeunload", warn);
}

/** A table's note names its values by their keys, between backticks. */
function prose(/** @type {string} */ text) {
  return text.split("`").map((part, index) => (index % 2 ? h("i", {}, spoken(part)) : part));
}
