/**
 * News of a battle. A browser has six connections to a server for all its tabs, and orders need one too.
 * So only the few tabs in sight that were used last hold a stream, and the others ask now and then.
 * So does any tab behind a proxy that holds events back.
 */
import { followSeat } from "../ui/battle-links.js";
import { carrier } from "../api/client.js";

/**
 * @typedef {object} Reader
 * @property {(signal: AbortSignal) => ReturnType<typeof import("../api/client.js").stream>} listen
 * @property {() => Promise<unknown>} catchUp asks once
 * @property {(snapshot: import("#answers").Snapshot) => Promise<unknown>} take
 * @property {(online: boolean) => void} linked
 * @property {(message: string) => void} gone
 */

const STREAMS = 3;
const [RETRY, POLL, POLL_UNSEEN] = [1000, 1500, 5000];
/** The server pings more often than this, so a longer silence is a dead connection. */
const SILENCE = 40_000;
/** How long to wait for the rest of an event, and then how long to poll before trying a stream again. */
const [HELD_BACK, POLLING] = [2500, 120_000];
const SHUT_OUT = [401, 403, 404];

export class Feed {
  #name = Math.random();
  #tabs = new BroadcastChannel("adjudge.streams");
  /** The tabs that were used after this one. */
  #newer = new Set();
  /** @type {AbortController | null} */
  #stream = null;
  #timer = 0;
  #pollUntil = 0;
  #closing = new AbortController();

  /** @param {Reader} reader */
  constructor(reader) {
    const { signal } = this.#closing;
    this.reader = reader;
    this.#tabs.onmessage = ({ data }) => {
      this.#newer.add(data);
      if (this.#stream && !this.#mayStream) this.#connect();
    };
    document.addEventListener("visibilitychange", () => this.renew(), { signal });
    addEventListener("focus", () => this.#mayStream || this.renew(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    addEventListener("offline", () => carrier.networked && reader.linked(false), { signal });
    this.renew();
  }

  /** Connects afresh, since a phone that slept may hold a stream that is dead. */
  renew() {
    if (!document.hidden) {
      this.#newer.clear();
      this.#tabs.postMessage(this.#name);
    }
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#tabs.close();
    this.#stream?.abort();
    clearTimeout(this.#timer);
  }

  get #mayStream() {
    return !document.hidden && this.#newer.size < STREAMS && Date.now() >= this.#pollUntil;
  }

  /** @param {number} wait */
  #connectAfter(wait) {
    this.#after(wait, () => this.#connect());
  }

  /** @type {(wait: number, next: () => void) => void} */
  #after(wait, next) {
    clearTimeout(this.#timer);
    if (!this.#closing.signal.aborted) this.#timer = setTimeout(next, wait);
  }

  async #connect() {
    clearTimeout(this.#timer);
    this.#stream?.abort();
    this.#stream = null;
    if (this.#mayStream) return this.#listen();
    await this.#ask();
    if (!this.#stream) this.#connectAfter(document.hidden ? POLL_UNSEEN : POLL);
  }

  #ask() {
    return this.reader.catchUp().then(
      () => this.reader.linked(true),
      ({ status, body }) => (SHUT_OUT.includes(status) ? this.#end(body) : this.reader.linked(false)),
    );
  }

  async #listen() {
    const { signal } = (this.#stream = new AbortController());
    this.#expectMore();
    try {
      for await (const { events, more } of this.reader.listen(signal)) {
        if (signal.aborted) return;
        if (more) this.#expectMore();
        else this.#connectAfter(SILENCE);
        for (const { name, data } of events) {
          if (name === "gone") return this.#end(data);
          if (name !== "message") continue;
          this.reader.linked(true);
          this.reader.take(data).catch(() => this.#connectAfter(RETRY));
        }
      }
    } catch {
      // The plain request below finds out what is wrong.
    }
    if (signal.aborted) return;
    this.#connectAfter(SILENCE);
    await this.#ask();
    if (!signal.aborted) this.#connectAfter(RETRY);
  }

  /** The server sends an event at once, and each one whole. If the rest does not come, a proxy holds it. */
  #expectMore() {
    if (!carrier.networked) return this.#connectAfter(SILENCE);
    this.#after(HELD_BACK, () => {
      this.#pollUntil = Date.now() + POLLING;
      this.#connect();
    });
  }

  /** @param {{message: string, battle?: string}} why */
  #end({ message, battle }) {
    this.close();
    if (battle) followSeat(battle);
    else this.reader.gone(message);
  }
}
