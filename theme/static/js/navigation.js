// Swaps pages in place, so that the engine stays warm. Anything unusual is left to the browser.
import { closeMenu } from "./menu.js";
import { anchorInAddress, rememberPlace, restorePlace } from "./place.js";
import { BUILD, buildOf, ROOT, servedBuild, wholeBuild } from "./site.js";
import { isLean, wholeStyles } from "./styles.js";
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

/** `:target` does not follow an address that a script has pushed. */
function markAnchor() {
  for (const marked of all(".targeted")) marked.classList.remove("targeted");
  anchorInAddress()?.classList.add("targeted");
}

/** @param {URL} url */
async function fetchPage(url) {
  const [response, running, served] = await Promise.all([
    fetch(url.pathname, { cache: "no-cache" }).catch(() => null),
    wholeBuild().catch(() => null),
    servedBuild(),
  ]);
  // A page of another build needs that build's scripts and tables.
  if (!response?.ok || response.redirected || running?.version !== served?.version) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!isLean(page)) await wholeStyles();
  if (isLean(document) && !isLean(page)) return null;
  return buildOf(page)?.version === BUILD.version ? page : null;
}

/** @param {URL} url @param {boolean} push False when Back or Forward has moved the address. */
async function swap(url, push) {
  const visit = ++latestVisit;
  const page = await fetchPage(url);
  if (visit !== latestVisit) return;
  if (!page) return push ? location.assign(url) : location.reload();
  if (push) {
    rememberPlace();
    history.pushState(null, "", url);
  }
  shownPath = url.pathname;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  const described = "meta[name=description], meta[property], link[rel=canonical]";
  for (const old of all(described, document.head)) old.remove();
  document.head.append(...all(described, page.head));
  for (const fallback of all("noscript", page)) fallback.remove();
  the("#page").replaceWith(the("#page", page));
  toast("");
  navigationEvents.dispatchEvent(new Event("page"));
  markAnchor();
  the("#main").focus({ preventScroll: true });
  restorePlace(true);
}

/** @param {URL} url A page of this site. */
export function visit(url) {
  sheet.close();
  closeMenu();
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

addEventListener("popstate", () => {
  if (location.pathname !== shownPath) return swap(new URL(location.href), false);
  latestVisit += 1;
  markAnchor();
  navigationEvents.dispatchEvent(new Event("fragment"));
  restorePlace(false);
});
restorePlace(false);
