// Campaigns in IndexedDB, as named texts. What the texts mean is the engine's business.
import { openDB } from "idb";

/** @typedef {Record<string, string>} Records */
/** @typedef {Record<string, string | null>} Writes Null removes a record. */
/** @typedef {{campaign: string, key: string, text: string}} Stored */

const STORE = "records";
const REVISION = "revision";
const LISTED = ["head", "deleted", REVISION];
const JOURNAL = { from: "journal/", to: "journal0" };
const RECENT_LINES = 200;
const OPEN_PATIENCE_MS = 5000;

/** Another tab wrote to the campaign after this one read it. */
export class Conflict extends Error {}

/** @param {string} id */
function range(id, from = "", to = "\uffff") {
  return IDBKeyRange.bound([id, from], [id, to]);
}

export class Store {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
    this.connection = undefined;
    /** @type {Map<string, number>} Each campaign's revision when this tab last read or wrote it. */
    this.revisions = new Map();
    /** @type {Map<string, Writes>} What could not be written. It is read from here, and retried. */
    this.unsaved = new Map();
    this.openId = "";
  }

  /** @template {IDBTransactionMode} Mode @param {Mode} mode */
  async transaction(mode) {
    try {
      return (await this.database()).transaction(STORE, mode);
    } catch {
      // Safari drops connections while an app is in the background.
      this.connection = undefined;
      return (await this.database()).transaction(STORE, mode);
    }
  }

  database() {
    this.connection ??= new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("Storage did not answer.")), OPEN_PATIENCE_MS);
      openDB(this.name, 1, {
        upgrade(database) {
          const store = database.createObjectStore(STORE, { keyPath: ["campaign", "key"] });
          store.createIndex("key", "key");
        },
        blocking: () => this.connection?.then((database) => database.close()),
      }).then(resolve, reject);
    });
    return this.connection;
  }

  /**
   * Stored records by campaign, under whatever is not yet saved.
   * @param {(store: any) => Promise<Stored[]>[]} query
   * @param {(id: string, key: string) => boolean} wanted
   */
  async read(query, wanted) {
    // Where there is no storage at all, play goes on in memory and each write reports it.
    const transaction = await this.transaction("readonly").catch(() => null);
    /** @type {Record<string, Records>} */
    const found = {};
    const stored = transaction ? (await Promise.all(query(transaction.store))).flat() : [];
    /** @param {string} id @param {string} key @param {string} text */
    const put = (id, key, text) => {
      found[id] ??= {};
      found[id][key] = String(text);
    };
    for (const { campaign, key, text } of stored) put(campaign, key, text);
    for (const [id, writes] of this.unsaved) {
      for (const [key, text] of Object.entries(writes)) {
        if (text === null) delete found[id]?.[key];
        else if (wanted(id, key)) put(id, key, text);
      }
    }
    for (const [id, records] of Object.entries(found)) {
      const mayAdvance = id !== this.openId && !this.unsaved.has(id);
      if (mayAdvance && REVISION in records) this.revisions.set(id, Number(records[REVISION]));
      delete records[REVISION];
    }
    return found;
  }

  heads() {
    return this.read(
      (store) => LISTED.map((key) => store.index("key").getAll(key)),
      (_, key) => LISTED.includes(key),
    );
  }

  /** @param {string} id @param {"whole" | "journal" | "recent"} part */
  async campaign(id, part) {
    /** @param {any} store */
    async function recentLines(store) {
      const newest = await store.openKeyCursor(range(id, JOURNAL.from, JOURNAL.to), "prev");
      const last = Number(newest?.key[1].slice(JOURNAL.from.length)) || 0;
      const first = String(Math.max(last - RECENT_LINES, 0)).padStart(8, "0");
      return store.getAll(range(id, JOURNAL.from + first, JOURNAL.to));
    }
    /** @param {any} store */
    const query = (store) =>
      part === "recent"
        ? [
            store.getAll(range(id, "", JOURNAL.from)),
            store.getAll(range(id, JOURNAL.to)),
            recentLines(store),
          ]
        : [store.getAll(part === "journal" ? range(id, JOURNAL.from, JOURNAL.to) : range(id))];
    return (await this.read(query, (each) => each === id))[id] ?? {};
  }

  /** Whether another tab has written to the open campaign. */
  async isStale() {
    if (this.unsaved.has(this.openId)) return false;
    const transaction = await this.transaction("readonly").catch(() => null);
    const stored = await transaction?.store.get([this.openId, REVISION]);
    return Number(stored?.text ?? 0) !== (this.revisions.get(this.openId) ?? 0);
  }

  /**
   * Writes all or nothing. Unless it is a Conflict, what fails is kept for the next try.
   * @param {Record<string, Writes | null>} changes Null erases a campaign.
   */
  async write(changes) {
    const hadUnsaved = this.unsaved.size > 0;
    const erased = Object.keys(changes).filter((id) => changes[id] === null);
    for (const [id, writes] of Object.entries(changes)) {
      if (writes) this.unsaved.set(id, Object.assign(this.unsaved.get(id) ?? {}, writes));
      else this.unsaved.delete(id);
    }
    try {
      await this.commit(erased);
    } catch (error) {
      if (error instanceof Conflict && hadUnsaved) throw new Error("Another tab has moved on.");
      if (error instanceof Conflict) this.unsaved.clear();
      throw error;
    }
    for (const id of this.unsaved.keys()) this.revisions.set(id, this.nextRevision(id));
    for (const id of erased) this.revisions.delete(id);
    this.unsaved.clear();
  }

  /** @param {string} id */
  nextRevision(id) {
    return (this.revisions.get(id) || 0) + 1;
  }

  /** @param {string[]} erased */
  async commit(erased) {
    const transaction = await this.transaction("readwrite");
    const { store, done } = transaction;
    // Failures surface through `done`.
    const ignore = () => {};
    done.catch(ignore);
    try {
      for (const id of erased) store.delete(range(id)).catch(ignore);
      for (const [campaign, writes] of this.unsaved) {
        const revision = this.nextRevision(campaign);
        const stored = await store.get([campaign, REVISION]);
        if ((Number(stored?.text) || 0) !== revision - 1) throw new Conflict();
        for (const [key, text] of Object.entries({ ...writes, [REVISION]: String(revision) })) {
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
