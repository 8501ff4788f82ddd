"""A GM with no book of their own photographs a map, keys it and runs it."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.pictures import chosen

HALL, VAULT, OUTSIDE = (0, 0, 255), (255, 0, 255), (0, 255, 0)


def photo():
    image, saved = Image.new("RGB", (4000, 3000), OUTSIDE), BytesIO()
    image.paste(HALL, (300, 200, 2500, 1900))
    image.paste(VAULT, (1640, 1240, 2160, 1610))
    image.save(saved, "jpeg")
    return chosen(saved.getvalue())


def colours_in(content):
    """Which of the three it has, however faintly."""
    image = Image.open(BytesIO(content)).convert("RGB")
    tints = {
        HALL: lambda r, g, b: b - max(r, g) > 100,
        VAULT: lambda r, g, b: min(r, b) - g > 60,
        OUTSIDE: lambda r, g, b: g - max(r, b) > 40,
    }
    found = [colour for _, colour in image.getcolors(image.width * image.height)]
    return {name for name, tint in tints.items() if any(tint(*each) for each in found)}


def mark(site, name, start, end):
    frame = site.tool.locator("[data-sheet]")
    frame.scroll_into_view_if_needed()
    box, mouse = frame.bounding_box(), site.page.mouse
    for (x, y), press in ((start, mouse.down), (end, mouse.up)):
        mouse.move(box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100, steps=3)
        press()
    site.settle().fill("Name", name).fill("What is here, for the GM only", "KEYED: 2d6 rats")
    site.tap("Add place")


@pytest.mark.long
def test_a_photograph_is_keyed_and_run_and_players_get_no_hidden_pixel(site):
    site.open("tools/atlas/").fill("Its name, which players see", "The keep")
    site.tool.get_by_label("Choose a picture").set_input_files(photo())
    expect(site.tool.locator("image")).to_have_attribute("href", re.compile("^blob:"))
    mark(site, "Hall", (10, 10), (60, 60))
    mark(site, "SECRET", (40, 40), (55, 55))
    site.check_accessibility()
    site.tap("Done").reload()
    with site.page.expect_popup() as opened:
        site.tap("Players’ window")
    window = opened.value
    expect(window.locator("#shown-map")).to_contain_text("Nothing is revealed")
    site.button("Hall").press("Enter")
    site.settle().tap("Reveal")
    site.check_accessibility()

    def in_the_window():
        return colours_in(b64decode(window.locator("image").get_attribute("href").split(",")[1]))

    assert in_the_window() == {HALL}
    assert not re.search("SECRET|KEYED|own-picture|blob:http", window.content())
    site.tool.get_by_text("Save or print").click()
    _, png = site.download("PNG", site.tool.get_by_role("group", name="For players"))
    assert colours_in(png) == {HALL}
    site.button("SECRET").press("Enter")
    site.settle().tap("Reveal")
    expect(window.locator("#shown-map")).to_contain_text("SECRET")
    assert in_the_window() == {HALL, VAULT}
