// One tool on the page: what it has on show, and its requests, one after another.
import { askEngine, openCampaign } from "../engine.js";
import { updateToSee } from "../offline/updates.js";
import { playersAreWatching, redrawMap, showMap } from "../screen/showing.js";
import { flags, preferences, ROOT } from "../site.js";
import { make } from "../ui/dom.js";
import { showBanner, toast } from "../ui/messages.js";
import { tr } from "../words.js";
import { save } from "./downloads.js";
import { CORRECTION } from "./drafts.js";
import { ownControls, purpose } from "./identity.js";
import { recallDrawing, rememberDrawing } from "./last-drawn.js";
import { Panel } from "./panel.js";
import { sendWithDice, unfinishedRoll, usingRealDice } from "./real-dice.js";
import { filled } from "./regions.js";
import { recallLink, recallView, rememberLink, rememberView, thisVisit } from "./views.js";

/** @typedef {import("../engine.js").Request} Request */
/** @typedef {import("../engine.js").Reply} Reply */

export class Mount {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.tool = element.dataset.tool ?? "";
    this.panel = new Panel(element);
    /** @type {import("./views.js").View} */
    this.view = {};
    /** The campaign on show, once one has been drawn. */
    this.campaign = "";
    /** @type {import("./views.js").LinkPlay | null} The link on show in its place. */
    this.link = null;
    /** The name of its map, if it has one that the players' window can show. */
    this.mapTitle = "";
    this.queue = Promise.resolve();
    this.jobs = 0;
    /** Counts the times that what was shown early gave way to another save, or another sample. */
    this.surprises = { saves: 0, samples: 0 };
  }

  /** @returns {Request} */
  get request() {
    const depth = location.pathname.slice(ROOT.pathname.length).split("/").length - 1;
    return {
      tool: this.tool,
      root: "../".repeat(depth) || "./",
      view: this.view,
      pinned: "pinned" in this.element.dataset,
      scratch: Boolean(this.link),
      campaign: this.link ? "" : this.campaign,
      real_dice: usingRealDice(),
      show_journal: Boolean(preferences.get("journal")),
      warn_of_seed: !preferences.get(this.seedKey),
      as_built: preferences.get(`as-built:${this.tool}`) === openCampaign().id,
      watched: playersAreWatching(),
    };
  }

  get seedKey() {
    return `keep-seed:${openCampaign().id}:${this.tool}`;
  }

  /** @param {() => Promise<unknown>} job @param {Element} [control] What the reader used. */
  enqueue(job, control) {
    const stillMeant = this.meaning(control);
    this.jobs += 1;
    this.element.setAttribute("aria-busy", "true");
    this.queue = this.queue.then(async () => {
      try {
        if (stillMeant()) await job();
        else
          toast(tr("That tap did nothing, since the tool had not yet caught up. It is ready now."));
      } catch (error) {
        this.panel.refuse({ error: /** @type {Error} */ (error).message }, control);
      }
      this.jobs -= 1;
      if (!this.jobs) this.element.setAttribute("aria-busy", "false");
    });
    return this.queue;
  }

  /** A tap made before the engine was ready is not carried out on something else. @param {Element} [control] */
  meaning(control) {
    if (!control || "live" in this.element.dataset) return () => true;
    const [{ saves, samples }, tapped] = [this.surprises, purpose(control)];
    const offered = () => ownControls(control.localName, this.element).map(purpose);
    return () =>
      saves === this.surprises.saves &&
      (samples === this.surprises.samples || offered().includes(tapped));
  }

  /** Shows the campaign, as this tab last had it on show. */
  showCampaign() {
    return this.enqueue(async () => {
      this.link = null;
      this.campaign = "";
      const showingSample = !("live" in this.element.dataset || "saved" in flags);
      const waited = flags.engine !== "ready";
      let [painted, reply] = await Promise.all([this.paint(), this.fetchView()]);
      if (
        showingSample &&
        waited &&
        reply.sample &&
        this.wouldReplace(filled(reply.html, reply.regions))
      ) {
        preferences.set(`as-built:${this.tool}`, openCampaign().id);
        reply = await this.fetchView();
      }
      const moved = painted?.revision !== reply.revision || this.campaign !== openCampaign().id;
      if (painted && moved) this.surprises.saves += 1;
      else if (showingSample) this.surprises[reply.sample ? "samples" : "saves"] += 1;
      this.show(reply);
    });
  }

  /** Whether the reader has been looking at some other sample than this. @param {string} html */
  wouldReplace(html) {
    const [built, own] = [this.element, make("template", { innerHTML: html }).content].map(
      (each) => each.querySelector(".tool-body")?.textContent,
    );
    return Boolean(built) && built !== own;
  }

  /** Until the engine is ready, shows the tool as it was last drawn, if that still stands. */
  async paint() {
    if (flags.engine === "ready" || !("saved" in flags)) return null;
    const { id } = openCampaign();
    const view = recallView(id, this.tool);
    const drawing = await recallDrawing({ ...this.request, campaign: id, view });
    if (!drawing || !this.element.isConnected) return null;
    [this.campaign, this.view] = [id, view];
    this.panel.drafts.belongTo(id);
    this.panel.draw(drawing.reply, "painted");
    this.panel.reveal(false, false);
    return drawing;
  }

  /** @param {string} fragment */
  showLink(fragment) {
    return this.enqueue(async () => {
      const link = this.link?.fragment === fragment ? this.link : recallLink(fragment);
      const open = (/** @type {object} */ args) =>
        askEngine({ ...this.request, op: "open_link", args });
      let reply = await open(link);
      // What was on show, or played, may not suit an updated site.
      if (reply.error) reply = await open({ ...link, view: null });
      this.link = reply.error ? { fragment } : link;
      if (reply.error) reply = await open({ fragment });
      this.campaign = "";
      this.panel.drafts.belongTo(thisVisit(), true);
      this.show(reply, this.element);
      if (reply.outdated) updateToSee(tr("This site has changed. Update to see this link."));
    });
  }

  refresh() {
    return this.enqueue(async () => this.show(await this.fetchView()));
  }

  async fetchView() {
    // The campaign is known only once the engine has opened it.
    if (flags.engine !== "ready") await askEngine({ op: "work" });
    const { id } = openCampaign();
    let view = this.link || this.campaign === id ? this.view : recallView(id, this.tool);
    // Whatever else changes, a screen that is turned to the players stays so.
    const { players } = { ...view, ...(this.campaign && this.view) };
    for (;;) {
      const reply = await askEngine({
        ...this.request,
        op: "view",
        held: this.panel.held,
        view: players ? { ...view, players } : view,
      });
      if (!reply.error || !Object.keys(view).length) return reply;
      // Something that was on show may have gone, with an update or in another tab.
      const { [reply.field]: _gone, ...rest } = view;
      view = reply.field in view ? rest : {};
    }
  }

  /**
   * @param {Element} control
   * @param {() => Request | Promise<Request>} describe Its `view` is laid over the present one.
   * @param {HTMLFormElement} [form] The form whose fields it sends.
   */
  send(control, describe, form) {
    const meant = purpose(control);
    const dropDrafts = form && this.panel.drafts.sending(form);
    return this.enqueue(async () => {
      const own = await describe();
      const view = { ...this.view, ...own.view };
      const request = { ...this.request, ...own, view, held: this.panel.held };
      const reply = await (own.op === "act" ? sendWithDice(request, meant) : askEngine(request));
      const done = reply && !reply.error && !reply.conflict;
      const previewed = own.op === "view" && form?.matches("[data-lasting]");
      if (done && own.op !== "export" && !previewed) dropDrafts?.();
      if (reply?.download) await save(reply.download);
      // What was typed over a part would hide its new roll.
      const showRolled = reply?.rerolled ? this.panel.drafts.givingWay() : null;
      if (reply) this.show(reply, control, own.op === "act" ? form : undefined);
      showRolled?.();
      if (done || !form?.matches("[data-auto]")) return;
      // A note is sent by tapping elsewhere, and that tap may take it and its refusal off the screen.
      if (reply?.error && form.querySelector("textarea"))
        showBanner(
          "warning",
          tr("That note is not saved yet. {reason}", { reason: reply.error }),
          { [tr("Dismiss")]() {} },
          "bad",
        );
      // A switch or a number that was refused must not look as if it had been taken.
      if (form.querySelector(`[type=checkbox], select, ${CORRECTION}`)) form.reset();
      this.panel.drafts.restore();
    }, control);
  }

  /** @param {Reply} reply @param {Element} [control] @param {Element} [submitted] */
  show(reply, control, submitted) {
    if (!this.element.isConnected) return;
    let cleared = control === this.element ? control : submitted;
    if (reply.html) {
      this.view = reply.view;
      if (this.link) this.rememberPlay(reply.link_writes);
      else {
        const { id } = openCampaign();
        // Nothing half done in one campaign is carried into another.
        const drawn = this.element.matches("[data-live], [data-painted]");
        if (this.campaign !== id && drawn) cleared = this.element;
        this.campaign = id;
        this.panel.drafts.belongTo(id);
        rememberView(id, this.tool, reply);
        const texts = { ...this.panel.regions, ...reply.regions };
        rememberDrawing(this.request, reply, (html) => filled(html, texts));
      }
    }
    const opening = !("live" in this.element.dataset);
    if (reply.html) this.mapTitle = reply.map_title ?? "";
    this.panel.show(reply, control, cleared);
    if (!reply.html) return;
    if (reply.played_map) showMap(this);
    else if (this.link && reply.link_writes) redrawMap(this.link.fragment);
    if (reply.pending) this.work();
    if (opening) this.resumeRoll(reply.step);
  }

  /** Asks for the rest of the real dice that a reload cut short. @param {number} step */
  resumeRoll(step) {
    const roll = unfinishedRoll(this.request, step);
    if (!roll || !usingRealDice()) return;
    const { op, name, args, view } = roll.request;
    const controls = ownControls("form, button, [data-act]", this.element);
    const control = controls.find((each) => purpose(each) === roll.control);
    if (!control) return;
    const form = control.matches("form, [type=submit]") ? control.closest("form") : null;
    this.send(control, () => ({ op, name, args, view }), form ?? undefined);
  }

  /** @param {Record<string, string | null>} [writes] */
  rememberPlay(writes) {
    const link = /** @type {import("./views.js").LinkPlay} */ (this.link);
    link.view = this.view;
    if (writes) {
      const kept = Object.entries({ ...link.records, ...writes }).filter(([, text]) => text);
      link.records = /** @type {Record<string, string>} */ (Object.fromEntries(kept));
    }
    rememberLink(link);
  }

  /** Slow sums go a step at a time, outside the queue, so that a tap waits for one step at most. */
  async work() {
    if ("working" in this.element.dataset) return;
    this.element.dataset.working = "";
    let reply;
    do reply = await askEngine({ op: "work", tool: this.tool });
    while (reply.pending && !reply.finished && this.element.isConnected);
    if (reply.error) this.panel.refuse(reply);
    else if (this.element.isConnected) this.refresh();
    delete this.element.dataset.working;
  }
}
