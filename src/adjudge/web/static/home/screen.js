/** The game master's first page: scenarios to begin, and battles to go on with. */
import { api, carrier, download, masterToken } from "../api/client.js";
import { complain, fill, h } from "../ui/dom.js";
import { REFEREE } from "../ui/players.js";
import { OWN_GAMES, SCENARIOS, inFull, isOnShelf, isYours, lazyCard, seemsSound } from "../ui/scenarios.js";
import { picture } from "../map/map.js";
import { emblem } from "../map/symbols.js";
import { backupSection, downloadBackup } from "./backup.js";
import { addressOf, enter, setUp } from "./set-up.js";
import { address } from "../ui/parts.js";
import { titleOf } from "../ui/words.js";
import { isFirstBattle, startHere } from "./start-here.js";

/** @import { GameOutline, ListedBattle, ScenarioCard, View } from "#answers" */
/** @typedef {Record<string, string>} Bots what each does, by its name */
/** @typedef {[GameOutline[], ScenarioCard[], ListedBattle[]]} Lists */

const RECENT = 4;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params
 */
export async function show(main, params) {
  if (!masterToken()) return fill(main, guestNotice());
  const fresh = Promise.all(["/systems", SCENARIOS, "/battles"].map((path) => api("GET", path)));
  // The static site's engine takes seconds to start. Until it answers, the last visit's answers serve.
  const recalled = await carrier.recall?.("home");
  if (recalled) draw(main, recalled);
  const answers = /** @type {Lists} */ (await fresh);
  if (!recalled || JSON.stringify(recalled) !== JSON.stringify(answers)) draw(main, answers);
  carrier.remember?.("home", answers);
  const [systems, scenarios] = answers;
  const wanted = scenarios.find(({ name }) => name === params.get("scenario"));
  const game = systems.find(({ name }) => name === wanted?.system);
  if (wanted) await offer(wanted, game?.about_bots ?? {});
}

/**
 * @param {HTMLElement} main
 * @param {Lists} lists
 */
function draw(main, [systems, scenarios, battles]) {
  const first = scenarios.find((each) => isFirstBattle(each) && each.view);
  const start = first && startHere(first, enter);
  const shelves = [...systems, OWN_GAMES].map((system) =>
    shelf(
      system,
      scenarios.filter((each) => isOnShelf(each, system) && each !== first),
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
      h(
        "div",
        { class: "row" },
        start?.button,
        h("a", { class: "button", href: "#/editor" }, "New scenario"),
        h("a", { class: "button", href: "#/design" }, "Design a game"),
        uploader(),
      ),
    ),
    start?.card,
    battles.length > 0 && earlier(battles, systems),
    shelves,
    backupSection(() => show(main, new URLSearchParams())),
  );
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

/**
 * @param {{title: string, source: string, about_bots: Bots}} game
 * @param {ScenarioCard[]} scenarios
 */
function shelf({ title, source, about_bots }, scenarios) {
  return (
    scenarios.length > 0 &&
    h(
      "section",
      { class: "rack" },
      h("div", { class: "rack-head" }, h("h2", {}, title), h("p", { class: "muted" }, source)),
      h(
        "div",
        { class: "scenarios" },
        scenarios.map((scenario) => lazyCard(scenario, (each) => card(each, about_bots))),
      ),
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

/**
 * @param {ScenarioCard} scenario
 * @param {Bots} offered
 */
function card(scenario, offered) {
  const { name, title, about, sides, view, problem, design } = scenario;
  const query = new URLSearchParams({ scenario: name });
  const [sound, play] = [seemsSound(scenario), () => offer(scenario, offered).catch(complain)];
  return h(
    "article",
    { class: "card scenario", "aria-label": title },
    sound && h("div", { class: "cover", onclick: play }, view && picture(unspoilt(view))),
    h("h3", {}, title, isYours(scenario) && [" ", h("span", { class: "mark yours" }, "yours")]),
    h(
      "p",
      { class: "sides" },
      sides.map((side, at) => h("span", {}, emblem(at), " ", side)),
    ),
    h("p", { class: sound ? "about muted" : "error" }, sound ? about : problem),
    h(
      "div",
      { class: "row" },
      sound && h("button", { class: "primary", onclick: play }, "Play"),
      h(
        "a",
        { class: "button quiet", href: design ? address("design", design) : `#/editor?${query}` },
        "Edit",
      ),
      sound && h("a", { class: "button quiet", href: `#/fair?${query}` }, "Is this fair?"),
      sound && h("a", { class: "button quiet", href: `#/print?${query}` }, "Print"),
    ),
  );
}

/**
 * @param {ScenarioCard} chosen
 * @param {Bots} offered
 */
async function offer(chosen, offered) {
  const scenario = await inFull(chosen);
  if (scenario.view)
    setUp({ scenario: scenario.name }, scenario.about, scenario.view, scenario.game?.about_bots ?? offered);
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
 * @param {ListedBattle[]} battles
 * @param {GameOutline[]} systems
 */
function earlier(battles, systems) {
  const rows = battles.map((battle) =>
    battleRow(battle, systems.find(({ name }) => name === battle.system)?.title ?? titleOf(battle.system)),
  );
  const list = (/** @type {HTMLElement[]} */ some) =>
    h("ul", { class: "battles plain", "aria-label": "Stored battles" }, some);
  return h(
    "section",
    { class: "rack" },
    h("div", { class: "rack-head" }, h("h2", {}, "Your battles"), !carrier.networked && keptHere()),
    list(rows.slice(0, RECENT)),
    rows.length > RECENT && h("details", {}, h("summary", {}, "Older battles"), list(rows.slice(RECENT))),
  );
}

function keptHere() {
  const onclick = () => downloadBackup().catch(complain);
  return h(
    "p",
    { class: "muted" },
    "Kept in this browser only. ",
    h("button", { class: "quiet", onclick }, "Download a backup"),
  );
}

/**
 * @param {ListedBattle} battle
 * @param {string} game
 */
function battleRow(battle, game) {
  const { id, title, round, acting, outcome, created, updated, uploaded } = battle;
  const [begun, played] = [created, updated].map((time) =>
    new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  );
  const when = `${uploaded ? "uploaded" : "begun"} ${begun}${played === begun ? "" : ` · played ${played}`}`;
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
      h("h3", {}, title, uploaded && [" ", h("span", { class: "mark yours" }, "uploaded")]),
      h(
        "p",
        {},
        outcome?.reason ??
          [`Round ${round}`, acting && `${acting === REFEREE ? "the referee" : acting} to play`]
            .filter(Boolean)
            .join(": "),
      ),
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
