// Under `hexmark serve`, shows the author what the last build found wrong.
import { previewing } from "./offline/updates.js";
import { ROOT } from "./site.js";
import { make } from "./ui/dom.js";

const CHECK_MS = 1000;

const panel = make("aside", { className: "build-faults no-print", ariaLabel: "Build faults" });
let shown = "";

async function showFaults() {
  const reply = await fetch(new URL("hexmark-faults", ROOT)).catch(() => null);
  const html = reply?.ok ? await reply.text() : shown;
  if (html !== shown) {
    shown = panel.innerHTML = html;
    if (html) document.body.append(panel);
    else panel.remove();
  }
  setTimeout(showFaults, CHECK_MS);
}

document.documentElement.toggleAttribute("data-previewing", previewing);
if (previewing) showFaults();
