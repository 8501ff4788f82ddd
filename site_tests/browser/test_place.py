"""The reader keeps their place, and has Search and the menu at hand wherever that is."""

import re

import pytest
from playwright.sync_api import expect

from support.tours import go_by_menu


def top_of(element):
    return element.bounding_box()["y"]


@pytest.mark.long
def test_back_and_reload_land_on_the_rule_though_the_tool_above_it_has_grown(site):
    page = site.open("dungeons/").page
    rule = page.locator(".after .rule").nth(2)
    sample = site.tool.bounding_box()["height"]
    site.open("tools/dungeon/#seed=long&rooms=40").tap("Keep")
    site.open("dungeons/")
    assert abs(site.tool.bounding_box()["height"] - sample) > 100
    page.evaluate("history.replaceState({...history.state, theirs: 1}, '')")
    page.mouse.wheel(0, 1)
    rule.evaluate("(rule) => scrollBy(0, rule.getBoundingClientRect().top - 100)")
    for name in ("Search", "Menu"):
        expect(page.get_by_label(name, exact=True)).to_be_in_viewport(ratio=0.9)

    site.button("Search", page).click()
    site.sheet.get_by_role("searchbox").fill("forced march")
    site.sheet.get_by_role("link", name=re.compile("^Rule T7")).click()
    page.wait_for_url("**/travel/#T7")
    assert 48 <= top_of(site.settle().page.locator("#T7")) < 100
    for come_back in (
        page.go_back,
        page.reload,
        lambda: go_by_menu(site, "Glossary").page.go_back(),
    ):
        come_back()
        expect(page.locator('[data-tool="dungeon"][data-live]')).to_be_attached()
        site.ready()
        assert abs(top_of(rule) - 100) < 3
    assert page.evaluate("history.state.theirs") == 1

    site.button("Search", page).click()
    expect(site.sheet.get_by_role("searchbox")).to_have_value("forced march")
    expect(site.sheet.get_by_role("link", name=re.compile("^Rule T7"))).to_be_visible()
