// The Share sheet: copy a link, send it, or save it as a file.
import { askEngine } from "../engine.js";
import { ROOT } from "../site.js";
import { copyText } from "../ui/clipboard.js";
import { the } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { openSheet, sheet } from "../ui/sheet.js";
import { tr } from "../words.js";
import { save } from "./downloads.js";

/** @param {string} link @param {HTMLElement} button */
async function copy(link, button) {
  const copied = await copyText(link, button);
  /** @type {HTMLInputElement} */ (the("input", sheet)).select();
  button.textContent = copied ? tr("Copied") : tr("Copy the selected link");
  announce(button.textContent);
}

/**
 * @param {import("../engine.js").Request} request
 * @returns {Promise<import("../engine.js").Reply>}
 */
export async function offerShare(request, choice = 0) {
  const reply = await askEngine({ ...request, op: "share", args: { site: ROOT.href, choice } });
  if (reply.error) return reply;
  openSheet(reply.dialog);
  sheet.querySelector("[data-send=sheet]")?.toggleAttribute("hidden", !navigator.share);
  the(`[data-choice="${choice}"], [data-send=copy], [data-close]`, sheet).focus();
  the(".share", sheet).onclick = ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    const { choice, send } = button?.dataset ?? {};
    if (choice) offerShare(request, Number(choice));
    else if (button && send === "copy") copy(reply.link, button);
    // Closing the phone's own sheet rejects, and is no fault.
    else if (send === "sheet") navigator.share({ url: reply.link }).catch(() => {});
    else if (send === "file") {
      save({ name: `${request.tool}-link.txt`, media_type: "text/plain", text: reply.link });
    }
  };
  return reply;
}
