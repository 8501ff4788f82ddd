// Turns taps and typing on a tool's data attributes into requests.
import "./map-picking.js";
import { openPlayersWindow, showCard } from "../screen/showing.js";
import { preferences, ROOT } from "../site.js";
import { jsonAttribute, on } from "../ui/dom.js";
import { confirmed } from "../ui/sheet.js";
import { tr } from "../words.js";
import { DRAFTED } from "./drafts.js";
import { readForm } from "./forms.js";
import { mountOf, togglePreference } from "./host.js";
import { ownControls, purpose } from "./identity.js";
import { closeLink, keepLink } from "./links.js";
import { morphing } from "./morph.js";
import { printTool } from "./print.js";
import { offerShare } from "./share.js";
import { repeatsAs } from "./taps.js";

/** @typedef {import("./mount.js").Mount} Mount */

const TYPING_PAUSE_MS = 150;

/** @type {{form: HTMLFormElement, timer: number} | null} Typing that the view has yet to hear of. */
let typing = null;
/** @type {WeakMap<Element, string>} What each button is still waiting to have done. */
const unanswered = new WeakMap();

/** @param {HTMLFormElement} form */
function showFields(form) {
  const fields = readForm(form);
  mountOf(form)?.send(form, async () => ({ op: "view", view: await fields }), form);
}

/** @param {HTMLFormElement} [except] A form that is about to be sent anyway. */
function finishTyping(except) {
  const paused = typing;
  typing = null;
  clearTimeout(paused?.timer);
  if (paused && paused.form !== except) showFields(paused.form);
}

/** Quick taps on a counter each start from where the last one left it. @param {Element} button */
function latestArguments(button) {
  const [tapped, tool] = [purpose(button), mountOf(button).element];
  return () => {
    const now = ownControls(".counter button", tool).find((each) => purpose(each) === tapped);
    if (!now) throw new Error(tr("That number is no longer here."));
    return jsonAttribute(now, "data-args");
  };
}

/** What leaves a tool must hold all that is on the screen, even words that a reload put back. */
function upToDate(/** @type {Mount} */ mount) {
  for (const form of ownControls("form[data-auto]", mount.element))
    if (form.querySelector("[data-draft]")) use(form, /** @type {HTMLFormElement} */ (form));
  return mount;
}

/** @param {HTMLElement} control @param {HTMLFormElement} [form] */
async function use(control, form) {
  const mount = mountOf(control);
  // On a slow phone, a reader taps again to see whether the first tap was heard.
  const once = control !== form && !repeatsAs(control) && purpose(control);
  if (once && unanswered.get(control) === once) return;
  const carriers = form ? [form, control] : [control];
  /** @param {string} name */
  const merged = (name) => Object.assign({}, ...carriers.map((each) => jsonAttribute(each, name)));
  const exported = control.dataset.export;
  const name = exported ?? control.dataset.act ?? form?.dataset.act;
  const [args, view] = [merged("data-args"), merged("data-view")];
  const submitterArgs = form && control !== form ? jsonAttribute(control, "data-args") : {};
  const latest = control.matches(".counter button") ? latestArguments(control) : () => args;
  const question = control.dataset.confirm ?? form?.dataset.confirm;
  if (question && !(await confirmed(question))) return;

  if ("discard" in control.dataset) {
    mount.panel.drafts.discard(control.closest("form, [data-subject]") ?? mount.element);
  }
  finishTyping(form);
  if (exported) upToDate(mount);
  const fields = form && readForm(form);
  // Its failure is shown when its turn comes.
  fields?.catch(() => {});
  const typedView = form?.matches("[data-view-form]") ? fields : {};
  async function describe() {
    const typed = Object.values((await fields) ?? {}).join("");
    const hasNothingToDo = "ifTyped" in control.dataset && !typed.trim();
    if (!name || hasNothingToDo) return { op: "view", view: { ...(await fields), ...view } };
    const given = { ...latest(), ...(await fields), ...submitterArgs };
    if (exported) return { op: "export", name, args: { site: ROOT.href, ...given } };
    return { op: "act", name, args: given, view: { ...(await typedView), ...view } };
  }
  if (once) unanswered.set(control, once);
  await mount.send(control, describe, form);
  unanswered.delete(control);
}

/** @type {Record<string, (mount: Mount, button: HTMLElement) => void>} */
const OPERATIONS = {
  undo: (mount, button) => mount.send(button, () => ({ op: "undo" })),
  redo: (mount, button) => mount.send(button, () => ({ op: "redo" })),
  "real-dice": () => togglePreference("real-dice"),
  journal: () => togglePreference("journal"),
  share: (mount, button) =>
    upToDate(mount).enqueue(async () => {
      const view = { ...mount.view, ...JSON.parse(button.dataset.about ?? "{}") };
      mount.show(await offerShare({ ...mount.request, view }), button);
    }, button),
  show: (mount, button) => showCard(upToDate(mount), button),
  "players-window": openPlayersWindow,
  keep: keepLink,
  close: closeLink,
  "keep-seed"(mount) {
    preferences.set(mount.seedKey, true);
    mount.refresh();
  },
};

on(
  "click",
  ".tool :is([data-act], [data-view], [data-export], [data-op]):not(form)",
  (control, event) => {
    if (control.type === "submit" && control.form) return;
    const inner = /** @type {Element} */ (event.target).closest(
      "a[href], input, select, textarea, summary",
    );
    if (inner && inner !== control && control.contains(inner)) return;
    event.preventDefault();
    if (!control.dataset.op) return use(control);
    finishTyping();
    OPERATIONS[control.dataset.op](mountOf(control), control);
  },
);

on("click", ".tool [data-print]", (button) => printTool(upToDate(mountOf(button)), button));

on("keydown", ":is(.tool *, a)[role=button]:not(button)", (control, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});

/** @type {WeakMap<HTMLFormElement, number>} */
const lastSubmitted = new WeakMap();

/** Enter in a field both changes it and submits its form, and leaving one also changes it. */
function submitOnce(/** @type {HTMLFormElement} */ form, /** @type {Event} */ event) {
  if (event.timeStamp - (lastSubmitted.get(form) ?? -Infinity) < 50) return;
  lastSubmitted.set(form, event.timeStamp);
  use(form, form);
}

on("submit", ".tool form:not([data-roll-table])", (form, event) => {
  event.preventDefault();
  if (event.submitter) use(event.submitter, form);
  else submitOnce(form, event);
});

on("change", ".tool form:is([data-auto], [data-view-form])", (form, event) => {
  const typed = /** @type {Element} */ (event.target).matches("textarea, input:not([type])");
  if (morphing || (typed && "viewForm" in form.dataset)) return;
  if (typed) submitOnce(form, event);
  else if ("auto" in form.dataset) use(form, form);
  else {
    finishTyping(form);
    showFields(form);
  }
});

// A draft that was put back has not changed, as the browser sees it.
on("focusout", ".tool form[data-auto] [data-draft]", (field, event) => {
  if (!morphing) submitOnce(field.form, event);
});

on("input", `.tool ${DRAFTED}`, (field) => {
  const { form } = field;
  // Choosing one radio button changes another.
  mountOf(field).panel.drafts.save(form ?? field);
  if (!form?.matches("[data-view-form]")) return;
  finishTyping(form);
  typing = { form, timer: window.setTimeout(finishTyping, TYPING_PAUSE_MS) };
});

document.addEventListener("picked", (event) => {
  const { target: sheet, detail: picked } = /** @type {CustomEvent & {target: Element}} */ (event);
  finishTyping();
  mountOf(sheet).send(sheet, () => ({ op: "view", view: { picked } }));
});

document.addEventListener("camera", (event) => {
  const mount = mountOf(/** @type {Element} */ (event.target));
  mount?.enqueue(async () => {
    mount.view = { ...mount.view, camera: /** @type {CustomEvent} */ (event).detail };
    mount.show(await mount.fetchView());
  });
});
