// Offers each new build, and takes it only when the reader says so.
import { hasUnsavedPlay } from "../safekeeping.js";
import { preferences, servedBuild, wholeBuild } from "../site.js";
import { all, on } from "../ui/dom.js";
import { announce, showBanner, toast } from "../ui/messages.js";
import { tr } from "../words.js";

/**
 * What the service worker says of the offline copy.
 * @typedef {{whole: boolean, newest: string, pressing: boolean}} Standing
 */

const OFFER = tr("A new version of this site is ready.");

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** The version on offer, if any. */
let offered = "";
let updating = false;
let declinedHere = false;
let insisting = "";

/** The version that `hexmark serve` has now. */
let served = "";

// It marks each page with its version, so that an author sees each edit without being asked.
export const previewed = performance
  .getEntriesByType("navigation")
  .flatMap((entry) => /** @type {PerformanceNavigationTiming} */ (entry).serverTiming ?? [])
  .find(({ name }) => name === "preview");

/** @param {string} version The one that `hexmark serve` has now. */
export function showPreview(version) {
  served = version;
  if (version === previewed?.description) return;
  if (hasUnsavedPlay()) return offer(OFFER);
  // A worker that `serve` did not install answers from its copy, which must be updated instead.
  if (history.state?.previewed === version) return void registration?.update().catch(() => {});
  history.replaceState({ ...history.state, previewed: version }, "");
  location.reload();
}

export function showUpdateStatus() {
  for (const line of all("[data-update-ready]")) line.hidden = !offered;
}

/** The worker that came with the newest build to be downloaded. */
function newestWorker() {
  return registration?.waiting ?? registration?.active;
}

/** Asks the service worker how the copy stands. @param {ServiceWorkerRegistration} [found] */
export function checkCopy(found = registration) {
  registration = found;
  newestWorker()?.postMessage({ check: location.href });
}

function update() {
  updating = true;
  if (registration?.active) newestWorker()?.postMessage("take-over");
  else location.reload();
}

/** @param {string} text */
function offer(text) {
  const later = () => {
    preferences.set("later", offered);
    declinedHere = true;
    insisting = "";
  };
  showBanner("update", text, { [tr("Update")]: update, [tr("Later")]: later });
}

async function runningVersion() {
  return (await wholeBuild().catch(() => null))?.version;
}

/** @param {Standing} standing */
export async function noteStanding({ newest, pressing }) {
  const running = await runningVersion();
  // With no build to go by, a page that the copy holds has only lost its connection.
  if (running ? running === newest : !pressing) return;
  // Under `serve`, the page is often newer than the copy.
  if (previewed && newest !== served) return;
  offered = newest;
  showUpdateStatus();
  if (previewed && !hasUnsavedPlay()) update();
  else if (preferences.get("later") !== newest || (pressing && !declinedHere))
    offer(insisting || OFFER);
}

/** Some tab has asked for the newest build. @param {boolean} taken */
export function noteTakeOver(taken) {
  if (!updating) return checkCopy();
  updating = false;
  if (taken) return location.reload();
  const text = tr("Part of the new version is missing. Try again when you have a connection.");
  showBanner("update", text, { [tr("Update")]: update, [tr("Later")]() {} }, "bad");
}

/** @param {ServiceWorker} arriving */
function arrival(arriving) {
  return new Promise((resolve) => {
    const settle = () => arriving.state !== "installing" && resolve(null);
    arriving.addEventListener("statechange", settle);
    settle();
  });
}

/** @returns {Promise<"found" | "none" | "unreachable">} */
async function lookNow() {
  let reached = true;
  let newest;
  if (registration?.active) {
    await registration.update().catch(() => {
      reached = false;
    });
    const arriving = registration.installing;
    if (arriving) await arrival(arriving);
    reached &&= arriving?.state !== "redundant";
    const { port1, port2 } = new MessageChannel();
    newestWorker()?.postMessage("version", [port2]);
    newest = await new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  } else {
    newest = (await servedBuild())?.version;
    reached = Boolean(newest);
  }
  if (!newest || newest === (await runningVersion())) return reached ? "none" : "unreachable";
  offered = newest;
  showUpdateStatus();
  return "found";
}

/**
 * Looks for a new build, and offers it in these words even if the reader has said Later.
 * @param {string} text
 * @returns {Promise<boolean>} Whether there is one.
 */
export async function updateToSee(text) {
  if ((await lookNow()) !== "found") return false;
  insisting = text;
  offer(text);
  return true;
}

/** @param {string} text */
function say(text) {
  toast(text);
  announce(text);
}

on("click", "[data-site=update]", async (button) => {
  // One that is here already is taken at once, since a poor signal could keep a look waiting.
  if (offered && button.closest("[data-update-ready]")) return update();
  say(tr("Looking for a new version…"));
  const outcome = await lookNow();
  if (outcome === "found") update();
  else if (outcome === "none") say(tr("This is the newest version of the site."));
  else say(tr("No new version could be fetched. Try again when you have a connection."));
});
