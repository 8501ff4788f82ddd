// Where this site is, and which build of it is running.
import { preferencesAt } from "./preferences.js";
import { tr } from "./words.js";

/**
 * What every page says of the site's code. No edit to the text changes it.
 * @typedef {{version: string, assets: Record<string, string>}} Code
 */
/**
 * What hexmark.json says of the whole build. `download` is the offline copy's size in MB.
 * @typedef {{version: string, code: string, tools: string[], assets: Record<string, string>,
 *   chapters: Record<string, string[]>, sizes: Record<string, number>, download: number}} Build
 */

/** @param {Document} page @returns {Code | null} */
export function buildOf(page) {
  return JSON.parse(page.querySelector("meta[name=hexmark]")?.getAttribute("content") ?? "null");
}

export const ROOT = new URL("../", import.meta.url);
export const BUILD = /** @type {Code} */ (buildOf(document));
export const preferences = preferencesAt(ROOT);
export const tabPreferences = preferencesAt(ROOT, "sessionStorage");
export const flags = document.documentElement.dataset;

/** @type {Promise<Build> | undefined} */
let running;

/** The build that a page loaded now would be of, or null with no connection. */
export function servedBuild() {
  return /** @type {Promise<Build | null>} */ (
    fetch(new URL("hexmark.json", ROOT), { cache: "no-cache" })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null)
  );
}

/** The build that this tab runs. After a failure, the next call tries again. */
export function wholeBuild() {
  running ??= servedBuild().then((build) => {
    if (build?.code === BUILD.version) return build;
    running = undefined;
    throw new Error(
      build
        ? tr("The site has changed, so update or reload.")
        : tr("Part of the site did not download."),
    );
  });
  return running;
}

/** @param {string} name One of the code's files. */
export function assetUrl(name) {
  return new URL(BUILD.assets[name], ROOT).href;
}

export function savesData() {
  return Boolean(/** @type {any} */ (navigator).connection?.saveData);
}
