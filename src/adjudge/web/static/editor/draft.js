/** The scenario in the editor. Until it is saved, this browser keeps it, apart from every other draft. */

import { api } from "../api/client.js";
import { Undoable } from "../forms/undo.js";
import { withGoalsFollowing } from "./goal-names.js";
import { ask } from "../ui/questions.js";
import { StoredDraft, DraftStore } from "../ui/stored-drafts.js";

/**
 * @typedef {object} Kept
 * @property {any} data
 * @property {string | null} name Of the scenario which this was opened from, or last saved as.
 * @property {boolean} unsaved
 * @property {any} [was] That scenario as the server then had it.
 * @property {Record<string, string>} [design] The text in the game designer that this is the map of.
 * @property {string} [id] Of the draft in this browser.
 * @property {number} [at] When it was last changed.
 */

const DRAFTS = new DraftStore("adjudge.draft");

/** @returns {Kept | null} */
export function keptDraft(/** @type {string} */ id) {
  return DRAFTS.get(id);
}

/**
 * A kept draft as a scenario, with names in its goals, and its map.
 * @returns {Promise<import("#answers").ScenarioPreview>}
 */
export async function finishedDraft(/** @type {string} */ id) {
  const data = keptDraft(id)?.data;
  if (!data) throw new Error("That draft has been saved or discarded.");
  return api("POST", "/previews", { data });
}

/**
 * Those with changes that are not saved, the latest first.
 * @returns {(Kept & {id: string})[]}
 */
export function keptDrafts() {
  return DRAFTS.all().filter(({ unsaved }) => unsaved);
}

export function forgetDraft(/** @type {string} */ id) {
  DRAFTS.forget(id);
}

export class Draft extends Undoable {
  #place;
  #saving = Promise.resolve(false);

  /**
   * @param {Kept} kept
   * @param {() => void} changed
   */
  constructor({ data, name, unsaved, was, design, id }, changed) {
    super(data, changed);
    this.name = name;
    this.was = was;
    this.design = design;
    this.saved = unsaved ? null : data;
    this.#place = new StoredDraft(DRAFTS, id);
  }

  get id() {
    return this.#place.id;
  }

  get unsaved() {
    return this.data !== this.saved;
  }

  /** Whether saving replaces a scenario. One that came with a game is never written over. */
  get replaces() {
    return Boolean(this.name?.startsWith("saved/"));
  }

  /**
   * The part of an address that leads back to this.
   * @returns {Record<string, string>}
   */
  get link() {
    return this.unsaved ? { draft: this.id } : { scenario: this.name ?? "" };
  }

  /** @override */
  change(/** @type {any} */ data) {
    super.change(withGoalsFollowing(this.data, data));
  }

  /** With `anyway`, it is kept even if it is saved, for another screen to take up. */
  keep(anyway = false) {
    const { data, name, was, design } = this;
    this.#place.put(this.unsaved || anyway ? { data, name, was, design, unsaved: true } : null);
  }

  /** Gives whether it was saved. One at a time, so that a double tap does not save two copies. */
  save(asNew = false) {
    const write = async () => {
      const { data } = this;
      const answer = await (this.replaces && !asNew ? this.#replace(data) : create(data));
      if (!answer) return false;
      [this.name, this.was, this.saved] = [answer.name, answer.data, data];
      return true;
    };
    return (this.#saving = this.#saving.then(write, write));
  }

  async #replace(/** @type {any} */ data) {
    const route = `/scenarios/${this.name}`;
    try {
      // A draft that does not know what it began from may be older than what is saved.
      return await api("PUT", route, { data, was: this.was ?? {} });
    } catch (error) {
      const { status, message } = /** @type {any} */ (error);
      if (status === 404) return create(data); // it has been deleted since
      if (status !== 409) throw error;
      const [both, mine] = ["Keep both", "Replace it with this"];
      const answer = await ask("There is a newer version", [message], both, mine);
      return answer && (answer === both ? create(data) : api("PUT", route, { data }));
    }
  }
}

function create(/** @type {any} */ data) {
  return api("POST", "/scenarios", { data });
}
