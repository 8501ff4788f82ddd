// Runs before the first paint, so that a sample is never shown in place of a save or a link.
import { isTooOld } from "./old-browsers.js";
import { preferencesAt } from "./preferences.js";
import { tr } from "./words.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const root = new URL("../", script.src);
const preferences = preferencesAt(root);
const flags = document.documentElement.dataset;

// An old browser gets the pages that one with no scripts does, and is told why.
if (isTooOld()) flags.engine = "unsupported";
else Object.assign(flags, { js: "", engine: "loading" });
if (preferences.get("saved") || preferences.get("sample-seed")) flags.saved = "";
if (location.hash.includes("=")) flags.link = "";

// For the words that the stylesheets draw.
for (const [name, words] of Object.entries({
  opening: tr("Opening…"),
  waiting: tr("This will open when the tools start."),
  starting: tr("starting…"),
  rolling: tr("Rolling yours…"),
  unsaved: tr("not saved yet"),
})) {
  document.documentElement.style.setProperty(`--say-${name}`, JSON.stringify(words));
}

const lastTool = preferences.get("last-tool");
if (location.search === "?resume" && /^(\w+\/)?[\p{L}\p{M}\p{N}-]+$/u.test(lastTool ?? "")) {
  location.replace(new URL(`tools/${lastTool}/`, root));
}

// A worker starts only once the page is drawn. Until then the line can fill the browser's cache.
const { connection, serviceWorker } = /** @type {any} */ (navigator);
if (flags.engine === "loading" && !connection?.saveData && !serviceWorker?.controller) {
  for (const path of script.dataset.ahead?.split(" ") ?? []) {
    fetch(new URL(path, root), { priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  }
}
