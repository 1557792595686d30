/** The game master's first page: scenarios to begin, and battles to go on with. */
import { api, download, masterToken } from "../lib/api.js";
import { complain, fill, h, modal } from "../lib/dom.js";
import { playerPicker } from "../lib/players.js";
import { picture } from "../map/map.js";
import { emblem } from "../map/symbols.js";

/** @import { View } from "../lib/types.js" */
/** @typedef {{name: string, saved: boolean, system: string, title: string, about: string, sides: string[], view: View | null, problem?: string}} Scenario */
/** @typedef {Pick<View, "title" | "system" | "round" | "outcome"> & {id: string, acting: string | null, updated: string}} Listed */
/** @typedef {{name: string, title: string, source: string}} System */

const RECENT = 4;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params
 */
export async function show(main, params) {
  if (!masterToken()) return fill(main, guestNotice());
  /** @type {[System[], Scenario[], Listed[]]} */
  const [systems, scenarios, battles] = await Promise.all([
    api("GET", "/systems"),
    api("GET", "/scenarios"),
    api("GET", "/battles"),
  ]);
  const shelves = systems.map((system) =>
    shelf(
      system,
      scenarios.filter((each) => each.system === system.name),
    ),
  );
  fill(
    main,
    h(
      "div",
      { class: "welcome" },
      h(
        "div",
        {},
        h("h1", {}, "Choose a battle"),
        h(
          "p",
          { class: "muted" },
          "Play a bot, or invite your table. Adjudge keeps the rules and explains every roll.",
        ),
      ),
      h("div", { class: "row" }, h("a", { class: "button", href: "#/editor" }, "New scenario"), uploader()),
    ),
    battles.length > 0 && earlier(battles, systems),
    shelves,
  );
  const wanted = scenarios.find(({ name }) => name === params.get("scenario"));
  if (wanted?.view) setUp(wanted, wanted.view);
}

function guestNotice() {
  return h(
    "section",
    { class: "card notice" },
    h("h1", {}, "Ask for a seat"),
    h(
      "p",
      {},
      "To join a battle, open the link or scan the code that your game master gives you. If you are the game master, open the address that “adjudge serve” printed.",
    ),
    h("a", { class: "button", href: "#/rule" }, "Get a quick ruling"),
  );
}

/** @param {{id: string}} battle */
const addressOf = ({ id }) => `#/battle?${new URLSearchParams({ id })}`;

/** @param {{id: string}} battle */
function enter(battle) {
  location.hash = addressOf(battle);
}

/**
 * @param {System} system
 * @param {Scenario[]} scenarios
 */
function shelf({ title, source }, scenarios) {
  return (
    scenarios.length > 0 &&
    h(
      "section",
      { class: "rack" },
      h("div", { class: "rack-head" }, h("h2", {}, title), h("p", { class: "muted" }, source)),
      h("div", { class: "scenarios" }, scenarios.map(card)),
    )
  );
}

/**
 * The game master may be about to play against what is hidden.
 * @param {View} view
 */
const unspoilt = (view) => ({
  ...view,
  map: { ...view.map, lines: [] },
  pieces: view.pieces.filter(({ hidden }) => !hidden),
});

/** @param {Scenario} scenario */
function card(scenario) {
  const { name, title, about, sides, saved, view, problem } = scenario;
  const query = new URLSearchParams({ scenario: name });
  const play = () => view && setUp(scenario, view);
  return h(
    "article",
    { class: "card scenario", "aria-label": title },
    view && h("div", { class: "cover", onclick: play }, picture(unspoilt(view))),
    h("h3", {}, title, saved && [" ", h("span", { class: "mark yours" }, "yours")]),
    h(
      "p",
      { class: "sides" },
      sides.map((side, at) => h("span", {}, emblem(at), " ", side)),
    ),
    h("p", { class: view ? "about muted" : "error" }, view ? about : problem),
    h(
      "div",
      { class: "row" },
      view && h("button", { class: "primary", onclick: play }, "Play"),
      h("a", { class: "button quiet", href: `#/editor?${query}` }, "Edit"),
      view && h("a", { class: "button quiet", href: `#/fair?${query}` }, "Is this fair?"),
    ),
  );
}

/**
 * @param {Scenario} scenario
 * @param {View} view
 */
function setUp({ name, title, about, sides }, view) {
  let bots = Object.fromEntries(sides.slice(1).map((side) => [side, "captain"]));
  const begin = h("button", { class: "primary", autofocus: true, onclick: start }, "Begin the battle");
  const error = h("p", { class: "error", role: "alert" });
  async function start() {
    begin.disabled = true;
    await api("POST", "/battles", { scenario: name, bots }).then(enter, ({ message }) =>
      fill(error, message),
    );
    begin.disabled = false;
  }
  modal(
    title,
    h(
      "div",
      { class: "stack" },
      h("p", {}, about),
      playerPicker(view.sides, bots, (chosen) => (bots = chosen)),
      h(
        "p",
        { class: "muted" },
        "People can share this screen, or you can invite them to their own once the battle begins.",
      ),
      error,
      begin,
    ),
  );
}

function uploader() {
  const input = h("input", { type: "file", accept: ".jsonl,.json,.txt", hidden: true, onchange: upload });
  async function upload() {
    const text = await input.files?.[0]?.text();
    input.value = "";
    if (text !== undefined) await api("POST", "/records", { text }).then(enter, complain);
  }
  return [h("button", { onclick: () => input.click() }, "Upload a record"), input];
}

/**
 * @param {Listed[]} battles
 * @param {System[]} systems
 */
function earlier(battles, systems) {
  const rows = battles.map((battle) =>
    battleRow(battle, systems.find(({ name }) => name === battle.system)?.title ?? battle.system),
  );
  const list = (/** @type {HTMLElement[]} */ some) => h("ul", { class: "battles plain" }, some);
  return h(
    "section",
    { class: "rack" },
    h("div", { class: "rack-head" }, h("h2", {}, "Your battles")),
    list(rows.slice(0, RECENT)),
    rows.length > RECENT && h("details", {}, h("summary", {}, "Older battles"), list(rows.slice(RECENT))),
  );
}

/**
 * @param {Listed} battle
 * @param {string} game
 */
function battleRow(battle, game) {
  const { id, title, round, acting, outcome, updated } = battle;
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  function remove() {
    if (confirm(`Delete “${title}” and its record for good?`))
      api("DELETE", `/battles/${id}`).then(() => row.remove(), complain);
  }
  const row = h(
    "li",
    { class: "card" },
    h(
      "div",
      {},
      h("h3", {}, title),
      h("p", {}, outcome?.reason ?? `Round ${round}: ${acting} to play`),
      h("p", { class: "muted" }, `${game} · ${when}`),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        { class: outcome ? "button" : "button primary", href: addressOf(battle) },
        outcome ? "Review" : "Resume",
      ),
      h(
        "button",
        {
          class: "quiet",
          onclick: () => download(`/battles/${id}/record`, `${title}.jsonl`).catch(complain),
        },
        "Download",
      ),
      h("button", { class: "quiet danger", onclick: remove }, "Delete"),
    ),
  );
  return row;
}
