// Starts Pyodide on the trimmed library, and the engine on Pyodide.
import { writeSnapshot } from "../snapshot-file.js";
import { Downloads, unusable } from "./downloads.js";
import { earlyAndLate, putFile, withLateFiles } from "./late-files.js";
import { keepMemory, restoring } from "./python-memory.js";

/**
 * @typedef {{root: string, build: import("../site.js").Build, retry?: boolean,
 *   firstTools?: string[], tablesCanWait?: boolean}} Start
 */

const PYODIDE = ["pyodide.asm.xz", "pyodide.asm.mjs", "pyodide.mjs", "pyodide-lock.json"];
// What the engine needs of the library, to import while the engine itself is on its way.
const PREPARE = `
import sys
sys.path[:] = [each for each in sys.path if each.endswith(".zip")]
import dataclasses, fractions, hashlib, jinja2, pkgutil`;
// Python holds the engine itself, since no JavaScript object may be in a snapshot.
const START = `
sys.path.append("/engine.zip")
from hexmark.host.worker import start, warm_up
read = lambda name: open(f"/{name}", "rb").read()
handle = start(read("rulebook.json"), "/engine.zip/templates", read)`;

/**
 * Pyodide would fetch its files one after another, and swallow some failures. So it is handed
 * them, in place of what it fetches and compiles.
 * @param {Downloads} downloads
 * @param {Promise<ArrayBuffer> | null} library
 * @param {(glue: Promise<any>) => object} options
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function loadWith(downloads, library, options) {
  const files = PYODIDE.map((name) => downloads.get(name));
  const [wasm, glue, loader, lock] = files;
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  const instantiated = new Promise((resolve) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = wasm.then((module) => WebAssembly.instantiate(module, imports));
      resolve(instance.catch(unusable));
      return { module: await wasm, instance: /** @type {any} */ (await instance) };
    };
  });
  self.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? await library : "");
  const loading = loader.then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: new URL("./", downloads.address("pyodide.mjs")).href,
      lockFileContents: lock.then((bytes) => new TextDecoder().decode(bytes)),
      createPyodideModule: (/** @type {unknown} */ settings) =>
        glue.then((script) => script.default(settings)),
      ...options(glue),
    }),
  );
  try {
    return (await Promise.all([loading, instantiated, library, ...files]))[0];
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** @param {Start} start @param {(fraction: number) => void} report */
async function afresh(start, report, toSnapshot = false) {
  const names = ["engine.zip", "rulebook.json", ...earlyAndLate(start).early];
  const counted = ["pyodide.asm.xz", "library.zip", ...names];
  const total = counted.reduce((sum, name) => sum + start.build.sizes[name], 0);
  const downloads = new Downloads(start, (bytes) => report(Math.min(bytes / total, 1)));
  const library = downloads.get("library.zip");
  const loading = loadWith(downloads, library, () => ({ _makeSnapshot: toSnapshot }));
  const prepared = loading.then((pyodide) => pyodide.runPython(PREPARE));
  // Python has the line to itself first, and then starts while the engine comes.
  const files = Promise.all(downloads.arrivals).then(() =>
    Promise.all(names.map((name) => downloads.get(name))),
  );
  const [pyodide, contents] = await Promise.all([loading, files, prepared]);
  for (const [at, content] of contents.entries()) putFile(pyodide.FS, names[at], content);
  pyodide.runPython(START);
  return pyodide;
}

/**
 * @param {Start & {restore: boolean}} asked
 * @param {(fraction: number) => void} report
 */
export async function startPython(asked, report) {
  const start = { ...asked, tablesCanWait: true };
  const pyodide = await (start.restore
    ? loadWith(new Downloads(start), null, (glue) => restoring(start, glue))
    : afresh(start, report));
  return withLateFiles(pyodide.globals.get("handle"), pyodide.FS, start);
}

/** In a worker of its own, which has read no campaign. @param {Start} start */
export async function makeSnapshot(start) {
  // Some browsers, and private windows, would refuse it only after all the work.
  await writeSnapshot(start.root, "", {});
  const pyodide = await afresh(start, () => {}, true);
  pyodide.runPython("warm_up(handle)");
  await keepMemory(pyodide, start);
}
