// Items that are dragged between lists, and the header's way to the sheet that was played last.
import { preferences, ROOT } from "./site.js";
import { mountOf } from "./tools/host.js";
import { all, jsonAttribute, on } from "./ui/dom.js";

/** @type {HTMLElement | null} */
let dragged = null;

/** @param {Element | null} [list] */
function light(list) {
  for (const each of all(".drop-here")) if (each !== list) each.classList.remove("drop-here");
  list?.classList.add("drop-here");
}

/** @param {Element} place */
const takes = (place) =>
  dragged !== null && place !== dragged && mountOf(place) === mountOf(dragged);

on("dragstart", "[data-drag]", (item, event) => {
  dragged = item;
  // Safari starts no drag that carries nothing.
  event.dataTransfer?.setData("text/plain", jsonAttribute(item, "data-drag").words);
});

on("dragover", "[data-drop]", (place, event) => {
  light(takes(place) ? place.closest(".block-list") : null);
  if (takes(place)) event.preventDefault();
});

on("drop", "[data-drop]", (place, event) => {
  if (!dragged || !takes(place)) return;
  event.preventDefault();
  const [item, to] = [jsonAttribute(dragged, "data-drag"), jsonAttribute(place, "data-drop")];
  const args = { block: item.block, item, to };
  mountOf(place).send(place, () => ({ op: "act", name: "move_item", args, view: { item: null } }));
});

document.addEventListener("dragend", () => {
  dragged = null;
  light();
});

export function leadToMySheet() {
  const [link, sheet] = [document.querySelector("a[data-sheets]"), preferences.get("my-sheet")];
  if (link && jsonAttribute(link, "data-sheets").includes(sheet)) {
    link.setAttribute("href", new URL(`tools/run/${sheet}/`, ROOT).href);
  }
}

document.addEventListener("played", ({ target }) => {
  const sheet = /** @type {Element} */ (target).querySelector("[data-sheet]");
  if (sheet) preferences.set("my-sheet", sheet.getAttribute("data-sheet"));
  leadToMySheet();
});
