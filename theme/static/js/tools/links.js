// Decides whether a tool shows the campaign or a link: one in the address, an example, or a demo.
import { askEngine, openCampaign } from "../engine.js";
import { rememberPlace } from "../place.js";
import { flags, preferences } from "../site.js";
import { inSight, on, the } from "../ui/dom.js";
import { openSheet, sheet, sheetAnswer } from "../ui/sheet.js";
import { mountNewTools, mounts } from "./host.js";
import { paintText } from "./text-links.js";
import { rememberLink } from "./views.js";

/** @typedef {import("./mount.js").Mount} Mount */

/** On a tool's own page, any fragment that is not an anchor is meant as a link. */
function linkInAddress() {
  const fragment = location.hash.slice(1);
  const isLink = document.querySelector(".tool-page") && !document.getElementById(fragment);
  return isLink ? fragment : "";
}

/** The link that this history entry has for a tool, or "". @param {Mount} mount */
function linkFor(mount) {
  const { tried, demoClosed } = history.state ?? {};
  if (tried?.tool === mount.tool) return /** @type {string} */ (tried.fragment);
  const demo = demoClosed ? "" : mount.element.dataset.demo;
  return (mount === mounts[0] && linkInAddress()) || (demo ?? "");
}

/** @param {Mount} mount */
function open(mount) {
  const link = linkFor(mount);
  if (link) mount.enqueue(() => paintText(mount, link));
  return link ? mount.showLink(link) : mount.showCampaign();
}

export function mountTools() {
  const added = mountNewTools();
  // A built page's sample is not shown for the moment that a running engine takes to replace it.
  if (flags.engine === "ready") flags.saved = "";
  if (linkInAddress()) flags.link = "";
  else delete flags.link;
  for (const mount of added) open(mount);
  if (added.length && document.querySelector(".tool-page")) {
    preferences.set("last-tool", added[0].tool);
  }
}

document.addEventListener("drawn", ({ target }) => {
  if (!(/** @type {Element} */ (target).querySelector("[data-tool]"))) return;
  for (const pinned of mountNewTools()) pinned.showCampaign();
});

/** Call when the history entry has changed, and the page has not. */
export function followFragment() {
  for (const mount of mounts) {
    const { link } = mount;
    const toAnchor = !history.state?.visit && location.hash && !linkInAddress();
    if (toAnchor && link) {
      // Looking up a rule does not close the link that is on show.
      const tried = { tool: mount.tool, fragment: link.fragment };
      history.replaceState({ ...history.state, tried }, "");
      rememberLink(link);
    } else if (linkFor(mount) !== (link?.fragment ?? "")) open(mount);
  }
}

function forgetLink() {
  const address = linkInAddress() ? location.pathname : null;
  rememberLink(null);
  history.replaceState({ ...history.state, tried: null, demoClosed: true }, "", address);
}

/** @param {Mount} mount */
export function closeLink(mount) {
  if (history.state?.tried?.fromExample) return history.back();
  forgetLink();
  mount.showCampaign();
}

/** @param {Mount} mount @param {HTMLElement} button */
export function keepLink(mount, button) {
  mount.enqueue(async () => {
    let reply = await askEngine({ ...mount.request, op: "keep", ask: true });
    if (reply.dialog) {
      openSheet(reply.dialog);
      const name = await sheetAnswer((answer) => {
        the(".keep", sheet).onclick = ({ target }) => {
          const way = /** @type {Element} */ (target).closest("button")?.dataset.way;
          if (way) answer(way);
        };
      });
      sheet.close();
      if (!name) return;
      reply = await askEngine({ ...mount.request, op: "keep", name });
    }
    if (reply.html) {
      mount.link = null;
      mount.panel.drafts.moveTo(openCampaign().id);
      forgetLink();
    }
    mount.show(reply, button);
  }, button);
}

on(
  "click",
  "a[data-try]",
  async (link, event) => {
    const mount = mounts.find(({ tool }) => tool === link.dataset.try);
    if (!mount || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    rememberPlace();
    // An entry of its own, so that Back and Close both return to the example.
    history.replaceState({ ...history.state, tried: null }, "");
    const tried = { tool: mount.tool, fragment: link.hash.slice(1), fromExample: true };
    history.pushState({ tried }, "");
    if (!inSight(mount.element)) mount.element.scrollIntoView();
    mount.enqueue(async () => {
      mount.link = null;
    });
    await open(mount);
    mount.element.parentElement?.scrollTo(0, 0);
    mount.element.tabIndex = -1;
    mount.element.focus({ preventScroll: true });
  },
  { capture: true },
);
