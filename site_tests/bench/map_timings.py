"""What a tap costs on a large map, against a small one."""

from collections import defaultdict
from statistics import median

from bench.in_browser import READING_MS, TAPS
from support.books import write_book
from support.maps import FENS, hexcrawl, keyed_picture
from support.pictures import picture

_TURNS = 4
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


def _timed(control):
    return control.evaluate("(control) => stopwatch.tap(control)")


def taps(site):
    """The medians of looking at a place and of moving there. Every place is revealed first."""
    for pair, (*maps, places) in _PAIRS.items():
        times = defaultdict(list)
        for name in maps:
            site.open(f"tools/run/{name}/").tap("The whole map").tap("Reveal all").confirm()
            site.tap("The whole map")
        for name in maps * _TURNS:
            site.open(f"tools/run/{name}/").page.wait_for_timeout(READING_MS)
            for place in places * (TAPS // _TURNS // 2):
                times["Opening a key", name].append(
                    _timed(site.settle().tool.locator(f'[data-place="{place}"]'))
                )
                times["Moving the party", name].append(_timed(site.settle().button("Party here")))
                site.afresh()
        for deed in ("Opening a key", "Moving the party"):
            yield f"{deed} on {pair}", *(median(times[deed, name]) for name in maps)
