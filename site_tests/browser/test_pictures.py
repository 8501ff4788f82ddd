"""Handouts, and the reader's own pictures."""

import json
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import write_book
from support.pictures import chosen, photograph, picture
from support.site import PREFIX, served

PAGE = """# The mill

![The miller's portrait](traitor.jpg)

A ![coin](coin.png) is a symbol, and [![a door](door.png)](far.md) is a link.

> The wheel turns, though the race is dry. Roll 2d6, and see [the far bank](far.md).

!!! note "A letter"
    Come at **dusk**, and come alone.

    ??? danger "Who wrote it"
        SECRET
"""
STORED = f"""async () => {{
  const opening = indexedDB.open("hexmark:{PREFIX}:pictures");
  await new Promise((resume) => opening.onsuccess = resume);
  const count = opening.result.transaction("contents").objectStore("contents").count();
  await new Promise((resume) => count.onsuccess = resume);
  opening.result.close();
  return count.result;
}}"""


@pytest.fixture(scope="module")
def book_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    files = {
        "index.md": PAGE,
        "far.md": "# Far",
        "traitor.jpg": picture((6000, 3000)),
        "coin.png": picture((16, 16), "png"),
        "door.png": picture((60, 60), "png"),
    }
    build(write_book(folder / "book", files), folder / "output")
    with served(folder / "output") as url:
        yield url


def expect_width(image, pixels):
    expect(image).to_have_js_property("naturalWidth", pixels)


def test_handouts_are_zoomed_shown_and_saved_with_no_engine(new_site, book_url):
    site = new_site(book_url, has_touch=True)
    page, viewer = site.page, site.page.locator("#viewer")
    page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: 1}})")
    page.goto(book_url)
    portrait = site.button("The miller's portrait", page)
    expect(page.locator("[data-opens]")).to_have_count(1)
    site.check_accessibility()
    portrait.press("Enter")
    drawing = viewer.locator(".map-frame svg")
    expect(drawing.locator("image")).to_have_attribute(
        "href", f"{book_url}assets/large/traitor.jpg.webp"
    )

    def seen_width():
        return float(drawing.get_attribute("viewBox").split()[2])

    whole, touch = seen_width(), site.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 40), ("touchMove", 80), ("touchMove", 160), ("touchEnd", 0)):
        points = [{"x": 195 + side * apart, "y": 330} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert seen_width() == pytest.approx(whole / 4, 0.05)
    page.keyboard.press("0")
    assert seen_width() == whole
    site.check_accessibility()
    name, content = site.download("Save", viewer)
    assert (name, Image.open(BytesIO(content)).size) == ("handout.webp", (5793, 2896))
    with page.expect_popup() as opened:
        site.tap("Show to players", viewer)
    card = opened.value.locator("#shown-card")
    expect_width(card.locator("img"), 5793)
    page.keyboard.press("Escape")
    expect(portrait).to_be_focused()

    expect(page.locator("#banner-shown")).to_contain_text("the picture “The miller's portrait”")
    site.tap(re.compile("^Show to players: The wheel"), page)
    expect(card).to_contain_text("race is dry. Roll 2d6, and see the far bank.")
    expect(card.locator("a, button")).to_have_count(0)
    letter = re.compile("^Show to players: A letter")
    site.tap(letter, page)
    expect(card.locator("strong")).to_have_text("dusk")
    assert not re.search("SECRET|Who wrote", opened.value.content())
    site.tap(letter, page).context.grant_permissions(["clipboard-read", "clipboard-write"])
    site.tap("Copy", viewer)
    expect(viewer.get_by_role("status")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "A letter\n\nCome at dusk, and come alone."
    assert page.workers == []


@pytest.mark.long
def test_a_note_s_pictures_are_scaled_backed_up_restored_and_freed(new_site, book_url):
    def add(file):
        # A form that is sent twice within 50 ms is sent once, and nobody chooses a file so fast.
        site.page.wait_for_timeout(100)
        site.tool.get_by_label("Add with a picture").set_input_files(file)
        return site.settle()

    site = new_site(book_url).open("tools/notebook/").fill("A new note", "The seal")
    add(chosen(b"Dear diary"))
    expect(site.error).to_contain_text("not a picture")
    site.page.evaluate(
        "() => {navigator.storage.estimate = async () => ({quota: 9e6, usage: 8e6})}"
    )
    add(chosen(photograph((400, 300))))
    expect(site.error).to_contain_text("no room")
    assert site.page.evaluate(STORED) == 0
    site.page.evaluate("delete navigator.storage.estimate")
    add(chosen(photograph((4000, 3000))))
    expect(site.tool.get_by_role("article")).to_contain_text("The seal")
    expect_width(site.tool.locator("img"), 1536)
    run = "localStorage.setItem('ran', 'yes')"
    drawing = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1" onload="{run}">
        <script>{run}</script><circle r="1" style="fill: red"/></svg>"""
    add(chosen(drawing.encode(), "a.svg", "image/svg+xml")).reload()
    expect_width(site.tool.locator("img").first, 2048)
    assert site.page.evaluate("localStorage.ran") is None
    site.check_accessibility()
    site.tap("Picture 1", site.tool.get_by_role("article", name="The seal"))
    with site.page.expect_popup() as opened:
        site.tap("Show to players", site.page.locator("#viewer"))
    expect_width(opened.value.locator("#shown-card img"), 1536)
    opened.value.close(run_before_unload=True)

    # One is needed only by Undo, so it stays on the device and is in no backup.
    site.page.keyboard.press("Escape")
    site.tap("Edit A picture").tap("Remove").open("tools/campaigns/")
    _, backup = site.download("Back up everything")
    (content,) = (b64decode(each.split(",")[1]) for each in json.loads(backup)["pictures"].values())
    assert b"SECRET" not in content and not Image.open(BytesIO(content)).getexif()
    site.fill("Name of the new campaign", "Other").tap("Start")
    first = site.tool.locator(".campaign").filter(has_not_text="Other")
    site.tap("Delete", first)
    site.page.evaluate(f"localStorage['hexmark:{PREFIX}:pictures-swept'] = 1")
    site.reload().page.wait_for_function(
        f"() => localStorage['hexmark:{PREFIX}:pictures-swept'] > 1"
    )
    assert site.page.evaluate(STORED) == 2
    site.page.evaluate(f"localStorage['hexmark:{PREFIX}:pictures-swept'] = 1")
    site.tap("Erase for good").confirm()
    site.page.wait_for_function(f"() => localStorage['hexmark:{PREFIX}:pictures-swept'] > 1")
    assert site.page.evaluate(STORED) == 0

    site.tool.get_by_label("Backup file").set_input_files(chosen(backup, "b.json", "text/plain"))
    expect(site.tool.locator(".campaign")).to_have_count(2)
    expect_width(site.open("tools/notebook/").tool.locator("img"), 1536)


@pytest.mark.long
def test_an_oversized_picture_s_address_gives_its_large_copy_offline(new_site, book_url):
    site = new_site(book_url, service_workers="allow").open()
    site.page.wait_for_selector("html[data-offline=ready]", state="attached")
    site.context.set_offline(True)
    site.reload().page.evaluate("document.querySelector('.text img').src = 'traitor.jpg'")
    expect_width(site.page.locator(".text img").first, 5793)


@pytest.mark.long
def test_pictures_follow_a_book_that_has_moved(new_site, tmp_path):
    host = tmp_path / "host"
    build(write_book(tmp_path / "book", {"index.md": "# Mill"}), host / "old")
    with served(host, "/") as url:
        old = new_site(f"{url}old/").open("tools/notebook/")
        old.tool.get_by_label("Add with a picture").set_input_files(chosen(picture((80, 60))))
        expect_width(old.tool.locator("img"), 80)
        site = new_site(f"{url}new/", beside=old)
        old.page.close()
        (host / "old").rename(host / "new")
        site.open("tools/notebook/").tap("Copy them here", site.page)
        expect_width(site.tool.locator("img"), 80)
        # It asked whether the old address was still there.
        site.problems[:] = [each for each in site.problems if not re.search("/old/|404", each)]
