"""A book says which language it is in, and its dice, ranges and results follow."""

import json
import re

import pytest

import hexmark
from hexmark.base.errors import Refusal
from hexmark.base.language import ENGLISH, speaking
from hexmark.dice.notation import parse
from hexmark.dice.notation.prose import dice_mentions
from hexmark.tables.model import Span
from hexmark.tables.ranges import range_text, spans_in
from hexmark_site.reading.language import code_of
from hexmark_site.reading.old_site import OldSite
from hexmark_site.translating.catalogues import stock_language
from support.books import checked_book, html_at, write_book
from support.commands import hexmark as shell
from support.player import Player

MOOR = """
Der Biss macht 2W6+1 Schaden. Würfle W20 in Raum W6.

## Wetter

| W6 | Himmel |
|---|---|
| 1 bis 3 | Nebel |
| 4-5 | Regen, 1W4 Stunden |
| 6 | Hagel, 1W6 Schaden |

## Laune

| 2W6 | Laune |
|---|---|
| 5 oder weniger | Zornig |
| 6-8 | Müde |
| ab 9 | Heiter |
"""
BLOCK = """
/// calculator | Probe

| Value | Can be | Starts |
|---|---|---|
| Stufe | 0 to 5 | 2 |
| Nass | yes or no | nein |

- Wurf: (Stufe)W6
- Summe: {{Wurf + 1W4}}
- Gelungen: {{Summe > 7}}
- Launen: [[2 x laune]]
- If Gelungen = "ja" and not Nass:
  - Folge: trocken

> {{Summe}}, {{Gelungen}}, {{Launen}}, {{Folge}}
///
"""


def home(code, text=MOOR):
    return {"index.md": f"---\ntitle: Moor\nlanguage: {code}\n---\n{text}"}


def buttons(checked):
    return re.findall(r'data-roll="([^"]*)"', html_at(checked, ""))


def test_a_german_book_rolls_its_dice_in_pages_tables_and_blocks(tmp_path):
    checked = checked_book(tmp_path, home("de", MOOR + BLOCK), strict=True)
    assert buttons(checked) == ["2W6+1", "W20", "1W4", "1W6"]
    book = checked.book
    assert hexmark.roll_table(book, "wetter", dice=[4, 3]).text == "Regen, 3 Stunden"
    assert hexmark.roll_table(book, "wetter", dice=[6]).text == "Hagel, 1W6 Schaden"
    ran = hexmark.run_block(book, "probe", dice=[3, 4, 2, 1, 1, 6, 6])
    assert ran.text == "9, ja, Zornig und Heiter, trocken"
    # What is saved, and what a program reads, is the same in any language.
    assert ran.results["Gelungen"] == "yes"
    assert (
        hexmark.run_block(book, "probe", values={"Stufe": 0}, dice=[4, 1, 1, 1, 1]).results["Summe"]
        == 4
    )


def test_the_engine_speaks_the_language_that_its_rulebook_carries(tmp_path):
    book = checked_book(tmp_path, home("de")).book
    sent = hexmark.Rulebook.from_data(json.loads(json.dumps(book.to_data())))
    player = Player(sent)
    assert player.act("dice", "roll", expression="2w6+1", dice=[3, 4])["announce"] == "2w6+1: 8"
    assert "<small>W6</small>" in player.html("dice")
    english = checked_book(tmp_path, home("en-US")).book
    assert english.language is ENGLISH and "language" not in english.to_data()
    reopened = player.reloaded(english)
    assert "2w6+1: 8" in reopened.html("journal") and "2w6+1" in reopened.html("dice")
    with pytest.raises(Refusal, match="Expected"):
        reopened.act("dice", "roll", expression="2w6+1")


@pytest.mark.parametrize(
    ("code", "written", "plain"),
    [
        ("de-AT", "2W6 + w%", "2d6+d%"),
        ("pl", "4k6k3", "4d6kh3"),
        ("pl", "4K6 k3", "4d6kh3"),
        ("pl", "{k6,k8}k1", "{d6,d8}kh1"),
        ("sv", "3T6-T4", "3d6-d4"),
        ("ru", "2к6+Д8", "2d6+d8"),
        ("de", "(1+1)W6 x W4", "2d6*d4"),
        ("de", "2d6", "2d6"),
    ],
)
def test_dice_letters(code, written, plain):
    with speaking(stock_language(code)):
        read = parse(written)
    assert read == parse(plain)


@pytest.mark.parametrize(
    ("code", "text", "rolled"),
    [
        ("de", "1W4 Ratten, je 1W6 Feuerschaden, würfle 2W6", ["1W4"]),
        ("fr", "1d4 rats, 1d6 points de dégâts, lancez un d8", ["1d4"]),
        ("es", "1d4 ratas, 1d6 de daño, tira 2d6", ["1d4"]),
    ],
)
def test_dice_that_describe_are_left_to_roll_later(code, text, rolled):
    with speaking(stock_language(code)):
        found = dice_mentions(text)
    assert len(found) == 3
    assert [text[each.start : each.stop] for each in found if not each.describes] == rolled


@pytest.mark.parametrize(
    ("span", "cells"),
    [
        (
            Span(None, 5),
            "5 ou moins|5 oder weniger|5 o menos|bis 5|jusqu’à 5|moins de 6|5 lub mniej",
        ),
        (Span(9, None), "9 ou plus|9 et +|9 o más|ab 9|9 und mehr|über 8|9 или больше"),
        (Span(6, 8), "6 à 8|de 6 à 8|6 bis 8|von 6 bis 8|6 a 8|6 till 8"),
        (None, "AB1|1a2|de 6|1 bis|3 o"),
    ],
)
def test_the_words_of_ranges(span, cells):
    assert {spans_in(cell) for cell in cells.split("|")} == {(span,) if span else ()}


@pytest.mark.parametrize("code", ["de", "fr", "es", "pl"])
def test_a_range_reads_back_as_it_is_written(code):
    spans = (Span(None, -4), Span(-3, -1), Span(2, None))
    with speaking(stock_language(code)):
        assert spans_in(range_text(spans)) == spans


def test_with_no_language_a_table_that_fits_rolls_and_the_text_gets_one_warning(tmp_path):
    rooms = "\n## Rooms\n\n| K4 | Holds |\n|---|---|\n| 2 | Rats |\n| 7 | Bats |\n"
    checked = checked_book(tmp_path, {"index.md": "# Moor\n" + MOOR + rooms})
    assert {name: each.die for name, each in checked.book.tables.items() if each.die} == {
        "wetter": "d6",
        "laune": "2d6",
    }
    assert buttons(checked) == []
    (warning,) = checked.warnings
    assert warning.line == 3 and "2W6" in warning.cause and "language: de" in warning.cause
    for files in (home("en"), {"index.md": "# Keep\n\nRooms W4, W6, W8, W10, W12 hold 7k3.\n"}):
        assert checked_book(tmp_path, files).warnings == []


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("mkdocs.yml", "theme:\n  name: material\n  language: fr\n", "fr"),
        ("hugo.toml", 'languageCode = "de-DE"\n', "de-DE"),
        ("_config.yml", "lang: pt_BR\n", "pt-BR"),
        ("docusaurus.config.ts", "i18n: { defaultLocale: 'es', locales: ['es'] }", "es"),
        ("quartz.config.ts", 'configuration: { locale: "pl-PL" }', "pl-PL"),
        ("book.toml", '[book]\nlanguage = "sv"\n', "sv"),
        ("mkdocs.yml", "theme: readthedocs\n", ""),
    ],
)
def test_the_old_site_s_setting_counts_unless_the_home_page_has_one(tmp_path, name, text, code):
    write_book(tmp_path, {name: text, "docs/index.md": "# Moor\n"})
    assert code_of(OldSite(tmp_path / "docs")) == code
    assert code_of(OldSite(write_book(tmp_path / "docs", home("it")))) == "it"


def test_a_language_with_no_catalogue_still_words_its_results(tmp_path):
    block = "/// generator | Las\n- Lista: [[2 x drzewa]]\n\n> {{Lista}}: {{2k6 > 1}}\n///\n"
    table = "\n## Drzewa\n\n| k2 | Drzewo |\n|---|---|\n| 1 | dąb |\n| 2 | buk |\n"
    book = checked_book(tmp_path, home("pl", block + table), strict=True).book
    assert hexmark.run_block(book, "las", dice=[1, 2, 3, 3]).text == "dąb i buk: tak"


def test_the_shell_follows_the_book(tmp_path):
    content = write_book(tmp_path, home("de"))
    assert shell("roll", "2W6", "--dice", "3,4", "--content", content).out == "2W6: 7 (3, 4)\n"
    table = shell(
        "table", content / "index.md", "--name", "Wetter", "--dice", "5,2", "--content", content
    ).out
    assert table == "Wetter (W6), 5: Regen, 2 Stunden\n"
    assert shell("roll", "2W6").status == 2


def test_an_author_adds_a_language_with_one_file(tmp_path):
    content = write_book(tmp_path, home("eo", "Ĵetu 2ĵ6."))
    assert "are still in English" in shell("translate", "--content", content).out
    text = (content / "eo.po").read_text()
    for english, own in (("d", "ĵ"), ("Undo", "Malfari <i>"), ("Roll {dice}", "Ĵetu {kuboj}")):
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{own}"')
    (content / "eo.po").write_text(text + '\nmsgid "Gone"\nmsgstr "For"\n')
    # Writing it again loses nothing.
    shell("translate", "--content", content)
    lines = (content / "eo.po").read_text().splitlines()
    assert '#~ msgstr "For"' in lines

    checked = checked_book(content, {})
    assert buttons(checked) == ["2ĵ6"]
    html = html_at(checked, "tools/dice/")
    assert "Malfari &lt;i&gt;" in html and "Roll ĵ20" in html
    (warning,) = checked.warnings
    assert "{kuboj}" in warning.cause and lines[warning.line - 1] == 'msgid "Roll {dice}"'


@pytest.mark.parametrize(
    "content",
    [
        b'msgid "Undo"\nmsgstr "Z"\nnonsense\n',
        b'msgid "Undo"\nmsgstr "\xff\xfe"\n',
        b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"\n',
        b'msgid ""\nmsgstr "Content-Type: text/plain; charset=x\\n"\n\nmsgid "a"\nmsgstr "b"\n',
    ],
)
def test_a_catalogue_that_cannot_be_read_is_a_warning(tmp_path, content):
    checked = checked_book(tmp_path, home("pl", "2k6") | {"pl.po": content})
    assert [each.file[-5:] for each in checked.warnings] == ["pl.po"]
    assert buttons(checked) == ["2k6"]
