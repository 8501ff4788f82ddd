// Redraws a tool without disturbing what the reader is doing in it.
import { Idiomorph } from "idiomorph";
import { fillKnownPictures, fillOwnPictures } from "../own-pictures/drawing.js";
import { all, make } from "../ui/dom.js";
import { putIn, TYPED, valuesOf } from "./drafts.js";
import { byIdentity, ownControls, purpose } from "./identity.js";
import { filled } from "./regions.js";

const FIELDS = "input, select, textarea";
const CONTROLS = `${FIELDS}, button, a, summary, [tabindex]`;

/** @type {WeakMap<Element, boolean>} Whether the engine last drew a fold open. */
const drawnOpen = new WeakMap();

/** @type {{html: string, nodes: DocumentFragment} | null} */
let ahead = null;

/** True while fields are being replaced, when a browser may report changes that nobody made. */
export let morphing = false;

/** @param {Element} fold */
const isOpen = (fold) => fold.hasAttribute("open");

/** @param {Element} fold */
function foldTitle(fold) {
  return fold.querySelector("summary")?.textContent?.replace(/\d+/g, "");
}

/** @param {Element} field */
function isChanged(field) {
  const [drawn, now] = valuesOf(field);
  return drawn !== now;
}

/** @param {HTMLElement} root @param {HTMLElement[]} changed @param {Element | null} submitted */
function holdUnsent(root, changed, submitted) {
  const held = changed.filter((each) => !submitted?.contains(each) && !("draft" in each.dataset));
  const unsent = new Map();
  for (const [key, field] of held.length ? byIdentity(FIELDS, root) : []) {
    if (held.includes(field)) unsent.set(key, valuesOf(field));
  }
  return () => {
    for (const [key, field] of unsent.size ? byIdentity(FIELDS, root) : []) {
      const [wasDrawn, typed] = unsent.get(key) ?? [];
      if (typed === undefined || field.type === "file" || valuesOf(field)[0] !== wasDrawn) continue;
      putIn(field, typed);
    }
  };
}

/** @param {HTMLElement} root */
function holdFocus(root) {
  const focused = /** @type {any} */ (document.activeElement);
  if (focused === root || focused?.closest(".tool") !== root) return () => {};
  const [was, text, caret] = [
    purpose(focused),
    focused.value,
    [focused.selectionStart, focused.selectionEnd],
  ];
  return () => {
    let next = focused;
    if (document.activeElement !== focused || purpose(focused) !== was) {
      // Typing must not carry on in a box that now belongs to something else.
      const stillThere = root.contains(focused) && !focused.matches(`:disabled, ${TYPED}`);
      next = byIdentity(CONTROLS, root).get(`${was}1`) ?? (stillThere ? focused : root);
      root.tabIndex = -1;
      next.focus({ preventScroll: true });
      if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
    }
    if (next.matches(TYPED) && next.value === text && next.selectionStart !== caret[0]) {
      next.setSelectionRange(...caret);
    }
  };
}

/**
 * What the reader has changed, which its markup may not show, and all that holds it.
 * @param {HTMLElement} root @param {HTMLElement[]} changed
 */
function touchedIn(root, changed) {
  const touched = new Set();
  const folds = all("details", root).filter((each) => drawnOpen.get(each) !== isOpen(each));
  for (const each of [...changed, ...folds]) {
    if (each.matches("select")) for (const option of all("*", each)) touched.add(option);
    let holder = /** @type {Element | null} */ (each);
    for (; holder && !touched.has(holder); holder = holder.parentElement) touched.add(holder);
  }
  return touched;
}

/**
 * In a region that is not redrawn, fields that were sent go back to what the engine drew.
 * @param {Element} region @param {Element | null} submitted
 */
function asDrawn(region, submitted) {
  for (const field of all(FIELDS, region).filter((each) => submitted?.contains(each))) {
    if (field.matches("[type=file]")) putIn(field, "");
    else putIn(field, valuesOf(field)[0]);
    delete field.dataset.draft;
  }
}

/** @param {string} html */
function parsed(html) {
  const ready = ahead?.html === html ? ahead.nodes : null;
  ahead = null;
  return ready ?? make("template", { innerHTML: html }).content;
}

/** Does what can be done unseen, while a result is still being saved. @param {string} html */
export function parseAhead(html) {
  ahead = { html, nodes: parsed(html) };
}

/**
 * @param {HTMLElement} root
 * @param {string} html
 * @param {Element | null} submitted Its fields take the engine's values, whatever was typed.
 * @param {() => void} restoreDrafts
 * @param {import("./regions.js").Texts} regions For a stub whose element has not been kept.
 */
export function morph(root, html, submitted, restoreDrafts, regions) {
  const changed = ownControls(FIELDS, root).filter(isChanged);
  const [restoreFocus, restoreUnsent] = [holdFocus(root), holdUnsent(root, changed, submitted)];
  const typingIn = submitted === root ? null : document.activeElement;
  const typingFor = typingIn?.matches(TYPED) && purpose(typingIn);
  const touched = touchedIn(root, changed);
  morphing = true;
  try {
    const nodes = parsed(html);
    fillKnownPictures(nodes);
    Idiomorph.morph(root, nodes, {
      morphStyle: "innerHTML",
      restoreFocus: false,
      callbacks: {
        /** @param {any} old @param {any} drawn */
        beforeNodeMorphed(old, drawn) {
          if (drawn.dataset?.stub && drawn.dataset.stub === old.dataset.region) {
            if (touched.has(old)) asDrawn(old, submitted);
            return false;
          }
          if (old.tagName === "DETAILS" && foldTitle(old) === foldTitle(drawn)) {
            const engineChangedIt = drawnOpen.has(old) && drawnOpen.get(old) !== drawn.open;
            drawnOpen.set(old, drawn.open);
            if (!engineChangedIt) drawn.open = old.open;
          } else if (old === typingIn && typingFor && purpose(drawn) === typingFor) {
            // Left alone, so that a word being composed on a phone's keyboard is not broken.
            const typed = old.value;
            if (old.closest("[data-view-form]") && !submitted?.contains(old)) {
              old.defaultValue = drawn.defaultValue;
              if (old.value !== typed) old.value = typed;
              return false;
            }
          } else if (
            old !== root &&
            old.matches?.(".tool, [data-excerpt]") &&
            old.id === drawn.id
          ) {
            // What is pinned inside a tool draws itself.
            return false;
          }
          // Most of a tool is unchanged, and the browser compares far faster than a morph.
          return touched.has(old) || !old.isEqualNode(drawn);
        },
      },
    });
    for (const stub of all("[data-stub]", root)) stub.outerHTML = filled(stub.outerHTML, regions);
    for (const fold of all("details", root))
      if (!drawnOpen.has(fold)) drawnOpen.set(fold, isOpen(fold));
    fillOwnPictures(root);
    restoreUnsent();
    restoreDrafts();
    restoreFocus();
  } finally {
    morphing = false;
  }
}
