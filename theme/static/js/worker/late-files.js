// What the engine can start without: a large book's tables, and on a first visit the chapters
// that the page does not need. They are fetched when the worker is idle, or a request lacks them.
import { tr } from "../words.js";
import { plainBytes } from "./unpacking.js";

/** @typedef {import("pyodide").PyodideAPI["FS"]} Files */
/** @typedef {import("./python.js").Start} Start */

/** Their names: those to start on, and the rest. @param {Start} start */
export function earlyAndLate({ build, firstTools, tablesCanWait }) {
  const every = Object.keys(build.assets).filter((name) => /^(chapter-|tables)/.test(name));
  const wanted = firstTools?.flatMap((tool) => build.chapters[tool] ?? []);
  const early = every.filter((name) =>
    name.startsWith("tables") ? !tablesCanWait : (wanted?.includes(name) ?? true),
  );
  return { early, late: every.filter((name) => !early.includes(name)) };
}

/**
 * A chapter fills its hole in engine.zip, as bundling/archives.py cut it.
 * @param {Files} files @param {string} name @param {ArrayBuffer} piece
 */
export function putFile(files, name, piece) {
  if (!name.startsWith("chapter-"))
    return files.writeFile(`/${name}`, new Uint8Array(piece), { canOwn: true });
  const archive = files.open("/engine.zip", "r+");
  const place = new DataView(piece).getUint32(0);
  files.write(archive, new Uint8Array(piece), 4, piece.byteLength - 4, place);
  files.close(archive);
}

/**
 * The engine's door. While a file is missing, a request that fails says that it needs them all.
 * @param {(request: string) => string} handle
 * @param {Files} files
 * @param {Start} start
 */
export function withLateFiles(handle, files, start) {
  /** @type {Promise<void> | undefined} */
  let fetching;
  const { late } = earlyAndLate(start);

  /** @param {string} name */
  async function fetchFile(name) {
    const response = await fetch(new URL(start.build.assets[name], start.root));
    if (!response.ok) throw new Error(name);
    putFile(files, name, await plainBytes(response));
  }

  async function fetchRest() {
    try {
      await Promise.all(late.map(fetchFile));
      engine.isWhole = true;
    } catch {
      fetching = undefined;
      throw new Error(
        tr("Part of the site did not download. Try again when you have a connection."),
      );
    }
  }

  /** @param {string} request */
  function engine(request) {
    try {
      return handle(request);
    } catch (error) {
      if (engine.isWhole || /** @type {any} */ (error).pyodide_fatal_error) throw error;
      return '{"need":"files"}';
    }
  }
  engine.isWhole = !late.length;
  engine.makeWhole = () => {
    fetching ??= fetchRest();
    return fetching;
  };
  return engine;
}
