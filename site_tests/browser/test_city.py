"""The city, played by its visible controls on the deal of the seed "ember"."""

import json
import re

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">&amp;'
CALM, BROKEN = 1, 17
# A level, a point of interest and its text.
QUIET = [1, 1, 1]


def start(site):
    site.open("tools/city/").tap("Set-up").fill("Seed", "ember").tap("Deal")
    return site.tap("Notebook")


def card(site, place):
    return site.button(re.compile(f"^{place}([,.]|$)"), site.tool.locator(".city-board"))


def go(site, *places, dice=None):
    for place in places:
        card(site, place).click()
        site.type_dice(*dice) if dice else site.settle()


def shows(site, **stats):
    for label, value in stats.items():
        expect(site.stat(label)).to_have_text(str(value))


def sleep(site, *rolls):
    site.real_dice().tap(re.compile("^Sleep"), dice=rolls).real_dice()


def use_both_trips(site):
    for base in ("Home", "Work"):
        go(site, "Subway Station", base)
        site.tap(f"Go to {base} free trip")
    shows(site, Home="used", Work="used")


@pytest.mark.long
def test_a_day_by_subway_and_on_foot(new_site):
    site = start(new_site(width=320))
    assert not re.search("Government|Industrial|Slums", site.tool.inner_html())
    site.check_accessibility()

    go(site, "Subway Station", "C3")
    shows(site, Shifts=8)
    expect(site.tool.locator(".city-card.up")).to_have_count(9 + 3)
    expect(card(site, "D2")).to_have_accessible_name("D2, Slums, cost 2. Go: 3 Shifts")
    site.real_dice()
    go(site, "D2", dice=[3, 7, 1, 1, 1, 1, 1])
    shows(site, Shifts=5)
    scene = site.tool.locator(".city-scene")
    expect(scene.get_by_role("heading")).to_have_accessible_name("NPC Level 5")
    expect(site.tool.locator(".city-way-home")).to_have_text(
        "Way Home: free trip, or 4 Shifts by E1 → Station."
    )

    site.tap("Change the scene").tap("Re-roll Level", dice=[1]).real_dice()
    site.check_accessibility()
    site.fill("Level", "x", scene).tap("Save the scene")
    expect(site.error).to_have_text("Use a whole number from 0 to 99.")
    site.fill("Level", 7, scene).fill("Name", MARKUP).fill("Surname", "").tap("Save the scene")
    site.fill("Notes on Slums (D2)", MARKUP)
    expect(scene.locator(".city-text b")).to_have_text(f"{MARKUP}.")

    go(site, "A5")
    route = site.tool.locator(".city-directions")
    expect(route).to_contain_text("4 Shifts: E1 → Station → A5")
    site.check_accessibility()
    site.tap("Go to E1 2 Shifts").tap("Go to Station 1 Shift")
    go(site, "E1")
    expect(route).to_contain_text("came in by Middle Class (E1), and cannot leave the subway by it")
    go(site, "A5", "B4")
    shows(site, Shifts=1)
    expect(route).to_contain_text("Tech (B4) costs 3 Shifts from here, and the party has 1.")

    site.reload().tap(re.compile(r"^Slums \(D2\)"))
    expect(site.tool.get_by_label("Notes on Slums (D2)")).to_have_value(MARKUP)
    expect(site.tool.locator(".city-kept")).to_contain_text("Level 7, met on day 1.")

    site.tap("Export")
    site.check_accessibility()
    assert site.download("GM's PNG")[1].startswith(b"\x89PNG")
    assert json.loads(site.download("JSON")[1])["grid"][0][0] == "Government"
    site.open(site.share("Players' map"))
    expect(site.tool.locator(".city-map")).to_contain_text("A5, University, cost 1")
    assert not re.search(r"Government|\bember\b|onerror", site.tool.inner_html())
    site.check_accessibility()


@pytest.mark.long
def test_stranded_twice_and_each_exhausted_has_its_own_cure(site):
    start(site)
    use_both_trips(site)
    go(site, "Subway Station", "A1")
    expect(card(site, "B2")).to_have_accessible_name(re.compile("Would strand the party"))
    go(site, "B2")
    expect(site.sheet).to_contain_text("leaves 3 Shifts and no free trip")
    site.confirm()
    expect(site.tool.locator(".city-way-home")).to_contain_text("The party is stranded.")
    site.check_accessibility()
    site.tap("End the day late")
    site.tool.get_by_label("Juno's activity 1").select_option(label="Cook")
    expect(site.result).to_contain_text("Juno's downtime: Cook.")
    site.check_accessibility()
    sleep(site, CALM, BROKEN, CALM)
    shows(site, Day=2, Shifts=8, Late="yes", Woken="Marek", Home="free", Work="free")
    site.check_accessibility()

    # Late again, by declining the paid route. A sound night cures only the broken one.
    use_both_trips(site)
    go(site, "Subway Station")
    site.tap("End the day")
    expect(site.button("Go to Home 1 Shift")).to_be_visible()
    site.tap("Be late")
    sleep(site, BROKEN, CALM, CALM)
    shows(site, Day=3, Shifts=8, Late="yes", Woken="Juno")

    # Home in time cures only the lateness, and a broken night costs no Shifts.
    site.tap("End the day")
    shows(site, Late="no", Woken="Juno")
    site.tap("Set-up").tool.get_by_label("Track rations and water").check()
    site.settle().tool.get_by_label("Wilderness").check()
    expect(site.tool.get_by_text("Keeps a watch")).to_have_count(3)
    site.check_accessibility()
    sleep(site, BROKEN, CALM, CALM)
    shows(site, Day=4, Shifts=10, Late="no", Woken="Juno")

    site.tap("Party").fill("New member", MARKUP).tap("Add")
    expect(site.tool.get_by_label("Juno Rations", exact=True)).to_have_value("4")
    expect(site.tool.get_by_label(f"{MARKUP} Water", exact=True)).to_have_value("5")
    site.check_accessibility()


def test_a_dungeon_is_entered_left_resumed_and_finished(site):
    go(start(site), "Subway Station")
    site.real_dice()
    go(site, "C3", dice=[4, 19, 1])
    # Three dice for the theme, the count, and the starter room's X and Y.
    site.tap("Enter the dungeon level 6, not entered", dice=[1, 1, 1, 1, 4, 4]).real_dice()
    shows(site, Level=6, Shifts=8, **{"Rooms left": 5})
    exits = site.tool.get_by_role("group", name="Unexplored exits").get_by_role("button")

    def open_exits(count):
        for _ in range(count):
            site.afresh()
            exits.first.click()
            site.settle()

    open_exits(2)
    site.check_accessibility()
    site.tap("Leave the dungeon").real_dice()
    go(site, "C2", "C3", dice=QUIET)
    site.real_dice().reload().tap(re.compile("^Resume: .* level 6, 3 rooms seen$"))
    shows(site, Level=6, Shifts=5, **{"Rooms left": 3})

    open_exits(4)
    site.tap("Boss defeated")
    open_exits(1)
    expect(site.tool.get_by_text("The dungeon is finished.")).to_be_visible()
    assert len(json.loads(site.download("JSON")[1])["rooms"]) == 8
    site.tap("Leave the dungeon")
    expect(site.tool.locator(".city-kept")).to_contain_text("Level 6, found on day 1, finished.")
