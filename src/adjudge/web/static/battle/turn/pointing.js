/** What a tap on the map does, and a mouse that rests on a piece. */
import { lacksOrdersAt } from "../on-demand.js";
import { choicesAt, legal } from "./choices.js";
import { Tip } from "./tip.js";

const DWELL = 120; // milliseconds

export class Pointing {
  tip = new Tip();
  /** @type {string | null} */
  #hovered = null;

  /** @param {import("../screen.js").BattleScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /**
   * One tap plots or aims, and a second on the same place or target confirms.
   * @param {import("#answers").Point} place
   * @param {string | null} piece
   * @returns {unknown}
   */
  tap(place, piece) {
    const { screen } = this;
    const { view, choosing, panel, pieces, replay } = screen;
    const { inHand, lifted } = choosing;
    if (!replay.view && panel.takesTaps) return panel.tap(place, piece);
    if (lifted) {
      choosing.intend(null);
      if (!replay.view) screen.session.act("/overrule", { path: `${lifted.id}.at`, value: place });
      return;
    }
    if (piece && lacksOrdersAt(view, piece)) {
      screen.onDemand
        .orders(view, piece)
        .then((came) => came && view === screen.view && this.tap(place, piece));
      return;
    }
    const among = choicesAt(view, place, piece, screen.map, inHand);
    const again = inHand && among.some(({ command }) => command === inHand.chosen.command);
    if (again && legal(inHand.chosen)) return choosing.give(inHand.chosen, inHand.overruling);
    pieces.selected = among[0]?.at ? null : piece;
    choosing.intend(among.length > 0 ? { chosen: among[0], among } : null);
    if (piece && among.length === 0) pieces.showCard();
  }

  /** @param {string | null} piece */
  hover(piece) {
    const { screen } = this;
    const { view, map, panel, choosing, onDemand } = screen;
    this.#hovered = piece;
    this.tip.show(map, view, panel.takesTaps || piece === choosing.inHand?.chosen.target ? null : piece);
    if (!piece || !lacksOrdersAt(view, piece)) return;
    // A mouse that is only passing over asks for nothing.
    const isStill = () => this.#hovered === piece && screen.view === view;
    setTimeout(
      async () => isStill() && (await onDemand.orders(view, piece)) && isStill() && this.hover(piece),
      DWELL,
    );
  }
}
