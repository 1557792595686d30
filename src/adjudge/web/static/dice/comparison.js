/** Several expressions side by side. The address holds them all. */

import { fold, h } from "../ui/dom.js";
import { keepParams, orKept } from "../ui/kept-params.js";
import { shareLink } from "../ui/parts.js";
import { chartPanel, VIEWS } from "./chart.js";
import { diceEntry } from "./entry.js";

/** @import { View } from "./columns.js" */
/** @import { Linked } from "./entry.js" */

/** One for each colour in the style sheet. */
const INKS = [1, 2, 3, 4, 5, 6];
const NOTATION = {
  "4d6kh3": "Keep the highest three",
  "2d20kl1+5": "Keep the lowest, and add 5",
  "3d6!": "Sixes explode",
  "2d6ro<=2": "Roll ones and twos again, once",
  "6d10cs>=8": "Count the dice that reach 8",
  "{d8!,d6!}kh1": "The better of two",
  "4dF": "Fate dice",
  "largest_set(5d6)": "The most dice that match",
  "highest(times(6, 4d6kh3), 2)": "The second best of six rolls",
  "d20+5>=15": "The chance of yes",
  "if(d20>=11, 2d6, 0)": "Damage, if it hits",
};

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params `view`, and each `roll`; the first's `sample1`, `seed1` or `dice1`, and so on
 */
export function showComparison(main, params) {
  params = orKept("dice", params, "roll");
  if (!params.has("roll")) params.set("roll", "2d6");
  /** @type {ReturnType<typeof diceEntry>[]} */
  let entries = [];
  let view = /** @type {View} */ (
    Object.keys(VIEWS).find((each) => each === params.get("view")) ?? "exactly"
  );
  const chart = chartPanel(view, (chosen) => {
    view = chosen;
    remember();
  });
  const list = h("ul", { class: "plain stack expressions" });
  const more = h("button", { onclick: () => add({ roll: "" }).focus() }, "+ Compare with other dice");

  function remember() {
    const link = new URLSearchParams({ view });
    entries.forEach((entry, index) => {
      const { roll, ...rest } = entry.linked();
      link.append("roll", roll);
      for (const [key, value] of Object.entries(rest)) if (value) link.set(key + (index + 1), value);
    });
    keepParams("dice", link);
    if (main.isConnected) history.replaceState(null, "", `#/dice?${link}`);
  }

  function changed() {
    for (const adder of [more, ...examples]) adder.disabled = entries.length === INKS.length;
    chart.show(entries.flatMap((entry) => entry.series() ?? []));
    remember();
  }

  function add(/** @type {Linked} */ linked) {
    const [ink] = INKS.filter((each) => !entries.some((entry) => entry.ink === each));
    const remove = () => {
      entry.stop();
      entry.element.remove();
      entries = entries.filter((each) => each !== entry);
      changed();
      more.focus();
    };
    const entry = diceEntry(linked, ink, { changed, remove });
    entries.push(entry);
    list.append(entry.element);
    changed();
    return entry;
  }

  function share() {
    remember();
    shareLink("Link to these dice", "It opens this page with the same dice, chart and rolls.");
  }

  const examples = Object.entries(NOTATION).map(([roll, meaning]) =>
    h(
      "button",
      { class: "quiet", onclick: () => add({ roll }) },
      h("code", {}, roll),
      h("span", {}, meaning),
    ),
  );
  for (const [index, roll] of params.getAll("roll").slice(0, INKS.length).entries()) {
    const part = (/** @type {string} */ key) => params.get(key + (index + 1)) ?? undefined;
    add({ roll, sample: part("sample"), seed: part("seed"), dice: part("dice") });
  }

  const typing = h(
    "div",
    { class: "stack" },
    list,
    h("div", { class: "row" }, more, h("button", { onclick: share }, "Link to this")),
    fold("notation", "What can I type?", h("div", { class: "notation" }, examples)),
  );
  return {
    elements: [
      h(
        "div",
        { class: "comparison" },
        typing,
        h("div", { class: "stack charted" }, chart.element, chart.table),
      ),
    ],
    stop: () => [chart, ...entries].forEach((each) => each.stop()),
  };
}
