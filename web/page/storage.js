// The player's folder in IndexedDB, one record a file, and the lock that keeps it to one tab.
import { openDB } from "./idb.js";

// Two copies of the game on one host keep apart.
const NAME = `roguesweeper ${new URL(".", location.href).pathname}`;
const RETRY_MS = 2000;
// After a reload, the page before may hold the lock for a moment.
const PATIENCE_MS = 700;
const DOWNLOAD = "Choose Download before you leave, to keep your runs.";

/** Resolves once this tab has the folder, for as long as it is open. False if that is refused. */
export function lockFolder(whileWaiting) {
  const timer = setTimeout(whileWaiting, PATIENCE_MS);
  return new Promise((resolve) => {
    const holdForGood = () => new Promise(() => resolve(true));
    navigator.locks.request(NAME, holdForGood).catch(() => resolve(false));
  }).finally(() => clearTimeout(timer));
}

export class Folder {
  #database = null;
  #unstored = new Map();
  #retry = 0;
  #isRead = false;
  #warn;

  /** `warn` is given what the player must know, or "" once all is well again. */
  constructor(warn) {
    this.#warn = warn;
  }

  get isBehind() {
    return this.#unstored.size > 0;
  }

  /** Every file. A folder that could not be read is never written, as that might overwrite it. */
  async read(isLocked) {
    try {
      if (!isLocked) throw new Error("no lock");
      const files = await (await this.#open()).getAll("files");
      this.#isRead = true;
      return files;
    } catch {
      this.#warn(`This browser refuses to store anything, so nothing is saved. ${DOWNLOAD}`);
      return [];
    }
  }

  /** All or none, with whatever failed before. A file with no `data` is deleted. Never rejects. */
  async store(files) {
    for (const file of files) this.#unstored.set(file.name, file);
    if (!this.#isRead || !this.isBehind) return;
    const batch = [...this.#unstored.values()];
    clearTimeout(this.#retry);
    try {
      await this.#commit(batch);
      for (const file of batch) {
        if (this.#unstored.get(file.name) === file) this.#unstored.delete(file.name);
      }
      this.#warn("");
    } catch (error) {
      const cause = error?.name === "QuotaExceededError" ? "is full" : "has failed";
      this.#warn(`The browser's storage ${cause}, so your last moves are not saved. ${DOWNLOAD}`);
      this.#retry = setTimeout(() => this.store([]), RETRY_MS);
    }
  }

  async #commit(batch) {
    const database = await this.#open();
    const transaction = database.transaction("files", "readwrite", { durability: "strict" });
    const { store, done } = transaction;
    const change = async (file) => (file.data ? store.put(file) : store.delete(file.name));
    await Promise.all([...batch.map(change), done]);
  }

  async #open() {
    return (this.#database ??= await openDB(NAME, 1, {
      upgrade: (database) => database.createObjectStore("files", { keyPath: "name" }),
      terminated: () => (this.#database = null),
    }));
  }
}
