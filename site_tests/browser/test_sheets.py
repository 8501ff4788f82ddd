"""A character, from a generator's card to paper, by thumb."""

import re

import pytest
from playwright.sync_api import expect

from support.books import write_book
from support.characters import MOTH, PILGRIM
from support.commands import hexmark
from support.site import served


@pytest.mark.long
def test_an_evening_with_a_sheet(new_site, tmp_path):
    pages = {"index.md": "# Moths\n", "road.md": f"# Road\n\n{PILGRIM}", "z.md": f"# Z\n\n{MOTH}"}
    write_book(tmp_path / "book", pages)
    built = hexmark("build", "--content", tmp_path / "book", "--output", tmp_path / "site")
    assert built.status == 0, built.err
    with served(tmp_path / "site") as url:
        site = new_site(url).open("tools/run/new-moth/")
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

        site.tap("Thorn", claws).check_accessibility()
        site.afresh().button("Move here: Pack").first.click()
        expect(claws).to_contain_text("0 of 2")
        pack.locator("[data-drag]").first.drag_to(claws.locator("ul"))
        expect(claws).to_contain_text("Candle stub")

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
