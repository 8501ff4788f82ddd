"""What a first link waits for, and what it shows meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from hexmark.host.contract import Share
from hexmark.host.links.fragments import pack
from hexmark.host.links.making import make_link
from hexmark.tools.blocks.playing.saved import Handout
from support.faults import hold_the_engine
from support.tours import go_by_menu

TOOL = "run/oracle"
TITLE = "<b>A</b> & door"
TEXT = "## Ahead\n\n- **Bold *and* more** `1<2`\n- <img src=x> &amp; 'so' \"on\"\n\n> One\n> two"
_STYLES = "[...document.styleSheets].map((each) => each.href)"


def link_to(player, title=TITLE, text=TEXT):
    share = Share("", Handout(title, text))
    return f"tools/{TOOL}/#{make_link(player.tool(TOOL), share, player.book, None)}"


@pytest.mark.parametrize("text", [TEXT, ""], ids=["marked up", "all secret"])
def test_a_link_of_only_text_shows_before_python_just_as_python_will_draw_it(site, player, text):
    release = hold_the_engine(site)
    site.page.goto(site.url + link_to(player, text=text))
    card = site.tool.locator("article")
    expect(card.get_by_role("heading", name=TITLE)).to_be_visible()
    expect(site.page.locator("html")).to_have_attribute("data-engine", "loading")
    early = card.inner_html(), card.bounding_box()
    release()
    assert (card.inner_html(), card.bounding_box()) == early
    expect(card).to_contain_text("<img src=x> &amp; 'so'" if text else "All of this one is secret")


def test_keep_can_be_tapped_before_python_has_come(site, player):
    release = hold_the_engine(site)
    site.page.goto(site.url + link_to(player))
    site.button("Keep").click()
    release()
    expect(site.button("Keep")).to_be_hidden()
    expect(site.reload().tool.get_by_role("heading", name=TITLE)).to_be_visible()


@pytest.mark.parametrize(
    "shown",
    [["", "script", "1", "/script"], ["", "p onclick=1"], ["", "em"] * 50, "<p>", None],
    ids=["script", "attribute", "deep", "no list", "from 1.1.0"],
)
def test_what_the_engine_would_not_have_written_is_left_to_the_engine(site, shown):
    data = {"title": "Door", "text": "Plain"} | ({"shown": shown} if shown else {})
    release = hold_the_engine(site)
    site.page.goto(f"{site.url}tools/{TOOL}/#kind=players&v={2 if shown else 1}&data={pack(data)}")
    release()
    expect(site.tool.locator("article")).to_have_text("DoorPlain")
    assert site.tool.get_attribute("data-painted") is None


@pytest.mark.first_visit
def test_a_page_without_blocks_or_maps_fetches_none_of_them_until_its_link_is_shown(new_site):
    site, held = new_site(), []
    site.context.route(re.compile("/(chapter-(?!dungeon)|site-)"), lambda route: held.append(route))
    site.open("tools/dungeon/#seed=ember&rooms=8")
    expect(site.tool.locator("[data-seed=ember]")).to_be_visible()
    styles = site.page.evaluate("[...document.styleSheets[0].cssRules].map((r) => r.cssText) + ''")
    assert ".tool-bar" in styles
    assert re.findall(r"\.(?:pc|maps|atlas|workshop|block-card)\b", styles) == []
    assert site.page.evaluate("'hexmarkLanguage' in window") is False
    while not held:
        site.page.wait_for_timeout(20)
    (whole,) = held
    assert "/site-" in whole.request.url
    whole.continue_()
    site.context.unroute_all()
    go_by_menu(site, "Workshop")
    assert ["/site-" in each for each in site.page.evaluate(_STYLES)] == [True]
