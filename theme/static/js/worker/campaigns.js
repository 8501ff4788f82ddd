// Keeps the engine's open campaign and storage in step, and saves a result before it is shown.
import { dropSnapshot } from "../snapshot-file.js";
import { tr } from "../words.js";
import { Conflict, Database } from "./database.js";
import { Store } from "./store.js";

/** @typedef {import("../engine.js").Request} Request */
/** @typedef {import("../engine.js").Reply} Reply */

export class Campaigns {
  /** @param {ReturnType<typeof import("./late-files.js").withLateFiles>} handle @param {any} start */
  constructor(handle, start) {
    const name = `hexmark:${new URL(start.root).pathname}`;
    this.handle = handle;
    this.root = start.root;
    this.store = new Store(name, start.held, start.saved);
    this.otherTabs = new BroadcastChannel(name);
    /** @type {Request} The latest time and entropy from the page. */
    this.surroundings = {};
    /** @type {string} */
    this.sampleSeed = start.sampleSeed;
    this.unreadable = false;
    this.wasHolding = Object.keys(start.held).length > 0;
  }

  /** Null for a read that failed, or an edition that does not exist. @param {string} need */
  async supply(need, wanted = "") {
    const [kind, name] = need.split("/");
    if (kind === "heads") return this.store.heads(wanted).catch(() => null);
    if (kind === "files") return this.handle.makeWhole();
    if (kind === "unsaved") return this.store.unsaved();
    if (kind === "left") {
      const former = new Database(`hexmark:${need.slice("left/".length)}`);
      return former
        .everything()
        .catch(() => null)
        .finally(() => former.disconnect());
    }
    if (kind !== "edition")
      return this.store.campaign(name, /** @type {any} */ (kind)).catch(() => null);
    const response = await fetch(new URL(`editions/${name}.json`, this.root)).catch(() => null);
    if (response?.status === 404) return null;
    return response?.ok ? response.json().catch(() => false) : false;
  }

  /** @param {Request} request @returns {Promise<Reply>} */
  async converse(request) {
    /** @type {Record<string, unknown>} */
    const supplied = {};
    const whole = { ...this.surroundings, ...request, unsaved: Object.keys(this.store.held) };
    for (;;) {
      const reply = JSON.parse(this.handle(JSON.stringify({ ...whole, supplied })));
      if (!reply.need) return reply;
      const wanted = request.op === "open_campaign" ? request.name : "";
      supplied[reply.need] = await this.supply(reply.need, wanted);
    }
  }

  /** @param {string} id @param {boolean} chosen Whether this tab is leaving the last on purpose. */
  async open(id, chosen = false) {
    this.store.close();
    const opening = { op: "open_campaign", name: id, sample_seed: this.sampleSeed };
    const { writes, ...reply } = await this.converse(opening);
    this.store.openId = reply.opened;
    this.unreadable = Boolean(reply.unreadable);
    this.sampleSeed = reply.sample_seed ?? "";
    if (!this.unreadable) postMessage({ ...reply, chosen });
    // It has been brought up to today's format. If another tab did so first, that one stands.
    if (writes) await this.save(writes[reply.opened]).catch(() => this.open(reply.opened, chosen));
  }

  async reopen() {
    await this.open(this.store.openId);
    postMessage({ changed: true });
  }

  /** Tells the page what is held, so that it outlives this worker. */
  report() {
    const { held, cause } = this.store;
    const holding = Object.keys(held).length > 0;
    if (holding || this.wasHolding) postMessage({ held, cause });
    this.wasHolding = holding;
  }

  /** @param {import("./database.js").Writes} writes @returns {Promise<void>} */
  async save(writes, id = this.store.openId) {
    let outcome = await this.store.play(id, writes);
    // Saves come first.
    if (outcome === "held" && (await dropSnapshot(this.root)))
      outcome = await this.store.play(id, {});
    if (outcome === "saved") this.otherTabs.postMessage("written");
    // If it cannot be split now, it is still held.
    if (outcome === "overtaken") await this.split(id).catch(() => {});
    this.report();
  }

  /** @param {string} id */
  async split(id) {
    const copy = `${this.surroundings.entropy}-${Date.now().toString(36)}`;
    await this.store.split(id, copy);
    if (id === this.store.openId) await this.open(copy, true);
    const naming = { op: "act", tool: "campaigns", name: "name_copy", args: { id: copy } };
    const { writes, toast } = await this.converse(naming);
    await this.save(writes?.[copy] ?? {}, copy);
    postMessage({ changed: true, split: toast });
  }

  /** Tries again to write whatever is held. */
  async flush() {
    for (const id of Object.keys(this.store.held)) await this.save({}, id);
  }

  /** Catches up with other tabs. A read that fails changes nothing, and is tried again later. */
  async sync() {
    await this.flush();
    if (this.unreadable || (await this.store.isStale().catch(() => false))) await this.reopen();
  }

  /** A change to the list of campaigns is stored or not made. @returns {Promise<Reply>} */
  async storeOrRefuse(/** @type {Record<string, any>} */ writes) {
    try {
      await this.store.commit(writes);
    } catch (error) {
      if (error instanceof Conflict) throw error;
      if (await dropSnapshot(this.root)) return this.storeOrRefuse(writes);
      await this.open(this.store.openId);
      const full = /** @type {Error} */ (error).name === "QuotaExceededError";
      if (full) return { error: tr("That was not done, since this device is out of space.") };
      return { error: tr("That was not done, since this browser would not store it.") };
    }
    this.otherTabs.postMessage("written");
    this.report();
    return { saved: true };
  }

  /** @param {Request} request @returns {Promise<Reply>} */
  async answer(request) {
    if (this.unreadable) await this.open(this.store.openId);
    const { writes, ...reply } = await this.converse(request);
    try {
      if (writes && reply.must_store) {
        const stored = await this.storeOrRefuse(writes);
        if (stored.error) return stored;
        Object.assign(reply, stored);
      } else if (writes) {
        postMessage({ saving: { html: reply.html, regions: reply.regions } });
        await this.save(writes[this.store.openId]);
        reply[this.store.openId in this.store.held ? "unsaved" : "saved"] = true;
      }
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      await this.reopen();
      return { conflict: true };
    }
    if (reply.saved) {
      this.sampleSeed = "";
      await this.flush();
    }
    if (reply.switch) await this.open(reply.switch, true);
    const { openId, held, revisionOf } = this.store;
    if (!(openId in held || this.unreadable)) reply.revision = revisionOf(openId);
    return reply.redraw
      ? { ...reply, ...(await this.converse({ ...request, op: "view" })) }
      : reply;
  }
}
