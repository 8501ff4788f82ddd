// Everything that the page says outside a tool's own view.
import { tr } from "../words.js";
import { all, make, the } from "./dom.js";

const TOAST_MS = 4500;
let toastTimer = 0;

/** @param {string} text */
export function announce(text) {
  // A new node, so that the same words are read out again.
  the("#announcer").replaceChildren(make("p", {}, text));
}

/**
 * @param {string} name A banner replaces the last one of the same name.
 * @param {string} text
 * @param {Record<string, () => void>} [choices]
 * @param {"" | "bad"} [tone]
 */
export function showBanner(name, text, choices = {}, tone = "") {
  hideBanner(name);
  const buttons = Object.entries(choices).map(([label, choose]) => {
    const onclick = () => {
      hideBanner(name);
      choose();
    };
    return make("button", { type: "button", className: "button small", onclick }, label);
  });
  const words = make("p", { role: tone ? "alert" : "status" }, text);
  const banner = make("div", { id: `banner-${name}`, className: `banner ${tone}` }, words);
  banner.append(...buttons);
  the("#banners").append(banner);
}

/** @param {string} name */
export function hideBanner(name) {
  document.getElementById(`banner-${name}`)?.remove();
}

/**
 * Shows for a moment what screen readers are told by `announce`.
 * @param {string} text
 * @param {HTMLElement | null} [undo] A tool's Undo, which it brings within reach.
 */
export function toast(text, undo) {
  hideBanner("toast");
  clearTimeout(toastTimer);
  if (!text) return;
  const words = make("p", { ariaHidden: "true" }, text);
  const banner = make("div", { id: "banner-toast", className: "banner toast" }, words);
  const onclick = () => undo?.click();
  if (undo) banner.append(make("button", { className: "button small", onclick }, tr("Undo")));
  the("#banners").prepend(banner);
  toastTimer = window.setTimeout(() => hideBanner("toast"), undo ? 2 * TOAST_MS : TOAST_MS);
}

export function clearErrors() {
  for (const message of all(".field-error")) message.remove();
  for (const field of all("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/**
 * Says why something was refused, beside the field at fault or else the control that was used.
 * @param {Element} control
 * @param {{error?: string, field?: string, faults?: string[]}} refusal
 */
export function showError(control, { error = "", field = "", faults = [] }) {
  clearErrors();
  const named = field && control.closest("form")?.querySelector(`[name="${CSS.escape(field)}"]`);
  const input = named && !named.matches("[type=hidden]") ? named : null;
  const message = make("div", { className: "field-error", id: "field-error", role: "alert" });
  if (faults.length > 1) message.append(make("ul", {}, ...faults.map((f) => make("li", {}, f))));
  else message.append(error);

  const culprit = input ?? control;
  const beside =
    culprit.closest(".map, .counter, .actions, .row, .tool-bar, [data-errors-after]") ??
    culprit.closest("table, svg, .field, .check") ??
    culprit;
  if (beside.matches(".tool")) beside.prepend(message);
  else beside.after(message);
  for (
    let fold = message.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  ) {
    fold.open = true;
  }
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", message.id);
  message.scrollIntoView({ block: "nearest" });
}
