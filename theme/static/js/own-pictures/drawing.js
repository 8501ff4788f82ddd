// Gives each element that names one of the reader's own pictures its address.
import { all } from "../ui/dom.js";
import { namesIn, store } from "./store.js";

/** @type {Map<string, string>} */
const addresses = new Map();

/** @param {string} name */
export const isOwnPicture = (name) => namesIn(name)[0] === name;

/** Null if it is not on this device. @param {string} name */
export async function ownPictureAddress(name) {
  const blob = addresses.has(name) ? null : await store.read(name).catch(() => null);
  if (blob && !addresses.has(name)) addresses.set(name, URL.createObjectURL(blob));
  return addresses.get(name) ?? null;
}

/** Those seen before are filled at once, so that a redraw finds them unchanged. @param {ParentNode} within */
export function fillKnownPictures(within) {
  for (const image of all("img[data-own-picture]:not([src])", within)) {
    const address = addresses.get(image.dataset.ownPicture ?? "");
    if (address) image.setAttribute("src", address);
  }
}

/** @param {ParentNode} within */
export async function fillOwnPictures(within) {
  const wanting = () => all("img[data-own-picture]:not([src])", within);
  await Promise.all(wanting().map(({ dataset }) => ownPictureAddress(dataset.ownPicture ?? "")));
  fillKnownPictures(within);
}
