// Fills each pinned rule, and each key of a map, from its own page, so that it reads as it does in the book.
import { offerHandouts } from "../handouts/buttons.js";
import { ROOT } from "../site.js";
import { all, make } from "../ui/dom.js";
import { tr } from "../words.js";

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

/** A block, or a heading or an entry's bold line with its text. @param {Element} start */
function section(start) {
  if (start.matches(".block > :first-child")) return [...(start.parentElement?.children ?? [])];
  const isHeading = (/** @type {Element} */ each) => /^H\d$/.test(each.tagName);
  /** @param {Element} next */
  const ends = (next) =>
    start.matches("[data-entry-start=bold]")
      ? isHeading(next) || next.matches("[data-entry-start], hr")
      : !isHeading(start) || (isHeading(next) && next.tagName <= start.tagName);
  const found = [start];
  for (let next = start.nextElementSibling; next && !ends(next); next = next.nextElementSibling) {
    found.push(next);
  }
  return found;
}

/** A section, or with no anchor the whole page. @param {Document} page @param {URL} url */
function partsOf(page, { hash }) {
  const whole = all("main > .prose > .text > *", page);
  const anchor = page.getElementById(decodeURIComponent(hash.slice(1)));
  if (!anchor) return hash ? [] : whole;
  if (!anchor.matches("span:empty")) return section(anchor);
  // A second name for something is a bare mark in it or just before it. The title's opens the page.
  const [at, marked] = [
    whole.indexOf(anchor),
    (/** @type {Element} */ each) => !each.matches("span"),
  ];
  if (at >= 0 && !whole.slice(0, at).some(marked)) return whole;
  return section((at < 0 ? anchor.parentElement : whole.slice(at).find(marked)) ?? anchor);
}

/** @param {Element[]} parts @param {URL} url */
function copyOf(parts, url) {
  const copy = make("div", {}, ...parts.map((each) => document.importNode(each, true)));
  for (const tool of all(".tool-place > [data-tool]", copy)) {
    const href = new URL(`tools/${tool.dataset.tool}/`, ROOT).href;
    const title = tool.querySelector("h2")?.textContent ?? "";
    tool.parentElement?.replaceWith(make("p", {}, make("a", { href }, title)));
  }
  for (const extra of all(".tool-place, .collection, .block > footer, noscript", copy))
    extra.remove();
  for (const named of all("[id]", copy)) named.removeAttribute("id");
  for (const name of ["href", "src", "data-detail"]) {
    for (const each of all(`[${name}]:not(use)`, copy)) {
      each.setAttribute(name, new URL(each.getAttribute(name) ?? "", url).href);
    }
  }
  const heading = copy.firstElementChild;
  if (url.hash && heading && /^H\d$/.test(heading.tagName)) {
    heading.replaceWith(make("h3", {}, make("a", { href: url.href }, heading.textContent ?? "")));
  }
  return copy.childNodes;
}

/** @param {HTMLElement} place */
export async function fillExcerpt(place) {
  const url = new URL(place.dataset.excerpt ?? "", ROOT);
  place.dataset.filled = "";
  if (!url.href.startsWith(ROOT.href)) return;
  const page = await pageAt(url);
  const parts = page ? partsOf(page, url) : [];
  const excuse = page ? tr("This is no longer on its page.") : tr("Its page did not download.");
  // A whole page's title is no part of its text.
  const title = url.hash ? [] : all(":scope > h3", place);
  if (parts.length) place.replaceChildren(...title, ...copyOf(parts, url));
  else place.append(make("p", { className: "hint" }, excuse));
  offerHandouts(place);
  // A long one scrolls.
  place.tabIndex = 0;
}

document.addEventListener("drawn", ({ target }) => {
  all("[data-excerpt]:not([data-filled])", /** @type {Element} */ (target)).forEach(fillExcerpt);
});
