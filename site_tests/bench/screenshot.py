"""Plays a few taps on a phone-sized screen, and writes the README's pictures."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from hexmark_site.site.building import build
from support.characters import MOTH
from support.chromium import launch_options
from support.rules import edited_content
from support.site import Site, phone_context, served

ROOT = Path(__file__).parents[2]
WIDTH, HEIGHT, GAP, SCALE = 390, 700, 16, 2
SCENES = (
    ("tools/travel/", "light", ("^Scout", r"^Move \w+ 1 AP")),
    ("tools/dungeon/", "dark", ()),
    ("tools/run/moth/", "light", ()),
    (
        "tools/run/pump-house/",
        "light",
        ("^Landing ", "^Party here", "^Keeper.s room$", "^Party here"),
    ),
)


def visit(browser, url, path, scheme, taps):
    context = phone_context(browser, WIDTH, HEIGHT, color_scheme=scheme, device_scale_factor=SCALE)
    site = Site(context, url).open(path)
    for name in taps:
        site.afresh().button(re.compile(name), site.page).first.click()
        site.settle()
    return site.afresh().page


def side_by_side(screenshots):
    parts, gap = [Image.open(BytesIO(each)) for each in screenshots], GAP * SCALE
    size = sum(each.width + gap for each in parts) + gap, max(e.height for e in parts) + 2 * gap
    whole, left = Image.new("RGB", size, "#63574a"), gap
    for part in parts:
        mask = Image.new("L", part.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *part.size), gap, "white")
        whole.paste(part, (left, gap), mask)
        left += part.width + gap
    return whole


def write_pictures(browser, url):
    phones = [visit(browser, url, *scene).screenshot() for scene in SCENES]
    side_by_side(phones).reduce(SCALE).save(ROOT / "docs/screenshot.jpg", quality=85)
    page = visit(browser, url, "example/", "light", ("^Roll d6",))
    page.set_viewport_size({"width": WIDTH, "height": 3 * HEIGHT})
    top, tool = (
        page.locator(each).bounding_box() for each in ("h2:has-text('Night')", "[data-tool]")
    )
    clip = {"x": 0, "width": WIDTH, "height": tool["y"] - top["y"]}
    parts = [page.screenshot(clip=clip | {"y": y}) for y in (top["y"] - GAP / 2, tool["y"])]
    side_by_side(parts).quantize(128).save(ROOT / "docs/example.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        content, output = edited_content(Path(scratch), {}), Path(scratch, "output")
        example = re.search("```markdown\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
        (content / "example.md").write_text(f"# Example\n\n{example[1]}", "utf-8")
        (content / "moth.md").write_text(f"# Moths\n\n{MOTH}", "utf-8")
        build(content, output)
        with served(output) as url:
            write_pictures(playwright.chromium.launch(**launch_options()), url)
    print("Wrote docs/screenshot.jpg and docs/example.png.")
