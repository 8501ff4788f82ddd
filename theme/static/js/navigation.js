// Swaps pages in place, so that the engine stays warm. Anything unusual is left to the browser.
import { BUILD, buildOf, ROOT } from "./site.js";
import { all, on, the } from "./ui/dom.js";
import { toast } from "./ui/messages.js";
import { sheet } from "./ui/sheet.js";

/** Fires `page` after a swap, and `fragment` when only the part after # has changed. */
export const navigationEvents = new EventTarget();

let shownPath = location.pathname;
let latestVisit = 0;

// These were written for the depth of the first page.
for (const link of document.head.querySelectorAll("link:is([rel*=icon], [rel=manifest])")) {
  link.setAttribute("href", /** @type {HTMLLinkElement} */ (link).href);
}

/** On a phone a chapter's row of pages is wider than the screen. */
export function showPlaceInChapter() {
  for (const current of all(".chapter-nav [aria-current]")) {
    const row = the(".chapter-nav");
    const before = current.offsetLeft - row.offsetLeft;
    row.scrollLeft = before - (row.clientWidth - current.offsetWidth) / 2;
  }
}

function rememberScroll() {
  if (location.pathname === shownPath) history.replaceState({ scroll: scrollY }, "");
}

function anchorInAddress() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

/** `:target` does not follow an address that a script has pushed. */
function markAnchor() {
  for (const marked of all(".targeted")) marked.classList.remove("targeted");
  anchorInAddress()?.classList.add("targeted");
}

/** @param {URL} url */
async function fetchPage(url) {
  const response = await fetch(url.pathname).catch(() => null);
  if (!response?.ok || response.redirected) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // A page of another build needs that build's scripts.
  return buildOf(page)?.version === BUILD.version ? page : null;
}

/** @param {URL} url @param {boolean} push False when Back or Forward has moved the address. */
async function swap(url, push) {
  const visit = ++latestVisit;
  const page = await fetchPage(url);
  if (visit !== latestVisit) return;
  if (!page) return push ? location.assign(url) : location.reload();
  if (push) {
    rememberScroll();
    history.pushState(null, "", url);
  }
  shownPath = url.pathname;
  document.title = page.title;
  const described = "meta[name=description], meta[property], link[rel=canonical]";
  for (const old of all(described, document.head)) old.remove();
  document.head.append(...all(described, page.head));
  for (const fallback of all("noscript", page)) fallback.remove();
  the("#page").replaceWith(the("#page", page));
  toast("");
  navigationEvents.dispatchEvent(new Event("page"));
  markAnchor();
  the("#main").focus({ preventScroll: true });
  const anchor = anchorInAddress();
  if (history.state || !anchor) scrollTo(0, history.state?.scroll ?? 0);
  else anchor.scrollIntoView();
}

/** @param {URL} url A page of this site. */
export function visit(url) {
  sheet.close();
  the(".site-menu").removeAttribute("open");
  if (url.pathname === shownPath && url.hash) location.assign(url);
  else swap(url, true);
}

on("click", "a[href]", (link, event) => {
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (
    event.defaultPrevented ||
    modified ||
    link.hasAttribute("download") ||
    link.hasAttribute("target")
  )
    return;
  const url = new URL(link.getAttribute("href"), location.href);
  if (!url.href.startsWith(ROOT.href) || !url.pathname.endsWith("/")) return;
  event.preventDefault();
  visit(url);
});

addEventListener("scrollend", rememberScroll);
addEventListener("popstate", () => {
  if (location.pathname !== shownPath) return swap(new URL(location.href), false);
  latestVisit += 1;
  markAnchor();
  navigationEvents.dispatchEvent(new Event("fragment"));
});

document.addEventListener("click", ({ target }) => {
  const menu = the(".site-menu");
  if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
});
on("keydown", ".site-menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  the("summary", menu).focus();
});
