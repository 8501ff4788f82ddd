// Pans and zooms any map by moving its SVG's viewBox.
import { all, on } from "../ui/dom.js";
import { ownControls } from "./identity.js";
import { nearestTarget } from "./map-targets.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{key: string, home: Box, box: Box | null, settle: number}} Camera */

const ZOOM_STEP = 1.4;
const DRAG_PIXELS = 6;
// The smallest and largest view, against the one that the engine first drew.
const CLOSEST = 1 / 24;
const FURTHEST = 3;

/** @type {WeakMap<Element, Camera>} */
const cameras = new WeakMap();
/** @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
/** @type {HTMLElement | null} */
let held = null;
let dragged = 0;
// Where the finger came down. A browser may shift a click towards a target of its own choosing.
let pressed = { x: 0, y: 0 };
let lastScroll = 0;

/** @param {Element} map */
function svgOf(map) {
  return /** @type {SVGSVGElement} */ (map.querySelector(".map-frame svg"));
}

/** @param {Element} map @returns {Box} */
function boxOf(map) {
  // As it is written, since the browser's own reading of it is rounded.
  const [x, y, width, height] = String(svgOf(map).getAttribute("viewBox")).split(" ").map(Number);
  return { x, y, width, height };
}

/** @param {HTMLElement} map */
function cameraOf(map) {
  let camera = cameras.get(map);
  if (!camera || camera.key !== map.dataset.map) {
    camera = { key: map.dataset.map ?? "", home: boxOf(map), box: null, settle: 0 };
    cameras.set(map, camera);
  }
  return camera;
}

/** @param {HTMLElement} map @param {Box} box */
function frame(map, { x, y, width, height }) {
  const box = `${x} ${y} ${width} ${height}`;
  for (const svg of all(".map-frame > svg", map)) {
    // Setting it again would have the browser paint it again.
    if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
  }
  if (!map.querySelector(".map-pin")) return;
  // Pins grow only a little with the zoom. It is said on the tool, which no redraw touches.
  const tool = /** @type {HTMLElement | null} */ (map.closest(".tool"));
  tool?.style.setProperty("--map-zoom", ((width / cameraOf(map).home.width) ** 0.85).toFixed(3));
}

/** @param {HTMLElement} map @param {Box | null} box Null follows the engine's view again. */
function look(map, box) {
  const camera = cameraOf(map);
  camera.box = box;
  frame(map, box ?? camera.home);
  if (!("mapReports" in map.dataset)) return;
  clearTimeout(camera.settle);
  camera.settle = window.setTimeout(() => {
    const detail = box && [box.x, box.y, box.width, box.height];
    map.dispatchEvent(new CustomEvent("camera", { bubbles: true, detail }));
  }, 90);
}

/** @param {HTMLElement} map @param {number} dx @param {number} dy In screen pixels. */
function pan(map, dx, dy) {
  const [box, scale] = [boxOf(map), svgOf(map).getScreenCTM()?.a ?? 1];
  look(map, { ...box, x: box.x - dx / scale, y: box.y - dy / scale });
}

/** @param {HTMLElement} map @param {number} factor @param {{x: number, y: number}} [about] */
function zoom(map, factor, about) {
  const [box, { home }] = [boxOf(map), cameraOf(map)];
  const width = Math.min(Math.max(box.width / factor, home.width * CLOSEST), home.width * FURTHEST);
  const ratio = width / box.width;
  const { x, y } = about
    ? new DOMPoint(about.x, about.y).matrixTransform(svgOf(map).getScreenCTM()?.inverse())
    : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const height = box.height * ratio;
  look(map, { x: x - (x - box.x) * ratio, y: y - (y - box.y) * ratio, width, height });
}

/** After a redraw, puts each map back where the reader had it. @param {HTMLElement} root */
export function restoreCameras(root) {
  for (const map of ownControls("[data-map]", root)) {
    const camera = cameraOf(map);
    // A map that reports its camera is drawn from it, so that drawing is not its home.
    // Nor is one that the redraw left alone, and so still has the reader's camera.
    const box = boxOf(map);
    const moved = camera.box && Object.values(box).join() === Object.values(camera.box).join();
    if (!camera.box || !(moved || "mapReports" in map.dataset)) camera.home = box;
    frame(map, camera.box ?? camera.home);
  }
}

/** @param {Element} shape Part of a map, to be panned to if it is out of sight. */
export function revealInMap(shape) {
  const map = /** @type {HTMLElement} */ (shape.closest("[data-map]"));
  const [seen, wanted] = [svgOf(map), shape].map((each) => each.getBoundingClientRect());
  const x = wanted.x + wanted.width / 2;
  const y = wanted.y + wanted.height / 2;
  if (x > seen.left && x < seen.right && y > seen.top && y < seen.bottom) return;
  pan(map, seen.x + seen.width / 2 - x, seen.y + seen.height / 2 - y);
}

/** @param {Element} inside */
const mapOf = (inside) => /** @type {HTMLElement} */ (inside.closest("[data-map]"));

on("pointerdown", ".map-frame", (surface, event) => {
  if (event.button) return;
  if (event.isPrimary) pointers.clear();
  held = mapOf(surface);
  dragged = pointers.size ? Infinity : 0;
  pressed = { x: event.clientX, y: event.clientY };
  pointers.set(event.pointerId, pressed);
});

document.addEventListener("pointermove", (event) => {
  const from = pointers.get(event.pointerId);
  if (!from || !held) return;
  const to = { x: event.clientX, y: event.clientY };
  dragged = Math.max(dragged, Math.hypot(to.x - from.x, to.y - from.y));
  if (dragged < DRAG_PIXELS) return;
  const other = [...pointers.values()].find((each) => each !== from);
  pointers.set(event.pointerId, to);
  if (!other && held.closest("[data-picks]")) return;
  pan(held, (to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  if (!other) return;
  const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y));
  if (before && after)
    zoom(held, after / before, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  document.addEventListener(type, (event) => pointers.delete(event.pointerId));
}

// On the window, so that it has settled what a tap means before anything else hears of it.
window.addEventListener(
  "click",
  (event) => {
    const surface = event.target instanceof Element && event.target.closest(".map-frame");
    if (!surface || !event.isTrusted || !event.detail) return;
    // Letting go after a drag is not a tap on whatever is under the finger.
    const meant = dragged < DRAG_PIXELS ? nearestTarget(surface, pressed) : null;
    if (meant?.contains(/** @type {Element} */ (event.target))) return;
    event.stopImmediatePropagation();
    meant?.dispatchEvent(new MouseEvent("click", event));
  },
  { capture: true },
);

// The browser's own Print gets the map as it was drawn, whatever the zoom.
window.addEventListener("beforeprint", () => {
  for (const map of all("[data-tool] [data-map]")) frame(map, cameraOf(map).home);
});
window.addEventListener("afterprint", () => {
  for (const map of all("[data-tool] [data-map]")) {
    const { box, home } = cameraOf(map);
    frame(map, box ?? home);
  }
});

document.addEventListener(
  "scroll",
  (event) => {
    lastScroll = event.timeStamp;
  },
  { capture: true, passive: true },
);

// On the tool alone: a wheel listener that may cancel would slow every scroll of the page.
/** @param {HTMLElement} tool */
export function listenToWheel(tool) {
  tool.addEventListener(
    "wheel",
    (event) => {
      const surface = /** @type {Element} */ (event.target).closest(".map-frame");
      // A scroll that merely passes over a map carries on.
      if (!surface || event.timeStamp - lastScroll < 300) return;
      event.preventDefault();
      const factor = ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 120));
      zoom(mapOf(surface), factor, { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );
}

/** @type {Record<string, (map: HTMLElement) => void>} */
const COMMANDS = {
  in: (map) => zoom(map, ZOOM_STEP),
  out: (map) => zoom(map, 1 / ZOOM_STEP),
  reset: (map) => look(map, null),
  ArrowLeft: (map) => pan(map, 60, 0),
  ArrowRight: (map) => pan(map, -60, 0),
  ArrowUp: (map) => pan(map, 0, 60),
  ArrowDown: (map) => pan(map, 0, -60),
};
/** @type {Record<string, string>} */
const KEYS = { "+": "in", "=": "in", "-": "out", 0: "reset" };

on("click", "[data-zoom]", (button) => COMMANDS[button.dataset.zoom](mapOf(button)));
on("keydown", ".map-frame", (surface, event) => {
  const command = COMMANDS[KEYS[event.key] ?? event.key];
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command(mapOf(surface));
});
