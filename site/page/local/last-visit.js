/** What a screen was last answered, so that a later visit can show it while the engine starts. */
import { named } from "./names.js";
import { PACKS } from "./release.js";

/** Any other request but a GET may change the house tables, so a new route is safe without being named here. */
const LEAVES_THE_HOUSE = /^api\/v1\/(battles|records|rulings|tidied|sweeps|dice)\b/;

const cacheName = (/** @type {boolean} */ housed) => named(housed ? "housed-answers" : "answers");
const addressOf = (/** @type {string} */ key) =>
  new URL(`last-visit/${encodeURIComponent(key)}`, import.meta.url);

/**
 * It is only a convenience, so a full disk is no matter.
 * @param {string} key
 * @param {unknown} answers
 */
export function remember(key, answers, housed = false) {
  const kept = new Response(JSON.stringify({ release: PACKS.adjudge.address, answers }));
  caches
    .open(cacheName(housed))
    .then((cache) => cache.put(addressOf(key), kept))
    .catch(() => {});
}

/**
 * Another release's answers may have another shape, so they do not serve.
 * @param {string} key
 */
export async function recall(key, housed = false) {
  const kept = await caches
    .match(addressOf(key), { cacheName: cacheName(housed) })
    .then((response) => response?.json())
    .catch(() => {});
  return kept?.release === PACKS.adjudge.address ? kept.answers : undefined;
}

/**
 * Forget the answers that this request could outdate.
 * @param {string | undefined} method
 * @param {string} address
 */
export async function forgetOutdated(method, address) {
  if (method !== "GET" && !LEAVES_THE_HOUSE.test(address))
    await caches.delete(cacheName(true)).catch(() => {});
}
