/** The top of the panel: whose turn it is, what has just happened, and what this seat can do about it. */
import { addressOf } from "../../ui/battle-links.js";
import { complain, fill, h } from "../../ui/dom.js";
import { DiceTray } from "./dice.js";
import { inHand } from "./order-in-hand.js";
import { invite } from "../referee/invite.js";
import { enterResult } from "../referee/result.js";
import { lineInWords } from "../log.js";
import { offers } from "./orders.js";
import { isUnnamedWait, statusLines, statusOf } from "./status.js";

/** @import { LogLine, Piece } from "#answers" */

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
const button = (label, onclick) => h("button", { "data-key": label, onclick }, label);

export class Turn {
  #status = h("div", { class: "turn-status", "aria-label": "Status", role: "status" });
  #news = h("div", { class: "news", "aria-hidden": "true" });
  orders = h("div", { class: "orders", role: "group", "aria-label": "Orders on offer" });

  /**
   * @param {import("../session.js").Session} session
   * @param {import("../replay.js").Replay} replay
   * @param {import("./choosing.js").Choosing} choosing
   * @param {HTMLElement} guide
   */
  constructor(session, replay, choosing, guide) {
    this.session = session;
    this.replay = replay;
    this.choosing = choosing;
    this.dice = new DiceTray(session);
    this.element = h(
      "section",
      { class: "turn", "aria-label": "Turn", tabindex: -1 },
      this.#status,
      guide,
      this.#news,
      this.dice.element,
      this.orders,
    );
  }

  bringIntoView() {
    this.element.scrollIntoView({ block: "start" });
  }

  /** @param {LogLine[]} news */
  drawStatus(news) {
    const { snapshot } = this.session;
    const past = this.replay.view;
    const status = past
      ? { mood: "past", eyebrow: "Replay", headline: `Round ${past.round}`, advice: "" }
      : statusOf(snapshot);
    this.element.dataset.mood = status.mood;
    fill(this.#status, statusLines(past ?? snapshot.view, status));
    fill(
      this.#news,
      news.map((line) => h("p", {}, lineInWords(line))),
    );
    this.dice.element.hidden = Boolean(past);
    const isAsked = this.#keepingFocus(() => this.dice.draw());
    const isBusy = document.activeElement?.closest("input, select, dialog");
    // A phone's keyboard would cover what the roll is for.
    if (isAsked && !isBusy && matchMedia("(pointer: fine)").matches)
      this.dice.element.querySelector("input")?.focus({ preventScroll: true });
    return isAsked;
  }

  /**
   * @param {import("./choices.js").Intent | null} intent
   * @param {Piece | null} lifted
   */
  drawOrders(intent, lifted) {
    this.#keepingFocus(() => fill(this.orders, this.#actions(intent, lifted)));
  }

  /**
   * @template T
   * @param {() => T} draw
   */
  #keepingFocus(draw) {
    const hasFocus = () => this.element.contains(document.activeElement);
    const [had, drawn] = [hasFocus(), draw()];
    if (had && !hasFocus()) this.element.focus({ preventScroll: true });
    return drawn;
  }

  /**
   * @param {import("./choices.js").Intent | null} intent
   * @param {Piece | null} lifted
   */
  #actions(intent, lifted) {
    const { session, replay, choosing } = this;
    const { you, paused, vacant, view, open_result: result } = session.snapshot;
    if (replay.view) return button("Back to the present", () => replay.stop());
    if (lifted)
      return [
        h("strong", {}, `Tap the map where ${lifted.name} is to be.`),
        button("Cancel", () => choosing.intend(null)),
      ];
    if (intent) return inHand(intent, you.master, choosing);
    if (view.outcome)
      return h(
        "div",
        { class: "row" },
        button("Watch it again", () => replay.play()),
        h("a", { class: "button", href: addressOf("story") }, "The story"),
        you.master && [
          h("a", { class: "button", href: addressOf("next") }, "Next battle"),
          h("a", { class: "button primary", href: "#/" }, "Choose a new battle"),
        ],
      );
    return [
      choosing.standing.lines(),
      you.may_act && !choosing.standing.isDue && offers(session.snapshot, choosing),
      result && button(`Enter the result of ${result.title}…`, () => enterResult(session, result)),
      paused && you.master && button("Let the bots go on", () => session.control({ paused: false })),
      vacant &&
        !you.may_act && [
          h(
            "p",
            { class: "muted hint" },
            isUnnamedWait(view)
              ? "A side has no player. Invite one, or choose who plays under Referee."
              : "Nobody has that seat. Invite a player, or choose who plays under Referee.",
          ),
          button("Invite a player", () => invite(session).catch(complain)),
        ],
    ];
  }
}
