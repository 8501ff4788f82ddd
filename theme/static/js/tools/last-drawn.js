// Each tool as it was last drawn, to show while the engine starts.
import { heldPlay, openCampaign } from "../engine.js";
import { preferences, ROOT, wholeBuild } from "../site.js";
import { Database } from "../worker/database.js";

/**
 * `request` is all that the drawing depended on besides the save and the build.
 * @typedef {{version: string, revision: number, request: string, at: number,
 *   reply: import("../engine.js").Reply}} Drawing
 */

const PAUSE_MS = 400;
// They share a small quota with drafts, which matter more.
const MOST_DRAWINGS = 14;
const MOST_CHARACTERS = 100_000;

/** @type {Map<string, Omit<Drawing, "version"> & {whole: (html: string) => string}>} */
const unwritten = new Map();
let timer = 0;
let version = "";
const knownVersion = wholeBuild().then(
  (build) => {
    version = build.version;
  },
  () => {},
);
/** @type {Promise<number> | undefined} */
let storedRevision;

/** @param {import("../engine.js").Request} request @param {boolean} forPlayers */
function keyOf({ tool, pinned, root }, forPlayers) {
  return `drawn:${tool}:${pinned ? "pinned" : root}:${forPlayers ? "players" : "gm"}`;
}

/** @param {import("../engine.js").Request} request */
function described(request) {
  const view = Object.entries(request.view).filter(([name]) => name !== "camera");
  view.sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify({ ...request, watched: false, view });
}

function write() {
  clearTimeout(timer);
  for (const [key, { whole, ...drawing }] of unwritten) {
    drawing.reply.html = whole(drawing.reply.html);
    const fits = version && drawing.reply.html.length + drawing.request.length < MOST_CHARACTERS;
    preferences.set(key, fits ? { ...drawing, version } : null);
  }
  unwritten.clear();
  const names = preferences.names("drawn:");
  if (names.length <= MOST_DRAWINGS) return;
  const age = new Map(names.map((name) => [name, preferences.get(name)?.at ?? 0]));
  names.sort((a, b) => age.get(b) - age.get(a));
  for (const name of names.slice(MOST_DRAWINGS)) preferences.set(name, null);
}

/**
 * @param {import("../engine.js").Request} request
 * @param {import("../engine.js").Reply} reply
 * @param {(html: string) => string} whole Puts back what the reply left to the page.
 */
export function rememberDrawing(request, { html, view, for_players, revision }, whole) {
  if (revision === undefined) return;
  const drawing = { revision, request: described(request), at: Date.now(), whole };
  unwritten.set(keyOf(request, for_players), { ...drawing, reply: { html, view, for_players } });
  clearTimeout(timer);
  timer = window.setTimeout(write, PAUSE_MS);
}

export function forgetDrawings() {
  unwritten.clear();
  for (const name of preferences.names("drawn:")) preferences.set(name, null);
}

/** Asks storage itself, since a save may have been made by a page that drew nothing more. */
function revisionInStorage() {
  const database = new Database(`hexmark:${ROOT.pathname}`);
  return database.revision(openCampaign().id).finally(() => database.disconnect());
}

/**
 * Only one that the engine would draw again for this very request.
 * @param {import("../engine.js").Request} request
 * @returns {Promise<Drawing | null>}
 */
export async function recallDrawing(request) {
  /** @type {Drawing | undefined} */
  const drawing = [true, false]
    .map((forPlayers) => preferences.get(keyOf(request, forPlayers)))
    .find((each) => each?.request === described(request));
  if (!drawing || openCampaign().id in heldPlay()) return null;
  storedRevision ??= revisionInStorage().catch(() => -1);
  const [revision] = await Promise.all([storedRevision, knownVersion]);
  storedRevision = undefined;
  return drawing.revision === revision && drawing.version === version ? drawing : null;
}

addEventListener("pagehide", write);
document.addEventListener("visibilitychange", write);
