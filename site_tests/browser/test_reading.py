"""The site as a book: pages, search, and the dice and tables in the text."""

import re

import pytest
from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import long_book, write_book
from support.site import served
from support.tours import go_by_menu, journal

CHAPTERS = ("travel", "marks", "city", "dungeons")


def test_pages_read_and_navigate_without_javascript(new_site):
    site = new_site(java_script_enabled=False)
    page = site.page
    page.goto(site.url)
    page.get_by_label("Menu", exact=True).click()
    page.get_by_role("link", name="All pages").click()
    page.get_by_role("main").get_by_role("link", name="Overland travel", exact=True).click()
    expect(page.locator(".rule:has(#T1)")).to_contain_text("you never hold more than 4.")
    expect(page.get_by_role("button", name="Search")).to_be_hidden()
    expect(site.tool).to_be_hidden()
    page.get_by_role("link", name="complex Body check").click()
    assert page.url == f"{site.url}travel/perils/#T-a"


def test_one_engine_serves_pages_of_every_depth_and_back_works(site):
    workers = []
    site.page.on("worker", lambda worker: workers.append(worker))
    site.open("")
    site.page.locator(".page-cards").get_by_role("link", name=re.compile("^Rest")).click()
    site.real_dice().tap(re.compile("^Rest roll"), dice=[4, 5])
    expect(site.result).to_contain_text("HP rises from 3 to 9")
    site.result.get_by_role("link", name="M2").click()
    expect(site.page.locator("#M2")).to_be_in_viewport()
    assert site.page.url == f"{site.url}marks/#M2"
    expect(site.result).to_contain_text("HP rises from 3 to 9")
    go_by_menu(site, "Glossary")
    expect(site.page).to_have_title("Glossary · Hexmark")
    site.page.go_back()
    site.page.go_back()
    expect(site.page).to_have_title("Rest · Hexmark")
    site.tap("Undo")
    expect(site.tool.get_by_label("HP", exact=True).first).to_have_value("3")
    assert len(workers) == 1


def test_dice_and_tables_in_the_text_roll(site):
    page = site.open("guide/").page
    page.get_by_label("Menu", exact=True).click()
    site.button("Use real dice", page).click()
    page.get_by_role("heading", level=1).dispatch_event("click")

    site.button("2d6+1", page).click()
    site.button("4", site.sheet).click()
    site.button("3", site.sheet).click()
    expect(page.locator("p .rolled .entry-text")).to_contain_text("8")
    expect(page.locator("p .rolled .die b")).to_have_text(["4", "3"])

    table = page.locator("#guide-interruptions")
    expect(table.locator("tbody .chance")).to_have_text(["25%", "50%", "25%"])
    site.fill("Modifier", "two", table).tap(re.compile("^Roll d4"), table)
    expect(site.error).to_contain_text("whole number")
    site.fill("Modifier", "+1", table).tap(re.compile("^Roll d4"), table)
    site.sheet.get_by_label("d4", exact=True).fill("5")
    site.button("Use these", site.sheet).click()
    expect(site.sheet.locator(".field-error")).to_have_text("5 is not on a d4.")
    site.check_accessibility()
    site.type_dice(1, 4)
    expect(table.locator(".lit th")).to_have_text(re.compile("2.3"))
    expect(table.locator(".rolled")).to_contain_text("5 dice roll under the sofa.")
    assert "5 dice roll under the sofa." in journal(site)[0]


def test_search_forgives_typos_and_reaches_headings_and_rows(site):
    page = site.open("tools/dice/").page
    for query, address, shown in (
        ("forcde marhc", "travel/#T7", "#T7"),
        ("sofa dice", "guide/#guide-interruptions-row-2", "#guide-interruptions-row-2"),
    ):
        site.button("Search", page).click()
        site.sheet.get_by_role("searchbox").fill(query)
        hit = site.sheet.locator(f'li:nth-child(-n+3) a[href$="{address}"]')
        expect(hit).to_be_visible()
        site.check_accessibility()
        hit.click()
        expect(page.locator(shown)).to_be_in_viewport()

    site.button("Search", page).click()
    site.sheet.get_by_role("searchbox").fill("march")
    expect(site.sheet.locator('a[href$="#T7"]')).to_be_visible()
    assert site.sheet.locator('a[href*="/marks/"]').count() == 0


@pytest.mark.long
def test_every_page_is_accessible_and_fits_the_smallest_phone(new_site, built):
    urls = sorted(path.parent.relative_to(built).as_posix() for path in built.rglob("index.html"))
    site = new_site(width=320).open("")
    site.page.goto(f"{site.url}all-pages/")
    urls.remove("all-pages")
    site.ready().check_accessibility()
    for number, url in enumerate(urls):
        site.page.emulate_media(color_scheme="dark" if number % 2 else "light")
        in_menu = f'.site-menu a[href="{site.url}{url}/"]'
        link = site.page.locator(".brand" if url == "." else in_menu)
        if link.count():
            main = site.page.query_selector("main")
            link.dispatch_event("click")
            main.wait_for_element_state("hidden")
        else:
            # A hidden page, which may have no engine.
            site.page.goto(f"{site.url}{url}/")
            site.check_accessibility()
            site.open("")
        site.settle().check_accessibility()
    site.open("").page.get_by_label("Menu", exact=True).click()
    site.check_accessibility()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_quick_reference_prints_on_one_page(site, paper):
    for chapter in CHAPTERS:
        site.page.goto(f"{site.url}{chapter}/quick-reference/")
        assert len(re.findall(rb"/Type\s*/Page\b", site.page.pdf(format=paper))) == 1, chapter


@pytest.mark.long
def test_a_long_book_s_menu_search_and_tables_come_in_parts(new_site, tmp_path):
    build(write_book(tmp_path / "book", long_book(100)), tmp_path / "output")
    with served(tmp_path / "output") as url:
        site = new_site(url).open("part-3/page-80/")
        site.tap("Roll d20 on Omens", site.page)
        expect(site.page.locator(".rolled")).to_contain_text("Omen 80.")
        site.page.get_by_label("Menu", exact=True).click()
        menu = site.page.get_by_role("navigation", name="All pages")
        expect(menu.get_by_role("link", name="Page 80")).to_be_in_viewport()
        menu.get_by_text("Part 0").click()
        menu.get_by_role("link", name="Page 7", exact=True).click()
        expect(site.page.locator(".breadcrumbs li")).to_have_text(["The Long Road", "Part 0"])
        site.page.get_by_role("link", name="Next Page 8").click()
        expect(site.page.get_by_role("heading", level=1)).to_have_text("Page 8")
        site.button("Search", site.page).click()
        site.sheet.get_by_role("searchbox").fill("rumour 93")
        expect(site.sheet.locator('a[href*="page-93/#rumours-93-row"]').first).to_be_visible()
