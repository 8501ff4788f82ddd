"""A book's own look, set in its home page's front matter."""

import json
import re
from itertools import product

import pytest

from hexmark_site.look.accent import contrast, read_colour
from hexmark_site.look.logo import Logo, png_size
from hexmark_site.look.settings import Look
from hexmark_site.paths import STATIC
from hexmark_site.site.building import build
from support.books import checked_book, write_book

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="3in" height="1in"><circle r="50"/></svg>'
HOME = """---
title: Lantern
tagline: Small <heists>
logo: art/my lantern.png
accent: #fe0
language: pt_BR
footer: See the [terms](terms.md).
licence: CC BY 4.0
stylesheet: extra.css
---
"""


def test_every_setting_reaches_every_page(tmp_path):
    files = {
        "index.md": HOME,
        "terms.md": "# Terms\n",
        "deep/down.md": "---\nlang: he\n---\n# Down\n",
        "art/my lantern.png": Logo(SVG, is_svg=True).fitted(100),
        "extra.css": "h1 { color: red }",
    }
    output = tmp_path / "output"
    checked = build(write_book(tmp_path / "book", files), output, "https://example.org/")
    assert (checked.warnings, checked.withheld) == ([], {})
    home, deep = ((output / url / "index.html").read_text("utf-8") for url in ("", "deep/down"))
    assert "<title>Lantern: Small &lt;heists&gt;</title>" in home
    assert '<html lang="pt-BR">' in home
    assert re.search('<html lang="he">.*class="prose before" dir="rtl"', deep, re.DOTALL)
    assert 'See the <a href="../../terms/">terms</a>.</p>\n<p>Licence: CC BY 4.0' in deep
    assert '<link rel="stylesheet" href="../../extra.css">' in deep
    assert re.search(r'class="logo" src="../../assets/logo-\w+.png" width="576" height="192"', deep)
    preview = re.search('og:image" content="https://example.org/(.*?)"', deep)[1]
    assert png_size((output / preview).read_bytes()) == (1200, 630)
    manifest = json.loads((output / "manifest.webmanifest").read_bytes())
    assert (manifest["lang"], manifest["description"]) == ("pt-BR", "Small <heists>")
    icon = (output / manifest["icons"][0]["src"]).read_bytes()
    assert icon == checked.look.logo.centred(192, 192, 0.76)
    assert next(output.glob("assets/site-*")).read_text("utf-8").endswith("{--accent:#ffee00}}")


@pytest.mark.parametrize(
    ("setting", "place", "words"),
    [
        ("logo: gone.png", "index.md:3", "there is none at gone.png"),
        ("logo: ../outside.png", "index.md:3", "there is none at"),
        ("logo: broken.png", "index.md:3", "is not a PNG"),
        ("logo: broken.svg", "index.md:3", "is not a PNG"),
        ("accent: octarine", "index.md:3", "not “octarine”"),
        ("language: English", "index.md:3", "such as en"),
        ("stylesheet: broken.png", "index.md:3", "must end in .css"),
        ("stylesheet: far.css", "far.css:2", "https://fonts.example.org/a will be blocked"),
        ("footer: See [this](gone.md).", "index.md:", "Dead link"),
    ],
)
def test_a_slip_is_a_warning_with_its_place(tmp_path, setting, place, words):
    (tmp_path / "outside.png").write_bytes(Logo(SVG, is_svg=True).fitted(10))
    files = {
        "index.md": f"---\ntitle: Lantern\n{setting}\n---\n",
        "broken.png": b"\x89PNG\r\n\x1a\n no more",
        "broken.svg": "<svg",
        "far.css": '\n@import url("https://fonts.example.org/a");',
    }
    (warning,) = map(str, checked_book(tmp_path / "book", files).warnings)
    assert place in warning
    assert words in warning


def test_any_accent_can_be_read_on_every_ground_light_and_dark():
    schemes = (STATIC / "css" / "tokens.css").read_text().split("prefers-color-scheme")
    grounds = [
        [
            read_colour(each)
            for each in re.findall("--(?:paper|card|sunk|lit|on-accent): (.*);", css)
        ]
        for css in schemes
    ]
    assert [*map(len, grounds)] == [5, 5]
    for colour in product((0, 110, 255), repeat=3):
        for accent, beneath in zip(Look(accent=colour).accents(), grounds, strict=True):
            assert min(contrast(read_colour(accent), each) for each in beneath) >= 4.5, colour
    assert Look(accent=read_colour("navy")).accents()[0] == "#000080"
