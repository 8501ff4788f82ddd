// Hands the reader a file, drawing its picture first if it has one.
import { isBackup, withPictures } from "../own-pictures/backups.js";
import { bytesOf, saveBlob } from "../ui/blobs.js";
import { make } from "../ui/dom.js";
import { tr } from "../words.js";
import { forAFile } from "./map-pictures.js";

/** @typedef {{svg: string, width: number, height: number}} Picture */
/** @typedef {{name: string, media_type: string, text: string, base64?: string, picture?: Picture | null}} Download */

/** @param {Picture} picture */
async function draw({ svg, width, height }) {
  const address = URL.createObjectURL(new Blob([await forAFile(svg)], { type: "image/svg+xml" }));
  try {
    const image = make("img", { src: address, width, height });
    await image.decode();
    const canvas = make("canvas", { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    return canvas;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {Download} download @returns {Promise<Blob | null>} */
async function content({ media_type: type, text, picture, base64 }) {
  if (base64) return new Blob([bytesOf(base64)], { type });
  if (isBackup(text)) return withPictures(text);
  if (!picture) return new Blob([text], { type });
  const canvas = await draw(picture);
  if (type === "image/png") return new Promise((resolve) => canvas.toBlob(resolve));
  const image = canvas.toDataURL().split(",")[1];
  return image ? new Blob([JSON.stringify({ ...JSON.parse(text), image })], { type }) : null;
}

/** @param {Download} download */
export async function save(download) {
  const blob = await content(download);
  if (!blob) throw new Error(tr("This device could not draw a picture so large. Try the SVG."));
  saveBlob(blob, download.name);
}
