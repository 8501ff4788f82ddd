// Campaigns in IndexedDB, as named texts. What the texts mean is the engine's business.
import { openDB } from "idb";
import { tr } from "../words.js";

/** @typedef {Record<string, string>} Records */
/** @typedef {Record<string, string | null>} Writes Null removes a record. */
/** @typedef {{campaign: string, key: string, text: string}} Stored */
/** @typedef {"whole" | "journal" | "recent"} Part */

export const REVISION = "revision";
export const LISTED = ["head", "deleted", REVISION];
export const JOURNAL = "journal/";

const STORE = "records";
const AFTER_JOURNAL = "journal0";
const RECENT_LINES = 200;
const OPEN_PATIENCE_MS = 5000;

/** Another tab wrote to the campaign after this one read it. */
export class Conflict extends Error {}

/** @param {string} id */
function range(id, from = "", to = "\uffff") {
  return IDBKeyRange.bound([id, from], [id, to]);
}

const ignore = () => {};

export class Database {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
    this.connection = undefined;
    this.everOpened = false;
  }

  async connect() {
    this.connection ??= new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(tr("Storage did not answer."))), OPEN_PATIENCE_MS);
      openDB(this.name, 1, {
        upgrade(database) {
          const store = database.createObjectStore(STORE, { keyPath: ["campaign", "key"] });
          store.createIndex("key", "key");
        },
        blocking: () => this.disconnect(),
      }).then(resolve, reject);
    });
    const database = await this.connection;
    this.everOpened = true;
    return database;
  }

  disconnect() {
    this.connection?.then((database) => database.close(), ignore);
    this.connection = undefined;
  }

  /**
   * Safari drops connections while an app is in the background, so a failure gets a second try.
   * @template T
   * @param {(database: import("idb").IDBPDatabase) => T | Promise<T>} use
   */
  async connected(use) {
    try {
      return await use(await this.connect());
    } catch {
      this.disconnect();
      return use(await this.connect());
    }
  }

  /** @param {(store: any) => Promise<Stored[]>[]} query Rejects if storage does not answer. */
  read(query) {
    return this.connected(async (database) => {
      const { store, done } = database.transaction(STORE);
      done.catch(ignore);
      /** @type {Record<string, Records>} */
      const found = {};
      for (const { campaign, key, text } of (await Promise.all(query(store))).flat()) {
        found[campaign] ??= {};
        found[campaign][key] = String(text);
      }
      return found;
    });
  }

  heads() {
    return this.read((store) => LISTED.map((key) => store.index("key").getAll(key)));
  }

  everything() {
    return this.read((store) => [store.getAll()]);
  }

  /** @param {string} id */
  async revision(id) {
    const found = await this.read((store) => [store.getAll([id, REVISION])]);
    return Number(found[id]?.[REVISION]) || 0;
  }

  /** @param {string} id @param {Part} part @returns {Promise<Records>} */
  async campaign(id, part) {
    /** @param {any} store */
    async function recentLines(store) {
      const newest = await store.openKeyCursor(range(id, JOURNAL, AFTER_JOURNAL), "prev");
      const last = Number(newest?.key[1].slice(JOURNAL.length)) || 0;
      const first = String(Math.max(last - RECENT_LINES, 0)).padStart(8, "0");
      return store.getAll(range(id, JOURNAL + first, AFTER_JOURNAL));
    }
    /** @param {any} store */
    const query = (store) =>
      part === "recent"
        ? [
            store.getAll(range(id, "", JOURNAL)),
            store.getAll(range(id, AFTER_JOURNAL)),
            recentLines(store),
          ]
        : [store.getAll(part === "journal" ? range(id, JOURNAL, AFTER_JOURNAL) : range(id))];
    return (await this.read(query))[id] ?? {};
  }

  /**
   * Writes all or nothing, and raises each campaign's revision by one.
   * @param {Record<string, Writes | null>} changes Null erases a campaign.
   * @param {(id: string) => number} revisionOf What each must still be.
   */
  async commit(changes, revisionOf) {
    const transaction = await this.connected((database) =>
      database.transaction(STORE, "readwrite"),
    );
    const { store, done } = transaction;
    // Failures surface through `done`.
    done.catch(ignore);
    try {
      for (const [campaign, writes] of Object.entries(changes)) {
        if (!writes) {
          store.delete(range(campaign)).catch(ignore);
          continue;
        }
        const revision = Number((await store.get([campaign, REVISION]))?.text) || 0;
        if (revision !== revisionOf(campaign)) throw new Conflict();
        for (const [key, text] of Object.entries({ ...writes, [REVISION]: String(revision + 1) })) {
          const request =
            text === null ? store.delete([campaign, key]) : store.put({ campaign, key, text });
          request.catch(ignore);
        }
      }
      transaction.commit();
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
    await done;
  }
}
