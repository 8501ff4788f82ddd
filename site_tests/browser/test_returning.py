"""A returning reader: the tool is painted before the engine, which starts from a snapshot."""

import re

import pytest
from playwright.sync_api import expect

from support.altered_sites import altered, asset
from support.faults import fail, hold_the_engine
from support.site import served
from support.tours import FIRST_TAPS, add_note, drawn, go_by_menu

RAISE_HP = re.compile("^Raise.* HP")
SNAPSHOT = """async () => {
    for await (const file of (await navigator.storage.getDirectory()).values()) return file;
}"""


def hp(site):
    return site.tool.get_by_label("HP", exact=True).first


def test_the_save_is_painted_and_takes_taps_but_never_when_it_is_stale(site, new_site):
    site.open("tools/rest/").tap(RAISE_HP)
    release = hold_the_engine(site)
    site.page.reload()
    expect(hp(site)).to_be_visible()
    expect(hp(site)).to_have_value("4")
    site.button(RAISE_HP).click()
    release()
    expect(hp(site)).to_have_value("5")

    # Marks changes the same sheets, and draws no Rest.
    go_by_menu(site, "Marks").tap(FIRST_TAPS["marks"])
    release = hold_the_engine(site)
    site.page.goto(f"{site.url}tools/rest/")
    site.page.wait_for_timeout(500)
    expect(site.tool.locator(".tool-body")).to_be_hidden()
    release()


@pytest.mark.long
def test_a_players_tab_is_never_painted_with_the_gm_s_view(site, new_site):
    gm = site.open("tools/dungeon/").tap("New dungeon")
    players = new_site(beside=gm).open("tools/dungeon/").tap("Players’ map")
    seen = drawn(players)
    # No other tab finds a setting gone while it is being written again.
    players.page.evaluate("""() => {
        self.gone = [];
        addEventListener("storage", ({key, newValue}) => newValue ?? gone.push(key));
    }""")
    gm.reload()
    assert players.page.evaluate("gone.filter((key) => key in localStorage)") == []
    release = hold_the_engine(players)
    players.page.reload()
    players.page.wait_for_selector("[data-painted]")
    assert drawn(players) == seen != drawn(gm)
    release()
    assert drawn(players) == seen


def wait_for_snapshot(site):
    for _ in range(300):
        if site.page.evaluate("Object.values(localStorage).some((v) => /.ready.:true/.test(v))"):
            return
        site.page.wait_for_timeout(200)
    raise AssertionError("No snapshot was made.")


def started(site):
    return site.reload().page.locator("html").get_attribute("data-started")


@pytest.mark.long
def test_the_snapshot_holds_no_campaign_and_gives_way_to_damage_and_to_saves(new_site):
    site = new_site(on_disk=True, service_workers="allow").open("tools/journal/")
    add_note(site, "Quokka-secret")
    wait_for_snapshot(site)
    holds = f"""async (text) => {{
        const file = await (await ({SNAPSHOT})()).getFile();
        return (await file.text()).includes(text);
    }}"""
    assert site.page.evaluate(holds, "hexmark.host.playing")
    assert not site.page.evaluate(holds, "Quokka-secret")

    # Tabs that start together take turns with it.
    others = [new_site(beside=site) for _ in range(2)]
    for other in others:
        other.page.goto(site.url, wait_until="commit")
    for other in others:
        assert other.ready().page.locator("html").get_attribute("data-started") == "from-snapshot"
        other.page.close()

    site.context.set_offline(True)
    assert started(site) == "from-snapshot"
    expect(site.tool.locator(".entry-text")).to_have_text(["Quokka-secret"])
    for tool, button in FIRST_TAPS.items():
        before = drawn(go_by_menu(site, tool.title()))
        assert drawn(site.tap(button)) != before

    site.page.evaluate(f"""async () => {{
        const found = await ({SNAPSHOT})();
        const whole = await (await found.getFile()).arrayBuffer();
        const writer = await found.createWritable();
        await writer.write(new Uint8Array(whole).fill(0xAB, 3_000_000));
        await writer.close();
    }}""")
    assert started(site) == "afresh"
    site.problems.clear()
    expect(site.page.get_by_role("alert")).to_be_hidden()

    wait_for_snapshot(site)
    fail(site, "full")
    go_by_menu(site, "Rest").tap(RAISE_HP)
    assert site.page.evaluate(SNAPSHOT) is None


@pytest.mark.long
def test_a_snapshot_of_a_memory_that_had_grown_is_restored(new_site, built, tmp_path):
    """As that of a large book has."""
    warm = b"warm_up(handle)"
    worker = (
        asset(built, "worker").read_bytes().replace(warm, warm + b"; more = bytearray(3 << 23)")
    )
    with served(altered(built, tmp_path / "site", {"worker": worker})) as url:
        site = new_site(url=url, on_disk=True, service_workers="allow").open("tools/rest/")
        wait_for_snapshot(site)
        assert (
            site.page.evaluate(f"async () => (await (await ({SNAPSHOT})()).getFile()).size") > 55e6
        )
        assert started(site) == "from-snapshot"
        expect(hp(site.tap(RAISE_HP))).to_have_value("4")
