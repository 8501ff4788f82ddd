// A page with no block, sheet or map comes with a stylesheet that lacks theirs. This adds them.
import { ROOT } from "./site.js";

const LEAN = "link[data-whole]";

/** @type {Promise<void> | undefined} */
let loading;

/** @param {Document} page */
export const isLean = (page) => Boolean(page.querySelector(LEAN));

export function wholeStyles() {
  const lean = document.querySelector(LEAN);
  loading ??= new Promise((resolve) => {
    if (!lean) return resolve();
    const whole = document.createElement("link");
    whole.rel = "stylesheet";
    whole.href = new URL(lean.getAttribute("data-whole") ?? "", ROOT).href;
    whole.onload = () => resolve(lean.remove());
    whole.onerror = () => {
      loading = undefined;
      resolve(whole.remove());
    };
    lean.after(whole);
  });
  return loading;
}
