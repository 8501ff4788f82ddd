// Takes a snapshot of Python's memory, and restores it. All of this is private to Pyodide.
import { readSnapshot, writeSnapshot } from "../snapshot-file.js";

/** @typedef {import("./python.js").Start} Start */

/** @param {any} pyodide One that was loaded with `_makeSnapshot`. @param {Start} start */
export function keepMemory(pyodide, { root, build }) {
  const whole = pyodide.makeMemorySnapshot();
  const head = whole.length - pyodide._module.HEAPU8.length;
  // Files are no part of the memory. Kept beside it, they need no fetching or unpacking.
  const [major, minor] = pyodide._api.pyVersionTuple;
  const files = ["/engine.zip", `/lib/python${major}${minor}.zip`];
  return writeSnapshot(root, build.version, {
    head: whole.subarray(0, head),
    memory: whole.subarray(head),
    ...Object.fromEntries(files.map((path) => [path, pyodide.FS.readFile(path)])),
  });
}

/**
 * The options for `loadPyodide`. It is given only the snapshot's head: it would copy the rest,
 * wait for it before it compiled anything, and fail on a memory that had grown.
 * @param {Start} start
 * @param {Promise<{default: (settings: unknown) => Promise<any>}>} runtime pyodide.asm.mjs
 */
export function restoring({ root, build }, runtime) {
  return {
    _loadSnapshot: readSnapshot(root, build.version, (read) => read("head")),
    /** @param {unknown} settings */
    async createPyodideModule(settings) {
      const module = await (await runtime).default(settings);
      await readSnapshot(root, build.version, (read, sizes) => {
        if (sizes.memory > module.HEAPU8.length) module.growMemory(sizes.memory);
        if (sizes.memory !== module.HEAPU8.length) throw new Error("There is too little memory.");
        read("memory", module.HEAPU8);
        for (const path of Object.keys(sizes).filter((name) => name.startsWith("/")))
          module.FS.writeFile(path, read(path), { canOwn: true });
      });
      return module;
    },
  };
}
