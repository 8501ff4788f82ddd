"""Our builds beside those of MkDocs Material and Zensical, on one book, taking turns."""

import os
import re
import shutil
import subprocess
import sys
import time
from statistics import median

from bench.reference_book import reference_book
from hexmark_site.caching import cached
from hexmark_site.work.memory import folder_for
from support.books import write_book
from support.chromium import launch_options

PEERS = ("mkdocs==1.6.1", "mkdocs-material==9.8.3", "zensical==0.1.6")

_CLEAN_BUILDS, _EDITS = 3, 5
_EDITED = "rules-1/chapter-1"
_NOTE_WHEN_SHOWN = """addEventListener("DOMContentLoaded", () =>
  requestAnimationFrame(() => setTimeout(() => { window.shownAt = Date.now(); })));"""


def _peers():
    def install(folder):
        command = [sys.executable, "-m", "pip", "install", "-q", "--target", folder, *PEERS]
        subprocess.run(command, check=True, capture_output=True)

    return cached("peers", [*PEERS, sys.version], install)


class _Builder:
    """Each has its own copy of the book, and its usual settings."""

    def __init__(self, folder, module, book):
        self.folder, self.content = folder / module, write_book(folder / module / "docs", book)
        self.command, self._edits = [sys.executable, "-m", module], 0
        # An installed program has its bytecode, whatever this shell says about writing it.
        self.environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        if module == "hexmark_site":
            self.options = ["--content", "docs", "--output", "site"]
            self.environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        else:
            self.options, self.environment["PYTHONPATH"] = [], str(_peers())
            write_book(self.folder, {"mkdocs.yml": "site_name: Book\ntheme:\n  name: material\n"})

    def build(self):
        command, began = [*self.command, "build", *self.options], time.perf_counter()
        subprocess.run(
            command, cwd=self.folder, env=self.environment, check=True, capture_output=True
        )
        return time.perf_counter() - began

    def clean_build(self):
        for made in (self.folder / "site", self.folder / ".cache", folder_for(self.content, None)):
            shutil.rmtree(made or "", ignore_errors=True)
        return self.build()

    def edit(self):
        self._edits += 1
        with (self.content / f"{_EDITED}.md").open("a") as page:
            page.write(f"\n{(words := f'This is edit number {self._edits}.')}\n")
        return words

    def rebuild(self):
        words, seconds = self.edit(), self.build()
        assert words in (self.folder / "site" / _EDITED / "index.html").read_text("utf-8")
        return seconds


def _in_turns(builders, measure, times):
    rounds = [[measure(each) for each in builders] for _ in range(times)]
    return [*map(median, zip(*rounds, strict=True))]


def _seconds_until_shown(playwright, ours):
    """From saving the file to the first frame of the page that has the new words."""
    command, times = [*ours.command, "serve", "--port", "0", *ours.options], []
    with (
        playwright.chromium.launch(**launch_options()) as browser,
        subprocess.Popen(
            command, cwd=ours.folder, env=ours.environment, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            url = next(filter(None, (re.search(r"http://\S+/", e) for e in server.stdout)))[0]
            next(line for line in server.stdout if "Watching" in line)
            (page := browser.new_page()).add_init_script(_NOTE_WHEN_SHOWN)
            page.set_default_timeout(120_000)
            page.goto(f"{url}{_EDITED}/")
            for _ in range(_EDITS):
                # The author reads for a moment, with the offline copy in place.
                page.wait_for_selector("html[data-offline=ready]", state="attached")
                page.wait_for_timeout(4000)
                began, words = time.time(), ours.edit()
                page.get_by_text(words).wait_for()
                times.append(page.wait_for_function("window.shownAt").json_value() / 1000 - began)
        finally:
            server.terminate()
    return median(times)


def rows(playwright, folder):
    """What is measured, our seconds, whose they are set against and theirs, and the target."""
    book = reference_book()
    builders = [_Builder(folder, each, book) for each in ("hexmark_site", "zensical", "mkdocs")]
    # It makes the browser's runtime and its own bytecode, as installing does for the others.
    builders[0].build()
    ours, zensical, mkdocs = _in_turns(builders, _Builder.clean_build, _CLEAN_BUILDS)
    peers = f"Zensical's {zensical:.1f} and MkDocs Material's {mkdocs:.1f}"
    yield f"Clean build of {len(book):,} pages", ours, peers, min(zensical, mkdocs), 0.5
    ours, zensical = _in_turns(builders[:2], _Builder.rebuild, _EDITS)
    peer = f"Zensical's {zensical:.1f}"
    yield "`hexmark build` after a one-line edit", ours, peer, zensical, 1
    shown = _seconds_until_shown(playwright, builders[0])
    yield "From that edit to the browser showing it, under `serve`", shown, peer, zensical, 0.4
