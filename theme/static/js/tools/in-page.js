// Dice and tables in a page's text, which roll on a tap.
import { pinButton } from "../screen/pin-buttons.js";
import { ROOT } from "../site.js";
import { all, inSight, jsonAttribute, make, on, the } from "../ui/dom.js";
import { announce, clearErrors, showError, toast } from "../ui/messages.js";
import { tr } from "../words.js";
import { underTheFinger } from "./finger.js";
import { refreshTools } from "./host.js";
import { sendWithDice } from "./real-dice.js";

/** Puts a result after its control, unless that would shift it, as it may in a table's cell. */
function fitsBeside(/** @type {Element} */ control, /** @type {Element} */ result) {
  // Dice share an unbreakable piece of the line with their punctuation.
  const before = control.closest(".unbroken") ?? control;
  const { left } = control.getBoundingClientRect();
  underTheFinger(() => {
    if (before.nextElementSibling?.matches(".rolled")) before.nextElementSibling.remove();
    before.after(result);
    if (Math.abs(control.getBoundingClientRect().left - left) > 1) result.remove();
  });
  return result.isConnected;
}

/** By the screen's edge, a box that scrolls, or what lies over it. @param {Element} result */
function isCutOff(result) {
  const last = [...result.getClientRects()].at(-1);
  const seen = last && document.elementFromPoint(last.x + last.width / 2, last.y + last.height / 2);
  return !result.contains(seen ?? null);
}

/**
 * @param {HTMLElement} control
 * @param {string} name
 * @param {Record<string, unknown>} args
 */
async function roll(control, name, args, tool = "dice") {
  control.setAttribute("aria-busy", "true");
  const reply = await sendWithDice({ op: "roll_in_page", tool, name, args });
  control.setAttribute("aria-busy", "false");
  if (reply?.error) showError(control, reply);
  if (!reply?.html) return null;
  clearErrors();
  // A tool, or an earlier result, is drawn afresh and would take this one with it.
  if (
    control
      .closest(".rolled, .found-result, .tool, [data-excerpt]")
      ?.matches(":not([data-excerpt])")
  ) {
    toast(reply.announce);
  } else {
    const result = make("span", { className: "rolled", innerHTML: reply.html });
    const { expression } = args;
    if (typeof expression === "string") result.append(pinButton("dice", expression, expression));
    if (tool !== "dice") {
      result.append(make("a", { href: new URL(`tools/${tool}/`, ROOT).href }, tr("Open the card")));
    }
    if (!fitsBeside(control, result) || isCutOff(result)) toast(reply.announce);
  }
  announce(reply.announce);
  refreshTools();
  return reply;
}

on("click", "[data-roll]", (button) => {
  roll(button, "roll", { expression: button.dataset.roll });
});

on("click", "[data-roll-on]", (button) => {
  const { rollOn: table, column = "", times = "" } = button.dataset;
  if (column || times) roll(button, "roll_call", { table, column, times });
  else roll(button, "roll_table", { table, modifier: "0" });
});

/** Marks the row that was rolled, or the cell of each column. @param {Element} result */
function light(result, /** @type {number} */ whole) {
  if (result.closest(".across")) return;
  const held = result.querySelector("[data-rows]");
  /** @type {number[]} */
  const places = held ? jsonAttribute(held, "data-rows") : [whole];
  const apart = new Set(places).size > 1;
  for (const [index, row] of all("tbody tr", result.closest(".table") ?? result).entries()) {
    row.classList.toggle("lit", !apart && index === places[0]);
    const cells = all("td:not(.chance)", row).slice(-places.length);
    for (const [at, cell] of cells.entries()) {
      cell.classList.toggle("lit", apart && index === places[at]);
    }
  }
}

on("click", "[data-generate-in]", (button) => {
  roll(button, "roll", {}, button.dataset.generateIn);
});

/** @param {HTMLFormElement} form */
async function rollTable(form, apart = false) {
  const modifier = /** @type {HTMLInputElement} */ (the("input", form)).value.trim() || "0";
  const args = { table: form.dataset.rollTable ?? "", modifier, apart };
  const reply = await roll(form, "roll_table", args);
  if (!reply) return null;
  const result = /** @type {HTMLElement} */ (form.nextElementSibling);
  light(result, reply.row);
  return result;
}

on("submit", "[data-roll-table]", (form, event) => {
  event.preventDefault();
  rollTable(form, event.submitter?.getAttribute("name") === "apart");
});

on("click", "[data-roll-column]", async (button) => {
  const earlier = jsonAttribute(button.closest("[data-table-roll]"), "data-table-roll");
  const [control, column] = [
    button.closest(".rolled").previousElementSibling,
    button.dataset.rollColumn,
  ];
  const reply = await roll(control, "roll_column", { table: earlier.table, column, earlier });
  if (!reply) return;
  light(control.nextElementSibling, reply.row);
  the(`[data-roll-column="${column}"]`, control.nextElementSibling).focus({ preventScroll: true });
});

on("click", ".table.rolls:not(.across) thead", async (header) => {
  const result = await rollTable(header.closest(".table").querySelector("form"));
  if (result && !inSight(result)) result.scrollIntoView({ block: "nearest" });
});
