/** What a lean view of a large battle leaves out. Each part is asked for once, and put in its place. */
import { complain } from "../ui/dom.js";

/** @import { LogLine, Piece, Ruling, View } from "#answers" */

/** @type {(view: View, piece: string | null | undefined) => boolean} */
export const lacksOrdersAt = (view, piece) => Object.hasOwn(view.more_orders ?? {}, piece ?? "");

/**
 * The pieces that have a legal order among those left out.
 * @param {View} view
 */
export const fartherTargets = (view) =>
  view.pieces.filter(({ id }) => lacksOrdersAt(view, id) && view.more_orders?.[id]);

export class OnDemand {
  /** @type {WeakMap<View, Map<string, Promise<boolean>>>} */
  #asked = new WeakMap();
  #lastShown = { key: "", details: /** @type {string[]} */ ([]) };

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * Gives whether the view now has every order at a piece.
   * @param {View} view
   * @param {string} target
   */
  orders(view, target) {
    return this.#once(view, `orders ${target}`, async () => {
      const { version, orders } = await this.session.ask("GET", "/offers", undefined, { target });
      // Else a newer view is on its way.
      if (version !== view.version) return false;
      view.orders.push(...orders);
      delete view.more_orders?.[target];
      return true;
    });
  }

  /**
   * A piece with its details. Until they have come it keeps those that it last had, so its card does not jump.
   * @param {View} view
   * @param {Piece} piece
   * @param {() => void} came
   * @returns {Piece}
   */
  detailed(view, piece, came) {
    const key = `${view.seat} ${piece.id}`;
    if (piece.details) {
      this.#lastShown = { key, details: piece.details };
      return piece;
    }
    this.#once(view, `piece ${piece.id}`, async () => {
      const rest = await this.session.ask("GET", `/views/${view.version}/piece`, undefined, { id: piece.id });
      piece.details = rest.details;
      view.map.areas.push(...rest.areas);
      view.map.lines.push(...rest.lines);
      came();
      return true;
    });
    return { ...piece, details: key === this.#lastShown.key ? this.#lastShown.details : [] };
  }

  /**
   * The whole ruling of an abridged line of the log.
   * @param {LogLine} line
   * @returns {Promise<Ruling>}
   */
  async ruling(line) {
    /** @type {LogLine[]} */
    const lines = await this.session.ask("GET", `/log/${line.number}`);
    /** @type {(each: LogLine) => string} */
    const fingerprint = ({ text, piece, target, ruling }) =>
      JSON.stringify([text, piece, target, ruling?.result]);
    const ruling = lines.find((each) => fingerprint(each) === fingerprint(line))?.ruling;
    if (!ruling || !("steps" in ruling)) throw new Error("That line is no longer in the log.");
    return ruling;
  }

  /** @type {(view: View, what: string, fetch: () => Promise<boolean>) => Promise<boolean>} */
  #once(view, what, fetch) {
    const asked = this.#asked.get(view) ?? new Map();
    /** @param {Error} error */
    function fail(error) {
      asked.delete(what);
      complain(error);
      return false;
    }
    if (!asked.has(what)) asked.set(what, fetch().catch(fail));
    this.#asked.set(view, asked);
    return asked.get(what);
  }
}
