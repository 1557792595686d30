/** Handing out seats, by link or QR code, and taking them back. */
import { api, carrier } from "../../api/client.js";
import { complain, field, fill, h, modal, select, tick, ticked, toast } from "../../ui/dom.js";
import { berthOf } from "../../ui/aboard.js";
import { listed } from "../../ui/lists.js";
import { peopleOf } from "../../ui/players.js";
import { ask } from "../../ui/questions.js";
import { addressPicker, copier, ownLink } from "./links.js";
import { changeValue } from "./values.js";

/** @import { Seat, Values } from "#answers" */
/** @import { Session } from "../session.js" */

/** @param {Seat} seat */
const hasWholeSide = ({ pieces, picks }) => pieces.length === 0 && !picks;

/** @type {(piece: import("#answers").Piece, seats: Seat[]) => boolean} */
const awaitsPlayer = ({ id, aboard, out }, seats) =>
  Boolean(aboard) && !out && !seats.some(({ pieces }) => pieces.includes(id));

/** @param {Session} session */
export async function invite(session) {
  const { id, view } = session.snapshot;
  if (carrier.explainServer) return carrier.explainServer({ id, title: view.title });
  /** @type {Values} */
  const values = await session.ask("GET", "/values");
  const [form, seated] = [h("div"), h("ul", { class: "seats plain", "aria-label": "Given out" })];
  const [overlooked, shared] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const onlyHere = h(
    "p",
    { class: "warning", hidden: true },
    "These links work only on this computer. For phones and a television, start the table with ",
    h("code", {}, "adjudge serve --lan"),
    ".",
  );

  /** @param {Seat} [made] the seat whose code to show */
  async function refresh(made) {
    /** @type {[{seats: Seat[], lan: boolean}, import("#answers").Server]} */
    const [{ seats, lan }, server] = await Promise.all([session.ask("GET", "/seats"), api("GET", "/server")]);
    onlyHere.hidden = lan;
    fill(form, seatForm(session, values, seats, refresh));
    fill(overlooked, stillPlayed(session, seats, refresh));
    fill(
      seated,
      seats.map((seat) => seatRow(session, values, seat, seat.id === made?.id, refresh)).reverse(),
    );
    const inSight = () => seats.find(({ id }) => seated.querySelector(`[open][data-seat="${id}"]`));
    fill(
      shared,
      addressPicker(server, () => refresh(inSight())),
      ownLink(session, server),
    );
    seated.querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }

  await refresh();
  modal("Invite", h("div", { class: "stack" }, form, overlooked, seated, onlyHere, shared));
}

/**
 * A side that waits for a player, or whose heroes do, or else the one last given out. A link to the game
 * master's own would show its secrets, so that is suggested only for heroes, where bots play every other.
 * @type {(session: Session, seats: Seat[]) => string}
 */
function suggested({ snapshot: { view, bots, plays } }, seats) {
  const others = view.sides.map(({ name }) => name).filter((side) => side !== plays?.[0]);
  const people = peopleOf(view.sides, bots).filter((side) => others.includes(side));
  const open = peopleOf(view.sides, bots).filter((side) => String(plays) !== side || people.length === 0);
  const hero = view.pieces.find((piece) => open.includes(piece.side) && awaitsPlayer(piece, seats));
  const vacant = people.find((side) => !seats.some((seat) => seat.side === side));
  return hero?.side ?? vacant ?? seats.at(-1)?.side ?? people[0] ?? others[0] ?? "";
}

/**
 * The game master's part changes only when they say so, so this asks about a side that they gave away.
 * @type {(session: Session, seats: Seat[], changed: () => unknown) => HTMLElement[]}
 */
function stillPlayed(session, seats, changed) {
  const plays = session.snapshot.plays ?? [];
  const given = plays.filter((side) => seats.some((seat) => seat.side === side && hasWholeSide(seat)));
  return (plays.length > 1 ? given : []).map((side) => {
    const onclick = () => session.control({ plays: plays.filter((each) => each !== side) }).then(changed);
    const warning = h("p", { class: "warning" }, `This screen still shows what ${side} knows.`);
    return h("div", { class: "row" }, warning, h("button", { onclick }, `Stop playing ${side}`));
  });
}

/**
 * @param {Session} session
 * @param {Values} values
 * @param {Seat[]} seats those given out
 * @param {(seat: Seat) => Promise<void>} made
 */
function seatForm(session, values, seats, made) {
  const first = suggested(session, seats);
  const { view, own_dice } = session.snapshot;
  const sides = view.sides.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const side = select([...sides, ["", "Spectator or television"]], { value: first, onchange: listPieces });
  const name = h("input", { maxlength: 40, placeholder: "Optional", "data-key": "name" });
  const pieces = h("fieldset", { class: "row tick-row", "aria-label": "Pieces", onchange: listStations });
  const stations = h("fieldset", { class: "row tick-row" });
  // It is offered for every side, so that it does not tell of hidden pieces.
  const picks = h("div", { onchange: leaveToPlayer });
  const share = h("details", {}, h("summary", {}, "Only some pieces or stations"), pieces, stations, picks);
  const dice = h("div");
  const hero = select([], { onchange: () => (share.hidden = Boolean(hero.value)) });
  const heroField = field("Plays", hero);

  /** The first hero who has no player is offered, so that seating a party is one press for each. */
  function listHeroes() {
    const heroes = view.pieces.filter((piece) => piece.side === side.value && piece.aboard);
    const options = heroes.map((each) =>
      h("option", { value: each.id }, `${each.name}, ${berthOf(each, view.pieces)}`),
    );
    fill(hero, options, h("option", { value: "" }, "The whole side, or some of it"));
    hero.value = heroes.find((each) => awaitsPlayer(each, seats))?.id ?? "";
    heroField.hidden = heroes.length === 0;
  }

  function listPieces() {
    const own = view.pieces.filter((piece) => piece.side === side.value);
    listHeroes();
    share.hidden = !side.value || Boolean(hero.value);
    fill(picks, tick("One piece, which the player picks", {}));
    pieces.disabled = false;
    fill(
      pieces,
      own.map(({ id, name }) => tick(name, { value: id })),
    );
    fill(dice, side.value && tick("Rolls real dice", { checked: own_dice.includes(side.value) }));
    listStations();
  }

  function leaveToPlayer() {
    pieces.disabled = ticked(picks).length > 0;
    for (const box of pieces.querySelectorAll("input")) box.checked = false;
    listStations();
  }

  function listStations() {
    const chosen = ticked(pieces);
    const posts = Object.entries((chosen.length === 1 && values.stations[chosen[0]]) || {});
    fill(
      stations,
      posts.length > 0 && h("legend", { class: "muted" }, "Only these stations"),
      posts.map(([value, { label }]) => tick(label, { value })),
    );
  }

  async function add() {
    /** @type {Seat} */
    const seat = await session.ask("POST", "/seats", {
      side: side.value || undefined,
      ...(hero.value
        ? { pieces: [hero.value] }
        : { pieces: ticked(pieces), stations: ticked(stations), picks: ticked(picks).length > 0 }),
      name: name.value.trim() || undefined,
      own_dice: ticked(dice).length > 0,
    });
    const bots = Object.entries(session.snapshot.bots);
    const staying = bots.filter(([played]) => played !== seat.side || !hasWholeSide(seat));
    if (staying.length < bots.length) await session.control({ bots: Object.fromEntries(staying) });
    await made(seat);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return add().catch(({ message }) => fill(error, message));
  }

  const error = h("p", { class: "error", role: "alert" });
  listPieces();
  return h(
    "form",
    { class: "stack", onsubmit },
    h("div", { class: "abreast" }, field("Seat", side), field("Player's name", name)),
    heroField,
    share,
    dice,
    error,
    h("button", { class: "primary", "data-key": "make" }, "Make a link"),
  );
}

/**
 * @param {Session} session
 * @param {Values} values
 * @param {Seat} seat
 * @param {boolean} open
 * @param {(shown?: Seat) => Promise<void>} changed
 */
function seatRow(session, values, seat, open, changed) {
  const path = `/seats/${seat.id}`;
  const pieces = seat.pieces.map((id) => values.pieces[id]?.name ?? "a piece out of sight");
  const posts = seat.stations.flatMap((key) => values.stations[seat.pieces[0]]?.[key] ?? []);
  const otherwise = seat.picks ? "has yet to pick" : seat.side ? `all of ${seat.side}` : "watches";
  const command = pieces.join(", ") || otherwise;
  const role = [command, listed(posts.map(({ label }) => label))].filter(Boolean).join(": ");
  const link = h("input", {
    readonly: true,
    value: seat.link,
    "aria-label": `Link for ${seat.name}`,
    onfocus: () => link.select(),
  });
  const dice = tick(`${seat.name} rolls real dice`, {
    checked: seat.own_dice,
    onchange: () => session.ask("PATCH", path, { own_dice: ticked(dice).length > 0 }).catch(complain),
  });
  const skills = posts.map(({ label, skill }) => {
    const onclick = () => changeValue(session, seat.pieces[0], skill ?? "").catch(complain);
    return skill && h("button", { onclick }, `Skill at ${label}`);
  });
  async function replace() {
    const lines = [
      `${seat.name} keeps the seat, but the old link stops working. You must hand out the new one.`,
    ];
    if ((await ask("Replace this link?", lines, "Replace it", "Cancel")) !== "Replace it") return;
    await session.ask("POST", `${path}/token`).then(changed).catch(complain);
  }
  const revoke = () =>
    session
      .ask("DELETE", path)
      .then(() => changed())
      .then(() => toast(`The link for ${seat.name} no longer works.`), complain);
  return h(
    "li",
    {},
    h(
      "details",
      { name: "seat", open, "data-seat": seat.id },
      h(
        "summary",
        {},
        h("strong", {}, seat.name),
        h("span", { class: "muted" }, role !== seat.name && ` · ${role}`, seat.online && " · connected"),
      ),
      h(
        "div",
        { class: "seat" },
        h("img", { src: seat.qr, alt: `QR code for ${seat.name}`, width: 176, height: 176 }),
        h(
          "div",
          { class: "stack" },
          link,
          h(
            "div",
            { class: "row" },
            copier(seat.link),
            h("a", { class: "button", href: seat.link, target: "_blank" }, "Open"),
            h("button", { onclick: replace }, "Replace"),
            h("button", { class: "danger", onclick: revoke }, "Revoke"),
          ),
          seat.side && dice,
          skills.some(Boolean) && h("div", { class: "row" }, skills),
        ),
      ),
    ),
  );
}
