// Where the snapshot of Python's memory is kept. It holds no campaign, and may go at any time.
// It is in the origin's private file system, the only store that can be read straight into wasm.
// The file is the length of its list, that list as JSON, and then the parts that the list names.

/** @typedef {Record<string, number>} Sizes */
/** @typedef {{version: string, sizes: Sizes}} List */
/** @typedef {(name: string, into?: Uint8Array) => Uint8Array} ReadPart */

/** @param {string} root The site's address. */
const fileName = (root) => `hexmark-snapshot${encodeURIComponent(new URL(root).pathname)}`;

/**
 * Only a worker can open it, and only one at a time.
 * @template T
 * @param {string} root @param {boolean} create @param {(file: any) => T} use
 * @returns {Promise<T>}
 */
function withFile(root, create, use) {
  return navigator.locks.request(fileName(root), async () => {
    const folder = await navigator.storage.getDirectory();
    const found = /** @type {any} */ (await folder.getFileHandle(fileName(root), { create }));
    const file = await found.createSyncAccessHandle();
    try {
      return use(file);
    } finally {
      file.close();
    }
  });
}

/**
 * @template T
 * @param {string} root @param {string} version @param {(read: ReadPart, sizes: Sizes) => T} use
 */
export function readSnapshot(root, version, use) {
  return withFile(root, false, (file) => {
    /** @param {number} at @param {Uint8Array} into */
    function filled(at, into) {
      if (file.read(into, { at }) !== into.length) throw new Error("The snapshot is not whole.");
      return into;
    }
    const length = new DataView(filled(0, new Uint8Array(2)).buffer).getUint16(0);
    /** @type {List} */
    const list = JSON.parse(new TextDecoder().decode(filled(2, new Uint8Array(length))));
    if (list.version !== version) throw new Error("The snapshot is of another build.");
    /** @type {ReadPart} */
    function read(name, into = new Uint8Array(list.sizes[name])) {
      const before = Object.values(list.sizes).slice(0, Object.keys(list.sizes).indexOf(name));
      const at = before.reduce((sum, size) => sum + size, 2 + length);
      return filled(at, into.subarray(0, list.sizes[name]));
    }
    return use(read, list.sizes);
  });
}

/** @param {string} root @param {string} version @param {Record<string, Uint8Array>} parts */
export function writeSnapshot(root, version, parts) {
  const sizes = Object.entries(parts).map(([name, part]) => [name, part.length]);
  const list = new TextEncoder().encode(
    JSON.stringify({ version, sizes: Object.fromEntries(sizes) }),
  );
  return withFile(root, true, (file) => {
    file.truncate(0);
    let at = 0;
    for (const part of [
      Uint8Array.of(list.length >> 8, list.length),
      list,
      ...Object.values(parts),
    ]) {
      if (file.write(part, { at }) !== part.length) throw new Error("The snapshot did not fit.");
      at += part.length;
    }
    file.flush();
  });
}

/** @param {string} root @returns {Promise<boolean>} Whether there was one. */
export async function dropSnapshot(root) {
  try {
    await (await navigator.storage.getDirectory()).removeEntry(fileName(root));
    return true;
  } catch {
    return false;
  }
}
