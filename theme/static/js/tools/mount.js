// One tool on the page: what it has on show, and its requests, one after another.
import { askEngine } from "../engine.js";
import { flags, preferences, ROOT } from "../site.js";
import { all, inSight } from "../ui/dom.js";
import { announce, clearErrors, showBanner, showError, toast } from "../ui/messages.js";
import { save } from "./downloads.js";
import { listenToWheel, restoreCameras, revealInMap } from "./maps.js";
import { morph } from "./morph.js";
import { sendWithDice, usingRealDice } from "./real-dice.js";

/** @typedef {import("../engine.js").Request} Request */
/** @typedef {import("../engine.js").Reply} Reply */

// A view holds a few choices. One with a pasted book in it is not worth a browser's small quota.
const REMEMBERED_CHARACTERS = 200_000;

export class Mount {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.tool = element.dataset.tool ?? "";
    /** @type {Record<string, unknown>} */
    this.view = {};
    /** The link on show, if it is not the campaign. */
    this.fragment = "";
    this.queue = Promise.resolve();
    this.jobs = 0;
    /** Counts the times that what was drawn turned out not to be the campaign. */
    this.surprises = 0;
    /** @type {Set<string>} */
    this.revealed = new Set();
    listenToWheel(element);
  }

  /** @returns {Request} */
  get request() {
    const depth = location.pathname.slice(ROOT.pathname.length).split("/").length - 1;
    return {
      tool: this.tool,
      root: "../".repeat(depth) || "./",
      view: this.view,
      scratch: Boolean(this.fragment),
      real_dice: usingRealDice(),
      show_journal: Boolean(preferences.get("journal")),
    };
  }

  get viewKey() {
    return `view:${preferences.get("campaign")}:${this.tool}`;
  }

  /** @param {() => Promise<unknown>} job @param {Element} [control] Where a failure is shown. */
  enqueue(job, control) {
    const { surprises } = this;
    this.jobs += 1;
    this.element.ariaBusy = "true";
    this.queue = this.queue.then(async () => {
      try {
        // A tap on a sample is not carried out on a save that the reader has not yet seen.
        if (!control || surprises === this.surprises) await job();
      } catch (error) {
        this.refuse({ error: /** @type {Error} */ (error).message }, control);
      }
      this.jobs -= 1;
      if (!this.jobs) this.element.ariaBusy = "false";
    });
    return this.queue;
  }

  /** Shows the campaign, as the reader last had it on show. */
  showCampaign() {
    return this.enqueue(async () => {
      // The campaign is known only once the engine has opened it.
      if (flags.engine !== "ready") await askEngine({ op: "work" });
      const showingSample = !("live" in this.element.dataset || "saved" in flags);
      this.fragment = "";
      this.view = preferences.get(this.viewKey) ?? {};
      const reply = await this.fetchView();
      if (showingSample && !reply.sample) this.surprises += 1;
      this.show(reply);
    });
  }

  /** @param {string} fragment */
  showLink(fragment) {
    return this.enqueue(async () => {
      const reply = await askEngine({ ...this.request, op: "open_link", args: { fragment } });
      this.fragment = fragment;
      this.show(reply, this.element);
    });
  }

  refresh() {
    return this.enqueue(async () => this.show(await this.fetchView()));
  }

  async fetchView() {
    const reply = await askEngine({ ...this.request, op: "view" });
    // What was on show may have gone, with an update or in another tab.
    return reply.error ? askEngine({ ...this.request, op: "view", view: {} }) : reply;
  }

  /**
   * @param {Element} control
   * @param {() => Request | Promise<Request>} describe Its `view` is laid over the present one.
   */
  send(control, describe) {
    return this.enqueue(async () => {
      const own = await describe();
      const request = { ...this.request, ...own, view: { ...this.view, ...own.view } };
      const reply = await (own.op === "act" ? sendWithDice(request) : askEngine(request));
      if (reply?.download) await save(reply.download);
      if (reply && own.op === "keep" && !reply.error) this.fragment = "";
      if (reply) this.show(reply, control);
      const form = control.closest("form");
      // A switch that was refused, or whose dice were cancelled, must not look as if it had moved.
      if ((!reply || reply.error) && form?.matches("[data-auto]:has([type=checkbox], select)"))
        form.reset();
    }, control);
  }

  /** @param {Reply} reply @param {Element} [control] */
  refuse(reply, control) {
    showError(control?.isConnected ? control : this.element, reply);
  }

  /** @param {Reply} reply @param {Element} [control] What the reader used, if anything. */
  show(reply, control) {
    if (!this.element.isConnected) return;
    if (reply.error) {
      this.element.dataset.live ??= "failed";
      this.refuse(reply, control);
      return;
    }
    if (control) clearErrors();
    if (reply.html) this.draw(reply, control);
    if (reply.announce) announce(reply.announce);
    if (reply.warning) showBanner("warning", reply.warning, { Dismiss() {} }, "bad");
    if (control && reply.announce) {
      const seen = all(".result, [data-result]", this.element).some(inSight);
      toast(reply.toast ?? (seen || reply.bad_link ? "" : reply.announce));
    } else if (control) {
      // What was said to the GM must not linger on a screen that has turned to the players.
      toast("");
    }
    if (reply.saved || reply.unsaved) {
      this.element.dispatchEvent(new Event("played", { bubbles: true }));
    }
  }

  /** @param {Reply} reply @param {Element} [control] */
  draw(reply, control) {
    const errors = all(".field-error", this.element).map((each) => [each.previousSibling, each]);
    for (const [, message] of errors) message?.remove();
    const form = control?.closest("form:not([data-view-form])");
    morph(this.element, reply.html, control === this.element ? control : form);
    for (const [before, message] of errors) if (message) before?.after(message);
    restoreCameras(this.element);
    this.element.dataset.live = "";
    this.view = reply.view;
    if (!this.fragment && JSON.stringify(this.view).length < REMEMBERED_CHARACTERS) {
      // The camera belongs to a map that will be drawn afresh.
      preferences.set(this.viewKey, { ...this.view, camera: undefined });
    }
    this.reveal(Boolean(control) && control !== this.element);
    if (reply.pending) this.work();
  }

  /** @param {boolean} move */
  reveal(move) {
    const before = this.revealed;
    this.revealed = new Set();
    for (const target of all("[data-reveal]", this.element)) {
      const key = `${target.tagName} ${target.dataset.reveal}`;
      this.revealed.add(key);
      if (!move || before.has(key)) continue;
      if (target.closest(".map-frame")) revealInMap(target);
      else target.scrollIntoView({ block: "nearest" });
    }
  }

  /** Slow sums go a step at a time, outside the queue, so that a tap waits for one step at most. */
  async work() {
    if ("working" in this.element.dataset) return;
    this.element.dataset.working = "";
    let reply;
    do reply = await askEngine({ op: "work", tool: this.tool });
    while (reply.pending && !reply.finished && this.element.isConnected);
    if (reply.error) this.refuse(reply);
    else if (this.element.isConnected) this.refresh();
    delete this.element.dataset.working;
  }
}
