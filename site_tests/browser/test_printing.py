"""The browser's own Print, of the screen and of a cheat sheet."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import write_book
from support.printed import FILLER, squeezed
from support.site import Site, phone_context, served


def pages_of(site):
    pages = pypdfium2.PdfDocument(site.page.pdf(format="A4"))
    return [squeezed(each.get_textpage().get_text_range()) for each in pages]


@pytest.mark.long
def test_the_screen_prints_whole_and_a_reference_page_prints_densely(browser, tmp_path):
    rule = "".join(f"Para{n}z {FILLER * 4}\n\n" for n in range(14))
    rows = "".join(f"| {n} | Omen{n}z |\n" for n in range(1, 21))
    files = {
        "index.md": "---\npins: [a.md#wading, omens, d20]\n---\n# Marsh",
        "a.md": f"# Rules\n\n## Wading\n\n{rule}## Omens\n\n| d20 | Omen |\n|-|-|\n{rows}",
        "sheet.md": f"---\nlayout: reference\n---\n# At a glance\n\n{rule}",
    }
    build(write_book(tmp_path / "book", files), tmp_path / "output")
    with served(tmp_path / "output") as url, phone_context(browser) as context:
        site = Site(context, url).open("tools/screen/")
        expect(site.tool).to_contain_text("Para13z")
        expect(site.tool.get_by_text("Omen20z")).to_be_hidden()
        text = "".join(pages_of(site))
        wanted = (*(f"para{n}z" for n in range(14)), *(f"omen{n}z" for n in range(1, 21)))
        assert [each for each in wanted if each not in text] == []
        assert text.count(squeezed(FILLER)) == 14 * 4
        assert "modifier" not in text

        site.open("sheet/").page.emulate_media(media="print")
        first, last = (site.page.get_by_text(f"Para{n}z").bounding_box() for n in (0, 13))
        assert last["x"] > first["x"] + first["width"]
        assert len(pages_of(site)) == 1
