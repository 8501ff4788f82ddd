from jinja2 import DictLoader

from hexmark.base.language import Language, figure, speaking, tr, trc, trn
from hexmark.base.wording import all_of
from hexmark.host.drawing.rendering import Renderer

POLISH = Language(
    "pl",
    {
        "Roll {name}": ["Rzuć <{name}>"],
        "noun\x04Roll": ["Rzut"],
        "{n} die": ["{n} kostka", "{n} kostki", "{n} kostek"],
        "{others} and {last}": ["{others} i {last}"],
    },
    "".join(
        "0" if n == 1 else "1" if n % 10 in (2, 3, 4) and n % 100 // 10 != 1 else "2"
        for n in range(200)
    ),
    thousands=" ",
    decimal=",",
)


def test_english_needs_no_catalogue():
    assert tr("Write {{x}} for {name}", name="{name}!") == "Write {{x}} for {name}!"
    assert [trn("{n} die", "{n} dice", n) for n in (1, 1200)] == ["1 die", "1,200 dice"]


def test_a_language_holds_only_while_it_is_spoken():
    with speaking(POLISH):
        counted = [trn("{n} die", "{n} dice", n) for n in (1, 3, 12, 1001, 1022)]
        assert counted == ["1 kostka", "3 kostki", "12 kostek", "1 001 kostek", "1 022 kostki"]
        assert (trc("noun", "Roll"), tr("Roll")) == ("Rzut", "Roll")
        assert (all_of("abc"), figure(1234.5, ",.1f")) == ("a, b i c", "1 234,5")
    assert trc("noun", "Roll") == "Roll"


def test_in_a_template_only_a_hole_can_hold_markup():
    source = (
        "{% set bold %}<b>{{ name }}</b>{% endset %}"
        '{{ tr("Roll {name}", name=name) }}|{{ tr("Roll {name}", name=bold) }}'
    )
    with speaking(POLISH):
        drawn = Renderer(DictLoader({"a.html": source}))("a.html", {"name": "<i>"})
    assert drawn == "Rzuć &lt;&lt;i&gt;&gt;|Rzuć &lt;<b>&lt;i&gt;</b>&gt;"
