// Opens a link inside this copy of the site. On an iPhone, a tapped link never reaches the app.
import { closeMenu } from "./menu.js";
import { visit } from "./navigation.js";
import { ROOT, wholeBuild } from "./site.js";
import { all, on, the } from "./ui/dom.js";
import { showError } from "./ui/messages.js";
import { openSheetFrom, sheet } from "./ui/sheet.js";
import { tr } from "./words.js";

const LINK = /tools\/((?:run\/)?[^\s/?#]+)\/?(?:index\.html)?(?:\?[^#\s]*)?#([^\s<>]+)/;
const MAX_FILE_BYTES = 3_000_000;

/** @param {string} text @param {HTMLElement} field */
async function open(text, field) {
  const [, written = "", fragment] = LINK.exec(text) ?? [];
  const tool = new URLSearchParams(`tool=${written}`).get("tool") ?? "";
  // The sentence that a link was pasted from may end right after it.
  const whole = fragment?.replace(/[.,;:!?)\]"'”’]+$/, "");
  const tools = (await wholeBuild().catch(() => null))?.tools ?? [tool];
  if (whole && tools.includes(tool)) visit(new URL(`tools/${tool}/#${whole}`, ROOT));
  else {
    const error = whole
      ? tr("That link is to a tool that this site does not have: {tool}.", { tool })
      : tr("That is not a whole link to a tool. One looks like …/tools/dice/#…");
    showError(field, { error, field: field.getAttribute("name") ?? "" });
  }
}

on("click", "[data-site=paste]", () => {
  closeMenu();
  openSheetFrom("paste");
  const [pasted, chosen] = /** @type {HTMLInputElement[]} */ (all("input", sheet));
  the("form", sheet).onsubmit = () => open(pasted.value, pasted);
  chosen.onchange = async () => {
    open((await chosen.files?.[0]?.slice(0, MAX_FILE_BYTES).text()) ?? "", chosen);
  };
});
