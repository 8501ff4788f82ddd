// What Search finds besides the book: dice and tables to roll on the spot, and the GM's own words.
import { askEngine } from "../engine.js";
import { excerpt, openSearch, searchSources, tablesNamed, wordsOf } from "../search.js";
import { flags, ROOT } from "../site.js";
import { refreshTools } from "../tools/host.js";
import { sendWithDice } from "../tools/real-dice.js";
import { make } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { sheet } from "../ui/sheet.js";
import { tr } from "../words.js";
import { pinButton } from "./pin-buttons.js";

/** @typedef {{kind: string, ref: string, title: string, die: string}} Rollable */

/** What was last rolled here, which outlasts the asking for real dice. */
let rolled = { ref: "", html: "" };

/** @param {Rollable} found @param {HTMLElement} result */
async function roll({ kind, ref }, result) {
  const [tool, name] = kind === "tool" ? [ref, "roll"] : ["screen", "roll_found"];
  const reply = await sendWithDice({ op: "roll_in_page", tool, name, args: { kind, ref } });
  if (reply?.html) rolled = { ref, html: reply.html };
  if (!(result.isConnected && sheet.open)) openSearch();
  if (reply?.error) result.textContent = reply.error;
  else if (reply?.html) result.innerHTML = reply.html;
  announce(reply?.error ?? reply?.announce ?? "");
  refreshTools();
}

/** @param {Rollable} found */
function rollItem(found) {
  const { kind, ref, title, die } = found;
  const result = make("p", { className: "found-result" });
  result.setAttribute("role", "status");
  if (rolled.ref === ref) result.innerHTML = rolled.html;
  const label = die ? tr("Roll {die} on {title}", { die, title }) : tr("Roll {title}", { title });
  const button = make("button", { type: "button", className: "button primary small" }, label);
  button.dataset.repeats = "";
  button.onclick = () => roll(found, result);
  return make("li", { className: "found-roll" }, button, pinButton(kind, ref, title), result);
}

/**
 * @param {{title: string, text: string, source: string, lead: {tool: string}}} found
 * @param {string} query
 */
function noteItem({ title, text, source, lead }, query) {
  const link = make("a", { href: new URL(`tools/${lead.tool}/`, ROOT).href });
  link.dataset.lead = JSON.stringify(lead);
  link.append(
    make("b", {}, title),
    make("small", {}, source),
    make("span", {}, ...excerpt(text, wordsOf(query))),
  );
  return make("li", {}, link);
}

/** @param {string} query @returns {Promise<import("../search.js").Found>} */
async function searchCampaign(query) {
  if (!query || flags.engine === "failed") return { items: [] };
  const reply = await askEngine({
    op: "search",
    args: { query, tables: await tablesNamed(query) },
  });
  const [rolls, notes] = [reply.rolls ?? [], reply.notes ?? []];
  if (!rolls.some((/** @type {Rollable} */ { ref }) => ref === rolled.ref)) rolled.ref = "";
  // A players' screen does not list the GM's notes.
  const own = document.querySelector(".tool[data-for-players]") ? [] : notes;
  const items = own.map((/** @type {any} */ note) => noteItem(note, query));
  return { items: [...rolls.map(rollItem), ...items], more: items.length && reply.more };
}

searchSources.unshift(searchCampaign);
