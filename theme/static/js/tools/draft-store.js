// Where drafts are kept. A tab has its own, and leaves a spare of each for after it has closed.
import { preferences, ROOT, tabPreferences } from "../site.js";

const THIS_PAGE = `@${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

/** A spare's name is its draft's, and then that of the page which left it. @param {string} spare */
function parts(spare) {
  const [page = ""] = spare.match(/@\w+$/) ?? [];
  return { name: spare.slice(0, spare.length - page.length), page };
}

/** @param {string} name @param {unknown} draft Null drops it. */
export function keepDraft(name, draft) {
  tabPreferences.set(name, draft);
  if (name.startsWith("draft:")) preferences.set(name + THIS_PAGE, draft);
}

/** @param {string} campaign */
export function dropDraftsOf(campaign) {
  for (const store of [preferences, tabPreferences]) {
    for (const name of store.names(`draft:${campaign}:`)) store.set(name, null);
  }
}

/**
 * What each closed tab left under this prefix, the latest tab first: spares' names by drafts' names.
 * Plain HTTP has no locks, so an open tab's spares are offered too. That tab still has its own.
 * @param {string} prefix
 */
export async function leftBehind(prefix) {
  const spares = () => preferences.names(prefix).filter((spare) => !spare.endsWith(THIS_PAGE));
  if (!spares().length) return [];
  const locks = await navigator.locks?.query().catch(() => null);
  const open = new Set(locks?.held?.map(({ name }) => name));
  /** @type {Map<string, Map<string, string>>} */
  const left = new Map();
  for (const spare of spares()) {
    const { name, page } = parts(spare);
    if (open.has(ROOT.pathname + page)) continue;
    left.set(page, (left.get(page) ?? new Map()).set(name, spare));
  }
  return [...left].sort(([a], [b]) => (a < b ? 1 : -1)).map(([, each]) => each);
}

/** @param {string} spare */
export function adopt(spare) {
  const draft = preferences.get(spare);
  preferences.set(spare, null);
  keepDraft(parts(spare).name, draft);
}

/** After a reload the spares become this page's, and one that another tab took is made again. */
function renewSpares() {
  const before = tabPreferences.get("page");
  tabPreferences.set("page", THIS_PAGE);
  for (const name of tabPreferences.names("draft:")) {
    if (before !== THIS_PAGE) preferences.set(name + before, null);
    keepDraft(name, tabPreferences.get(name));
  }
}

// The browser lets go of the lock when the page ends, however it ends.
navigator.locks?.request(ROOT.pathname + THIS_PAGE, () => new Promise(() => {})).catch(() => {});
renewSpares();
addEventListener("pagehide", renewSpares);
