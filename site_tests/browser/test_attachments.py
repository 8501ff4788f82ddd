"""A handout shares the site's origin, and so its readers' campaigns."""

from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import write_book
from support.site import served

MARK = "localStorage.setItem('ran', 'yes')"
FILES = {
    "index.md": "# Home\n\n[Note](note.html) [Map](map.svg)",
    "note.html": f'<!doctype html><body onload="{MARK}"><script>{MARK}</script>'
    '<script src="mark.js"></script><h1>Meet at dusk</h1>',
    "mark.js": MARK,
    "map.svg": f'<svg xmlns="http://www.w3.org/2000/svg" onload="{MARK}"><script>{MARK}</script>'
    '<text y="20">Meet at dusk</text></svg>',
}


def test_a_handout_is_shown_and_runs_no_script(tmp_path, page):
    build(write_book(tmp_path / "book", FILES), tmp_path / "output")
    with served(tmp_path / "output") as url:
        for name in ("note.html", "map.svg"):
            page.goto(url + name)
            expect(page.get_by_text("Meet at dusk")).to_be_visible()
            assert page.evaluate("localStorage.getItem('ran')") is None
