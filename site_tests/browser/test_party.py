"""A character goes to the GM and comes back, between two phones."""

import re

import pytest
from playwright.sync_api import expect

from support.books import write_book
from support.characters import MOTH
from support.commands import hexmark
from support.site import served


@pytest.mark.long
def test_a_character_goes_to_the_gm_and_comes_back_wounded(new_site, tmp_path):
    write_book(tmp_path / "book", {"index.md": "# Moths\n", "z.md": f"# Z\n\n{MOTH}"})
    built = hexmark("build", "--content", tmp_path / "book", "--output", tmp_path / "site")
    assert built.status == 0, built.err
    with served(tmp_path / "site") as url:
        player = new_site(url, timezone_id="America/Chicago").open("tools/run/new-moth/")
        player.tap("Write over HP").fill("HP", "5").tap("Write it")
        player.tap("Write over Name").fill("Name", "Hazel").tap("Write it")
        player.tap("Play this character").open("tools/run/moth/")
        player.fill("Notes", "Owes the lamp").reload()

        gm = new_site(url, timezone_id="Europe/Berlin")
        # Every test's phone has the same chance, and these two must not be one campaign.
        gm.context.add_init_script("crypto.getRandomValues = (array) => array.fill(7);")
        gm.open("tools/run/moth/").tap("New character")
        gm.open(player.share()).tap("Keep")
        expect(gm.tool.locator('[data-stat="Notes"]')).to_contain_text("Owes the lamp")
        gm.tap(re.compile("^HP")).tap("−3 HP").tap("The party")
        row = gm.tool.locator('li[data-copy-name="Hazel"]')
        expect(row).to_contain_text(re.compile(r"(just now|minutes ago)\. Changed here since\."))
        expect(row.locator('[data-stat="HP"]')).to_contain_text("2/5")
        gm.check_accessibility()
        gm.afresh().button("Send Hazel").click()
        expect(gm.sheet.locator(".qr")).to_be_visible()
        link = gm.sheet.get_by_label("Link", exact=True).input_value()

        player.tap(re.compile("^HP")).tap("−1 HP").open(link)
        player.afresh().button("Keep").click()
        expect(player.sheet.locator(".clash").first).to_contain_text("4 → 2")
        player.check_accessibility()
        player.tap("Combine, and theirs wins a clash", player.sheet)
        expect(player.tool.locator('[data-stat="HP"]')).to_contain_text("2/5")
