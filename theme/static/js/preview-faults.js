// Under `hexmark serve`, shows the author each new build, and what it found wrong.
import { previewed, showPreview } from "./offline/updates.js";
import { ROOT } from "./site.js";
import { make } from "./ui/dom.js";

const RETRY_MS = 1000;

const panel = make("aside", { className: "build-faults no-print", ariaLabel: "Build faults" });
let shown = "";
let newest = "";

async function follow() {
  // The server holds this open until it has another build. A hidden tab keeps no line waiting.
  const known = document.hidden ? "" : newest;
  const reply = await fetch(new URL(`hexmark-faults?${new URLSearchParams({ known })}`, ROOT))
    .then(async (found) => (found.ok ? { html: await found.text(), headers: found.headers } : null))
    .catch(() => null);
  if (reply && reply.html !== shown) {
    shown = panel.innerHTML = reply.html;
    if (shown) document.body.append(panel);
    else panel.remove();
    document.documentElement.toggleAttribute("data-faults", Boolean(shown));
  }
  const version = reply?.headers.get("Build") ?? "";
  if (version && version !== newest) showPreview(version);
  newest = version;
  setTimeout(follow, version && !document.hidden ? 0 : RETRY_MS);
}

document.documentElement.toggleAttribute("data-previewing", Boolean(previewed));
if (previewed) follow();
