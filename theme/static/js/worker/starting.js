// How a page starts a worker.
import { assetUrl } from "../site.js";

/** An iPad says that it is a Mac. Pyodide, which would crash it, tells by what only a page has. */
export function newWorker() {
  const worker = new Worker(assetUrl("worker.js"), { type: "module" });
  worker.postMessage({ device: { maxTouchPoints: navigator.maxTouchPoints } });
  return worker;
}
