/** The game designer: a game's text, with its map, its odds and trials of it beside. */

import { api, request, save } from "../api/client.js";
import { Workbench } from "../dice/workbench.js";
import { Draft, forgetDraft, keptDraft, keptDrafts } from "../editor/draft.js";
import { problemsOf } from "../forms/problems.js";
import { setUp } from "../home/set-up.js";
import { picture } from "../map/map.js";
import { complain, fill, h, toast } from "../ui/dom.js";
import { address, heading, live, uploadButton } from "../ui/parts.js";
import { DraftStore, StoredDraft } from "../ui/stored-drafts.js";
import { oddsPanel } from "./odds.js";
import { trialsPanel } from "./trials.js";

/** @import { Design } from "#answers" */

/** @type {import("../dice/library.js").Kind} */
const GAMES = {
  noun: "game",
  route: "/designs",
  drafts: new DraftStore("adjudge.game"),
  address: (source) => address("design", source),
  name: /^system: *(\S+)/m,
  removal: "It leaves the house tables and the list of battles. Scenarios that you saved for it keep a copy.",
};

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params an `example`, a `house` game or a `draft`; or a `map`, which is a draft of the editor's
 */
export async function show(main, params) {
  const map = params.get("map");
  if (map !== null) return openScenario(map);
  /** @type {{design: Design, text: string} | null} As the server last read it, if it was sound. */
  let sound = null;
  let isSound = false;
  const bench = new Workbench(main, params, GAMES, await api("GET", GAMES.route), () => reading.soon());
  const odds = oddsPanel(() => sound?.text ?? bench.text);
  const trials = trialsPanel(
    main,
    needing((design) => takeTo("fair", design)),
  );
  const battle = h("div", { class: "stack" });
  const stale = h("p", { class: "card warning", hidden: true, role: "status" });
  const reading = live(
    async () => {
      const { text } = bench;
      return { text, design: await api("POST", "/designs/check", { text }) };
    },
    (read) => {
      [sound, isSound, stale.hidden, odds.element.hidden] = [read, true, true, false];
      bench.showProblems([], read.design.remarks);
      drawBattle(read.design);
      trials.follow(read.design);
      odds.refresh();
    },
    (error) => {
      [isSound, stale.hidden, odds.element.hidden] = [false, false, !sound];
      bench.showProblems(problemsOf(error));
      fill(
        stale,
        sound ? "These are out of date until the game is mended." : "Mend the game to see its map and odds.",
      );
    },
    300,
  );

  /** What a button does, once the text as it stands is known to be sound. */
  function needing(/** @type {(design: Design, text: string) => unknown} */ act) {
    return async () => {
      if (sound?.text !== bench.text || !isSound) await reading.now();
      if (!sound || !isSound) return toast("The game needs mending first. The fault is marked in its text.");
      await Promise.resolve(act(sound.design, sound.text)).catch(complain);
    };
  }

  /** Other screens take a draft of the editor's, which leads back here. */
  function takeTo(/** @type {string} */ screen, /** @type {Design} */ { data }) {
    const draft = new Draft({ data, name: null, unsaved: true, design: bench.source }, () => {});
    draft.keep();
    location.hash = address(screen, draft.link);
  }

  function drawBattle(/** @type {Design} */ { name, view, kept }) {
    const tables = h("a", { href: address("house", { game: name }) }, "the house tables");
    fill(
      battle,
      h("h2", {}, view.title),
      h("div", { class: "snapshot" }, picture(view)),
      kept > 0 &&
        h(
          "p",
          { class: "muted note" },
          "What you kept from its battles is in ",
          tables,
          ", and holds over this text.",
        ),
    );
  }

  const play = needing(({ data, view, game }, text) =>
    setUp({ text }, String(data.about ?? ""), view, game.about_bots),
  );
  const keep = needing(async ({ name }) => {
    if (await bench.save(name)) toast("Saved. Its battle is on the Battles page.");
  });
  async function download() {
    await reading.now();
    // A text with a fault in it is still the designer's to take away.
    const { text } = bench;
    const file = isSound ? await (await request("POST", "/designs/yaml", { text })).blob() : new Blob([text]);
    save(file, `${GAMES.name.exec(text)?.[1].replace(/^own\./, "") ?? "game"}.yaml`);
  }
  const upload = (/** @type {object} */ file) =>
    api("POST", "/designs/upload", { file }).then(({ text }) => (location.hash = asDraft(text)), complain);

  const tools = [
    h("button", { onclick: keep }, "Save to house tables"),
    h("button", { onclick: () => download().catch(complain) }, "Download"),
    uploadButton("Open a file", upload),
  ];
  const actions = h(
    "div",
    { class: "row" },
    h("button", { class: "primary", onclick: play }, "Play"),
    h("button", { "data-starts": true, onclick: needing(trials.run) }, "Is this fair?"),
    h("button", { onclick: needing((design) => takeTo("editor", design)) }, "Lay out the map"),
  );
  const layout = h("div", { class: "design", "data-showing": "text" });
  layout.append(
    h("div", { class: "stack writing" }, bench.shelves.element, bench.card(tools)),
    h(
      "div",
      { class: "stack trying" },
      stale,
      h("section", { class: "card stack", "aria-label": "Its battle" }, battle, actions),
      trials.element,
      odds.element,
    ),
  );

  bench.remember();
  await takeBackMaps(bench);
  await reading.now();
  main.append(
    heading(
      "Game designer",
      "Write a whole game on one page. Its map and its odds follow as you type.",
      halves(layout),
    ),
    layout,
  );
  return () => [reading, odds, trials].forEach((each) => each.stop());
}

/** A phone has room for the text or for what it gives, and these buttons choose which. */
function halves(/** @type {HTMLElement} */ layout) {
  const element = h("div", { class: "switch halves", role: "group", "aria-label": "Show" });
  /** @type {Record<string, number>} How far down each was last read. */
  const places = {};
  function showHalf(/** @type {string} */ chosen) {
    places[layout.dataset.showing ?? ""] = scrollY;
    layout.dataset.showing = chosen;
    if (element.isConnected) scrollTo(0, places[chosen] ?? 0);
    const button = (/** @type {[string, string]} */ [half, words]) =>
      h(
        "button",
        { "data-key": half, "aria-pressed": String(half === chosen), onclick: () => showHalf(half) },
        words,
      );
    fill(element, Object.entries({ text: "The text", results: "Map and odds" }).map(button));
  }
  showHalf("text");
  return element;
}

/** Keep a text as a new draft, and give its address. */
function asDraft(/** @type {string} */ text) {
  const draft = new StoredDraft(GAMES.drafts);
  draft.put({ text });
  return GAMES.address({ draft: draft.id });
}

/** Write into the text whatever was laid out for it in the editor, however the editor was left. */
async function takeBackMaps(/** @type {Workbench} */ bench) {
  const source = JSON.stringify(bench.source);
  for (const { id, data } of keptDrafts()
    .filter(({ design }) => JSON.stringify(design) === source)
    .reverse()) {
    const { define: _, ...battle } = data;
    try {
      bench.text = (await api("POST", "/designs/text", { text: bench.text, data: battle })).text;
      forgetDraft(id);
    } catch (error) {
      toast(`The map is still among the editor's drafts. ${/** @type {Error} */ (error).message}`);
    }
  }
}

/** A scenario that did not come from here, such as a tuned one, becomes a draft with the comments of its game. */
async function openScenario(/** @type {string} */ id) {
  const kept = keptDraft(id);
  if (!kept) throw new Error("That draft has been saved or discarded.");
  const model =
    kept.data.define &&
    GAMES.drafts.all().find(({ text }) => GAMES.name.exec(text)?.[1] === kept.data.system);
  const { text } = await api("POST", "/designs/text", { data: kept.data, text: model?.text });
  const to = asDraft(text);
  forgetDraft(id);
  location.replace(to);
}
