"""What is translated whole, such as the stock Fight, still runs."""

import pytest

from hexmark.base.language import speaking, tr
from hexmark.tools.maps.terrains import look_of
from hexmark.tools.workshop.starters import STARTERS
from hexmark_site.translating.catalogues import stock_language
from support.books import checked_book
from support.player import Player

BOOK = """---
title: Moor
language: {code}
---

/// tool | clocks
///

/// tool | oracle
///

/// sheet | Held

| Value | Can be | Starts |
|---|---|---|
| {name} | text | Alma |
| {on_sheets} | pool of 20 | 9 |

///

## Tiere

/// collection | Tiere
    fields: {health}
///

### Wolf

**{health}** 7

### Bär

**{health}** 12
"""


@pytest.mark.parametrize(
    ("code", "name", "health", "on_sheets", "button"),
    [
        ("de", "Name", "TP", "TP", "Nächster Zug"),
        ("fr", "Nom", "PV", "HP", "Tour suivant"),
        ("es", "Nombre", "HP", "PG", "Siguiente turno"),
    ],
)
def test_the_stock_tools_and_the_workshop_s_starters(
    tmp_path, code, name, health, on_sheets, button
):
    text = BOOK.format(code=code, name=name, health=health, on_sheets=on_sheets)
    book = checked_book(tmp_path, {"index.md": text}, strict=True).book
    assert {"fight", "clocks", "oracle"} <= book.blocks.keys()
    gm = Player(book)
    gm.act("run/fight", "muster", who="2 Wolf")
    copies = gm.state("run/fight").copies
    assert [each.name for each in copies] == ["Wolf", "Wolf 2"]
    assert (on_sheets, "7") in [(each.name, each.text) for each in copies[0].values]
    assert "Wolf" in gm.act("run/fight", "press", button=button)["announce"]
    assert gm.html("run/fight").count(' class="acting') == 1

    assert len(gm.state("tables").own) == 2
    for kind in STARTERS:
        html = gm.html("workshop", tab="edit", start=kind, text=None)
        assert 'class="workshop-faults" aria-live="polite" hidden' in html, kind


def test_a_terrain_has_its_art_in_the_book_s_language_too():
    with speaking(stock_language("de")):
        assert (tr("Terrain"), look_of("Dunkler Wald").mark) == ("Gelände", "trees")
        assert look_of("Forest").mark == "trees"
    assert look_of("Wald").mark == "Wa"
