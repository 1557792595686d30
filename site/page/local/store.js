/**
 * The engine's data folder, kept in IndexedDB. Files are cut into blocks, and a save writes those that have
 * changed in one transaction: so what is stored is always the folder as it stood at some moment.
 */
import { named } from "./names.js";

export const FOLDER = "/data";
const BLOCK = 32_768;
/** Nobody could get at what a restore sets aside here, so the page downloads it instead. */
const PASSED_OVER = [".", "..", "replaced"];

/** @typedef {{revision: number, sizes: Record<string, number>}} Contents */

/** Another tab saved since this one read, or the browser has cleared the storage. */
export class Overtaken extends Error {}

export class Store {
  /**
   * Each file as it was last looked at.
   * @type {Map<string, Uint8Array>}
   */
  #files = new Map();
  /**
   * The blocks of each file that differ from those stored.
   * @type {Map<string, Set<number>>}
   */
  #unsaved = new Map();
  revision = 0;
  #saving = Promise.resolve();

  /**
   * Makes the folder what is stored.
   * @param {any} disk Emscripten's file system
   */
  static async load(disk) {
    const opening = indexedDB.open(named("data"), 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("blocks");
    const store = new Store(disk, await answerOf(opening));
    await store.#read();
    return store;
  }

  /**
   * @param {any} disk
   * @param {IDBDatabase} database
   */
  constructor(disk, database) {
    this.disk = disk;
    this.database = database;
    database.onversionchange = () => database.close();
  }

  /** Leaves what has changed for the next real change to save, so that a full disk can still be read. */
  overlook() {
    this.#look();
  }

  /** Resolves once all that has changed is on disk. After one failure, every later save fails too. */
  save() {
    this.#saving = this.#saving.then(() => (this.#look() ? this.#write() : undefined));
    return this.#saving;
  }

  async #read() {
    const blocks = this.database.transaction("blocks").objectStore("blocks");
    const [keys, values] = await Promise.all([answerOf(blocks.getAllKeys()), answerOf(blocks.getAll())]);
    /** @type {Contents} */
    const { revision, sizes } = values[keys.indexOf("contents")] ?? { revision: 0, sizes: {} };
    this.revision = revision;
    for (const [name, size] of Object.entries(sizes)) this.#files.set(name, new Uint8Array(size));
    for (const [at, key] of keys.entries()) {
      if (Array.isArray(key)) this.#files.get(String(key[0]))?.set(values[at], Number(key[1]) * BLOCK);
    }
    this.disk.mkdirTree(FOLDER);
    for (const name of this.#names()) this.disk.unlink(`${FOLDER}/${name}`);
    for (const [name, bytes] of this.#files) {
      const path = `${FOLDER}/${name}`;
      this.disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.disk.writeFile(path, bytes);
    }
  }

  /** @returns {string[]} each file's path within the folder */
  #names(within = "") {
    /** @type {string[]} */
    const names = this.disk
      .readdir(`${FOLDER}/${within}`)
      .filter((/** @type {string} */ name) => !PASSED_OVER.includes(name));
    return names.flatMap((name) => {
      const isFolder = this.disk.isDir(this.disk.stat(`${FOLDER}/${within}${name}`).mode);
      return isFolder ? this.#names(`${within}${name}/`) : within + name;
    });
  }

  /** Notes the blocks that have changed since the last look, and says whether any has. */
  #look() {
    const names = this.#names();
    const gone = [...this.#files.keys()].filter((name) => !names.includes(name));
    let changed = gone.length > 0;
    for (const name of gone) {
      this.#files.delete(name);
      this.#unsaved.set(name, new Set());
    }
    for (const name of names) {
      const path = `${FOLDER}/${name}`;
      // A look sets the file's time to 0, and a write to now: two writes in one millisecond both show.
      if (this.disk.stat(path).mtime.getTime() === 0) continue;
      const [before, now] = [this.#files.get(name), this.disk.readFile(path)];
      const blocks = differing(before ?? new Uint8Array(), now);
      this.disk.utime(path, 0, 0);
      this.#files.set(name, now);
      if (blocks.length === 0 && before?.length === now.length) continue;
      this.#unsaved.set(name, new Set([...(this.#unsaved.get(name) ?? []), ...blocks]));
      changed = true;
    }
    return changed;
  }

  async #write() {
    const transaction = this.database.transaction("blocks", "readwrite", { durability: "strict" });
    const blocks = transaction.objectStore("blocks");
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    await Promise.all([done, answerOf(blocks.get("contents")).then((stored) => this.#put(blocks, stored))]);
    this.revision += 1;
    this.#unsaved.clear();
  }

  /**
   * @param {IDBObjectStore} blocks
   * @param {Contents} [stored]
   */
  #put(blocks, stored) {
    if ((stored?.revision ?? 0) !== this.revision) throw new Overtaken();
    try {
      for (const [name, numbers] of this.#unsaved) {
        const bytes = this.#files.get(name) ?? new Uint8Array();
        for (const number of numbers)
          blocks.put(bytes.slice(number * BLOCK, (number + 1) * BLOCK), [name, number]);
        blocks.delete(IDBKeyRange.bound([name, Math.ceil(bytes.length / BLOCK)], [name, Infinity]));
      }
      const sizes = Object.fromEntries([...this.#files].map(([name, bytes]) => [name, bytes.length]));
      blocks.put({ revision: this.revision + 1, sizes }, "contents");
    } catch (error) {
      blocks.transaction.abort();
      throw error;
    }
  }
}

/**
 * The numbers of the blocks of `now` that are not as they were.
 * @param {Uint8Array} before
 * @param {Uint8Array} now
 */
function differing(before, now) {
  const numbers = [];
  for (let start = 0; start < now.length; start += BLOCK) {
    const [old, fresh] = [before.subarray(start, start + BLOCK), now.subarray(start, start + BLOCK)];
    if (!isSame(old, fresh)) numbers.push(start / BLOCK);
  }
  return numbers;
}

/**
 * It compares four bytes at a time, since every request waits for it.
 * @param {Uint8Array} old
 * @param {Uint8Array} fresh
 */
function isSame(old, fresh) {
  if (old.length !== fresh.length) return false;
  const [was, is] = [old, fresh].map(
    (each) => new Int32Array(each.buffer, each.byteOffset, each.length >> 2),
  );
  for (let at = 0; at < is.length; at++) if (was[at] !== is[at]) return false;
  for (let at = is.byteLength; at < fresh.length; at++) if (old[at] !== fresh[at]) return false;
  return true;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
