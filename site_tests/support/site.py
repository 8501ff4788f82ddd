"""Drives the built site in Chromium, by what a reader can see."""

import lzma
from contextlib import contextmanager, suppress
from functools import cache, partial
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Error, expect

from hexmark_site.bundling.node import node_modules
from hexmark_site.site.serving import SiteHandler, start_server
from support.chromium import launch_options

PREFIX = "/table/hexmark/"
PATIENCE_MS = 40_000
UNPACKED = {"name": "unpacked", "value": "1", "url": "http://127.0.0.1/"}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# The page's only source of chance, made repeatable so that no test depends on luck.
_FIXED_ENTROPY = """
crypto.getRandomValues = (array) => {
  const drawn = Number(sessionStorage.drawn ?? 0) + 1;
  sessionStorage.drawn = drawn;
  return array.fill(drawn);
};
"""
# Most tests know the sample of the built pages, and play it as one who chose to keep its seed.
_KNOWN_SAMPLE = """
try {
  const name = (each) => `hexmark:%s:${each}`;
  if (!localStorage.getItem(name("campaign"))) {
    for (const tool of ["travel", "city", "dungeon"])
      localStorage.setItem(name(`keep-seed:first:${tool}`), "true");
    // Late, so that the built page is still shown until the engine starts.
    document.addEventListener("readystatechange", () => {
      if (localStorage.getItem(name("campaign"))) return;
      localStorage.setItem(name("sample-seed"), '"ember"');
    }, {once: true});
  }
} catch {}
"""
# Warming tools that a test never opens would take a fifth of its time.
_NO_WARMING = """
const send = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  if (message.start) message.start.warm = false;
  return send.call(this, message);
};
"""
_UNTIL_GONE = """async (selector) => {
  for (let waits = 0; waits < 1000 && document.querySelector(selector); waits += 1)
    await new Promise((resume) => setTimeout(resume, 10));
}"""

# What sets one screen apart from another: its kinds of element, whatever their words and number.
_SCREEN = """() => {
  const kind = (each) => [each.tagName, each.getAttribute("class"), each.checkVisibility(),
    ...each.getAttributeNames()].join();
  const placed = [...document.querySelectorAll("*")].map(
    (each) => `${each.parentElement?.getAttribute("class")}>${kind(each)}`);
  const { color, backgroundColor, fontSize } = getComputedStyle(document.body);
  const styles = [...document.styleSheets].map(({ href }) => href?.split("/").pop());
  return `${[innerWidth, color, backgroundColor, fontSize, styles, ...new Set(placed.sort())]}`;
}"""
_sound_screens = set()

expect.set_options(timeout=15_000)


@cache
def _axe():
    return (node_modules(dev=True) / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


_unpacked = cache(lzma.decompress)


class _Unpacking(SiteHandler):
    """With the cookie `UNPACKED`, the wasm comes as from an offline copy, to spare a test xz."""

    def send_head(self):
        if not (self.path.endswith(".xz") and UNPACKED["name"] in self.headers.get("Cookie", "")):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", "application/wasm")
        self.end_headers()
        return BytesIO(_unpacked(Path(self.translate_path(self.path)).read_bytes()))


@contextmanager
def served(output, prefix=PREFIX, port=0):
    server = start_server(output, "127.0.0.1", port, prefix)
    server.RequestHandlerClass = partial(_Unpacking, **server.RequestHandlerClass.keywords)
    try:
        yield f"http://127.0.0.1:{server.server_port}{prefix}"
    finally:
        server.shutdown()
        server.server_close()


def phone_context(
    browser, width=390, height=750, profile=None, own_seed=False, warming=False, **options
):
    """A fresh profile. It keeps no offline copy unless `service_workers="allow"`.

    Only one in a `profile` folder has an HTTP cache that is large enough for Pyodide.
    """
    options = {"service_workers": "block", "reduced_motion": "reduce", **options}
    options["viewport"] = {"width": width, "height": height}
    if profile:
        options = launch_options() | options
        context = browser.browser_type.launch_persistent_context(profile, **options)
    else:
        context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(_FIXED_ENTROPY)
    if options["service_workers"] == "block" and not warming:
        context.add_init_script(_NO_WARMING)
    if not own_seed:
        context.add_init_script(_KNOWN_SAMPLE % PREFIX)
    return context


class Site:
    """One tab. `problems` gathers script errors, CSP violations and requests to other hosts."""

    def __init__(self, context, url):
        self.context, self.url = context, url
        self.page = context.new_page()
        self.tool = self.page.locator("[data-tool]").first
        self.sheet = self.page.locator("#sheet")
        self.result = self.tool.locator(".result")
        self.error = self.page.locator(".field-error")
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._on_console)
        self.page.on("request", self._on_request)

    def _on_console(self, message):
        if message.type == "error":
            self.problems.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.problems.append(f"Requested {request.url}")

    def open(self, path=""):
        """Load a page, or follow a link, and wait until its tool is live."""
        self.page.goto(path if path.startswith("http") else self.url + path)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-engine=ready]", state="attached")
        return self.settle()

    def settle(self):
        """Wait until no tool is busy, unless it is waiting for the reader in a sheet."""
        busy = "body:not(:has(#sheet[open])) :is([aria-busy=true], [data-working])"
        # Playwright's own wait looks less and less often, and the page may be leaving.
        with suppress(Error):
            self.page.evaluate(_UNTIL_GONE, busy)
        self.page.wait_for_selector(busy, state="detached")
        return self

    def button(self, name, within=None):
        """By its whole accessible name, or by a compiled pattern."""
        return (within or self.tool).get_by_role("button", name=name, exact=True)

    def afresh(self):
        """Move the pointer away, so that the next tap is not the second half of a double one."""
        self.page.mouse.move(0, 0)
        return self

    def tap(self, name, within=None, dice=None):
        """Tap a button. With real dice on, `dice` answers every roll that it asks for."""
        self.afresh().button(name, within).click()
        return self.type_dice(*dice) if dice else self.settle()

    def fill(self, label, value, within=None):
        (within or self.tool).get_by_label(label, exact=True).fill(str(value))
        return self

    def real_dice(self):
        """Switch real dice on or off."""
        return self.tap("Real dice")

    def type_dice(self, *faces):
        """Answer as many rolls as these faces cover. Symbols go by name; None is rolled for you."""
        faces = list(faces)
        while faces:
            form = self.page.wait_for_selector("#sheet[open] .ask")
            slots = form.query_selector_all("input")
            assert len(faces) >= len(slots), f"{form.inner_text()} wants {len(slots)}, not {faces}"
            given = [faces.pop(0) for _ in slots]
            for slot, face in zip(slots, given, strict=True):
                slot.fill("" if face is None else str(face))
            self.button("Roll for me" if None in given else "Use these", self.sheet).click()
            form.wait_for_element_state("hidden")
        return self.settle()

    def roll_the_rest(self):
        self.afresh().button("Roll all the rest", self.sheet).click()
        expect(self.sheet).to_be_hidden()
        return self.settle()

    def confirm(self):
        return self.tap("Yes, go ahead", self.sheet)

    def stat(self, label):
        return self.tool.locator(f'[data-stat="{label}"] dd')

    def share(self, label=None):
        """The link that Share offers under this label, or first."""
        self.afresh().button("Share").click()
        if label:
            self.afresh().button(label, self.sheet).click()
            expect(self.button(label, self.sheet)).to_have_attribute("aria-pressed", "true")
        link = self.sheet.get_by_label("Link", exact=True).input_value()
        self.tap("Close", self.sheet)
        return link

    def download(self, name, within=None):
        """Tap a button, and return the file's name and bytes."""
        with self.page.expect_download() as download:
            self.afresh().button(name, within).click()
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def check_accessibility(self):
        """No WCAG 2.2 AA violation, and nothing wider than the screen."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if (screen := self.page.evaluate(_SCREEN)) in _sound_screens:
            return
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe())
        # Whatever has scrolled half under the header would count as too small a target.
        place = self.page.evaluate("() => { const y = scrollY; scrollTo(0, 0); return y; }")
        violations = self.page.evaluate(
            """async (tags) => (await axe.run({runOnly: tags, resultTypes: ["violations"]}))
                .violations.map((each) => [each.id, each.nodes.slice(0, 3).map(
                    (node) => `${node.html.slice(0, 200)} ${node.failureSummary}`)])""",
            WCAG,
        )
        self.page.evaluate("(y) => scrollTo(0, y)", place)
        assert violations == [], violations
        _sound_screens.add(screen)
