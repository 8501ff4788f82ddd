import json
import re
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from hexmark.book.rulebook import Rulebook
from hexmark_site.output import files_in
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from support.books import plain_text
from support.commands import hexmark
from support.monkey import Drawn
from support.player import Player
from support.rules import edited_content

RULE_IDS = [
    *(
        f"{chapter}{n}"
        for chapter, last in (("T", 17), ("M", 14), ("C", 12), ("D", 6))
        for n in range(1, last + 1)
    ),
    *(
        f"{chapter}-{letter}"
        for chapter, letters in (
            ("T", "abcdefghijk"),
            ("M", "abcdefg"),
            ("C", "abcdefgh"),
            ("D", "abcdefg"),
        )
        for letter in letters
    ),
]
ADDED = {
    "inn.md": (
        "# The Drowned Bell\n\nA bed costs 1d4+1, not `1d6`.\n\n"
        "| d2 | Ale |\n|---|---|\n| 1 | Flat |\n| 2 | Quince |\n\n![Sign](my%20sign.png)\n"
    ),
    "lore/Old Gods.md": (
        "Title: Old gods\nSummary: Who they were.\n\nSee [the inn](../inn.md#ale).\n"
    ),
    "lore/saints.md": "\ufeff---\r\ntitle: 'No: 1 <b>'\r\n---\r\n\r\nText.\r\n",
    "lore/same-title.md": "Old gods\n========\n\nAnother page of that name.\n",
}


def text_of(output, url):
    return (output / url / "index.html").read_text(encoding="utf-8")


def asset(output, stem):
    return json.loads(next((output / "assets").glob(f"{stem}-*.json")).read_bytes())


@pytest.fixture(scope="module")
def house_ruled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    edits = {
        "travel/index.md": [("| AP limit | 4 |", "| AP limit | 6 |")],
        "marks/index.md": [
            ("| Marks per side to raise a die | 1 |", "| Marks per side to raise a die | 2 |")
        ],
    }
    content = edited_content(folder, edits)
    (content / "lore").mkdir()
    for name, text in ADDED.items():
        (content / name).write_bytes(text.encode())
    (content / "my sign.png").write_bytes(b"picture")
    build(content, folder / "output", "https://example.org/rules")
    return folder


def test_every_rule_and_ruling_has_its_anchor(book):
    assert [each for each in RULE_IDS if each not in book.anchors] == []


def test_every_link_in_the_output_leads_somewhere_and_no_id_is_used_twice(built):
    pages = {
        f"/{path.parent.relative_to(built).as_posix()}/".replace("/./", "/"): path.read_text(
            encoding="utf-8"
        )
        for path in built.rglob("index.html")
    }
    ids = {
        url: Drawn(re.sub(r"<template.*?</template>", "", html, flags=re.S)).ids
        for url, html in pages.items()
    }
    for url, html in pages.items():
        assert len(ids[url]) == len(set(ids[url])), url
        assert "HEXMARK" not in html
        for tag, address in re.findall(r'<(\w+)[^>]*\s(?:href|src)="([^"]*)"', html):
            link = urlsplit(urljoin(url, unescape(address)))
            assert not link.netloc or tag == "a", address
            assert not address.startswith("/"), address
            if not link.netloc:
                assert link.path in pages or (built / unquote(link.path[1:])).is_file(), (
                    url,
                    address,
                )
                assert (
                    not link.fragment or "=" in link.fragment or link.fragment in ids[link.path]
                ), (url, address)


def test_a_changed_number_reaches_the_prose_the_examples_the_tools_and_the_odds(built, house_ruled):
    before, after = (
        plain_text(text_of(each, "travel")) for each in (built, house_ruled / "output")
    )
    assert "never hold more than 4." in before
    assert "never hold more than 6." in after
    assert "crossed 4 hexes, about 20 miles" in before
    assert "crossed 6 hexes, about 30 miles" in after

    ours, theirs = (
        Player(Rulebook.from_data(asset(each, "rulebook")))
        for each in (built, house_ruled / "output")
    )
    assert (ours.state("travel").ap, theirs.state("travel").ap) == (4, 6)
    march = "kind=march&move=7&scores=3&pools=0&symbols=sun,sun,sun"
    assert ours.open_link("travel", march)["fails_1"] == "99.5%"
    assert theirs.open_link("travel", march)["fails_1"] == "57.9%"

    price = ("marks", "--from", "3d6", "--to", "3d8", "--json", "--content")
    assert json.loads(hexmark(*price, OWN_CONTENT).out)["marks"] == 6
    assert json.loads(hexmark(*price, house_ruled / "content").out)["marks"] == 12


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("inn", "The Drowned Bell"),
        ("lore/old-gods", "Old gods"),
        ("lore/saints", "No: 1 &lt;b&gt;"),
        ("lore/same-title", "Old gods"),
    ],
)
def test_an_added_page_is_in_the_menu_the_search_and_the_offline_copy(house_ruled, url, title):
    output = house_ruled / "output"
    assert re.findall("<h1>(.*?)</h1>", text_of(output, url)) == [title]
    assert f'href="../{url}/">{title}</a>' in text_of(output, "all-pages")
    assert any(f'"url":"{url}/"' in each.read_text("utf-8") for each in output.glob("*/search-*"))
    assert f'"./{url}/"' in (output / "sw.js").read_text(encoding="utf-8")
    assert f"<loc>https://example.org/rules/{url}/</loc>" in (output / "sitemap.xml").read_text()


def test_an_added_page_s_dice_and_tables_roll(house_ruled):
    output = house_ruled / "output"
    html = text_of(output, "inn")
    assert re.findall('data-roll="(.*?)"', html) == ["1d4+1"]
    assert re.search(r'<span class="unbroken"><button [^>]*>1d4\+1</button>,</span> not', html)
    assert 'src="../my%20sign.png"' in html
    player = Player(Rulebook.from_data(asset(output, "rulebook")))
    table = re.search('data-roll-table="(.*?)"', html)[1]
    assert "Quince" in player.act("dice", "roll_table", table=table, dice=[2])["announce"]


def test_the_base_url_is_used_only_where_it_must_be(built, house_ruled):
    page = text_of(house_ruled / "output", "lore/old-gods")
    assert '<meta property="og:url" content="https://example.org/rules/lore/old-gods/">' in page
    assert '<meta property="og:description" content="Who they were.">' in page
    assert 'href="https://example.org/rules/"' in (house_ruled / "output" / "404.html").read_text(
        "utf-8"
    )
    assert not (built / "sitemap.xml").exists()
    assert not re.search("(href|src)=", (built / "404.html").read_text("utf-8"))


@pytest.mark.long
def test_a_text_edit_changes_none_of_the_runtime(built, house_ruled):
    ours, theirs = files_in(built / "assets"), files_in(house_ruled / "output" / "assets")
    assert {name.split("-")[0] for name in {*theirs} - {*ours}} == {
        "editions",
        "rulebook",
        "search",
    }
