"""Plays a few taps on a phone-sized screen, and writes the README's picture."""

import re
import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from support.chromium import launch_options
from support.site import Site, phone_context, served

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.jpg"
WIDTH, HEIGHT, GAP = 390, 700, 16
SCENES = (
    ("tools/travel/", "light", ("^Scout", r"^Move \w+ 1 AP")),
    ("tools/city/", "dark", ("^Subway Station", r"^C3\b")),
    ("tools/dungeon/", "light", ()),
    ("marks/#M2", "light", ()),
)


def phones(browser, url):
    for path, scheme, taps in SCENES:
        context = phone_context(browser, WIDTH, HEIGHT, color_scheme=scheme, device_scale_factor=2)
        site = Site(context, url).open(path)
        for name in taps:
            site.button(re.compile(name)).first.click()
            site.settle()
        yield site.page.screenshot()


def side_by_side(browser, pictures):
    size = {"width": len(pictures) * (WIDTH + GAP) + GAP, "height": HEIGHT + 2 * GAP}
    page = browser.new_page(viewport=size)
    images = "".join(
        f'<img width="{WIDTH}" src="data:image/png;base64,{b64encode(each).decode()}">'
        for each in pictures
    )
    page.set_content(
        f"<style>body {{ display: flex; gap: {GAP}px; margin: {GAP}px; background: #63574a }}"
        f"img {{ border-radius: 14px }}</style>{images}"
    )
    page.screenshot(path=PICTURE, quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(OWN_CONTENT, Path(scratch))
        with served(Path(scratch)) as url:
            browser = playwright.chromium.launch(**launch_options())
            side_by_side(browser, [*phones(browser, url)])
    print(f"Wrote docs/{PICTURE.name}.")
