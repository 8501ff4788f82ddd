// Downloads the offline copy, says truthfully how it stands, and offers each new build.
import { hasUnsavedPlay } from "../safekeeping.js";
import { flags, preferences, ROOT, savesData } from "../site.js";
import { all, on } from "../ui/dom.js";
import { showBanner } from "../ui/messages.js";
import { confirmed } from "../ui/sheet.js";

const UPDATE_CHECK_MS = 30 * 60_000;
const PREVIEW_CHECK_MS = 1000;
const SCRIPT = new URL("sw.js", ROOT);
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

const STATUS = {
  checking: "Checking the offline copy…",
  unavailable: "Online only: this browser keeps no offline copy here. It needs HTTPS.",
  asking: "Not saved for offline use, to spare your data.",
  downloading: "Saving for offline use…",
  interrupted: "Not ready offline: the download stopped, and will resume when you are back online.",
  ready: "Ready offline.",
};

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let detail = "";
let updating = false;

// `hexmark serve` marks its pages, so that an author sees each edit without being asked.
const previewing = performance
  .getEntriesByType("navigation")
  .some((entry) => /** @type {any} */ (entry).serverTiming?.[0]?.name === "preview");

export function showOfflineStatus() {
  const state = /** @type {keyof typeof STATUS} */ (flags.offline ?? "checking");
  for (const line of all("[data-offline-status]"))
    line.textContent = `${STATUS[state]} ${detail}`.trim();
  for (const button of all("[data-site=download]"))
    button.hidden = !["asking", "interrupted"].includes(state);
}

/** @param {keyof typeof STATUS} state */
function report(state, more = "") {
  flags.offline = state;
  detail = more;
  showOfflineStatus();
}

function update() {
  updating = true;
  if (registration?.waiting) registration.waiting.postMessage("take-over");
  else location.reload();
}

function offerUpdate() {
  if (previewing && !hasUnsavedPlay()) update();
  else showBanner("update", "A new version of this site is ready.", { Update: update, Later() {} });
}

function checkCopy() {
  registration?.active?.postMessage("check");
}

/** @param {ServiceWorker | null} arriving */
function follow(arriving) {
  arriving?.addEventListener("statechange", () => {
    const replacing = registration?.active && registration.active !== arriving;
    if (arriving.state === "installed" && replacing) offerUpdate();
    if (arriving.state === "redundant" && !registration?.active) report("interrupted");
    else if (arriving.state !== "activating") checkCopy();
  });
}

async function download() {
  if (!workers) return;
  if (flags.offline !== "ready") report("downloading");
  try {
    registration = await workers.register(SCRIPT, { updateViaCache: "none" });
  } catch (error) {
    report(/** @type {Error} */ (error).name === "TypeError" ? "interrupted" : "unavailable");
    return;
  }
  watchRegistration();
}

function watchRegistration() {
  if (!registration) return;
  registration.onupdatefound = () => follow(registration?.installing ?? null);
  follow(registration.installing ?? registration.waiting ?? registration.active);
  if (registration.waiting && registration.active) offerUpdate();
  checkCopy();
}

function acceptDownload() {
  preferences.set("offline-wanted", true);
  download();
}

function lookForUpdate() {
  if (flags.offline === "interrupted") download();
  // With no signal there is simply no update.
  else if (!savesData() || preferences.get("offline-wanted"))
    registration?.update().catch(() => {});
}

/** @param {Promise<unknown>} engineSettled The copy waits for it, so nothing is fetched twice. */
export async function startOffline(engineSettled) {
  if (!workers) return report("unavailable");
  let controlled = workers.controller?.scriptURL === SCRIPT.href;
  workers.onmessage = ({ data }) => {
    if ("whole" in data) return report(data.whole ? "ready" : "interrupted");
    const percent = `${Math.floor(data.downloaded * 100)}%`;
    if (flags.offline === "ready") report("ready", `Fetching a new version: ${percent}`);
    else if (flags.offline === "downloading") report("downloading", percent);
  };
  workers.oncontrollerchange = () => {
    if (updating) location.reload();
    else if (controlled) offerUpdate();
    controlled = true;
  };
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  setInterval(lookForUpdate, previewing ? PREVIEW_CHECK_MS : UPDATE_CHECK_MS);

  // A site further up the same origin may have a worker of its own, which is not ours.
  const found = await workers.getRegistration(ROOT).catch(() => undefined);
  if (found?.scope === ROOT.href && found.active) {
    registration = found;
    watchRegistration();
    lookForUpdate();
  } else if (savesData() && !preferences.get("offline-wanted")) {
    report("asking");
    if (preferences.get("offline-wanted") === false) return;
    const decline = () => preferences.set("offline-wanted", false);
    const question = "Keep the whole site for use with no signal? It is a download of about 7 MB.";
    showBanner("offline", question, { Download: acceptDownload, "Not now": decline });
  } else {
    await engineSettled;
    download();
  }
}

async function repair() {
  if (!(await confirmed("Download this site afresh? Your campaigns are not touched."))) return;
  const reachable = await fetch(SCRIPT, { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );
  if (!reachable) {
    const text = "Repair needs a connection. The offline copy has been left as it is.";
    showBanner("warning", text, { Dismiss() {} }, "bad");
    return;
  }
  await registration?.unregister();
  await globalThis.caches?.delete(`hexmark:${ROOT.pathname}`);
  location.reload();
}

on("click", "[data-site=download]", acceptDownload);
on("click", "[data-site=repair]", repair);
