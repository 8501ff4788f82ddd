// Tells the reader how their saves stand: refused, overtaken by another tab, or at risk.
import "./moved.js";
import { askEngine, engineEvents, heldPlay, openCampaign } from "./engine.js";
import { flags, preferences } from "./site.js";
import { save } from "./tools/downloads.js";
import { dropDraftsOf } from "./tools/drafts.js";
import { forgetDrawings } from "./tools/last-drawn.js";
import { on } from "./ui/dom.js";
import { hideBanner, showBanner } from "./ui/messages.js";
import { tr } from "./words.js";

let cause = "";
let protectedYet = false;

export function hasUnsavedPlay() {
  return Object.keys(heldPlay()).length > 0;
}

/** @param {string} text */
function warn(text, name = "warning") {
  showBanner(name, text, { [tr("Dismiss")]() {} }, "bad");
}

/** @param {string} name */
async function download(name) {
  const reply = await askEngine({ op: "export", tool: "campaigns", name });
  if (reply.download) await save(reply.download);
  if (reply.error || reply.warning) warn(reply.error ?? reply.warning);
}

const downloadCampaign = () => download("one");

async function downloadUnsaved() {
  warnUnsaved();
  if (flags.engine === "ready") return download("unsaved");
  // With no engine to write a backup, the records go as they are, which Restore also reads.
  const campaigns = Object.values(heldPlay()).map(({ records }) => ({ unreadable: records }));
  const text = JSON.stringify({ format: "hexmark-backup", campaigns });
  await save({ name: "hexmark-unsaved-backup.json", media_type: "application/json", text });
}

function warnUnsaved() {
  flags.saved = "";
  const why =
    cause === "QuotaExceededError"
      ? tr("Not saved: this device is out of space.")
      : tr("Not saved: this browser is refusing to store it.");
  const text = `${why} ${tr("You can play on, but download the campaign before you close this page.")}`;
  showBanner("unsaved", text, { [tr("Download campaign")]: downloadUnsaved }, "bad");
}

/** Where an app's saves would last, if this is a browser that erases a site's. */
function saferPlace() {
  const { userAgent, maxTouchPoints } = navigator;
  if (matchMedia("(display-mode: standalone)").matches) return "";
  if (/iPhone|iPad|iPod/.test(userAgent)) return tr("Home Screen");
  if (!/Macintosh.*AppleWebKit/.test(userAgent) || /Chrom(e|ium)\//.test(userAgent)) return "";
  return maxTouchPoints > 1 ? tr("Home Screen") : tr("Dock");
}

function protectSaves() {
  protectedYet = true;
  flags.saved = "";
  preferences.set("saved", true);
  preferences.set("sample-seed", null);
  navigator.storage?.persist?.().catch(() => {});
  const place = saferPlace();
  if (!place || preferences.get("told-of-safari")) return;
  preferences.set("told-of-safari", true);
  showBanner(
    "safari",
    tr(
      "Safari may erase a site's saves after a week unused. Add this site to your {place}, where they last, or keep a backup. The {place} app starts empty: restore a backup there.",
      { place },
    ),
    { [tr("Back up now")]: downloadCampaign, [tr("Got it")]() {} },
  );
}

/** @param {import("./engine.js").Reply} reply */
function noteReply(reply) {
  if (reply.erased) {
    dropDraftsOf(reply.erased);
    forgetDrawings();
  }
  if (reply.saved) {
    hideBanner("conflict");
    if (!protectedYet) protectSaves();
  } else if (reply.conflict) {
    const text = tr(
      "Another tab changed this campaign first, so that tap did nothing. This page has caught up.",
    );
    warn(text, "conflict");
  }
}

/** @param {{opened: string, name?: string, chosen: boolean}} opening */
function noteOpening({ opened, name, chosen }) {
  const was = openCampaign();
  if (chosen) hideBanner("displaced");
  else if (was.name && was.id !== opened) {
    const text = name
      ? tr("{deleted} has been deleted, so {name} is open now.", { deleted: was.name, name })
      : tr("{deleted} has been deleted, so another is open now.", { deleted: was.name });
    warn(text, "displaced");
  }
}

engineEvents.addEventListener("told", (event) => {
  const told = /** @type {CustomEvent} */ (event).detail;
  if (told.reply) noteReply(told.reply);
  if (told.opened) noteOpening(told);
  if (told.split) warn(told.split, "split");
  if (!told.held) return;
  const shown = document.getElementById("banner-unsaved") && cause === told.cause;
  cause = told.cause;
  if (hasUnsavedPlay()) return shown || warnUnsaved();
  hideBanner("unsaved");
  if (!protectedYet) protectSaves();
});

if (hasUnsavedPlay()) warnUnsaved();
on("click", "[data-rescue]", downloadCampaign);
addEventListener("beforeunload", (event) => hasUnsavedPlay() && event.preventDefault());
