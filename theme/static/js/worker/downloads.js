// Fetches the files that Python starts on, and counts how much has come.
import { tr } from "../words.js";
import { plainBytes, plainWasm } from "./unpacking.js";

// The real one, which python.js hides from Pyodide.
const { fetch } = self;

/** @param {string} reason @returns {() => never} */
const failWith = (reason) => () => {
  throw new Error(reason);
};
const incomplete = failWith(tr("Part of the site did not download."));
const damaged = failWith(tr("A download was damaged or cut short."));
export const unusable = failWith(tr("A download was damaged, or this browser is too old."));

export class Downloads {
  /** @param {import("./python.js").Start} start @param {(bytes: number) => void} [report] */
  constructor(start, report) {
    this.start = start;
    this.report = report;
    this.received = 0;
    /** @type {Promise<unknown>[]} One for each file, settled once the line is clear of it. */
    this.arrivals = [];
  }

  /** @param {string} name */
  address(name) {
    return new URL(this.start.build.assets[name], this.start.root).href;
  }

  /** @param {string} name @returns {Promise<any>} A module, compiled wasm, or else plain bytes. */
  async get(name) {
    if (name.endsWith(".mjs")) return import(this.address(name)).catch(incomplete);
    const asked = fetch(this.address(name), this.start.retry ? { cache: "reload" } : {});
    this.arrivals.push(asked.then((response) => this.count(response)).catch(() => {}));
    const response = await asked.catch(incomplete);
    if (!response.ok) incomplete();
    if (!name.endsWith(".xz")) return plainBytes(response).catch(damaged);
    return WebAssembly.compileStreaming(plainWasm(response)).catch(unusable);
  }

  /** @param {Response} response */
  async count(response) {
    // Only the offline copy has it unpacked.
    if (!this.report || response.headers.get("Content-Type") === "application/wasm") return;
    const reader = response.clone().body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      this.received += part.value.length;
      this.report(this.received);
    }
  }
}
