/** The order in hand, from when it is picked until it is given or dropped. */
import { lacksOrdersAt } from "../on-demand.js";
import { ordersAt, renewed, turnOf } from "./choices.js";
import { asAsked } from "./order-in-hand.js";
import { StandingOrders } from "./shortcuts.js";

/** @import { Offer, Piece } from "#answers" */
/** @import { Choice, Intent, Overruling } from "./choices.js" */

export class Choosing {
  /** @type {Intent | null} */
  #intent = null;
  /**
   * The piece that the referee is about to put somewhere else.
   * @type {Piece | null}
   */
  lifted = null;
  /** The last turn in which this seat was to act, until it passes. */
  #called = "";
  /** Whether the next change is likely to be this seat's own order. */
  #isGiven = false;

  /** @param {import("../screen.js").BattleScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.session = screen.session;
    /** @type {StandingOrders} */
    this.standing = new StandingOrders(this);
  }

  /** An order in hand is put by while a shipmate rolls, or the slider looks back. */
  get inHand() {
    const { replay, view } = this.screen;
    return replay.view || view.pending ? null : this.#intent;
  }

  /** Says whether a turn has just come to this seat. An order in hand does not outlast its turn. */
  noteTurn() {
    const { you, view } = this.session.snapshot;
    const turn = you.may_act ? turnOf(view) : "";
    if (view.pending || turn === this.#called) return false;
    this.#called = turn;
    this.#intent = null;
    return Boolean(turn);
  }

  /** Follows the battle to a new moment, and says whether this seat's own order brought it. */
  noteMove() {
    const isOwn = this.#isGiven;
    this.#intent = isOwn || !this.#intent ? null : this.#renew(this.#intent);
    this.#isGiven = false;
    return isOwn;
  }

  /**
   * @param {Intent | null} intent
   * @param {Piece | null} lifted
   */
  intend(intent, lifted = null) {
    const { turn } = this.screen;
    const byPanel = !this.#intent && turn.orders.contains(document.activeElement);
    this.#intent = intent;
    this.lifted = lifted;
    this.screen.drawChoices();
    if (byPanel && intent) turn.orders.querySelector("button")?.focus({ preventScroll: true });
    if (intent || lifted) turn.bringIntoView();
  }

  /** @param {string} target a piece whose orders may have yet to be asked for */
  async aim(target) {
    const { view, onDemand } = this.screen;
    if (!(await onDemand.orders(view, target)) || view !== this.screen.view) return;
    const among = ordersAt(view, target);
    if (among.length > 0) this.intend({ chosen: among[0], among });
  }

  /** Puts the admiral's order in hand, unless the player or the battle has moved on meanwhile. */
  async advise() {
    const { version, moment } = this.session.snapshot;
    const chosen = await this.session.ask("GET", "/hint", undefined, { version: String(version) });
    if (moment === this.session.snapshot.moment && !this.#intent) this.intend({ chosen, among: [chosen] });
  }

  /**
   * @param {Choice} choice
   * @param {Overruling} overruling
   * @returns {Promise<Offer>}
   */
  weigh({ command }, overruling) {
    return this.session.ask("POST", "/offer", { command, ...asAsked(overruling) });
  }

  /**
   * Says whether the order was taken.
   * @param {Pick<Choice, "command">} choice
   * @param {Overruling} [overruling]
   */
  async give({ command }, overruling) {
    this.screen.pieces.selected = null;
    this.#isGiven = true;
    const isTaken = await this.session.act("/orders", { command, ...asAsked(overruling) });
    if (!isTaken) this.#isGiven = false;
    return isTaken;
  }

  /** @param {Piece} piece */
  lift(piece) {
    this.screen.panel.close();
    this.intend(null, piece);
    this.screen.map.canvas.focus();
  }

  /**
   * The order in hand after somebody else's. If its odds must be asked for, it stays until they come.
   * @param {Intent} intent
   */
  #renew(intent) {
    const [{ view }, { target }] = [this.session.snapshot, intent.chosen];
    if (!target || !lacksOrdersAt(view, target)) return renewed(intent, view);
    this.screen.onDemand.orders(view, target).then((came) => {
      if (!came || this.#intent !== intent) return;
      this.#intent = renewed(intent, view);
      this.screen.drawChoices();
    });
    return intent;
  }
}
