// A tool's keyed regions. The engine sends only those that the page lacks, and stubs for the rest.
import { ownControls } from "./identity.js";

/** @typedef {Record<string, string>} Texts Each region's HTML by its stamp, with stubs inside. */

const STUB = /<\w+ id="[^"]*" data-stub="(\w+)"><\/\w+>/g;

/**
 * With each of these regions in its stub's place.
 * @param {string} html @param {Texts} [texts] @returns {string}
 */
export function filled(html, texts = {}) {
  return html.replace(STUB, (stub, stamp) => (stamp in texts ? filled(texts[stamp], texts) : stub));
}

/** Of these regions, those that are on the page. @param {Element} tool @param {Texts} texts */
export function onShow(tool, texts) {
  const stamps = ownControls("[data-region]", tool).map((each) => each.dataset.region ?? "");
  const known = stamps.filter((stamp) => stamp in texts);
  return Object.fromEntries(known.map((stamp) => [stamp, texts[stamp]]));
}
