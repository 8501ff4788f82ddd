"""The small things that other programs give a meaning: each is carried over, or left out."""

import pytest

from hexmark_site.checks.reporting import listed
from support.books import causes, checked_book, html_at, page_at, text_at

BREW = "\\page\n\n"


def read(folder, text):
    return checked_book(folder, {"index.md": f"# Kiln\n\n{text}\n"})


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Glaze:: blue", '<p class="labelled"><strong>Glaze:</strong> blue</p>'),
        ("**Heat** :: 3\n**Ash** :: 1\n:\nHot.", "<strong>Ash</strong> 1</p><p>Hot.</p>"),
        (BREW + "{{monster,wide\nHot.\n}}", 'kind-monster"><p>Hot.</p></div>'),
        (BREW + "A {{pen,color:red **pot**}}{width:2em}.", "<p>A <strong>pot</strong>.</p>"),
        ("| A | B ||\n| ^| c | d |\n|-|-|-|\n| 1 | 2 | 3 |", 'colspan="2"'),
        ("| A | B |\n|:-|-:|\n| x | 2 |", '<td class="align-right">2</td>'),
        ("?> Wet it.", 'kind-tip"><p>Wet it.</p>'),
        (
            "//// tab | Red\n/// details | Why\n    open: false\n\nIron.\n///\n////",
            "Why</summary><p>Iron.",
        ),
        ("/// caption\nA pot.\n///", 'kind-caption"><p>A pot.</p>'),
        ('```admonish danger title="Hot"\n*Ow*\n```', "Hot</p><p><em>Ow</em></p>"),
        ("{{< hint info >}}\nDry.\n{{< /hint >}}", "Info</p><p>Dry.</p>"),
        ("[a](#kiln){.big} then {b}", "a</a> then {b}</p>"),
        ("The 2^nd^ [firing]{.smallcaps}.", "The 2<sup>nd</sup> firing."),
        ("Hot.^[Very.]", '<li id="fn:aside-1"><p>Very.'),
        ("`encounter: 3: Imp`", "<p>3 Imp</p>"),
        (" d2  Clay\n---- ----\n 1   Red\n 2   Grey", "data-roll-table"),
        (
            "+----+------+\n| d2 | Clay |\n+====+======+\n| 1-2| Red  |\n+----+------+",
            "<td>Red</td>",
        ),
    ],
)
def test_what_is_carried_over(tmp_path, text, html):
    checked = read(tmp_path, text)
    assert checked.warnings == []
    assert html in html_at(checked, "")


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("import {\n  Pot,\n} from './pot';", 1),
        ("export const Pot = () => (\n  <b>pot</b>\n)", 1),
        ("{% for a in b %}\n{% for c in a %}\n- {{ c }}\n{% endfor %}\npot\n{% endfor %}", 1),
        ("\\index{pot}\n\n\\vfill\n\n\\newpage", 1),
        ("```{=latex}\n\\vfill\n```", 1),
        (BREW + "{{toc,wide\n- [{{ Pots}}{{ 1}}](#p1)\n}}\n{{pageNumber,auto}}", 0),
        (BREW + "{{footnote\nPart 1\n}}\n<div class='footnote'>Part 1</div>", 0),
    ],
)
def test_what_is_left_out(tmp_path, text, warnings):
    checked = read(tmp_path, f"Before.\n\n{text}\n\nAfter;")
    assert text_at(checked, "") == "Before. After;"
    assert len(checked.warnings) == warnings, causes(checked.warnings)


@pytest.mark.parametrize(
    "page",
    [
        "---\n\nFired.\n\n---\n",
        "---\n\nFired.\n",
        "---\ndate: {{date:YYYY}}\ntitle: {{title}}\n---\nFired.\n",
        "//////////\n\nFired.\n",
    ],
)
def test_what_only_looks_like_a_slip_stops_no_build(tmp_path, page):
    assert "Fired." in text_at(checked_book(tmp_path, {"index.md": page}, strict=True), "")


def test_settings_under_a_blank_line_still_count(tmp_path):
    files = {"index.md": "# Kiln", "a.md": "---\n\ndate: {{date}}\ndraft: true\n---\nHot."}
    assert [*checked_book(tmp_path, files).withheld] == ["a.md"]


def test_code_is_left_as_it_is(tmp_path):
    code = "export const a = 1\n{% for a in b %}\n{% endfor %}\nGlaze:: \\index{blue}"
    checked = read(tmp_path, f"```\n{code}\n```")
    assert (checked.warnings, code in page_at(checked, "").html) == ([], True)


def test_a_flood_of_like_warnings_is_counted_and_hides_no_other(tmp_path):
    links = "\n\n".join(f"[a](pot-{at}.md)" for at in range(40))
    lines = listed((), read(tmp_path, f"{links}\n\n[[Urn]]").warnings)
    assert (len(lines), "37 more like that" in lines[3], "[[Urn]]" in lines[4]) == (5, True, True)


def test_no_two_outputs_differ_only_by_case(tmp_path):
    picture = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    files = {"Pots/Urn.md": "![](urn.svg)", "Pots/urn.svg": picture, "index.md": "# Kiln"}
    checked = checked_book(tmp_path, files, strict=True)
    assert [*checked.files] == ["pots/urn.svg"]
    assert "../../pots/urn.svg" in html_at(checked, "pots/urn/")
