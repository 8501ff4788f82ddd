// The players' window. It has no engine and reads no save: it shows what the GM's tab sends it.
import { fillOwnPictures } from "./own-pictures/drawing.js";
import { preferencesAt } from "./preferences.js";
import { the } from "./ui/dom.js";

const preferences = preferencesAt(new URL("../", import.meta.url));
/** @type {Record<string, string>} */
const drawn = {};

/** @param {string} part @param {string} html Rendered by the engine, and so already escaped. */
function draw(part, html) {
  if (drawn[part] === html) return;
  drawn[part] = html;
  the(part).innerHTML = html;
  the(part).hidden = !html;
}

function show() {
  draw("#shown-map", preferences.get("shown-map")?.html ?? "");
  draw("#shown-card", preferences.get("shown-card")?.html ?? "");
  // Never those of a map, which may be partly hidden.
  fillOwnPictures(the("#shown-card"));
  the("#waiting").hidden = Object.values(drawn).some(Boolean);
  // Said again, in case another such window has closed.
  if (!preferences.get("players-window")) preferences.set("players-window", true);
}

addEventListener("storage", show);
addEventListener("pageshow", show);
addEventListener("pagehide", () => preferences.set("players-window", null));
// A card may hold a link, and every other page is the GM's.
addEventListener("click", (event) => event.preventDefault());
addEventListener("dblclick", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
navigator.wakeLock?.request().catch(() => {});
show();
