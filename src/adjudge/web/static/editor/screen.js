/** The scenario editor: a map to arrange, and panels for the pieces, the setting and the sides. */

import { api, request, save } from "../api/client.js";
import { fill, h, toast } from "../ui/dom.js";
import { ABOUT, Editing, MAP_PICTURE } from "./editing.js";
import { createBoard } from "./board.js";
import { Draft, keptDraft } from "./draft.js";
import { fields, focusIn } from "../forms/form.js";
import { picturePanel } from "./picture-alignment.js";
import { ownHouseNote } from "./own-house.js";
import { blankScenario, showOpenings } from "./first-page.js";
import { address, live } from "../ui/parts.js";
import { markProblems, problemsOf, told } from "../forms/problems.js";
import { askName } from "../ui/questions.js";
import { aliasOf, piecesPanel } from "./roster.js";
import { only, shapeOf } from "../forms/shapes.js";
import { sidesPanel } from "./sides.js";

/** @import { Problem } from "#answers" */

const SAVED = "Saved. It is now among your scenarios.";

/** @type {Record<Editing["tab"], {words: string, draw: (editing: Editing) => import("../ui/dom.js").Child}>} */
const PANELS = {
  pieces: { words: "Pieces", draw: piecesPanel },
  setting: {
    words: "Setting",
    draw: (editing) =>
      fields(
        only(editing.shape, (name) => ![...ABOUT, "sides", MAP_PICTURE].includes(name)),
        editing.draft.slot,
        editing,
      ),
  },
  sides: { words: "Sides", draw: sidesPanel },
  picture: { words: "Picture", draw: picturePanel },
  about: {
    words: "Details",
    draw: (editing) =>
      fields(
        only(editing.shape, (name) => ABOUT.includes(name)),
        editing.draft.slot,
        editing,
      ),
  },
};

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params a `scenario` to change, a `game` to begin one for, or a kept `draft`
 */
export async function show(main, params) {
  const name = params.get("scenario");
  const stored = name && (await api("GET", `/scenarios/${encodeURI(name)}`)).data;
  const id = params.get("draft");
  const opened = stored
    ? { data: stored, was: stored, name, unsaved: false }
    : id === null
      ? null
      : keptDraft(id);
  /** @type {import("#answers").TidyDocument | null} */
  const tidy = opened && (await api("POST", "/tidied", { data: opened.data }));
  const system = tidy?.data.system ?? params.get("game");
  if (!system) return showOpenings(main);
  const game = tidy?.game ?? (await api("GET", `/systems/${encodeURIComponent(system)}`));
  const shape = shapeOf(game.scenario_schema, (tidy ?? game).tables);
  const { data, names } = await api("POST", "/previews/names", {
    data: tidy?.data ?? (await blankScenario(game.name, shape)),
  });
  return edit(main, { name: null, unsaved: true, ...opened, data }, names, shape, game, Boolean(tidy?.game));
}

/**
 * @param {HTMLElement} main
 * @param {import("./draft.js").Kept} kept
 * @param {Editing["names"]} names
 * @param {import("../forms/shapes.js").Shape} shape
 * @param {import("#answers").GameOutline} game
 * @param {boolean} isOwn Whether the game is one of the user's own, whose rules can be changed.
 */
async function edit(main, kept, names, shape, game, isOwn) {
  /** @type {Problem[]} */
  let problems = [];
  let [wasPlacing, shown] = [false, ""];
  const draft = new Draft(kept, () => {
    hold();
    drawBar();
    board.draw();
    naming.soon();
    preview.soon();
  });
  const editing = new Editing(draft, shape, game, redraw);
  editing.names = names;
  const board = createBoard(editing);
  const bar = h("header", { class: "editor-bar" });
  const trouble = h("div", { class: "trouble", role: "alert" });
  const switcher = h("div", { class: "switch", role: "group", "aria-label": "Panels" });
  const panel = h("div", { class: "stack drawer", role: "group", "aria-label": "Panel", tabindex: -1 });

  const preview = live(
    () => api("POST", "/previews", { data: draft.data }),
    (answer) => {
      const hasNewStations = JSON.stringify(answer.stations) !== JSON.stringify(editing.stations);
      const awaitsTheMap = editing.tab === "picture" && !editing.view;
      [editing.view, editing.stations, problems] = [answer.view, answer.stations, []];
      if (awaitsTheMap) drawPanel();
      // The list of pieces shows their symbols, which only the server knows. It has no box to be typed in.
      if (
        editing.tab === "pieces" &&
        (editing.number < 0 || (hasNewStations && !panel.querySelector("input:focus")))
      )
        drawPanel();
      fill(panel.querySelector(".alias") ?? h("p"), aliasOf(editing));
      board.draw();
      drawProblems();
    },
    (error) => {
      problems = problemsOf(error);
      drawProblems();
    },
  );

  const naming = live(
    () => api("POST", "/previews/names", { data: draft.data }),
    (answer) => {
      if (JSON.stringify(answer.names) === JSON.stringify(editing.names)) return;
      editing.names = answer.names;
      if (editing.number < 0 && ["pieces", "sides"].includes(editing.tab)) drawPanel();
      fill(panel.querySelector(".chosen span") ?? h("span"), editing.pieces[editing.number]?.name);
      board.draw();
    },
    () => {}, // the preview says what is wrong
    20,
  );

  /** Keep the draft in this browser, and make a reload come back to it. */
  function hold() {
    draft.keep();
    if (main.isConnected) history.replaceState(null, "", address("editor", draft.link));
  }

  function redraw() {
    drawPanel();
    board.draw();
    if (editing.placing && !wasPlacing) board.focus();
    wasPlacing = Boolean(editing.placing);
  }

  function drawPanel() {
    const open = (/** @type {any} */ tab) => {
      [editing.tab, editing.selected, editing.placing] = [tab, null, null];
      redraw();
    };
    const button = (/** @type {[string, {words: string}]} */ [tab, { words }]) =>
      h(
        "button",
        { "data-key": tab, "aria-pressed": String(tab === editing.tab), onclick: () => open(tab) },
        words,
      );
    fill(switcher, Object.entries(PANELS).map(button));
    const focused = panel.contains(document.activeElement);
    fill(panel, PANELS[editing.tab].draw(editing), editing.number < 0 && ownHouseNote(editing));
    if (focused && !panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
    if (shown && shown !== `${editing.tab} ${editing.selected}`) {
      panel.scrollTop = 0;
      switcher.scrollIntoView({ block: "nearest" });
    }
    shown = `${editing.tab} ${editing.selected}`;
    markProblems(panel, problems);
  }

  function drawProblems() {
    markProblems(panel, problems);
    const [first] = problems;
    if (!first) return fill(trouble);
    const find = () => {
      editing.open(first.field);
      focusIn(first.field);
    };
    const piece = editing.pieces.find(({ path }) => String(path) === String(first.field.slice(0, 4)));
    const words = piece ? `${piece.name} › ${told({ ...first, field: first.field.slice(4) })}` : told(first);
    fill(trouble, h("span", {}, words), first.field.length > 0 && h("button", { onclick: find }, "Show me"));
  }

  /** A button for what needs a sound scenario. */
  function action(/** @type {string} */ words, /** @type {() => unknown} */ act, look = "") {
    const onclick = async () => {
      await preview.now();
      if (problems.length) return toast(`This needs mending first. ${trouble.firstChild?.textContent}`);
      await Promise.resolve(act()).catch((error) => toast(error.message));
    };
    return h("button", { "data-key": words, class: look, onclick }, words);
  }

  async function store(asNew = false) {
    const saved = await draft.save(asNew);
    hold();
    drawBar();
    return saved;
  }

  async function saveAs(/** @type {string} */ title) {
    const use = (/** @type {string} */ name) => {
      editing.act(() => editing.slot(["title"]).set(name));
      return store(true);
    };
    if (await askName("Save as a new scenario", "Save", { start: title, use })) toast(SAVED);
  }

  function undo() {
    draft.undo();
    editing.place(null);
  }

  function drawBar() {
    const title = String(draft.data.title ?? shape.fields?.title.fallback);
    const saving = draft.unsaved ? "Not saved yet" : draft.replaces ? "Saved" : "Saving makes your own copy";
    const state = draft.design ? "Changes go into your game's text" : saving;
    const rename = () => {
      editing.open(["title"]);
      focusIn(["title"]);
    };
    const play = async () => {
      if (draft.unsaved && !(await store())) return;
      location.hash = address("", { scenario: draft.name ?? "" });
    };
    const takeTo = (/** @type {string} */ screen) => {
      if (draft.unsaved) hold();
      location.hash = address(screen, draft.link);
    };
    const toRules = () => {
      draft.keep(true);
      location.hash = address("design", draft.design ?? { map: draft.id });
    };
    const forDesigner = [
      action("Print", () => takeTo("print")),
      h("button", { class: "primary", "data-key": "rules", onclick: toRules }, "Back to the game"),
    ];
    const usual = [
      isOwn && h("button", { "data-key": "rules", onclick: toRules }, "The game's rules"),
      action("Save", async () => (await store()) && toast(SAVED)),
      action("Save as", () => saveAs(title)),
      action("Download", async () =>
        save(
          await (await request("POST", "/previews/yaml", { data: draft.data })).blob(),
          `${
            title
              .toLowerCase()
              .match(/[\p{L}\d]+/gu)
              ?.join("-") ?? "scenario"
          }.yaml`,
        ),
      ),
      action("Print", () => takeTo("print")),
      action("Is this fair?", () => takeTo("fair")),
      action("Play", play, "primary"),
    ];
    fill(
      bar,
      h(
        "div",
        { class: "titled" },
        h(
          "h1",
          {},
          h(
            "button",
            { class: "quiet", title: "Rename", "data-key": "rename", onclick: rename },
            h("span", {}, title),
          ),
        ),
        h("p", { class: "muted" }, state),
      ),
      h(
        "div",
        { class: "row" },
        h("button", { "data-key": "undo", disabled: !draft.past.length, onclick: undo }, "Undo"),
        draft.design ? forDesigner : usual,
      ),
    );
  }

  main.classList.add("editor");
  main.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[data-steers]")) board.press(event);
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !target.matches("input, textarea")) undo();
  });
  main.append(
    bar,
    h("div", { class: "easel" }, board.element, trouble),
    h("aside", { "aria-label": "The scenario" }, switcher, panel),
  );
  drawBar();
  redraw();
  await preview.now();
  return () => [naming, preview].forEach((each) => each.stop());
}
