/** The editor's first page: an empty map, a scenario to change, or a file. */

import { api } from "../api/client.js";
import { complain, fill, h } from "../ui/dom.js";
import { picture } from "../map/map.js";
import { itemShape, recruit } from "./editing.js";
import { Draft, forgetDraft, keptDrafts } from "./draft.js";
import { address, heading, uploadButton } from "../ui/parts.js";
import { ask } from "../ui/questions.js";
import { OWN_GAMES, SCENARIOS, isOnShelf, isYours, lazyCard } from "../ui/scenarios.js";
import { blank, only } from "../forms/shapes.js";
import { spoken, titleOf } from "../ui/words.js";

/** @import { Shape } from "../forms/shapes.js" */

/** Two sides of one piece each, facing each other. The map's size and its weather are those of the game's first scenario. */
export async function blankScenario(/** @type {string} */ system, /** @type {Shape} */ shape) {
  /** @type {any[]} */
  const scenarios = await api("GET", SCENARIOS);
  const model = scenarios.find((each) => each.system === system && each.view && !each.saved);
  const typed = model ? (await api("GET", `/scenarios/${model.name}`)).data : { system, size: [20, 14] };
  const { data } = await api("POST", "/tidied", { data: typed });
  const [across, down] = data.size;
  const piece = itemShape(shape, "sides", "pieces");
  /** @type {(name: string, share: number, ways: string[]) => object} */
  const side = (name, share, ways) => {
    const facing = ways.find((way) => piece.fields?.facing?.choices?.includes(way));
    const first = recruit(piece, Object.keys(piece.rows ?? {})[0], [
      Math.floor(across * share),
      Math.floor(down / 2),
    ]);
    return { name, pieces: [{ ...first, ...(facing && { facing }) }] };
  };
  const weather = Object.entries(data).filter(([name]) => shape.fields?.[name]?.kind === "group");
  const setting = {
    ...blank(only(shape, (name) => name !== "size" && name !== "sides")),
    ...Object.fromEntries(weather),
  };
  return {
    system,
    title: "New battle",
    size: [across, down],
    ...setting,
    sides: [side("West", 0.2, ["e", "se"]), side("East", 0.8, ["w", "nw"])],
  };
}

export async function showOpenings(/** @type {HTMLElement} */ main) {
  /** @type {any[][]} */
  const [games, scenarios] = await Promise.all([api("GET", "/systems"), api("GET", SCENARIOS)]);
  const trouble = h("p", { class: "error", role: "alert" });
  const upload = async (/** @type {object} */ file) => {
    try {
      const { data, remarks } = await api("POST", "/previews", { file });
      if (remarks.length && (await ask("Open this file?", remarks, "Open it", "Cancel")) !== "Open it")
        return;
      const draft = new Draft(
        { data: (await api("POST", "/tidied", { data })).data, name: null, unsaved: true },
        () => {},
      );
      draft.keep();
      location.hash = address("editor", draft.link);
    } catch (error) {
      fill(trouble, `That file cannot be used. ${/** @type {Error} */ (error).message}`);
    }
  };
  const remove = async (/** @type {any} */ { name, title }) => {
    const words = `${title} will be gone for good. Battles already begun from it stay.`;
    if ((await ask("Delete this scenario?", [words], "Delete it", "Cancel")) !== "Delete it") return;
    await api("DELETE", `/scenarios/${name}`).catch(complain);
    await showOpenings(main);
  };
  const unfinished = (/** @type {import("./draft.js").Kept} */ { data, at, id = "" }) => {
    const title = String(data.title ?? "Untitled battle");
    const when = at && new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const discard = async () => {
      const words = `What was not saved of ${title} will be gone for good.`;
      if ((await ask("Discard this draft?", [words], "Discard it", "Cancel")) !== "Discard it") return;
      forgetDraft(id);
      await showOpenings(main);
    };
    return h(
      "li",
      { class: "card card-head" },
      h(
        "p",
        {},
        h("b", {}, title),
        h("small", { class: "muted" }, [titleOf(data.system), when].filter(Boolean).join(" · ")),
      ),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: address("editor", { draft: id }) }, "Carry on"),
        h("button", { class: "quiet danger", onclick: discard }, "Discard"),
      ),
    );
  };
  const opening = (/** @type {any} */ scenario) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "card opening", href: address("editor", { scenario: scenario.name }) },
        h(
          "span",
          { class: "snapshot", "aria-hidden": "true" },
          scenario.view ? picture(scenario.view, 300) : !scenario.brief && "Needs mending",
        ),
        h("b", {}, scenario.title),
        isYours(scenario) && h("span", { class: "eyebrow" }, "Yours"),
      ),
      scenario.saved &&
        h(
          "button",
          { class: "remove", "aria-label": `Delete ${scenario.title}`, onclick: () => remove(scenario) },
          "×",
        ),
    );
  const empty = (/** @type {string} */ href, /** @type {string} */ words) =>
    h(
      "li",
      {},
      h(
        "a",
        { class: "card opening empty", href },
        h("span", { class: "snapshot", "aria-hidden": "true" }, "+"),
        h("b", {}, words),
      ),
    );
  const drafts = keptDrafts();
  fill(
    main,
    heading(
      "Scenario editor",
      "Begin with an empty map, or change a scenario and save it as your own.",
      uploadButton("Upload a scenario", upload),
    ),
    h(
      "div",
      { class: "stack" },
      trouble,
      drafts.length > 0 &&
        h(
          "section",
          { class: "stack" },
          h("h2", {}, "Not saved yet"),
          h("ul", { class: "plain drafts", "aria-label": "Drafts" }, drafts.map(unfinished)),
        ),
      [...games, OWN_GAMES].map((game) =>
        h(
          "section",
          { class: "stack game-shelf" },
          h("h2", {}, game.title),
          h(
            "ul",
            { class: "plain openings" },
            game === OWN_GAMES
              ? empty("#/design", "Design a game")
              : empty(address("editor", { game: game.name }), `New ${spoken(game.name)} map`),
            scenarios.filter((each) => isOnShelf(each, game)).map((each) => lazyCard(each, opening)),
          ),
        ),
      ),
    ),
  );
}
