"""Before the engine is ready, and when it cannot start."""

import lzma
import re

import pytest
from playwright.sync_api import expect

from hexmark_site.paths import STATIC
from support.faults import WASM, hold_the_engine
from support.tours import go_by_menu

pytestmark = pytest.mark.first_visit


def test_a_first_visit_shows_the_sample_and_queues_taps_but_a_save_is_never_shown_as_the_sample(
    site,
):
    release = hold_the_engine(site)
    site.page.goto(f"{site.url}tools/rest/")
    expect(site.page.get_by_role("progressbar")).to_be_visible()
    expect(site.page.locator("html")).to_have_attribute("data-engine", "loading")
    for _ in range(2):
        site.button(re.compile("^Raise.* HP")).click()
    release()
    expect(site.tool.get_by_label("HP", exact=True).first).to_have_value("5")
    expect(site.page.get_by_role("progressbar")).to_be_hidden()

    release = hold_the_engine(site)
    site.page.goto(f"{site.url}marks/")
    expect(site.tool).to_be_visible()
    expect(site.tool.locator(".tool-body")).to_be_hidden()
    release()
    expect(site.tool.get_by_label("HP", exact=True).first).to_have_value("5")


@pytest.mark.parametrize(
    ("file", "response"),
    [
        pytest.param(
            WASM,
            {"body": b"\0asm broken", "content_type": "application/wasm"},
            marks=pytest.mark.long,
        ),
        (WASM, {"body": lzma.compress(bytes(range(256)) * 99, check=lzma.CHECK_CRC32)[:200]}),
        ("**/library-*.bin", {"body": b"broken"}),
        pytest.param("**/engine-*.bin", {"status": 503}, marks=pytest.mark.long),
    ],
    ids=["corrupt", "cut short", "damaged", "missing"],
)
def test_a_failed_start_says_so_and_can_be_retried(site, file, response):
    site.context.route(file, lambda route: route.fulfill(**response))
    site.page.goto(f"{site.url}marks/")
    expect(site.page.get_by_role("alert")).to_contain_text("The tools could not start.")
    expect(site.page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(site.page.locator(".rule:has(#M2)")).to_be_visible()
    site.check_accessibility()
    site.context.unroute(file)
    site.button("Retry", site.page).click()
    site.ready().problems.clear()
    site.real_dice().tap(re.compile("^Rest roll"), dice=[1, 2])
    expect(site.tool.get_by_label("HP", exact=True).first).to_have_value("4")


def test_the_policy_stops_any_script_that_is_not_the_site_s_own(site):
    site.open("")
    site.page.evaluate("""() => {
        const script = Object.assign(document.createElement("script"), {text: "window.ran = 1"});
        document.body.append(script);
    }""")
    assert site.page.evaluate("window.ran") is None
    assert "Content Security Policy" in site.problems.pop()


def test_an_old_browser_is_told_so_and_can_read(site):
    site.context.add_init_script("delete window.DecompressionStream")
    site.page.goto(f"{site.url}marks/")
    expect(site.page.get_by_text("This browser is too old")).to_be_in_viewport()
    expect(site.page.locator("#M2")).to_be_visible()
    expect(site.tool).to_be_hidden()
    assert site.page.workers == []
    site.problems.remove("This browser is too old for the tools.")


def test_no_script_uses_what_firefox_115_lacks():
    lacking = r":has\(|\.aria[A-Z]\w+|\.(?:withResolvers|groupBy|isWellFormed)\(|AbortSignal\.any"
    for script in (STATIC / "js").rglob("*.js"):
        assert re.findall(lacking, script.read_text(encoding="utf-8")) == [], script


def test_a_first_link_waits_for_no_other_chapter_and_those_come_when_they_can(new_site):
    site = new_site(warming=True)
    others = re.compile("chapter-(?!dungeon)")
    site.context.route(others, lambda route: route.abort())
    site.open("tools/dungeon/#seed=ember&rooms=8")
    expect(site.tool.locator("[data-seed=ember]")).to_be_visible()
    expect(go_by_menu(site, "Rest").error).to_contain_text("did not download")
    site.context.unroute(others)
    go_by_menu(go_by_menu(site, "Dice"), "Rest")
    site.real_dice().tap(re.compile("^Rest roll"), dice=[1, 2])
    expect(site.tool.get_by_label("HP", exact=True).first).to_have_value("4")
    site.problems.clear()
