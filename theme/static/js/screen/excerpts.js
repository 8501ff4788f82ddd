// Fills each pinned rule from its own page, so that it reads as it does in the book.
import { offerHandouts } from "../handouts/buttons.js";
import { ROOT } from "../site.js";
import { all, make } from "../ui/dom.js";

/** @type {Map<string, Promise<Document | null>>} */
const pages = new Map();

/** @param {URL} url */
function pageAt({ pathname }) {
  const page =
    pages.get(pathname) ??
    fetch(pathname).then(
      async (found) => new DOMParser().parseFromString(await found.text(), "text/html"),
      () => {
        pages.delete(pathname);
        return null;
      },
    );
  pages.set(pathname, page);
  return page;
}

/** A block, or a heading with all that is under it. @param {Element} start */
function section(start) {
  if (start.matches(".block > :first-child")) return [...(start.parentElement?.children ?? [])];
  const found = [start];
  for (let next = start.nextElementSibling; next; next = next.nextElementSibling) {
    if (
      !/^H\d$/.test(start.tagName) ||
      (/^H\d$/.test(next.tagName) && next.tagName <= start.tagName)
    )
      break;
    found.push(next);
  }
  return found;
}

/** @param {Element} start @param {URL} url */
function copyOf(start, url) {
  const copy = make("div", {}, ...section(start).map((each) => document.importNode(each, true)));
  for (const extra of all(".tool-place, .block > footer, noscript", copy)) extra.remove();
  for (const named of all("[id]", copy)) named.removeAttribute("id");
  for (const name of ["href", "src", "data-detail"]) {
    for (const each of all(`[${name}]:not(use)`, copy)) {
      each.setAttribute(name, new URL(each.getAttribute(name) ?? "", url).href);
    }
  }
  const heading = copy.firstElementChild;
  if (heading && /^H\d$/.test(heading.tagName)) {
    heading.replaceWith(make("h3", {}, make("a", { href: url.href }, heading.textContent ?? "")));
  }
  return copy.childNodes;
}

/** @param {HTMLElement} place */
async function fill(place) {
  const url = new URL(place.dataset.excerpt ?? "", ROOT);
  place.dataset.filled = "";
  if (!url.href.startsWith(ROOT.href)) return;
  const page = await pageAt(url);
  const start = page?.getElementById(decodeURIComponent(url.hash.slice(1)));
  const excuse = page ? "This is no longer on its page." : "Its page did not download.";
  if (start) place.replaceChildren(...copyOf(start, url));
  else place.append(make("p", { className: "hint" }, excuse));
  offerHandouts(place);
  // A long one scrolls.
  place.tabIndex = 0;
}

document.addEventListener("drawn", ({ target }) => {
  all("[data-excerpt]:not([data-filled])", /** @type {Element} */ (target)).forEach(fill);
});
