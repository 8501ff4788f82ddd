// Starts Pyodide on the trimmed library, and the engine on Pyodide.
import { writeSnapshot } from "../snapshot-file.js";
import { tr } from "../words.js";
import { earlyAndLate, putFile, withLateFiles } from "./late-files.js";
import { keepMemory, restoring } from "./python-memory.js";

/**
 * @typedef {{root: string, build: import("../site.js").Build, retry?: boolean,
 *   firstTools?: string[], tablesCanWait?: boolean}} Start
 */
/** @typedef {"afresh" | "to snapshot" | "from snapshot"} Manner */

// Python holds the engine itself, since no JavaScript object may be in a snapshot.
const START = `
from hexmark.host.worker import start, warm_up
read = lambda name: open(f"/{name}", "rb").read()
handle = start(read("rulebook.json"), "/engine.zip/templates", read)`;

const DOWNLOADS = ["pyodide.asm.wasm", "library.zip", "engine.zip", "rulebook.json"];

/**
 * Pyodide fetches for itself and swallows some failures, so its calls are watched from outside.
 * @param {number} total
 * @param {boolean} retry
 * @param {((fraction: number) => void) | null} report
 * @returns {{failure: Promise<never>, stop: () => void}}
 */
function watchDownloads(total, retry, report) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  let received = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      received += part.value.length;
      report?.(Math.min(received / total, 1));
    }
  }
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    /** @param {string} reason */
    const failWith = (reason) => () => {
      reject(new Error(reason));
      throw new Error(reason);
    };
    const incomplete = failWith(tr("Part of the site did not download."));
    self.fetch = async (address, options) => {
      const fresh = retry ? { cache: /** @type {const} */ ("reload") } : {};
      const response = await fetch(address, { ...options, ...fresh }).catch(incomplete);
      if (!response.ok) incomplete();
      if (report)
        count(response.clone()).catch(() => reject(new Error(tr("A download was cut short."))));
      if (!response.url.endsWith(".bin")) return response;
      const archive = response.body?.pipeThrough(new DecompressionStream("gzip"));
      const whole = new Response(archive).arrayBuffer();
      return new Response(await whole.catch(failWith(tr("A download was damaged or cut short."))));
    };
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiateStreaming(source, imports).catch(
        failWith(tr("A download was damaged, or this browser is too old.")),
      );
  });
  const stop = () => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
  return { failure, stop };
}

/** @param {string} address */
function script(address) {
  return import(address).catch(() => {
    throw new Error(tr("Part of the site did not download."));
  });
}

/** @param {Start} start @param {string[]} parts Chapters, and a large book's tables. @param {Manner} manner */
async function load(start, parts, manner) {
  const address = (/** @type {string} */ name) =>
    new URL(start.build.assets[name], start.root).href;

  function afresh() {
    const names = ["engine.zip", "rulebook.json", ...parts];
    const files = Promise.all(
      names.map(async (name) => (await fetch(address(name))).arrayBuffer()),
    );
    return {
      stdLibURL: address("library.zip"),
      /** @param {import("./late-files.js").Files} system */
      async fsInit(system) {
        for (const [at, content] of (await files).entries()) putFile(system, names[at], content);
      },
      _makeSnapshot: manner === "to snapshot",
    };
  }

  const loader = script(address("pyodide.mjs"));
  const options =
    manner === "from snapshot" ? restoring(start, script(address("pyodide.asm.mjs"))) : afresh();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await loader;
  const pyodide = await loadPyodide({
    indexURL: new URL("./", address("pyodide.mjs")).href,
    lockFileURL: address("pyodide-lock.json"),
    env: { PYTHONPATH: "/engine.zip" },
    ...options,
  });
  if (manner !== "from snapshot") pyodide.runPython(START);
  return pyodide;
}

/** @param {Start} start @param {Manner} manner @param {(fraction: number) => void} report */
async function watchedLoad(start, manner, report) {
  const { sizes } = start.build;
  const parts = earlyAndLate(start).early;
  const total = [...DOWNLOADS, ...parts].reduce((sum, name) => sum + sizes[name], 0);
  // A snapshot's files are on the device, so there is no progress to show.
  const downloads = watchDownloads(
    total,
    Boolean(start.retry),
    manner === "afresh" ? report : null,
  );
  try {
    return await Promise.race([downloads.failure, load(start, parts, manner)]);
  } finally {
    downloads.stop();
  }
}

/**
 * @param {Start & {restore: boolean}} asked
 * @param {(fraction: number) => void} report
 */
export async function startPython(asked, report) {
  const start = { ...asked, tablesCanWait: true };
  const pyodide = await watchedLoad(start, start.restore ? "from snapshot" : "afresh", report);
  return withLateFiles(pyodide.globals.get("handle"), pyodide.FS, start);
}

/** In a worker of its own, which has read no campaign. @param {Start} start */
export async function makeSnapshot(start) {
  // Some browsers, and private windows, would refuse it only after all the work.
  await writeSnapshot(start.root, "", {});
  const pyodide = await watchedLoad(start, "to snapshot", () => {});
  pyodide.runPython("warm_up(handle)");
  await keepMemory(pyodide, start);
}
