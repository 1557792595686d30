/** A print kit: cards, counters, the map and the modifiers, shown as they will come out. */
import { api, masterToken } from "../api/client.js";
import { field, fill, h, select, tick, ticked } from "../ui/dom.js";
import { picturesReady, seePicturesOf } from "../ui/pictures.js";
import { REFEREE } from "../ui/players.js";
import { printCards } from "./cards.js";
import { printCounters } from "./counters.js";
import { printReference } from "./reference.js";
import { scalePicker } from "./scales.js";
import { PAPERS, PIXEL, Sheets } from "./sheets.js";
import { MOST_TILES, printPlan, printTiles, Tiling } from "./tiles.js";
import { finishedDraft } from "../editor/draft.js";
import { heading, live } from "../ui/parts.js";

/** @import { Printout } from "#answers" */

const EVERYBODY = "spectator";
const PARTS = {
  cards: "Cards",
  counters: "Counters",
  plan: "Positions",
  map: "Map",
  picture: "Map picture",
  rules: "Modifiers",
};
const LETTER_LANDS = ["US", "CA", "MX", "PH", "CL", "CO", "VE"];
const KEPT_PAPER = "adjudge.paper";

/** @param {URLSearchParams} params */
const battlePath = (params) => `/battles/${encodeURIComponent(params.get("id") ?? "")}`;

/**
 * Asks for the kit as one seat may know it, so that nothing more ever reaches this page.
 * @param {URLSearchParams} params
 * @param {string} seat
 * @returns {Promise<Printout>}
 */
async function printoutFor(params, seat) {
  const draft = params.get("draft");
  if (params.has("id")) {
    const path = `${battlePath(params)}/printout?${new URLSearchParams({ seat })}`;
    return api("GET", path, undefined, params.get("token") ?? masterToken());
  }
  if (draft === null) return api("POST", "/printouts", { scenario: params.get("scenario") ?? "", seat });
  const { data } = await finishedDraft(draft);
  return api("POST", "/printouts", { data, seat });
}

/** @param {string} seat */
const copyName = (seat) =>
  seat === REFEREE ? "Game master's copy" : seat === EVERYBODY ? "Players' copy" : `Copy for ${seat}`;

function usualPaper() {
  const land = new Intl.Locale(navigator.language).maximize().region ?? "";
  return localStorage.getItem(KEPT_PAPER) ?? (LETTER_LANDS.includes(land) ? "letter" : "a4");
}

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params a battle's `id`, a `scenario` or a `draft`; and what has been chosen
 */
export async function show(main, params) {
  let printout = await printoutFor(params, params.get("seat") || EVERYBODY);
  const { view } = printout;
  if (params.has("token")) seePicturesOf(battlePath(params), params.get("token"));
  const seats = params.has("token")
    ? [view.seat]
    : [EVERYBODY, ...view.sides.map(({ name }) => name), REFEREE];
  const copy = select(
    seats.map((seat) => [seat, copyName(seat)]),
    { name: "seat", value: view.seat },
  );
  const paper = select(
    Object.entries(PAPERS).map(([key, { name }]) => [key, name]),
    { name: "paper", value: [params.get("paper"), usualPaper()].find((key) => String(key) in PAPERS) },
  );
  const chosen = { size: params.get("size"), unit: params.get("unit") };
  const scale = scalePicker(view.map, chosen, paper.value === "letter");
  const wanted = params.get("parts")?.split(",") ?? Object.keys(PARTS);
  const parts = h(
    "fieldset",
    { class: "row tick-row" },
    h("legend", { class: "unseen" }, "What to print"),
    Object.entries(printout.rules.length > 0 ? { ...PARTS, rules: "Rules" } : PARTS)
      .filter(([part]) => part !== "picture" || view.map.picture)
      .map(([value, label]) => tick(label, { value, checked: wanted.includes(value) })),
  );
  const go = h(
    "button",
    { type: "button", class: "primary", onclick: () => picturesReady().then(() => print()) },
    "Print",
  );
  const [said, trouble] = [h("p", { role: "status" }), h("p", { class: "error", role: "alert" })];
  const kit = h("div", { class: "kit", role: "group", "aria-label": "Sheets" });
  const pageRule = new CSSStyleSheet();

  const redraw = live(
    async () => (copy.value === printout.view.seat ? printout : printoutFor(params, copy.value)),
    (answer) => {
      printout = answer;
      draw();
    },
    fail,
    250,
  );

  /** Nothing stays that could be taken for what was asked. */
  function fail(/** @type {any} */ error) {
    fill(kit);
    fill(said);
    fill(trouble, error.message);
  }

  function draw() {
    const sheet = PAPERS[paper.value];
    // With no margin the browser adds no line of its own, which could hold a seat's link.
    pageRule.replaceSync(`@page { size: ${sheet.name}; margin: 0 }`);
    const legend = [
      view.title,
      printout.view.round > 0 && `round ${printout.view.round}`,
      copyName(copy.value),
    ];
    const sheets = new Sheets(kit, sheet, legend.filter(Boolean).join(" · "));
    fill(trouble, layOut(sheets, printout, ticked(parts), scale.read()));
    const count = kit.children.length;
    fill(said, `${count} sheet${count === 1 ? "" : "s"}. Print on ${sheet.name} at 100%, not “fit to page”.`);
    go.disabled = count === 0;
    fit();
  }

  function fit() {
    kit.style.setProperty(
      "--fit",
      String(Math.min((kit.clientWidth * PIXEL) / PAPERS[paper.value].width, 1)),
    );
  }

  function changed() {
    for (const [name, value] of new FormData(form)) params.set(name, String(value));
    params.set("parts", ticked(parts).join(","));
    history.replaceState(null, "", `#/print?${params}`);
    localStorage.setItem(KEPT_PAPER, paper.value);
    go.disabled = true;
    if (copy.value !== printout.view.seat) fill(kit);
    redraw.soon();
  }

  const form = h(
    "form",
    {
      class: "card stack kit-choices",
      oninput: changed,
      onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h("div", { class: "row" }, field("Whose copy", copy), field("Paper", paper), scale.element),
    parts,
    h("div", { class: "row" }, go, said),
    trouble,
  );
  const purpose = params.has("token")
    ? "It holds what your side knows."
    : "The players' copy holds what every side knows. A side's copy adds its own secrets, and yours has them all.";
  const back = history.length > 1 ? [h("button", { onclick: () => history.back() }, "Back")] : [];
  document.title = `${view.title} · Print kit`;
  document.adoptedStyleSheets = [pageRule];
  main.className = "printing";
  fill(main, heading(`Print ${view.title}`, purpose, ...back), form, kit);
  addEventListener("resize", fit);
  await redraw.now();
  return () => {
    redraw.stop();
    seePicturesOf();
    removeEventListener("resize", fit);
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== pageRule);
  };
}

/**
 * Fills the sheets, and says what had to be left out.
 * @param {Sheets} sheets
 * @param {Printout} printout
 * @param {string[]} parts
 * @param {import("./tiles.js").Scale} scale
 */
function layOut(sheets, printout, parts, scale) {
  const { cards, arrivals } = printout;
  const picture = parts.includes("picture") ? printout.view.map.picture : undefined;
  const view = { ...printout.view, map: { ...printout.view.map, picture } };
  const members = [...view.pieces.map((piece) => ({ piece, card: cards[piece.id] })), ...arrivals];
  const tiling = parts.includes("map") ? new Tiling(view.map, sheets.paper, scale) : null;
  const fitting = tiling && tiling.count <= MOST_TILES ? tiling : null;
  // A square of four fifths stays clear of the next hex's counter.
  const counter = view.map.grid === "none" ? 20 : Math.max(0.8 * scale.length, 12);
  const pieces = members.map(({ piece }) => piece);
  if (parts.includes("cards")) printCards(sheets, members, view);
  if (parts.includes("counters")) printCounters(sheets, pieces, view, counter);
  if (parts.includes("rules")) printReference(sheets, printout);
  if (parts.includes("plan")) printPlan(sheets, view, fitting);
  if (fitting) printTiles(sheets, view, fitting);
  return (
    tiling !== fitting &&
    `The map is left out: at this size it takes ${tiling?.count} sheets, and the limit is ${MOST_TILES}. Make it smaller.`
  );
}
