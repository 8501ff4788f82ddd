// Undoes the build's own compression.
import { XzReadableStream } from "xz-decompress";

/**
 * The offline copy keeps Pyodide's wasm like this, so that only a first visit waits for xz.
 * Anything else is given back as it is. @param {Response} response
 */
export function plainWasm(response) {
  const { ok, url, body } = response;
  if (!(ok && body && url.endsWith("/pyodide.asm.xz"))) return response;
  const headers = { "Content-Type": "application/wasm" };
  if (response.headers.get("Content-Type") === headers["Content-Type"]) return response;
  return new Response(new XzReadableStream(body), { headers });
}

/** @param {Response} response */
export function plainBytes({ url, body }) {
  const plain = url.endsWith(".bin") ? body?.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(plain).arrayBuffer();
}
