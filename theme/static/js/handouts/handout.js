// Makes, of a picture or a passage on the GM's page, the copy that players are given.
import { all, make } from "../ui/dom.js";

/**
 * `html` is for the players' window, and `title` for the GM's eyes.
 * @typedef {{title: string, html: string, picture?: Picture}} Handout
 * @typedef {{preview: string, address: string, own?: string, width: number, height: number,
 *   alt: string}} Picture
 */

// A fold that is shut may be hiding something from these very players.
const LEFT_OUT =
  ".no-print, .tool, .tool-place, .block-kind, .rolled, form, noscript, [hidden], details:not([open])";

/** @param {HTMLImageElement} image @param {string} [larger] Where a link round it leads. */
function addressOf(image, larger) {
  return new URL(larger || image.dataset.detail || image.src, location.href).href;
}

/** @param {HTMLImageElement} image @param {string} address */
function copyOfPicture(image, address) {
  const copy = make("template").content.ownerDocument.createElement("img");
  copy.alt = image.alt;
  // The players' window fetches a reader's own picture for itself.
  if (image.dataset.ownPicture) copy.dataset.ownPicture = image.dataset.ownPicture;
  else copy.src = address;
  return copy;
}

/** @param {HTMLImageElement} image @param {string} [larger] @returns {Handout} */
export function pictureHandout(image, larger) {
  const address = addressOf(image, larger);
  const copy = copyOfPicture(image, address);
  copy.className = "shown-picture";
  const [width, height] = [image.naturalWidth || image.width, image.naturalHeight || image.height];
  const { src: preview, alt, dataset } = image;
  const picture = { preview, address, own: dataset.ownPicture, width, height, alt };
  return { title: alt, html: copy.outerHTML, picture };
}

/** @param {HTMLElement} passage @returns {Handout} */
export function passageHandout(passage) {
  const copy = /** @type {HTMLElement} */ (passage.cloneNode(true));
  for (const extra of all(LEFT_OUT, copy)) extra.remove();
  for (const control of all("a, button", copy)) {
    for (const icon of all(".icon", control)) icon.remove();
    control.replaceWith(...control.childNodes);
  }
  for (const image of /** @type {HTMLImageElement[]} */ (all("img", copy))) {
    const own = copyOfPicture(image, image.src);
    if (image.hasAttribute("width")) own.width = image.width;
    image.replaceWith(own);
  }
  for (const each of all("[id], [tabindex]", copy)) {
    each.removeAttribute("id");
    each.removeAttribute("tabindex");
  }
  const holder = make("div", { dir: "auto" }, ...copy.childNodes);
  for (const title of all(":scope > summary", holder)) {
    title.replaceWith(make("p", { className: "admonition-title" }, ...title.childNodes));
  }
  holder.classList.toggle("statblock", passage.matches(".statblock"));
  const title = document.querySelector("h1")?.textContent ?? document.title;
  return { title, html: make("div", { className: "text shown-passage" }, holder).outerHTML };
}
