// What was typed or chosen, and not sent. It stays with its field, its campaign and its tab.
import { tabPreferences } from "../site.js";
import { adopt, keepDraft, leftBehind } from "./draft-store.js";
import { byIdentity } from "./identity.js";

export { dropDraftsOf } from "./draft-store.js";

const TEXT = ":is(textarea, input:not([type]), [type=text], [type=search])[name]:not([readonly])";
// A number that corrects the game as it is left would be stale by the time that it came back.
export const CORRECTION = "[data-auto] [inputmode=numeric]";
export const TYPED = `${TEXT}:not(${CORRECTION})`;
// These forms send a choice as soon as it is made.
const CHOSEN =
  ":is(select, [type=checkbox], [type=radio])[name]:not([data-auto] *, [data-view-form] *)";
export const DRAFTED = `:is(${TYPED}, ${CHOSEN})`;

/** @param {any} field @returns {[drawn: string | boolean, now: string | boolean]} */
export function valuesOf(field) {
  if (field.matches("[type=checkbox], [type=radio]")) return [field.defaultChecked, field.checked];
  if (!field.options) return [field.defaultValue, field.value];
  const options = [...field.options];
  const drawn = options.find((option) => option.defaultSelected) ?? options[0];
  return [drawn?.value, field.value];
}

/** Says whether the field offers such a value. @param {any} field @param {string | boolean} value */
export function putIn(field, value) {
  if (field.options && ![...field.options].some((each) => each.value === value)) return false;
  const property = typeof value === "boolean" ? "checked" : "value";
  if (field[property] !== value) field[property] = value;
  return true;
}

/** Text is never given up. A choice goes with what it was chosen over, and lasts while that does. */
function draftIn(/** @type {Element} */ field) {
  const [drawn, now] = valuesOf(field);
  return drawn === now ? null : field.matches(TYPED) ? now : [drawn, now];
}

export class Drafts {
  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.tool = tool;
    this.prefix = "";
  }

  /** @param {string} owner A campaign's id, or a link's visit, whose drafts end with the tab. */
  belongTo(owner, isLink = false) {
    this.prefix = `${isLink ? "link-draft" : "draft"}:${owner}:${this.tool.dataset.tool}:`;
  }

  /** @param {Element} within @returns {[name: string, field: HTMLInputElement][]} */
  fields(within) {
    return [...byIdentity(DRAFTED, this.tool)]
      .filter(([, field]) => this.prefix && within.contains(field))
      .map(([key, field]) => [this.prefix + key, field]);
  }

  /** @param {Element} within */
  save(within) {
    for (const [name, field] of this.fields(within)) keepDraft(name, draftIn(field));
  }

  /** @param {Element} within */
  discard(within) {
    for (const [name, field] of this.fields(within)) {
      keepDraft(name, null);
      putIn(field, valuesOf(field)[0]);
      delete field.dataset.draft;
    }
  }

  /** @param {Element} form @returns {() => void} Drops what it holds now, but nothing typed since. */
  sending(form) {
    const sent = this.fields(form).map(([name, field]) => [name, JSON.stringify(draftIn(field))]);
    return () => {
      for (const [name, draft] of sent) {
        if (JSON.stringify(tabPreferences.get(name)) === draft) keepDraft(name, null);
      }
    };
  }

  /** @returns {() => void} Drops the draft of each field that the engine has changed since. */
  givingWay() {
    const drawn = new Map(this.fields(this.tool).map(([name, each]) => [name, valuesOf(each)[0]]));
    return () => {
      for (const [name, field] of this.fields(this.tool)) {
        if (drawn.has(name) && drawn.get(name) !== valuesOf(field)[0]) this.discard(field);
      }
    };
  }

  /** Puts drafts back into what has just been drawn. */
  restore() {
    if (!this.prefix) return;
    this.putBack();
    this.adoptLeftBehind();
  }

  putBack() {
    const names = new Set(tabPreferences.names(this.prefix));
    for (const [name, field] of names.size ? this.fields(this.tool) : []) {
      if (!names.has(name)) continue;
      const [draft, [drawn, now]] = [tabPreferences.get(name), valuesOf(field)];
      const [over, value] = Array.isArray(draft) ? draft : [drawn, draft];
      if (value === drawn || over !== drawn || !putIn(field, value)) {
        keepDraft(name, null);
        continue;
      }
      if (!field.form?.matches("[data-view-form]")) field.dataset.draft = "";
      if (value === now) continue;
      // Text that has come back in a closed fold would seem to be lost.
      field.closest("details")?.setAttribute("open", "");
      // The engine does not draw such a form's text, so it must be shown what has come back.
      if (field.form?.matches("[data-lasting]"))
        queueMicrotask(() => field.dispatchEvent(new Event("input", { bubbles: true })));
    }
  }

  /** A form that is not in use here takes what one closed tab left in it. The rest wait their turn. */
  async adoptLeftBehind() {
    for (const spares of await leftBehind(this.prefix)) {
      const fields = this.tool.isConnected ? this.fields(this.tool) : [];
      const used = fields.filter(([name, each]) => draftIn(each) ?? tabPreferences.get(name));
      const inUse = new Set(used.map(([, field]) => field.form));
      for (const [name, field] of fields) {
        const spare = spares.get(name);
        if (spare && !inUse.has(field.form)) adopt(spare);
      }
      this.putBack();
    }
  }

  /** What was typed in a link goes with it when it is kept. @param {string} campaign */
  moveTo(campaign) {
    const { prefix } = this;
    this.belongTo(campaign);
    for (const name of tabPreferences.names(prefix)) {
      keepDraft(this.prefix + name.slice(prefix.length), tabPreferences.get(name));
      keepDraft(name, null);
    }
  }
}
