"""The taps that people make most, each against the floor. Times are in milliseconds."""

import re
import shutil
from collections.abc import Callable
from typing import NamedTuple

from bench.in_browser import READING_MS, TAPS, wait_for_snapshot
from hexmark_site.paths import OWN_CONTENT
from support.characters import MOTH
from support.tours import FIRST_TAPS

_TAPS_A_TURN = 5


class Tap(NamedTuple):
    page: str
    # Its target, against the floor.
    target: float
    # From the site and the tap's number, the control.
    control: Callable
    prepare: Callable = lambda site: None
    # One that only changes the view has nothing to undo.
    undone: bool = True


def _button(name):
    return lambda site, _: site.button(name).first


def _into_the_city(site):
    if site.button(re.compile("^Subway Station. Go")).count():
        site.tap(FIRST_TAPS["city"])


def _crawl_eight_rooms(site):
    site.tool.get_by_text("Set-up", exact=True).click()
    site.fill("Rooms", 12).fill("Seed", "ember").tap("New crawl").tap("Clear the set-up")
    site.tool.get_by_text("Set-up", exact=True).click()
    while site.tool.locator("[data-room]").count() < 8:
        site.afresh().tool.locator(".dungeon-exits button").first.click()
        site.settle()


def _twelve_foes(site):
    site.tap("Add").fill("Who, and how many", "12 Foe").tap("Done").tap("Next turn")
    assert site.tool.locator(".roster > li").count() == 12


def _either(attribute, *values):
    return lambda site, number: site.tool.locator(f'[{attribute}="{values[number % 2]}"]').first


def _look_at_a_hex(site):
    site.tool.locator('[data-place="0303"]').dispatch_event("click")
    site.settle()


GAMES = {
    "Dice": Tap("dice", 1.5, _button(FIRST_TAPS["dice"])),
    "Tables": Tap("tables", 1.5, _button(FIRST_TAPS["tables"])),
    "Rest": Tap("rest", 1.5, _button(FIRST_TAPS["rest"])),
    "Marks": Tap("marks", 1.5, _button(FIRST_TAPS["marks"])),
    "A move in travel": Tap("travel", 2, _button(re.compile(r"^Move \w+ 1 AP"))),
    "A move in the city": Tap("city", 2, _button(re.compile(r"^C3\b")), _into_the_city),
    "New dungeon": Tap("dungeon", 3.5, _button(FIRST_TAPS["dungeon"])),
}
EVERY_TAP = GAMES | {
    "Selecting a room": Tap("dungeon", 2, _either("data-room", 2, 3), undone=False),
    "Opening a door": Tap(
        "dungeon", 2, lambda site, _: site.tool.locator(".exit").last, _crawl_eight_rooms
    ),
    "A save on a sheet": Tap(
        "run/moth", 2, _button(re.compile("^Save: Wit")), lambda site: site.tap("New character")
    ),
    "Next turn, in a fight of 12": Tap("fight", 2, _button("Next turn"), _twelve_foes),
    "A wound, in a fight of 12": Tap("fight", 2, _button(re.compile("^Lower .* HP"))),
    "Opening a map's key": Tap(
        "run/sallow-fen", 2, _either("data-place", "0202", "0505"), undone=False
    ),
    "Moving the party on a map": Tap("run/sallow-fen", 2, _button("Party here"), _look_at_a_hex),
}


def book_with_a_sheet(folder):
    content = shutil.copytree(OWN_CONTENT, folder / "with-a-sheet")
    (content / "moths.md").write_text(f"# Moths\n\n{MOTH}", encoding="utf-8")
    return content


def go_to(site, tap):
    """By a link, as a reader would, so that the engine lives on."""
    address = f"{site.url}tools/{tap.page}/"
    if site.page.url != address:
        site.page.evaluate(
            """(href) => document.querySelector("main")
                .appendChild(Object.assign(document.createElement("a"), {href})).click()""",
            address,
        )
        site.page.wait_for_url(address)
        site.page.wait_for_selector(".tool[data-live]")
    tap.prepare(site.settle())


def timings(sites, taps):
    """Each site's times by tap, and then the floor's. Sites take turns, a few taps at a time.

    Each tap is undone, off the clock, so that it can be made again.
    """
    times, floors = [{name: [] for name in taps} for _ in sites], []
    for site in sites:
        site.open("").page.wait_for_timeout(READING_MS)
        wait_for_snapshot(site)
    for name, tap in taps.items():
        for site in sites:
            go_to(site, tap)
        for _ in range(TAPS // _TAPS_A_TURN):
            for site, taken in zip(sites, times, strict=True):
                for _ in range(_TAPS_A_TURN):
                    control = tap.control(site, len(taken[name]))
                    taken[name].append(control.evaluate("(control) => stopwatch.tap(control)"))
                    site.settle()
                    if tap.undone:
                        site.tap("Undo")
                    floor = "(_, script) => stopwatch.floor(script)"
                    floors.append(control.evaluate(floor, f"{site.url}floor.js"))
    return *times, floors


def heap_sizes(site):
    """In bytes, after each 1,000 of 5,000 actions that are spread over every game and tool."""
    sizes = []
    for _ in range(5):
        for tap in GAMES.values():
            go_to(site, tap)
            tap.control(site, 0).evaluate("(button) => stopwatch.tapAndUndo(button, 72)")
        sizes.append(site.page.workers[0].evaluate("heap.buffer.byteLength"))
    return sizes
