/** A battle: the map, the turn, the forces and the log, kept in step with the server. */
import { Bar } from "./bar.js";
import { bestShots, choicesAt, legal, ordersAt, renewed, turnOf } from "./turn/choices.js";
import { showEffects } from "./effects.js";
import { Forces, pieceCard } from "./forces.js";
import { frame } from "./framing.js";
import { fartherTargets, Gaps, lacksOrdersAt } from "./on-demand.js";
import { asAsked } from "./turn/order-in-hand.js";
import { lineInWords, Log } from "./log.js";
import { ends, plotted, reach } from "./turn/marks.js";
import { newsOf } from "./news.js";
import { askForPiece } from "./turn/picking.js";
import { askForRole, pieceTools, refereeControls } from "./referee/referee.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { statusOf } from "./turn/status.js";
import { Tip } from "./turn/tip.js";
import { Turn } from "./turn/turn.js";
import { conditionList, quickTools } from "./improvising/card.js";
import { Panel } from "./improvising/panel.js";
import { lineButtons } from "./improvising/talk.js";
import { complain, fill, h } from "../ui/dom.js";
import { seePicturesOf } from "../ui/pictures.js";
import { createMap } from "../map/map.js";

/** @import { Choice, Intent, Overruling } from "./turn/choices.js" */
/** @import { Offer, Piece, Point, View } from "#answers" */

const DWELL = 120; // milliseconds
/** More targets than this, with no chance to show, would only bury the map in tags. */
const MOST_TAGS = 20;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params
 */
export async function show(main, params) {
  const session = await Session.join(params.get("id") ?? "", params.get("token"), params.get("seat") ?? "");
  if (session.snapshot.you.master && !session.snapshot.plays) await askForRole(main, session);
  if (session.snapshot.you.picks) await askForPiece(main, session);
  const screen = new BattleScreen(main, session, params);
  return () => {
    session.close();
    screen.replay.stop();
    seePicturesOf();
  };
}

class BattleScreen {
  /** @type {Intent | null} */
  intent = null;
  /**
   * The piece whose card is open.
   * @type {string | null}
   */
  selected = null;
  /**
   * The piece that the referee is about to put somewhere else.
   * @type {Piece | null}
   */
  lifted = null;
  /** @type {View | null} */
  drawn = null;
  /** The last entry that changed the battle, as it is drawn. */
  moment = NaN;
  /** The last turn in which this seat was to act, until it passes. */
  called = "";
  /** Whether the next change is likely to be this seat's own order. */
  isGiven = false;
  /**
   * The piece under the mouse.
   * @type {string | null}
   */
  hovered = null;
  stage = h("div", { class: "battle-map" });
  tip = new Tip();
  ticker = h("div", { class: "ticker", "aria-hidden": "true" });
  offline = h("p", { class: "offline", role: "alert", hidden: true }, "Reconnecting…");
  sending = h("p", { class: "sending", hidden: true });
  card = h("section", { class: "stack piece-card", "aria-label": "Selected piece" });
  /** @type {Log} */
  log = new Log(
    (line) => lineButtons(this.panel, line),
    (line) => this.gaps.ruling(line),
  );
  map = createMap(this.stage, {
    tap: (place, piece) => this.tap(place, piece),
    hover: (piece) => this.hover(piece),
  });

  /**
   * @param {HTMLElement} main
   * @param {Session} session
   * @param {URLSearchParams} params
   */
  constructor(main, session, params) {
    const { you } = session.snapshot;
    this.main = main;
    this.session = session;
    this.params = params;
    // The game master may have other eyes than their role's, and may fetch any picture.
    if (!you.master) seePicturesOf(session.root, session.token, () => this.view.version);
    // The game master's is under Referee.
    const printLink =
      !you.master && you.side && h("a", { class: "print-link", href: `#/print?${params}` }, "Print kit");
    this.forces = new Forces((piece) => this.inspect(piece), printLink);
    this.gaps = new Gaps(session);
    this.panel = new Panel(session, this.map);
    this.bar = new Bar(
      session,
      () => refereeControls(session, this).catch(complain),
      () => this.improvise(),
    );
    this.replay = new Replay(session, () => this.draw());
    this.turn = new Turn(session, this.replay, {
      intend: (intent) => this.intend(intent),
      aim: (target) => this.aim(target),
      give: (choice, overruling) => this.give(choice, overruling),
      advise: () => this.advise(),
      weigh: ({ command }, overruling) => session.ask("POST", "/offer", { command, ...asAsked(overruling) }),
    });
    this.stage.append(this.tip.element, this.ticker, this.offline, this.sending);
    const desk = h("div", { class: "desk" }, this.panel.element, this.turn.element, this.card);
    const report = h(
      "section",
      { class: "report", "aria-label": "Log and replay" },
      this.replay.element,
      this.log.element,
    );
    this.replay.steadied = [desk, this.forces.element, report];
    main.className = you.master || you.side ? "battle" : "battle television";
    fill(
      main,
      this.bar.element,
      this.stage,
      h("div", { class: "battle-panel" }, desk, report),
      this.forces.element,
    );
    main.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || main.querySelector("dialog")) return;
      if (this.panel.element.hidden) this.intend(null);
      else this.panel.close();
    });
    this.draw();
    session.follow({
      changed: () => {
        this.draw();
        this.panel.follow();
      },
      linked: (online) => (this.offline.hidden = online),
      sending: (tries) => {
        this.sending.hidden = tries === 0;
        fill(this.sending, tries > 1 ? "No answer yet. Trying again…" : "Sending…");
      },
      gone: (message) => this.shutOut(message),
    });
  }

  get view() {
    return this.replay.view ?? this.session.snapshot.view;
  }

  /** An order in hand is put by while a shipmate rolls, or the slider looks back. */
  get inHand() {
    return this.replay.view || this.view.pending ? null : this.intent;
  }

  draw() {
    const { view, session, drawn } = this;
    const { snapshot } = session;
    // Talk makes a new version, but no new moment.
    const moment = this.replay.view?.version ?? snapshot.moment;
    // A hidden move makes neither, though the turn may pass with it.
    const moved =
      moment !== this.moment ||
      view.seat !== drawn?.seat ||
      view.prompt !== drawn.prompt ||
      view.acting?.side !== drawn.acting?.side;
    this.moment = moment;
    const isCalled = this.noteTurn();
    const isOwn = moved && this.isGiven;
    if (moved) this.intent = isOwn || !this.intent ? null : this.renew(this.intent);
    if (moved) this.isGiven = false;
    this.drawn = view;
    this.main.dataset.version = String(view.version);
    const { mood, eyebrow } = statusOf(snapshot);
    document.title = `${mood === "yours" ? `${eyebrow.split(" · ")[0]} · ` : ""}${view.title} · Adjudge`;
    const news = newsOf(session.log, view);
    this.bar.draw(view);
    const isAsked = this.turn.drawStatus(news);
    this.drawChoices();
    this.replay.draw();
    this.log.draw(session.log, view.version);
    fill(
      this.ticker,
      news.map((line) => h("p", {}, lineInWords(line))),
    );
    if (isOwn) this.log.toEnd();
    if (((isCalled && !this.panel.isInUse) || isAsked || isOwn) && !this.replay.view) this.showTurn();
    if (!moved) return;
    if (drawn && view.version > drawn.version) {
      const lines = session.log.filter(({ number }) => number > drawn.version && number <= view.version);
      showEffects(this.map, drawn, view, lines);
    }
    if (!this.panel.takesTaps) frame(this.map, view);
  }

  /**
   * The order in hand after somebody else's. If its odds must be asked for, it stays until they come.
   * @param {Intent} intent
   */
  renew(intent) {
    const [{ view }, { target }] = [this.session.snapshot, intent.chosen];
    if (!target || !lacksOrdersAt(view, target)) return renewed(intent, view);
    this.gaps.orders(view, target).then((came) => {
      if (!came || this.intent !== intent) return;
      this.intent = renewed(intent, view);
      this.drawChoices();
    });
    return intent;
  }

  /** Whether a turn has just come to this seat. An order in hand does not outlast its turn. */
  noteTurn() {
    const { you, view } = this.session.snapshot;
    const turn = you.may_act ? turnOf(view) : "";
    if (view.pending || turn === this.called) return false;
    this.called = turn;
    this.intent = null;
    if (turn) this.selected = null;
    return Boolean(turn);
  }

  showTurn() {
    this.turn.element.scrollIntoView({ block: "start" });
  }

  /** Draws all that depends on what is selected or in hand. */
  drawChoices() {
    const { view, inHand, map, session } = this;
    const piece = view.pieces.find(({ id }) => id === this.selected);
    const shown = piece ?? view.pieces.find(({ id }) => id === view.acting?.piece && view.prompt);
    const chances = bestShots(view).map(({ target, quote }) => [
      target,
      quote ? [quote.percent, quote.of] : [],
    ]);
    const farther = fartherTargets(view).map(({ id }, _, all) => [
      id,
      all.length > MOST_TAGS ? [] : ["in", "reach"],
    ]);
    map.draw(view, { selected: shown?.id, targets: Object.fromEntries([...farther, ...chances]) });
    fill(map.underlay, reach(view, map.layout), inHand && plotted(inHand.chosen, view, map.layout));
    fill(map.marks, ends(view, map.layout));
    this.turn.drawOrders(inHand, this.lifted);
    this.forces.draw(view, session.snapshot.bots, this.selected);
    const mayOverrule = session.snapshot.you.master && !this.replay.view;
    fill(
      this.card,
      shown &&
        pieceCard(
          this.gaps.detailed(view, shown, () => view === this.view && this.drawChoices()),
          view,
          [
            conditionList(shown, mayOverrule ? session : null),
            mayOverrule && piece && quickTools(this.panel, piece),
          ],
          mayOverrule && pieceTools(session, shown, () => this.lift(shown)),
        ),
    );
    this.tip.show(map, view, null);
  }

  /**
   * @param {Intent | null} intent
   * @param {Piece | null} lifted
   */
  intend(intent, lifted = null) {
    const { orders } = this.turn;
    const byPanel = !this.intent && orders.contains(document.activeElement);
    this.intent = intent;
    this.lifted = lifted;
    this.drawChoices();
    if (byPanel && intent) orders.querySelector("button")?.focus({ preventScroll: true });
    if (intent || lifted) this.showTurn();
  }

  /** Puts the admiral's order in hand, unless the player or the battle has moved on meanwhile. */
  async advise() {
    const { version, moment } = this.session.snapshot;
    const chosen = await this.session.ask("GET", "/hint", undefined, { version: String(version) });
    if (moment === this.session.snapshot.moment && !this.intent) this.intend({ chosen, among: [chosen] });
  }

  improvise() {
    this.replay.stop();
    return this.panel.toggle();
  }

  /** @param {Piece} piece */
  lift(piece) {
    this.panel.close();
    this.intend(null, piece);
    this.map.canvas.focus();
  }

  /** @param {Offer} order one of the referee's own */
  call(order) {
    this.replay.stop();
    this.panel.close();
    this.intend({ chosen: order, among: [order], isCall: true });
  }

  /**
   * @param {Choice} choice
   * @param {Overruling} [overruling]
   */
  async give({ command }, overruling) {
    this.selected = null;
    this.isGiven = true;
    if (!(await this.session.act("/orders", { command, ...asAsked(overruling) }))) this.isGiven = false;
  }

  /** @param {string} id */
  inspect(id) {
    this.selected = id === this.selected ? null : id;
    this.drawChoices();
    this.map.reveal(this.view.pieces.filter((piece) => piece.id === id).map(({ at }) => at));
    this.card.scrollIntoView({ block: "nearest" });
  }

  /** @param {string | null} piece */
  hover(piece) {
    const { view } = this;
    this.hovered = piece;
    this.tip.show(
      this.map,
      view,
      this.panel.takesTaps || piece === this.intent?.chosen.target ? null : piece,
    );
    if (!piece || !lacksOrdersAt(view, piece)) return;
    // A mouse that is only passing over asks for nothing.
    const isStill = () => this.hovered === piece && this.view === view;
    setTimeout(
      async () => isStill() && (await this.gaps.orders(view, piece)) && isStill() && this.hover(piece),
      DWELL,
    );
  }

  /** @param {string} target */
  async aim(target) {
    const { view } = this;
    if (!(await this.gaps.orders(view, target)) || view !== this.view) return;
    const among = ordersAt(view, target);
    if (among.length > 0) this.intend({ chosen: among[0], among });
  }

  /**
   * One tap plots or aims, and a second on the same place or target confirms.
   * @param {Point} place
   * @param {string | null} piece
   * @returns {unknown}
   */
  tap(place, piece) {
    const { inHand, lifted, view } = this;
    if (!this.replay.view && this.panel.takesTaps) return this.panel.tap(place, piece);
    if (lifted) {
      this.intend(null);
      if (!this.replay.view) this.session.act("/overrule", { path: `${lifted.id}.at`, value: place });
      return;
    }
    if (piece && lacksOrdersAt(view, piece)) {
      this.gaps.orders(view, piece).then((came) => came && view === this.view && this.tap(place, piece));
      return;
    }
    const among = choicesAt(view, place, piece, this.map, inHand);
    const again = inHand && among.some(({ command }) => command === inHand.chosen.command);
    if (again && legal(inHand.chosen)) return this.give(inHand.chosen, inHand.overruling);
    this.selected = among[0]?.at ? null : piece;
    this.intend(among.length > 0 ? { chosen: among[0], among } : null);
    if (piece && among.length === 0) this.card.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} eyes */
  seeAs(eyes) {
    this.params.set("seat", eyes);
    history.replaceState(null, "", `#/battle?${this.params}`);
    this.replay.stop();
    this.session.seeAs(eyes).catch(complain);
  }

  /** @param {string} message */
  shutOut(message) {
    const heading = "This seat is closed";
    this.session.close();
    this.replay.stop();
    this.main.className = "";
    document.title = `${heading} · Adjudge`;
    fill(
      this.main,
      h("section", { class: "card notice", role: "alert" }, h("h1", {}, heading), h("p", {}, message)),
    );
  }
}
