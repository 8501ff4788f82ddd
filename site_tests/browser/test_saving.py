"""Nothing that is played is lost."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.faults import fail, in_worker
from support.monkey import MARKUP
from support.tours import FIRST_TAPS, add_note, drawn, go_by_menu, journal

RAISE_HP = re.compile("^Raise.* HP")
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def hp(site):
    return site.tool.get_by_label("HP", exact=True).first


@pytest.mark.long
def test_every_tool_is_as_it_was_after_a_reload_and_in_a_restored_backup(site, new_site, tmp_path):
    site.open("")
    for tool, button in FIRST_TAPS.items():
        sample = drawn(go_by_menu(site, tool.title()))
        site.tap(button)
        assert drawn(site) != sample
        expect(site.tool.locator(".result, [data-result], .map").first).to_be_in_viewport()
    played = {tool: drawn(go_by_menu(site, tool.title())) for tool in FIRST_TAPS}
    add_note(go_by_menu(site, "Journal"), MARKUP)
    lines = journal(site)
    assert lines[0] == MARKUP
    site.check_accessibility()
    assert {tool: drawn(go_by_menu(site, tool.title())) for tool in FIRST_TAPS} == played

    go_by_menu(site, "Campaigns").fill("Name", MARKUP).tap("Rename")
    name, content = site.download("Back up everything")
    (tmp_path / name).write_bytes(content)
    (tmp_path / "cut.json").write_bytes(content[:-50])
    other = new_site().open("tools/campaigns/")
    other.tool.get_by_label("Backup file").set_input_files(tmp_path / "cut.json")
    expect(other.error).to_contain_text("cut short")
    other.tool.get_by_label("Backup file").set_input_files(tmp_path / name)
    expect(other.tool.get_by_role("heading", name=f"{MARKUP} Open now")).to_be_visible()
    other.check_accessibility()
    assert {tool: drawn(go_by_menu(other, tool.title())) for tool in FIRST_TAPS} == played
    assert journal(other) == lines
    other.fill("Search the journal", "ONERROR")
    expect(other.tool.locator(".entry-text")).to_have_text([MARKUP])
    assert rb"\<img src=x" in other.download("Export as Markdown")[1]


def test_a_page_closed_straight_after_an_action_loses_nothing_and_the_app_reopens_there(
    site, new_site
):
    site.open("tools/rest/").button(RAISE_HP).click()
    expect(hp(site)).to_have_value("4")
    site.page.close()
    again = new_site(beside=site)
    again.page.goto(f"{site.url}?resume", wait_until="commit")
    again.page.wait_for_url(f"{site.url}tools/rest/")
    expect(hp(again.ready())).to_have_value("4")
    expect(hp(again.tap("Undo"))).to_have_value("3")
    expect(hp(again.reload().tap("Redo"))).to_have_value("4")


def test_two_tabs_keep_in_step_and_never_overwrite_each_other(site, new_site):
    one, two = site.open("tools/rest/"), new_site(beside=site).open("tools/rest/")
    one.tap(RAISE_HP)
    expect(hp(two)).to_have_value("4")
    two.settle().tap(RAISE_HP)
    expect(hp(one)).to_have_value("5")

    # As when a phone has frozen the second tab, and it hears nothing.
    in_worker(one, "BroadcastChannel.prototype.postMessage = () => {}; 0")
    one.settle().tap(RAISE_HP).tap(RAISE_HP)
    two.tap(re.compile("^Lower.* HP"))
    expect(two.page.get_by_role("alert")).to_contain_text("Another tab changed this campaign first")
    expect(hp(two)).to_have_value("7")
    expect(hp(two.settle().tap(RAISE_HP))).to_have_value("8")
    assert len(journal(one)) == 5


@pytest.mark.long
def test_a_refused_write_is_shown_offers_a_download_and_is_made_good_later(site):
    site.open("tools/rest/").tap(RAISE_HP)
    fail(site, "full")
    site.tap(RAISE_HP).tap(RAISE_HP)
    expect(site.page.get_by_role("alert")).to_contain_text(
        "Not saved: this device is out of space."
    )
    expect(hp(site)).to_have_value("6")
    site.check_accessibility()
    (rescued,) = json.loads(site.download("Download campaign", site.page)[1])["campaigns"]
    assert len(rescued["journal"]) == 3

    fail(site)
    site.tap(RAISE_HP)
    expect(site.page.get_by_role("alert")).to_be_hidden()
    expect(hp(site.reload())).to_have_value("7")
    assert len(journal(site)) == 4


def test_with_no_storage_at_all_play_goes_on_and_can_be_downloaded(site):
    def without_storage(route):
        refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
        response = route.fetch()
        route.fulfill(response=response, body=f"{refuse};{response.text()}")

    site.context.route("**/worker-*.js", without_storage)
    site.open("tools/rest/").tap(RAISE_HP)
    expect(site.page.get_by_role("alert")).to_contain_text("refusing to store it")
    expect(hp(site.tap("Undo"))).to_have_value("3")
    assert (
        len(json.loads(site.download("Download campaign", site.page)[1])["campaigns"][0]["journal"])
        == 2
    )


def test_campaigns_are_started_switched_deleted_and_brought_back(site):
    site.open("tools/rest/").tap(RAISE_HP)
    go_by_menu(site, "Campaigns").tap("Start")
    expect(site.error).to_have_text("Fill this in.")
    site.fill("Name of the new campaign", "Sunday").tap("Start")
    expect(hp(go_by_menu(site, "Rest").reload())).to_have_value("3")
    go_by_menu(site, "Campaigns")
    site.tap("Delete", site.tool.get_by_role("region", name="My campaign"))
    site.check_accessibility()
    site.tap("Bring back")
    site.tap("Delete", site.tool.get_by_role("region", name="Sunday")).tap(
        "Erase for good"
    ).confirm()
    expect(site.tool.get_by_role("region")).to_have_count(1)
    expect(hp(go_by_menu(site, "Rest"))).to_have_value("4")


def test_a_damaged_save_is_named_and_can_be_downloaded(site):
    site.open("tools/rest/").tap(RAISE_HP)
    site.page.evaluate("""async () => {
        const [{name}] = await indexedDB.databases();
        const database = await new Promise((done) => {
            indexedDB.open(name).onsuccess = (opened) => done(opened.target.result);
        });
        const change = database.transaction("records", "readwrite");
        change.objectStore("records")
            .put({campaign: "first", key: "slice/marks", text: '{"state": {"cut'});
        await new Promise((done) => { change.oncomplete = done; });
    }""")
    expect(site.reload().tool.get_by_role("alert")).to_contain_text("marks save is damaged")
    site.check_accessibility()
    assert rb"{\"state\": {\"cut" in site.download("Download this campaign")[1]


@pytest.mark.long
def test_an_iphone_is_told_once_and_storage_is_asked_to_last(new_site):
    site = new_site(user_agent=IPHONE)
    site.context.add_init_script(
        "navigator.storage.persist = async () => { window.asked = true; };"
    )
    advice = site.page.get_by_text("Safari may erase")
    expect(advice).to_be_hidden()
    site.open("tools/rest/").tap(RAISE_HP)
    expect(advice).to_be_visible()
    assert site.page.evaluate("window.asked")
    site.reload().tap(RAISE_HP)
    expect(advice).to_be_hidden()


def test_focus_and_half_typed_text_survive_an_update(site):
    site.open("tools/travel/").tap("Party").tap(re.compile("^Sorrel"))
    site.fill("New member's name", "Bra").button("Raise Sorrel Rot").focus()
    site.page.keyboard.press("Enter")
    expect(site.page.locator("#announcer")).to_contain_text("Sorrel, Rot: 0 to 1.")
    expect(site.settle().button("Raise Sorrel Rot")).to_be_focused()
    expect(site.tool.get_by_label("New member's name")).to_have_value("Bra")
