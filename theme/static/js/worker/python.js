// Starts Pyodide on the trimmed library, and the engine on Pyodide.
import { writeSnapshot } from "../snapshot-file.js";
import { tr } from "../words.js";
import { Downloads, failWith } from "./downloads.js";
import { earlyAndLate, putFile, withLateFiles } from "./late-files.js";
import { keepMemory, keptWasm, restoring } from "./python-memory.js";

/**
 * @typedef {{root: string, build: import("../site.js").Build, retry?: boolean,
 *   firstTools?: string[], tablesCanWait?: boolean}} Start
 */

// What the engine needs of the library, to import while the engine itself is on its way.
const PREPARE = "import dataclasses, fractions, hashlib, jinja2, pkgutil";
// Python holds the engine itself, since no JavaScript object may be in a snapshot.
const START = `
import sys
sys.path[:] = ["/engine.zip", next(each for each in sys.path if each.endswith(".zip"))]
from hexmark.host.worker import start, warm_up
read = lambda name: open(f"/{name}", "rb").read()
handle = start(read("rulebook.json"), "/engine.zip/templates", read)`;

/**
 * Pyodide would fetch its files one after another, and swallow some failures. So they are all
 * asked for first, and it is handed them in place of what it fetches and compiles.
 * @param {Downloads} downloads
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {Promise<ArrayBuffer> | null} library
 * @param {(glue: Promise<any>) => object} options
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function loadWith(downloads, wasm, library, options) {
  const unusable = failWith(tr("A download was damaged, or this browser is too old."));
  const [loader, glue] = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => downloads.script(name));
  const lock = downloads.bytes("pyodide-lock.json");
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  const instantiated = new Promise((resolve) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = await wasm;
      const instance = WebAssembly.instantiate(module, imports).catch(unusable);
      resolve(instance);
      return { module, instance: await instance };
    };
  });
  async function load() {
    const { loadPyodide } = await loader;
    self.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? await library : "");
    return loadPyodide({
      indexURL: new URL("./", downloads.address("pyodide.mjs")).href,
      lockFileContents: lock.then((bytes) => new TextDecoder().decode(bytes)),
      packageBaseUrl: "./",
      ...options(glue),
    });
  }
  try {
    return (await Promise.all([load(), wasm, library, glue, lock, instantiated]))[0];
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** @param {Start} start @param {(fraction: number) => void} report */
async function afresh(start, report, toSnapshot = false) {
  const names = ["engine.zip", "rulebook.json", ...earlyAndLate(start).early];
  const { assets, sizes } = start.build;
  const total = ["pyodide.asm.xz", "library.zip", ...names].reduce((sum, n) => sum + sizes[n], 0);
  const downloads = new Downloads({ ...start, assets }, (bytes) => report(bytes / total));
  const unusable = failWith(tr("A download was damaged, or this browser is too old."));
  const wasm = downloads.wasm().then((each) => WebAssembly.compileStreaming(each).catch(unusable));
  const library = downloads.bytes("library.zip");
  // Python has the line to itself first, and then starts while the engine comes.
  const files = Promise.all(downloads.arrivals).then(() =>
    Promise.all(names.map((name) => downloads.bytes(name))),
  );
  const prepared = loadWith(downloads, wasm, library, (glue) => ({
    createPyodideModule: async (/** @type {unknown} */ settings) => (await glue).default(settings),
    _makeSnapshot: toSnapshot,
  })).then((pyodide) => {
    performance.mark("booted");
    pyodide.runPython(PREPARE);
    performance.mark("prepared");
    return pyodide;
  });
  wasm.then(() => performance.mark("compiled"));
  const [pyodide, contents] = await Promise.all([prepared, files]);
  performance.mark("files");
  for (const [at, content] of contents.entries()) putFile(pyodide.FS, names[at], content);
  pyodide.runPython(START);
  performance.mark("started");
  return { pyodide, downloads };
}

/** @param {Start} start */
function fromSnapshot(start) {
  performance.mark("begin");
  const downloads = new Downloads({ ...start, assets: start.build.assets }, () => {});
  const wasm = start.root.includes("127.0.0.1") && true ? WebAssembly.compileStreaming(downloads.wasm()) : keptWasm(start);
  wasm.then(() => performance.mark("compiled"));
  return loadWith(downloads, wasm, null, (glue) => restoring(start, glue));
}

/**
 * @param {Start & {restore: boolean}} asked
 * @param {(fraction: number) => void} report
 */
export async function startPython(asked, report) {
  const start = { ...asked, tablesCanWait: true };
  const pyodide = start.restore ? await fromSnapshot(start) : (await afresh(start, report)).pyodide;
  performance.mark("python");
  return withLateFiles(pyodide.globals.get("handle"), pyodide.FS, start);
}

/** In a worker of its own, which has read no campaign. @param {Start} start */
export async function makeSnapshot(start) {
  // Some browsers, and private windows, would refuse it only after all the work.
  await writeSnapshot(start.root, "", {});
  const { pyodide, downloads } = await afresh(start, () => {}, true);
  pyodide.runPython("warm_up(handle)");
  await keepMemory(pyodide, await (await downloads.wasm()).arrayBuffer(), start);
}
