"""Storage never lies, however it fails."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.faults import fail, kill_worker, start_with, wake
from support.tours import go_by_menu, journal

RAISE_HP, LOWER_HP = re.compile("^Raise.* HP"), re.compile("^Lower.* HP")


def hp(site):
    return site.tool.get_by_label("HP", exact=True).first


def banner(site, name):
    return site.page.locator(f"#banner-{name}")


def rescued(site):
    campaigns = json.loads(site.download("Download campaign", site.page)[1])["campaigns"]
    return {each["name"]: len(each["journal"]) for each in campaigns}


def test_a_failed_read_never_shows_the_sample_or_stops_the_engine(site):
    site.open("tools/rest/").tap(RAISE_HP)
    for fault in ("aborting", "lost"):
        fail(site, fault)
        wake(site)
        expect(hp(site.tap("Journal"))).to_have_value("4")
    start_with(site, "lost")
    expect(site.reload().tool.get_by_role("alert")).to_contain_text("could not read your saved")
    site.check_accessibility()
    fail(site)
    expect(hp(site.tap("Try again"))).to_have_value("4")


@pytest.mark.long
def test_unsaved_play_outlives_the_worker_and_a_reload(site, new_site, tmp_path):
    site.open("tools/rest/").tap(RAISE_HP)
    fail(site, "full")
    site.tap(RAISE_HP).tap(RAISE_HP)
    kill_worker(site)
    expect(banner(site, "engine")).not_to_contain_text("safe")
    name, content = site.download("Download campaign", site.page)
    (tmp_path / name).write_bytes(content)

    start_with(site, "full")
    site.tap("Retry", site.page).ready()
    assert rescued(site) == {"My campaign": 3}
    site.page.on("dialog", lambda leaving: leaving.accept())
    expect(hp(site.reload())).to_have_value("6")
    expect(banner(site, "unsaved")).to_contain_text("out of space")

    go_by_menu(site, "Campaigns").tool.get_by_label("Backup file").set_input_files(tmp_path / name)
    expect(site.error).to_have_text("That was not done, since this device is out of space.")
    expect(site.tool.get_by_role("region")).to_have_count(1)
    fail(site)
    wake(site)
    expect(banner(site, "unsaved")).to_be_hidden()
    site.tool.get_by_label("Backup file").set_input_files(tmp_path / name)
    expect(site.tool.get_by_role("heading", name="My campaign (copy) Open now")).to_be_visible()
    expect(hp(go_by_menu(site, "Rest"))).to_have_value("6")


@pytest.mark.long
def test_two_histories_are_never_mixed_and_a_deleted_campaign_is_owned_up_to(site, new_site):
    one = site.open("tools/rest/").tap(RAISE_HP)
    two = new_site(beside=site).open("tools/rest/")
    fail(one, "full")
    one.tap(RAISE_HP).tap(RAISE_HP)
    two.tap(LOWER_HP)
    expect(banner(one, "split")).to_contain_text("a campaign of its own, My campaign (copy)")
    expect(one.tool.locator(".tool-title")).to_contain_text("My campaign (copy)")

    # Play that is held in one campaign is still rescued from another.
    go_by_menu(one.tap("Dismiss", one.page), "Campaigns").tap("Open")
    expect(hp(go_by_menu(one, "Rest").tap(LOWER_HP))).to_have_value("2")
    assert rescued(one) == {"My campaign (copy)": 3, "My campaign": 3}
    fail(one)
    one.tap(LOWER_HP)
    expect(banner(one, "unsaved")).to_be_hidden()
    expect(hp(two)).to_have_value("1")

    go_by_menu(one, "Campaigns")
    one.tap("Delete", one.tool.get_by_role("region", name="My campaign", exact=True))
    expect(banner(two, "displaced")).to_contain_text(
        "My campaign has been deleted, so My campaign (copy) is open now."
    )
    expect(hp(two)).to_have_value("6")
    assert len(journal(two)) == 3
