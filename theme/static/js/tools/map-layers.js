// A drawing's layers. The engine sends one empty if the page has it, so a tap costs little on any map.
import { ownControls } from "./identity.js";

const EMPTY = /<(?:g|svg) [^<>]*data-layer="([^"]+)"><\/(?:g|svg)>/g;

/** @param {Element} tool */
const layersIn = (tool) => ownControls("[data-layer]", tool);

/** @param {HTMLElement} tool */
export function heldLayers(tool) {
  return "live" in tool.dataset ? layersIn(tool).map(({ dataset }) => dataset.layer) : [];
}

/** Whether the engine has left this layer to the page. @param {Element} old @param {Element} drawn */
export function isHeld(old, drawn) {
  const layer = old.getAttribute?.("data-layer");
  return Boolean(layer) && layer === drawn.getAttribute("data-layer") && !drawn.firstElementChild;
}

/** The drawing as it would have been sent whole. @param {string} html @param {Element} tool */
export function withLayers(html, tool) {
  const layers = new Map(layersIn(tool).map((each) => [each.dataset.layer, each]));
  return html.replace(EMPTY, (empty, name) => layers.get(name)?.outerHTML ?? empty);
}
