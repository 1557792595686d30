/** A battle: the map, the turn, the forces and the log, kept in step with the server. */
import { battleBar } from "../battle/bar.js";
import { bestShots, choicesAt, legal, quoted } from "../battle/choices.js";
import { showEffects } from "../battle/effects.js";
import { forces, pieceCard } from "../battle/forces.js";
import { inHand } from "../battle/intent.js";
import { Log } from "../battle/log.js";
import { plotted, reach } from "../battle/marks.js";
import { offers } from "../battle/orders.js";
import { changeValue } from "../battle/referee.js";
import { Replay } from "../battle/replay.js";
import { Session } from "../battle/session.js";
import { statusLines, statusOf } from "../battle/status.js";
import { Tip } from "../battle/tip.js";
import { complain, fill, h } from "../lib/dom.js";
import { createMap } from "../map/map.js";

/** @import { Choice, Intent } from "../battle/choices.js" */
/** @import { Piece, Point, View } from "../lib/types.js" */

/** The zoom at which a hex is as wide as a fingertip. */
const TAPPABLE = 0.8;

/**
 * @param {HTMLElement} main
 * @param {URLSearchParams} params
 */
export async function show(main, params) {
  const session = await Session.join(params.get("id") ?? "", params.get("token"), params.get("seat") ?? "");
  const screen = new BattleScreen(main, session, params);
  return () => {
    session.close();
    screen.replay.stop();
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
  bar = h("header", { class: "battle-bar" });
  stage = h("div", { class: "battle-map" });
  tip = new Tip();
  ticker = h("p", { class: "ticker", "aria-hidden": "true" });
  offline = h("p", { class: "offline", role: "alert", hidden: true }, "Reconnecting…");
  status = h("div", { class: "turn-status", role: "status" });
  orders = h("div", { class: "stack orders", tabindex: -1 });
  turn = h("section", { class: "turn", "aria-label": "Turn" }, this.status, this.orders);
  card = h("section", { class: "stack piece-card", "aria-label": "Selected piece" });
  forces = h("section", { class: "forces", "aria-label": "Forces" });
  log = new Log();
  map = createMap(this.stage, {
    tap: (place, piece) => this.tap(place, piece),
    hover: (piece) => this.tip.show(this.map, this.view, piece === this.intent?.chosen.target ? null : piece),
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
    this.replay = new Replay(session, () => this.draw());
    this.stage.append(this.tip.element, this.ticker, this.offline);
    const report = h(
      "section",
      { class: "report", "aria-label": "Log and replay" },
      this.replay.element,
      this.log.element,
    );
    main.className = you.master || you.side ? "battle" : "battle television";
    fill(
      main,
      this.bar,
      this.stage,
      h("div", { class: "battle-panel" }, h("div", { class: "desk" }, this.turn, this.card), report),
      this.forces,
    );
    main.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && !main.querySelector("dialog") && this.intend(null),
    );
    // The second half of a double click would land on whatever took the button's place.
    this.orders.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
    this.draw();
    session.follow({
      changed: () => this.draw(),
      linked: (online) => (this.offline.hidden = online),
      gone: (message) => {
        main.className = "";
        fill(
          main,
          h(
            "section",
            { class: "card notice", role: "alert" },
            h("h1", {}, "This seat is closed"),
            h("p", {}, message),
          ),
        );
      },
    });
  }

  get view() {
    return this.replay.view ?? this.session.snapshot.view;
  }

  draw() {
    const { view, session, drawn } = this;
    const moved = view.version !== drawn?.version || view.seat !== drawn.seat || view.prompt !== drawn.prompt;
    const called = drawn && view.prompt && (!drawn.prompt || view.acting?.piece !== drawn.acting?.piece);
    if (moved) this.intent = null;
    if (called) this.selected = null;
    this.drawn = view;
    this.main.dataset.version = String(view.version);
    document.title = `${session.snapshot.you.may_act ? "Your turn · " : ""}${view.title} · Adjudge`;
    fill(
      this.bar,
      battleBar(session, view, (eyes) => this.seeAs(eyes)),
    );
    this.drawStatus();
    this.drawChoices();
    this.replay.draw();
    this.log.draw(session.log, view.version);
    const told = session.log.filter(({ number }) => number <= view.version);
    fill(this.ticker, told.at(-1)?.text);
    if (called) this.turn.scrollIntoView({ block: "start" });
    if (!moved) return;
    if (drawn && view.version > drawn.version)
      showEffects(
        this.map,
        drawn,
        view,
        told.filter(({ number }) => number > drawn.version),
      );
    this.follow();
  }

  /** Brings the acting piece into sight, and near enough to tap its moves. */
  follow() {
    const { pieces, acting, plans, orders, region } = this.view;
    const concerned = [acting?.piece, ...orders.filter(legal).map(({ target }) => target)];
    const places = [...pieces.filter(({ id }) => concerned.includes(id)), ...plans].map(({ at }) => at);
    const { zoom } = this.map.camera;
    const wanted = region ? 70 / (region.radius * this.map.layout.unit) : orders.length > 0 ? TAPPABLE : 0;
    if (places.length > 0) this.map.reveal(places, zoom < 0.75 * wanted ? wanted : zoom);
  }

  drawStatus() {
    const { snapshot } = this.session;
    const past = this.replay.view;
    this.turn.dataset.mood = past ? "past" : statusOf(snapshot).mood;
    if (!past) return fill(this.status, statusLines(snapshot));
    fill(
      this.status,
      h("div", {}, h("p", { class: "eyebrow" }, "Replay"), h("h2", {}, `Round ${past.round}`)),
    );
  }

  /** Draws all that depends on what is selected or in hand. */
  drawChoices() {
    const { view, intent, map } = this;
    const piece = view.pieces.find(({ id }) => id === this.selected);

    const targets = Object.fromEntries(bestShots(view).map((offer) => [offer.target, quoted(offer)]));
    const shown = piece ?? view.pieces.find(({ id }) => id === view.acting?.piece && view.prompt);
    map.draw(view, { selected: shown?.id, targets });
    fill(map.underlay, reach(view, map.layout), intent && plotted(intent.chosen, view, map.layout));
    const focused = this.orders.contains(document.activeElement);
    fill(this.orders, this.actions());
    if (focused && !this.orders.contains(document.activeElement)) this.orders.focus({ preventScroll: true });
    fill(
      this.forces,
      forces(view, this.session.snapshot.bots, this.selected, (chosen) => this.inspect(chosen)),
    );
    fill(this.card, shown && pieceCard(shown, view, this.tools(shown)));
    this.tip.show(map, view, null);
  }

  actions() {
    const { you, paused, view } = this.session.snapshot;
    /** @type {import("../battle/orders.js").Hands} */
    const hands = {
      intend: (intent) => this.intend(intent),
      give: (choice, overruling) => this.give(choice, overruling),
    };
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const button = (label, onclick) => h("button", { "data-key": label, onclick }, label);
    if (this.replay.view) return button("Back to the present", () => this.replay.stop());
    if (this.lifted)
      return [
        h("strong", {}, `Tap the map where ${this.lifted.name} is to be.`),
        button("Cancel", () => this.intend(null)),
      ];
    if (this.intent) return inHand(this.intent, you.master, hands);
    if (view.outcome) {
      return h(
        "div",
        { class: "row" },
        button("Watch it again", () => this.replay.play()),
        you.master && h("a", { class: "button primary", href: "#/" }, "Another battle"),
      );
    }
    return [
      you.may_act && offers(view, hands),
      paused && you.master && button("Let the bots go on", () => this.session.control({ paused: false })),
    ];
  }

  /** @param {Piece} piece */
  tools(piece) {
    if (!this.session.snapshot.you.master || this.replay.view) return null;
    const lift = () => {
      this.intend(null, piece);
      this.map.canvas.focus();
    };
    return h(
      "div",
      { class: "row" },
      h("span", { class: "eyebrow" }, "Overrule"),
      h("button", { class: "quiet", onclick: lift }, "Move it"),
      h(
        "button",
        { class: "quiet", onclick: () => changeValue(this.session, piece.id).catch(complain) },
        "Change a value",
      ),
    );
  }

  /**
   * @param {Intent | null} intent
   * @param {Piece | null} lifted
   */
  intend(intent, lifted = null) {
    const byPanel = !this.intent && this.orders.contains(document.activeElement);
    this.intent = intent;
    this.lifted = lifted;
    this.drawChoices();
    if (byPanel && intent) this.orders.querySelector("button")?.focus({ preventScroll: true });
    if (intent || lifted) this.turn.scrollIntoView({ block: "start" });
  }

  /**
   * @param {Choice} choice
   * @param {object} [overruling]
   */
  give({ command }, overruling) {
    this.selected = null;
    this.session.act("/orders", { command, ...overruling });
  }

  /** @param {Piece} piece */
  inspect({ id, at }) {
    this.selected = id === this.selected ? null : id;
    this.drawChoices();
    this.map.reveal([at]);
    this.card.scrollIntoView({ block: "nearest" });
  }

  /**
   * One tap plots or aims, and a second on the same place or target confirms.
   * @param {Point} place
   * @param {string | null} piece
   */
  tap(place, piece) {
    const { intent, lifted } = this;
    if (lifted) {
      this.intend(null);
      return this.session.act("/overrule", { path: `${lifted.id}.at`, value: place });
    }
    const among = choicesAt(this.view, place, piece, this.map, intent);
    const again = intent && among.some(({ command }) => command === intent.chosen.command);
    if (again && legal(intent.chosen)) return this.give(intent.chosen);
    this.selected = among.some(legal) ? null : piece;
    this.intend(among.length > 0 ? { chosen: among[0], among } : null);
  }

  /** @param {string} eyes */
  seeAs(eyes) {
    this.params.set("seat", eyes);
    history.replaceState(null, "", `#/battle?${this.params}`);
    this.replay.stop();
    this.session.seeAs(eyes).catch(complain);
  }
}
