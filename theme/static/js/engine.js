// The page's end of the line to the worker: starts it, watches it, and carries requests.
import { flags, preferences, ROOT, savesData, tabPreferences, wholeBuild } from "./site.js";
import { abandonSnapshot, noteRestored, shouldRestore, snapshotWhenIdle } from "./snapshot.js";
import { all, the } from "./ui/dom.js";
import { hideBanner, showBanner } from "./ui/messages.js";
import { tr } from "./words.js";
import { newWorker } from "./worker/starting.js";

/** @typedef {Record<string, any>} Request See `Request` in the engine's host/requests.py. */
/** @typedef {Record<string, any>} Reply */

// A corrupt wasm file hangs rather than fails, so silence for this long counts as failure.
const PATIENCE_MS = 30_000;
const PATIENCE_WITH_SNAPSHOT_MS = 8000;
const PATIENCE_WITH_FILES_MS = 300_000;

/** Fires `told` (anything that the worker says), `restarted`, `settled` (ready or failed), and `changed` (by another tab). */
export const engineEvents = new EventTarget();

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, {request: Request, sent: boolean, resolve: (reply: Reply) => void}>} */
const waiting = new Map();
let lastId = 0;
let watchdog = 0;
let starts = 0;
let restored = false;

/** This tab's campaign, or for a new tab the last that any opened. */
export function openCampaign() {
  const id = tabPreferences.get("campaign") ?? preferences.get("campaign") ?? "";
  return { id: String(id), name: String(tabPreferences.get("campaign-name") ?? "") };
}

/** Play that storage has refused, which the page holds so that it outlives the worker. */
export function heldPlay() {
  return /** @type {Record<string, import("./worker/store.js").Held>} */ (
    tabPreferences.get("held") ?? {}
  );
}

/** The engine has no clock and no randomness of its own. */
function surroundings() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const [now, utc] = [local, new Date()].map((each) => each.toISOString().slice(0, 16));
  const entropy = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36));
  return { now, utc, entropy: entropy.join("") };
}

function watch() {
  clearTimeout(watchdog);
  if (flags.engine === "ready" && !waiting.size) return;
  const files = [...waiting.values()].some(
    ({ request }) => request.op === "export" || request.args?.file,
  );
  // A phone freezes a hidden page's worker, which is no failure.
  const giveUp = () => (document.hidden ? watch() : fail(tr("It stopped answering.")));
  const usual = files ? PATIENCE_WITH_FILES_MS : PATIENCE_MS;
  const restoring = restored && flags.engine === "loading";
  watchdog = window.setTimeout(giveUp, restoring ? PATIENCE_WITH_SNAPSHOT_MS : usual);
}

/** @param {number | null} fraction */
function showProgress(fraction) {
  the("#engine-progress").hidden = fraction === null;
  the("#engine-progress progress").setAttribute("value", String(fraction ?? 0));
}

/** @param {string} reason */
function fail(reason) {
  clearTimeout(watchdog);
  worker?.terminate();
  worker = undefined;
  if (restored) abandonSnapshot();
  if (restored && flags.engine === "loading") return launch(false);
  flags.engine = "failed";
  showProgress(null);
  // One that was under way may be the cause, so it is not sent again.
  for (const [id, { sent, resolve }] of waiting) {
    if (!sent) continue;
    waiting.delete(id);
    resolve({ error: tr("The tools stopped before they finished that.") });
  }
  const saves = Object.keys(heldPlay()).length
    ? tr("This page still holds the play that was not saved.")
    : tr("Your saves are safe.");
  const text = tr("The tools could not start. {reason} The rules are still here to read. {saves}", {
    reason,
    saves,
  });
  showBanner("engine", text, { [tr("Retry")]: startEngine }, "bad");
  engineEvents.dispatchEvent(new Event("settled"));
}

function sendWaiting() {
  for (const [id, each] of waiting) {
    if (each.sent) continue;
    each.sent = true;
    worker?.postMessage({ id, request: each.request, surroundings: surroundings() });
  }
  watch();
}

/** @param {MessageEvent} event */
function receive({ data }) {
  if (data.failed) return fail(data.failed);
  if ("progress" in data) showProgress(data.progress);
  if (data.held) tabPreferences.set("held", data.held);
  engineEvents.dispatchEvent(new CustomEvent("told", { detail: data }));
  if (data.opened) {
    preferences.set("campaign", data.opened);
    preferences.set("sample-seed", data.sample_seed ?? null);
    tabPreferences.set("campaign", data.opened);
    tabPreferences.set("campaign-name", data.name ?? null);
  }
  if (data.ready) {
    flags.engine = "ready";
    flags.started = restored ? "from-snapshot" : "afresh";
    if (restored) noteRestored();
    showProgress(null);
    sendWaiting();
    engineEvents.dispatchEvent(new Event("settled"));
    if (starts > 1) engineEvents.dispatchEvent(new Event("restarted"));
  }
  if (data.changed) engineEvents.dispatchEvent(new Event("changed"));
  if (data.reply) {
    const asked = waiting.get(data.id);
    for (const name of data.reply.as_sent ?? []) data.reply.view[name] = asked?.request.view[name];
    asked?.resolve(data.reply);
    waiting.delete(data.id);
  }
  // A fault that only a restored Python has must not come back at every start.
  if (restored && data.reply?.crashed) abandonSnapshot();
  if (data.ready || data.reply) snapshotWhenIdle();
  watch();
}

export function startEngine() {
  if (worker) return;
  starts += 1;
  flags.engine = "loading";
  hideBanner("engine");
  showProgress(0);
  launch(starts === 1);
}

/** @param {boolean} mayRestore */
function launch(mayRestore) {
  restored = false;
  worker = newWorker();
  worker.onmessage = receive;
  worker.onerror = () => fail(tr("Part of the site did not download."));
  const start = {
    root: ROOT.href,
    retry: starts > 1,
    // Warming the other tools would fetch their code.
    warm: !savesData(),
    surroundings: surroundings(),
    campaign: openCampaign().id,
    held: heldPlay(),
    saved: Boolean(preferences.get("saved")),
    sampleSeed: preferences.get("sample-seed") ?? "",
  };
  const started = worker;
  wholeBuild().then(
    (build) => {
      restored = mayRestore && shouldRestore(build.version);
      const onPage = all("[data-tool]").map(({ dataset }) => dataset.tool);
      const firstTools = start.saved || restored ? undefined : onPage;
      started.postMessage({ start: { ...start, build, restore: restored, firstTools } });
      watch();
    },
    (error) => started === worker && fail(error.message),
  );
  watch();
}

/** Requests wait for the engine, and are answered in order. @param {Request} request */
export function askEngine(request) {
  if (!starts) startEngine();
  return /** @type {Promise<Reply>} */ (
    new Promise((resolve) => {
      waiting.set(++lastId, { request, sent: false, resolve });
      if (flags.engine === "ready") sendWaiting();
    })
  );
}

// A page that was frozen missed what other tabs said.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !worker) return;
  watch();
  if (flags.engine === "ready") worker.postMessage({ sync: true });
});
