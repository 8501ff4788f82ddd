// Keeps the reader's place in each history entry. A place is a piece of the text and not a
// distance down the page, since a tool above it changes height when its save arrives.
import { all, the } from "./ui/dom.js";

/**
 * The block at the top of the screen, known by its words, inside the nearest element with an id.
 * `top` and `withinTop` say where the two were on the screen, and `scroll` is the last resort.
 * @typedef {{within: string, withinTop: number, tag: string, words: string, nth: number,
 *   top: number, scroll: number}} Place
 */

const PAUSE_MS = 120;

/** Puts the page where it belongs, until the reader moves it. @type {(() => void) | null} */
let holding = null;
let held = { scroll: 0, height: 0 };
let pause = 0;
let shownPath = location.pathname;
const resizes = new ResizeObserver(settle);
const redraws = new MutationObserver(settle);

history.scrollRestoration = "manual";

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;
/** @param {Element} element */
const wordsOf = (element) => (element.textContent ?? "").trim().slice(0, 120);

/** @param {Element} within @param {{tag: string, words: string}} block */
function alike(within, { tag, words }) {
  return all(tag, within).filter((each) => wordsOf(each) === words);
}

/** @param {Element} element @param {number} line */
function reaches(element, line) {
  const { bottom, height } = element.getBoundingClientRect();
  if (bottom <= line || height < 2 || element.checkVisibility?.() === false) return false;
  const { display, position } = getComputedStyle(element);
  return !/^inline|cell/.test(display) && ["static", "relative"].includes(position);
}

/** @returns {Place | null} */
function presentPlace() {
  if (!scrollY) return null;
  const line = the(".site-header").getBoundingClientRect().bottom;
  /** @type {Element} */
  let block = the("#main");
  for (;;) {
    const inner = [...block.children].find((each) => reaches(each, line));
    if (!(inner instanceof HTMLElement)) break;
    block = inner;
  }
  const within = /** @type {Element} */ (block.closest("[id]"));
  const known = { tag: block.localName, words: wordsOf(block) };
  return {
    ...known,
    within: within.id,
    withinTop: topOf(within),
    // From the end, since the journal grows at the top.
    nth: alike(within, known)
      .reverse()
      .indexOf(/** @type {HTMLElement} */ (block)),
    top: topOf(block),
    scroll: scrollY,
  };
}

/** @param {Place} place */
function goTo(place) {
  const within = document.getElementById(place.within);
  const block = within && alike(within, place).reverse()[place.nth];
  if (block?.offsetHeight) scrollBy(0, topOf(block) - place.top);
  else if (within?.offsetHeight) scrollBy(0, topOf(within) - place.withinTop);
  else scrollTo(0, place.scroll);
}

function settle() {
  holding?.();
  held = { scroll: scrollY, height: document.documentElement.scrollHeight };
}

function letGo() {
  holding = null;
  resizes.disconnect();
  redraws.disconnect();
}

export function anchorInAddress() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

export function rememberPlace() {
  clearTimeout(pause);
  if (holding || location.pathname !== shownPath) return;
  const place = presentPlace();
  // Safari allows only so many of these a minute.
  if (JSON.stringify(place) !== JSON.stringify(history.state?.place))
    history.replaceState({ ...history.state, place }, "");
}

function rememberPlaceSoon() {
  clearTimeout(pause);
  pause = window.setTimeout(rememberPlace, PAUSE_MS);
}

/**
 * Goes to this history entry's place, or else to the address's anchor, and stays there.
 * @param {boolean} newPage Whether to go to the top if there is neither.
 */
export function restorePlace(newPage) {
  clearTimeout(pause);
  letGo();
  shownPath = location.pathname;
  const [place, anchor] = [history.state?.place, anchorInAddress()];
  if (place) holding = () => goTo(place);
  else if (place === null || (newPage && !anchor)) scrollTo(0, 0);
  else if (anchor) holding = () => anchor.scrollIntoView();
  if (!holding) return;
  settle();
  resizes.observe(the("#main"));
  redraws.observe(the("#main"), { childList: true, subtree: true });
}

for (const type of ["wheel", "pointerdown", "keydown", "click"])
  addEventListener(type, letGo, { capture: true, passive: true });
addEventListener(
  "click",
  ({ target }) => {
    // A tool's buttons lead nowhere, and a write to the history would hold up their tap.
    const inTool = target instanceof Element && target.closest(".tool") && !target.closest("a");
    if (inTool) rememberPlaceSoon();
    else rememberPlace();
  },
  { capture: true },
);
addEventListener("popstate", () => {
  clearTimeout(pause);
  letGo();
});
addEventListener("scroll", () => {
  // The browser also scrolls when the page changes height, which is not the reader's doing.
  const sameHeight = document.documentElement.scrollHeight === held.height;
  if (sameHeight && Math.abs(scrollY - held.scroll) > 2) letGo();
  rememberPlaceSoon();
});
