// Gives a map its picture. For players that is a copy, which holds no pixel from under the fog.
import { isOwnPicture, ownPictureAddress } from "../own-pictures/drawing.js";
import { ROOT } from "../site.js";
import { all, make } from "../ui/dom.js";
import { toast } from "../ui/messages.js";
import { tr } from "../words.js";
import { paintOver } from "./retouching.js";

// The players' window is sent its copy through a store of a few megabytes.
const COPY_PIXELS = 2048;
const FILE_PIXELS = 4096;
// Scaling blurs a pixel into its neighbours, so whatever hides one laps this many more.
const LAP = 2;
const [FOG, PAPER] = ["#d8ccb0", "#f6efdd"];

/** @type {{of: string, copy: Promise<string>} | null} The window asks again after every save. */
let latest = null;

/** @param {string} name */
async function addressOf(name) {
  const address = isOwnPicture(name) ? await ownPictureAddress(name) : new URL(name, ROOT).href;
  if (!address) throw new Error(tr("The picture of this map is not on this device."));
  return address;
}

/** @param {HTMLElement} image @param {number} longest */
async function drawCopy(image, longest) {
  const { picture: name = "", cut, over = "[]", size = "" } = image.dataset;
  const [x, y, width, height] = ["x", "y", "width", "height"].map((each) =>
    Number(image.getAttribute(each)),
  );
  const [across, down] = size.split(" ").map(Number);
  const picture = make("img", { src: await addressOf(name) });
  await picture.decode().catch(() => {
    throw new Error(tr("The picture of this map did not download."));
  });
  // A drawing has no pixels of its own, and may say that it is small.
  const finest = /\.svg$/i.test(name) ? Infinity : picture.naturalWidth / across;
  const scale = Math.min(longest / Math.max(width, height), finest);
  const [right, bottom] = [width, height].map((each) => Math.max(1, Math.round(each * scale)));
  const canvas = make("canvas", { width: right, height: bottom });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [wide, tall] = [right / width, bottom / height];
  pen.save();
  for (const dx of cut === undefined ? [] : [-LAP, LAP]) {
    for (const dy of [-LAP, LAP]) {
      pen.setTransform(wide, 0, 0, tall, dx - x * wide, dy - y * tall);
      pen.clip(new Path2D(cut));
    }
  }
  pen.setTransform(wide, 0, 0, tall, -x * wide, -y * tall);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, across, down);
  pen.drawImage(picture, 0, 0, across, down);
  pen.restore();
  /** @type {import("./retouching.js").Box[]} */
  const hidden = JSON.parse(over).map((/** @type {number[]} */ [left, top, long, high]) => [
    Math.floor((left - x) * wide) - LAP,
    Math.floor((top - y) * tall) - LAP,
    Math.ceil((left + long - x) * wide) + LAP,
    Math.ceil((top + high - y) * tall) + LAP,
  ]);
  if (hidden.length) {
    const pixels = pen.getImageData(0, 0, right, bottom);
    paintOver(pixels, hidden);
    pen.putImageData(pixels, 0, 0);
  }
  pen.globalCompositeOperation = "destination-over";
  pen.fillStyle = FOG;
  pen.fillRect(0, 0, right, bottom);
  return canvas.toDataURL("image/jpeg", 0.88);
}

/** @param {HTMLElement} image @param {number} longest */
function copyOf(image, longest) {
  const { picture, cut, over, size } = image.dataset;
  const of = JSON.stringify([picture, cut, over, size, longest]);
  if (latest?.of !== of) latest = { of, copy: drawCopy(image, longest) };
  return latest.copy.catch((error) => {
    latest = null;
    throw error;
  });
}

/** Puts each picture inside the drawing, and leaves no word of where it came from. */
export async function enclosePictures(/** @type {ParentNode} */ within, longest = FILE_PIXELS) {
  for (const image of all("image[data-picture]", within)) {
    image.setAttribute("href", await copyOf(image, longest));
    for (const name of ["picture", "cut", "over", "size"]) delete image.dataset[name];
  }
}

/** @param {string} html */
export async function forTheWindow(html) {
  if (!html.includes("data-picture=")) return html;
  const holder = make("template", { innerHTML: html });
  // Without its picture a map still shows its names, and no longer what was there before.
  await enclosePictures(holder.content, COPY_PIXELS).catch((error) => {
    for (const image of all("image[data-picture]", holder.content)) image.remove();
    toast(error.message);
  });
  return holder.innerHTML;
}

/** @param {string} svg */
export async function forAFile(svg) {
  if (!svg.includes("data-picture=")) return svg;
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  await enclosePictures(drawing);
  return new XMLSerializer().serializeToString(drawing);
}

/** @param {HTMLElement} image */
async function fill(image) {
  const { picture = "", cut, over } = image.dataset;
  const address = await (cut === undefined ? addressOf(picture) : copyOf(image, COPY_PIXELS));
  // It may have been drawn again meanwhile, and for someone else.
  const now = image.dataset;
  if (now.picture === picture && now.cut === cut && now.over === over) {
    image.setAttribute("href", address);
  }
}

document.addEventListener("drawn", ({ target }) => {
  for (const image of all("image[data-picture]:not([href])", /** @type {Element} */ (target))) {
    fill(image).catch((error) => toast(error.message));
  }
});
