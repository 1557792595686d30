/** Handing out seats, by link or QR code, and taking them back. */
import { complain, field, fill, h, modal, select, toast } from "../lib/dom.js";
import { peopleOf } from "../lib/players.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function invite(session) {
  // A side's hidden pieces can be handed out too.
  /** @type {import("../lib/types.js").Snapshot} */
  const { view } = await session.ask("GET", "", undefined, "referee");
  const seated = h("ul", { class: "seats plain" });
  const onlyHere = h(
    "p",
    { class: "warning", hidden: true },
    "These links work only on this computer. For phones and a television, start the table with ",
    h("code", {}, "adjudge serve --lan"),
    ".",
  );
  const side = select(
    [
      ...view.sides.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
      ["", "Spectator or television"],
    ],
    { onchange: listPieces },
  );
  const name = h("input", { maxlength: 40, placeholder: "Optional" });
  const pieces = h("fieldset");

  function listPieces() {
    const own = view.pieces.filter((piece) => piece.side === side.value);
    const boxes = own.map(({ id, name }) =>
      h("label", { class: "check" }, h("input", { type: "checkbox", value: id }), name),
    );
    fill(pieces, own.length > 1 && h("details", {}, h("summary", {}, "Only some of its pieces"), boxes));
  }

  /** @param {string} [open] the seat whose code to show */
  async function refresh(open) {
    const { seats, lan } = await session.seats();
    onlyHere.hidden = lan;
    fill(
      seated,
      seats.toReversed().map((seat) => seatRow(seat, seat.id === open)),
    );
    await session.seeAs(session.eyes);
  }

  /** @param {SubmitEvent} event */
  async function add(event) {
    event.preventDefault();
    const chosen = [...pieces.querySelectorAll("input")]
      .filter(({ checked }) => checked)
      .map(({ value }) => value);
    const seat = await session.ask("POST", "/seats", {
      side: side.value || undefined,
      pieces: chosen,
      name: name.value.trim() || undefined,
    });
    // A bot would go on playing the side, and leave the guest nothing to do.
    const bots = Object.entries(session.snapshot.bots).filter(([played]) => played !== side.value);
    await session.control({ bots: Object.fromEntries(bots) });
    name.value = "";
    await refresh(seat.id);
  }

  /**
   * @param {Seat} seat
   * @param {boolean} open
   */
  function seatRow(seat, open) {
    const path = `/seats/${seat.id}`;
    const commands = view.pieces.filter(({ id }) => seat.pieces.includes(id)).map((piece) => piece.name);
    const role = commands.join(", ") || (seat.side ? `all of ${seat.side}` : "watches");
    const link = h("input", {
      readonly: true,
      value: seat.link,
      "aria-label": `Link for ${seat.name}`,
      onfocus: () => link.select(),
    });
    const dice = h("input", {
      type: "checkbox",
      checked: seat.real_dice,
      onchange: () => session.ask("PATCH", path, { real_dice: dice.checked }).catch(complain),
    });
    const copy = () => navigator.clipboard.writeText(seat.link).then(() => fill(copier, "Copied"), complain);
    const copier = h("button", { onclick: copy }, "Copy link");
    const revoke = () =>
      session
        .ask("DELETE", path)
        .then(() => refresh())
        .then(() => toast(`The link for ${seat.name} no longer works.`), complain);
    return h(
      "li",
      {},
      h(
        "details",
        { name: "seat", open },
        h(
          "summary",
          {},
          h("strong", {}, seat.name),
          h("span", { class: "muted" }, ` · ${role}`, seat.online && " · connected"),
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
              isSecureContext && copier,
              h("a", { class: "button", href: seat.link, target: "_blank" }, "Open"),
              h("button", { class: "danger", onclick: revoke }, "Revoke"),
            ),
            seat.side && h("label", { class: "check" }, dice, "Rolls real dice"),
          ),
        ),
      ),
    );
  }

  const people = peopleOf(view.sides, session.snapshot.bots);
  side.value = people.find((each) => each !== session.snapshot.you.side) ?? people[0] ?? "";
  listPieces();
  await refresh();
  modal(
    "Invite",
    h(
      "div",
      { class: "stack" },
      h(
        "form",
        { class: "stack", onsubmit: (/** @type {SubmitEvent} */ event) => add(event).catch(complain) },
        h("div", { class: "abreast" }, field("Seat", side), field("Player's name", name)),
        pieces,
        h("button", { class: "primary" }, "Make a link"),
      ),
      seated,
      onlyHere,
    ),
  );
}
