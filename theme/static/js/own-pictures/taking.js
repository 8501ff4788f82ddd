// Takes a picture that the reader has chosen. It is drawn afresh, so that it keeps no place, camera or script.

import { make, on } from "../ui/dom.js";
import { tr } from "../words.js";
import { keepPictures } from "./room.js";
import { MEDIA_TYPE } from "./store.js";

const MAX_FILE_BYTES = 50_000_000;
const MAX_PIXELS = 120_000_000;
const QUALITY = 0.85;
const NO_PICTURE = tr(
  "That file is not a picture that this browser can open. Try a JPEG or a PNG.",
);

/** As an image, a drawing can neither run a script nor fetch anything. @param {string} address */
function loaded(address) {
  return /** @type {Promise<HTMLImageElement>} */ (
    new Promise((resolve, reject) => {
      const image = make("img", {
        onload: () => resolve(image),
        onerror: () => reject(new Error(NO_PICTURE)),
        src: address,
      });
    })
  );
}

/** Firefox draws nothing of a drawing that has no size, and others guess at one. @param {File} file */
async function withASize(file) {
  // As text, since the page's policy would refuse its styles if it were parsed here.
  const sized = (await file.text()).replace(/<svg\s[^<>]*>/, (tag) => {
    const box = /\sviewBox\s*=\s*["']([^"']*)/.exec(tag)?.[1].trim();
    const [, , width, height] = box?.split(/[\s,]+/).map(Number) ?? [];
    if (!(width > 0 && height > 0)) return tag;
    const bare = tag.slice("<svg".length).replace(/\s(width|height)\s*=\s*("[^"]*"|'[^']*')/g, "");
    return `<svg width="1000" height="${(1000 * height) / width}"${bare}`;
  });
  return sized.includes("\uFFFD") ? file : new Blob([sized], { type: file.type });
}

/** @param {HTMLImageElement} image @param {number} longest @param {boolean} enlarge */
async function redrawn(image, longest, enlarge) {
  const sides = [image.naturalWidth || longest, image.naturalHeight || longest];
  if (!enlarge && sides[0] * sides[1] > MAX_PIXELS)
    throw new Error(tr("A picture may have at most 120 million pixels. Save a smaller copy."));
  const scale = Math.min(longest / Math.max(...sides), enlarge ? Infinity : 1);
  const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = make("canvas", { width, height });
  try {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // Ink on a clear ground would vanish on a dark page.
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, MEDIA_TYPE, QUALITY));
    return { content: await blob.arrayBuffer(), width, height };
  } catch {
    throw new Error(NO_PICTURE);
  } finally {
    // Safari holds a canvas's memory until it has no size.
    canvas.width = 0;
  }
}

/** One picture chosen twice is stored once. Over plain HTTP a browser offers no hash. @param {ArrayBuffer} content */
async function markOf(content) {
  const hash = await crypto.subtle?.digest("SHA-256", content);
  const bytes = hash ? new Uint8Array(hash, 0, 12) : crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Stores it, and gives its name. @param {File} file @param {number} longest Side, in pixels. */
export async function takePicture(file, longest) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(tr("A picture’s file may be at most 50 MB. Save a smaller copy."));
  const isDrawing = file.type.includes("svg");
  const address = URL.createObjectURL(isDrawing ? await withASize(file) : file);
  try {
    const image = await loaded(address);
    const { content, width, height } = await redrawn(image, longest, isDrawing);
    const name = `own-picture-${await markOf(content)}-${width}x${height}`;
    await keepPictures(new Map([[name, content]]));
    return name;
  } finally {
    URL.revokeObjectURL(address);
  }
}

on("change", "form:not([data-auto]) [data-picture-side]", (field) => {
  if (field.files.length) field.form.requestSubmit();
});
