// Keeps one whole build of the site, and answers from it. The build puts its list in `FILES`.
import { PrecacheController } from "workbox-precaching";

/** @typedef {{url: string, revision: string | null, integrity: string, size: number}} File */

const worker = /** @type {any} */ (self);
/** @type {File[]} */
const files = worker.FILES;
const root = new URL(worker.registration.scope);
const cacheName = `hexmark:${root.pathname}`;
const sizes = new Map(files.map(({ url, size }) => [new URL(url, root).href, size]));
const total = files.reduce((sum, { size }) => sum + size, 0);
let fetched = 0;

/** @param {unknown} message */
async function tellPages(message) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(root.href)) page.postMessage(message);
  }
}

/** @type {import("workbox-core/types").WorkboxPlugin} */
const progress = {
  async handlerDidComplete({ request, event, error }) {
    if (event.type !== "install" || error) return;
    fetched += sizes.get(request.url) ?? 0;
    await tellPages({ downloaded: fetched / total });
  },
};

// Each version of a file has a key of its own, and old keys go only when this build takes over.
// So a download that was cut short resumes, and the running build is never disturbed.
const precache = new PrecacheController({ cacheName, plugins: [progress] });
precache.addToCacheList(files);

/** Fetches again whatever the browser has evicted, and says whether the copy is now whole. */
async function mend() {
  const cache = await caches.open(cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  try {
    for (const [url, key] of precache.getURLsToCacheKeys()) {
      if (held.has(key)) continue;
      const integrity = precache.getIntegrityForCacheKey(key);
      await cache.put(key, await fetch(url, { integrity, cache: "reload" }));
    }
    return true;
  } catch {
    return false;
  }
}

/** @param {Request} request @param {string} url */
async function fromCache(request, url) {
  const cached = await precache.matchPrecache(url);
  return cached ?? fetch(request);
}

/** @param {Request} request */
async function outsideTheBuild(request) {
  try {
    return await fetch(request);
  } catch (error) {
    const page = await precache.matchPrecache(new URL("404.html", root).href);
    if (!page) throw error;
    return new Response(page.body, { status: 404, headers: page.headers });
  }
}

worker.addEventListener("install", (/** @type {any} */ event) => precache.install(event));
worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(precache.activate(event).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (sizes.has(url)) event.respondWith(fromCache(request, url));
  else if (request.mode !== "navigate") return;
  else if (sizes.has(`${url}/`)) event.respondWith(Response.redirect(`${url}/`));
  else event.respondWith(outsideTheBuild(request));
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  if (event.data === "take-over") worker.skipWaiting();
  if (event.data === "check")
    event.waitUntil(mend().then((whole) => event.source.postMessage({ whole })));
});
