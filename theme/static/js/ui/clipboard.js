// Copies text, and says on the button that it has.

import { tr } from "../words.js";
import { on } from "./dom.js";
import { announce, toast } from "./messages.js";

/** @param {string} text @param {Element} beside @returns {Promise<boolean>} */
export async function copyText(text, beside) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard is not offered over plain HTTP.
    const box = document.createElement("textarea");
    box.value = text;
    box.className = "sr-only";
    beside.after(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

on("click", "[data-copy]", async (button) => {
  const copied = await copyText(button.dataset.copy, button);
  const said = copied
    ? tr("Copied.")
    : tr("This browser would not copy it. Select the text instead.");
  button.focus();
  toast(said);
  announce(said);
});
