import base64
import json
import re
import struct

import pytest
from playwright.sync_api import expect

from hexmark.games.dungeon.rules.generator import lay_out

MARKUP = '<img src=x onerror="alert(1)">'


def drawn(site):
    """Each room on the map, as its number and its x, y, width and height in squares."""
    return site.tool.locator("[data-room]").evaluate_all(
        """(rooms) => rooms.map((room) => {
            const { x, y, width, height } = room.querySelector("rect").getBBox();
            return [Number(room.dataset.room), x / 20, y / 20, width / 20, height / 20];
        })"""
    )


def go(site, room, side, *dice):
    site.tool.locator(f'[data-exit="{room}-{side}"]').click()
    return site.type_dice(*dice)


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_a_crawl_with_real_dice_from_the_first_room_to_the_last(site, book):
    site.open("tools/dungeon/").real_dice()
    site.tool.get_by_text("Set-up", exact=True).click()
    site.fill("Seed", MARKUP).fill("Rooms", 201).tap("New crawl")
    expect(site.error).to_have_text("Use a whole number from 1 to 200.")
    site.check_accessibility()
    site.fill("Rooms", 2).tap("New crawl", dice=[4, 1, 1, 2, 5, 3])
    site.tool.get_by_text("Set-up", exact=True).click()
    expect(site.tool.locator(".dungeon h3")).to_have_text(
        book.table("dungeon-theme").rows[3].cells[0]
    )
    expect(site.stat("Seed")).to_have_text(MARKUP)
    expect(site.stat("Level")).to_have_text("4")
    assert drawn(site) == [[0, 0, 0, 5, 3]]

    go(site, 0, "north", 2, 4, 2, 1, 1, 20, 2, 10)
    expect(site.result).to_contain_text("Room 1, north of room 0, is 2×4, with 1 exit.")
    x_die, y_die = site.result.locator(".die-x"), site.result.locator(".die-y")
    expect(x_die).to_have_text("2X")
    expect(y_die).to_have_text("4Y")
    expect(y_die).to_be_in_viewport()
    assert (
        len({die.evaluate("(die) => getComputedStyle(die).color") for die in (x_die, y_die)}) == 2
    )
    card = site.tool.get_by_label("Selected room")
    expect(card).to_contain_text(book.table("dungeon-secrets").rows[1].cells[0])
    expect(card).to_contain_text("(locked, unexplored)")
    expect(site.stat("Rooms left")).to_have_text("1")
    card.get_by_text("Note", exact=True).click()
    card.get_by_role("textbox").fill(MARKUP)
    # It is saved as the finger comes down elsewhere, and what is under the finger stays there.
    place = site.button("Edit room 1").bounding_box()
    card.get_by_role("textbox").blur()
    assert site.settle().button("Edit room 1").bounding_box() == place
    expect(site.tool.locator('[data-key="1"]')).to_contain_text(f"Note: {MARKUP}")
    site.check_accessibility()

    site.tap("South from room 0", dice=[1, 1, 1, 1, 2, 3])
    expect(site.tool.get_by_text("The boss is behind the next exit")).to_be_visible()
    go(site, 0, "east", 1, 3, 7)
    assert drawn(site)[3][3:] == [5, 5]
    expect(card).to_contain_text(f"Boss, level 5. {book.table('dungeon-bosses').rows[6].cells[0]}")
    expect(site.tool.locator("[data-exit]")).to_have_count(0)
    site.check_accessibility()

    site.reload().tap("Boss defeated")
    go(site, 0, "west", 3, 2, 1, 4, 1)
    assert [room[3:] for room in drawn(site)] == [[5, 3], [2, 4], [1, 1], [5, 5], [3, 2]]
    expect(site.tool.get_by_text("The dungeon is finished.")).to_be_visible()
    expect(site.tool.locator('[data-key="1"]')).to_contain_text("Sealed")
    site.tap("Undo")
    assert len(drawn(site)) == 4
    expect(site.tool.locator("img")).to_have_count(0)


@pytest.mark.long
def test_a_linked_dungeon_is_read_exported_and_printed(new_site, book):
    site = new_site(width=1280, height=900, color_scheme="dark")
    site.open("tools/dungeon/#seed=ember&rooms=12")
    rooms = enumerate(lay_out(book, "ember", 12).rooms)
    assert drawn(site) == [[number, room.x, room.y, room.w, room.h] for number, room in rooms]
    svg = site.tool.locator('[data-seed="ember"]')

    site.tool.locator('[data-room="13"]').click()
    entry = site.tool.locator('[data-key="13"] button')
    expect(entry).to_have_attribute("aria-pressed", "true")
    expect(entry).to_be_in_viewport()
    site.tool.locator('[data-key="5"] button').press("Enter")
    expect(svg.locator(".selected")).to_have_attribute("data-room", "5")
    site.check_accessibility()

    home = svg.get_attribute("viewBox")
    for key in ("+", "ArrowLeft"):
        before = svg.get_attribute("viewBox")
        site.tool.locator(".map-frame").press(key)
        expect(svg).not_to_have_attribute("viewBox", before)
    before = svg.get_attribute("viewBox")
    svg.drag_to(svg, source_position={"x": 300, "y": 200}, target_position={"x": 200, "y": 150})
    expect(svg).not_to_have_attribute("viewBox", before)
    expect(svg.locator(".selected")).to_have_attribute("data-room", "5")
    site.tap("Reset the view")
    expect(svg).to_have_attribute("viewBox", home)

    name, picture = site.download("PNG")
    assert name == "dungeon-ember.png"
    assert min(png_size(picture)) > 1000
    vtt = json.loads(site.download("Universal VTT")[1])
    size = vtt["resolution"]["map_size"]
    assert png_size(base64.b64decode(vtt["image"])) == (100 * size["x"], 100 * size["y"])
    assert site.download("Markdown")[1].count(b"\n## ") == 15
    assert len(json.loads(site.download("JSON")[1])["rooms"]) == 15
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", site.page.pdf(format=paper))) == 1


@pytest.mark.long
def test_the_players_get_only_what_they_have_seen(new_site):
    site = new_site(width=320, height=640).open("dungeons/")
    site.tap("New dungeon")
    seed, rooms = site.stat("Seed").inner_text(), int(site.stat("Rooms").inner_text())
    assert len(drawn(site)) == rooms + 3
    site.check_accessibility()

    site.tap("Players’ map")
    expect(site.page.locator("#banner-toast")).to_have_count(0)
    assert [room[0] for room in drawn(site)] == [0]
    seen = drawn(go(site, 0, "north"))
    assert len(seen) == 2
    assert seed not in site.tool.inner_html()
    name, file = site.download("SVG")
    assert (name[:12], file.count(b"data-room"), seed.encode() in file) == (
        "players-map-",
        2,
        False,
    )
    site.check_accessibility()

    player = new_site().open(site.share())
    assert drawn(player) == seen
    expect(player.tool.locator("[data-seed], [data-exit], [data-key]")).to_have_count(0)
    player.check_accessibility()


def test_the_map_follows_one_finger_and_zooms_with_two_or_the_wheel(new_site):
    site = new_site(has_touch=True).open("tools/dungeon/#seed=ember&rooms=8")
    screen, room = site.context.new_cdp_session(site.page), site.tool.locator('[data-room="0"]')
    frame = site.tool.locator(".map-frame").bounding_box()
    x, y = frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2

    def gesture(*moments):
        """Each moment lists the fingers, as distances right of the map's centre."""
        before = room.bounding_box()
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, ()], strict=True):
            points = [{"id": at, "x": x + right, "y": y} for at, right in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return before, room.bounding_box()

    before, after = gesture([0], [30], [60])
    assert (after["x"], after["y"]) == pytest.approx((before["x"] + 60, before["y"]), abs=1)
    before, after = gesture([-40, 40], [-60, 60], [-80, 80])
    assert after["width"] / before["width"] == pytest.approx(2, abs=0.1)
    expect(site.tool.locator(".map-frame .selected")).to_have_attribute("data-room", "0")

    svg = site.tool.locator(".map-frame svg")
    pinched = svg.get_attribute("viewBox")
    site.page.mouse.move(x, y)
    site.page.mouse.wheel(0, 120)
    expect(svg).not_to_have_attribute("viewBox", pinched)
    assert room.bounding_box()["width"] < after["width"]


def test_a_tap_on_the_middle_of_a_number_or_an_arrow_means_that_one(new_site):
    site = new_site(has_touch=True).open("tools/dungeon/#kind=walk&seed=t1&rooms=10")
    for _ in range(8):
        site.afresh().tool.locator(".dungeon-exits button").first.click()
        site.settle()
    # Heard before the tool is, so that nothing is opened and the map stays as it is.
    site.page.evaluate(
        """() => document.addEventListener("click", (event) => {
            window.tapped = event.target.closest("[data-room], [data-exit]");
            event.stopImmediatePropagation();
        }, {capture: true})"""
    )
    site.tool.locator(".map-frame").scroll_into_view_if_needed()
    targets = site.tool.locator("[data-room] text, [data-exit] circle").all()
    assert len(targets) > 10
    for target in targets:
        # A key between two taps keeps them from being one double tap.
        site.page.keyboard.press("Shift")
        box = target.bounding_box()
        site.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert target.evaluate("(part) => part.parentNode === window.tapped")


def test_print_beside_the_chapter_gives_the_whole_tool_whatever_the_zoom(site):
    site.open("dungeons/").tool.get_by_text("Set-up", exact=True).click()
    site.fill("Rooms", 40).tap("New dungeon")
    home = site.tool.locator(".map-frame svg").get_attribute("viewBox")
    site.page.evaluate("window.print = () => {}")
    printout = site.page.locator("#printout")
    for button, entries in (("Print", 43), ("Print their map", 0)):
        site.tap("Zoom in").tap(button)
        site.page.emulate_media(media="print")
        expect(printout.locator("[data-key]:visible")).to_have_count(entries)
        expect(printout.locator(".map-frame")).to_be_visible()
        expect(site.page.locator("main")).to_be_hidden()
        assert (printout.locator(".map-frame svg").get_attribute("viewBox") == home) == bool(
            entries
        )
        site.page.emulate_media(media="screen")


@pytest.mark.long
def test_a_dungeon_is_named_rewritten_shelved_and_taken_down_again(site):
    site.open("tools/dungeon/").tap("Rename the dungeon")
    site.fill("Name of the dungeon", "W" * 80).tap("Save name")
    site.tool.locator('[data-key="3"] button').click()
    site.settle().tap("Edit room 3")
    card = site.tool.get_by_label("Selected room")
    name, contents = (card.get_by_role("textbox", name=each) for each in ("Name", "Contents"))
    rolled = name.input_value()
    contents.fill(MARKUP)
    name.fill("Typed over")
    site.tap("Re-roll name")
    assert name.input_value() not in (rolled, "Typed over")
    expect(contents).to_have_value(MARKUP)
    site.tap("Save the room").tool.get_by_text("Note", exact=True).click()
    card.get_by_role("textbox").fill("Half a thought")
    site.tap("New dungeon").tap("All 2 dungeons").check_accessibility()
    site.reload().tap(re.compile("^WWW"))
    expect(site.tool.locator('[data-key="3"]')).to_contain_text(MARKUP)
    site.tool.locator('[data-key="3"] button').click()
    expect(card).to_contain_text("Note: Half a thought")
    site.check_accessibility()


def test_search_finds_a_rewritten_room_a_phrase_and_a_slip(site):
    site.open("tools/dungeon/").tool.locator('[data-key="3"] button').click()
    site.settle().tap("Edit room 3").tool.get_by_role("textbox", name="Name").fill("Café Noël")
    site.tap("Save the room").tap("New dungeon").page.locator("[data-site=search]").first.click()
    box, results = site.sheet.locator("input"), site.sheet.locator(".search-results")
    box.fill("wether")
    expect(results).to_contain_text("Roll 2d6 on Weather")
    box.fill('"march forced"')
    expect(site.sheet).to_contain_text("Nothing found.")
    box.fill("“cafe noel”")
    results.get_by_role("link").first.click()
    expect(site.tool.get_by_label("Selected room")).to_contain_text("Café Noël")
