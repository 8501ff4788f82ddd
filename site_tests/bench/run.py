"""Measures the site against its targets. Name parts to run only those: `bench start taps`."""

import shutil
import sys
import tempfile
from math import inf
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from bench import (
    builds,
    card_timings,
    in_browser,
    in_print,
    lists,
    map_timings,
    on_disk,
    sites,
    slow_phone,
    taps,
)
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from support.books import long_book, write_book
from support.tours import FIRST_TAPS

MB = 1_000_000


def row(what, measured, target, reached):
    print(f"| {what} | {measured} | {target} | {'yes' if reached else '**miss**'} |", flush=True)


class Bench:
    def __init__(self, playwright, folder):
        self.playwright, self.folder, self.built = playwright, folder, folder / "built"
        self.checked = build(OWN_CONTENT, self.built)

    def installed(self, output=None):
        return sites.installed(
            self.playwright, output or self.built, tempfile.mkdtemp(dir=self.folder)
        )

    def start(self):
        baseline = sites.baseline(self.built, self.folder / "baseline")
        with self.installed(baseline) as theirs, self.installed() as new, self.installed() as old:
            for site in (theirs, new, old):
                site.open("tools/travel/").tap(FIRST_TAPS["travel"]).page.goto("about:blank")
            entrants = ((theirs, "afresh"), (new, "afresh"), (old, "from-snapshot"))
            (stock, stock_drawn, _), (first, first_drawn, _), (ready, _, painted) = (
                in_browser.starts(entrants, "tools/travel/")
            )
            links = in_browser.following_links(old)
        for what, mine, usual, target in (
            ("Saved tool painted, returning reader", painted, stock, 0.06),
            ("Engine ready, returning reader", ready, stock, 0.10),
            ("Engine ready, files cached but no snapshot", first, stock, 0.45),
            ("… and the travel tool drawn", first_drawn, stock_drawn, 0.45),
        ):
            measured = f"{mine:,.0f} ms against {usual:,.0f}: {mine / usual:.3f}×"
            row(what, measured, f"{target}×", mine <= target * usual)
        slowest = max(links, key=links.get)
        span = f"{min(links.values()):.0f} to {links[slowest]:.0f} ms"
        measured = f"{span} ({slowest}): {links[slowest] / stock:.3f}×"
        row("Tool ready after a link", measured, "0.05×", links[slowest] <= 0.05 * stock)

    def sizes(self):
        size = on_disk.sizes(self.built)
        row("Whole site, gzipped", f"{size['site'] / MB:.2f} MB", "7 MB", size["site"] <= 7 * MB)
        stock = f"{size['stock'] / MB:.2f} MB (stock)"
        row(
            "Runtime with our code",
            f"{size['runtime'] / MB:.2f} MB",
            stock,
            size["runtime"] <= size["stock"],
        )
        row(
            "Heaviest rule page, before the engine",
            f"{size['page'] / 1000:.0f} KB",
            "150 KB",
            size["page"] <= 150_000,
        )

    def first_link(self):
        asked = in_browser.first_links(self.playwright, self.built)
        size, tool = max((on_disk.gzipped_total(self.built, asked[each]), each) for each in asked)
        what = "Download before a first-time reader's link is shown"
        row(what, f"at worst {size / MB:.2f} MB ({tool})", "5.5 MB", size <= 5.5 * MB)
        page, worker = slow_phone.slowing(self.playwright)
        measured = f"{page:.1f}× in the page, {worker:.1f}× in a worker"
        row("How much the slowing slows a sum", measured, "4×", min(page, worker) >= 3.5)
        times = slow_phone.first_links(self.playwright, self.built, self.checked.book)
        for what, (mine, before), target in (
            ("A first link shown on a slow line and processor, against 1.1.0", times["city"], 0.8),
            ("… and one that holds only text", times["text"], 0.2),
        ):
            measured = f"{mine:,.0f} ms against {before:,.0f}: {mine / before:.2f}×"
            row(what, measured, f"{target}×", mine <= target * before)

    def long_book(self):
        outputs = [self.folder / f"output-{pages}" for pages in (40, 1000)]
        for pages, output in zip((40, 1000), outputs, strict=True):
            build(write_book(self.folder / f"book-{pages}", long_book(pages)), output)
        with self.installed(outputs[0]) as short, self.installed(outputs[1]) as long:
            for manner in ("afresh", "from-snapshot"):
                entrants = ((short, manner), (long, manner))
                (few,), (many,) = in_browser.starts(entrants, "part-0/page-0/")
                what = f"Engine start at 1,000 pages, against 40, {manner.replace('-', ' a ')}"
                measured = f"{many:,.0f} ms against {few:,.0f}: {many / few:.2f}×"
                row(what, measured, "1.2×", many <= 1.2 * few)

    def shift(self):
        urls = [page.source.url for page in self.checked.pages]
        with self.installed() as site:
            worst = max(
                in_browser.layout_shift(
                    site, [url for url in urls if not url.startswith("tools/")]
                ).values()
            )
        row("Layout shift, worst rule page", f"{worst:.3f}", "0.02", worst < 0.02)

    def taps(self):
        output = self.folder / "tapped"
        build(taps.book_with_a_sheet(self.folder), output)
        shutil.copy(Path(__file__).with_name("floor.js"), output)
        with self.installed(output) as site:
            alone, floors = taps.timings([site], taps.EVERY_TAP)
        floor = median(floors)
        for name, times in alone.items():
            middle, slow = median(times), quantiles(times, n=20)[-1]
            target = taps.EVERY_TAP[name].target
            slowest = 3 if target < 3 else inf
            row(
                f"{name}: median, 95th percentile",
                f"{middle:.1f} ms, {slow:.1f} ms against {floor:.1f}: "
                f"{middle / floor:.1f}×, {slow / floor:.1f}×",
                f"{target}×, 3×" if target < 3 else f"{target}×",
                middle <= target * floor and slow <= slowest * floor,
            )

    def long_campaign(self):
        shutil.copy(Path(__file__).with_name("floor.js"), self.built)
        with self.installed() as new, self.installed() as old:
            in_browser.restore_a_long_campaign(old, self.checked.book, self.folder)
            fresh, long, _ = taps.timings([new, old], taps.GAMES)
        (self.built / "floor.js").unlink()
        ratios = {tool: median(long[tool]) / median(fresh[tool]) for tool in fresh}
        worst = max(ratios, key=ratios.get)
        row(
            "Taps with 50 dungeons, 200 tables, 500 cards, 2,000 hexes and 10,000 lines",
            f"at worst {ratios[worst]:.2f}× ({worst})",
            "1.5×",
            ratios[worst] <= 1.5,
        )

    def dungeon(self):
        with self.installed(sites.with_whole_engine(self.built, self.folder / "whole")) as site:
            large, small = in_browser.dungeon_layouts(site, self.built)
        row(
            "Laying out 200 rooms",
            f"{large:.0f} ms, {large / small:.0f}× that of 20",
            "100 ms, 25×",
            large <= 100 and large <= 25 * small,
        )

    def cards(self):
        content = card_timings.book_with_a_large_card(self.folder)
        build(content, self.folder / "cards")
        with self.installed(self.folder / "cards") as site:
            card, dungeon = card_timings.card_and_dungeon_taps(site)
        measured = f"{card:.0f} ms against {dungeon:.0f}: {card / dungeon:.2f}×"
        row("A card of 30 parts, against a dungeon tap", measured, "1×", card <= dungeon)
        few, many = (card_timings.seconds_for_cards(content, count) for count in (100, 1000))
        measured = f"{many:.1f} s against {few:.1f}: {many / few:.1f}×"
        row("1,000 such cards from a shell, against 100", measured, "12×", many <= 12 * few)

    def maps(self):
        build(map_timings.book_of_maps(self.folder / "maps-book"), self.folder / "maps")
        with (
            self.installed(self.folder / "maps") as one,
            self.installed(self.folder / "maps") as two,
        ):
            for what, small, large in map_timings.taps(one, two):
                measured = f"{large:.0f} ms against {small:.0f}: {large / small:.2f}×"
                row(what, measured, "1.5×", large <= 1.5 * small)

    def collection(self):
        build(write_book(self.folder / "bestiary", lists.book_of(2000)), self.folder / "listed")
        with self.installed(self.folder / "listed") as site:
            times = lists.keystrokes(site)
        middle, slow = median(times), max(times)
        what = "A key typed into the filter of 2,000 entries, until laid out: median, slowest"
        row(what, f"{middle:.0f} ms, {slow:.0f} ms", "17 ms, 33 ms", middle <= 17 and slow <= 33)

    def heap(self):
        with self.installed(sites.with_heap_on_show(self.built, self.folder / "heap")) as site:
            sizes = taps.heap_sizes(site)
        measured = ", ".join(f"{size / MB:.0f}" for size in sizes) + " MB"
        row(
            "Wasm heap at each 1,000 of 5,000 actions",
            measured,
            "64 MB, level",
            sizes[-1] <= 64 * MB and sizes[-1] == sizes[1],
        )

    def builds(self):
        for what, ours, whose, theirs, target in builds.rows(self.playwright, self.folder):
            measured = f"{ours:.2f} s against {whose}: {ours / theirs:.2f}×"
            row(what, measured, f"{target}×", ours <= target * theirs)

    def pdf(self):
        afresh, again, once, tenfold, held = in_print.costs(self.folder / "pdf")
        measured = f"{once:.1f} s against {afresh:.1f} ({again:.1f} with the runtime cached)"
        row("The PDF, against building the site afresh", measured, "1×", once <= afresh)
        row(
            "… with ten times the pages",
            f"{tenfold:.0f} s: {tenfold / once:.1f}×, in {held / MB:,.0f} MB",
            "12×, 2,000 MB",
            tenfold <= 12 * once and held <= 2000 * MB,
        )


PARTS = (
    "start",
    "sizes",
    "first_link",
    "long_book",
    "shift",
    "taps",
    "long_campaign",
    "dungeon",
    "cards",
    "maps",
    "collection",
    "heap",
    "builds",
    "pdf",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {unknown.pop()}. There are: {', '.join(PARTS)}.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        bench = Bench(playwright, Path(scratch))
        print("| What | Measured | Target | Reached |\n|---|---|---|---|")
        for part in sys.argv[1:] or PARTS:
            getattr(bench, part)()
