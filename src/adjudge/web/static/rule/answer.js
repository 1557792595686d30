/** The panel that gives the ruling, and rolls for it. */

import { fill, h } from "../ui/dom.js";
import { bars, chance, rulingCard } from "../ui/ruling.js";
import { told } from "../forms/problems.js";
import { realDice, sampleButton } from "../ui/real-dice.js";
import { sentence, spoken } from "../ui/words.js";

/** @import { Problem, SeededRuling } from "#answers" */

/**
 * @param {(how: {roll: true} | {dice?: number[]}) => void} roll
 * @param {() => Promise<unknown>} sample
 */
export function answerPanel(roll, sample) {
  const verdict = h("p", { class: "verdict", role: "status" });
  const working = h("div", { class: "working", tabindex: 0, role: "group", "aria-label": "Steps and odds" });
  const hand = realDice((dice) => roll({ dice }));
  const rollers = [
    h("button", { class: "primary", onclick: () => roll({ roll: true }) }, "Roll"),
    h("button", { onclick: () => roll({ dice: [] }) }, "Use real dice"),
  ];
  const enlarge = () => (more.ariaExpanded = String(element.classList.toggle("large")));
  const more = h(
    "button",
    { class: "quiet enlarge", "aria-expanded": "false", onclick: enlarge },
    "All steps",
  );
  const element = h(
    "section",
    { class: "card answer", "aria-label": "The ruling" },
    verdict,
    working,
    hand.element,
    h("div", { class: "row rollers" }, rollers, more),
  );
  const allow = (/** @type {boolean} */ may) => rollers.forEach((button) => (button.disabled = !may));
  const withhold = (/** @type {string} */ why, mayRoll = false) => {
    verdict.textContent = why;
    verdict.classList.add("refused");
    hand.close();
    allow(mayRoll);
  };

  return {
    element,
    show(/** @type {SeededRuling} */ ruling) {
      const refused = ruling.refusals.length > 0;
      verdict.textContent = refused ? "Refused" : sentence(ruling.verdict).slice(0, -1);
      verdict.classList.toggle("refused", refused);
      fill(
        working,
        ruling.too_large && sampleButton(sample),
        rulingCard(ruling, { verdict: false }),
        Object.entries(ruling.distributions).map(([name, odds]) => spread(name, odds, ruling.figures[name])),
      );
      if (ruling.result) working.scrollTop = 0;
      allow(!refused);
      hand.close(rollers[1]);
    },
    showProblems(/** @type {Problem[]} */ problems) {
      const large = problems.some(({ too_large }) => too_large);
      withhold(large ? "Too large for exact odds" : "No ruling yet", large);
      fill(
        working,
        large && sampleButton(sample),
        problems.map((problem) => h("p", { class: "error" }, told(problem))),
      );
    },
    withhold,
    follow: hand.follow,
  };
}

/** The odds of one figure of the result, such as damage: columns for numbers, and bars for words. */
function spread(
  /** @type {string} */ name,
  /** @type {Record<string, string>} */ odds,
  /** @type {import("#answers").DistributionFigures} */ { percents, mean },
) {
  const shares = Object.entries(odds).map(([value, fraction]) => [Number(value), chance(fraction)]);
  if (mean === null) {
    return h(
      "div",
      { class: "spread" },
      h("p", { class: "eyebrow" }, spoken(name)),
      bars({ odds, percents, result: null }),
    );
  }
  if (shares.length < 2) return null;
  shares.sort(([one], [other]) => one - other);
  const [least, most] = [shares[0][0], shares[shares.length - 1][0]];
  // A miss is often far likelier than any one amount, and would flatten all the rest.
  const shown = least === 0 && shares.length > 2 ? shares.slice(1) : shares;
  const [first, tallest] = [shown[0][0], Math.max(...shown.map(([, share]) => share))];
  const columns = shown.map(([value, share]) =>
    h("span", {
      title: `${value}: ${percents[value]}`,
      style: { "--at": value - first, "--share": share / tallest },
    }),
  );
  return h(
    "div",
    { class: "spread" },
    h("p", { class: "eyebrow" }, `${spoken(name)}: ${mean} on average`),
    h(
      "div",
      {
        class: "columns",
        role: "img",
        "aria-label": `From ${least} to ${most}`,
        style: { "--count": most - first + 1 },
      },
      columns,
    ),
    h(
      "p",
      { class: "ends muted" },
      h("span", {}, first),
      shown !== shares && h("span", {}, `none: ${percents[0]}`),
      h("span", {}, most),
    ),
  );
}
