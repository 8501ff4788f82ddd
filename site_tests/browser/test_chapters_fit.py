"""With large text and the longest names, no chapter's tool outgrows a phone."""

import pytest
from playwright.sync_api import expect

NAME, SEED = "W" * 40, "W" * 60
SPILLING = """() => [...document.querySelectorAll(".tool button, .tool summary, html")]
    .filter((each) => each.scrollWidth > each.clientWidth + 2).map((each) => each.className)"""


@pytest.mark.long
def test_large_text_long_names_and_a_note_that_is_too_long(site):
    def fits(*buttons):
        site.page.evaluate("document.documentElement.style.fontSize = '150%'")
        for button in buttons:
            assert site.tap(button).page.evaluate(SPILLING) == [], button

    site.open(f"tools/travel/#seed={SEED}").tap("Party").fill("New member's name", NAME)
    fits("Add to the party", "Journey", "Peril", "Map", "Set-up")
    site.open(f"tools/dungeon/#seed={SEED}")
    fits("Edit room 0", "New crawl", "All 2 dungeons")
    site.open("tools/marks/").tap("Party").fill("Name", NAME)
    fits("Roll 1d6 for HP", "Clear marks", "Plan")
    site.open("tools/rest/")
    fits("d8")
    site.open(f"tools/city/#seed={SEED}").tap("Party").fill("New member", NAME)
    fits("Add", "Set-up", "Export", "Notebook")

    notes = site.tool.get_by_role("textbox", name="Notes on Home")
    notes.fill("x" * 100_001)
    site.tap("Party")
    expect(site.page.get_by_text("That note is not saved yet.")).to_be_visible()
    site.tap("Notebook")
    assert len(notes.input_value()) == 100_001
