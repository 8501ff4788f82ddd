// Sends the players' window what the GM has shown or played, and says on every page what that is.
import { askEngine, engineEvents, openCampaign } from "../engine.js";
import { preferences, ROOT } from "../site.js";
import { mounts } from "../tools/host.js";
import { forTheWindow } from "../tools/map-pictures.js";
import { jsonAttribute } from "../ui/dom.js";
import { announce, hideBanner, showBanner, toast } from "../ui/messages.js";
import { confirmed } from "../ui/sheet.js";
import { tr } from "../words.js";

/** @typedef {import("../tools/mount.js").Mount} Mount */
/**
 * `from` is the campaign's id or the link's fragment, and `request` draws it again.
 * @typedef {{from: string, request: import("../engine.js").Request, title: string, html: string}} ShownMap
 */

const BLOCKED = tr("This browser blocked the players’ window. Allow pop-ups for this site.");

/** What the GM's page last said, so that its buttons are not replaced under the finger. */
let said = "";

export const playersAreWatching = () => Boolean(preferences.get("players-window"));
/** @returns {ShownMap | null} */
const shownMap = () => (playersAreWatching() ? preferences.get("shown-map") : null);
/** @param {Mount} mount */
const sourceOf = (mount) => mount.link?.fragment ?? mount.campaign;

/** @param {"shown-map" | "shown-card"} part @param {object | null} what */
function put(part, what) {
  const stored = preferences.set(part, what);
  sayWhatIsShown();
  return stored;
}

function takeAllDown() {
  put("shown-map", null);
  put("shown-card", null);
}

function openWindow() {
  // Nothing that an earlier evening left is put up.
  if (!playersAreWatching()) takeAllDown();
  const address = new URL("tools/players-window/", ROOT);
  const opened = window.open(address, `players${ROOT.pathname}`, "popup,width=1024,height=720");
  if (!opened) toast(BLOCKED);
  return Boolean(opened);
}

/** @type {Promise<unknown>} A slow drawing must not overtake a later one, which may hide more. */
let drawing = Promise.resolve();

/** @param {import("../engine.js").Request} request */
function drawMap(request) {
  const asked = askEngine(request);
  const drawn = drawing.then(async () => {
    const { shown, title } = await asked;
    return { html: shown && (await forTheWindow(shown)), title };
  });
  drawing = drawn.catch(() => {});
  return drawn;
}

/** @param {Mount} mount */
export async function showMap(mount) {
  const [{ tool, view, scratch }, from] = [mount.request, sourceOf(mount)];
  const request = { op: "shown", tool, view, scratch };
  const { html, title } = await drawMap(request);
  if (html) put("shown-map", { from, request, title, html });
}

/** @param {"shown-map" | "shown-card"} part @param {string} changed */
async function redraw(part, changed) {
  /** @returns {ShownMap | null} */
  const up = () => (playersAreWatching() ? preferences.get(part) : null);
  const was = up();
  if (was?.from !== changed) return;
  const { html, title } = await drawMap(was.request);
  if (up()?.from !== changed || up()?.title !== title) return;
  if (html) put(part, { ...was, html });
  else if (part === "shown-card") put(part, null);
}

/** Brings the map or the fight up to date, but never swaps it. @param {string} changed */
export async function redrawMap(changed) {
  await Promise.all([redraw("shown-map", changed), redraw("shown-card", changed)]);
}

/** @param {Mount} mount */
export function openPlayersWindow(mount) {
  const map = mount.mapTitle ? mount : !shownMap() && mounts.find(({ mapTitle }) => mapTitle);
  openWindow();
  if (map) map.enqueue(() => showMap(map));
}

/** @param {Mount} mount @param {HTMLElement} button */
export async function showCard(mount, button) {
  const { confirm, from } = button.dataset;
  if (confirm && !(await confirmed(confirm))) return;
  if (!playersAreWatching()) openWindow();
  mount.enqueue(async () => {
    const view = { ...(from ? {} : mount.view), ...jsonAttribute(button, "data-view") };
    const request = { ...mount.request, tool: from ?? mount.tool, op: "shown", view };
    const reply = await askEngine(request);
    if (!reply.shown) throw new Error(reply.error ?? tr("There is nothing to show yet."));
    // The order of a fight is kept up to date, for as long as it is up.
    const follows = reply.shown.includes('"block-shown" data-follows');
    const source = follows ? { from: sourceOf(mount), request } : {};
    put("shown-card", { title: reply.title, html: reply.shown, ...source });
    announce(tr("The players can see it."));
  }, button);
}

export const shownHandout = () => preferences.get("shown-card")?.html;

/** Says how it went. @param {import("../handouts/handout.js").Handout} handout */
export function showHandout({ title, html, picture }) {
  if (!playersAreWatching() && !openWindow()) return BLOCKED;
  const name = title.slice(0, 60);
  const words = picture
    ? tr("the picture “{name}”", { name })
    : tr("a passage from {name}", { name });
  if (put("shown-card", { title, words, html })) return tr("The players can see it.");
  put("shown-card", null);
  return tr("This browser would not pass it to the players’ window.");
}

/** The page's own map, if the players are looking at some other. */
function mapToOffer() {
  const map = shownMap();
  const own = mounts.find(({ mapTitle, element }) => mapTitle && !("pinned" in element.dataset));
  return own && (map?.title !== own.mapTitle || map.from !== sourceOf(own)) ? own : null;
}

export function sayWhatIsShown() {
  const [map, card, offered] = [shownMap(), preferences.get("shown-card"), mapToOffer()];
  const parts = [
    map &&
      (map.request?.scratch
        ? tr("the map of {title}, from a link", { title: map.title })
        : tr("the map of {title}", { title: map.title })),
    card && (card.words ?? tr("a card from {title}", { title: card.title })),
  ];
  const [first = tr("nothing"), second] = parts.filter(Boolean);
  const text = second
    ? tr("The players’ window shows {first}, and {second}.", { first, second })
    : tr("The players’ window shows {first}.", { first });
  const saying = playersAreWatching() ? text + Boolean(offered) : "";
  if (saying === said) return;
  said = saying;
  if (!saying) return hideBanner("shown");
  /** A tap closes a banner, so it is said again. @param {() => unknown} choose */
  const choice = (choose) => async () => {
    said = "";
    await choose();
    sayWhatIsShown();
  };
  const showOwn = () => {
    const own = mapToOffer();
    return own?.enqueue(() => showMap(own));
  };
  showBanner("shown", text, {
    ...(offered && { [tr("Show this map")]: choice(showOwn) }),
    ...(card && { [tr("Take it down")]: choice(() => put("shown-card", null)) }),
  });
}

// The window says when it opens and closes. One that crashed did not, so it is asked again.
preferences.set("players-window", null);
addEventListener("storage", ({ key }) => {
  if (/:(players-window|shown-\w+)$/.test(key ?? "")) sayWhatIsShown();
});
document.addEventListener("drawn", sayWhatIsShown);
engineEvents.addEventListener("told", (event) => {
  const { chosen, reply } = /** @type {CustomEvent} */ (event).detail;
  if (chosen) takeAllDown();
  else if (reply?.saved || reply?.unsaved) redrawMap(openCampaign().id);
});
