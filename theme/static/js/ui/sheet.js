// The one dialog, which rises from the bottom of a phone's screen.
import { on, the } from "./dom.js";

export const sheet = /** @type {HTMLDialogElement} */ (the("#sheet"));

/** @param {string} html Rendered by the engine or the theme, and so already escaped. */
export function openSheet(html) {
  sheet.innerHTML = html;
  if (!sheet.open) sheet.showModal();
  // The focus may have gone to a button at its foot.
  sheet.scrollTop = 0;
}

/** @param {string} name */
export function openSheetFrom(name) {
  openSheet(the(`#${name}-sheet`).innerHTML);
}

/**
 * Waits for an answer, or gives null if the reader closes the sheet first.
 * @template T
 * @param {(answer: (value: T) => void) => void} listen
 * @returns {Promise<T | null>}
 */
export function sheetAnswer(listen) {
  return new Promise((resolve) => {
    // The event comes late, so it may belong to a sheet that has since been replaced.
    sheet.onclose = () => sheet.open || resolve(null);
    listen(resolve);
  });
}

/** @param {string} question */
export async function confirmed(question) {
  openSheetFrom("confirm");
  the("[data-question]", sheet).textContent = question;
  const yes = await sheetAnswer((answer) => {
    the("form", sheet).onsubmit = () => answer(true);
  });
  sheet.close();
  return Boolean(yes);
}

on("click", "#sheet [data-close]", () => sheet.close());
on("submit", "#sheet form", (_, event) => event.preventDefault());
// A stray tap beside it does not throw away what has been entered.
sheet.addEventListener("click", ({ target }) => {
  if (target === sheet && !sheet.querySelector("[data-entering]")) sheet.close();
});
