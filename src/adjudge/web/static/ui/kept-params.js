/** What was filled in on a screen, which its tab remembers while it shows another. */

/**
 * `params`, or those last kept under this `key` if they lack the one that is `needed`.
 * @param {string} key
 * @param {URLSearchParams} params
 * @param {string} needed
 */
export function orKept(key, params, needed) {
  return params.has(needed)
    ? params
    : new URLSearchParams(sessionStorage.getItem(`adjudge.${key}`) ?? params);
}

/**
 * @param {string} key
 * @param {Record<string, string> | URLSearchParams} params
 */
export function keepParams(key, params) {
  sessionStorage.setItem(`adjudge.${key}`, String(new URLSearchParams(params)));
}
