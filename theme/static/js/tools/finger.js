// Keeps what was last tapped where it is on the screen, whatever grows or shrinks around it.
import { inSight, on, the } from "../ui/dom.js";
import { ownControls, purpose } from "./identity.js";

/** @type {Element | null} */
let tapped = null;
on("click", "#page *", (target) => {
  tapped = target.closest("button, [role=button], summary, label.check, [data-act]:not(form)");
});

/** What a control does, whatever it is called just now. @param {Element} control */
function deed(control) {
  return ["data-op", "data-act", "data-args"].map((name) => control.getAttribute(name)).join();
}

/** A map moves within its frame, which is what stays. @param {Element} control */
function frameOf(control) {
  return control.closest(".map-frame") ?? control;
}

/** @param {Element} element @param {number} top */
function scrollBackTo(element, top) {
  const drift = () => element.getBoundingClientRect().top - top;
  const place = element.closest(".tool-place");
  if (place && getComputedStyle(place).overflowY === "auto") return place.scrollBy(0, drift());
  // A page that has become too short is lengthened, until the next change.
  const { style } = the("#page");
  style.marginBottom = "";
  if (Math.abs(drift()) < 1) return;
  const { scrollHeight, clientHeight } = document.documentElement;
  const lacking = scrollY + drift() + clientHeight - scrollHeight;
  if (lacking > 0) style.marginBottom = `${Math.ceil(lacking)}px`;
  scrollBy(0, drift());
}

/**
 * @param {() => void} change
 * @returns {boolean} Whether the same action is still under the finger, to be tapped again.
 */
export function underTheFinger(change) {
  const control = tapped && inSight(frameOf(tapped)) ? tapped : null;
  if (!control) {
    change();
    return false;
  }
  const [tool, meant, did] = [control.closest(".tool"), purpose(control), deed(control)];
  const { top } = frameOf(control).getBoundingClientRect();
  const action = control.matches("[data-op], [data-repeats], [data-act], [data-act] [type=submit]");
  change();
  const isMeant = (/** @type {Element} */ each) => each.isConnected && purpose(each) === meant;
  const relabelled = action && control.isConnected && deed(control) === did ? control : null;
  const alike = () => (tool ? ownControls(control.localName, tool) : []);
  tapped = isMeant(control) ? control : (alike().find(isMeant) ?? relabelled);
  if (!tapped?.getClientRects().length) return false;
  scrollBackTo(frameOf(tapped), top);
  return action;
}
