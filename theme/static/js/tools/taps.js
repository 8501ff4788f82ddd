// A double tap acts once: its second half would land on whatever the first has put under the finger.
import { purpose } from "./identity.js";

const DOUBLE_MS = 420;
const NEAR_PX = 32;
const CONTROL =
  "button, summary, a[href], label.check, [role=button], [data-act]:not(form), [data-view]:not(form)";
const REPEATS =
  "[data-repeats], .counter button, [data-zoom], [data-roll], [data-roll-table] button";

/** @type {{at: number, x: number, y: number, purpose: string, repeats: string} | null} */
let last = null;
/** Whether the finger that is down came too soon after the last tap, and too near it. */
let second = false;

/** Taps may follow each other at any speed on controls for which this is the same, and not "". */
export function repeatsAs(/** @type {Element} */ control) {
  if (control.matches(".ask-pad button")) return "face";
  return control.matches(REPEATS) ? purpose(control) : "";
}

/** @param {MouseEvent} event */
function near(event) {
  return Boolean(last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX);
}

/** @param {Event} event */
function soon(event) {
  return Boolean(last && event.timeStamp - last.at < DOUBLE_MS);
}

/** @param {MouseEvent} event */
function judge(event) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest(CONTROL);
  const repeats = control ? repeatsAs(control) : "";
  const pressed = control?.matches("button, [role=button]") && purpose(control) === last?.purpose;
  const echo = event.detail ? second : soon(event) && pressed;
  second = false;
  if (last && echo && !(repeats && repeats === last.repeats)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control) {
    const { timeStamp: at, clientX: x, clientY: y } = event;
    last = { at, x, y, purpose: purpose(control), repeats };
  }
}

const options = { capture: true };
document.addEventListener("click", judge, options);
document.addEventListener(
  "pointerdown",
  (event) => {
    second = soon(event) && near(event);
  },
  options,
);
// Whoever moves the mouse away, or types, is doing something new.
document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && !near(event)) last = null;
});
for (const type of ["keydown", "input"]) {
  document.addEventListener(
    type,
    (event) => {
      const ticked = /** @type {Element} */ (event.target).matches?.(
        "[type=checkbox], [type=radio]",
      );
      if (!ticked && !(/** @type {KeyboardEvent} */ (event).repeat)) last = null;
    },
    options,
  );
}
