"""Hexmark's own catalogues are whole. `python3 build.py words` lists what they lack."""

import pytest

from hexmark_site.translating.catalogues import stock_catalogue
from hexmark_site.translating.extracting import lacking, updated


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_every_marked_message_is_translated_with_the_same_holes(code):
    assert lacking(updated(code, stock_catalogue(code))) == []


def test_an_empty_translation_or_a_lost_hole_is_listed():
    catalogue = updated("de", stock_catalogue("de"))
    catalogue["Undo"].string, catalogue["Roll {dice}"].string = "", "Würfeln"
    assert {"Undo", "Roll {dice}"} <= set(lacking(catalogue))
