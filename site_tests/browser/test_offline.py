"""One visit is enough, and a new build is taken whole."""

import json
import re
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from hexmark_site.site.building import build
from hexmark_site.site.serving import SiteHandler
from support.commands import hexmark
from support.rules import ONE_THEME, edited_content
from support.site import PATIENCE_MS, served
from support.tours import FIRST_TAPS, drawn, go_by_menu

SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}});"


def offline_state(site, state):
    expect(site.page.locator("html")).to_have_attribute("data-offline", state, timeout=PATIENCE_MS)


@pytest.fixture
def requested(monkeypatch):
    """Every path that any server is asked for, by pages and service workers alike."""
    paths = []
    monkeypatch.setattr(SiteHandler, "log_request", lambda handler, *_: paths.append(handler.path))
    return paths


@pytest.fixture
def published(built, tmp_path):
    return shutil.copytree(built, tmp_path / "published")


@pytest.mark.long
def test_after_one_visit_everything_works_with_the_server_gone(new_site, built, requested):
    with served(built) as url:
        site = new_site(url, on_disk=True, service_workers="allow").open("credits/")
        offline_state(site, "ready")
        expect(site.page.locator(".site-footer")).to_contain_text("Ready offline.")
        assert sum(path.endswith(".xz") for path in requested) == 1
        devtools = site.context.new_cdp_session(site.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        devtools.send("Network.clearBrowserCache")

    site.open("city/encounters")
    assert site.page.url == f"{url}city/encounters/"
    for tool, button in FIRST_TAPS.items():
        sample = drawn(go_by_menu(site, tool.title()))
        assert drawn(site.tap(button)) != sample
    site.button("Search", site.page).click()
    site.sheet.get_by_role("searchbox").fill("subway")
    site.sheet.get_by_role("link", name=re.compile("^Rule C3")).click()
    expect(site.page.locator("#C3")).to_be_in_viewport()
    site.open("tools/dungeon/#seed=never-seen&rooms=5")
    assert site.download("PNG", site.tool.get_by_role("group", name="For the GM only"))[
        1
    ].startswith(b"\x89PNG")
    expect(
        site.open(site.share("This dungeon")).tool.locator("[data-seed=never-seen]")
    ).to_be_visible()
    offline_state(site, "ready")

    site.page.get_by_text("About this site").click()
    site.tap("Repair this site", site.page).confirm()
    expect(site.page.get_by_role("alert")).to_contain_text("Repair needs a connection")
    assert site.page.goto(f"{url}no/such/page/").status == 404
    expect(site.page.get_by_role("heading")).to_have_text("Off the edge of the map")
    site.problems[:] = [
        each
        for each in site.problems
        if not re.search("Failed to load resource|fetching the script", each)
    ]


@pytest.mark.long
def test_a_new_build_is_offered_taken_whole_and_keeps_saves_and_old_links(
    new_site, published, tmp_path, requested
):
    content = edited_content(
        tmp_path, ONE_THEME | {"credits.md": [("## Privacy", "## Second printing")]}
    )
    assert hexmark("freeze", "--content", content).status == 0

    with ExitStack() as server:
        site = new_site(server.enter_context(served(published)), service_workers="allow")
        site.open("tools/dungeon/").tap("New dungeon")
        site.page.evaluate(
            "caches.open('another-site').then((each) => each.put('/theirs', new Response('kept')))"
        )
        played, link = drawn(site), site.share("This dungeon")
        version = site.page.locator("[data-version]").text_content()
        offline_state(site, "ready")

        build(content, published)
        requested.clear()
        site.reload()
        expect(site.page.get_by_text("A new version of this site is ready.")).to_be_visible(
            timeout=PATIENCE_MS
        )
        assert [path for path in requested if re.search(r"pyodide|\.bin", path)] == []
        server.close()

    # Until it is taken, everything is of the old build, even once the old worker has given way.
    site.button("Later", site.page).click()
    site.page.evaluate(
        """async () => { window.arrived = (await navigator.serviceWorker.ready).waiting }"""
    )
    devtools = site.context.new_cdp_session(site.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.skipWaiting", {"scopeURL": site.url})
    devtools.send("ServiceWorker.stopAllWorkers")
    while site.page.evaluate("arrived.state") != "activated":
        site.page.wait_for_timeout(50)
    site.reload()
    expect(site.page.locator("[data-update-ready]")).not_to_have_attribute("hidden", "")
    expect(site.page.locator("#banner-update")).to_be_hidden()
    site.open("tools/dungeon/#seed=oak&ed=0123abcd")
    expect(site.page.locator("#banner-update")).to_contain_text("Update to see this link.")
    site.tap("Later", site.page)
    expect(
        go_by_menu(site, "Credits and licences").page.get_by_role("heading", name="Privacy")
    ).to_be_visible()
    expect(site.page.locator("[data-version]")).to_have_text(version)
    site.page.get_by_label("Menu", exact=True).click()
    site.button("Update this site", site.page).click()
    expect(site.page.get_by_role("heading", name="Second printing")).to_be_visible()
    expect(site.page.locator("[data-version]")).not_to_have_text(version)
    assert drawn(go_by_menu(site.ready(), "Dungeon")) == played
    expect(site.tap("New dungeon").tool).to_contain_text("A new place")
    site.open(link)
    expect(site.button("Keep")).to_be_visible()
    assert site.settle().tool.locator("h3").first.inner_text() in played
    expect(site.tool).not_to_contain_text(re.compile("A new place|may differ"))
    assert (
        site.page.evaluate("caches.match('/theirs').then((response) => response.text())") == "kept"
    )
    site.problems[:] = [
        each for each in site.problems if not re.search("fetching the script|Failed to load", each)
    ]


@pytest.mark.long
def test_an_interrupted_download_resumes_and_repair_spares_the_saves(
    new_site, published, requested
):
    page = published / "tools/dice/index.html"
    whole = page.read_bytes()
    page.write_bytes(whole + b"<!-- of another build -->")
    with served(published) as url:
        site = new_site(url, service_workers="allow").open("tools/rest/").tap(FIRST_TAPS["rest"])
        played = drawn(site)
        offline_state(site, "interrupted")
        expect(site.page.locator(".site-footer")).to_contain_text("Not ready offline")

        page.write_bytes(whole)
        requested.clear()
        site.page.evaluate("dispatchEvent(new Event('online'))")
        offline_state(site, "ready")
        prefix = urlsplit(url).path
        assert f"{prefix}tools/dice/" in requested
        assert f"{prefix}glossary/" not in requested

        site.page.evaluate("caches.open('another-site')")
        with site.page.expect_event("load"):
            site.afresh().page.get_by_text("About this site").click()
            site.button("Repair this site", site.page).click()
            site.afresh().button("Yes, go ahead", site.sheet).click()
        offline_state(site.ready(), "ready")
        assert f"{prefix}glossary/" in requested
        assert drawn(site) == played
        assert sorted(site.page.evaluate("caches.keys()")) == ["another-site", f"hexmark:{prefix}"]


def test_under_save_data_it_asks_first(new_site, built, requested):
    site = new_site(service_workers="allow")
    site.context.add_init_script(SAVE_DATA)
    site.page.goto(f"{site.url}glossary/")
    offline_state(site, "asking")
    site.check_accessibility()
    assert [path for path in requested if re.search(r"wasm|sw\.js", path)] == []
    size = json.loads((built / "hexmark.json").read_bytes())["download"]
    expect(site.page.locator("#banner-offline")).to_contain_text(f"about {size:g} MB")
    site.button("Download", site.page).click()
    offline_state(site, "ready")


def test_the_screen_is_kept_awake_on_request(site):
    site.context.add_init_script("""navigator.wakeLock.request = async () => {
        window.awake = true;
        return {released: false, release: async () => { window.awake = false; }};
    };""")
    site.page.goto(site.url)
    site.page.get_by_label("Menu", exact=True).click()
    for wanted in (True, False):
        site.afresh().button("Keep the screen awake", site.page).click()
        expect(site.page.locator("[data-site=awake]")).to_have_attribute(
            "aria-pressed", str(wanted).lower()
        )
        assert site.page.evaluate("window.awake") is wanted
