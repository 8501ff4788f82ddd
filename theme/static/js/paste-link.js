// Opens a link inside this copy of the site. On an iPhone, a tapped link never reaches the app.
import { visit } from "./navigation.js";
import { ROOT } from "./site.js";
import { all, on, the } from "./ui/dom.js";
import { showError } from "./ui/messages.js";
import { openSheetFrom, sheet } from "./ui/sheet.js";

const LINK = /tools\/(\w+)\/?(?:index\.html)?(?:\?[^#\s]*)?#([^\s<>]+)/;
const MAX_FILE_BYTES = 3_000_000;

/** @param {string} text @param {HTMLElement} field */
function open(text, field) {
  const [, tool, fragment] = LINK.exec(text) ?? [];
  const page = new URL(`tools/${tool}/`, ROOT);
  const known = all(".site-menu a").some((link) => /** @type {any} */ (link).href === page.href);
  if (known) visit(new URL(`#${fragment}`, page));
  else {
    const error = "That is not a whole link to a tool. One looks like …/tools/dungeon/#seed=ember.";
    showError(field, { error, field: field.getAttribute("name") ?? "" });
  }
}

on("click", "[data-site=paste]", () => {
  the(".site-menu").removeAttribute("open");
  openSheetFrom("paste");
  const [pasted, chosen] = /** @type {HTMLInputElement[]} */ (all("input", sheet));
  the("form", sheet).onsubmit = () => open(pasted.value, pasted);
  chosen.onchange = async () => {
    open((await chosen.files?.[0]?.slice(0, MAX_FILE_BYTES).text()) ?? "", chosen);
  };
});
