/** "Paste a stat block": what the game makes of some text or a file, shown before anything is kept. */

import { api } from "../api/client.js";
import { field, fill, h, modal, select } from "../ui/dom.js";
import { live, uploadButton } from "../ui/parts.js";

/** @import { ImportedPiece } from "#answers" */
/** @import { Child } from "../ui/dom.js" */

/** Of a whole bestiary, the rest are found by name. */
const SHOWN = 12;
const EXAMPLE =
  "A stat block, a line such as\nHarpy: AC 7, HD 3, hp 14, MV 6, Fl 15, #AT 2 claws, D 1-4, THAC0 17\nor a party's rows from a spreadsheet";

/**
 * @param {string} game
 * @param {object} uses
 * @param {(piece: ImportedPiece) => unknown} uses.place
 * @param {string[]} uses.carriers the names of the pieces that others may go aboard
 * @param {number} [uses.chosen] the one of those to offer first
 * @param {(pieces: ImportedPiece[], carrier: number) => unknown} uses.embark
 * @param {(pieces: ImportedPiece[]) => unknown} uses.kept called once they are in the roster
 */
export function pasteStatBlock(game, { place, carriers, chosen = 0, embark, kept }) {
  const route = `/imports/${encodeURIComponent(game)}`;
  /** @type {{text: string} | {file: {name: string, base64: string}}} */
  let source = { text: "" };
  const carrier = select(
    carriers.map((name, at) => [String(at), name]),
    { value: String(Math.max(chosen, 0)) },
  );
  const error = h("p", { class: "error", role: "alert" });
  const keeping = h("div", { class: "row", role: "status" });
  const found = h("div", { class: "stack" });
  const reading = live(
    async () => ("text" in source && !source.text.trim() ? [] : api("POST", route, source)),
    (pieces) => show(pieces),
    (failure) => show([], failure.message),
    250,
  );
  const box = h("textarea", {
    rows: 7,
    spellcheck: "false",
    placeholder: EXAMPLE,
    oninput() {
      source = { text: box.value };
      // What is shown must not be kept or placed, now that it is out of date.
      found.inert = true;
      reading.soon();
    },
  });
  const upload = uploadButton(
    "Choose a file",
    (file) => {
      [source, box.value, found.inert] = [{ file }, "", true];
      reading.now();
    },
    ",.txt,.md,.csv,.tsv,.xlsx,.ods",
  );

  /** @type {(pieces: ImportedPiece[], trouble?: string) => void} */
  function show(pieces, trouble) {
    found.inert = false;
    fill(error, trouble);
    if (!pieces.length) return fill(found);
    const cards = h("div", { class: "stack" });
    const list = (typed = "") => {
      const matching = pieces.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
      fill(
        cards,
        matching.slice(0, SHOWN).map((piece) => card(piece, offer(piece))),
        matching.length > SHOWN && h("p", { class: "muted" }, `And ${matching.length - SHOWN} more.`),
      );
    };
    const search = h("input", { type: "search", oninput: () => list(search.value) });
    const words = pieces.length > 1 ? `Keep all ${pieces.length} in the roster` : "Keep in the roster";
    const replaced = pieces.filter(({ replaces }) => replaces).map(({ name }) => name);
    const party = carriers.length > 0 ? pieces.filter((piece) => piece.goes_aboard) : [];
    list();
    fill(
      found,
      party.length > 0 &&
        h(
          "div",
          { class: "abreast footed" },
          field("Aboard", carrier),
          party.length > 1 &&
            party.length <= SHOWN &&
            closing(`Put all ${party.length} aboard`, () => embark(party, carrier.selectedIndex)),
        ),
      pieces.length > SHOWN && field("Find by name", search),
      cards,
      keeping,
    );
    fill(
      keeping,
      h("button", { onclick: keep }, words),
      replaced.length > 0 && h("p", { class: "warning" }, `That replaces the roster's ${inShort(replaced)}.`),
    );
  }

  /** @param {ImportedPiece} piece */
  function offer(piece) {
    if (!piece.goes_aboard) return closing("Place it", () => place(piece));
    return carriers.length > 0 && closing("Put aboard", () => embark([piece], carrier.selectedIndex));
  }

  /** @type {(words: string, act: () => unknown) => HTMLElement} */
  function closing(words, act) {
    const onclick = () => {
      dialog.close();
      return act();
    };
    return h("button", { class: "primary", onclick }, words);
  }

  async function keep() {
    try {
      /** @type {ImportedPiece[]} */
      const pieces = await api("POST", route, { ...source, keep: true });
      await kept(pieces);
      fill(
        keeping,
        `${inShort(pieces.map(({ name }) => name))} ${pieces.length > 1 ? "are" : "is"} in the roster.`,
      );
    } catch (failure) {
      fill(error, /** @type {Error} */ (failure).message);
    }
  }

  const dialog = modal(
    "Paste a stat block",
    h("div", { class: "stack pasting" }, field("Stat block", box), upload, error, found),
  );
  dialog.addEventListener("close", reading.stop);
  box.focus();
}

function inShort(/** @type {string[]} */ names) {
  return names.length > 4 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ");
}

/** @type {(piece: ImportedPiece, uses: Child) => HTMLElement} */
function card({ name, understood, assumed, left_out: leftOut }, uses) {
  /** @type {(heading: string, lines: string[], look: string) => Child} */
  const notes = (heading, lines, look) =>
    lines.length > 0 && [
      h("dt", { class: look }, heading),
      lines.map((line) => h("dd", { class: look }, line)),
    ];
  return h(
    "section",
    { class: "imported", "aria-label": name },
    h("div", { class: "card-head" }, h("h3", {}, name), uses),
    h(
      "dl",
      {},
      Object.entries(understood).map(([heading, words]) => notes(heading, [words], "")),
      notes("Assumed", assumed, "warning"),
      notes("Left out", leftOut, "muted"),
    ),
  );
}
