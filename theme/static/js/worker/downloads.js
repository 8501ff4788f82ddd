// Fetches the files that Python starts on, and says how far they have come.
import { tr } from "../words.js";
import { plainBytes, plainWasm } from "./unpacking.js";

// The real one, which python.js hides from Pyodide.
const { fetch } = self;

/** @param {string} reason @returns {() => never} */
export const failWith = (reason) => () => {
  throw new Error(reason);
};

export class Downloads {
  /**
   * @param {{root: string, assets: Record<string, string>, retry?: boolean}} site
   * @param {(bytes: number) => void} report Told of all that has come so far.
   */
  constructor(site, report) {
    this.site = site;
    this.report = report;
    this.received = 0;
    /** @type {Promise<unknown>[]} One for each file asked for, settled when it has come. */
    this.arrivals = [];
  }

  /** @param {string} name */
  address(name) {
    return new URL(this.site.assets[name], this.site.root).href;
  }

  /** @param {string} name */
  async response(name) {
    const incomplete = failWith(tr("Part of the site did not download."));
    const asked = fetch(this.address(name), this.site.retry ? { cache: "reload" } : {});
    this.arrivals.push(asked.then((response) => this.count(response)).catch(() => {}));
    const response = await asked.catch(incomplete);
    return response.ok ? response : incomplete();
  }

  /** @param {Response} response */
  async count(response) {
    // It is from the offline copy.
    if (response.headers.get("Content-Type") === "application/wasm") return;
    const reader = response.clone().body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      this.received += part.value.length;
      this.report(this.received);
    }
  }

  /** @param {string} name */
  async bytes(name) {
    const damaged = failWith(tr("A download was damaged or cut short."));
    return plainBytes(await this.response(name)).catch(damaged);
  }

  async wasm() {
    return plainWasm(await this.response("pyodide.asm.xz"));
  }

  /** @param {string} name */
  script(name) {
    return import(this.address(name)).catch(failWith(tr("Part of the site did not download.")));
  }
}
