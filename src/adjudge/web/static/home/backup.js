/** Backing up the whole table, and restoring a backup. */

import { api, carrier, download } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { aboutFile } from "../ui/pictures.js";
import { ask } from "../ui/questions.js";

const REPLACE = "Replace it all";
const WHAT_FOLLOWS = [
  "A copy of what is replaced stays in the data folder.",
  "Your own link stays the same. The players' links go back to those of the backup, even ones revoked since.",
];
const WITH_NO_SERVER = ["A backup of what is replaced is downloaded first."];

export function downloadBackup(suffix = "") {
  const today = new Date().toLocaleDateString("sv"); // which is year, month, day
  return download("/backup", `adjudge-${today}${suffix}.zip`);
}

/** @param {() => Promise<unknown>} restored draws the page afresh */
export function backupSection(restored) {
  const chooser = h("input", { type: "file", accept: ".zip", hidden: true, onchange: restore });
  const said = h("p", { role: "status" });
  const [saver, restorer] = [
    h("button", { onclick: () => busy("Packing…", downloadBackup) }, "Back up"),
    h("button", { onclick: () => chooser.click() }, "Restore a backup"),
  ];

  /** @type {(words: string, work: () => Promise<unknown>) => Promise<void>} */
  async function busy(words, work) {
    saver.disabled = restorer.disabled = true;
    fill(said, words);
    await work().then(
      () => fill(said),
      ({ message }) => fill(said, h("span", { class: "error" }, message)),
    );
    saver.disabled = restorer.disabled = false;
  }

  async function restore() {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (!file) return;
    await busy("Restoring…", async () => {
      const result = await sent(file);
      if (!result) return;
      await restored();
      const { message, kept, renamed } = result;
      const beside =
        renamed.length > 0 && `Where another file had the name, it is now ${renamed.join(", ")}.`;
      const aside = kept && carrier.networked && `What was here is kept in ${kept}`;
      ask("The backup is restored", [message, aside, beside], "Done");
    });
  }

  return h(
    "section",
    { class: "rack" },
    h(
      "div",
      { class: "rack-head" },
      h("h2", {}, "Back up and move"),
      h(
        "p",
        { class: "muted" },
        "One file holds every battle, scenario, picture, house table and player's link.",
      ),
    ),
    h("div", { class: "row" }, saver, restorer, chooser, said),
  );
}

/** What was restored, or null if the game master would rather keep what is here. */
async function sent(/** @type {File} */ file) {
  try {
    return await api("POST", "/restore", file);
  } catch (/** @type {any} */ error) {
    if (error.status !== 409) throw new Error(aboutFile(file, error.message));
    const follows = carrier.networked ? WHAT_FOLLOWS : WITH_NO_SERVER;
    const answer = await ask("Replace what is here?", [error.message, ...follows], "Cancel", REPLACE);
    if (answer !== REPLACE) return null;
    if (!carrier.networked) await downloadBackup("-replaced");
    return api("POST", "/restore?replace=true", file);
  }
}
