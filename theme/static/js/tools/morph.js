// Redraws a tool without disturbing what the reader is doing in it.
import { Idiomorph } from "idiomorph";
import { all } from "../ui/dom.js";

const FIELDS = "input, select, textarea";
const CONTROLS = `${FIELDS}, button, a, summary, [tabindex]`;

/** @type {WeakMap<Element, boolean>} Whether the engine last drew a fold open. */
const drawnOpen = new WeakMap();

/** What a control does, which outlasts the element that stands for it. @param {Element} control */
function purpose(control) {
  const form = control.closest("form");
  const own = ["name", "aria-label", "data-op", "data-act", "data-args", "data-view", "href"];
  // A counter's buttons carry the next number, which changes with every tap.
  const names = control.closest(".counter") ? own.slice(0, 2) : own;
  const value = control.matches("[type=checkbox], [type=radio]") && control.getAttribute("value");
  const attributes = names.map((name) => control.getAttribute(name));
  return JSON.stringify([
    control.tagName,
    form?.dataset.act,
    form?.dataset.args,
    attributes,
    value,
  ]);
}

/** @param {any} field @returns {[drawn: unknown, now: unknown]} */
function values(field) {
  if (field.matches("[type=checkbox], [type=radio]")) return [field.defaultChecked, field.checked];
  if (!field.options) return [field.defaultValue, field.value];
  const options = [...field.options];
  const drawn = options.find((option) => option.defaultSelected) ?? options[0];
  return [drawn?.value, field.value];
}

/** @param {Element} fold */
function foldTitle(fold) {
  return fold.querySelector("summary")?.textContent?.replace(/\d+/g, "");
}

/**
 * @param {HTMLElement} root
 * @param {string} html
 * @param {Element | null} [submitted] Its fields take the engine's values, whatever was typed.
 */
export function morph(root, html, submitted = null) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const focusedPurpose = focused && purpose(focused);
  const unsent = new Map(
    all(FIELDS, root)
      .filter((field) => !submitted?.contains(field) && new Set(values(field)).size > 1)
      .map((field) => [purpose(field), values(field)]),
  );

  Idiomorph.morph(root, html, {
    morphStyle: "innerHTML",
    restoreFocus: false,
    callbacks: {
      /** @param {any} old @param {any} drawn */
      beforeNodeMorphed(old, drawn) {
        if (old.tagName === "DETAILS" && foldTitle(old) === foldTitle(drawn)) {
          const engineChangedIt = drawnOpen.has(old) && drawnOpen.get(old) !== drawn.open;
          drawnOpen.set(old, drawn.open);
          if (!engineChangedIt) drawn.open = old.open;
        } else if (
          old === focused &&
          submitted !== root &&
          old.matches("[data-view-form] :is(input, textarea)")
        ) {
          // The reader may have typed on while the engine drew this.
          if (/^(text|search)/.test(old.type) && purpose(drawn) === focusedPurpose) {
            const typed = old.value;
            old.defaultValue = drawn.defaultValue;
            if (old.value !== typed) old.value = typed;
            return false;
          }
        }
        // Maps are large and mostly unchanged, and the browser compares far faster than a morph.
        return !(old instanceof SVGElement && old.isEqualNode(drawn));
      },
    },
  });

  if (unsent.size) restoreUnsent(root, unsent);
  if (focused && (document.activeElement !== focused || purpose(focused) !== focusedPurpose)) {
    const same = all(CONTROLS, root).find((control) => purpose(control) === focusedPurpose);
    const stillThere = root.contains(focused) && !focused.matches(":disabled");
    const next = same ?? (stillThere ? /** @type {HTMLElement} */ (focused) : root);
    root.tabIndex = -1;
    next.focus({ preventScroll: true });
    if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root @param {Map<string, [unknown, unknown]>} unsent */
function restoreUnsent(root, unsent) {
  for (const field of /** @type {any[]} */ (all(FIELDS, root))) {
    const [wasDrawn, typed] = unsent.get(purpose(field)) ?? [];
    if (typed === undefined || field.type === "file" || values(field)[0] !== wasDrawn) continue;
    const property = typeof typed === "boolean" ? "checked" : "value";
    const offered = !field.options || [...field.options].some(({ value }) => value === typed);
    if (offered && field[property] !== typed) field[property] = typed;
  }
}
