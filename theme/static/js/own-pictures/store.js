// The reader's own pictures, in a database of their own. A save holds only their names.
import { openDB } from "idb";

/** As hexmark/base/own_pictures.py has it: a hash of the content, and the size in pixels. */
const NAME = /own-picture-[0-9a-f]{24}-[1-9]\d{0,3}x[1-9]\d{0,3}/g;
const [CONTENTS, LISTINGS] = ["contents", "listings"];
export const MEDIA_TYPE = "image/jpeg";

/**
 * `taken` is when it was added, and 0 once a save has been seen to hold it.
 * @typedef {{name: string, bytes: number, taken: number}} Listing
 */

/** @param {string} text */
export const namesIn = (text) => [...new Set(text.match(NAME))];

export class PictureStore {
  /** @param {string} path The site's, since sites of one owner share an origin. */
  constructor(path) {
    this.name = `hexmark:${path}:pictures`;
  }

  /**
   * Each use has a connection of its own, since Safari drops those of an app in the background.
   * @template T
   * @param {"readonly" | "readwrite"} mode
   * @param {(contents: any, listings: any) => Promise<T>} use
   */
  async transact(mode, use) {
    const database = await openDB(this.name, 1, {
      upgrade(made) {
        made.createObjectStore(CONTENTS);
        made.createObjectStore(LISTINGS, { keyPath: "name" });
      },
    });
    try {
      const transaction = database.transaction([CONTENTS, LISTINGS], mode);
      const used = use(transaction.objectStore(CONTENTS), transaction.objectStore(LISTINGS));
      return (await Promise.all([used, transaction.done]))[0];
    } finally {
      database.close();
    }
  }

  /** @returns {Promise<Listing[]>} */
  list() {
    return this.transact("readonly", (_, listings) => listings.getAll());
  }

  /** Whatever its bytes, it is never taken for anything that could run. @param {string} name */
  async read(name) {
    const content = await this.transact("readonly", (contents) => contents.get(name));
    return content ? new Blob([content], { type: MEDIA_TYPE }) : null;
  }

  /** All or none. As buffers, which Safari's private windows store. @param {Map<string, ArrayBuffer>} pictures */
  write(pictures) {
    return this.transact("readwrite", async (contents, listings) => {
      for (const [name, content] of pictures) {
        const known = await listings.get(name);
        if (!known) await contents.put(content, name);
        await listings.put({ name, bytes: content.byteLength, ...known, taken: Date.now() });
      }
    });
  }

  /**
   * Removes those that are not needed, unless they have been taken again since they were listed.
   * @param {Listing[]} listed
   * @param {(listing: Listing) => "needed" | "awaited" | "unneeded"} judge
   */
  settle(listed, judge) {
    return this.transact("readwrite", async (contents, listings) => {
      for (const each of listed) {
        if ((await listings.get(each.name))?.taken !== each.taken) continue;
        const verdict = judge(each);
        if (verdict === "needed" && each.taken) await listings.put({ ...each, taken: 0 });
        if (verdict === "unneeded")
          await Promise.all([contents.delete(each.name), listings.delete(each.name)]);
      }
    });
  }
}

export const store = new PictureStore(new URL("../", import.meta.url).pathname);
