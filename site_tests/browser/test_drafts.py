"""What was typed, chosen or rolled at the table, and not yet sent."""

import re

import pytest
from playwright.sync_api import expect

from support.tours import journal


@pytest.mark.long
def test_a_draft_belongs_to_its_tab_and_outlives_it(site, new_site):
    def tab():
        opened = new_site(beside=site).open("tools/journal/")
        return opened, opened.tool.get_by_label("Your own note")

    mine = site.open("tools/journal/").tool.get_by_label("Your own note")
    mine.fill("First tab")
    other, theirs = tab()
    expect(theirs).to_have_value("")
    theirs.fill("Sent")
    other.tap("Add note").fill("Your own note", "Second tab")
    site.reload()
    expect(mine).to_have_value("First tab")
    for each in (site, other):
        each.page.close()

    # As release 1.1.0 left it: under the same name, with no tab's mark.
    third, box = tab()
    expect(box).to_have_value(re.compile(" tab"))
    third.page.evaluate("""() => {
        const name = Object.keys(sessionStorage).find((each) => each.includes(":draft:"));
        localStorage[name] = '"Old release"';
    }""")
    for _ in range(3):
        expect(box).not_to_have_value("")
        third.tap("Add note")
    third.reload()
    expect(box).to_have_value("")
    assert sorted(journal(third)) == ["First tab", "Old release", "Second tab", "Sent"]


def test_a_draft_has_the_choices_of_its_form(site):
    site.open("tools/travel/").tap("Map").fill("Name", "Gull Rock")
    terrain = site.tool.locator("[data-act=mark_hex] select")
    [chosen] = terrain.select_option(index=terrain.evaluate("(box) => +!box.selectedIndex"))
    site.tap("Party").tap("Map")
    expect(terrain).to_have_value(chosen)
    site.reload()
    expect(terrain).to_have_value(chosen)
    site.tap("Save the hex").tap("Undo")
    expect(terrain).not_to_have_value(chosen)


def test_a_reload_keeps_the_real_dice_entered_so_far(site):
    site.open("tools/dice/").real_dice()
    site.tool.locator("[name=expression]").fill("2d6 + 10 * 2d8")
    site.tap("Roll", dice=[3, 4])
    site.afresh().button("5", site.sheet).click()
    site.afresh().page.mouse.click(5, 5)
    expect(site.sheet).to_be_visible()
    site.reload()
    expect(site.sheet.locator("input").first).to_have_value("5")
    site.type_dice(5, 6)
    expect(site.tool).to_contain_text("117")

    site.tap("Roll", dice=[1, 1]).tap("Cancel", site.sheet).reload()
    expect(site.sheet).to_be_hidden()
    site.tap("Roll", dice=[2, 2, 8, 8])
    expect(site.tool).to_contain_text("164")


def test_a_file_holds_a_note_that_a_reload_put_back(site):
    site.open("tools/dungeon/").tool.get_by_text("Note", exact=True).click()
    site.fill("Note on room 0", "Wet footprints").reload()
    assert b"Wet footprints" in site.download("Markdown")[1]
