"""What the host does for every tool, by example."""

import re

import pytest
from playwright.sync_api import expect

from support.clumsy import double_tap, drum
from support.faults import hold_the_engine
from support.tours import add_note, drawn, go_by_menu, journal


def test_a_double_tap_skips_no_night_but_steps_a_counter_twice(site):
    site.open("tools/travel/")
    rest = site.button(re.compile("^Long rest"))
    rest.scroll_into_view_if_needed()
    double_tap(site, rest, 0.3)
    expect(site.button(re.compile("^End the long rest"))).to_be_visible()
    double_tap(go_by_menu(site, "Rest"), site.button(re.compile("^Raise.* HP")), 0.05)
    hp = site.tool.get_by_label("HP", exact=True).first
    expect(hp).to_have_value("5")
    hp.fill("many")
    hp.press("Enter")
    expect(site.error).to_contain_text("whole number")
    expect(hp).to_have_value("5")


def test_a_draft_stays_with_its_campaign_and_goes_once_it_is_sent(site):
    box = site.open("tools/journal/").tool.get_by_label("Your own note")
    add_note(site, "First")
    box.fill("Half a thou")
    go_by_menu(site, "Campaigns").fill("Name of the new campaign", "Sunday").tap("Start")
    go_by_menu(site, "Journal")
    expect(box).to_have_value("")
    go_by_menu(go_by_menu(site, "Campaigns").tap("Open"), "Journal")
    expect(box).to_have_value("Half a thou")
    site.tap("Add note").reload()
    expect(box).to_have_value("")
    assert journal(site) == ["Half a thou", "First"]


def test_a_first_visit_has_a_seed_of_its_own_and_the_home_page_s_demo_spares_it(new_site):
    def seed():
        return site.tool.locator("[data-seed]").first.get_attribute("data-seed")

    site = new_site(own_seed=True).open("tools/dungeon/")
    own = seed()
    assert own != "ember"
    site.open("").tap("New dungeon").open("tools/dungeon/")
    assert seed() == own
    assert journal(site) == []


def test_play_in_a_link_outlives_a_reload_and_keep_asks_before_it_replaces(site):
    site.open("tools/travel/").tap(re.compile("^Explore"))
    mine = drawn(site)
    site.open("tools/travel/#seed=oak").tap(re.compile("^Explore"))
    played = drawn(site)
    assert drawn(site.reload()) == played
    site.tap("Keep")
    expect(site.sheet).to_contain_text("It replaces")
    site.check_accessibility()
    site.tap("Cancel", site.sheet).tap("Keep")
    site.afresh().sheet.locator("[data-way]").first.click()
    expect(site.button("Keep")).to_be_hidden()
    assert drawn(site.reload()) == played
    assert drawn(site.tap("Undo")) == mine


def test_close_and_back_both_return_from_try_it_to_the_example(site):
    example = site.open("marks/").page.locator("a[data-try]").last
    for leave in (lambda: site.tap("Close"), site.page.go_back):
        site.afresh()
        example.click()
        expect(site.button("Keep")).to_be_in_viewport()
        expect(example).not_to_be_in_viewport()
        leave()
        expect(site.button("Keep")).to_be_hidden()
        expect(example).to_be_in_viewport()


def test_an_error_opens_the_fold_that_hides_it(site):
    site.open("tools/dungeon/")
    rooms = site.tool.locator("[name=rooms]")
    rooms.evaluate("(box) => { box.value = 500; }")
    site.tap("New dungeon")
    expect(site.error).to_be_in_viewport()


def test_steady_taps_are_not_all_taken_for_one(site):
    site.open("tools/dungeon/")
    new = site.button("New dungeon")
    new.evaluate("(button) => button.scrollIntoView({block: 'center'})")
    double_tap(site, new, 0.3, taps=7)
    assert 2 <= sum(line.startswith("A new dungeon") for line in journal(site)) <= 4


def test_undo_and_redo_stay_under_the_finger_on_a_short_screen(new_site):
    site = new_site(width=375, height=560).open("tools/travel/")
    site.tap(re.compile("^Explore")).tap(re.compile("^Long rest"))
    played = drawn(site.tap(re.compile("^End the long rest")))
    drum(site, site.button("Undo"), 3)
    drum(site, site.button("Redo"), 3)
    assert drawn(site) == played


def test_dice_in_the_text_stay_where_they_were_tapped(new_site):
    site = new_site(width=375, height=560).open("")
    die = site.page.locator(".prose .unbroken [data-roll]").first
    # Wherever in its line it falls.
    for width in range(320, 400, 20):
        site.page.set_viewport_size({"width": width, "height": 560})
        site.page.evaluate("document.querySelector('.rolled')?.remove()")
        place = die.bounding_box()
        die.click()
        expect(site.page.locator(".rolled")).to_be_visible()
        assert die.bounding_box() == pytest.approx(place, abs=1)


@pytest.mark.first_visit
def test_the_card_of_a_first_visit_stays_and_takes_an_early_lock(new_site):
    site = new_site(own_seed=True)
    release = hold_the_engine(site)
    site.page.goto(f"{site.url}tools/run/city-npc/")
    card, lock = site.tool.locator(".block-card"), site.button(re.compile("^Lock")).first
    first = card.inner_text()
    lock.click()
    release()
    expect(lock).to_have_attribute("aria-pressed", "true")
    assert card.inner_text() == first
    site.tap("Undo").reload()
    assert card.inner_text() == first


def test_a_toast_leaves_most_of_the_screen(site):
    site.open("tools/dice/").tap("Roll d20").tap("Undo")
    toast = site.page.locator("#banner-toast")
    toast.evaluate("(toast) => toast.firstChild.append(' And more.'.repeat(500))")
    assert toast.bounding_box()["height"] < 150
