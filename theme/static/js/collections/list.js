// Filters, narrows and sorts a collection's list, and keeps all three in the address.
import { all, make, on, the } from "../ui/dom.js";

/** @typedef {{row: HTMLElement, words: string, ranks: number[]}} Line */

// Safari refuses more than a few changes of address a second.
const PAUSE_MS = 250;
// The rows of one <tbody>, as the template and the styles have it too.
const BATCH = 40;
/** @type {WeakMap<Element, Line[]>} */
const read = new WeakMap();
/** @type {WeakMap<Element, number>} */
const filling = new WeakMap();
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
      words: folded(
        all("[data-entry], td", row)
          .map((cell) => cell.textContent)
          .join("\n"),
      ),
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
function matching(list) {
  const box = /** @type {HTMLInputElement | null} */ (list.querySelector("[data-filter]"));
  const terms = folded(box?.value ?? "").split(/\s+/);
  const chosen = /** @type {HTMLSelectElement[]} */ (all("[data-narrow]", list))
    .filter((each) => each.selectedIndex > 0)
    .map((each) => [Number(each.dataset.narrow), each.selectedIndex]);
  return linesOf(list).filter(
    ({ words, ranks }) =>
      terms.every((term) => words.includes(term)) &&
      chosen.every(([column, rank]) => ranks[column] === rank),
  );
}

/** By `data-sorted`: a column's name, after "-" for highest first. @param {HTMLElement} list */
function sorted(list, /** @type {Line[]} */ lines) {
  const [buttons, by] = [all("[data-sort]", list), list.dataset.sorted ?? ""];
  const column = buttons.findIndex((each) => each.dataset.sort === by.replace(/^-/, ""));
  const way = by.startsWith("-") ? -1 : 1;
  for (const each of buttons) each.parentElement?.removeAttribute("aria-sort");
  buttons[column]?.parentElement?.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
  // Those that lack the field come last, either way.
  /** @param {Line} line */
  const place = ({ ranks }) => ranks[column] * way || Number.MAX_SAFE_INTEGER;
  return lines.sort((one, other) => place(one) - place(other));
}

/** The first screenful comes at once, and the rest once the typing stops. @param {HTMLElement} list */
function draw(list) {
  const rows = sorted(list, matching(list)).map(({ row }) => row);
  const [head, count, every] = [the("thead", list), the("output", list), linesOf(list).length];
  if (count) count.textContent = rows.length < every ? `${rows.length} / ${every}` : `${every}`;
  the("[data-none]", list).hidden = rows.length > 0;
  const [table, batch] = [the("table", list), () => make("tbody", {}, ...rows.splice(0, BATCH))];
  while (head.nextSibling) head.nextSibling.remove();
  table.append(batch());
  /** @param {number} wait */
  const goOn = (wait) => {
    clearTimeout(filling.get(list));
    if (!rows.length) return;
    const more = () => {
      for (let left = 4; left && rows.length; left -= 1) table.append(batch());
      goOn(0);
    };
    filling.set(list, window.setTimeout(more, wait));
  };
  goOn(PAUSE_MS);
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

/** Of the page, or of a tool that has just drawn them afresh. @param {Element | null} tool */
export function restoreLists(tool = null) {
  const asked = new URLSearchParams(location.search);
  for (const list of all("[data-collection]").filter((each) => each.closest(".tool") === tool)) {
    clearTimeout(filling.get(list));
    read.delete(list);
    const controls = controlsOf(list);
    for (const [key, control] of controls) control.value = asked.get(key) ?? control.value;
    list.dataset.sorted = asked.get(`${list.dataset.from}.sort`) ?? "";
    if (list.dataset.sorted || controls.some(([, control]) => control.value)) draw(list);
    // So that the first key has less to do.
    else filling.set(list, window.setTimeout(linesOf, PAUSE_MS, list));
  }
}

on("input", "[data-collection]", (list) => {
  draw(list);
  clearTimeout(pause);
  pause = window.setTimeout(remember, PAUSE_MS, list);
});

on("change", "[data-collection]", remember);

on("click", "[data-collection] [data-sort]", (button) => {
  const [list, name] = [button.closest("[data-collection]"), button.dataset.sort];
  list.dataset.sorted = { [name]: `-${name}`, [`-${name}`]: "" }[list.dataset.sorted] ?? name;
  draw(list);
  remember(list);
});

document.addEventListener("drawn", ({ target }) => restoreLists(/** @type {Element} */ (target)));
