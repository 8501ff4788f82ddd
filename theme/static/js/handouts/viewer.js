// Fills the screen with one handout, to be zoomed, turned to the table, shown or sent.

import { store } from "../own-pictures/store.js";
import { showHandout } from "../screen/showing.js";
import { listenToWheel } from "../tools/maps.js";
import { bytesOf, saveBlob } from "../ui/blobs.js";
import { copyText } from "../ui/clipboard.js";
import { make, the } from "../ui/dom.js";
import { tr } from "../words.js";

/** @typedef {import("./handout.js").Handout} Handout */

const viewer = /** @type {HTMLDialogElement} */ (the("#viewer"));
listenToWheel(viewer);

/** @param {string} text */
function say(text) {
  the("[role=status]", viewer).textContent = text;
}

/** The page's small copy is there at once, and gives way to the detail. */
function drawPicture(/** @type {import("./handout.js").Picture} */ picture) {
  const { preview, address, width, height, alt } = picture;
  const [drawing, image] = [the(".map-frame svg", viewer), the("image", viewer)];
  drawing.setAttribute("viewBox", `0 0 ${width || 1} ${height || 1}`);
  drawing.setAttribute("aria-label", alt);
  image.setAttribute("width", String(width || 1));
  image.setAttribute("height", String(height || 1));
  image.setAttribute("href", preview);
  make("img", { onload: () => image.setAttribute("href", address), src: address });
}

/** The page's policy lets it fetch nothing but the site's files. @param {string} address */
async function contentAt(address) {
  const [, type, base64, data] = /^data:([^;,]*).*?(;base64)?,(.*)/s.exec(address) ?? [];
  if (data) return new Blob([base64 ? bytesOf(data) : decodeURIComponent(data)], { type });
  const response = await fetch(address);
  return response.ok ? response.blob() : null;
}

/** Its own name might give something away. @param {import("./handout.js").Picture} picture */
async function fileOf({ own, address }) {
  const blob = await (own ? store.read(own) : contentAt(address));
  if (!blob) return null;
  const ending = /\/(\w+)/.exec(blob.type)?.[1].replace("jpeg", "jpg") ?? "png";
  return new File([blob], `handout.${ending}`, { type: blob.type });
}

/** Closing the phone's own sheet rejects, and is no fault. @param {ShareData} data */
function send(data) {
  return navigator.share(data).catch(({ name }) => {
    if (name !== "AbortError") say(tr("This device would not send it."));
  });
}

/** @param {import("./handout.js").Picture} picture */
function pictureCommands(picture) {
  // Fetched ahead, since a phone lets only a fresh tap open its sheet.
  const file = fileOf(picture).catch(() => null);
  /** @param {(file: File) => unknown} use */
  const withFile = (use) => async () => {
    const found = await file;
    if (found) use(found);
    else say(tr("The picture did not download."));
  };
  return {
    send: withFile((found) => send({ files: [found] })),
    save: withFile((found) => saveBlob(found, found.name)),
  };
}

/** @param {HTMLElement} passage */
function passageCommands(passage) {
  // biome-ignore lint/performance/useDomNodeTextContent: it keeps paragraphs and cells apart.
  const text = () => passage.innerText.trim();
  return {
    send: () => send({ text: text() }),
    async copy() {
      const copied = await copyText(text(), passage);
      say(copied ? tr("Copied.") : tr("This browser would not copy it. Select the text instead."));
    },
  };
}

/** @param {Handout} handout */
export function openViewer(handout) {
  const { picture } = handout;
  viewer.innerHTML = the("#viewer-parts").innerHTML;
  const passage = the(".viewer-passage", viewer);
  (picture ? passage : the(".map", viewer)).remove();
  if (picture) drawPicture(picture);
  else passage.innerHTML = handout.html;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const commands = {
    ...(picture ? pictureCommands(picture) : passageCommands(passage)),
    show: () => say(showHandout(handout)),
    close: () => viewer.close(),
  };
  const sample = picture
    ? { files: [new File([], "a.jpg", { type: "image/jpeg" })] }
    : { text: "a" };
  if (!navigator.canShare?.(sample)) commands.send = undefined;
  for (const button of viewer.querySelectorAll("[data-handout]")) {
    const command = commands[button.getAttribute("data-handout") ?? ""];
    if (command) button.addEventListener("click", command);
    else button.remove();
  }
  viewer.showModal();
}

// A large picture is let go of. The event comes late, so another may be open by then.
viewer.addEventListener("close", () => viewer.open || viewer.replaceChildren());
addEventListener("popstate", () => viewer.close());
