/** One tap for several orders, and standing orders, which the page gives again until there is news. */
import { h, toast } from "../../ui/dom.js";
import { chance } from "../../ui/ruling.js";
import { legal, ordersAt } from "./choices.js";

/** @import { LogLine, Shortcut, Snapshot, View } from "#answers" */
/** @import { Choosing } from "./choosing.js" */

/** Long enough to see each order given, and to press Stop. */
const PAUSE = 250; // milliseconds
/** With many targets, the others' volleys are offered once the target is tapped. */
const MOST_VOLLEYS = 2;

/** @type {(shortcut: Shortcut) => string} */
export const commandOf = ({ commands }) => commands.join("; ");

/** @type {(shortcut: Shortcut, view: View) => import("#answers").Quote[]} */
const quotesOf = ({ commands }, { orders }) =>
  commands.flatMap((command) => orders.find((offer) => offer.command === command)?.quote ?? []);

/**
 * The shortcuts worth a button: those that end turns, and the rest with the likeliest volleys first.
 * @param {Snapshot} snapshot
 */
export function shortcutsOnOffer({ view, you }) {
  /** @param {Shortcut} shortcut */
  const hope = (shortcut) => quotesOf(shortcut, view).reduce((sum, quote) => sum + chance(quote.chance), 0);
  const useful = view.shortcuts.filter(
    ({ repeats, is_last }) => repeats !== "side" || !(is_last || you.pieces.length === 1),
  );
  const aimed = useful.filter(({ target }) => target).sort((one, other) => hope(other) - hope(one));
  return { aimed: aimed.slice(0, MOST_VOLLEYS), others: useful.filter(({ target }) => !target) };
}

/**
 * It shows the chance of each of its orders, since it gives them without asking again.
 * @param {Shortcut} shortcut
 * @param {View} view
 * @param {Choosing} choosing
 */
export function shortcutButton(shortcut, view, choosing) {
  const quotes = quotesOf(shortcut, view);
  const odds = quotes.map(({ percent, of }, at) =>
    of === quotes[at + 1]?.of ? percent : `${percent} ${of}`,
  );
  return h(
    "button",
    {
      class: shortcut.target && "choice shortcut",
      "data-key": `shortcut ${commandOf(shortcut)}`,
      onclick: () => choosing.standing.press(shortcut),
    },
    h("span", {}, shortcut.label),
    odds.length > 0 && h("span", { class: "figure" }, odds.join(", ")),
  );
}

/**
 * @typedef {object} StandingOrder
 * @property {Shortcut} shortcut
 * @property {View} view as it was when the order was last given
 * @property {string} scene what its side then knew
 * @property {Set<unknown>} served the pieces that have had it
 */

export class StandingOrders {
  /** @type {StandingOrder[]} */
  #orders = [];
  #isGiving = false;

  /** @param {Choosing} choosing */
  constructor(choosing) {
    this.choosing = choosing;
    this.session = choosing.session;
  }

  /** Whether one of them is about to be given, so that the player has nothing to choose. */
  get isDue() {
    return Boolean(this.#due());
  }

  /** @param {Shortcut} shortcut */
  async press(shortcut) {
    const { view } = this.session.snapshot;
    const [scene, served] = [sceneOf(view, this.session.log), new Set([view.acting?.piece])];
    if (shortcut.repeats) this.#orders.push({ shortcut, view, scene, served });
    await this.#give(shortcut);
  }

  /** Drops those that have run their course or met a surprise, and gives the one that is due. */
  follow() {
    this.#orders = this.#orders.filter((order) => this.#holds(order));
    if (!this.#isGiving && this.isDue) this.#giveDue();
  }

  /** A line for each, with its Stop button. */
  lines() {
    return this.#orders.map((order) => {
      const onclick = () => {
        this.#orders = this.#orders.filter((each) => each !== order);
        this.choosing.screen.drawChoices();
      };
      return h(
        "div",
        { class: "standing", role: "group", "aria-label": "Standing order" },
        h("span", {}, order.shortcut.label),
        h("button", { "data-key": `stop ${order.view.acting?.piece}`, onclick }, "Stop"),
      );
    });
  }

  /** A piece's own comes before its side's. */
  #due() {
    const { you, view } = this.session.snapshot;
    const due = you.may_act ? this.#orders.filter((order) => isFor(order, view)) : [];
    return due.find(({ shortcut }) => shortcut.repeats === "piece") ?? due[0];
  }

  /** @param {StandingOrder} order */
  #holds(order) {
    const { snapshot, log } = this.session;
    const { view } = snapshot;
    const { shortcut, view: before } = order;
    const isOver =
      shortcut.repeats === "side"
        ? view.round !== before.round || view.phase !== before.phase
        : view.pieces.every(({ id, out }) => id !== before.acting?.piece || out);
    if (isOver || view.outcome || snapshot.redo) return false;
    if (!snapshot.you.may_act || !isFor(order, view) || view.version === before.version) return true;
    // A phase may give a piece several turns, as a fight on deck does, and its player ended only one.
    if (shortcut.repeats === "side" && order.served.has(view.acting?.piece)) return false;
    const isWorse = hopeAt(view, shortcut.target) < hopeAt(before, shortcut.target);
    if (isWorse || sceneOf(view, log) !== order.scene) {
      toast(`“${shortcut.label}” has stopped, since things have changed.`);
      return false;
    }
    const again = view.shortcuts.find(
      (each) => commandOf(each) === commandOf(shortcut) && each.repeats === shortcut.repeats,
    );
    order.shortcut = again ?? shortcut;
    return Boolean(again);
  }

  async #giveDue() {
    this.#isGiving = true;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const order = this.#due();
    this.#isGiving = false;
    if (!order || !this.session.listener) return;
    order.view = this.session.snapshot.view;
    order.served.add(order.view.acting?.piece);
    await this.#give(order.shortcut);
  }

  /** @param {Shortcut} shortcut */
  async #give(shortcut) {
    this.#isGiving = true;
    const isTaken = await this.choosing.give({ command: commandOf(shortcut) });
    this.#isGiving = false;
    if (isTaken) return this.follow();
    this.#orders = [];
    this.choosing.screen.drawChoices();
  }
}

/** @type {(order: StandingOrder, view: View) => boolean} */
const isFor = ({ shortcut, view: { acting } }, view) =>
  shortcut.repeats === "side" ? view.acting?.side === acting?.side : view.acting?.piece === acting?.piece;

/**
 * The best chance of an order at a piece.
 * @type {(view: View, target: string | null) => number}
 */
function hopeAt(view, target) {
  const best = ordersAt(view, target).find(legal);
  return best?.quote ? chance(best.quote.chance) : 0;
}

/**
 * What would make the acting side think again: a piece that is found, lost or hurt, a clue on the map,
 * an attack on one of its own, or an order taken back.
 * @param {View} view
 * @param {LogLine[]} log
 */
function sceneOf({ acting, pieces, map }, log) {
  const own = new Set(pieces.filter(({ side }) => side === acting?.side).map(({ id }) => id));
  return JSON.stringify([
    pieces.map(({ id, out, hidden, gauges }) => [id, out, own.has(id) && [hidden, gauges]]),
    map.areas.filter(({ piece }) => !piece).map(({ label, at }) => [label, at]),
    log.filter(({ undone, target, ruling }) => undone || (ruling && own.has(target ?? ""))).length,
  ]);
}
