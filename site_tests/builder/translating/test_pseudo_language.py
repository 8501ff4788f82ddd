"""In a made-up language with no plain letter, any plain word is English that nobody marked."""

import pytest

from hexmark.base.errors import Refusal
from hexmark.dice.streams import Stream
from hexmark.host.catalogue import catalogue_of
from support import monkey
from support.books import checked_book
from support.player import SITE, Player
from support.pseudo_language import Said, english_in, greek_book

TAPS = 60


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    return checked_book(tmp_path_factory.mktemp("pseudo"), greek_book(), strict=True)


def test_the_pages_that_the_builder_supplies_have_no_english(checked):
    texts = (
        text
        for page in checked.pages
        for text in (page.source.title, page.summary, *Said(page.html).texts)
    )
    assert english_in(texts) == []


def _said_while_playing(player, tool):
    stream, html = Stream("pseudo", tool), player.html(tool)
    for _ in range(TAPS):
        yield from Said(html).texts
        if not monkey.Drawn(html).controls:
            return
        request = monkey.random_request(html, stream, typed=("", "0", "3", "-1", "2d6", "Ρέα"))
        sharing = {"op": "share", "args": {"site": SITE}}
        for each in (request, *[sharing] * (stream.below(10) == 0)):
            if each["op"] in ("share", "undo", "redo") and f'data-op="{each["op"]}"' not in html:
                continue
            try:
                reply = player.send(tool=tool, **each)
            except Refusal as refusal:
                yield refusal.reason
            else:
                yield from (reply.get(name) or "" for name in ("announce", "toast", "warning"))
                yield from Said(reply.get("dialog") or "").texts
        html = player.html(tool)


@pytest.mark.long
def test_no_tool_says_anything_in_english_however_it_is_played(checked):
    player, catalogue = Player(checked.book), catalogue_of(checked.book)
    # The journal and the notebook come last, to show what the others wrote.
    tools = [*(f"run/{name}" for name in checked.book.blocks), *catalogue.standing]
    assert {"run/fight", "run/clocks", "run/oracle", "dice", "screen"} <= set(tools)
    left = {tool: english_in(_said_while_playing(player, tool)) for tool in tools}
    assert {tool: texts for tool, texts in left.items() if texts} == {}
