/** Long work on the server: starting it, following it, and stopping it when nobody is looking. */

import { api } from "../api/client.js";
import { fill, h } from "../ui/dom.js";

/** @import { Job } from "#answers" */

/** Seconds. The server does the waiting, since a tab in the background has its timers slowed. */
const WAIT = 0.4;
/** Seconds of silence after which the server stops by itself: a tab that is closed cannot tell it to. */
const LEASE = 6;

export const count = (/** @type {number} */ number) => number.toLocaleString("en");

/** One screen's jobs. The server runs one at a time, so whatever `data-starts` one is off meanwhile. */
export class Jobs {
  /** @type {string | null} */
  #running = null;
  #wanted = false;

  constructor(/** @type {HTMLElement} */ screen) {
    this.screen = screen;
  }

  stop = () => {
    this.#wanted = false;
    if (this.#running) api("DELETE", `/simulations/${this.#running}`).catch(() => {});
  };

  /**
   * Shows progress in `place`, with what `soFar` makes of each early result. Gives the job once it has ended.
   * @param {string} route
   * @param {object} body
   * @param {HTMLElement} place
   * @param {(result: any) => import("../ui/dom.js").Child} [soFar]
   * @returns {Promise<Omit<Job, "result"> & {result: any}>} the route says which kind of result
   */
  async run(route, body, place, soFar) {
    const meter = h("progress", { "aria-label": "Battles fought" });
    const [fought, early] = [h("p", { class: "muted" }, "Setting up…"), h("div", { class: "so-far stack" })];
    const stop = h("button", { type: "button", onclick: this.stop }, "Stop");
    const head = h("h2", {}, "The bots are fighting");
    fill(
      place,
      h(
        "section",
        { class: "card stack" },
        head,
        meter,
        h("div", { class: "card-head" }, fought, stop),
        early,
      ),
    );
    place.scrollIntoView({ block: "nearest" });
    this.#wanted = true;
    this.#offerStarts(false);
    try {
      /** @type {Job} */
      let job = await api("POST", route, { ...body, lease: LEASE });
      this.#running = job.id;
      while (job.state === "running") {
        if (!this.#wanted || !this.screen.isConnected) return await api("DELETE", `/simulations/${job.id}`);
        if (job.done) {
          const [done, total, battles] = stageOf(job);
          [meter.max, meter.value] = [total, done];
          fill(fought, `${count(done)} of ${count(total)} ${battles} fought`);
        }
        if (job.result && soFar) fill(early, soFar(job.result));
        job = await api("GET", `/simulations/${job.id}?wait=${WAIT}`);
      }
      // What it had found by then may be anything but the answer.
      if (job.state === "failed" && job.message) throw new Error(job.message);
      return job;
    } finally {
      this.#running = null;
      this.#offerStarts(true);
    }
  }

  #offerStarts(/** @type {boolean} */ offered) {
    for (const button of this.screen.querySelectorAll("[data-starts]"))
      button.toggleAttribute("disabled", !offered);
  }
}

/**
 * The admirals' few battles come last and take most of the time, so they are counted apart.
 * @param {Job} job
 * @returns {[number, number, string]}
 */
function stageOf({ done, total, result }) {
  const [slow, left] = [result && "admirals" in result ? result.admirals.asked : 0, total - done];
  return slow > 0 && left <= slow
    ? [slow - left, slow, "slower admirals' battles"]
    : [done, total, "battles"];
}

/** Why a job gave no answer. */
export function excuse(/** @type {Job} */ job) {
  return job.state === "stopped"
    ? notice("Stopped.")
    : notice(job.message || "Every battle broke down on a fault.", "error");
}

export function notice(/** @type {string} */ words, look = "muted") {
  return h("p", { class: `card waiting ${look}`, role: "status" }, words);
}

export function faults(/** @type {number} */ failed) {
  return (
    failed > 0 &&
    h("p", { class: "error" }, `${count(failed)} more broke down on a fault, and are not counted.`)
  );
}

/** Puts an answer on the screen, and the reader at its heading. */
export function present(
  /** @type {HTMLElement} */ place,
  /** @type {import("../ui/dom.js").Child} */ answer,
) {
  fill(place, answer);
  place.querySelector("h2")?.focus({ preventScroll: true });
  place.firstElementChild?.scrollIntoView({ block: "nearest" });
}
