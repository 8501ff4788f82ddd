"""The travel tool, played by its visible controls."""

import re

import pytest
from playwright.sync_api import expect

from support.travel import HIT, QUIET

MARKUP = "<img src=x onerror=alert(1)>"
WORLD = "tools/travel/#seed=ember"


def starting(words):
    return re.compile(f"^{re.escape(words)}")


def sheet_of(site, name):
    """Health, Magic, Pool, Rot and cards, from the table of the party."""
    return site.tool.get_by_role("row", name=starting(name)).get_by_role("cell")


def set_number(site, label, value):
    site.fill(label, value)
    site.tool.get_by_label(label, exact=True).press("Enter")
    site.settle()


def choose(site, label, option):
    site.tool.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    site.settle()


def unfold(site, title):
    site.tool.get_by_text(title, exact=True).click()


def sleep(site, *night):
    site.tap(starting("Long rest"), dice=night or [QUIET] * 4)
    site.check_accessibility()
    site.tap(starting("End the long rest"), dice=[1, 1])


def test_three_days_on_the_road(site):
    site.open(WORLD).tap("Keep").tap(starting("Pike"))
    site.tap("Remove from the party").tap(starting("Tansy"))
    set_number(site, "Tansy Rot", 5)
    set_number(site, "Tansy Health", 9)
    expect(site.error).to_have_text("For Tansy, Health runs from 0 to 3.")
    site.tap(starting("Sorrel")).tap("Raise Sorrel Rot").tap("Raise Sorrel Rot")
    unfold(site, "Add an injury")
    site.fill("Injury", MARKUP).fill("Severity", 2).tap("Add the injury")
    site.check_accessibility()
    site.tap("Set-up").tap("Lower Supply").tap("Journey").real_dice()

    # Day 1: all four actions, then two forced marches.
    site.tap("Move east: unknown", dice=[QUIET])
    site.tap("Roll Rot damage", dice=["rot", "sun", "sun", "sun"])
    expect(sheet_of(site, "Sorrel")).to_have_text(["3/4", "3", "3", "2", "2"])
    site.tap(starting("Scout"), dice=[4, 4, 3, 3, 1, 1, 4, QUIET])
    expect(site.result).to_contain_text("succeeds: Bramwell 11, Sorrel 11, Tansy 6 against 11")
    expect(site.tool.locator(".travel-land use")).to_have_count(19)
    site.tap(starting("Explore"), dice=[HIT, 3, 3, 3])
    meeting = site.tool.get_by_role("region", name="Meeting 1")
    expect(meeting).to_contain_text("Friendly")
    expect(meeting.locator(".die b")).to_have_text(["1", "3", "3", "3"])
    expect(meeting.locator("[data-result]")).to_be_in_viewport()
    expect(site.result).not_to_contain_text("Meeting")
    site.check_accessibility()
    site.tap(starting("Short rest"), dice=[QUIET])
    expect(site.stat("AP")).to_have_text("0 of 4")
    expect(site.stat("Day 1")).to_have_text("16:00")

    site.tap(starting("Move east"), dice=["moon"])
    choose(site, "Symbol 1", "Sun")
    expect(site.button(starting("Tansy"))).to_contain_text("51.2%")
    expect(site.stat("Anyone goes down")).to_have_text("0%")
    site.check_accessibility()
    site.tap("Roll", dice=["sun", "sun", *["rot"] * 10])
    site.check_accessibility()
    site.tap("Bramwell gives Sorrel a Sun").tap("Bramwell gives Tansy a Sun")
    site.tap("Take the harm and go on", dice=[QUIET])
    expect(site.tool.locator(".travel-vitals td:nth-of-type(1)")).to_have_text(
        ["5/5", "3/4", "3/3"]
    )

    site.tap(starting("Move west"), dice=["sun", "moon"]).tap(starting("Bramwell"))
    site.tap("Burn a Moon card").check_accessibility()
    site.tap("Roll", dice=["wyld", "rot", "rot", "rot", "sun", "sun", *["rot"] * 6])
    site.tap("Take the harm and go on", dice=[QUIET])
    expect(sheet_of(site, "Bramwell")).to_have_text(["5/5", "3", "2", "0", "1"])
    expect(sheet_of(site, "Tansy").first).to_have_text("1/3")

    # A night in the wild, where the fourth watch has nobody in it.
    site.tap(starting("Long rest"), dice=[QUIET, QUIET, QUIET, HIT, 4, 4, 3])
    site.reload()
    expect(site.tool.get_by_role("region", name="Meeting 1")).to_contain_text("Nobody is awake")
    site.tap(starting("End the long rest"), dice=[1, 1])
    expect(site.stat("Day 2")).to_have_text("08:00")
    expect(sheet_of(site, "Bramwell")).to_have_text(["5/5", "3", "3", "0", "2"])
    expect(sheet_of(site, "Sorrel").nth(3)).to_have_text("1")
    expect(site.tool.locator(".travel-vitals .tag")).to_have_text([f"{MARKUP} 2", "Corrupt"])

    # Day 2 ends in a settlement: the injury eases, and the corrupt stay corrupt.
    site.tap(starting("Move west"), dice=[QUIET])
    sleep(site)
    expect(site.tool.locator(".travel-vitals .tag")).to_have_text([f"{MARKUP} 1", "Corrupt"])
    expect(site.tool.locator(".travel-vitals td:nth-of-type(4)")).to_have_text(["0", "0", "5"])
    expect(site.stat("Supply")).to_have_text("0")

    # Day 3 has no Supply to end it.
    site.tap(starting("Long rest"))
    expect(site.sheet).to_contain_text("There is no Supply")
    site.confirm().type_dice(*[QUIET] * 4).tap(starting("End the long rest"), dice=[1, 1])
    expect(site.result).to_contain_text("Day 4 begins with 4 AP. After a hungry night")
    expect(site.tool.locator(".travel-vitals .tag").first).to_have_text(f"{MARKUP} 1")


@pytest.mark.long
def test_travel_dice_and_perils_on_a_small_dark_phone(new_site):
    site = new_site(width=320, color_scheme="dark").open(f"{WORLD}&travel_dice=on").real_dice()
    unfold(site, "Burn cards to sway the Travel Dice")
    choose(site, "Who burns", "Pike")
    choose(site, "Die 1", "Rot")
    site.tap("Roll the Travel Dice", dice=["moon"]).tap(starting("Play a Peril"))
    site.fill("Falls on (a creature or a hex)", MARKUP).check_accessibility()
    site.tap("Play it", dice=[1])
    expect(site.tool.get_by_role("region", name="In effect")).to_contain_text(f"Peril on {MARKUP}")

    site.tap(starting("Explore"), dice=[HIT, 1, 1, 4]).tap("Replace")
    site.tool.get_by_role("textbox", name="What happens").fill(MARKUP)
    site.fill("Disposition", MARKUP).check_accessibility()
    site.tap("Use this").tap("Face it").tap("Burn Moon")
    expect(site.button(starting("Bramwell"))).to_contain_text("51.3%")
    site.button("Roll").click()
    site.roll_the_rest().tap(re.compile("Take the harm|Done"))

    site.tap("Peril").check_accessibility()
    for name in ("Bramwell", "Sorrel", "Tansy"):
        site.tool.get_by_label(name, exact=True).first.uncheck()
    site.fill("Symbols needed", 1).tap(starting("Set the Peril"), dice=["sword"])
    site.tap("Roll", dice=["sun"] * 4).tap("Take the harm")
    expect(site.result).to_contain_text("Pike loses 1 Health.")
    expect(site.result).to_be_in_viewport()

    site.tap("Party").fill("New member's name", MARKUP).tap("Add to the party")
    expect(site.button(starting(MARKUP))).to_be_visible()
    site.tap("Set-up").tap("Encounter chances")
    expect(sheet_of(site, "Explore")).to_have_text(["66.7%", "72.2%"])
    site.tool.get_by_label("Switch the map off and use my own").check()
    site.settle().check_accessibility()
    site.tap("Journey").tap("Move into Marsh", dice=[HIT, 4, 4, 1])
    expect(site.tool.get_by_role("region", name="Meeting 1")).to_contain_text("otter")
    site.check_accessibility()


@pytest.mark.long
def test_the_map_for_the_gm_and_for_the_players(new_site):
    site = new_site(width=1280, height=800).open("tools/travel/")
    site.tap("Set-up").fill("Seed", MARKUP).tap("Start a new world").confirm()
    expect(site.tool.locator("[data-seed]")).to_have_attribute("data-seed", MARKUP)
    site.button("Move east: unknown").focus()
    for ap in (3, 2):
        site.page.keyboard.press("Enter")
        expect(site.stat("AP")).to_have_text(f"{ap} of 4")
    site.tool.locator(".travel-land use").first.click()
    expect(site.tool.locator(".travel-route")).to_have_text("10 miles, 2 AP, 1 day, 0 Supply")

    site.tap("Map").tap("Lift the fog")
    expect(site.result).to_have_count(0)
    choose(site, "Terrain", "Blight")
    site.fill("Name", MARKUP).fill("GM's note, hidden from players", f"spy {MARKUP}")
    site.tap("Save the hex").check_accessibility()
    expect(site.tool.get_by_role("region", name="The map in words")).to_contain_text(
        f"{MARKUP} (blight), 2 hexes west"
    )
    assert site.download("PNG")[1].startswith(b"\x89PNG")
    site.tap("Lift the fog")
    for _ in range(16):
        site.tool.locator(".map-frame").press("ArrowRight")
    expect(site.tool.locator(".travel-land use")).to_have_count(3)

    site.tap("Players’ view").check_accessibility()
    name, svg = site.download("SVG")
    assert name.startswith("players-map") and b"spy" not in svg and b"<img" not in svg
    reader = new_site().open(site.share())
    expect(reader.tool.locator(".travel-land use")).to_have_count(3)
    expect(reader.tool.locator("[data-seed]")).to_have_count(0)
    expect(reader.tool).not_to_contain_text("spy")


def test_an_encounter_rolled_out_of_sight_is_told_and_its_button_stays(site):
    site.open(WORLD).real_dice().tap(starting("Long rest"), dice=[QUIET] * 4).real_dice()
    place = site.tap("Roll an encounter").button("Roll an encounter").bounding_box()
    for _ in range(2):
        site.tap("Roll an encounter")
    assert site.button("Roll an encounter").bounding_box()["y"] == pytest.approx(place["y"], abs=2)
    newest = site.tool.locator(".travel-encounter [data-result]").get_attribute("data-reveal")
    expect(site.page.locator(".toast").last).to_contain_text(newest[:30])


def test_a_hex_s_draft_keeps_its_terrain(site):
    site.open(WORLD).tap("Map").tool.get_by_label("Terrain").select_option("marsh")
    expect(site.reload().tool.get_by_label("Terrain")).to_have_value("marsh")
