"""An evening at the screen: pins, Search, the notebook and the players' window."""

import re

import pytest
from playwright.sync_api import expect

from support.tours import go_by_menu


def to_screen(site):
    site.afresh().page.get_by_role("banner").get_by_role("link", name="Screen").click()
    site.page.wait_for_selector("[data-tool=screen][data-live]")
    return site.settle()


def pin(site, name):
    return site.tool.get_by_role("region", name=name, exact=True)


def search(site, query):
    site.tap("Search", site.page).page.keyboard.type(query)


@pytest.mark.long
def test_things_are_pinned_where_they_stand_and_work_on_the_screen(site):
    site.open("travel/perils/").tap("Pin Rule T14 Exploding", site.page)
    expect(site.button("Pin Rule T14 Exploding", site.page)).to_have_attribute(
        "aria-pressed", "true"
    )
    site.check_accessibility()
    go_by_menu(site, "City").tap("Pin City")
    search(site, "3d6+100")
    site.tap("Roll 3d6+100", site.sheet)
    expect(site.sheet.locator(".found-result")).to_contain_text(re.compile(r"3d6\+100: 1[01]\d"))
    site.tap("Pin 3d6+100", site.sheet).page.keyboard.press("Escape")
    search(site, "disposi")
    site.tap(re.compile("^Roll .* on Disposition"), site.sheet)
    expect(site.sheet.locator(".found-result").first).to_contain_text("Disposition (")
    site.check_accessibility()
    site.tap("Pin Disposition", site.sheet).page.keyboard.press("Escape")

    to_screen(site)
    expect(pin(site, "Rule T14 Exploding")).to_contain_text("Every Wyld you roll")
    site.real_dice().tap("Roll 3d6+100", dice=[1, 2, 3]).real_dice()
    expect(pin(site, "3d6+100").locator(".pin-result")).to_contain_text("106")
    site.tap(re.compile("^Explore"), pin(site, "Travel"))
    expect(pin(site, "Travel")).to_contain_text("3 of 4")
    site.check_accessibility()
    site.tap("Add or arrange").tap("Top: City").tap("Unpin Weather").tap("Done").reload()
    expect(site.tool.locator(".pin").first).to_have_attribute("data-tool", "city")
    expect(pin(site, "Weather")).to_be_hidden()
    expect(pin(site, "Travel")).to_contain_text("3 of 4")


def test_a_note_is_found_and_shown_and_the_players_window_follows_the_map(new_site):
    site = new_site(width=1280, height=800).open("tools/travel/")
    with site.page.expect_popup() as opened:
        site.tap("Players’ window")
    window = opened.value
    expect(window.locator("#shown-map")).to_contain_text("The party is in")
    before = window.locator("#shown-map").inner_html()
    site.tap(re.compile(r"^Move \w+ 1 AP"))
    window.wait_for_function(
        "(was) => document.querySelector('#shown-map').innerHTML !== was", arg=before
    )

    go_by_menu(site, "Notebook").fill("A new note", "The **ferryman** waits").tap("Add note")
    site.fill("A new note", "He is a spy").tap("Add note")
    search(go_by_menu(site, "Dice"), "ferryman waits")
    site.afresh().sheet.get_by_role("link", name=re.compile("Notebook")).first.click()
    expect(site.tool.get_by_role("article")).to_have_count(1)
    site.check_accessibility()
    site.tap(re.compile("^Show to players")).confirm()
    expect(window.locator("#shown-card strong")).to_have_text("ferryman")
    window.reload()
    expect(window.locator("#shown-card")).to_be_visible()
    assert "spy" not in window.content()
    assert window.workers == []
    expect(window.locator("a[href], button, input")).to_have_count(0)
    site.tap("Take it down", site.page)
    expect(window.locator("#shown-card")).to_be_hidden()


@pytest.mark.long
def test_the_players_window_stays_on_what_was_shown_or_played(new_site):
    def shows(title):
        for tab in (site, other):
            expect(tab.page.locator("#banner-shown")).to_contain_text(f"the map of {title}")
        return picture.inner_html()

    site = new_site(width=1280, height=800).open("tools/dungeon/")
    with site.page.expect_popup() as opened:
        site.tap("Players’ window")
    picture = opened.value.locator("#shown-map")
    expect(picture).to_contain_text("You are in room")
    other = new_site(beside=site).open("tools/dungeon/")
    chosen = shows("Dungeon")

    # Preparing, an idle tab's catching up, reading a chapter, and playing its example.
    other.tap("New dungeon").reload()
    site.open("travel/").afresh().page.locator("a[data-try=travel]").first.click()
    site.settle().tap(re.compile("^Long rest")).open("tools/city/")
    assert shows("Dungeon") == chosen
    site.check_accessibility()

    site.tap("Show this map", site.page)
    shows("City")
    go_by_menu(site, "Travel").tap(re.compile(r"^Move \w+ 1 AP"))
    moved = shows("Travel")
    other.tap("New dungeon")
    assert shows("Travel") == moved
    site.tap("Undo")
    expect(picture).not_to_have_js_property("innerHTML", moved)
    opened.value.close(run_before_unload=True)
    expect(site.page.locator("#banner-shown")).to_be_hidden()
