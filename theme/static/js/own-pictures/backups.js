// Puts pictures into a backup and takes them out again, so that Python never has to hold them.

import { preferencesAt } from "../preferences.js";
import { bytesOf, dataAddressOf } from "../ui/blobs.js";
import { showBanner } from "../ui/messages.js";
import { tr } from "../words.js";
import { keepPictures } from "./room.js";
import { namesIn, PictureStore, store } from "./store.js";

const MAX_BYTES = 200_000_000;

/** @param {string} text */
function warn(text) {
  showBanner("pictures", text, { Dismiss() {} }, "bad");
}

/** @param {string} text */
export const isBackup = (text) => text.startsWith('{"format":"hexmark-backup"');

/** @param {string} backup A JSON object, which gains the key `pictures`. */
export async function withPictures(backup) {
  const names = namesIn(backup);
  const entries = [];
  for (const name of names) {
    const blob = await store.read(name).catch(() => null);
    if (blob) entries.push(new Blob([`\n"${name}":"${await dataAddressOf(blob)}"`]));
  }
  if (entries.length < names.length)
    warn(tr("Some pictures could not be found on this device, so the backup lacks them."));
  const listed = entries.flatMap((entry, at) => (at ? [",", entry] : [entry]));
  const parts = names.length ? [backup.slice(0, -1), ',"pictures":{', ...listed, "}}"] : [backup];
  return new Blob(parts, { type: "application/json" });
}

/** @param {unknown} address */
function contentOf(address) {
  try {
    return bytesOf(/^data:image\/jpeg;base64,(.+)/.exec(String(address))?.[1] ?? "?").buffer;
  } catch {
    return null;
  }
}

/** Stores a backup's pictures, and gives the rest. Any other file is the engine's to judge. @param {File} file */
export async function withoutPictures(file) {
  if (file.size > MAX_BYTES) throw new Error(tr("A backup with pictures may be at most 200 MB."));
  let backup;
  try {
    const text = await file.text();
    backup = namesIn(text).length ? JSON.parse(text) : null;
  } catch {}
  if (backup?.format !== "hexmark-backup") return file;
  const { pictures, ...rest } = backup;
  const [text, found] = [JSON.stringify(rest), new Map()];
  const names = namesIn(text);
  for (const name of names) {
    const content = contentOf(pictures?.[name]);
    if (content) found.set(name, content);
  }
  await keepPictures(found);
  const here = new Set((await store.list().catch(() => [])).map(({ name }) => name));
  if (names.some((name) => !here.has(name)))
    warn(tr("Some pictures are missing from that backup, or damaged."));
  // The engine takes a large backup only as gzip.
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new File([await new Response(packed).blob()], file.name);
}

/** Copies the pictures that this book left at an earlier address. @param {string} path */
export async function bringPicturesFrom(path) {
  // Looking would make a database there.
  if (!preferencesAt(new URL(path, location.href)).get("pictures-swept")) return;
  const [former, found] = [new PictureStore(path), new Map()];
  for (const { name } of await former.list()) {
    const blob = await former.read(name);
    if (blob) found.set(name, await blob.arrayBuffer());
  }
  await keepPictures(found);
}
