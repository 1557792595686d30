/**
 * Items by their key, in the order met. Televisions lack `Map.groupBy`.
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * "Ann, Bo and Cy".
 * @param {string[]} words
 */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/**
 * A saved copy often has the title of the scenario that it came from.
 * @param {{title: string, saved?: boolean, design?: {house?: string}}} scenario
 */
export const titleInList = ({ title, saved, design }) =>
  saved || design?.house ? `${title} (yours)` : title;
