"""From a list of creatures to a fight, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.blocks import block, values
from support.books import write_book
from support.site import served

NAMES = ("Newt", "Toad", "Éft", "Crane", "Pike", "Otter")
BOOK = {
    "index.md": "# Fen\n\nAsk the [toad](foes.md#toad).\n\n"
    "/// collection | Foes\n    from: foes.md\n    fields: HP, Level\n///\n\n"
    "## Met\n\n| d2 | Who |\n|-|-|\n| 1 | [[fight with 6 Newt]] |\n| 2 | [[fight with 6 Pike]] |\n",
    "foes.md": "# Foes\n\n"
    + "".join(
        f"**{name}**\n{(at + 1) * 3} HP, Level {at % 2 + 1}\n\n- Bites for d{at + 4}.\n\n"
        for at, name in enumerate(NAMES)
    ),
    "moth.md": block(values("Name|text|Ash", "HP|pool of 30|6"), "sheet", "Moth"),
}


@pytest.mark.long
def test_a_list_is_filtered_and_its_creatures_are_fought(new_site, tmp_path):
    build(write_book(tmp_path / "book", BOOK), tmp_path / "site", strict=True)
    with served(tmp_path / "site") as url:
        site = new_site(url).open()
        page, sheet = site.page, site.sheet
        listed = page.locator(".collection tbody tr:visible [data-entry]")
        page.get_by_role("searchbox").fill("eft")
        expect(listed).to_have_text(["Éft"])
        page.get_by_role("searchbox").fill("")
        page.get_by_role("combobox", name="Level").select_option("2")
        site.tap(re.compile("^HP"), page).tap(re.compile("^HP"), page).reload()
        expect(listed).to_have_text(["Otter", "Crane", "Toad"])
        site.check_accessibility()

        site.afresh().page.get_by_role("link", name="toad", exact=True).click()
        expect(sheet.locator(".text")).to_have_text(re.compile(r"^Toad.*Bites for d5\.\s*$", re.S))
        site.check_accessibility()
        site.tap("Add to the fight", sheet).tap("Pin Toad", sheet)
        expect(site.button("Pin Toad", sheet)).to_have_attribute("aria-pressed", "true")
        expect(sheet.get_by_role("link", name="Open the fight")).to_be_visible()
        site.tap("Close", sheet).tap("Roll d2 on Met", page).tap(re.compile("^Add 6"), page)
        site.open("tools/screen/")
        expect(page.locator(".pin-rule")).to_contain_text("Bites for d5")

        site.open("tools/run/moth/").tap("New character")
        site.open("tools/fight/").tap("Add").fill("Who, and how many", "ash")
        page.keyboard.press("Enter")
        expect(box := site.tool.get_by_label("Who, and how many")).to_have_value("")
        rows = site.tool.locator(".roster > li")
        site.fill("Who, and how many", "2 ott").tap("Otter × 2")
        expect(box).to_have_value("")
        site.tap("Done").tap("Add").fill("Who, and how many", "3 rats").tap("Done")
        expect(rows).to_have_count(13)
        site.tap("Undo").tap("Undo")
        with page.expect_popup() as opened:
            site.tap("Show to players")
        site.tap("Next turn").tap("Next turn")
        acting = rows.nth(1).get_attribute("data-copy-name")
        expect(opened.value.locator("ol strong")).to_have_text(f"▶ {acting} · Acting")
        assert "HP" not in opened.value.locator("#shown-card").inner_text()
        site.tap(re.compile(r"^\d+ Toad"))
        way_on, banner = site.button("Next turn"), page.locator("#banner-shown")
        assert (
            way_on.evaluate("e => e.getBoundingClientRect().bottom") <= banner.bounding_box()["y"]
        )
        site.tap(re.compile(r"^\d+ Toad"))
        opened.value.close()
        page.evaluate("scrollTo(0, 0)")
        expect(rows).to_have_count(8)
        expect(rows.last).to_be_in_viewport(ratio=1)

        site.tap("Lower Ash HP").tap(re.compile(r"^\d+ Toad")).tap("d5")
        expect(site.tool.locator(".roster-entry .rolled")).to_contain_text("d5")
        expect(page.locator(".toast")).to_have_count(0)
        site.tool.locator(".roster-entry .rolled").evaluate("(each) => each.remove()")
        # The dice are at the very edge of their box, so the result wraps out of its sight.
        site.button("d5").evaluate("""(dice) => {
            dice.closest(".roster-entry").style.maxHeight = "3rem";
            document.adoptedStyleSheets = [new CSSStyleSheet()];
            document.adoptedStyleSheets[0].replaceSync(".rolled { display: block; margin: 3rem }");
        }""")
        site.tap("d5")
        expect(page.locator(".toast")).to_contain_text("d5")
        site.tap("Hurt: Toad").tap("6").tap("Down: Toad")
        expect(site.tool.locator(".roster .down")).to_have_attribute("data-copy-name", "Toad")
        site.check_accessibility()
        expect(site.open("tools/run/moth/").tool.locator("[data-stat=HP]")).to_contain_text("5")

        site.open("tools/workshop/").tap(re.compile("^New tracker"))
        own = BOOK["foes.md"].replace("# Foes", "/// collection | Mine\n    fields: HP\n///")
        site.tool.locator("textarea").fill(own)
        site.tap("Save").page.get_by_role("searchbox").fill("otter")
        expect(page).to_have_url(re.compile("mine=otter"))
        site.tap("Add Otter to the fight", page).page.get_by_role("searchbox").fill("")
        expect(site.tap("Newt", page).sheet).to_contain_text("Bites for d4")
