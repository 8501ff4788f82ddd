"""What a generator costs: a large card against a dungeon, and many cards against few."""

import shutil
import subprocess
import sys
import time
from statistics import median

from bench.in_browser import READING_MS, TAPS
from hexmark_site.paths import OWN_CONTENT

_STEPS = (
    "[[city-npcs: Name]] [[city-npcs: Surname]]",
    "3d6",
    "[[wayfarer-trades]]",
    "{{Part 2.Load}} and {{d6 * Part 1}} coins",
    "[[2 different oracle-sparks]]",
    "[[townsfolk-looks]]",
)
_CARD = "".join(f"- Part {at}: {_STEPS[at % len(_STEPS)]}\n" for at in range(30))


def book_with_a_large_card(folder):
    content = shutil.copytree(OWN_CONTENT, folder / "large-card")
    quote = "> **{{Part 0}}** is a/an {{Part 2}} with {{Part 5}}."
    (content / "large.md").write_text(f"/// generator | Large\n{_CARD}\n{quote}\n///\n")
    return content


def card_and_dungeon_taps(site):
    """The median of each. They take turns, so that the machine's moods touch both alike."""
    times = {"tools/run/large/": [], "tools/dungeon/": []}
    for _ in range(4):
        for (path, taken), name in zip(times.items(), ("New card", "New dungeon"), strict=True):
            site.open(path).page.wait_for_timeout(READING_MS)
            for _ in range(TAPS // 2):
                taken.append(site.button(name).evaluate("(button) => stopwatch.tap(button)"))
                site.settle().tap("Undo")
    return [median(each) for each in times.values()]


def seconds_for_cards(content, count):
    command = [sys.executable, "-m", "hexmark_site", "run", "large", "--content", content]
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([*command, "--json", "--count", str(count)], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)
