/** Typed work that this browser keeps, each piece apart from every other. */

import { toast } from "./dom.js";

/** The drafts of one kind. Each comes back with its `id`, and the time `at` which it was last changed. */
export class DraftStore {
  constructor(/** @type {string} */ prefix) {
    this.prefix = prefix;
  }

  /** @returns {any} */
  get(/** @type {string} */ id) {
    const kept = JSON.parse(localStorage.getItem(this.prefix + id) ?? "null");
    return kept && { ...kept, id };
  }

  /** The latest first. */
  all() {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(this.prefix) ? (this.get(key.slice(this.prefix.length)) ?? []) : []))
      .sort((one, other) => (other.at ?? 0) - (one.at ?? 0));
  }

  forget(/** @type {string} */ id) {
    localStorage.removeItem(this.prefix + id);
  }
}

/** Where one tab keeps one draft. */
export class StoredDraft {
  #shelf;
  /** What this tab last read or wrote there. */
  #seen;

  constructor(/** @type {DraftStore} */ shelf, id = freshId()) {
    this.#shelf = shelf;
    this.id = id;
    this.#seen = this.#stored();
  }

  /** @param {object | null} draft null when there is nothing left to keep */
  put(draft) {
    // Another tab has carried on with the same draft, so from here they are two.
    if (this.#stored() !== this.#seen) this.id = freshId();
    try {
      if (!draft) this.#shelf.forget(this.id);
      else localStorage.setItem(this.#shelf.prefix + this.id, JSON.stringify({ ...draft, at: Date.now() }));
    } catch {
      toast("This browser has no room to keep the draft. Save it before you leave.");
    }
    this.#seen = this.#stored();
  }

  #stored() {
    return localStorage.getItem(this.#shelf.prefix + this.id);
  }
}

function freshId() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}
