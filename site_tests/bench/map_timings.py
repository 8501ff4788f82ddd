"""What a tap costs on a large map, against a small one."""

from collections import defaultdict
from itertools import product
from statistics import median

from bench.in_browser import READING_MS, TAPS
from support.books import write_book
from support.maps import FENS, hexcrawl, keyed_picture
from support.pictures import picture

# Each pair's small and large map, and two places that both have.
_PAIRS = {
    "30 × 30 hexes, against 8 × 6": ("fens", "hexes-30", ("0202", "0505")),
    "a 4,000 px picture of 100 places, against 800 px and 4": ("hut", "keep", ("Room 0", "Room 3")),
}


def book_of_maps(folder):
    hexes = FENS + "\n" + hexcrawl(30).partition("/// generator")[0]
    files = {
        "index.md": hexes.replace("[[omens]]", "[[one of a crow, a bell]]"),
        "hut.md": keyed_picture("Hut", "hut.jpg", 2),
        "keep.md": keyed_picture("Keep", "keep.jpg", 10),
        "hut.jpg": picture((800, 600)),
        "keep.jpg": picture((4000, 3000)),
    }
    return write_book(folder, files)


def taps(*sites):
    """The medians of looking at a place and of moving there, for a small map and a large.

    Every place is revealed first. The two take turns, so that the machine's moods touch both alike.
    """
    for pair, (*maps, places) in _PAIRS.items():
        times = defaultdict(list)
        for site, name in zip(sites, maps, strict=True):
            site.open(f"tools/run/{name}/").tap("The whole map").tap("Reveal all").confirm()
            site.tap("The whole map").afresh().page.wait_for_timeout(READING_MS)
        for place, site in product(places * (TAPS // 2), sites):
            for deed, control in (
                ("Opening a key", site.tool.locator(f'[data-place="{place}"]')),
                ("Moving the party", site.button("Party here")),
            ):
                times[deed, site].append(control.evaluate("(control) => stopwatch.tap(control)"))
                site.settle()
        for deed in ("Opening a key", "Moving the party"):
            yield f"{deed} on {pair}", *(median(times[deed, site]) for site in sites)
