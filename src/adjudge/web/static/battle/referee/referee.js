/** The game master's controls: over the whole battle, and on each piece's card. */
import { addressOf } from "../../ui/battle-links.js";
import { keepPiece } from "../../ui/keep-piece.js";
import { sidePicker } from "../improvising/card.js";
import { download } from "../../api/client.js";
import { complain, field, fill, fold, h, modal, select, tick, ticked } from "../../ui/dom.js";
import { tokenButtons } from "../../ui/pictures.js";
import { peopleOf, playerPicker, REFEREE, rolePicker } from "../../ui/players.js";
import { picker } from "../turn/orders.js";
import { changeValue } from "./values.js";

/** @import { Offer, Piece } from "#answers" */
/** @import { Session } from "../session.js" */

/**
 * Asks the game master of an uploaded battle what their part is, before any of it is shown.
 * @param {HTMLElement} main
 * @param {Session} session
 * @returns {Promise<void>}
 */
export function askForRole(main, session) {
  const { view, bots } = session.snapshot;
  const people = peopleOf(view.sides, bots);
  let plays = people.slice(0, 1);
  return new Promise((resolve) => {
    async function onclick() {
      await session.control({ plays });
      if (session.snapshot.plays) resolve();
    }
    fill(
      main,
      h(
        "section",
        { class: "card notice" },
        h("h1", {}, view.title),
        h(
          "p",
          {},
          "If you play a side, you see only what it knows. You can change this later, under Referee.",
        ),
        rolePicker(people, plays, (chosen) => (plays = chosen)),
        h("button", { class: "primary", onclick }, "Open the battle"),
      ),
    );
  });
}

/**
 * @param {Session} session
 * @param {{seeAs(viewpoint: string): void, call(order: Offer): void}} screen
 */
export async function refereeControls(session, screen) {
  /** @type {Offer[]} */
  const calls = await session.ask("GET", "/calls");
  const { id, view, bots, paused, pace } = session.snapshot;
  /** @type {Record<string, string>} */
  const offered = (await session.ask("GET", "/game")).about_bots;
  const role = h("div");
  function showRole() {
    const people = peopleOf(view.sides, session.snapshot.bots);
    fill(
      role,
      rolePicker(people, session.snapshot.plays ?? [], (plays) => session.control({ plays })),
    );
  }
  const viewpoint = select(
    [
      ["", "My own view"],
      [REFEREE, "Everything, secrets too"],
      ...view.sides.map(({ name }) => /** @type {[string, string]} */ ([name, `What ${name} knows`])),
      ["spectator", "What every side knows"],
    ],
    { value: session.viewpoint, onchange: () => screen.seeAs(viewpoint.value) },
  );
  const paces = [...new Set([0, 0.3, 0.8, 2, pace])].sort((one, other) => one - other);
  const wait = select(
    paces.map((seconds) => [String(seconds), seconds ? `${seconds} seconds` : "None"]),
    { value: pace, onchange: () => session.control({ pace: Number(wait.value) }) },
  );
  const pause = tick("Pause the bots", {
    checked: paused,
    onchange: () => session.control({ paused: ticked(pause).length > 0 }),
  });
  /** @param {Offer} order */
  function consider(order) {
    dialog.close();
    screen.call(order);
  }
  const change = () => changeValue(session, "").then(() => dialog.close(), complain);
  const save = () => download(`${session.root}/record`, `${view.title}.jsonl`).catch(complain);
  showRole();
  const dialog = modal(
    "Referee",
    h(
      "div",
      { class: "stack" },
      calls.length > 0 && picker("Call for a roll or a shot…", calls, consider),
      playerPicker(view.sides, offered, bots, (chosen) => session.control({ bots: chosen }).then(showRole)),
      h("div", { class: "abreast" }, role, field("Show in this tab", viewpoint)),
      h("div", { class: "abreast footed" }, field("Wait before a bot's order", wait), pause),
      realDice(session),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: change }, "Change a value"),
        h("button", { onclick: save }, "Download the record"),
        h("a", { class: "button", href: `#/print?${new URLSearchParams({ id })}` }, "Print kit"),
        h("a", { class: "button", href: addressOf("story") }, "The story so far"),
        h("a", { class: "button", href: addressOf("next") }, "Next battle"),
      ),
    ),
  );
}

/** @param {Session} session */
function realDice(session) {
  const { view, own_dice } = session.snapshot;
  const rollers = [...view.sides.map(({ name }) => [name, name]), [REFEREE, "The referee"]];
  const boxes = h(
    "fieldset",
    { class: "row tick-row", onchange: () => session.control({ own_dice: ticked(boxes) }) },
    h("legend", { class: "muted" }, "Who rolls them, where no seat says otherwise"),
    rollers.map(([value, label]) => tick(label, { value, checked: own_dice.includes(value) })),
  );
  const said = h("p", { class: "muted", role: "status" });
  async function roll() {
    if (await session.act("/roll", {}, () => fill(said, "No roll is awaited."))) fill(said, "It is rolled.");
  }
  const unstick = h("button", { onclick: roll }, "Have Adjudge make the awaited roll");
  return fold(
    "real dice",
    "Real dice",
    h("div", { class: "stack" }, boxes, h("div", { class: "row" }, unstick, said)),
  );
}

/**
 * @param {Session} session
 * @param {Piece} piece
 * @param {() => void} lift begins to put it somewhere else
 */
export function pieceTools(session, piece, lift) {
  const { id, hidden, concealed, out } = piece;
  /** @type {(key: string, value: unknown) => Promise<boolean>} */
  const set = (key, value) => session.act("/overrule", { path: `${id}.${key}`, value });
  /** @type {[string, () => unknown][]} One who is aboard goes, and hides, with their carrier. */
  const placing = [
    ["Move it", lift],
    [hidden ? "Reveal it" : "Hide it", () => set("hidden", !hidden)],
  ];
  /** @type {[string, () => unknown][]} */
  const tools = [
    ...(piece.aboard ? [] : placing),
    ["Change a value", () => changeValue(session, id).catch(complain)],
    [concealed ? "Show its figures" : "Conceal its figures", () => set("concealed", !concealed)],
    [out ? "Back into the fight" : "Out of the fight", () => set("out", out ? null : "withdrawn")],
    ["Keep it in the roster", () => keepPiece(piece.name, { battle: session.snapshot.id, piece: id })],
    ["Take it off the map", () => session.act("/remove", { name: id })],
  ];
  const buttons = tools.map(([label, onclick], at) =>
    h("button", { "data-key": `tool ${at}`, onclick }, label),
  );
  return fold(
    "overrule",
    "Overrule",
    h(
      "div",
      { class: "stack" },
      h("div", { class: "row" }, buttons),
      tokenButtons(piece.token_picture, (name) => set("token_picture", name ?? null)),
      sidePicker(session, piece),
    ),
  );
}
