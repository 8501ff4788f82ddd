// Lets each picture of a page be opened, and gives each quote and box its Show.

import { playersAreWatching, showHandout, shownHandout } from "../screen/showing.js";
import { all, make, on } from "../ui/dom.js";
import { announce, toast } from "../ui/messages.js";
import { tr } from "../words.js";
import { passageHandout, pictureHandout } from "./handout.js";
import { openViewer } from "./viewer.js";

const ICON = '<svg class="icon" aria-hidden="true"><use href="#icon-eye"/></svg>';
const PASSAGES =
  ":is(.text, [data-excerpt]) :is(blockquote, .admonition, .block.note, .statblock, details:not([class], .page-tree *))";
const PICTURES =
  "img:is(.text *, .tool *, .cover):not(.map *, form *, button *, summary *, [data-opens])";
const PICTURE_FILE = /\.(a?png|jpe?g|jfif|gif|webp|avif|svg)$/i;
// Anything smaller both ways is a symbol in a line of text.
const SMALLEST_PIXELS = 48;

/** @param {HTMLImageElement} image */
function offerPicture(image) {
  const sizes = ["width", "height"].map((side) => Number(image.getAttribute(side)));
  const size = Math.max(...(sizes.some(Boolean) ? sizes : [image.width, image.height]));
  const link = image.closest("a");
  if (size < SMALLEST_PIXELS || image.closest("[data-opens]")) return;
  if (link) {
    const enlarges = link.origin === location.origin && PICTURE_FILE.test(link.pathname);
    link.toggleAttribute("data-opens", enlarges && !link.hasAttribute("download"));
    return;
  }
  image.dataset.opens = "";
  image.tabIndex = 0;
  image.setAttribute("role", "button");
  image.setAttribute("aria-haspopup", "dialog");
  if (!image.alt) image.alt = tr("A picture");
}

/** @param {HTMLElement} passage */
function offerPassage(passage) {
  if (passage.querySelector(":scope > .show-button")) return;
  const words = (passage.textContent ?? "").trim().split(/\s+/).slice(0, 6).join(" ");
  const button = make("button", {
    type: "button",
    className: "show-button no-print",
    title: tr("Show to players"),
    ariaLabel: tr("Show to players: {name}", { name: words.slice(0, 80) }),
    innerHTML: ICON,
  });
  passage.append(button);
}

/** @param {ParentNode} within */
export function offerHandouts(within = document) {
  for (const image of all(PICTURES, within)) offerPicture(/** @type {HTMLImageElement} */ (image));
  // A tool's own quotes are its to show, but it may also hold part of a page.
  for (const passage of all(PASSAGES, within)) {
    const holder = passage.closest(".tool, [data-excerpt]");
    if (!holder?.matches(".tool")) offerPassage(passage);
  }
}

on("load", PICTURES, offerPicture, { capture: true });
document.addEventListener("drawn", ({ target }) => offerHandouts(/** @type {Element} */ (target)));

on("click", "[data-opens]", (opener, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openViewer(pictureHandout(opener.querySelector("img") ?? opener, opener.href));
});

// Within a tool, whatever has a button's role already answers these keys.
on("keydown", "img[data-opens]:not(.tool *)", (image, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  image.click();
});

on("click", ".show-button", (button) => {
  const handout = passageHandout(button.parentElement);
  if (!playersAreWatching() || shownHandout() === handout.html) return openViewer(handout);
  const said = showHandout(handout);
  toast(said);
  announce(said);
});
