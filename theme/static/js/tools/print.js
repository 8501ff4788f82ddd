// Prints one tool, from a drawing of its own, so that neither the page round it nor the zoom matters.
import { askEngine } from "../engine.js";
import { all, make } from "../ui/dom.js";
import { enclosePictures } from "./map-pictures.js";

const PREFIX = "printout-";

function discard() {
  document.getElementById("printout")?.remove();
  document.body.classList.remove("printing-tool");
}

/**
 * A shape that is used by its id would otherwise be taken from the screen's copy, and that may be
 * the GM's.
 * @param {HTMLElement} copy
 */
function giveOwnIds(copy) {
  const ids = new Set(all("[id]", copy).map(({ id }) => id));
  for (const element of all("*", copy)) {
    for (const attribute of element.attributes) {
      const used = attribute.value.match(/^(?:url\()?#([^)]+)\)?$/)?.[1];
      if (attribute.name === "id") attribute.value = PREFIX + attribute.value;
      else if (used && ids.has(used)) attribute.value = attribute.value.replace("#", `#${PREFIX}`);
    }
  }
}

/**
 * @param {import("./mount.js").Mount} mount
 * @param {HTMLElement} button Its `data-print` holds fields of the view to set for the print.
 */
export function printTool(mount, button) {
  return mount.enqueue(async () => {
    const view = { ...mount.view, camera: undefined, ...JSON.parse(button.dataset.print || "{}") };
    const reply = await askEngine({ ...mount.request, op: "view", view });
    if (reply.error) throw new Error(reply.error);
    const copy = make("section", { className: "tool", innerHTML: reply.html });
    copy.dataset.live = "";
    giveOwnIds(copy);
    await enclosePictures(copy);
    discard();
    document.body.append(make("div", { id: "printout" }, copy));
    document.body.classList.add("printing-tool");
    // A picture that is not yet decoded would be left off the paper.
    await Promise.all(all("image", copy).map((each) => /** @type {any} */ (each).decode?.()));
    print();
  }, button);
}

// Not on `afterprint`: a phone sends that at once, and draws the page again if the paper is changed.
for (const type of ["pointerdown", "keydown", "popstate"]) {
  window.addEventListener(type, discard, { capture: true });
}
