// Typed text that has not been sent. It stays with the field, and the campaign, it was typed for.
import { preferences, tabPreferences } from "../site.js";
import { byIdentity } from "./identity.js";

const TEXT = ":is(textarea, input:not([type]), [type=text], [type=search])[name]:not([readonly])";
// A number that corrects the game as it is left would be stale by the time that it came back.
export const CORRECTION = "[data-auto] [inputmode=numeric]";
export const DRAFTED = `${TEXT}:not(${CORRECTION})`;

/** @param {string} campaign */
export function dropDraftsOf(campaign) {
  for (const name of preferences.names(`draft:${campaign}:`)) preferences.set(name, null);
}

export class Drafts {
  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.tool = tool;
    this.store = preferences;
    this.prefix = "";
  }

  /** @param {string} owner A campaign's id, or a link's visit, whose drafts end with the tab. */
  belongTo(owner, isLink = false) {
    this.store = isLink ? tabPreferences : preferences;
    this.prefix = `draft:${owner}:${this.tool.dataset.tool}:`;
  }

  /** @param {Element} within @returns {[name: string, field: HTMLInputElement][]} */
  fields(within) {
    return [...byIdentity(DRAFTED, this.tool)]
      .filter(([, field]) => this.prefix && within.contains(field))
      .map(([key, field]) => [this.prefix + key, field]);
  }

  /** @param {Element} within */
  save(within) {
    for (const [name, { value, defaultValue }] of this.fields(within)) {
      this.store.set(name, value === defaultValue ? null : value);
    }
  }

  /** @param {Element} within */
  discard(within) {
    for (const [name, field] of this.fields(within)) {
      this.store.set(name, null);
      field.value = field.defaultValue;
    }
  }

  /** @param {Element} form @returns {() => void} Drops what it holds now, but nothing typed since. */
  sending(form) {
    const { store } = this;
    const sent = this.fields(form).map(([name, field]) => [name, field.value]);
    return () => {
      for (const [name, text] of sent) if (store.get(name) === text) store.set(name, null);
    };
  }

  /** @returns {() => void} Drops the draft of each field that the engine has changed since. */
  givingWay() {
    const drawn = new Map(this.fields(this.tool).map(([name, each]) => [name, each.defaultValue]));
    return () => {
      for (const [name, field] of this.fields(this.tool)) {
        if (!drawn.has(name) || drawn.get(name) === field.defaultValue) continue;
        this.discard(field);
        delete field.dataset.draft;
      }
    };
  }

  /** Puts drafts back into what has just been drawn. */
  restore() {
    const names = new Set(this.prefix ? this.store.names(this.prefix) : []);
    for (const [name, field] of names.size ? this.fields(this.tool) : []) {
      if (!names.has(name)) continue;
      const text = this.store.get(name);
      if (text === field.defaultValue) this.store.set(name, null);
      else if (typeof text === "string") {
        const unseen = field.value !== text && field.form?.matches("[data-lasting]");
        if (field.value !== text) {
          field.value = text;
          // Text that has come back in a closed fold would seem to be lost.
          field.closest("details")?.setAttribute("open", "");
        }
        // The engine does not draw such a form's text, so it must be shown what has come back.
        if (unseen)
          queueMicrotask(() => field.dispatchEvent(new Event("input", { bubbles: true })));
        if (!field.form?.matches("[data-view-form]")) field.dataset.draft = "";
      }
    }
  }

  /** What was typed in a link goes with it when it is kept. @param {string} campaign */
  moveTo(campaign) {
    const { store, prefix } = this;
    this.belongTo(campaign);
    for (const name of store.names(prefix)) {
      preferences.set(this.prefix + name.slice(prefix.length), store.get(name));
      store.set(name, null);
    }
  }
}
