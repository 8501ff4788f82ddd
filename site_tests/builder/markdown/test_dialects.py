"""Markdown as GitHub, Obsidian, Jekyll, MkDocs, Docusaurus and Pelican have it."""

import re

import pytest

from hexmark_site.checks.checked_book import check_book
from hexmark_site.markdown.document import read_document
from hexmark_site.reading.location import book_in
from support.books import BOOKS, checked_book, html_at, page_at, plain_text


def read(dialect):
    checked = check_book(book_in(BOOKS / dialect))
    assert checked.warnings == []
    return checked


def links_at(checked, url):
    return re.findall(r'<a href="([^"]*)"', html_at(checked, url))


def results(checked, table):
    return [row.cells[0] for row in checked.book.table(table).rows]


def test_github():
    checked = read("github")
    camp = html_at(checked, "rules/camp/")
    assert "<ul><li>Find water<ul><li>Boil it</li><li>Or risk it</li></ul></li><li>Light" in camp
    assert '<code class="language-text">%% zzz %%</code></pre></li><li><p>Wake' in camp
    assert 'aria-label="Done" checked="" disabled="" type="checkbox" /> Oil' in camp
    assert "<del>Candles</del>" in camp
    assert '<h2 id="food-rest"><span id="food--rest"></span>' in camp
    assert '<h2 id="watches-2"><span id="watches-1"></span>' in camp
    assert 'kind-warning"><p class="admonition-title">Warning</p><p>Hunger' in camp
    assert re.search("<blockquote>.*data-roll-table.*</figure></blockquote>", camp)
    assert "<summary>A <strong>worked</strong> example</summary> <p>Ada takes the <em>" in camp
    assert '<a href="../../">Sloes</a>' in camp
    assert results(checked, "food-rest") == ["Nettles", "Sloes"]
    assert ("Poison" not in camp, len(checked.book.tables)) == (True, 1)
    assert "https://example.org/errata" in links_at(checked, "")


def test_obsidian():
    checked = read("obsidian")
    road = html_at(checked, "salt-road/")
    assert page_at(checked, "salt-road/").source.title == "Salt Road"
    assert links_at(checked, "salt-road/")[:3] == [
        f"../places/gull-quay/{anchor}" for anchor in ("", "#the-ferry", "#block-toll")
    ]
    assert '<img alt="old hills" src="../Files/old%20hills.svg" width="200" />' in road
    assert re.findall('data-roll-on="(.*?)"', road) == ["weather", "birds", "birds"]
    assert road.startswith("<p>#region #travel</p>")
    assert 'data-roll="2d4+1"' in road
    assert "<summary>Rumours</summary>" in road
    assert not re.search("heir|signet|%%|dice:|\\[\\[", road)
    assert [*checked.files] == ["Files/old hills.svg"]
    # Omens is both a page and a table.
    assert links_at(checked, "places/gull-quay/") == ["../../salt-road/", "../../omens/"]
    assert results(checked, "meetings") == [
        "A carter from Gull Quay",
        "[[Omens]]",
        "1d4 monks of the quay",
        "[[birds]]",
    ]


def test_an_untitled_table_takes_the_page_s_title_and_keeps_its_old_name():
    book = read("obsidian").book
    assert (book.table("omen").id, book.table("omens").title) == ("omens", "Omens")
    assert book.anchors["omens"] == "omens/#omen"


def test_jekyll():
    checked = read("jekyll")
    assert links_at(checked, "") == [
        "./fighting/duels/",
        "./court/oaths/#breaking-one",
        "./court/",
        "./court/oaths/",
    ]
    assert page_at(checked, "").source.title == "Tin Crown"
    oaths = html_at(checked, "court/oaths/")
    assert '<p class="admonition tone-note kind-note">An oath' in oaths
    assert '<blockquote class="admonition tone-warn kind-warning">' in oaths
    assert links_at(checked, "court/oaths/") == ["#swearing-one", "#breaking-one"]
    assert page_at(checked, "court/").subtitle == "The court of Tin Crown"
    assert page_at(checked, "fighting/duels/").source.old_urls == ("duels/", "swords.html")
    text = " ".join(plain_text(page.html) for page in checked.pages if not page.source.made)
    assert not re.search(r"[{}]|Nobody wins|Long live|war chapter", text)


def test_mkdocs():
    checked = read("mkdocs")
    air = html_at(checked, "air/")
    assert re.search("Hold your breath.*<li>Pray</li>.*data-roll-table.*</figure></div>", air)
    assert re.findall('admonition-title">(.*?)<', air)[1:] == ["Shallow", "Deep", "Again"]
    assert "./air/#running-out-1" in links_at(checked, "")
    orders = [page_at(checked, url).source.order for url in ("pressure/", "air/")]
    assert orders == sorted({*orders})


def test_docusaurus():
    checked = read("docusaurus")
    letters = html_at(checked, "01-rounds/02-letters/")
    assert "<p>Avoid candles.</p></div></div>" in letters
    assert "Before you <strong>fly</strong>" in letters
    assert not re.search(":::|Rewrite", letters)
    assert links_at(checked, "") == ["./01-rounds/02-letters/#seals"]
    assert [*checked.files] == ["img/route.svg"]


def test_pelican():
    checked = read("pelican")
    assert page_at(checked, "the-furnace/").source.old_urls == ("smelting/",)
    assert page_at(checked, "appendix/").source.hidden
    assert "Sequel" not in [page.source.title for page in checked.pages]
    assert not checked.book.tables


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("- a\n    - b\n\t- c", "<ul><li>a<ul><li>b</li><li>c</li></ul></li></ul>"),
        ("1. a\n   - b\n2. c", "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>"),
        ("- a\n\n    b\n\nc", "<ul><li><p>a</p><p>b</p></li></ul><p>c</p>"),
        ("3) a\n4) b\n- c", '<ol start="3"><li>a</li><li>b</li></ol><ul><li>c</li></ul>'),
        ("It fell in\n1204. Alas", "<p>It fell in1204. Alas</p>"),
        ("- a\n* * *", "<ul><li>a</li></ul><hr />"),
        ("a\n\n  ## C#", '<p>a</p><h2 id="c">C#</h2>'),
        ("`%% a %%` 5%\\% b", "<p><code>%% a %%</code> 5%% b</p>"),
        ("**HP:**5\n#1 rule", "<p><strong>HP:</strong>5#1 rule</p>"),
        ("##Armour", '<h2 id="armour">Armour</h2>'),
        (
            "- ```\n  a\n  ```\n- b",
            '<ul><li><pre tabindex="0"><code>a</code></pre></li><li>b</li></ul>',
        ),
        ("> a\nb\n> - c", "<blockquote><p>ab</p><ul><li>c</li></ul></blockquote>"),
        ("- a\n\n<!-- -->\n\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("[a][B]\n\n> [b]: index.md", '<p><a href="./">a</a></p><blockquote></blockquote>'),
        ("a\n: b", "<dl><dt>a</dt><dd>b</dd></dl>"),
        ("*[AP]: Action points\nOne AP", '<p>One <abbr title="Action points">AP</abbr></p>'),
        ("a <b>b\n\nc</div> &amp;lt;", "<p>a <b>b</b></p><p>c &amp;lt;</p>"),
        ("<center>\n*a*\n</center>", "<center> <p><em>a</em></p></center>"),
        ("Pick a <style> or two", "<p>Pick a &lt;style&gt; or two</p>"),
        ("a[^b]\n\n[^c]: Never cited", "<p>a[^b]</p>"),
        ("> a %%b\n> c%% d", "<blockquote><p>ad</p></blockquote>"),
        ("\x02wzxhzdk:0\x03 <b>a</b>", "<p>wzxhzdk:0 <b>a</b></p>"),
        ("\\page\n{{foe,wide\na\n}}", '<div class="admonition tone-plain kind-foe"><p>a</p></div>'),
        (
            "redirect_to: http://a.org\ntitle: T",
            '<p>This page is at <a href="http://a.org">http://a.org</a>.</p>',
        ),
        ("{: .a}\n[b]: index.md", ""),
        ("Roll 3ds \\<twice\\>", "<p>Roll 3ds &lt;twice&gt;</p>"),
        ("+++\ntitle = 'T'\n+++\n[a]({{< ref \"index.md\" >}})", '<p><a href="./">a</a></p>'),
    ],
)
def test_a_page_is_set_as(tmp_path, text, html):
    assert html_at(checked_book(tmp_path, {"index.md": text}), "") == html


@pytest.mark.parametrize(
    ("text", "cause", "gone"),
    [
        ("<script>alert(1)</script>", "blocks this <script>", "alert"),
        ("<style>p { color: red }</style>", "your stylesheet", "red"),
        ('<b style="color: red">a</b>', "blocks style", "red"),
        ('<b onclick="go()">a</b>', "blocks onclick", "go()"),
        ('<iframe src="https://example.org/v"></iframe>', "becomes a link", "<iframe"),
        ('<Tabs groupId="a">', "<Tabs> is not HTML", "Tabs"),
        ("{% include a.html %}", "another site generator", "include"),
        ("import Tabs from '@theme/Tabs';", "another site generator", "Tabs"),
        ("[[Nowhere]]", "names no page or table", "[["),
        ("|d2|A|\n|1|a|\n|2|b|", "line of dashes", "<table"),
        ("![[draft]]", "is withheld", "[["),
        ("[a](draft.md)", "is withheld", "<a"),
        ("%% a secret", "never closed", "secret"),
        ("<table><tr><th>d6</th></tr></table>", "written in HTML", "<form"),
        ("<a href=b.md>a</a>", "Dead link", "<a"),
        ("[b]: b.md\n\n| A |\n|-|\n| [a][b] |", "Dead link", "<a"),
        (":::", "closes no block", ":::"),
        ("///", "closes no block", "///"),
        ("```mermaid\na\n```", "shown as code", "```"),
        ("<details>[a](b.md)</details>", "Dead link", "<a"),
    ],
)
def test_what_cannot_be_shown_is_a_warning_and_no_fault(tmp_path, text, cause, gone):
    files = {"index.md": f"Text.\n\n{text}\n", "draft.md": "Status: draft\n"}
    checked = checked_book(tmp_path, files)
    assert [(each.line, cause in each.cause) for each in checked.warnings] == [(3, True)]
    assert gone not in html_at(checked, "")


def test_a_heading_s_die_is_part_of_its_table_s_name(tmp_path):
    page = "[[Omens]]\n\n## Omens (d2)\n\n| d2 | A |\n|-|-|\n| 1 | a |\n| 2 | b |\n"
    (warning,) = checked_book(tmp_path, {"index.md": "# Home\n" + page}).warnings
    assert warning.cause.endswith("Did you mean [[Omens (d2)]]?")


def test_a_beginner_s_slips_are_each_named_once(tmp_path):
    omens = "## Omens\n\n| d2 | A |\n|-|-|\n| 1 | a |\n| 2 | b |\n"
    files = {
        "index.md": "---\ntitle: A\npins: [d6, omens]\n---\n[[Omnes]]\n\n" + omens,
        "more.md": "x\n## Hazards (d6)\n1. a\n2. b\n## Steps\n1. c\n\n/// tracker | T\n- A: 1\n",
    }
    checked = checked_book(tmp_path, files, keep_going=True)
    assert [each.line for each in checked.faults] == [8]
    misspelt, listed = checked.warnings
    assert misspelt.cause.endswith("Did you mean [[Omens]]?")
    assert (listed.line, listed.cause[:23]) == (3, "This list does not roll")


@pytest.mark.parametrize("value", ["a\x01b", '"\\U99999999"', "[" * 5000], ids=["SOH", "U", "deep"])
def test_bad_front_matter_withholds_its_page_with_a_warning(tmp_path, value):
    files = {"index.md": "Home", "a.md": f"---\ntitle: {value}\n---\n"}
    checked = checked_book(tmp_path, files)
    assert ["front matter cannot be read" in each.cause for each in checked.warnings] == [True]
    assert [*checked.withheld] == ["a.md"]


@pytest.mark.parametrize(
    ("name", "setting"), [("index.md", "a: b"), ("a.md", "publish: true"), ("a.md", "cascade: x")]
)
def test_it_is_a_fault_where_it_might_have_withheld_other_pages(tmp_path, name, setting):
    files = {"b.md": "Words", name: f"---\ntitle: a: b\n{setting}\n---\n"}
    assert [each.line for each in checked_book(tmp_path, files, keep_going=True).faults] == [2]


@pytest.mark.parametrize("unit", ["\t", "{{ ", "{% ", "<!--", "<a ", "<a '", "(", "#", "[[", "` "])
def test_no_pattern_of_the_builder_s_backtracks(unit):
    """A pattern that did would take hours over this line."""
    assert read_document([f"# a{unit * 100_000}b"], "").document.parts[0].kind == "heading"
