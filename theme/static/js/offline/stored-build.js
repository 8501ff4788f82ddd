// One build's files in the offline cache. Each version of a file has a key of its own, so two
// builds lie side by side and share what is alike, and a download that was cut short resumes.
import { PrecacheController } from "workbox-precaching";
import { plainWasm } from "../worker/unpacking.js";

/**
 * A later release's worker reads this too, to go on serving a build that the reader has kept.
 * Each file is its address, SHA-256 and size, and whether its name holds its hash.
 * @typedef {{version: string, editions: string, files: [string, string, number, number][]}} Listing
 */

const worker = /** @type {any} */ (self);
export const root = new URL(worker.registration.scope);
export const cacheName = `hexmark:${root.pathname}`;

// Workbox fetches one file at a time, which for a thousand pages takes minutes.
const LANES = 6;

/** @param {Listing["files"]} files @param {import("workbox-core/types").WorkboxPlugin[]} plugins */
function precacheOf(files, plugins = []) {
  const precache = new PrecacheController({ cacheName, plugins });
  precache.addToCacheList(
    files.map(([url, hash, , named]) => ({
      url,
      // A hashed name needs no revision, and so is taken from the browser's own cache.
      revision: named ? null : hash,
      // Refuses a file of another build, which a host may serve for a while after a deploy.
      integrity: `sha256-${hash}`,
    })),
  );
  return precache;
}

/** One file has many spellings: a browser leaves a comma as it is written, escaped or not. */
function unescaped(/** @type {string} */ url) {
  return new URL(url, root).href
    .replace(/%[0-7][0-9a-f]/gi, decodeURIComponent)
    .replace(/%[0-9a-f]{2}/gi, (code) => code.toUpperCase());
}

export class StoredBuild {
  /** @param {Listing} listing */
  constructor(listing) {
    this.listing = listing;
    this.version = listing.version;
    this.precache = precacheOf(listing.files);
    this.listed = new Map(this.precache.getCachedURLs().map((url) => [unescaped(url), url]));
  }

  /** @param {any} event The install event. @param {(percent: number) => Promise<void>} onProgress */
  download(event, onProgress) {
    const { files } = this.listing;
    const sizes = new Map(files.map(([url, , size]) => [new URL(url, root).href, size]));
    const total = files.reduce((sum, [, , size]) => sum + size, 0);
    const percent = () => Math.floor((100 * fetched) / total);
    let fetched = 0;
    /** @type {import("workbox-core/types").WorkboxPlugin} */
    const progress = {
      async handlerDidComplete({ request, error }) {
        const before = percent();
        if (!error) fetched += sizes.get(request.url) ?? 0;
        if (percent() > before) await onProgress(percent());
      },
    };
    /** @type {import("workbox-core/types").WorkboxPlugin} */
    const unpacking = { fetchDidSucceed: async ({ response }) => plainWasm(response) };
    for (let lane = 0; lane < LANES; lane += 1) {
      const share = files.filter((_, at) => at % LANES === lane);
      precacheOf(share, [progress, unpacking]).install(event);
    }
  }

  get keys() {
    return [...this.precache.getURLsToCacheKeys().values()];
  }

  /** @param {string} url */
  has(url) {
    return this.listed.has(unescaped(url));
  }

  /** @param {string} url From the site's root, or whole. */
  match(url) {
    return this.precache.matchPrecache(this.listed.get(unescaped(url)) ?? url);
  }

  /** Fetches again whatever the browser has evicted, and says whether the copy is now whole. */
  async mend() {
    const cache = await caches.open(cacheName);
    const held = new Set((await cache.keys()).map(({ url }) => url));
    try {
      for (const [url, key] of this.precache.getURLsToCacheKeys()) {
        if (held.has(key)) continue;
        const integrity = this.precache.getIntegrityForCacheKey(key);
        await cache.put(key, plainWasm(await fetch(url, { integrity, cache: "reload" })));
      }
      return true;
    } catch {
      return false;
    }
  }
}
