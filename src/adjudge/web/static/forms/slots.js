/** A slot is one place in a document that a control reads and writes. */

import { isGroup } from "./shapes.js";

/**
 * @typedef {object} Slot
 * @property {(string|number)[]} path
 * @property {() => any} get
 * @property {(value: any) => void} set With `undefined`, the value is no longer given.
 */

/**
 * The slot of a whole document.
 * @param {any} value
 * @returns {Slot}
 */
export function holding(value) {
  return {
    path: [],
    get: () => value,
    set(next) {
      value = next;
    },
  };
}

/**
 * The slot of one field of a group, or one item of a list. Nothing is changed in place.
 * A group that is left with nothing in it goes too, unless it is to be kept.
 * @returns {Slot}
 */
export function within(/** @type {Slot} */ parent, /** @type {string|number} */ key, keep = true) {
  return {
    path: [...parent.path, key],
    get: () => parent.get()?.[key],
    set(value) {
      const old = parent.get();
      /** @type {any} */
      const next = typeof key === "number" ? [...(old ?? [])] : { ...(isGroup(old) ? old : {}) };
      if (value !== undefined) next[key] = value;
      else if (typeof key === "number") next.splice(key, 1);
      else delete next[key];
      parent.set(keep || Object.keys(next).length ? next : undefined);
    },
  };
}

/** @returns {Slot} */
export function slotAt(/** @type {Slot} */ root, /** @type {(string|number)[]} */ path) {
  return path.reduce((slot, key) => within(slot, key), root);
}

/** Add an item to the end of a list, and give its slot. */
export function append(/** @type {Slot} */ list, /** @type {any} */ item) {
  const slot = within(list, list.get()?.length ?? 0);
  slot.set(item);
  return slot;
}

/**
 * Each value that is not a group, with its path.
 * @returns {[string[], any][]}
 */
export function leaves(/** @type {any} */ value, /** @type {string[]} */ path = []) {
  if (!isGroup(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, each]) => leaves(each, [...path, key]));
}

/**
 * One value laid over another, as the server does it: groups merge, and all else is replaced.
 * @returns {any}
 */
export function merged(/** @type {any} */ base, /** @type {any} */ changes) {
  if (!isGroup(base) || !isGroup(changes)) return changes ?? base;
  const laid = Object.keys(changes).map((key) => [key, merged(base[key], changes[key])]);
  return { ...base, ...Object.fromEntries(laid) };
}
