// Previews an entry over the page that links to it, and adds creatures to the fight.
import { fillExcerpt } from "../screen/excerpts.js";
import { pinButton } from "../screen/pin-buttons.js";
import { ROOT } from "../site.js";
import { refreshTools } from "../tools/host.js";
import { sendWithDice } from "../tools/real-dice.js";
import { make, on } from "../ui/dom.js";
import { announce, clearErrors, showError, toast } from "../ui/messages.js";
import { openSheet, sheet } from "../ui/sheet.js";
import { tr } from "../words.js";

const CROSS = '<svg class="icon" aria-hidden="true"><use href="#icon-close"/></svg>';

/** @param {Element} element @param {string} name */
function inherited(element, name) {
  return element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";
}

/** @param {HTMLElement} link @param {string} name */
function joinButton(link, name) {
  const button = make("button", { className: "button small primary" }, tr("Add to the fight"));
  for (const each of ["fight", "from", "row"]) button.dataset[each] = inherited(link, each);
  Object.assign(button.dataset, { join: name, repeats: "" });
  return button;
}

/** An entry of the workshop has no page, and brings its text. @param {HTMLElement} link */
function preview(link) {
  const [address = "", name] = [link.dataset.entry, link.dataset.name ?? link.textContent ?? ""];
  const written = link.parentElement?.querySelector("[data-written]");
  const text = make("div", { className: "text entry-text-copy" });
  const close = make("button", {
    className: "block-icon",
    ariaLabel: tr("Close"),
    innerHTML: CROSS,
  });
  const buttons = make("div", { className: "row" });
  close.dataset.close = "";
  if (written) text.append(...written.cloneNode(true).childNodes);
  else {
    const href = new URL(address, ROOT).href;
    const open = make("a", { className: "button small", href }, tr("Open its page"));
    buttons.prepend(open, pinButton("rule", address, name));
    text.append(make("h3", {}, name));
    text.dataset.excerpt = address;
    fillExcerpt(text);
  }
  if (inherited(link, "fight")) buttons.prepend(joinButton(link, name));
  const title = make("h2", { id: "sheet-title", className: "sr-only" }, name);
  openSheet("");
  sheet.append(make("div", { className: "entry-preview stack" }, title, text, close, buttons));
  close.focus({ preventScroll: true });
}

on(
  "click",
  "[data-entry]",
  (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    preview(link);
  },
  { capture: true },
);

/** @param {HTMLElement} button @param {string} name @param {Record<string, unknown>} args */
async function add(button, name, args) {
  const tool = `run/${inherited(button, "fight")}`;
  button.setAttribute("aria-busy", "true");
  const reply = await sendWithDice({ op: "act", tool, name, args });
  button.setAttribute("aria-busy", "false");
  if (reply?.error) showError(button.closest("table") ?? button, reply);
  if (!reply?.html) return;
  clearErrors();
  announce(reply.announce ?? "");
  refreshTools();
  say(button, reply.announce ?? "", tool);
}

/** With a link to the fight, unless that is on this page. @param {HTMLElement} button */
function say(button, /** @type {string} */ words, /** @type {string} */ tool) {
  const href = new URL(`tools/${tool}/`, ROOT).href;
  const isHere = document.querySelector(`[data-tool="${tool}"]`);
  const link = make("a", { className: "fight-joined no-print", href }, tr("Open the fight"));
  // One in the workshop has no page.
  const links = isHere || button.closest('[data-tool="workshop"]') ? [] : [link];
  const list = button.closest("[data-collection]");
  if (button.closest(".entry-preview > .row")) {
    // A toast would be behind the preview.
    sheet.querySelector(".entry-said")?.remove();
    button.before(make("p", { className: "entry-said" }, words, ...links));
    return;
  }
  toast(words);
  if ((list ?? button.parentElement)?.querySelector(".fight-joined")) return;
  if (list) list.append(...links);
  else button.parentElement?.append(...links);
}

on("click", "[data-join]", (button) => {
  const [source, row] = ["from", "row"].map((each) => inherited(button, each));
  add(button, "bring", { source, row, name: button.dataset.join });
});

on("click", "[data-with]", (button) => add(button, "muster", { who: button.dataset.with }));
