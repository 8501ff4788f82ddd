// Offers a pin beside each rule, table and roll, and shows which are on the screen.
import { askEngine, engineEvents } from "../engine.js";
import { flags, ROOT } from "../site.js";
import { refreshTools } from "../tools/host.js";
import { all, jsonAttribute, make, on } from "../ui/dom.js";
import { announce, toast } from "../ui/messages.js";
import { tr } from "../words.js";

const ICON = '<svg class="icon" aria-hidden="true"><use href="#icon-pin"/></svg>';

/** @type {Record<string, string>} The key of each pin, by the key of its button. */
let pinned = {};

/** @param {string} kind @param {string} ref @param {string} name */
export function pinButton(kind, ref, name) {
  const title = name.slice(0, 200);
  const button = make("button", { type: "button", className: "pin-button no-print" });
  button.innerHTML = ICON;
  button.title = tr("Pin to the screen");
  button.dataset.pin = JSON.stringify({ kind, ref, title });
  button.setAttribute("aria-label", tr("Pin {title}", { title }));
  return mark(button);
}

/** @param {Element} button */
function keyOf(button) {
  const { kind, ref } = jsonAttribute(button, "data-pin");
  return `${kind}:${ref}`;
}

/** @param {HTMLElement} button */
function mark(button) {
  const pressed = String(keyOf(button) in pinned);
  if (button.getAttribute("aria-pressed") !== pressed) button.setAttribute("aria-pressed", pressed);
  return button;
}

/** @param {ParentNode} within */
function markAll(within = document) {
  all("[data-pin]", within).forEach(mark);
}

async function fetchPins() {
  if (flags.engine !== "ready") return;
  pinned = (await askEngine({ op: "pins" })).pins ?? {};
  markAll();
}

export function offerPins() {
  const page = decodeURI(location.pathname.slice(ROOT.pathname.length)).replace("index.html", "");
  for (const heading of all(".prose .text :is(h2, h3, h4)[id]:not(.tool *)")) {
    const name = heading.textContent?.trim() ?? "";
    // The button is no part of the heading's name.
    heading.setAttribute("aria-label", name);
    heading.append(pinButton("rule", `${page}#${heading.id}`, name));
  }
  for (const form of all(".prose [data-roll-table]")) {
    const name = form.dataset.title;
    form.append(
      pinButton(
        "table",
        form.dataset.rollTable ?? "",
        tr("the table {name}", { name: name ?? "" }),
      ),
    );
  }
}

on("click", "[data-pin]", async (button) => {
  const args = jsonAttribute(button, "data-pin");
  if (flags.engine !== "ready") await askEngine({ op: "work" }).then(fetchPins);
  const key = pinned[keyOf(button)];
  const action = key ? { name: "unpin", args: { key } } : { name: "pin", args };
  const reply = await askEngine({ op: "act", tool: "screen", ...action });
  const said = reply.error ?? reply.announce ?? "";
  toast(said);
  announce(said);
  await fetchPins();
  refreshTools();
});

document.addEventListener("drawn", ({ target }) => markAll(/** @type {Element} */ (target)));
document.addEventListener("played", ({ target }) => {
  if (/** @type {HTMLElement} */ (target).dataset.tool === "screen") fetchPins();
});
engineEvents.addEventListener("settled", fetchPins);
engineEvents.addEventListener("changed", fetchPins);
engineEvents.addEventListener("told", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.chosen) fetchPins();
});
