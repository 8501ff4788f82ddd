import json

import pytest
from playwright.sync_api import expect

from support.commands import hexmark
from support.tours import drawn, go_by_menu, journal


def rooms(site):
    return site.tool.locator(".map [data-room]").count()


@pytest.mark.long
def test_a_link_shows_the_same_in_a_profile_with_other_settings_and_changes_nothing_until_kept(
    new_site,
):
    sender = new_site(permissions=["clipboard-read", "clipboard-write"]).open("tools/dungeon/")
    sender.context.add_init_script("navigator.share = async (what) => { window.sent = what.url; };")
    sender.reload().tap("New dungeon").tap("Share").tap("This dungeon", sender.sheet)
    expect(sender.sheet.get_by_role("img", name="QR code of the link")).to_be_visible()
    sender.check_accessibility()
    sender.tap("Copy link", sender.sheet).tap("Send…", sender.sheet)
    link = sender.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{sender.url}tools/dungeon/#k=")
    assert sender.page.evaluate("window.sent") == link
    sent = sender.tool.locator(".map").inner_html()

    reader = new_site(locale="de-DE", color_scheme="dark").open(
        "tools/dungeon/#seed=mine&rooms=3&every_door=1"
    )
    reader.tap("Keep").real_dice()
    assert reader.page.url == f"{reader.url}tools/dungeon/"
    mine = drawn(reader)
    reader.open("").open(link)
    assert reader.tool.locator(".map").inner_html() == sent
    reader.check_accessibility()
    assert drawn(reader.tap("Close")) == mine
    assert journal(reader)[0].startswith("Kept from a link: ")

    reader.page.get_by_label("Menu", exact=True).click()
    reader.tap("Open a link", reader.page)
    reader.fill("Paste a link", "https://example.org/", reader.sheet).tap("Open", reader.sheet)
    expect(reader.error).to_contain_text("not a whole link")
    reader.check_accessibility()
    elsewhere = link.replace(sender.url, "https://example.org/theirs/")
    reader.fill("Paste a link", f"try this: <{elsewhere}>", reader.sheet).tap("Open", reader.sheet)
    reader.tap("Keep")
    assert (
        reader.reload()
        .tool.locator(".map [data-seed], .map[data-seed]")
        .first.get_attribute("data-seed")
        in link
    )
    assert drawn(reader.tap("Undo")) == mine

    reader.afresh().page.get_by_label("Menu", exact=True).click()
    card = "Meet https://example.org/tools/run/city-npc/#seed=oak."
    reader.tap("Open a link", reader.page).fill("Paste a link", card, reader.sheet)
    reader.tap("Open", reader.sheet).page.wait_for_url("**/tools/run/city-npc/#seed=oak")

    reader.open(link[:-9])
    expect(reader.tool.get_by_role("alert")).to_contain_text("cut short or changed")
    assert rooms(reader) == 0
    reader.check_accessibility()
    assert drawn(reader.tap("Back to my campaign")) == mine


def test_a_typed_link_is_the_command_s_dungeon_and_a_lost_edition_is_owned_up_to(site):
    expected = json.loads(hexmark("dungeon", "--seed", "ember", "--rooms", "8", "--json").out)
    site.open("tools/dungeon/#seed=ember&rooms=8")
    assert rooms(site) == len(expected["rooms"])
    expect(site.tool.get_by_text("may differ")).to_be_hidden()
    site.open("tools/dungeon/#seed=ember&rooms=8&ed=00000000")
    expect(site.tool.get_by_text("may differ")).to_be_visible()
    site.page.go_back()
    expect(site.tool.get_by_text("may differ")).to_be_hidden()


def test_try_it_loads_an_example_beside_it_and_spares_the_campaign(new_site):
    site = new_site(width=1280, height=800).open("marks/")
    mine = drawn(site)
    site.page.locator('a[data-try][href*="faces=1,2"]').click()
    expect(site.result).to_contain_text("HP rises by 1 to 4")
    expect(site.result).to_be_in_viewport()
    assert site.page.url == f"{site.url}marks/"
    assert drawn(site.settle().tap("Close")) == mine
    expect(go_by_menu(site, "Journal").tool.locator(".entry-text")).to_have_count(0)
