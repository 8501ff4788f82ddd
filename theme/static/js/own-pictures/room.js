// Takes pictures only where there is room for them, and frees those that nothing needs.

import { engineEvents, heldPlay } from "../engine.js";
import { preferences, ROOT } from "../site.js";
import { tr } from "../words.js";
import { Database } from "../worker/database.js";
import { namesIn, store } from "./store.js";

// So that one backup can hold them all.
const MAX_BYTES = 100_000_000;
const KEPT_FOR_SAVES = 5_000_000;
// The save that names a new picture may be on its way, or held unsaved in another tab.
const DAY_MS = 86_400_000;
const NO_SPACE = tr(
  "This device has no room for that, so nothing was added. Free some space, or erase an old campaign.",
);

let awaitingSave = false;

/** Any record keeps a picture: a step of Undo, and a campaign that is deleted but not erased. */
async function freeUnneeded() {
  const listed = await store.list();
  if (!listed.length) return;
  const saves = new Database(`hexmark:${ROOT.pathname}`);
  const campaigns = await saves.everything().finally(() => saves.disconnect());
  const saved = new Set(Object.values(campaigns).flatMap(Object.values).flatMap(namesIn));
  const held = new Set(namesIn(JSON.stringify(heldPlay())));
  await store.settle(listed, ({ name, taken }) => {
    if (saved.has(name)) return "needed";
    return held.has(name) || Date.now() - taken < DAY_MS ? "awaited" : "unneeded";
  });
  preferences.set("pictures-swept", Date.now());
}

/** If the saves cannot be read, every picture stays. */
const sweep = () => freeUnneeded().catch(() => {});

/** Why there is no room for these, or nothing. @param {Map<string, ArrayBuffer>} pictures */
async function lackOfRoom(pictures) {
  const sizes = new Map((await store.list()).map(({ name, bytes }) => [name, bytes]));
  const added = [...pictures].filter(([name]) => !sizes.has(name));
  const wanted = added.reduce((sum, [, content]) => sum + content.byteLength, 0);
  if (!wanted) return "";
  if ([...sizes.values()].reduce((sum, bytes) => sum + bytes, wanted) > MAX_BYTES)
    return tr(
      "Your own pictures may take up 100 MB in all, so nothing was added. Erase an old campaign to make room.",
    );
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return usage + wanted + KEPT_FOR_SAVES > quota ? NO_SPACE : "";
}

/** Stores them all, or says why it has stored none. @param {Map<string, ArrayBuffer>} pictures */
export async function keepPictures(pictures) {
  if (!pictures.size) return;
  let refusal = "";
  try {
    refusal = (await lackOfRoom(pictures)) && (await sweep().then(() => lackOfRoom(pictures)));
    if (!refusal) await store.write(pictures);
  } catch (error) {
    const full = /** @type {Error} */ (error)?.name === "QuotaExceededError";
    refusal = full ? NO_SPACE : tr("This browser would not store a picture, so nothing was added.");
  }
  if (refusal) throw new Error(refusal);
  awaitingSave = true;
  preferences.set("pictures-swept", 1);
}

engineEvents.addEventListener("told", (event) => {
  const { reply, ready } = /** @type {CustomEvent} */ (event).detail;
  // A reader who has never added a picture pays nothing.
  const swept = (ready || reply?.saved) && preferences.get("pictures-swept");
  if (!swept || !(awaitingSave || reply?.erased || (ready && Date.now() - swept > DAY_MS))) return;
  awaitingSave = false;
  sweep();
});
