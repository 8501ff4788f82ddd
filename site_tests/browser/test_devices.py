"""What particular devices and hosts need, and a site that moves."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from hexmark_site.bundling.edition_pack import pack_editions
from hexmark_site.site.building import build
from support.altered_sites import altered
from support.books import write_book
from support.site import PATIENCE_MS, served
from support.tours import add_note, journal

MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.0 Safari/605.1"
)
FONT = "Quill[wdth,wght] (é)+1.woff2"


def wait_until_offline(site):
    expect(site.page.locator("html")).to_have_attribute(
        "data-offline", "ready", timeout=PATIENCE_MS
    )


def forgive_failed_requests(site):
    site.problems[:] = [
        each
        for each in site.problems
        if not re.search("Failed to load|Requested|fetching the script", each)
    ]


@pytest.mark.parametrize(("touches", "place"), [(0, "Dock"), (5, "Home Screen")])
def test_a_mac_and_an_ipad_are_told_apart_and_both_are_warned(new_site, touches, place):
    site = new_site(user_agent=MAC)
    site.context.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {touches}}});"
    )
    add_note(site.open("tools/journal/"), "Saved")
    expect(site.page.locator("#banner-safari")).to_contain_text(f"to your {place},")
    assert [each.evaluate("navigator.maxTouchPoints") for each in site.page.workers] == [touches]


def test_attachments_are_served_offline_however_they_are_asked_for(new_site, tmp_path):
    home = f"# Mine\n\n[The face](<{FONT}>)\n"
    files = {"index.md": home, FONT: "0123456789", "_headers": "/*", "_redirects": "/a /b"}
    build(write_book(tmp_path / "book", files), output := tmp_path / "site")
    for unserved in output.glob("_*"):
        unserved.unlink()
    with served(output) as url:
        site = new_site(url, service_workers="allow").open()
        wait_until_offline(site)
    ask = """async ([name, headers]) => {
        const response = await fetch(name, {headers});
        return [response.status, await response.text()];
    }"""
    assert site.page.evaluate(ask, [FONT, {}]) == [200, "0123456789"]
    assert site.page.evaluate(ask, [FONT.replace(",", "%2c"), {"Range": "bytes=2-4"}]) == [
        206,
        "234",
    ]
    forgive_failed_requests(site)


@pytest.mark.long
def test_a_link_that_needs_a_withdrawn_edition_says_so_offline(new_site, built, tmp_path):
    pack = pack_editions({"dungeon-0123abcd": {"withdrawn": True}})
    with served(altered(built, tmp_path / "site", {"editions": pack})) as url:
        site = new_site(url, service_workers="allow").open()
        wait_until_offline(site)
    site.open("tools/dungeon/#seed=oak&v=2&ed=0123abcd")
    expect(site.tool.get_by_role("alert")).to_contain_text("The author has withdrawn")
    forgive_failed_requests(site)


@pytest.mark.long
def test_a_book_that_has_moved_offers_its_campaigns_and_no_other_s(new_site, built, tmp_path):
    host = tmp_path / "host"
    shutil.copytree(built, host / "b")
    shutil.copytree(built, host / "b2")
    with served(host, "/") as url:
        old = new_site(f"{url}b/")
        add_note(old.open("tools/journal/"), "Left behind")
        site = new_site(f"{url}b2/", beside=old)
        old.page.close()
        offer = site.page.get_by_text("This book has moved from /b/")
        site.open("tools/journal/")
        expect(offer).to_be_hidden()

        shutil.rmtree(host / "b")
        title = site.page.evaluate("localStorage['hexmark:/b/:book']")
        site.page.evaluate("""localStorage['hexmark:/b/:book'] = '"Another book"'""")
        site.reload()
        expect(offer).to_be_hidden()

        site.page.evaluate("(title) => localStorage['hexmark:/b/:book'] = title", title)
        site.reload().tap("Copy them here", site.page)
        expect(site.tool).to_contain_text("Left behind")
        assert journal(site.reload()) == ["Left behind"]
        expect(offer).to_be_hidden()
        databases = site.page.evaluate("indexedDB.databases()")
        assert sorted(each["name"] for each in databases) == ["hexmark:/b/", "hexmark:/b2/"]
        forgive_failed_requests(site)


@pytest.mark.long
def test_a_link_outlives_the_page_of_a_block_that_was_never_frozen(new_site, tmp_path):
    page = "# Mine\n\n/// generator | Omen\n- Sign: [[one of crow, bell]] of d100 years\n///\n"
    build(write_book(tmp_path / "book", {"index.md": page}), tmp_path / "site")
    with served(tmp_path / "site") as url:
        site = new_site(url).open("tools/run/omen/")
        sign, link = re.search(r"\w+ of \d+ years", site.tool.inner_text())[0], site.share()
        site.page.close()
        build(write_book(tmp_path / "book", {"index.md": "# Mine\n"}), tmp_path / "site")
        reader = new_site(url).open(link)
        expect(reader.tool).to_contain_text(sign)
        expect(reader.button("Keep")).to_be_visible()
        forgive_failed_requests(reader)
