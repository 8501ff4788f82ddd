"""With every label a third longer, nothing is left in English or spills over on a small phone."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import write_book
from support.pseudo_language import Said, english_in, greek_book, pseudo
from support.site import served

# Those that are cut off by their own box, or by the screen with no way to scroll to them.
SPILLING = """() => [
    ...document.querySelectorAll("button:not(.live-dice), summary, label, .tool h2, dt, html"),
  ]
  .filter((each) => each.checkVisibility() && !each.closest(".sr-only, svg"))
  .filter((each) => {
    let scroller = each.parentElement;
    while (scroller && getComputedStyle(scroller).overflowX !== "auto")
      scroller = scroller.parentElement;
    const isCut = each.clientWidth && each.scrollWidth > each.clientWidth + 2;
    return isCut || (!scroller && each.getBoundingClientRect().right > innerWidth + 1);
  })
  .map((each) => `${each.tagName}.${each.className} ${each.textContent.trim().slice(0, 40)}`)"""
UNFOLD = "document.querySelectorAll('main details').forEach((each) => { each.open = true; })"


@pytest.mark.long
def test_a_longer_language_leaves_no_english_and_fits_320_pixels(new_site, tmp_path):
    output = tmp_path / "output"
    checked = build(write_book(tmp_path / "book", greek_book()), output, strict=True)
    english, spilling = {}, {}

    def look(place):
        site.page.evaluate(UNFOLD)
        english[place] = english_in(Said(site.page.content()).texts)
        spilling[place] = site.page.evaluate(SPILLING)

    with served(output) as url:
        site = new_site(url, width=320)
        site.open()
        site.tap("2d6+1", site.page)
        look("home")
        for address in sorted(page.source.url for page in checked.pages if page.tools):
            if address:
                # As a tap on a link would, which keeps the engine running.
                site.page.evaluate(
                    """(href) => document.querySelector("main").appendChild(
                        Object.assign(document.createElement("a"), {href})).click()""",
                    url + address,
                )
                site.page.wait_for_url(url + quote(address))
                site.page.wait_for_selector("[data-tool][data-live]")
                site.settle()
                look(address)

        site.open("tools/dice/").fill(pseudo("Your own dice"), "2d").tap(pseudo("Roll"))
        expect(site.error).to_contain_text(pseudo("It ends early"))
        look("a refusal")
        site.afresh().button(pseudo("Share")).click()
        expect(site.sheet).to_be_visible()
        look("sharing")
        site.tap(pseudo("Close"), site.sheet).tap(pseudo("Real dice"))
        site.afresh().button(pseudo("Roll d20")).click()
        expect(site.sheet).to_be_visible()
        look("real dice")
        site.tap(pseudo("Cancel"), site.sheet)
        site.page.get_by_label(pseudo("Menu"), exact=True).click()
        look("the menu")

    english["404"] = english_in(Said((output / "404.html").read_text()).texts)
    assert len(spilling) > 15
    assert {place: texts for place, texts in english.items() if texts} == {}
    assert {place: labels for place, labels in spilling.items() if labels} == {}
