// Downloads the build that it came with, and answers from the one that the reader has chosen.
// A browser starts a waiting worker once every tab has closed, so waiting cannot be what holds a
// new build back. The choice is written in the cache instead, and every worker abides by it.
import { createPartialResponse } from "workbox-range-requests";
import { unpackEdition } from "./edition-pack.js";
import { cacheName, root, StoredBuild } from "./stored-build.js";

const worker = /** @type {any} */ (self);
const CHOICE = new URL("sw.js?chosen", root).href;
const BUILD_FILE = new URL("hexmark.json", root).href;
const EDITIONS = new URL("editions/", root).href;

const newest = new StoredBuild(worker.BUILD);
/** @type {Promise<StoredBuild> | undefined} */
let chosen;

/** @param {unknown} message */
async function tellPages(message) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(root.href)) page.postMessage(message);
  }
}

function storedChoice() {
  return caches.match(CHOICE, { cacheName });
}

/** @param {Promise<StoredBuild> | undefined} known */
async function readChoice(known) {
  const response = await storedChoice();
  const version = response?.headers.get("Version");
  if (!response || version === newest.version) return newest;
  const last = await known;
  return last && last.version === version ? last : new StoredBuild(await response.json());
}

/** @param {boolean} [afresh] Another worker may have made the choice since it was last read. */
function chosenBuild(afresh = true) {
  if (afresh || !chosen) chosen = readChoice(chosen).catch(() => newest);
  return chosen;
}

async function chooseNewest() {
  const headers = { Version: newest.version };
  const cache = await caches.open(cacheName);
  await cache.put(CHOICE, new Response(JSON.stringify(newest.listing), { headers }));
}

async function dropUnused() {
  // Unlike a page's request, this must not guess at a choice that it cannot read.
  const wanted = new Set([CHOICE, ...newest.keys, ...(await readChoice(undefined)).keys]);
  const cache = await caches.open(cacheName);
  for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
}

/** @param {string} address */
function fileAt(address) {
  return address.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
}

/** @param {string} url @param {StoredBuild[]} builds */
async function packedEdition(url, builds) {
  const name = url.slice(EDITIONS.length).replace(/\.json$/, "");
  for (const build of builds) {
    const pack = await (await build.match(build.listing.editions))?.json();
    const edition = pack && unpackEdition(pack, name);
    const headers = { "Content-Type": "application/json" };
    if (edition) return new Response(JSON.stringify(edition), { headers });
  }
}

/** @param {Request} request */
async function answer(request) {
  // Under `hexmark serve` an edit shows at once, and the copy is for when the server has gone.
  const fresh = worker.PREVIEW && (await fetch(request).catch(() => null));
  if (fresh) return fresh;
  const url = fileAt(request.url);
  const builds = [await chosenBuild(request.mode === "navigate" || url === BUILD_FILE), newest];
  const holder = builds.find((build) => build.has(url));
  if (holder) {
    const whole = await holder.match(url);
    if (!whole) return fetch(request);
    // Safari plays no sound or film that comes whole when it asked for a part.
    return request.headers.has("Range") ? createPartialResponse(request, whole) : whole;
  }
  if (url.startsWith(EDITIONS)) return (await packedEdition(url, builds)) ?? fetch(request);
  // An oversized picture is kept only as its large copy, which is all that a page needs.
  const large = new URL(`assets/large/${url.slice(root.href.length)}.webp`, root).href;
  const copy = await builds.find((build) => build.has(large))?.match(large);
  if (copy) return request.destination === "image" ? copy : fetch(request).catch(() => copy);
  if (request.mode !== "navigate") return fetch(request);
  if (builds.some((build) => build.has(`${url}/`))) return Response.redirect(`${url}/`);
  try {
    return await fetch(request);
  } catch (error) {
    const page = await builds[0].match("404.html");
    if (!page) throw error;
    return new Response(page.body, { status: 404, headers: page.headers });
  }
}

/** How the copy stands, for the page at this address. @param {string} address */
async function standing(address) {
  if (worker.PREVIEW || !(await storedChoice())) await chooseNewest();
  if (worker.PREVIEW && !worker.registration.installing) await dropUnused();
  const [build, url] = [await chosenBuild(), fileAt(address)];
  const whole = await build.mend();
  return {
    whole,
    newest: newest.version,
    // The chosen build will not do: it has lost files, or the page is only in the newest.
    pressing: !whole || (newest.has(url) && !build.has(url)),
  };
}

/** @param {any} page */
async function takeOver(page) {
  if (!(await newest.mend())) return page.postMessage({ taken: false });
  // Chromium can hang a page for 30 s while one worker replaces another, so the active one stays,
  // and serves this build. Only that of release 1.0.0, which wrote no choice, has to go.
  const abides = await storedChoice();
  await chooseNewest();
  if (!abides) worker.skipWaiting();
  await tellPages({ taken: true, whole: true });
  if (!worker.registration.installing) await dropUnused();
}

worker.addEventListener("install", (/** @type {any} */ event) => {
  newest.download(event, (percent) => tellPages({ downloaded: percent / 100 }));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  async function activate() {
    if (!(await storedChoice())) await chooseNewest();
    if (!worker.registration.installing) await dropUnused().catch(() => {});
    await worker.clients.claim();
  }
  event.waitUntil(activate());
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(root.href))
    event.respondWith(answer(request));
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  const { data, source } = event;
  if (data === "take-over") event.waitUntil(takeOver(source));
  else if (data === "version") event.ports[0].postMessage(newest.version);
  else if (data.check) event.waitUntil(standing(data.check).then((it) => source.postMessage(it)));
});
