// Where this site is, and which build of it is running.
import { preferencesAt } from "./preferences.js";

/** @typedef {{version: string, assets: Record<string, string>, sizes: Record<string, number>}} Build */

/** @param {Document} page @returns {Build | null} */
export function buildOf(page) {
  return JSON.parse(page.querySelector("meta[name=hexmark]")?.getAttribute("content") ?? "null");
}

export const ROOT = new URL("../", import.meta.url);
export const BUILD = /** @type {Build} */ (buildOf(document));
export const preferences = preferencesAt(ROOT);
export const tabPreferences = preferencesAt(ROOT, "sessionStorage");
export const flags = document.documentElement.dataset;

/** @param {string} name */
export function assetUrl(name) {
  return new URL(BUILD.assets[name], ROOT).href;
}

export function savesData() {
  return Boolean(/** @type {any} */ (navigator).connection?.saveData);
}
