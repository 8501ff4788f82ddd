"""Only what has changed is drawn and sent, and the page that results is a fresh drawing's."""

import re
from contextlib import suppress
from html.parser import HTMLParser

import pytest
from jinja2 import DictLoader, UndefinedError
from markupsafe import Markup, escape

from hexmark.base.errors import Refusal
from hexmark.book.journal import Entry
from hexmark.dice.streams import Stream
from hexmark.games.dungeon.rules.sketch import whole_sketch
from hexmark.host.drawing.as_html import as_html
from hexmark.host.drawing.regions import Canvas, filled
from hexmark.host.drawing.rendering import Renderer, Surroundings
from hexmark.tools.blocks.playing import standing
from hexmark_site.paths import OWN_CONTENT
from support.blocks import book_of
from support.characters import CREW, MOTH, PILGRIM
from support.monkey import Drawn, random_request
from support.player import Player
from support.tools import TOOL_NAMES

TEMPLATES = {
    "parts.html": """{% macro say(word) %}<b>{{ drawn(word) }}</b>{% endmacro %}
        {% macro pair(a, b) %}
        <p>{{ region("a", say, a) }}{{ region("b", say, b) }}</p>{% endmacro %}
        {% macro home() %}<b>{{ site_url("home/") }}</b>{% endmacro %}
        {% macro news() %}<b>{{ latest()[0].text }}</b>{% endmacro %}
        {% macro around() %}<p>{{ region("news", news) }}</p>{% endmacro %}
        {% macro outer() %}<b>{{ word }}</b>{% endmacro %}""",
    "pair.html": '{% import "parts.html" as p %}{{ region("pair", p.pair, a, b) }}',
    "say.html": '{% import "parts.html" as p %}{{ region("say", p.say, word) }}',
    "home.html": '{% import "parts.html" as p %}{{ region("home", p.home) }}',
    "around.html": '{% import "parts.html" as p %}{{ region("around", p.around) }}',
    "outer.html": '{% import "parts.html" as p with context %}{{ region("outer", p.outer) }}',
}
BLOCKS = ("run/fight", "run/city-npc", "run/sallow-fen", "run/pump-house")
_VOID = {"input", "br", "hr", "img", "col", "wbr"}


class Easel:
    def __init__(self):
        self.render, self.kept, self.drawn = Renderer(DictLoader(TEMPLATES)), {}, []
        self.render.environment.globals["drawn"] = lambda word: self.drawn.append(word) or word

    def draw(self, template, root="", latest=(), **context):
        self.canvas = Canvas(self.kept)
        html = self.render(template, context, Surroundings(root, latest=latest, canvas=self.canvas))
        return re.sub(r' id="\w+" data-region="\w+"', "", filled(html, self.canvas.lacking(())))


@pytest.fixture
def easel():
    return Easel()


def test_only_a_region_whose_value_changed_is_drawn_and_sent(easel):
    easel.draw("pair.html", a="ash", b="oak")
    held = easel.canvas.lacking(())
    assert easel.draw("pair.html", a="ash", b="elm") == "<p><b>ash</b><b>elm</b></p>"
    assert easel.drawn == ["ash", "oak", "elm"]
    sent = "".join(easel.canvas.lacking(held).values())
    assert "elm" in sent and "ash" not in sent


def test_values_that_are_equal_but_unlike_are_drawn_apart(easel):
    words = [Markup("<i>"), "<i>", 1, True, 1.0]
    expected = [f"<b>{each}</b>" for each in ("<i>", "&lt;i&gt;", "1", "True", "1.0")]
    assert [easel.draw("say.html", word=word) for word in words] == expected


def test_a_macro_that_sees_more_than_its_arguments_is_drawn_afresh(easel):
    for word in ("./", "../"):
        assert easel.draw("home.html", root=word) == f"<b>{word}home/</b>"
        assert easel.draw("around.html", latest=(Entry(word),)) == f"<p><b>{word}</b></p>"
        assert easel.draw("outer.html", word=word) == f"<b>{word}</b>"


def test_text_that_looks_like_a_stub_stays_text(easel):
    assert "&lt;b id=" in easel.draw("say.html", word='<b id="say" data-stub="0a"></b>')


@pytest.mark.parametrize("value", [*"&<>'\"é", "a <b>", Markup("<b>"), 7, True, 1.5, None, ["<"]])
def test_the_browser_escapes_as_markupsafe_does(value):
    assert as_html(value) == escape(value)


def test_a_missing_variable_is_still_a_fault(easel):
    with pytest.raises(UndefinedError):
        easel.draw("say.html")


def test_what_is_kept_has_a_bound():
    kept = {}
    for number in range(5000):
        Canvas(kept).region(str(number), number, lambda: "<b></b>")
    assert 0 < len(kept) <= 2000


class Roots(HTMLParser):
    """Counts the elements and texts that have no parent."""

    def __init__(self, html):
        super().__init__()
        self.count = self.depth = 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        assert len(dict(attrs)) == len(attrs)
        self.count += not self.depth
        self.depth += tag not in _VOID

    def handle_endtag(self, tag):
        self.depth -= tag not in _VOID

    def handle_data(self, data):
        self.count += not self.depth


class Page:
    """Holds a tool's regions, as the browser does."""

    def __init__(self, player, tool):
        self.player, self.tool, self.regions = player, tool, {}
        self.send("view")

    def send(self, op, **request):
        reply = self.player.send(op, self.tool, held=[*self.regions], **request)
        if "html" in reply:
            assert all(Roots(each).count == 1 for each in reply["regions"].values())
            regions = self.regions | reply["regions"]
            self.html = filled(reply["html"], regions)
            stamps = re.findall(r' data-region="(\w+)"', self.html)
            self.regions = {stamp: regions[stamp] for stamp in stamps}
            self.sent = len(reply["html"]) + sum(map(len, reply["regions"].values()))


def drawn_afresh(player, tool):
    session = player.engine._session
    kept, session.regions = session.regions, {}
    html = player.send("view", tool)["html"]
    player.engine._session.regions = kept
    return html


@pytest.mark.parametrize("tool", [*TOOL_NAMES, *BLOCKS])
@pytest.mark.parametrize("taps", [25, pytest.param(250, marks=pytest.mark.long)])
def test_the_patched_page_equals_a_fresh_drawing_through_random_play(book, tool, taps):
    player, stream = Player(book), Stream("regions", tool, taps)
    page = Page(player, tool)
    for _ in range(taps):
        try:
            page.send(**random_request(page.html, stream))
        except Refusal:
            continue
        assert page.html == drawn_afresh(player, tool)
        ids = Drawn(page.html).ids
        assert len(set(ids)) == len(ids)


@pytest.mark.parametrize("tool", ["moth", "new-moth", "pilgrim", "crew", "fight"])
def test_a_sheet_and_a_fight_that_are_patched_equal_ones_worked_out_afresh(tool):
    fight = (OWN_CONTENT / "tools/fight.md").read_text(encoding="utf-8")
    player, stream = Player(book_of("\n".join((fight, CREW, PILGRIM, MOTH)))), Stream(tool)
    player.act("run/moth", "add")
    player.act("run/fight", "add", count=3)
    player.act(
        "run/fight", "bring_characters", source="moth", uids=[player.state("run/moth").playing]
    )
    page = Page(player, f"run/{tool}")
    for _ in range(50):
        with suppress(Refusal):
            page.send(**random_request(page.html, stream))
        standing._recent.cache_clear()
        assert page.html == drawn_afresh(player, page.tool)


@pytest.mark.parametrize(
    ("tool", "first", "tap", "share"),
    [
        ("dungeon", {"op": "view"}, {"op": "view", "view": {"room": 2}}, 0.25),
        ("dice", {"op": "act", "name": "roll", "args": {"expression": "d20"}}, None, 0.4),
    ],
)
def test_a_tap_sends_a_small_share_of_its_tool(player, tool, first, tap, share):
    page = Page(player, tool)
    page.send(**first)
    page.send(**tap or first)
    assert page.sent < share * len(page.html)


def test_a_change_to_one_room_stores_few_others(player):
    player.act("dungeon", "new_dungeon", seed="ember", rooms=60)
    dungeon = player.state("dungeon").dungeon
    floor = {"room": 30, "floor": whole_sketch(dungeon).rooms[30].floor}
    written = str(player.act("dungeon", "note_room", **floor, note="Damp")["writes"])
    assert "Damp" in written and written.count('"contents"') == 8
    assert player.reloaded().state("dungeon") == player.state("dungeon")
