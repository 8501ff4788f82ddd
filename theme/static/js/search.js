// Searches every heading and table row, forgiving typos.
import MiniSearch from "minisearch";
import { ROOT, tabPreferences, wholeBuild } from "./site.js";
import { make, on, the } from "./ui/dom.js";
import { openSheetFrom, sheet } from "./ui/sheet.js";
import { tr, trn } from "./words.js";

/**
 * One source's answer: list items, how many more it left out, and why it could not look.
 * @typedef {{items: HTMLElement[], more?: number, trouble?: string}} Found
 */

const MOST_RESULTS = 30;
const EXCERPT = 150;
const FEW = 3;

/** @type {Promise<MiniSearch> | undefined} */
let index;

const folded = (/** @type {string} */ text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const wordsOf = (/** @type {string} */ text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * MiniSearch counts two swapped letters as two edits, and would offer "force" for "forcde".
 * @param {MiniSearch} search
 * @param {string} word
 */
function unswapped(search, word) {
  const swaps = Array.from(
    { length: word.length > 3 ? word.length - 1 : 0 },
    (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  );
  if (search.search(word, { fuzzy: false }).length) return word;
  return swaps.find((each) => search.search(each, { fuzzy: false, prefix: false }).length) ?? word;
}

/**
 * The fewest that find anything, so that "march" never brings up "marks".
 * A long word that is all but unknown may still be a slip, as "wether" is for "weather".
 * @param {MiniSearch} search
 * @param {string} term
 */
function editsToForgive(search, term) {
  const most = term.length > 4 ? 2 : term.length > 3 ? 1 : 0;
  const enough = (/** @type {number} */ edits) => (!edits && term.length > 5 ? FEW : 1);
  let edits = 0;
  while (edits < most && search.search(term, { fuzzy: edits }).length < enough(edits)) edits += 1;
  return edits;
}

async function loadIndex() {
  const { assets } = await wholeBuild();
  const parts = Object.keys(assets).filter((name) => name.startsWith("search"));
  const read = parts.map(async (name) => (await fetch(new URL(assets[name], ROOT))).json());
  // An author's own HTML may use an id twice, and MiniSearch refuses that.
  const listed = (await Promise.all(read)).flat().reverse();
  const entries = [...new Map(listed.map((entry) => [entry.url, entry])).values()];
  /** @type {MiniSearch} */
  const search = new MiniSearch({
    idField: "url",
    fields: ["title", "text", "table"],
    storeFields: ["title", "text", "page", "table"],
    processTerm: folded,
    searchOptions: {
      boost: { title: 5, table: 0.3 },
      prefix: true,
      fuzzy: (term) => editsToForgive(search, term),
      weights: { fuzzy: 0.2, prefix: 0.6 },
    },
  });
  await search.addAllAsync(entries, { chunkSize: 1000 });
  return search;
}

/** The words round the first match, which is marked. @param {string} text @param {string[]} terms */
export function excerpt(text, terms) {
  // Letter by letter, so that each keeps its place.
  const plain = text.replace(/\p{L}/gu, (each) =>
    folded(each).length === each.length ? folded(each) : each,
  );
  const found = terms.map((term) => ({ at: plain.indexOf(term), term }));
  const { at, term } = found.find((each) => each.at >= 0) ?? { at: 0, term: "" };
  const start = at < 50 ? 0 : text.indexOf(" ", at - 50) + 1;
  const end = Math.max(start + EXCERPT, at + term.length);
  return [
    (start ? "…" : "") + text.slice(start, at),
    make("mark", {}, text.slice(at, at + term.length)),
    text.slice(at + term.length, end) + (end < text.length ? "…" : ""),
  ];
}

function loadedIndex() {
  index ??= loadIndex();
  return index.catch(() => {
    index = undefined;
  });
}

/** The addresses of the tables whose names have these words, the shortest name first. */
export async function tablesNamed(/** @type {string} */ typed) {
  const options = { fields: ["table"], combineWith: /** @type {const} */ ("AND") };
  const hits = (typed.length > 2 && (await loadedIndex())?.search(typed, options)) || [];
  hits.sort((a, b) => a.table.length - b.table.length);
  return [...new Set(hits.map(({ id }) => id.replace(/-row-\d+$/, "")))];
}

/** @param {string} typed @returns {Promise<Found>} */
async function searchBook(typed) {
  const search = await loadedIndex();
  if (!search)
    return { items: [], trouble: tr("The search list did not download. Reload and try again.") };
  const query = typed.replace(/\p{L}+/gu, (word) => unswapped(search, word));
  let hits = search.search(query, { combineWith: "AND" });
  const quoted = typed.match(/["“„«][^"“”„«»]+["“”»]/g)?.map((each) => wordsOf(each).join(" "));
  if (quoted) {
    hits = hits.filter(({ title, table, text }) => {
      const words = wordsOf(`${title ?? ""} ${table ?? ""} ${text}`).join(" ");
      return quoted.every((phrase) => words.includes(phrase));
    });
  } else if (!hits.length) hits = search.search(query);
  const items = hits.slice(0, MOST_RESULTS).map((hit) => {
    const link = make("a", { href: new URL(hit.id, ROOT).href });
    link.append(
      make("b", {}, hit.title || hit.table || hit.page),
      make("small", {}, hit.page),
      make("span", {}, ...excerpt(hit.text, hit.terms)),
    );
    return make("li", {}, link);
  });
  return { items, more: hits.length - items.length };
}

/** Each is asked for every query, and their results are listed in this order. */
export const searchSources = [searchBook];

/** Shows each source's results as they come. @param {HTMLInputElement} input */
function showResults(input) {
  const [status, typed] = [the("[role=status]", sheet), input.value];
  tabPreferences.set("search", typed);
  if (typed.trim()) status.textContent = tr("Searching…");
  /** @type {Found[]} */
  const answers = [];
  searchSources.forEach(async (source, at) => {
    answers[at] = await source(typed.trim());
    if (!input.isConnected || input.value !== typed) return;
    const items = answers.flatMap((each) => each.items);
    the(".search-results", sheet).replaceChildren(...items);
    const count = answers.reduce((sum, each) => sum + (each.more ?? 0), items.length);
    const trouble = answers.find((each) => each?.trouble)?.trouble;
    status.textContent =
      trouble ??
      (typed.trim() && (count ? trn("{n} found.", "{n} found.", count) : tr("Nothing found.")));
  });
}

export function openSearch() {
  openSheetFrom("search");
  const input = /** @type {HTMLInputElement} */ (the("input", sheet));
  // Selected, so that it can be used again or typed over.
  input.value = tabPreferences.get("search") ?? "";
  input.select();
  input.oninput = () => showResults(input);
  the("form", sheet).onsubmit = () => the(".search-results :is(a, button)", sheet)?.click();
  showResults(input);
}

on("click", "[data-site=search]", openSearch);
on("keydown", "body", (_, event) => {
  const typing = /** @type {Element} */ (event.target).matches("input, textarea, select");
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || typing || sheet.open) return;
  event.preventDefault();
  openSearch();
});
