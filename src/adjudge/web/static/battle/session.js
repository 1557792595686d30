/** One browser's link to a battle: the latest snapshot, the whole log, and the way to give orders. */
import { api, masterToken, sitDown, stream } from "../api/client.js";
import { complain } from "../ui/dom.js";
import { released } from "../ui/presses.js";
import { Feed } from "./feed.js";
import { isUnnamedWait } from "./turn/status.js";

/** @import { LogLine, Snapshot } from "#answers" */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(online: boolean) => void} linked
 * @property {(tries: number) => void} sending 0 once there is an answer
 * @property {(message: string) => void} gone
 */
/** @typedef {Partial<Pick<Snapshot, "bots" | "paused" | "pace" | "plays" | "own_dice">>} Controls */

/** The milliseconds to wait for an answer, and before an order that got none is sent again. */
const [PATIENCE, RETRY_MS] = [8000, 500];
const TRIES = 3;
const NEWS_WAITS_MS = 1000;

/** @param {Snapshot} snapshot */
const fingerprint = (snapshot) => JSON.stringify({ ...snapshot, since: 0, log: [] });

/** Whose versions a snapshot counts. A side counts only what it saw. */
const viewpointKey = (/** @type {Snapshot} */ { view, plays }) => JSON.stringify([view.seat, plays]);

/** @type {(viewpoint: string) => Record<string, string>} */
const seeing = (viewpoint) => ({ lean: "true", ...(viewpoint ? { seat: viewpoint } : { role: "true" }) });

export class Session {
  /** @type {Listener | null} */
  listener = null;
  /** @type {Feed | null} */
  #feed = null;
  /** The versions whose answers are on their way. */
  #answering = new Set();
  /** News of a deed can outrun its answer. It waits a little, so that no tool is still busy with what is drawn. */
  #answered = Promise.resolve();
  /** The snapshot as it came, before a lean view's gaps were filled. */
  #fingerprint = "";

  /**
   * @param {string} id
   * @param {string | null} token a seat's; without one, this is the game master
   * @param {string} viewpoint whose knowledge the game master asks to see, or "" for their own
   */
  static async join(id, token, viewpoint) {
    const [root, key] = [`/battles/${encodeURIComponent(id)}`, token ?? masterToken()];
    const first = await api("GET", `${root}?${new URLSearchParams(seeing(viewpoint))}`, undefined, key);
    if (token) sitDown(token);
    return new Session(root, key, viewpoint, first);
  }

  /**
   * @param {string} root
   * @param {string | null} token
   * @param {string} viewpoint
   * @param {Snapshot} snapshot
   */
  constructor(root, token, viewpoint, snapshot) {
    this.root = root;
    this.token = token;
    this.viewpoint = viewpoint;
    this.snapshot = snapshot;
    this.#fingerprint = fingerprint(snapshot);
    /** @type {LogLine[]} */
    this.log = snapshot.log;
  }

  /** Asks for the lines that this screen lacks. During a wait that names nobody, the last moment can gain some. */
  get #news() {
    const { view, moment, version } = this.snapshot;
    return { since: String(isUnnamedWait(view) ? moment : version + 1) };
  }

  /** @param {Listener} listener */
  follow(listener) {
    this.listener = listener;
    this.#feed = new Feed({
      listen: (signal) => stream(this.#address(`${this.root}/events`, this.#news), this.token, signal),
      catchUp: () => this.#catchUp(this.#news.since),
      take: (snapshot) => this.#answered.then(() => this.#take(snapshot)),
      linked: listener.linked,
      gone: listener.gone,
    });
  }

  close() {
    this.#feed?.close();
    this.listener = null;
  }

  /**
   * A request about this battle.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Record<string, string>} [query]
   */
  ask(method, path, body, query) {
    const address = this.#address(this.root + path, query);
    return api(method, address, body, this.token, AbortSignal.timeout(PATIENCE));
  }

  /**
   * Answers the version on the screen.
   * @param {string} path such as "/orders"
   * @param {Record<string, any>} asked
   * @param {(error: Error) => void} failed
   * @returns {Promise<boolean>} whether it was taken
   */
  async act(path, asked, failed = complain) {
    const body = { version: this.snapshot.version, ...asked };
    if (this.#answering.has(body.version)) return false;
    this.#answering.add(body.version);
    const answer = this.#send(path, body).then((snapshot) => this.#takeAnswer(snapshot));
    this.#answered = new Promise((resolve) => {
      setTimeout(resolve, NEWS_WAITS_MS);
      answer.then(resolve, () => resolve());
    });
    try {
      await answer;
      return true;
    } catch (/** @type {any} */ error) {
      failed(error);
      // A stale order means that this screen has fallen behind.
      if (error.status === 409) await this.#catchUp().catch(complain);
      return false;
    } finally {
      this.#answering.delete(body.version);
      this.listener?.sending(0);
    }
  }

  /**
   * Sends again if no answer comes. That is safe, since the server takes one answer to a version.
   * @param {string} path
   * @param {object} body
   * @returns {Promise<Snapshot>}
   */
  async #send(path, body) {
    for (let tries = 1; ; tries++) {
      this.listener?.sending(tries);
      try {
        return await this.ask("POST", path, body, this.#news);
      } catch (/** @type {any} */ error) {
        if (error.status === 409 && tries > 1)
          error.message = "The answer was lost on its way. The log shows what was done.";
        if (error.status !== 0 || tries === TRIES) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /**
   * Adds to the log what answers no version, such as talk. It is sent only once, or it might be said twice.
   * @param {string} path
   * @param {object} body
   * @returns {Promise<Snapshot>}
   */
  async remark(path, body) {
    const snapshot = await this.ask("POST", path, body, this.#news);
    await this.#takeAnswer(snapshot);
    return snapshot;
  }

  /** @param {Controls} changes */
  control(changes) {
    return this.ask("PATCH", "", changes, this.#news).then((snapshot) => this.#take(snapshot), complain);
  }

  /** @param {string} viewpoint */
  async seeAs(viewpoint) {
    this.viewpoint = viewpoint;
    this.#feed?.renew();
    await this.#catchUp();
  }

  /** @type {(path: string, query?: Record<string, string>) => string} */
  #address(path, query) {
    return `${path}?${new URLSearchParams({ ...seeing(this.viewpoint), ...query })}`;
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {Promise<void>}
   */
  async #take(snapshot) {
    await released();
    // A backup has taken the battle's place, so that its versions are no longer the ones on this screen.
    if (snapshot.restored !== this.snapshot.restored) return location.reload();
    // Another viewpoint has another log.
    const isCountedAlike = viewpointKey(snapshot) === viewpointKey(this.snapshot);
    if (!isCountedAlike && snapshot.since > 0) return this.#catchUp();
    if (isCountedAlike && snapshot.version < this.snapshot.version) return;
    const log = [...this.log.filter(({ number }) => number < snapshot.since), ...snapshot.log];
    // An order's answer and its event say the same, and drawing twice would close an open list.
    const said = fingerprint(snapshot);
    if (said === this.#fingerprint && log.length === this.log.length) return;
    [this.snapshot, this.#fingerprint, this.log] = [snapshot, said, log];
    this.listener?.changed();
  }

  /**
   * A hidden move makes no new version, so an answer may be older than an event that has the same one.
   * @param {Snapshot} answer
   */
  #takeAnswer(answer) {
    const isOvertaken = answer.version === this.snapshot.version && isUnnamedWait(answer.view);
    return isOvertaken ? this.#catchUp(String(answer.moment)) : this.#take(answer);
  }

  async #catchUp(since = "0") {
    await this.#take(await this.ask("GET", "", undefined, { since }));
  }
}
