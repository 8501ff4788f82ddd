// Offers the campaigns that this book left at an earlier address on the same origin.
import { askEngine, engineEvents } from "./engine.js";
import { bringPicturesFrom } from "./own-pictures/backups.js";
import { preferencesAt } from "./preferences.js";
import { preferences, ROOT, tabPreferences } from "./site.js";
import { the } from "./ui/dom.js";
import { showBanner, toast } from "./ui/messages.js";
import { tr } from "./words.js";

const TITLE = the("meta[property='og:site_name']").getAttribute("content");

/** The other sites of this origin at which something has been saved. */
function playedAt() {
  const paths = Object.keys(localStorage).map(
    (key) => /^hexmark:(\/|\/[^/].*\/):saved$/.exec(key)?.[1],
  );
  return paths.flatMap((path) => (path && path !== ROOT.pathname ? [new URL(path, ROOT)] : []));
}

/** Releases up to 1.1.0 noted no title, but their offline copy has it. @param {URL} root */
async function titleAt(root) {
  const noted = preferencesAt(root).get("book");
  if (noted) return noted;
  const options = { cacheName: `hexmark:${root.pathname}`, ignoreSearch: true };
  const manifest = await globalThis.caches?.match(new URL("manifest.webmanifest", root), options);
  return (await manifest?.json())?.name;
}

/** A site that is still there is another book, whatever its title. @param {URL} root */
async function hasMovedHere(root) {
  if ((await titleAt(root)) !== TITLE) return false;
  const { status, url } = await fetch(new URL("manifest.webmanifest", root), { cache: "no-store" });
  return [404, 410].includes(status) || url === new URL("manifest.webmanifest", ROOT).href;
}

/** @param {string} path */
async function bringOver(path) {
  // Another tab may have been asked too.
  if (preferences.get(`brought:${path}`)) return;
  const reply = await bringPicturesFrom(path).then(
    () => askEngine({ op: "act", tool: "campaigns", name: "bring_over", args: { path } }),
    (error) => /** @type {import("./engine.js").Reply} */ ({ error: error.message }),
  );
  if (reply.toast) preferences.set(`brought:${path}`, true);
  const trouble = reply.error || reply.warning;
  if (trouble) showBanner("warning", trouble, { [tr("Dismiss")]() {} }, "bad");
  else toast(reply.toast);
  engineEvents.dispatchEvent(new Event("changed"));
}

async function offer() {
  for (const root of playedAt()) {
    const path = root.pathname;
    if (preferences.get(`brought:${path}`) || tabPreferences.get(`left:${path}`)) continue;
    if (!(await hasMovedHere(root))) continue;
    showBanner(
      `moved-${path}`,
      tr("This book has moved from {path}, where you had campaigns.", { path }),
      {
        [tr("Copy them here")]: () => bringOver(path),
        [tr("Not now")]: () => tabPreferences.set(`left:${path}`, true),
      },
    );
  }
}

preferences.set("book", TITLE);
// With no storage or no signal, the offer waits for another visit.
offer().catch(() => {});
