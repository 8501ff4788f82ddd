"""Timings taken in Chromium, all in milliseconds."""

import json
from pathlib import Path
from statistics import median

from hexmark.base.codec import to_data
from hexmark.book.notes import Note
from hexmark.campaign.own_notes import Notebook, with_notes
from support.altered_sites import asset
from support.chromium import launch_options
from support.player import Player
from support.rules import example_links
from support.site import Site, phone_context, served
from support.tours import FIRST_TAPS
from support.travel import well_travelled

RUNS = 15
TAPS = 40
# About as long as it takes to find the next thing to tap.
READING_MS = 4000

_ASKED_BEFORE = """(moment) => performance.getEntriesByType("resource")
    .filter((each) => performance.timeOrigin + each.startTime < moment).map((each) => each.name)"""

_FORGET = """() => Object.keys(localStorage).filter((key) => /:(snapshot|drawn:)/.test(key))
    .forEach((key) => localStorage.removeItem(key))"""
_MOMENTS = """Promise.all([stopwatch.engineReady, ...document.querySelector(".tool")
    ? [stopwatch.toolReady, stopwatch.toolPainted] : []])"""
_SNAPSHOT = """() => Object.entries(localStorage).find(([key]) => key.endsWith(":snapshot"))?.[1]"""

_LAY_OUT = """
import json, time
from hexmark.book.rulebook import Rulebook
from hexmark.games.dungeon.rules.generator import lay_out

def timed(book, seed, rooms):
    start = time.perf_counter()
    lay_out(book, seed, rooms)
    return 1000 * (time.perf_counter() - start)

book = Rulebook.from_data(json.loads(rulebook))
json.dumps([[timed(book, f"seed-{n}", rooms) for n in range(40)] for rooms in (200, 20)])
"""


def wait_for_snapshot(site):
    while '"ready":true' not in (site.page.evaluate(_SNAPSHOT) or ""):
        site.page.wait_for_timeout(250)


def starts(entrants, path):
    """For each site and manner, the medians until the engine is ready, has drawn, and any paint.

    They take turns, so that the machine's moods touch all alike.
    """

    def start(site, manner):
        site.open(path)
        taken = site.page.evaluate(_MOMENTS)
        started = site.page.locator("html").get_attribute("data-started")
        if manner == "afresh":
            site.page.evaluate(_FORGET)
        elif started != manner:
            wait_for_snapshot(site)
        site.page.goto("about:blank")
        return taken if started == manner else start(site, manner)

    runs = [[start(*entrant) for entrant in entrants] for _ in range(RUNS + 1)][1:]
    return [[*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True)]


def first_links(playwright, built):
    """For a link to each tool, every file that a new profile asks for until it has been drawn."""
    found = {}
    with playwright.chromium.launch(**launch_options()) as browser, served(built) as url:
        for tool, fragment in dict(example_links(built)).items():
            with phone_context(browser, warming=True) as context:
                context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
                site = Site(context, url).open(f"tools/{tool}/#{fragment}")
                shown = site.page.evaluate(
                    "stopwatch.toolReady.then((at) => performance.timeOrigin + at)"
                )
                asked = {site.page.url.partition("#")[0]}
                for scope in (site.page, site.page.workers[0]):
                    asked.update(scope.evaluate(_ASKED_BEFORE, shown))
            assert any(each.endswith(".xz") for each in asked)
            found[tool] = [each.removeprefix(url) for each in asked]
    return found


def following_links(site):
    """Each tool's first opening in a visit, from the home page onward."""
    times = {tool: [] for tool in FIRST_TAPS}
    for _ in range(5):
        site.page.goto("about:blank")
        site.open("").page.wait_for_timeout(READING_MS)
        for tool, taken in times.items():
            link = site.page.locator(f'.site-menu a[href$="tools/{tool}/"]')
            taken.append(link.evaluate("(link) => stopwatch.follow(link)"))
            site.settle()
    return {tool: median(taken) for tool, taken in times.items()}


def restore_a_long_campaign(site, book, folder):
    player = Player(book)
    player.act("travel", "explore")
    for number in range(50):
        player.act("dungeon", "new_dungeon", seed=f"long-{number}")
    sample = player.state("tables").own[0].table.id
    for number in range(200 - len(player.state("tables").own)):
        rows = "2d6,Thing\n" + "".join(f"{row},Thing {row} of {number}\n" for row in range(2, 13))
        player.act("tables", "keep", text=rows, name=f"Mine {number}")
    # So that the tap rolls the same table as in a new campaign.
    player.act("tables", "roll", table=sample)
    backup = json.loads(player.export("campaigns", "all")["text"])
    (campaign,) = backup["campaigns"]
    cards = [Note(f"Card {number}", "Some words. " * 40, "card") for number in range(500)]
    notebook = to_data(with_notes(Notebook(), cards))
    campaign["slices"]["notebook"] = {"state": notebook, "latest": []}
    campaign["slices"]["travel"]["state"] = to_data(well_travelled(book, 2000))
    campaign["journal"] = (campaign["journal"] * 10_000)[:10_000]
    (folder / "long.json").write_text(json.dumps(backup))
    site.open("tools/campaigns/").tool.get_by_label("Backup file").set_input_files(
        folder / "long.json"
    )
    site.tool.get_by_text("10,000 journal lines").wait_for()


def layout_shift(site, urls):
    shifts = {}
    for url in urls:
        site.open(url)
        shifts[url] = site.page.evaluate("stopwatch.shift")
    return shifts


def dungeon_layouts(site, built):
    """In the shipped runtime: the median of 40 seeds, at 200 rooms and at 20."""
    paths = {stem: asset(built, stem) for stem in ("library", "engine", "rulebook", "pyodide-lock")}
    paths["pyodide"] = next(built.glob("assets/*/pyodide.mjs"))
    urls = {stem: site.url + path.relative_to(built).as_posix() for stem, path in paths.items()}
    site.open("").page.wait_for_timeout(READING_MS)
    times = site.page.evaluate(
        """async ([urls, script]) => {
            const {loadPyodide} = await import(urls.pyodide);
            const unpacked = async (url) => new Response(
                (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"))).bytes();
            const [engine, library] = await Promise.all([urls.engine, urls.library].map(unpacked));
            const stock = fetch;
            fetch = async (url, ...rest) =>
                url == urls.library ? new Response(library)
                    : stock(`${url}`.replace(/wasm$/, "xz"), ...rest);
            const python = await loadPyodide({stdLibURL: urls.library,
                lockFileURL: urls["pyodide-lock"], env: {PYTHONPATH: "/engine.zip"},
                fsInit: async (files) => files.writeFile("/engine.zip", engine)});
            python.globals.set("rulebook", await (await fetch(urls.rulebook)).text());
            return python.runPython(script);
        }""",
        [urls, _LAY_OUT],
    )
    return [median(each) for each in json.loads(times)]
