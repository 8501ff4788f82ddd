"""Generators, calculators and trackers at phone width, and a workshop link that needs no signal."""

import re

import pytest
from playwright.sync_api import expect

from support.site import PATIENCE_MS, served

PAGE = """\
/// generator | Fish stall
- Catch: [[Catch]]
- Price: {{Cacth.Weight * 2}}
///

## Catch

| d4 | Fish | Weight |
|---|---|---|
| 1 | perch | 1 |
| 2 | eel | 2 |
| 3 | pike | 9 |
| 4 | boot | 3 |
"""


def part(site, name):
    return site.tool.locator(f'[data-part="{name}"] p')


@pytest.mark.long
def test_a_generator_written_on_a_phone_opens_offline_in_a_fresh_profile(new_site, built):
    with served(built) as url:
        gm = new_site(url).open("tools/workshop/").tap(re.compile("^New generator"))
        editor = gm.tool.get_by_role("textbox")
        editor.fill(PAGE)
        expect(gm.tool.locator(".workshop-faults")).to_contain_text("Did you mean Catch?")
        expect(gm.tool.locator(".workshop-text .bad")).to_contain_text("- Price")
        gm.check_accessibility()
        editor.fill(PAGE.replace("Cacth", "Catch"))
        expect(gm.tool.locator(".workshop-glance")).to_contain_text("Price")

        editor.evaluate("(box) => box.setSelectionRange(50, 50)")
        gm.tap("Quote")
        gm.page.keyboard.type("Fresh ")
        gm.tap("Name ▾").tap("Catch")
        expect(editor).to_have_value(re.compile(r"\* 2\}\}\n> Fresh \{\{Catch\}\}\n///"))
        gm.tap("Twenty samples")
        expect(gm.tool.locator(".workshop-samples li")).to_have_count(20)
        # Nothing has been saved yet, and still nothing is lost.
        gm.page.close()
        gm = new_site(url, beside=gm).open("tools/workshop/")
        expect(gm.tool.get_by_role("textbox")).to_have_value(re.compile("> Fresh"))

        gm.tap("Save").real_dice().tap("New card", dice=[3])
        expect(gm.tool.locator(".block-quote")).to_have_text("Fresh pike")
        gm.check_accessibility()
        link = gm.share("As it stands")

        friend = new_site(url, on_disk=True, service_workers="allow").open("credits/")
        offline = friend.page.locator("html")
        expect(offline).to_have_attribute("data-offline", "ready", timeout=PATIENCE_MS)
        gm.context.close()

    friend.open(link)
    expect(part(friend, "Price")).to_have_text("18")
    friend.tap("Keep").reload().real_dice().tap("Roll Catch again", dice=[2])
    expect(part(friend, "Price")).to_have_text("4")
    friend.problems[:] = [each for each in friend.problems if "ERR_" not in each]


@pytest.mark.long
def test_the_house_tools_by_thumb(site):
    site.context.grant_permissions(["clipboard-read", "clipboard-write"])
    site.open("city/house-tools/").tap("Write over Name").fill("Name", "Ida Ash").tap("Write it")
    site.tap("New card").tap("More").tap("How this works").tap("More")
    expect(part(site, "Name")).to_have_text("Ida Ash")
    site.check_accessibility()
    site.tap("Copy Markdown", site.tool.get_by_role("group", name="For players"))
    copied = site.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("**Ida Ash** is a") and "want" not in copied.lower()

    site.tool.get_by_role("link", name="Make my own version").click()
    expect(site.tool.get_by_role("textbox")).to_have_value(
        re.compile(r"^/// generator \| My city NPC")
    )
    site.settle().tap("Save").tap("Make ten")
    expect(site.tool.locator(".block-many > li")).to_have_count(10)

    site.button("Search", site.page).click()
    site.sheet.get_by_role("searchbox").fill("woodland trav")
    site.tap(re.compile("^Roll Woodland traveller"), site.sheet)
    expect(site.sheet.locator(".found-result").first).to_contain_text("on the way to")

    site.open("guide/generators/").tap("Names", site.page)
    name = site.page.locator(".rolled .entry-text").inner_text().removeprefix("Names: ")
    site.page.get_by_role("link", name="Open the card").click()
    expect(site.tool.locator(".block-quote")).to_have_text(name)

    site.open("tools/oracle/").tool.get_by_label("It seems").select_option("Likely")
    expect(site.tool.get_by_role("row", name=re.compile(r"^Yes 50"))).to_be_visible()
    site.check_accessibility()
    site.open("tools/clocks/").tap(re.compile("^Fill")).tap(re.compile("^Fill")).reload()
    expect(site.tool.locator(".filled")).to_have_count(2)
    site.check_accessibility()
    site.open("tools/fight/").tap("Add").fill("Who, and how many", "Foe").tap("Add “Foe”")
    site.tap("Done").tap(re.compile(r"^\d+ Foe")).tap("Hurt: Foe").fill("Damage", 4).tap("Hurt")
    expect(site.tool.get_by_label("Foe HP", exact=True)).to_have_value("6")
    site.check_accessibility()
