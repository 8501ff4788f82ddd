// Filters, narrows and sorts a collection's list, and keeps all three in the address.
import { all, on, the } from "../ui/dom.js";

/** @typedef {{row: HTMLElement, words: string, ranks: number[]}} Line */

// Safari refuses more than a few changes of address a second.
const ADDRESS_PAUSE_MS = 250;
/** @type {WeakMap<Element, Line[]>} */
const read = new WeakMap();
let pause = 0;

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** In the order that they were written. @param {HTMLElement} list */
function linesOf(list) {
  const lines =
    read.get(list) ??
    all("tbody tr", list).map((row) => ({
      row,
      words: folded([...row.children].map((cell) => cell.textContent).join("\n")),
      ranks: (row.dataset.ranks ?? "").split(" ").map(Number),
    }));
  read.set(list, lines);
  return lines;
}

/** Each control, with the name that it has in the address. @param {HTMLElement} list */
function controlsOf(list) {
  const names = all("[data-sort]", list).map((each) => each.dataset.sort);
  return all("[data-filter], [data-narrow]", list).map((control) => {
    const { narrow } = control.dataset;
    const key = narrow ? `${list.dataset.from}.${names[Number(narrow)]}` : list.dataset.from;
    return /** @type {[string, HTMLInputElement]} */ ([key, control]);
  });
}

/** @param {HTMLElement} list */
function filter(list) {
  const box = /** @type {HTMLInputElement | null} */ (list.querySelector("[data-filter]"));
  if (!box) return;
  const terms = folded(box.value).split(/\s+/).filter(Boolean);
  const chosen = /** @type {HTMLSelectElement[]} */ (all("[data-narrow]", list))
    .filter((each) => each.selectedIndex > 0)
    .map((each) => [Number(each.dataset.narrow), each.selectedIndex]);
  const lines = linesOf(list);
  let shown = 0;
  for (const { row, words, ranks } of lines) {
    const fits =
      terms.every((term) => words.includes(term)) &&
      chosen.every(([column, rank]) => ranks[column] === rank);
    if (row.hidden === fits) row.hidden = !fits;
    if (fits) shown += 1;
  }
  the("output", list).textContent =
    shown < lines.length ? `${shown} / ${lines.length}` : `${shown}`;
  the("[data-none]", list).hidden = shown > 0;
}

/** @param {HTMLElement} list @param {string} by A column's name, after "-" for highest first. */
function sort(list, by) {
  const buttons = all("[data-sort]", list);
  const column = buttons.findIndex((each) => each.dataset.sort === by.replace(/^-/, ""));
  const way = by.startsWith("-") ? -1 : 1;
  for (const each of buttons) each.parentElement?.removeAttribute("aria-sort");
  buttons[column]?.parentElement?.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
  // Those that lack the field come last, either way.
  /** @param {Line} line */
  const place = ({ ranks }) => ranks[column] * way || Number.MAX_SAFE_INTEGER;
  const lines = [...linesOf(list)].sort((one, other) => place(one) - place(other));
  the("tbody", list).replaceChildren(...lines.map(({ row }) => row));
  list.dataset.sorted = column < 0 ? "" : by;
}

/** @param {HTMLElement} list */
function remember(list) {
  clearTimeout(pause);
  const url = new URL(location.href);
  const values = controlsOf(list).map(([key, control]) => [key, control.value]);
  for (const [key, value] of [...values, [`${list.dataset.from}.sort`, list.dataset.sorted]]) {
    if (value) url.searchParams.set(key ?? "", value);
    else url.searchParams.delete(key ?? "");
  }
  if (list.isConnected) history.replaceState(history.state, "", url);
}

/** @param {ParentNode} within */
export function restoreLists(within = document) {
  const asked = new URLSearchParams(location.search);
  for (const list of all("[data-collection]", within)) {
    read.delete(list);
    for (const [key, control] of controlsOf(list)) control.value = asked.get(key) ?? control.value;
    const by = asked.get(`${list.dataset.from}.sort`);
    if (by) sort(list, by);
    filter(list);
  }
}

on("input", "[data-collection]", (list) => {
  filter(list);
  clearTimeout(pause);
  pause = window.setTimeout(remember, ADDRESS_PAUSE_MS, list);
});

on("change", "[data-collection]", remember);

on("click", "[data-collection] [data-sort]", (button) => {
  const [list, name] = [button.closest("[data-collection]"), button.dataset.sort];
  sort(list, { [name]: `-${name}`, [`-${name}`]: "" }[list.dataset.sorted] ?? name);
  remember(list);
});

document.addEventListener("drawn", ({ target }) => restoreLists(/** @type {Element} */ (target)));
