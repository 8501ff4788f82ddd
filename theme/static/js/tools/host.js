// Mounts the page's tools, and keeps them in step with each other and with the engine.
import { engineEvents } from "../engine.js";
import { preferences } from "../site.js";
import { all, on } from "../ui/dom.js";
import { parseAhead } from "./morph.js";
import { Mount } from "./mount.js";
import { usingRealDice } from "./real-dice.js";
import { filled } from "./regions.js";

/** @type {Mount[]} */
export let mounts = [];

/** @param {Element} inside */
export function mountOf(inside) {
  const tool = inside.closest(".tool");
  return /** @type {Mount} */ (mounts.find(({ element }) => element === tool));
}

/** Mounts the tools that are new on the page, and returns them. */
export function mountNewTools() {
  const added = all("[data-tool]")
    .filter((element) => !mountOf(element))
    .map((element) => new Mount(element));
  mounts = [...mounts.filter(({ element }) => element.isConnected), ...added];
  showRealDice();
  return added;
}

/** @param {Mount} [except] */
export function refreshTools(except) {
  for (const mount of mounts) if (mount !== except && !mount.link) mount.refresh();
}

function showRealDice() {
  for (const button of all("[data-site=real-dice]")) {
    button.setAttribute("aria-pressed", String(usingRealDice()));
  }
}

/** @param {string} name */
export function togglePreference(name) {
  preferences.set(name, !preferences.get(name));
  showRealDice();
  for (const mount of mounts) mount.refresh();
}

on("click", "[data-site=real-dice]", () => togglePreference("real-dice"));
document.addEventListener("played", ({ target }) =>
  refreshTools(mountOf(/** @type {Element} */ (target))),
);
engineEvents.addEventListener("told", (event) => {
  const { saving } = /** @type {CustomEvent} */ (event).detail;
  if (saving?.html) parseAhead(filled(saving.html, saving.regions));
});
// The tab that the reader has come from may have been closed.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) for (const { panel } of mounts) panel.drafts.restore();
});
engineEvents.addEventListener("changed", () => refreshTools());
// A new worker has none of the old one's opened links.
engineEvents.addEventListener("restarted", () => {
  for (const mount of mounts) mount.link ? mount.showLink(mount.link.fragment) : mount.refresh();
});
