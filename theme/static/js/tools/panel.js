// Puts the engine's replies on the screen.
import { all, inSight, the } from "../ui/dom.js";
import { announce, clearErrors, showBanner, showError, toast } from "../ui/messages.js";
import { tr } from "../words.js";
import { Drafts, TYPED } from "./drafts.js";
import { underTheFinger } from "./finger.js";
import { ownControls, purpose } from "./identity.js";
import { listenToWheel, restoreCameras, revealInMap } from "./maps.js";
import { morph } from "./morph.js";
import { filled, onShow } from "./regions.js";

/** @typedef {import("../engine.js").Reply} Reply */

export class Panel {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.drafts = new Drafts(element);
    /** @type {Set<string>} */
    this.revealed = new Set();
    /** @type {import("./regions.js").Texts} Those on the page, as the engine drew them. */
    this.regions = {};
    listenToWheel(element);
  }

  get held() {
    return Object.keys(this.regions);
  }

  /** @param {Reply} reply @param {Element} [control] */
  refuse(reply, control) {
    underTheFinger(() => showError(control?.isConnected ? control : this.element, reply));
    // A refusal must be seen, even if the page has to move for it.
    const message = the("#field-error");
    if (message && !inSight(message)) message.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Reply} reply
   * @param {Element} [control] What the reader used, if anything.
   * @param {Element} [cleared] Its fields take the engine's values.
   */
  show(reply, control, cleared) {
    if (reply.error) {
      this.element.dataset.live ??= "failed";
      this.refuse(reply, control);
      return;
    }
    // What was said to the GM must not linger on a screen that has turned to the players.
    const turned = Boolean(reply.for_players) && !("forPlayers" in this.element.dataset);
    const removed = Boolean(reply.announce) && control?.matches(".danger[data-act]");
    const boxes = control ? this.boxesToFocus().map(purpose) : null;
    const again = underTheFinger(() => {
      if (control || turned) clearErrors();
      if (reply.html) this.draw(reply, "live", cleared);
      // Before anything is measured, so that the page is laid out once.
      if (reply.announce || turned) announce(reply.announce ?? "");
      if (control || turned) toast("");
    });
    const missed = this.reveal(Boolean(control) && control !== this.element, again);
    const opened = boxes && this.boxesToFocus().find((each) => !boxes.includes(purpose(each)));
    opened?.focus();
    opened?.setSelectionRange(opened.value.length, opened.value.length);
    if (reply.warning) showBanner("warning", reply.warning, { [tr("Dismiss")]() {} }, "bad");
    if (control || turned) {
      const results = missed ? [] : all(".result, [data-result]", this.element);
      const seen = reply.bad_link || results.some(inSight);
      const undo = removed ? ownControls("[data-op=undo]", this.element)[0] : null;
      toast(reply.toast ?? (seen && !undo ? "" : (reply.announce ?? "")), undo);
    }
    if (reply.saved || reply.unsaved) this.tell("played");
  }

  /** The first box of each form that is opened only to be written in. */
  boxesToFocus() {
    const forms = ownControls("form[data-focus]", this.element);
    const boxes = forms.flatMap((each) => all(TYPED, each).slice(0, 1));
    return /** @type {HTMLInputElement[]} */ (boxes);
  }

  /** @param {string} type */
  tell(type) {
    this.element.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /**
   * @param {Reply} reply
   * @param {"live" | "painted"} how Whether the engine has just drawn it, or did so last time.
   * @param {Element} [cleared]
   */
  draw(reply, how, cleared) {
    const errors = ownControls(".field-error", this.element).map((each) => [
      each.previousSibling,
      each,
    ]);
    for (const [, message] of errors) message?.remove();
    const html = filled(reply.html, reply.regions);
    const regions = { ...this.regions, ...reply.regions };
    morph(this.element, html, cleared ?? null, () => this.drafts.restore(), regions);
    this.regions = onShow(this.element, regions);
    for (const [before, message] of errors) if (message) before?.after(message);
    restoreCameras(this.element);
    // It may have been typed before the engine had said whose it was.
    if (!("live" in this.element.dataset)) this.drafts.save(this.element);
    this.element.dataset[how] = "";
    this.element.toggleAttribute("data-for-players", Boolean(reply.for_players));
    this.tell("drawn");
  }

  /**
   * @param {boolean} move
   * @param {boolean} again Whether the reader may be about to tap the same spot, so that the page stays.
   * @returns {boolean} Whether something new was left out of sight.
   */
  reveal(move, again) {
    let missed = false;
    const before = this.revealed;
    this.revealed = new Set();
    for (const target of ownControls("[data-reveal]", this.element)) {
      const key = `${target.tagName} ${target.dataset.reveal}`;
      this.revealed.add(key);
      if (!move || before.has(key)) continue;
      if (target.closest(".map-frame")) revealInMap(target);
      else if (again) missed ||= !inSight(target);
      else target.scrollIntoView({ block: "nearest" });
    }
    return missed;
  }
}
