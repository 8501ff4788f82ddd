// Sends an action, asking for the faces of real dice for as long as the engine wants more.
import { askEngine, engineEvents, openCampaign } from "../engine.js";
import { preferences, tabPreferences } from "../site.js";
import { all, the } from "../ui/dom.js";
import { showError } from "../ui/messages.js";
import { openSheet, sheet, sheetAnswer } from "../ui/sheet.js";

/** @typedef {{faces: (string | null)[], ask: boolean}} Answer */
/**
 * A roll under way, kept by the tab. `step` is how far its tool's history had come.
 * @typedef {{roll: string, request: import("../engine.js").Request, control: string, step: number,
 *   asked: {question: string, faces: Answer["faces"]}[]}} Asking
 */

let changes = 0;
engineEvents.addEventListener("changed", () => {
  changes += 1;
});

export function usingRealDice() {
  return Boolean(preferences.get("real-dice"));
}

/**
 * @param {(answer: Answer) => void} answer
 * @param {Answer["faces"]} faces Those entered so far.
 * @param {(faces: Answer["faces"]) => void} remember
 */
function listenToPad(answer, faces, remember) {
  const form = the("form", sheet);
  const slots = /** @type {HTMLInputElement[]} */ (all("input", form));
  for (const [at, slot] of slots.entries()) slot.value = faces[at] ?? "";
  let current = slots.find((slot) => !slot.value) ?? slots[0];
  /** @param {HTMLInputElement} slot */
  function point(slot) {
    current = slot;
    for (const each of slots) each.classList.toggle("current", each === slot);
    for (const pad of all("[data-pad-for]", form))
      pad.hidden = pad.dataset.padFor !== slot.dataset.pad;
  }
  const typed = () => slots.map((slot) => slot.value.trim());
  form.onsubmit = () => answer({ faces: typed(), ask: true });
  form.oninput = () => remember(typed());
  for (const slot of slots) slot.onfocus = () => point(slot);
  form.onclick = ({ target }) => {
    const chosen = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
    if (chosen.answer) {
      answer({ faces: typed().map((face) => face || null), ask: chosen.answer === "roll" });
    } else if (chosen.face) {
      current.value = chosen.face;
      remember(typed());
      const empty = slots.find((slot) => !slot.value.trim());
      if (empty) point(empty);
      else answer({ faces: typed(), ask: true });
    }
  };
  point(current);
  current.focus();
}

/** @param {import("../engine.js").Request} request */
function roll({ op, tool, name, args, scratch }) {
  return JSON.stringify([scratch ? location.hash : openCampaign().id, op, tool, name, args]);
}

/**
 * The roll that a reload cut short in this tool, unless play has gone on without it.
 * @param {import("../engine.js").Request} request
 * @param {number} step
 * @returns {Asking | null}
 */
export function unfinishedRoll({ tool, scratch }, step) {
  const asking = tabPreferences.get("asking");
  if (!asking || asking.roll !== roll({ ...asking.request, tool, scratch })) return null;
  if (asking.step !== step) tabPreferences.set("asking", null);
  return tabPreferences.get("asking");
}

/**
 * @param {import("../engine.js").Request} request
 * @param {string} [control] The purpose of what was tapped, by which a reload finds it again.
 * @returns {Promise<import("../engine.js").Reply | null>} Null if the reader cancels.
 */
export async function sendWithDice(request, control = "") {
  /** @type {Answer["faces"]} */
  let typed = [];
  let reply = await askEngine({ ...request, typed, ask: usingRealDice() });
  if (!reply.ask) return reply;
  const before = unfinishedRoll(request, reply.step);
  const earlier = before?.roll === roll(request) ? before.asked : [];
  /** @type {Asking} */
  const asking = { roll: roll(request), request, control, step: reply.step, asked: [] };
  while (reply.ask) {
    const [question, askedAt] = [reply.ask, changes];
    // Faces from before a reload count for as long as the questions are the same.
    const asked = earlier[0]?.question === question ? earlier.shift() : undefined;
    if (!asked) earlier.length = 0;
    const now = { question, faces: asked?.faces ?? [] };
    asking.asked.push(now);
    const remember = (/** @type {Answer["faces"]} */ faces) => {
      now.faces = faces;
      tabPreferences.set("asking", { ...asking, asked: [...asking.asked, ...earlier] });
    };
    /** @type {Answer | null} */
    let answer = earlier.length ? { faces: now.faces, ask: true } : null;
    openSheet(question);
    remember(now.faces);
    for (; ; answer = null) {
      answer ??= await sheetAnswer((give) => listenToPad(give, now.faces, remember));
      if (!answer) {
        tabPreferences.set("asking", null);
        return null;
      }
      remember(answer.faces);
      if (changes !== askedAt) {
        // Another tab has played meanwhile, so these faces count only if the question stands.
        reply = await askEngine({ ...request, typed, ask: true });
        if (reply.ask !== question) break;
      }
      const longer = [...typed, ...answer.faces];
      reply = await askEngine({ ...request, typed: longer, ask: answer.ask });
      if (reply.field !== "dice") {
        typed = longer;
        break;
      }
      showError(the(".ask-slots", sheet), reply);
    }
  }
  tabPreferences.set("asking", null);
  sheet.close();
  return reply;
}
