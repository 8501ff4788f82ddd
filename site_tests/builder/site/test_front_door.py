"""A book's cover, contents and palette."""

from itertools import product

from hexmark_site.look.accent import contrast, read_colour
from hexmark_site.look.palette import palettes_in, whole
from hexmark_site.site.building import build
from support.books import checked_book, page_at, write_book

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="90"><circle r="30"/></svg>'
NIGHT = ":root { --paper: #102030; --ink: #eeeeee; }"


def test_a_book_has_a_cover_contents_and_its_palette_everywhere(tmp_path):
    files = {
        "index.md": "---\ntitle: Owl\nstylesheet: night.css\n---\n",
        "night.css": NIGHT,
        "aside.md": "---\nsearch_exclude: true\n---\nPellets",
        "art/cover.svg": PICTURE,
        "rules.md": "# Rules\n\n## Hunting\n\n## Roosting\n",
    }
    build(write_book(tmp_path / "book", files), output := tmp_path / "output", strict=True)
    home = (output / "index.html").read_text("utf-8")
    assert '<img class="cover" src="./art/cover.svg"' in home
    assert '<a href="./rules/#roosting">Roosting</a>' in home
    assert 'data-site="repair"' in home.partition('<details class="about-site"')[2]
    assert "night.css" in (output / "tools/players-window/index.html").read_text("utf-8")
    index = "".join(each.read_text("utf-8") for each in output.glob("assets/search*.json"))
    assert ("Roosting" in index, "Pellets" in index) == (True, False)
    for name in ("404.html", "manifest.webmanifest", next(output.glob("assets/site-*.css"))):
        assert "#102030" in (output / name).read_text("utf-8")


def test_a_home_page_that_leads_to_the_rest_is_left_alone(tmp_path):
    files = {"index.md": "![](cover.svg) [Rules](rules.md)", "rules.md": "", "cover.svg": PICTURE}
    home = page_at(checked_book(tmp_path, files), "")
    assert (home.cover, home.outline) == (None, {})


def test_a_colour_counts_for_the_pages_that_it_is_set_for():
    css = "@media (prefers-color-scheme: dark) { :root { --paper: #000 } } .box { --ink: red }"
    assert palettes_in(css) == ({}, {"paper": (0, 0, 0)})


def test_the_other_colours_can_be_read_on_a_light_or_dark_paper():
    for paper, dark in product(("#fff", "#e8f2d8", "#102030", "#301010"), (False, True)):
        colours = whole({"paper": read_colour(paper)}, dark=dark)
        for name, ground in product(("ink", "soft", "bad", "die-y"), ("paper", "sunk", "card")):
            assert contrast(colours[name], colours[ground]) >= 4.5, (paper, name, ground)
