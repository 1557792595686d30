/** How the house tables stand: what is saved, what is not, and what another tab has changed too. */

import { told } from "../forms/problems.js";
import { fill, h } from "../ui/dom.js";
import { listed, placeOf, singular } from "../ui/words.js";

/** @import { Edit, HouseChanges } from "./changes.js" */

/** "1 value", "2 values". */
export function counted(/** @type {number} */ count, /** @type {string} */ what) {
  return `${count} ${what}${count === 1 ? "" : "s"}`;
}

/**
 * @param {HouseChanges} changes
 * @param {(path: string[]) => void} showAt Draws the tables again, with the cursor in a value.
 */
export function saveStatus(changes, showAt) {
  const status = h("p", { class: "saving", "aria-label": "Saving", role: "status" });
  // It takes no focus, or it would swallow the rest of a number that is still being typed.
  const disputes = h("div", { class: "disputes", "aria-live": "polite" });

  function words() {
    const { failure, problems, unsaved, disputed, house } = changes;
    const why = failure ? `${failure} It will be tried again.` : problems.length ? told(problems[0]) : "";
    if (why || disputed.length)
      return h("span", { class: "error" }, `Not saved: ${counted(unsaved.length, "change")}. ${why}`);
    if (unsaved.length) return "Saving…";
    const marks = Object.values(house.tables).flatMap(({ marks }) => Object.values(marks));
    const kinds = [
      ...marks.filter((each) => each === "yours").map(() => "value"),
      ...Object.values(house.amendments).flatMap((each) => each.map(() => "amendment")),
      ...house.others.map(([section]) => singular(section)),
    ];
    const counts = [...new Set(kinds)].map((kind) =>
      counted(kinds.filter((each) => each === kind).length, kind),
    );
    if (!counts.length) return "Nothing is changed.";
    return `Saved: ${listed(counts)} ${kinds.length === 1 ? "is" : "are"} yours.`;
  }

  function question(/** @type {Edit} */ edit) {
    const { path } = edit;
    const [theirs, mine] = [changes.saved(path), edit.value ?? changes.usual(path)];
    const plain = (/** @type {unknown} */ value) => value !== undefined && typeof value !== "object";
    const done = theirs === undefined ? "removed" : plain(theirs) ? `set to ${theirs}` : "changed";
    const answer = (/** @type {string} */ label, /** @type {boolean} */ keepsMine) => {
      const onclick = () => changes.settle(edit, keepsMine).then(() => showAt(path));
      return h("button", { "data-key": `${path} ${keepsMine}`, onclick }, label);
    };
    return h(
      "div",
      { class: "card card-head", role: "dialog", "aria-label": "Changed in another tab" },
      h("p", {}, `${placeOf(path)} was ${done} in another tab.`, plain(mine) && ` Here you typed ${mine}.`),
      h(
        "div",
        { class: "row" },
        answer(plain(theirs) ? `Keep ${theirs}` : "Keep the other tab's", false),
        answer(plain(mine) ? `Use ${mine}` : "Use mine", true),
      ),
    );
  }

  function draw() {
    fill(status, words());
    fill(disputes, changes.disputed.map(question));
  }

  return { status, disputes, draw };
}
