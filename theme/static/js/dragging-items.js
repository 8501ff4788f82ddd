// Items that are dragged between lists. A finger rests on one first, so that a swipe still scrolls.
import { mountOf } from "./tools/host.js";
import { all, jsonAttribute, on } from "./ui/dom.js";

const REST_MS = 300;
const SLACK_PX = 8;
const EDGE_PX = 90;

/** @type {{item: HTMLElement, x: number, y: number, since: number, latest: PointerEvent, timer: number} | null} */
let held = null;
let droppedAt = Number.NEGATIVE_INFINITY;

const isLifted = () => Boolean(held?.item.classList.contains("lifted"));

/** Where it would go if it were let go now. */
function target() {
  if (!held) return null;
  const { item, latest } = held;
  const place = document.elementFromPoint(latest.clientX, latest.clientY)?.closest("[data-drop]");
  return place && mountOf(place) === mountOf(item) ? place : null;
}

/** @param {Element | null} [list] */
function light(list) {
  for (const each of all(".drop-here")) if (each !== list) each.classList.remove("drop-here");
  list?.classList.add("drop-here");
}

function follow() {
  if (!held || !isLifted()) return;
  const { clientX, clientY } = held.latest;
  held.item.style.translate = `${clientX - held.x}px ${clientY + scrollY - held.y}px`;
  light(target()?.closest(".block-list"));
  scrollBy(0, 8 * (Number(clientY > innerHeight - EDGE_PX / 2) - Number(clientY < EDGE_PX)));
  requestAnimationFrame(follow);
}

function lift() {
  clearTimeout(held?.timer);
  held?.item.classList.add("lifted");
  follow();
}

function letGo() {
  clearTimeout(held?.timer);
  held?.item.classList.remove("lifted");
  held?.item.style.removeProperty("translate");
  held = null;
  light();
}

/** @param {PointerEvent} event */
const hasMoved = ({ clientX, clientY }) =>
  held !== null && Math.hypot(clientX - held.x, clientY + scrollY - held.y) > SLACK_PX;

on("pointerdown", "[data-drag]", (item, event) => {
  letGo();
  if (event.button || !event.isPrimary) return;
  const timer = event.pointerType === "mouse" ? 0 : window.setTimeout(lift, REST_MS);
  const [x, y] = [event.clientX, event.clientY + scrollY];
  held = { item, x, y, since: event.timeStamp, latest: event, timer };
});

document.addEventListener("pointermove", (event) => {
  if (!held) return;
  held.latest = event;
  if (isLifted() || !hasMoved(event)) return;
  // On a busy phone, the timer may be late.
  if (event.pointerType === "mouse" || event.timeStamp - held.since >= REST_MS) lift();
  else letGo();
});

document.addEventListener("pointerup", (event) => {
  const [from, place] = isLifted() && hasMoved(event) ? [held?.item, target()] : [];
  letGo();
  if (from) droppedAt = event.timeStamp;
  if (!from || !place) return;
  const [item, to] = [jsonAttribute(from, "data-drag"), jsonAttribute(place, "data-drop")];
  const args = { block: item.block, item, to };
  mountOf(place).send(place, () => ({ op: "act", name: "move_item", args, view: { item: null } }));
});

document.addEventListener("pointercancel", letGo);

/** @param {Event} event */
function preventIfHeld(event) {
  if (event.cancelable && isLifted()) event.preventDefault();
}

document.addEventListener("contextmenu", preventIfHeld);

// Only on the lists, since the page cannot scroll until such a listener has run.
document.addEventListener("drawn", ({ target: tool }) => {
  for (const list of all(".block-list", /** @type {Element} */ (tool)))
    list.addEventListener("touchmove", preventIfHeld, { passive: false });
});

// The end of a drag is no tap on what was dragged.
window.addEventListener(
  "click",
  (event) => {
    if (event.timeStamp - droppedAt < 50) event.stopPropagation();
  },
  { capture: true },
);
