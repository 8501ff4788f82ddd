// Downloads the offline copy, and says truthfully how it stands.
import { flags, preferences, ROOT, savesData, wholeBuild } from "../site.js";
import { abandonSnapshot } from "../snapshot.js";
import { all, on } from "../ui/dom.js";
import { showBanner } from "../ui/messages.js";
import { confirmed } from "../ui/sheet.js";
import { LOCALE, tr } from "../words.js";
import { checkCopy, noteStanding, noteTakeOver, showUpdateStatus } from "./updates.js";

export { updateToSee } from "./updates.js";

const UPDATE_CHECK_MS = 30 * 60_000;
const SCRIPT = new URL("sw.js", ROOT);
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

const STATUS = {
  checking: tr("Checking the offline copy…"),
  unavailable: tr("Online only: this browser keeps no offline copy here. It needs HTTPS."),
  asking: tr("Not saved for offline use, to spare your data."),
  downloading: tr("Saving for offline use…"),
  interrupted: tr(
    "Not ready offline: the download stopped, and will resume when you are back online.",
  ),
  ready: tr("Ready offline."),
};

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let detail = "";

export function showOfflineStatus() {
  const state = /** @type {keyof typeof STATUS} */ (flags.offline ?? "checking");
  for (const line of all("[data-offline-status]"))
    line.textContent = `${STATUS[state]} ${detail}`.trim();
  for (const button of all("[data-site=download]"))
    button.hidden = !["asking", "interrupted"].includes(state);
  showUpdateStatus();
  wholeBuild().then(showVersion, () => {});
}

/** @param {import("../site.js").Build} build */
function showVersion({ version }) {
  for (const place of all("[data-version]")) place.textContent = version;
}

/** @param {keyof typeof STATUS} state */
function report(state, more = "") {
  flags.offline = state;
  detail = more;
  showOfflineStatus();
}

/** @param {ServiceWorker | null} arriving */
function follow(arriving) {
  arriving?.addEventListener("statechange", () => {
    if (arriving.state === "redundant" && !registration?.active) report("interrupted");
    else if (registration?.active && arriving.state !== "activating") checkCopy(registration);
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
  checkCopy(registration);
}

function acceptDownload() {
  preferences.set("offline-wanted", true);
  download();
}

async function askToDownload() {
  const build = await wholeBuild().catch(() => null);
  if (!build) return;
  const decline = () => preferences.set("offline-wanted", false);
  const question = tr(
    "Keep the whole site for use with no signal? It is a download of about {size} MB.",
    { size: build.download.toLocaleString(LOCALE) },
  );
  showBanner("offline", question, { [tr("Download")]: acceptDownload, [tr("Not now")]: decline });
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
  workers.onmessage = ({ data }) => {
    if ("taken" in data) return noteTakeOver(data.taken);
    if ("whole" in data) {
      report(data.whole ? "ready" : "interrupted");
      return noteStanding(data);
    }
    const percent = `${Math.round(data.downloaded * 100)}%`;
    if (flags.offline === "ready")
      report("ready", tr("Fetching a new version: {percent}", { percent }));
    else if (flags.offline === "downloading") report("downloading", percent);
  };
  addEventListener("online", lookForUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  setInterval(lookForUpdate, UPDATE_CHECK_MS);

  // A site further up the same origin may have a worker of its own, which is not ours.
  const found = await workers.getRegistration(ROOT).catch(() => undefined);
  if (found?.scope === ROOT.href && found.active) {
    registration = found;
    // Checking a long book's copy would hold up the engine's own files.
    await engineSettled;
    watchRegistration();
    lookForUpdate();
  } else if (savesData() && !preferences.get("offline-wanted")) {
    report("asking");
    if (preferences.get("offline-wanted") !== false) askToDownload();
  } else {
    await engineSettled;
    download();
  }
}

async function repair() {
  if (!(await confirmed(tr("Download this site afresh? Your campaigns are not touched.")))) return;
  const reachable = await fetch(SCRIPT, { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );
  if (!reachable) {
    const text = tr("Repair needs a connection. The offline copy has been left as it is.");
    showBanner("warning", text, { [tr("Dismiss")]() {} }, "bad");
    return;
  }
  await registration?.unregister();
  abandonSnapshot();
  await globalThis.caches?.delete(`hexmark:${ROOT.pathname}`);
  location.reload();
}

on("click", "[data-site=download]", acceptDownload);
on("click", "[data-site=repair]", repair);
