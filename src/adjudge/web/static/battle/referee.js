/** The game master's controls, and changing a value by decree. */
import { download } from "../lib/api.js";
import { complain, field, fill, h, modal, select, spoken } from "../lib/dom.js";
import { playerPicker } from "../lib/players.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {(eyes: string) => void} seeAs
 */
export function refereeControls(session, seeAs) {
  const { view, bots, paused, pace, you } = session.snapshot;
  /** @type {(label: string, key: string, checked: boolean) => HTMLElement} */
  function toggle(label, key, checked) {
    const box = h("input", {
      type: "checkbox",
      checked,
      onchange: () => session.control({ [key]: box.checked }),
    });
    return h("label", { class: "check" }, box, label);
  }
  const eyes = select(
    [
      ["", "My own side"],
      ["referee", "Everything, secrets too"],
      ...view.sides.map(({ name }) => /** @type {[string, string]} */ ([name, `What ${name} knows`])),
      ["spectator", "What every side knows"],
    ],
    { value: session.eyes, onchange: () => seeAs(eyes.value) },
  );
  const paces = [...new Set([0, 0.3, 0.8, 2, pace])].sort((one, other) => one - other);
  const wait = select(
    paces.map((seconds) => [String(seconds), seconds ? `${seconds} seconds` : "None"]),
    { value: pace, onchange: () => session.control({ pace: Number(wait.value) }) },
  );
  const dialog = modal(
    "Referee",
    h(
      "div",
      { class: "stack" },
      playerPicker(view.sides, bots, (chosen) => session.control({ bots: chosen })),
      h("div", { class: "abreast" }, field("Show me", eyes), field("Wait before a bot's order", wait)),
      h(
        "div",
        {},
        toggle("Pause the bots", "paused", paused),
        toggle("I roll real dice", "real_dice", you.real_dice),
      ),
      h(
        "div",
        { class: "row" },
        h(
          "button",
          { onclick: () => changeValue(session, "").then(() => dialog.close(), complain) },
          "Change a value",
        ),
        h(
          "button",
          { onclick: () => download(`${session.root}/record`, `${view.title}.jsonl`).catch(complain) },
          "Download the record",
        ),
      ),
    ),
  );
}

/**
 * @param {Session} session
 * @param {string} first a piece's id, or "" for the battle itself
 */
export async function changeValue(session, first) {
  /** @type {{pieces: Record<string, object>, battle: object}} */
  const { pieces, battle } = await session.ask("GET", "/values");
  const { view } = session.snapshot;
  const known = view.pieces.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const holder = select([["", "The battle"], ...known], { value: first, onchange: listValues });
  const key = select([], { onchange: showValue });
  const value = h("input", { autocapitalize: "off", spellcheck: "false" });
  const error = h("p", { class: "error", role: "alert" });
  const held = () =>
    new Map(
      leaves(
        holder.value ? pieces[holder.value] : { ...battle, ...(view.seat !== "referee" && { secrets: {} }) },
      ),
    );

  function listValues() {
    fill(
      key,
      [...held().keys()].map((path) => h("option", { value: path }, spoken(path).replaceAll(".", ": "))),
    );
    showValue();
  }

  function showValue() {
    const now = held().get(key.value);
    value.value = typeof now === "string" ? now : now === null ? "" : JSON.stringify(now);
  }

  /** @param {SubmitEvent} event */
  async function apply(event) {
    event.preventDefault();
    const path = [holder.value, key.value].filter(Boolean).join(".");
    const body = {
      path,
      value: typeof held().get(key.value) === "string" && value.value ? value.value : read(value.value),
    };
    if (await session.act("/overrule", body, ({ message }) => fill(error, message))) dialog.close();
  }

  listValues();
  const dialog = modal(
    "Change a value",
    h(
      "form",
      { class: "stack", onsubmit: apply },
      h("div", { class: "abreast" }, field("Whose", holder), field("What", key)),
      field("New value", value),
      h(
        "p",
        { class: "muted" },
        "Leave it empty for none. The log records the change, and Undo takes it back.",
      ),
      error,
      h("button", { class: "primary" }, "Overrule"),
    ),
  );
}

/**
 * Each value within, by its dotted path. A list counts as one value.
 * @param {object} values
 * @returns {[string, unknown][]}
 */
function leaves(values, prefix = "") {
  return Object.entries(values).flatMap(([key, value]) =>
    value?.constructor === Object ? leaves(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/**
 * Whatever is not a number, a list or the like is a word.
 * @param {string} text
 */
function read(text) {
  try {
    return JSON.parse(text.trim().replaceAll("−", "-") || "null");
  } catch {
    return text.trim();
  }
}
