// On a picture that `data-picks`, one finger marks a point or a rectangle, in hundredths of it.
import { on, the } from "../ui/dom.js";

const DRAG_PIXELS = 8;

/** @typedef {{x: number, y: number}} Point */
/** @type {{finger: number, from: Point, sheet: SVGRectElement, band: SVGRectElement} | null} */
let marking = null;

/** @param {SVGRectElement} sheet @param {Point} point */
function hundredths(sheet, { x, y }) {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  // Whole numbers are easier to read, and fine enough until the picture is zoomed.
  const steps = Math.max(width, height) > 800 ? 1000 : 100;
  return [(x - left) / width, (y - top) / height].map(
    (each) => (Math.round(Math.min(1, Math.max(0, each)) * steps) * 100) / steps,
  );
}

/** @param {PointerEvent} event */
function corners({ clientX: x, clientY: y }) {
  const { from, sheet } = /** @type {NonNullable<typeof marking>} */ (marking);
  const dragged = Math.hypot(x - from.x, y - from.y) >= DRAG_PIXELS;
  const [[a, b], [c, d]] = [from, dragged ? { x, y } : from].map((at) => hundredths(sheet, at));
  return [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

function stop() {
  marking?.band.remove();
  marking = null;
}

on("pointerdown", "[data-picks] .map-frame", (frame, event) => {
  stop();
  // A second finger is there to move the picture.
  if (event.button || !event.isPrimary) return;
  const sheet = /** @type {any} */ (the("[data-sheet]", frame));
  const band = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  band.classList.add("map-picking");
  sheet.ownerSVGElement.append(band);
  marking = { finger: event.pointerId, from: { x: event.clientX, y: event.clientY }, sheet, band };
});

document.addEventListener("pointermove", (event) => {
  if (marking?.finger !== event.pointerId) return;
  const [{ sheet, band }, [left, top, right, bottom]] = [marking, corners(event)];
  const [across, down] = [sheet.width.baseVal.value / 100, sheet.height.baseVal.value / 100];
  const [width, height] = [(right - left) * across, (bottom - top) * down];
  for (const [name, size] of Object.entries({ x: left * across, y: top * down, width, height })) {
    band.setAttribute(name, String(size));
  }
});

document.addEventListener("pointerup", (event) => {
  if (marking?.finger !== event.pointerId) return;
  const [{ sheet }, [left, top, right, bottom]] = [marking, corners(event)];
  stop();
  const point = `${left},${top}`;
  const detail = left < right && top < bottom ? `${point} to ${right},${bottom}` : point;
  sheet.dispatchEvent(new CustomEvent("picked", { bubbles: true, detail }));
});

document.addEventListener("pointercancel", stop);
