"""What is remembered or skipped to draw quickly never shows."""

import pytest
from jinja2 import DictLoader, Environment, UndefinedError
from markupsafe import Markup

from hexmark.host.drawing import rendering
from hexmark.host.drawing.rendering import Renderer, Surroundings
from hexmark_site.features import template_loader
from support.monkey import play
from support.player import Player
from support.tools import TOOL_NAMES

TEMPLATES_TO_TRY = {
    "parts.html": """{% macro say(word) %}{{ word }}{% endmacro %}
        {% macro home() %}{{ site_url("home/") }}{% endmacro %}
        {% macro around() %}({{ home() }}){% endmacro %}
        {% macro outer() %}{{ word }}{% endmacro %}""",
    "say.html": '{% import "parts.html" as parts %}{{ parts.say(word) }}',
    "around.html": '{% import "parts.html" as parts %}{{ parts.around() }}',
    "outer.html": '{% import "parts.html" as parts with context %}{{ parts.outer() }}',
}


@pytest.fixture
def render():
    return Renderer(DictLoader(TEMPLATES_TO_TRY))


def test_values_that_are_equal_but_unlike_are_drawn_apart(render):
    words = [Markup("<b>"), "<b>", 1, True, 1.0, "1", "'", '"', "&", ">", None]
    expected = [
        "<b>",
        "&lt;b&gt;",
        "1",
        "True",
        "1.0",
        "1",
        "&#39;",
        "&#34;",
        "&amp;",
        "&gt;",
        "None",
    ]
    assert [render("say.html", {"word": word}) for word in words * 2] == expected * 2


def test_a_macro_that_sees_more_than_its_arguments_is_drawn_afresh(render):
    for word in ("./", "../"):
        assert render("around.html", {}, Surroundings(word)) == f"({word}home/)"
        assert render("outer.html", {"word": word}) == word


def test_a_missing_variable_is_still_a_fault(render):
    with pytest.raises(UndefinedError):
        render("say.html", {})


def test_what_is_remembered_has_a_bound(render):
    for number in range(300):
        render("say.html", {"word": f"{number:10000}"})
    assert 0 < len(render.environment.drawings) <= 25


@pytest.mark.long
def test_every_tool_is_drawn_as_plain_jinja_draws_it(book, monkeypatch):
    monkeypatch.setattr(rendering, "QuickEnvironment", Environment)
    plain = Renderer(template_loader())
    monkeypatch.undo()
    for tool in TOOL_NAMES:
        ours, theirs = (
            [html for _, _, html in play(Player(book, renderer=each), tool, 25, "plain")]
            for each in (None, plain)
        )
        assert ours == theirs
