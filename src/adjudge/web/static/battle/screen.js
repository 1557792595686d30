/** A battle: the map, the turn, the forces and the log, kept in step with the server. */
import { createMap } from "../map/map.js";
import { complain, fill, h } from "../ui/dom.js";
import { seePicturesOf } from "../ui/pictures.js";
import { Bar } from "./bar.js";
import { showEffects } from "./effects.js";
import { frame } from "./framing.js";
import { Guide } from "./help/guide.js";
import { Panel } from "./improvising/panel.js";
import { lineButtons } from "./improvising/talk.js";
import { lineInWords, Log } from "./log.js";
import { newsOf } from "./news.js";
import { OnDemand } from "./on-demand.js";
import { PiecePanel } from "./piece-panel.js";
import { askForRole, refereeControls } from "./referee/referee.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { Choosing } from "./turn/choosing.js";
import { drawTurn } from "./turn/marks.js";
import { askForPiece } from "./turn/picking.js";
import { Pointing } from "./turn/pointing.js";
import { statusOf } from "./turn/status.js";
import { Turn } from "./turn/turn.js";

/** @import { Offer, View } from "#answers" */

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

/** Lays the parts out, and has each drawn when the battle moves on. */
export class BattleScreen {
  /** @type {View | null} */
  #drawn = null;
  /** The last entry that changed the battle, as it is drawn. */
  #moment = NaN;
  #stage = h("div", { class: "battle-map" });
  #ticker = h("div", { class: "ticker", "aria-hidden": "true" });

  /**
   * @param {HTMLElement} main
   * @param {Session} session
   * @param {URLSearchParams} params
   */
  constructor(main, session, params) {
    this.main = main;
    this.session = session;
    this.params = params;
    // The game master may have another viewpoint than their role's, and may fetch any picture.
    if (!session.snapshot.you.master) seePicturesOf(session.root, session.token, () => this.view.version);
    this.onDemand = new OnDemand(session);
    /** @type {Choosing} */
    this.choosing = new Choosing(this);
    /** @type {Pointing} */
    this.pointing = new Pointing(this);
    /** @type {PiecePanel} */
    this.pieces = new PiecePanel(this);
    this.map = createMap(this.#stage, {
      tap: (place, piece) => this.pointing.tap(place, piece),
      hover: (piece) => this.pointing.hover(piece),
    });
    this.panel = new Panel(session, this.map);
    this.log = new Log(
      (line) => lineButtons(this.panel, line),
      (line) => this.onDemand.ruling(line),
    );
    this.bar = new Bar(
      session,
      () => refereeControls(session, this).catch(complain),
      () => this.#improvise(),
    );
    this.replay = new Replay(session, () => this.#draw());
    /** @type {Guide} */
    this.guide = new Guide(this);
    this.turn = new Turn(session, this.replay, this.choosing, this.guide.element);
    this.#layOut();
    this.#draw();
    this.#follow();
  }

  /** @returns {View} the present, or the moment that the slider shows */
  get view() {
    return this.replay.view ?? this.session.snapshot.view;
  }

  /** Draws all that depends on what is selected or in hand. */
  drawChoices() {
    const { view, map } = this;
    const { inHand, lifted } = this.choosing;
    drawTurn(map, view, this.pieces.shown, inHand?.chosen);
    this.turn.drawOrders(inHand, lifted);
    this.pieces.draw();
    this.guide.draw();
    this.pointing.tip.show(map, view, null);
  }

  /** @param {Offer} order one of the referee's own */
  call(order) {
    this.replay.stop();
    this.panel.close();
    this.choosing.intend({ chosen: order, among: [order], isCall: true });
  }

  /** @param {string} viewpoint */
  seeAs(viewpoint) {
    this.params.set("seat", viewpoint);
    history.replaceState(null, "", `#/battle?${this.params}`);
    this.replay.stop();
    this.session.seeAs(viewpoint).catch(complain);
  }

  #layOut() {
    const { main, replay, panel } = this;
    const { you } = this.session.snapshot;
    const forces = this.pieces.forces.element;
    const desk = h(
      "div",
      { class: "desk" },
      this.pieces.heroes,
      panel.element,
      this.turn.element,
      this.pieces.card,
    );
    const report = h(
      "section",
      { class: "report", "aria-label": "Log and replay" },
      replay.element,
      this.log.element,
    );
    this.#stage.append(this.pointing.tip.element, this.#ticker);
    replay.steadied = [desk, forces, report];
    main.className = you.master || you.side ? "battle" : "battle television";
    fill(main, this.bar.element, this.#stage, h("div", { class: "battle-panel" }, desk, report), forces);
    main.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || main.querySelector("dialog")) return;
      if (panel.element.hidden) this.choosing.intend(null);
      else panel.close();
    });
  }

  #follow() {
    const offline = h("p", { class: "offline", role: "alert", hidden: true }, "Reconnecting…");
    const sending = h("p", { class: "sending", hidden: true });
    this.#stage.append(offline, sending);
    this.session.follow({
      changed: () => {
        this.#draw();
        this.panel.follow();
      },
      linked: (online) => (offline.hidden = online),
      sending: (tries) => {
        sending.hidden = tries === 0;
        fill(sending, tries > 1 ? "No answer yet. Trying again…" : "Sending…");
      },
      gone: (message) => this.#shutOut(message),
    });
  }

  #draw() {
    const { view, session, choosing } = this;
    const before = this.#drawn;
    const hasMoved = this.#noteMoment();
    const isCalled = choosing.noteTurn();
    const isOwn = hasMoved && choosing.noteMove();
    choosing.standing.follow();
    if (isCalled) this.pieces.selected = null;
    this.main.dataset.version = String(view.version);
    const { mood, eyebrow } = statusOf(session.snapshot);
    document.title = `${mood === "yours" ? `${eyebrow.split(" · ")[0]} · ` : ""}${view.title} · Adjudge`;
    const news = newsOf(session.log, view);
    this.bar.draw(view);
    const isAsked = this.turn.drawStatus(news);
    this.drawChoices();
    this.replay.draw();
    this.log.draw(session.log, view.version);
    fill(
      this.#ticker,
      news.map((line) => h("p", {}, lineInWords(line))),
    );
    if (isOwn) this.log.toEnd();
    const needsPlayer = (isCalled && !this.panel.isInUse) || isAsked || isOwn;
    if (needsPlayer && !this.replay.view) this.turn.bringIntoView();
    if (!hasMoved) return;
    if (before && view.version > before.version) {
      const lines = session.log.filter(({ number }) => number > before.version && number <= view.version);
      showEffects(this.map, before, view, lines);
    }
    if (!this.panel.takesTaps) frame(this.map, view);
  }

  /** Says whether the battle has moved since it was last drawn. */
  #noteMoment() {
    const [{ view }, before] = [this, this.#drawn];
    // Talk makes a new version, but no new moment.
    const moment = this.replay.view?.version ?? this.session.snapshot.moment;
    // A hidden move makes neither, though the turn may pass with it.
    const hasMoved =
      moment !== this.#moment ||
      view.seat !== before?.seat ||
      view.prompt !== before.prompt ||
      view.acting?.side !== before.acting?.side;
    [this.#moment, this.#drawn] = [moment, view];
    return hasMoved;
  }

  #improvise() {
    this.replay.stop();
    return this.panel.toggle();
  }

  /** @param {string} message */
  #shutOut(message) {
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
