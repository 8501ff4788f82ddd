// The header's way to the sheet that was played last.
import "./dragging-items.js";
import { preferences, ROOT } from "./site.js";
import { jsonAttribute } from "./ui/dom.js";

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
