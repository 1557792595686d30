/** What a screen was last answered, so that a later visit can show it while the engine starts. */
import { named } from "./names.js";
import { PACKS } from "./release.js";

const CACHE = named("answers");
const addressOf = (/** @type {string} */ screen) => new URL(`last-visit/${screen}`, import.meta.url);

/**
 * It is only a convenience, so a full disk is no matter.
 * @param {string} screen
 * @param {unknown} answers
 */
export function remember(screen, answers) {
  const kept = new Response(JSON.stringify({ release: PACKS.adjudge.address, answers }));
  caches
    .open(CACHE)
    .then((cache) => cache.put(addressOf(screen), kept))
    .catch(() => {});
}

/**
 * Another release's answers may have another shape, so they do not serve.
 * @param {string} screen
 */
export async function recall(screen) {
  const kept = await caches
    .match(addressOf(screen), { cacheName: CACHE })
    .then((response) => response?.json())
    .catch(() => {});
  return kept?.release === PACKS.adjudge.address ? kept.answers : undefined;
}
