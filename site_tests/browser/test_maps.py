"""An author's maps: the guide's adventure, what players get, and keying a picture."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from hexmark_site.site.building import build
from hexmark_site.site.serving import start_server
from support.books import write_book
from support.maps import MILL, colours_in, mill_picture
from support.pictures import chosen
from support.site import PREFIX, served

pytestmark = pytest.mark.long

KEYS = "\n## Yard\n\nSECRET mud.\n\n## SECRET well\n\nDeep.\n"
OVERLAID = "/// map | Overlaid\n    picture: mill.png\n    hexes: 10 x 7\n///\n"


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    text = MILL.replace("[[omens]]", "") + KEYS + OVERLAID
    # Larger than the window's copy, so that scaling could blur a hidden pixel into view.
    files = {"index.md": "# Book\n", "mill.md": text, "mill.png": mill_picture((3000, 2400))}
    plain = "\n".join(each for each in MILL.splitlines() if not re.match(r"\| \[?SECRET", each))
    files["plain.md"] = plain.replace("mill.png", "plain.png\n    id: plain") + "\n## Yard\n"
    files["plain.png"] = mill_picture((3000, 2400), secrets=False)
    build(write_book(folder / "content", files), folder / "output")
    return folder / "output"


@pytest.fixture(scope="module")
def mill_url(mill):
    with served(mill) as url:
        yield url


def tap_place(site, name):
    site.afresh().page.locator(f'[data-place="{name}"]').click()
    return site.settle()


def players_window(site, within=None):
    with site.page.expect_popup() as opened:
        site.tap("Players’ window", within)
    return opened.value


def enclosed(holder):
    image = holder.locator("image")
    expect(image).to_have_attribute("href", re.compile("^data:"))
    return b64decode(image.get_attribute("href").partition(",")[2])


def test_the_adventure_is_run_on_a_phone_with_a_players_window(site):
    page = site.open("guide/adventure/").page
    fen, house = (
        page.locator(f'[data-tool="run/{each}"]') for each in ("sallow-fen", "pump-house")
    )
    window = players_window(site, fen)
    shown = window.locator("#shown-map")
    expect(shown).to_contain_text("Nothing is revealed yet.")
    tap_place(site, "0204").tap("Party here", fen).tap("Reveal around", fen)
    expect(fen.locator(".maps-key")).to_contain_text("Twenty houses")
    expect(shown).to_contain_text("The party is at 0204 Wicken Staithe.")
    expect(shown.locator("svg.maps-map use")).to_have_count(7)
    assert "chapel" not in window.content()

    site.tap("Zoom in", fen).button(re.compile(r"^0304 .*north-east"), fen).press("Enter")
    site.settle().tap("Roll again", fen).tap("Write over", fen)
    site.fill("Name", "Eel stakes", fen).tap("Write it", fen)
    expect(shown).to_contain_text("Eel stakes")
    expect(fen.locator("[data-place]")).to_have_count(35)
    boxes = "(all) => new Set(all.map((svg) => svg.getAttribute('viewBox'))).size"
    assert fen.locator(".map-frame > svg").evaluate_all(boxes) == 1, "Every layer keeps the zoom."

    house.locator('[data-place="Store"]').press("Enter")
    key = house.locator(".maps-key")
    site.settle().tap(re.compile("^Roll d4"), key)
    expect(key.locator("tr.lit")).to_have_count(1)
    tap_place(site, "Keeper's room").tap("Party here", house)
    expect(shown).to_contain_text("The party is at Keeper's room.")
    site.tap(re.compile("^Show"), key)
    expect(window.locator("#shown-card")).to_contain_text("The little ones bite.")
    assert "Dry room" not in window.content()
    site.check_accessibility()

    tap_place(site, "Wheel hall").tap("3 Elver", key)
    site.reload()
    expect(house.locator(".ink-party")).to_have_count(1)
    expect(fen).to_contain_text("Eel stakes")
    expect(site.open("tools/run/fight/").tool).to_contain_text("Elver 3")


def test_players_get_no_hidden_pixel_name_or_note(new_site, mill_url):
    site = new_site(mill_url)
    site.page.add_init_script("window.print = () => {}")
    window = players_window(site.open("tools/run/mill/"))
    asked = []
    window.on("request", lambda request: asked.append(request.url))
    site.tap(re.compile("^Gate south")).tap("Reveal").tap("Close the key")
    site.tap(re.compile("^Yard ")).fill("Your note, hidden from players", "SECRET note")
    site.tap("Party here").tap("Save or print")
    expect(window.locator("#shown-map")).to_contain_text("The party is at Yard.")

    theirs, own = (site.tool.locator(f".meant-for.{each}") for each in ("players", "gm"))
    name, file = site.download("PNG", theirs)
    printout = site.tap("Print", theirs).page.locator("#printout")
    got = [(window.content(), enclosed(window)), (printout.inner_html(), enclosed(printout))]
    assert all("mill.png" not in html for html, _ in got)
    reader = new_site(mill_url).open(site.share())
    got += [(name, file), (reader.page.content(), enclosed(reader.tool))]
    for text, picture in got:
        hidden, revealed = colours_in(picture)
        assert "SECRET" not in text and hidden == 0 and revealed > 100_000
    assert not [each for each in asked if "mill" in each and not each.startswith("data:")]
    assert colours_in(site.download("PNG", own)[1])[0] > 100_000, "The GM's has them."

    site.tap("Hide")
    expect(window.locator("#shown-map")).not_to_contain_text("Yard")
    assert 0 < colours_in(enclosed(window))[1] < colours_in(got[0][1])[1] / 4

    tap_place(site.open("tools/run/overlaid/"), "0101").tap("Party here")
    expect(window.locator("#shown-map")).to_contain_text("The party is at 0101.")
    hidden, revealed = colours_in(enclosed(window))
    assert hidden == 0 and revealed > 10_000


def test_a_room_looks_the_same_to_players_with_and_without_hidden_places(new_site, mill_url):
    site, pictures = new_site(mill_url), []
    for each in ("mill", "plain"):
        site.open(f"tools/run/{each}/").tap(re.compile("^Gate south")).tap("Reveal")
        site.tap("Close the key").tap(re.compile("^Yard ")).tap("Reveal").tap("Save or print")
        _, file = site.download("PNG", site.tool.locator(".meant-for.players"))
        pictures.append(Image.open(BytesIO(file)).convert("L"))
    assert pictures[0].size == pictures[1].size
    assert ImageChops.difference(*pictures).getextrema()[1] < 25, "No more than JPEG's noise."


def test_only_an_author_s_preview_offers_to_add_places(new_site, mill, mill_url):
    site = new_site(mill_url).open("tools/run/mill/")
    expect(site.button("Add places")).to_be_hidden()
    server = start_server(mill, "127.0.0.1", 0, PREFIX, preview=True)
    try:
        author = new_site(f"http://127.0.0.1:{server.server_port}{PREFIX}").open("mill/")
        author.tap("Add places").afresh().tool.locator("[data-sheet]").first.click(force=True)
        expect(author.tool.locator("pre")).to_have_text("| [Place 7](#place-7) | 50,50 |")
        author.page.close()
    finally:
        server.shutdown()
        server.server_close()


def test_an_author_keys_a_picture_by_tapping_and_dragging(new_site, mill_url):
    site = new_site(mill_url)
    site.open("tools/workshop/").tap(re.compile("^New map")).tap("Save")
    tool, mouse = site.page.locator('[data-tool="run/my-map"]'), site.page.mouse
    file = chosen(mill_picture(), "mill.png", "image/png")
    tool.get_by_label("Choose its picture on this device").set_input_files(file)
    expect(tool.locator("image")).to_have_attribute("href", re.compile("^blob:"))
    site.tap("Add places", tool)

    def at(across, down):
        sheet = tool.locator("[data-sheet]")
        sheet.evaluate("(sheet) => sheet.scrollIntoView({block: 'center'})")
        box = sheet.bounding_box()
        return box["x"] + box["width"] * across / 100, box["y"] + box["height"] * down / 100

    start, end = at(45, 60), at(10, 15)
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()
    site.settle().fill("Name", "Wheel pit", tool)
    expect(tool.locator("pre")).to_contain_text("Wheel pit")
    site.tap("Next place", tool).afresh()
    mouse.click(*at(70, 80))
    site.settle().fill("Name", "Sluice", tool)
    rows = "| [Wheel pit](#wheel-pit) | 10,15 to 45,60 |\n| [Sluice](#sluice) | 70,80 |"
    markdown = f"| Place | At |\n|---|---|\n{rows}"
    expect(site.button("Copy Markdown", tool)).to_have_attribute("data-copy", markdown)

    text = site.tap("Done", tool).tap("Edit").tool.get_by_label("The page, in Markdown")
    text.fill(text.input_value().replace("here.\n", f"here.\n\n{markdown}\n"))
    site.tap("Save")
    expect(tool.locator("[data-place]")).to_have_count(2)
