/** What stands between a visitor and the engine: its download, its failure, or a full disk. */
import { fill, h } from "../ui/dom.js";
import { PACKS } from "./release.js";

/** @import { Status } from "./names.js" */

const TOTAL = Object.values(PACKS).reduce((sum, { size }) => sum + size, 0);
const banner = /** @type {HTMLElement} */ (document.getElementById("engine"));
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
let shown = "";

/** @param {Status} status */
export function showStatus({ stage, loaded = 0, message, full }) {
  const state = JSON.stringify([stage, loaded, full]);
  if (state === shown) return;
  shown = state;
  document.body.dataset.engine = stage;
  banner.hidden = stage === "ready" && !full;
  if (stage === "failed") fill(banner, failure(message));
  else if (stage === "ready") fill(banner, full && fullDisk());
  else if (stage === "starting") fill(banner, progress("Starting Adjudge…"));
  // From the browser's own copy it takes a moment, and is no download.
  else if (navigator.serviceWorker?.controller) fill(banner, progress("Starting Adjudge…"));
  else fill(banner, progress(`Downloading Adjudge: ${megabytes(loaded)} of ${megabytes(TOTAL)} MB`, loaded));
}

/** @type {(words: string, loaded?: number) => import("../ui/dom.js").Children} */
function progress(words, loaded) {
  return [
    h("strong", {}, words),
    h("progress", { max: TOTAL, value: loaded, "aria-label": words }),
    h("p", { class: "muted" }, "It runs in this browser, and nothing that you do here leaves it."),
  ];
}

/** @param {string} [message] */
function failure(message) {
  return [
    h("strong", { role: "alert" }, "Adjudge could not start"),
    h("p", {}, message),
    h("div", {}, h("button", { onclick: () => location.reload() }, "Try again")),
  ];
}

function fullDisk() {
  return [
    h("strong", { role: "alert" }, "This browser's storage is full"),
    h(
      "p",
      {},
      "The last change was not made. All before it is kept, and can still be downloaded. Free some space on this device to go on.",
    ),
    h("div", {}, h("button", { onclick: () => (banner.hidden = true) }, "Close")),
  ];
}
