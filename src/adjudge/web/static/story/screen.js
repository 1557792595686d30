/** A battle's story, to read, print or take away as Markdown. */
import { followSeat } from "../ui/battle-links.js";
import { api, masterToken, request, save } from "../api/client.js";
import { complain, field, fill, h, select, spoken } from "../ui/dom.js";
import { seePicturesOf } from "../ui/pictures.js";
import { REFEREE } from "../ui/players.js";
import { picture } from "../map/map.js";

/** @import { Story } from "#answers" */

/** How often a seat asks whether it has moved on. */
const WATCH = 3000;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params those of the battle's own page
 */
export async function show(main, params) {
  const root = `/battles/${encodeURIComponent(params.get("id") ?? "")}`;
  const token = params.get("token") ?? masterToken();
  const sheet = h("article", { class: "story stack" });
  /** @type {(seat: string | null) => URLSearchParams} */
  const seeing = (seat) => new URLSearchParams(seat ? { seat } : { role: "true" });
  /** @type {(seat: string | null) => Promise<Story>} */
  const read = (seat) => api("GET", `${root}/story?${seeing(seat)}`, undefined, token);
  /** @type {(seat: string | null) => Promise<Blob>} */
  const readFile = async (seat) =>
    (await request("GET", `${root}/report?${seeing(seat)}`, undefined, token)).blob();
  // The file is fetched with the story, since a seat cannot ask for it once the next battle has begun.
  const readBoth = (/** @type {string | null} */ seat) => Promise.all([read(seat), readFile(seat)]);
  let [story, file] = await readBoth(params.get("seat"));
  async function retell() {
    [story, file] = await readBoth(viewpoint.value);
    fill(sheet, told(story));
  }
  const back = h("a", { class: "button", href: `#/battle?${params}` }, "Back to the battle");
  const onward = h("div", { class: "story-tools moved-on", role: "status" });
  /** A player who is reading is told, and not torn away. */
  function offerNext(/** @type {{body?: {battle?: string}}} */ { body }) {
    if (!body?.battle) return;
    const battle = body.battle;
    clearInterval(watch);
    back.remove();
    const go = h("button", { class: "primary", onclick: () => followSeat(battle) }, "Go to it");
    fill(onward, h("p", { class: "row" }, h("strong", {}, "The next battle has begun."), go));
  }
  const askAgain = () => api("GET", `${root}?lean=true`, undefined, token).catch(offerNext);
  const watch = params.has("token") ? setInterval(askAgain, WATCH) : undefined;
  /** @type {[string, string][]} */
  const sides = story.sides.map((side) => [side, `What ${side} knew`]);
  const viewpoint = select(
    [[REFEREE, "Everything, secrets too"], ...sides, ["spectator", "What every side knew"]],
    { value: story.seat, onchange: () => retell().catch(complain) },
  );
  if (params.has("token")) seePicturesOf(root, token, () => story.view.version);
  document.title = `${story.title} · Adjudge`;
  main.className = "campaign stack";
  fill(sheet, told(story));
  fill(
    main,
    onward,
    h(
      "div",
      { class: "row story-tools" },
      back,
      h("button", { onclick: () => print() }, "Print"),
      h("button", { onclick: () => save(file, `${story.title}.md`) }, "Download as Markdown"),
      !params.has("token") && field("Tell", viewpoint),
    ),
    sheet,
  );
  return () => {
    clearInterval(watch);
    seePicturesOf();
  };
}

/** @param {Story} story */
function told({ title, summary, pieces, turning_points, losses, view }) {
  const parts = pieces.map(({ name, side, players, deeds, ended }) =>
    h(
      "li",
      {},
      h("strong", {}, name),
      ` of ${side}${players.length > 0 ? ` (${players.join(", ")})` : ""}: ${deeds.join("; ") || "made no roll"}. `,
      h("span", { class: "muted" }, `${spoken(ended)}.`),
    ),
  );
  const turns = turning_points.map(({ round, odds, text }) =>
    h("li", {}, h("strong", {}, `Round ${round}, ${odds}. `), text),
  );
  const lost = losses.map(({ name, side, fate, round }) =>
    h("li", {}, h("strong", {}, name), ` of ${side}: ${fate}${round ? ` in round ${round}` : ""}.`),
  );
  /** @type {(heading: string, items: HTMLElement[], none?: string) => HTMLElement} */
  const section = (heading, items, none) =>
    h("section", {}, h("h2", {}, heading), items.length > 0 ? h("ul", {}, items) : h("p", {}, none));
  return [
    h("h1", {}, title),
    h("p", {}, summary.join(" ")),
    section("Who did what", parts),
    section("Turning points", turns, "No roll went against the odds."),
    section("Losses", lost, "None."),
    h("section", { class: "final-map" }, h("h2", {}, "The final map"), picture(view, 760)),
  ];
}
