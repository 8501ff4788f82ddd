// Runs a Python script in the bundled Pyodide, with a folder mounted at /mounted.
// Usage: in-pyodide.mjs NODE_MODULES FOLDER SCRIPT [STANDARD_LIBRARY_ZIP]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, folder, script, stdLibURL] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")).href);

// A fixed hash seed makes two builds byte-identical, and bytecode is smaller without columns.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
try {
  const pyodide = await loadPyodide({ env, ...(stdLibURL && { stdLibURL }) });
  pyodide.mountNodeFS("/mounted", folder);
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
