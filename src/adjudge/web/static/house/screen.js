/** House tables: every number of a game with its mark, to be typed over. */

import { api, download } from "../api/client.js";
import { complain, fill, h } from "../ui/dom.js";
import { legend, mark } from "../ui/marks.js";
import { layOut } from "./cells.js";
import { amendmentsCard } from "./amendments.js";
import { houseChanges } from "./changes.js";
import { saveStatus } from "./save-status.js";
import { keepHeadingsInView } from "../ui/headings.js";
import { focusIn } from "../forms/form.js";
import { address, heading, tabs, uploadButton } from "../ui/parts.js";
import { markProblems, told } from "../forms/problems.js";
import { ask } from "../ui/questions.js";
import { addRow, discard, mayRemove, resetAll, takeBack, upload } from "./replacing.js";
import { shapeOf } from "../forms/shapes.js";
import { keysSpoken, listed, placeOf, spoken, titleOf } from "../ui/words.js";

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `game`
 */
export async function show(main, params) {
  /** @type {{name: string}[]} */
  const games = await api("GET", "/systems");
  const name = params.get("game") ?? games[0].name;
  const [game, changes] = await Promise.all([
    api("GET", `/systems/${encodeURIComponent(name)}`),
    houseChanges(name),
  ]);
  const { route, saving } = changes;
  const bar = saveStatus(changes, showAt);
  const notices = h("div", { class: "stack notices", "aria-label": "Notices", role: "alert" });
  const cards = h("div", { class: "tables" });
  const undo = h("button", { onclick: undoLast }, "Undo");

  function drawBar() {
    undo.disabled = !changes.past.length;
    bar.draw();
  }

  async function undoLast() {
    const last = changes.past.at(-1);
    if (last && "before" in last) return replace(() => takeBack(changes, last));
    if (!last) return;
    changes.past.pop();
    changes.put(last);
    showAt(last.path);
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
      draw();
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
    markProblems(cards, changes.problems);
    cards.querySelectorAll(".cell").forEach(markCell);
    drawNotices();
    drawBar();
    keepHeadingsInView();
  }

  /** Rules and effects that came in a file, or were kept from a battle. */
  function othersCard() {
    const entry = (/** @type {string[]} */ path) => {
      const onclick = () => replace(() => discard(changes, path));
      const remove = h("button", { "aria-label": `Remove ${path[1]}`, onclick }, "Remove");
      return h("li", { class: "card-head" }, h("p", {}, `${spoken(path[0])} › ${path[1]}`), remove);
    };
    const list = h("ul", { class: "plain stack" }, changes.house.others.map(entry));
    return h("section", { class: "card stack amendments" }, h("h2", {}, "Also kept with these tables"), list);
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
        { class: "card stack frame", id: `table-${key}`, "data-path": key, "aria-label": spoken(key) },
        h("div", {}, h("h2", { tabindex: -1 }, spoken(key)), h("p", {}, keysSpoken(table.about))),
        layOut(key, shapes[key], (path) => changes.slot(path), remover),
        item && h("div", { class: "sheet" }, h("button", { class: "add", onclick: add }, "+ Add a row")),
        table.note && h("p", { class: "muted note" }, keysSpoken(table.note)),
        Object.values(table.marks).includes("published") &&
          h("p", { class: "muted note" }, `Source: ${table.source}`),
      );
    });
    changes.outdated = false;
    fill(
      cards,
      game.rules.length > 0 && amendmentsCard(changes, replace),
      changes.house.others.length > 0 && othersCard(),
      each,
    );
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
        [...games, ...(games.some((each) => each.name === name) ? [] : [{ name }])].map((each) => ({
          words: titleOf(each.name),
          href: address("house", { game: each.name }),
          current: each.name === name,
        })),
      ),
    ),
    legend(),
    h(
      "div",
      { class: "house-bar", "data-covers": true },
      bar.status,
      h(
        "div",
        { class: "row" },
        undo,
        h("button", { onclick: downloadAll }, "Download"),
        uploadButton("Upload", (file) => replace(() => upload(changes, file)), ",.csv,.tsv,.xlsx,.ods"),
        h("button", { class: "danger", onclick: () => replace(() => resetAll(changes)) }, "Reset all"),
      ),
      bar.disputes,
    ),
    notices,
    h(
      "div",
      { class: "ledger" },
      h(
        "nav",
        { class: "contents", "aria-label": "Tables" },
        [...(game.rules.length ? ["amendments"] : []), ...Object.keys(changes.house.tables)].map((key) =>
          h("button", { class: "quiet", onclick: () => jump(key) }, spoken(key)),
        ),
      ),
      cards,
    ),
  );
  if (!main.isConnected) return;
  changes.screen = { typed: drawBar, settled: () => (changes.outdated ? draw() : markAll()) };
  saving.now();
  return () => {
    changes.screen = null;
    saving.now();
  };
}
