// What the menu offers of the device itself: staying awake, and installing.
import { preferences } from "./site.js";
import { all, on } from "./ui/dom.js";
import { announce, toast } from "./ui/messages.js";
import { tr } from "./words.js";

/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {any} */
let installPrompt = null;

export function showDevice() {
  for (const button of all("[data-site=awake]")) {
    button.hidden = !navigator.wakeLock;
    button.setAttribute("aria-pressed", String(Boolean(lock && !lock.released)));
  }
  for (const button of all("[data-site=install]")) button.hidden = !installPrompt;
}

/** The browser lets go whenever the page is hidden, so this runs again on each return. */
async function holdScreen() {
  await lock?.release();
  const wanted = preferences.get("awake") && !document.hidden;
  lock = wanted ? await navigator.wakeLock?.request().catch(() => null) : null;
  showDevice();
}

on("click", "[data-site=awake]", async (button) => {
  const wanted = button.getAttribute("aria-pressed") !== "true";
  preferences.set("awake", wanted);
  await holdScreen();
  if (!wanted || lock) return;
  const refusal = tr("This device would not keep the screen awake. Battery saver may be on.");
  toast(refusal);
  announce(refusal);
});
document.addEventListener("visibilitychange", holdScreen);
holdScreen();

addEventListener("beforeinstallprompt", (event) => {
  installPrompt = event;
  showDevice();
});
on("click", "[data-site=install]", () => {
  installPrompt.prompt();
  installPrompt = null;
  showDevice();
});
