"""An author's words reach paper as they were written, and only those that may be published."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from hexmark.base.errors import Faults
from hexmark_site.checks.checked_book import check_book
from hexmark_site.printing.pdf import set_pdf
from hexmark_site.reading.location import book_in
from support.books import write_book
from support.printed import FILLER, Printed, printed

CASES = json.loads((Path(__file__).parents[2] / "cases" / "private.json").read_bytes())
TYPST = ['#panic("no")', '")]#panic()//', "$x^2$ @ref", r'\u{41} \ "', "/* a", "= b ~ c", "#[;"]


def picture(size, colour):
    Image.new("RGB", size, colour).save(written := BytesIO(), "png")
    return written.getvalue()


@pytest.mark.long
@pytest.mark.parametrize("name", CASES)
def test_a_private_case_leaks_nothing(tmp_path, name):
    # A book of nothing but a title is not printed.
    files = {at: text + "\nOpen." * (text == "# Reed Marsh\n") for at, text in CASES[name].items()}
    checked = check_book(book_in(write_book(tmp_path, files)), keep_going=True)
    pdf = Printed(set_pdf(checked, base_url="https://example.org/"))
    links = [pdf.links(number + 1) for number in range(len(pdf.pages))]
    assert len(pdf.pages) > 3
    assert "SECRET" not in repr([pdf.pages, links, pdf.bookmarks(), pdf.reader.metadata])
    assert b"SECRET" not in pdf.content


def test_what_is_withheld_or_not_for_print_is_left_out(tmp_path):
    files = {
        "a.md": "# Inn\n\nOpen %%SECRET%% <!-- SECRET --> [door](b.md).\n\n![[b]]",
        "b.md": "---\ndraft: true\n---\n# SECRET\n\nSECRET",
        "c.md": "---\nprint: false\n---\n# SECRET",
    }
    pdf = printed(tmp_path, files)
    assert "Open door" in pdf
    assert "SECRET" not in pdf


def test_an_author_s_text_is_never_read_as_typst(tmp_path):
    def plain(text):
        return "".join(f"&#{ord(each)};" for each in text)

    places = ("## {}", "{}", "- **{}**", "> {}", "| A |\n|-|\n| {} |", "[{}](https://example.org/)")
    page = "\n\n".join(
        place.format(plain(f"At{at} {text}")) for at, place in enumerate(places) for text in TYPST
    )
    every = " ".join(TYPST)
    home = f"---\ntitle: {json.dumps(every)}\ntagline: {json.dumps(every)}\n---\n"
    pdf = printed(tmp_path, {"index.md": home, "a.md": f"{home}{page}\n\n```\n{every}\n```"})
    wanted = (f"At{at} {text}" for at in range(len(places)) for text in TYPST)
    assert [each for each in wanted if each not in pdf] == []
    assert pdf.reader.metadata.title == every


def test_a_letter_that_no_font_has_is_a_warning_with_its_line(tmp_path):
    files = {"a.md": "# Signs\n\nΩ Ж é → ✓\n\nBeware the 龍."}
    (warning,) = printed(tmp_path, files).warnings
    assert (warning.line, warning.cause[:23]) == (5, "No font has 龍 (U+9F8D),")
    with pytest.raises(Faults, match="U\\+9F8D"):
        printed(tmp_path, files, strict=True)


def test_words_are_hyphenated_in_the_book_s_language(tmp_path):
    def first_halves(language):
        text = " ".join(f"{'am ' * (n % 7)}Nachbarschaftsstreitigkeiten" for n in range(120))
        home = f"---\nlanguage: {language}\n---\n# Moor"
        pdf = printed(tmp_path, {"index.md": home, "a.md": f"# Eins\n\n{text}"})
        words = " ".join(pdf.pages).replace("\x02", "\ufffe").replace("\xad", "\ufffe").split()
        return {each.partition("\ufffe")[0] for each in words if "\ufffe" in each}

    whole = "Nachbarschaftsstreitigkeiten"
    syllables = {whole[:end] for end in (4, 7, 14, 19, 22, 25)}
    assert set() < first_halves("de") <= syllables
    assert not first_halves("en") <= syllables


def test_the_cover_accent_and_licence_are_the_book_s(tmp_path):
    home = "---\ntagline: Wet feet\naccent: '#004400'\nlicence: CC BY 4.0\n{}\n---\n# Marsh"
    files = {"a.md": f"# One\n\n{FILLER}", "art.png": picture((70, 100), "blue")}
    plain = printed(tmp_path, files | {"index.md": home.format("logo: art.png")})
    assert plain.pages_with("Marsh Wet feet")[0] == 1
    assert plain.pages_with("Licence: CC BY 4.0") == [2]
    assert plain.document[0].render().to_pil().getpixel((5, 5))[:3] == (0, 0x44, 0)
    covered = printed(tmp_path, files | {"index.md": home.format("cover: art.png")})
    assert covered.document[0].render().to_pil().getpixel((5, 5))[:3] == (0, 0, 255)
