"""A character, from a generator's card to paper, by thumb."""

import re
import time

import pytest
from playwright.sync_api import expect

from support.books import write_book
from support.characters import MOTH, PILGRIM
from support.commands import hexmark
from support.site import served


def slide(site, start, end, rest_ms):
    """A real finger, which scrolls the page unless it is stopped."""
    start.evaluate("(each) => each.scrollIntoView({block: 'center'})")
    (x, y), (to_x, to_y) = (
        (e["x"] + 20, e["y"] + 20) for e in (start.bounding_box(), end.bounding_box())
    )
    device = site.context.new_cdp_session(site.page)

    began = time.time()

    def touch(kind, after_ms, *points):
        event = {"type": kind, "touchPoints": [*points], "timestamp": began + after_ms / 1000}
        device.send("Input.dispatchTouchEvent", event)

    touch("touchStart", 0, {"x": x, "y": y})
    site.page.wait_for_timeout(rest_ms)
    for share in (0.4, 0.7, 1):
        touch(
            "touchMove",
            rest_ms + 50 * share,
            {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share},
        )
    # It stops before it lets go, so the page does not glide on.
    touch("touchEnd", rest_ms + 250)
    site.page.wait_for_timeout(300)
    site.settle()


@pytest.mark.long
def test_an_evening_with_a_sheet(new_site, tmp_path):
    pages = {"index.md": "# Moths\n", "road.md": f"# Road\n\n{PILGRIM}", "z.md": f"# Z\n\n{MOTH}"}
    write_book(tmp_path / "book", pages)
    built = hexmark("build", "--content", tmp_path / "book", "--output", tmp_path / "site")
    assert built.status == 0, built.err
    with served(tmp_path / "site") as url:
        site = new_site(url, has_touch=True).open("tools/run/new-moth/")
        page = site.page
        site.tap("Write over HP").fill("HP", "5").tap("Write it").tap("Play this character")
        page.get_by_role("link", name="Open the sheet").click()
        hp, pack, claws = (page.locator(f'[data-stat="{e}"]') for e in ("HP", "Pack", "Claws"))
        expect(hp).to_contain_text("5/5")
        site.settle().tap(re.compile("^Save: Wit"))
        for seen in (hp, site.button("Rest"), page.locator("[data-result]")):
            expect(seen).to_be_in_viewport(ratio=1)
        site.tap(re.compile("^HP")).tap("−3 HP")
        expect(hp).to_contain_text("2/5")

        site.fill("Notes", "Owes").tap("Rest").tap("Undo").tap("Write in Notes")
        page.keyboard.type(" the lamp")
        expect(site.tap("Done").tool.locator('[data-stat="Notes"]')).to_contain_text(
            "Owes the lamp"
        )

        site.tap("Thorn", claws).check_accessibility()
        site.afresh().button("Move here: Pack").first.click()
        expect(claws).to_contain_text("0 of 2")
        pack.locator("[data-drag]").first.drag_to(claws.locator("ul"))
        expect(claws).to_contain_text("Candle stub")
        stub = claws.locator("[data-drag]").first
        slide(site.settle(), stub, pack.locator("ul"), rest_ms=0)
        expect(claws).to_contain_text("Candle stub")
        slide(site, stub, pack.locator("ul"), rest_ms=600)
        expect(claws).to_contain_text("0 of 2")
        site.settle().tap("Candle stub", pack).tap("Remove Candle stub")
        site.tap("Undo", page.locator(".toast"))
        expect(pack).to_contain_text("Candle stub")

        site.open("road/")
        move = page.locator('[data-tool="run/press-on"]')
        site.tap("New character").tap(re.compile("^Lore"), move).real_dice()
        site.tap("Roll: Press on", move, dice=[6, 1, 1])
        expect(move.locator(".lit")).to_contain_text("The way opens.")
        expect(page.locator('[data-stat="Momentum"] b')).to_have_text("2")
        site.tap("Undo", move).check_accessibility()
        expect(page.locator('[data-stat="Momentum"] b')).to_have_text("1")

        site.open("tools/run/moth/").tap("Undo").open("")
        page.get_by_role("link", name="My character").click()
        expect(hp).to_contain_text("2/5")
        page.evaluate("() => { window.print = () => {}; }")
        site.settle().tap("More").tap("Print")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
