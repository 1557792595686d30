/** One browser's link to a battle: the latest snapshot, the whole log, and the way to give orders. */
import { api, ApiError, masterToken, ROOT } from "../lib/api.js";
import { complain } from "../lib/dom.js";
import { peopleOf } from "../lib/players.js";
import { askForDice } from "./dice.js";

/** @import { LogLine, Seat, Snapshot, View } from "../lib/types.js" */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(online: boolean) => void} linked
 * @property {(message: string) => void} gone
 */

const RETRY = 1000;
/** The server pings more often than this, so a longer silence is a dead connection. */
const SILENCE = 40_000;

/** @param {Snapshot} snapshot */
const gist = (snapshot) => JSON.stringify({ ...snapshot, view: snapshot.view.seat, since: 0, log: [] });

export class Session {
  /** @type {LogLine[]} */
  log = [];
  /**
   * The sides that the game master has handed over whole.
   * @type {(string | null)[]}
   */
  #invited = [];
  /** @type {EventSource | null} */
  #stream = null;
  #timer = 0;
  #busy = false;
  #closing = new AbortController();

  /**
   * @param {string} id
   * @param {string | null} token a seat's; without one, this is the game master
   * @param {string} eyes the seat that the game master sees as, or "" for whichever is theirs
   */
  static async join(id, token, eyes) {
    const first = await api("GET", `/battles/${encodeURIComponent(id)}`, undefined, token ?? masterToken());
    const session = new Session(id, token ?? masterToken(), first);
    if (first.you.master) await session.seats().then(() => session.seeAs(eyes));
    return session;
  }

  /**
   * @param {string} id
   * @param {string | null} token
   * @param {Snapshot} snapshot
   */
  constructor(id, token, snapshot) {
    this.root = `/battles/${encodeURIComponent(id)}`;
    this.token = token;
    this.snapshot = snapshot;
    this.log = snapshot.log;
    this.eyes = "";
    /** @type {Listener | null} */
    this.listener = null;
  }

  /** @param {Listener} listener */
  follow(listener) {
    const { signal } = this.#closing;
    this.listener = listener;
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => listener.linked(false), { signal });
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#stream?.close();
    clearTimeout(this.#timer);
  }

  /**
   * A request about this battle.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  ask(method, path, body, seat = this.snapshot.view.seat) {
    return api(method, `${this.root}${path}?${this.#query(seat)}`, body, this.token);
  }

  /**
   * Answers the version on the screen, asking for real dice as the server needs them.
   * @param {"/orders" | "/undo" | "/overrule"} path
   * @param {{command?: string} & Record<string, unknown>} body
   * @param {(error: Error) => void} failed
   * @returns {Promise<boolean>} whether it was done
   */
  async act(path, body, failed = complain) {
    if (this.#busy) return false;
    this.#busy = true;
    let answered = this.snapshot;
    /** @type {(dice?: number[]) => Promise<Snapshot | null>} */
    const send = (dice) =>
      this.ask("POST", path, { ...body, version: answered.version, dice }).catch(async (error) => {
        if (!error.body.dice) throw error;
        const faces = await askForDice(error.body.dice);
        if (this.#untouched(body.command, answered, error.body.dice.purpose)) answered = this.snapshot;
        return faces && send([...(dice ?? []), ...faces]);
      });
    try {
      const snapshot = await send();
      if (snapshot) await this.#take(snapshot);
      return snapshot !== null;
    } catch (error) {
      failed(/** @type {Error} */ (error));
      // A stale order means that this screen has fallen behind.
      if (error instanceof ApiError && error.status === 409) await this.#catchUp();
      return false;
    } finally {
      this.#busy = false;
    }
  }

  /**
   * Whether an order is just as it was, though shipmates have given theirs while its dice were rolled.
   * @param {string | undefined} command
   * @param {Snapshot} then
   * @param {string} purpose what the dice are for, which is also how the log begins that roll's line
   */
  #untouched(command, then, purpose) {
    const [before, now] = [then, this.snapshot].map(({ view: { round, phase, acting, orders } }) => {
      const offer = orders.find((each) => each.command === command);
      return offer?.ruling && JSON.stringify([round, phase, acting, offer]);
    });
    const rolled = this.log.some(({ number, text }) => number > then.version && text.startsWith(purpose));
    return Boolean(before) && before === now && !rolled;
  }

  /** @param {Partial<Pick<Snapshot, "bots" | "paused" | "pace">> & {real_dice?: boolean}} changes */
  control(changes) {
    return this.ask("PATCH", "", changes).then((snapshot) => this.#take(snapshot), complain);
  }

  /** @returns {Promise<{seats: Seat[], lan: boolean}>} */
  async seats() {
    const answer = await this.ask("GET", "/seats");
    this.#invited = answer.seats.flatMap((/** @type {Seat} */ seat) => (seat.pieces.length ? [] : seat.side));
    return answer;
  }

  /** @param {string} eyes */
  async seeAs(eyes) {
    this.eyes = eyes;
    await this.#take(this.snapshot);
  }

  /** @type {(version: number) => Promise<View>} */
  viewAt(version) {
    return this.ask("GET", `/views/${version}`);
  }

  /**
   * Unless they choose otherwise, a game master sees as the side that they play, by turns if it is several.
   * @param {Snapshot} snapshot
   */
  #seatFor({ you, bots, view }) {
    if (!you.master) return view.seat;
    if (this.eyes) return this.eyes;
    const people = peopleOf(view.sides, bots);
    const own = people.filter((side) => !this.#invited.includes(side));
    const nobody = people.length > 0 ? "spectator" : "referee";
    return [view.acting?.side, view.seat, ...own].find((side) => side && own.includes(side)) ?? nobody;
  }

  /** @param {string} seat */
  #query(seat) {
    return new URLSearchParams(this.snapshot.you.master ? { seat } : {});
  }

  /** @param {Snapshot} offered */
  async #take(offered) {
    if (offered.view.seat !== this.snapshot.view.seat) return;
    const seat = this.#seatFor(offered);
    const turned = seat !== offered.view.seat;
    /** @type {Snapshot} */
    const snapshot = turned ? await this.ask("GET", "", undefined, seat) : offered;
    // An order's answer and its event say the same, and drawing twice would close an open list.
    const repeated = gist(snapshot) === gist(this.snapshot);
    if (repeated || snapshot.version < this.snapshot.version || this.#closing.signal.aborted) return;
    this.snapshot = snapshot;
    this.log = [...this.log.filter(({ number }) => number < snapshot.since), ...snapshot.log];
    this.listener?.changed();
    if (turned && this.listener) this.#connect();
  }

  #catchUp() {
    return this.ask("GET", "").then((snapshot) => this.#take(snapshot), complain);
  }

  /** @param {number} wait */
  #connectAfter(wait) {
    clearTimeout(this.#timer);
    if (!this.#closing.signal.aborted) this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #connect() {
    if (this.#closing.signal.aborted) return;
    const query = this.#query(this.snapshot.view.seat);
    query.set("token", this.token ?? "");
    query.set("since", String(this.snapshot.version + 1));
    this.#stream?.close();
    const stream = (this.#stream = new EventSource(`${ROOT}${this.root}/events?${query}`));
    this.#connectAfter(SILENCE);
    stream.addEventListener("ping", () => this.#connectAfter(SILENCE));
    stream.addEventListener("gone", ({ data }) => this.#end(JSON.parse(data).message));
    stream.onmessage = ({ data }) => {
      this.#connectAfter(SILENCE);
      this.listener?.linked(true);
      this.#take(JSON.parse(data)).catch(() => this.#connectAfter(RETRY));
    };
    stream.onerror = () => {
      // A stream does not say why it was turned away, so a plain request has to.
      if (stream.readyState === EventSource.CLOSED) {
        this.ask("GET", "").catch(
          ({ status, message }) => [401, 403, 404].includes(status) && this.#end(message),
        );
      }
      stream.close();
      this.listener?.linked(false);
      this.#connectAfter(RETRY);
    };
  }

  /** @param {string} message */
  #end(message) {
    this.close();
    this.listener?.gone(message);
  }
}
