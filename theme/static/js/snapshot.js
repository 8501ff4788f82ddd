// Decides when Python starts from a snapshot of its memory, and has a spare worker make one.
import { flags, preferences, ROOT, wholeBuild } from "./site.js";
import { dropSnapshot } from "./snapshot-file.js";
import { newWorker } from "./worker/starting.js";

/**
 * What this device has of one build. `starts` counts those from the snapshot that never finished.
 * @typedef {{version: string, ready: boolean, attempts: number, starts: number}} Standing
 */

const IDLE_MS = 3000;
const PATIENCE_MS = 60_000;
const MOST_ATTEMPTS = 3;
const MOST_UNFINISHED = 3;
// Ten times what a snapshot takes, so that it is never what leaves a save no room.
const ROOM_BYTES = 380_000_000;

let timer = 0;
let making = false;

/** @param {string} version @returns {Standing} */
function standing(version) {
  const known = preferences.get("snapshot");
  return known?.version === version ? known : { version, ready: false, attempts: 0, starts: 0 };
}

/** @param {string} version @param {Partial<Standing>} change */
function note(version, change) {
  return preferences.set("snapshot", { ...standing(version), ...change });
}

export function abandonSnapshot() {
  const known = preferences.get("snapshot");
  if (known) note(known.version, { ready: false });
  dropSnapshot(ROOT.href);
}

/** Call as a start begins. A phone may kill a page that restores one, and tell nobody. */
export function shouldRestore(/** @type {string} */ version) {
  const { ready, starts } = standing(version);
  if (ready && starts >= MOST_UNFINISHED) abandonSnapshot();
  return ready && starts < MOST_UNFINISHED && note(version, { starts: starts + 1 });
}

export async function noteRestored() {
  note((await wholeBuild()).version, { starts: 0, attempts: 0 });
}

async function hasRoom() {
  const { quota = 0, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return quota - usage > ROOM_BYTES;
}

async function make() {
  const build = await wholeBuild();
  const { ready, attempts } = standing(build.version);
  if (ready || attempts >= MOST_ATTEMPTS) return;
  // Only from the offline copy, so that nothing is downloaded for it.
  if (document.hidden || flags.offline !== "ready" || !navigator.serviceWorker.controller) {
    return snapshotWhenIdle();
  }
  await dropSnapshot(ROOT.href);
  if (!(await hasRoom())) return;
  const spare = newWorker();
  const made = await new Promise((resolve) => {
    spare.onmessage = ({ data }) => resolve(data.snapshotted);
    spare.onerror = () => resolve(false);
    setTimeout(resolve, PATIENCE_MS, false);
    spare.postMessage({ snapshot: { root: ROOT.href, build } });
  });
  spare.terminate();
  if (!made) await dropSnapshot(ROOT.href);
  note(build.version, { ready: Boolean(made), attempts: attempts + 1, starts: 0 });
}

/** Call whenever the engine has been used, which puts the making off. */
export function snapshotWhenIdle() {
  clearTimeout(timer);
  if (!(navigator.storage && navigator.serviceWorker && navigator.locks)) return;
  timer = window.setTimeout(async () => {
    if (making) return;
    making = true;
    await navigator.locks
      .request(`hexmark-snapshot:${ROOT.pathname}`, make)
      // Starting as ever is the remedy for every failure.
      .catch(() => {});
    making = false;
  }, IDLE_MS);
}
