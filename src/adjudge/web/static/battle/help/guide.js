/** The guide of a first battle. It teaches each thing when it comes up, and keeps no script to fall out of. */
import { fill, h } from "../../ui/dom.js";
import { endGuide, isGuided } from "../../ui/first-battle.js";
import { bestShots } from "../turn/choices.js";

/** @import { Child } from "../../ui/dom.js" */

/** @type {(href: string, words: string) => HTMLElement} */
const link = (href, words) => h("a", { href }, words);

/** @satisfies {Record<string, [heading: string, words: Child]>} */
const LESSONS = {
  move: [
    "Move",
    "Your piece wears the gold ring. Each dot on the map is a place that it can reach. Tap one toward the enemy.",
  ],
  plot: [
    "Confirm",
    "The faded counter shows where you would stop. Press Confirm to go there, or tap another dot.",
  ],
  close: [
    "Get in range",
    "None of your weapons could reach yet. The shaded ground shows where they do. Move so that the enemy will be inside it.",
  ],
  target: ["Attack", "The enemy is in reach, and its red tag shows your best chance. Tap the enemy."],
  odds: [
    "Read the odds",
    "Below is each number behind your chance. Tap the small word beside one, such as “published”.",
  ],
  marks: [
    "Marks",
    "That word is a mark: it says whose the number is. A “stand-in” is ours, and you can replace it. Now press Confirm to roll.",
  ],
  playOn: [
    "Finish it",
    "Play on: the tinted button fires every weapon in one tap, and each line of the log opens to show its dice. The ? at the top explains the game.",
  ],
  next: [
    "What next",
    [
      link("#/", "Choose a real battle"),
      ". To make a house rule, type over any number under ",
      link("#/house", "Tables"),
      ", and your next battle will use it.",
    ],
  ],
};

export class Guide {
  element = h("aside", { class: "guide", "aria-label": "Guide", "aria-live": "polite", hidden: true });
  #hasTappedMark = false;
  #shown = "";

  /** @param {import("../screen.js").BattleScreen} screen */
  constructor(screen) {
    this.screen = screen;
    screen.main.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element && target.closest(".intent .mark"))) return;
      this.#hasTappedMark = true;
      this.draw();
    });
  }

  draw() {
    const { session, replay } = this.screen;
    const name = isGuided(session.snapshot.id) && !replay.view ? this.#lesson() : null;
    this.element.hidden = !name;
    if (!name || name === this.#shown) return;
    this.#shown = this.element.dataset.lesson = name;
    const [heading, words] = LESSONS[name];
    const onclick = () => {
      endGuide();
      this.draw();
    };
    const isTaught = name === "playOn" || name === "next";
    fill(
      this.element,
      h("button", { class: "quiet", onclick }, isTaught ? "Close the guide" : "Skip the guide"),
      h("p", {}, h("b", {}, `${heading}. `), words),
    );
  }

  /** @returns {keyof LESSONS | null} */
  #lesson() {
    const { session, choosing, view } = this.screen;
    const { you } = session.snapshot;
    const chosen = choosing.inHand?.chosen;
    const own = view.pieces.filter(({ side }) => side === you.side).map(({ id }) => id);
    const hasShot = session.log.some(
      ({ piece, target, ruling, undone }) => ruling && target && !undone && own.includes(piece ?? ""),
    );
    if (view.outcome) return "next";
    if (hasShot) return "playOn";
    if (!you.may_act) return null;
    if (chosen?.at) return "plot";
    if (chosen?.ruling && chosen.refusals.length === 0) return this.#hasTappedMark ? "marks" : "odds";
    if (bestShots(view).length > 0) return "target";
    if (view.plans.length === 0 && !view.region) return null;
    return view.round > 1 ? "close" : "move";
  }
}
