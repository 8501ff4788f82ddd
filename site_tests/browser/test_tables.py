import json
import re

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def write(site, text):
    site.tool.locator("textarea").fill(text)
    return site


def test_a_table_is_pasted_mended_rolled_exported_and_shared(site, new_site):
    site.open("tools/tables/").check_accessibility()
    broken = f"d6\tDoor\n1-3\t{MARKUP}\n3-4\tIron\n6\t1d4 [[odd-parcels]]"
    write(site.tap("Add"), broken)
    expect(site.tool.get_by_role("status")).to_contain_text("Line 3: Overlap")
    site.tap("Keep this table")
    expect(site.error).to_contain_text("d6 can roll 5")
    expect(site.tool.locator("textarea")).to_have_value(broken)
    site.check_accessibility()

    write(site, broken.replace("3-4", "4-5")).fill("Name", f"Doors {MARKUP}")
    expect(site.tool.locator("td.chance")).to_have_text(["50%", "33.3%", "16.7%"])
    site.tap("Keep this table").real_dice().fill("Modifier", "+2").tap("Roll d6", dice=[4, 3, 1])
    expect(site.tool.locator(".dice-result-text")).to_have_text("3 a hatbox that purrs")
    expect(site.tool.locator(".lit th")).to_have_text("6")
    expect(site.tool.locator("tbody td").first).to_have_text(MARKUP)
    site.check_accessibility()

    assert site.download("CSV")[1].decode("utf-8-sig").splitlines()[2] == "4–5,Iron"
    assert b"| 1\xe2\x80\x933 | \\<img" in site.download("Markdown")[1]
    assert json.loads(site.download("Foundry")[1])["results"][1]["range"] == [4, 5]

    reader = new_site().open(site.share())
    reader.tool.locator("[data-op=keep]").click()
    expect(reader.settle().tool.get_by_role("option")).to_have_text(
        ["At the door", "Odd parcels", f"Doors {MARKUP}"]
    )

    write(site.tap("Edit"), "Oak\nAsh").tap("Save changes")
    expect(site.reload().tool.locator("tbody td")).to_have_text(["Oak", "50%", "Ash", "50%"])
    site.tap("Delete")
    expect(site.tool.get_by_role("option")).to_have_count(2)


@pytest.mark.long
def test_files_are_opened_and_house_tables_replaced(site):
    site.open("tools/tables/").tap("Add")
    for encoding in ("cp1252", "utf-16"):
        data = f"d2;Café\r\n1;“{encoding}”\r\n2;b\r\n\r\nd2;Road\r\n1;Mud\r\n2;Dust".encode(
            encoding
        )
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
        site.tool.get_by_label("Open a Markdown").set_input_files(file)
        expect(site.tool.locator("tbody td").first).to_have_text(f"“{encoding}”")
    site.tool.get_by_label("This text holds 2 tables").select_option(index=1)
    expect(site.tool.locator("tbody td").first).to_have_text("Mud")
    site.tap("Keep all 2")
    expect(site.tool.get_by_role("option")).to_contain_text(["Café", "Road"])

    site.tap("House tables")
    site.tool.get_by_label("House table to replace").select_option("city-deck")
    site.settle().tap("Use it")
    expect(site.error).to_contain_text("city-deck needs a column called")
    site.check_accessibility()

    site.tool.get_by_label("House table to replace").select_option("dungeon-theme")
    site.settle().tap("Start from a copy")
    expect(site.tool.get_by_role("status")).to_contain_text("10 rows, rolled on d10")
    write(site, "A drowned cinema")
    expect(site.tool.get_by_role("status")).to_contain_text("no column for State or Strangeness")
    site.tap("Keep and use it")
    expect(site.tool.locator(".notice")).to_contain_text("stands in for Theme (dungeons)")

    site.open("tools/dungeon/").tap("New dungeon")
    expect(site.tool).to_contain_text("A drowned cinema")
    site.open("tools/tables/").tap("House tables").tap("Go back to Theme (dungeons)")
    site.check_accessibility()
    site.open("tools/dungeon/").tap("New dungeon")
    expect(site.tool).not_to_contain_text("A drowned cinema")


@pytest.mark.long
def test_drafts_wait_with_their_table_and_readings_are_offered(site):
    box, status = site.tool.locator("textarea"), site.tool.get_by_role("status")
    write(site.open("tools/tables/").tap("Edit"), "Oak\nAsh\nElm")
    expect(status).to_contain_text("3 rows")
    site.tap("House tables").tool.get_by_label("House table to replace").select_option(
        "dungeon-traps"
    )
    write(site.settle().tap("Paste my own"), "Pit")
    site.tap("Add")
    expect(box).to_have_value("")
    expect(site.tool).not_to_contain_text("will stand in")

    write(site, "Name,Job\nAnn,Cook\nBo,Smith")
    expect(status).to_contain_text("2 rows")
    site.tap("No: the first row is a result")
    expect(status).to_contain_text("3 rows")
    site.reload().check_accessibility()
    expect(box).to_have_value("Name,Job\nAnn,Cook\nBo,Smith")
    site.fill("Name", "Folk").tap("Keep this table").real_dice()
    site.tap("Roll each column", dice=[2, 3]).tap("Roll Result 2 again", dice=[1])
    expect(site.tool.locator("td.lit")).to_have_text(["Job", "Ann"])
    site.check_accessibility()

    site.tool.locator("select[name=table]").select_option("at-the-door")
    site.settle().tap("Edit")
    expect(box).to_have_value("Oak\nAsh\nElm")
    expect(status).to_contain_text("3 rows")
    site.tap("Cancel").tap("Edit")
    expect(status).to_contain_text("5 rows")

    figure = site.real_dice().open("dungeons/tables/").page.locator("#dungeon-theme")
    figure.get_by_role("button", name="Roll each column").click()
    texts = figure.locator(".rolled .column")
    expect(texts).to_have_count(3)
    first, rolled = texts.first.inner_text(), figure.locator(".rolled").element_handle()
    figure.get_by_role("button", name="Roll State again").click()
    rolled.wait_for_element_state("hidden")
    assert texts.first.inner_text() == first
    expect(figure.get_by_role("button", name="Roll State again")).to_be_focused()


def test_a_second_tab_s_save_does_not_undo_the_first(site, new_site):
    site.open("tools/tables/").tap("Add").tool.locator("textarea").fill("1. Fog\n2. Rain")
    site.fill("Name", "Sky").tap("Keep this table")
    other = new_site(beside=site).open("tools/tables/")
    other.tap("Edit").tool.locator("textarea").fill("1. Hail\n2. Rain")
    expect(other.tool.get_by_role("cell", name="Hail")).to_be_visible()
    site.tap("Edit").tool.locator("textarea").fill("1. Snow\n2. Rain")
    site.tap("Save changes")
    expect(other.tool).to_contain_text("Sky has been changed since you began")
    expect(other.tool.locator("textarea")).to_have_value("1. Hail\n2. Rain")
    other.tap("Keep both")
    expect(other.tool.get_by_role("cell", name="Hail")).to_be_visible()
    expect(site.tool.get_by_role("option", name=re.compile("^Sky"))).to_have_count(2)
