// Tells the reader how their saves stand: refused, overtaken by another tab, or at risk.
import { askEngine, engineEvents } from "./engine.js";
import { flags, preferences } from "./site.js";
import { save } from "./tools/downloads.js";
import { on } from "./ui/dom.js";
import { hideBanner, showBanner } from "./ui/messages.js";

let unsaved = "";
let protectedYet = false;

export function hasUnsavedPlay() {
  return Boolean(unsaved);
}

async function downloadCampaign() {
  const reply = await askEngine({ op: "export", tool: "campaigns", name: "one" });
  if (reply.error) showBanner("warning", reply.error, { Dismiss() {} }, "bad");
  else await save(reply.download);
  if (unsaved) warnUnsaved();
}

function warnUnsaved() {
  const cause =
    unsaved === "QuotaExceededError"
      ? "this device is out of space"
      : "this browser is refusing to store it";
  const text = `Not saved: ${cause}. You can play on, but download the campaign before you close this page.`;
  showBanner("unsaved", text, { "Download campaign": downloadCampaign }, "bad");
}

function isIphoneBrowser() {
  const apple = /iPhone|iPad|iPod/.test(navigator.userAgent);
  const tablet = /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  return (apple || tablet) && !matchMedia("(display-mode: standalone)").matches;
}

function protectSaves() {
  protectedYet = true;
  flags.saved = "";
  preferences.set("saved", true);
  navigator.storage?.persist?.().catch(() => {});
  if (!isIphoneBrowser() || preferences.get("told-of-safari")) return;
  preferences.set("told-of-safari", true);
  showBanner(
    "safari",
    "Safari may erase a site's saves after a week unused. Add this site to your Home Screen, where they last, or keep a backup. The Home Screen app starts empty: restore a backup there.",
    { "Back up now": downloadCampaign, "Got it"() {} },
  );
}

engineEvents.addEventListener("reply", (event) => {
  const reply = /** @type {CustomEvent} */ (event).detail;
  if (reply.saved) {
    unsaved = "";
    hideBanner("unsaved");
    hideBanner("conflict");
    if (!protectedYet) protectSaves();
  } else if (reply.unsaved && !unsaved) {
    unsaved = reply.unsaved;
    flags.saved = "";
    warnUnsaved();
  } else if (reply.conflict) {
    const text =
      "Another tab changed this campaign first, so that tap did nothing. This page has caught up.";
    showBanner("conflict", text, { Dismiss() {} }, "bad");
  }
});

on("click", "[data-rescue]", downloadCampaign);
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
