"""What any release saved or shared still opens, whole. Never edit a file in site_tests/released."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from itertools import product

import pytest

from hexmark.base.codec import to_data
from hexmark.campaign.backup import document_from
from hexmark.campaign.migrations import upgraded
from hexmark_site.compiling.editions import kept_files, unfrozen
from hexmark_site.paths import OWN_CONTENT
from released.authors_book import book_from
from released.pin import (
    FOLDER,
    PINNED_TOOLS,
    assert_whole,
    kinds_in,
    kinds_offered,
    shown_by,
    undoing,
)
from support.player import Player

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}
SAVES = [
    pytest.param(tool, records, id=f"{name}-{tool}")
    for name, release in RELEASES.items()
    for tool, records in release["stored"].items()
]
AUTHORS = {name: release["author"] for name, release in RELEASES.items() if "author" in release}
LINKS = [link for release in RELEASES.values() for link in release["links"]]


def test_our_own_tables_are_frozen(book):
    assert unfrozen(book) == [], "Run: python3 build.py freeze"


@cache
def authors_book(release):
    return book_from(RELEASES[release]["author"]["files"])


def test_no_tool_or_kind_of_link_has_gone_and_a_release_pins_them_all(book):
    saved, pinned = {save.values[0] for save in SAVES}, kinds_in(book, LINKS)
    for release, author in AUTHORS.items():
        pinned |= kinds_in(authors_book(release), author["links"])
    offered = kinds_offered(book)
    assert saved <= {*PINNED_TOOLS}
    assert {each[:2] for each in pinned} <= {each[:2] for each in offered}
    # Between releases a new format may still change, so it is not pinned yet.
    if ".dev" not in version("hexmark"):
        assert version("hexmark") in RELEASES, "Run: python3 build.py pin"
        new = ({*PINNED_TOOLS} - saved) | (offered - pinned)
        assert not new, "These are new, so give pyproject.toml the next version, ending in .dev0."


@pytest.mark.parametrize(("tool", "records"), SAVES)
def test_a_stored_campaign_opens(book, tool, records):
    document = document_from(records)
    player = Player(book, stored={"kept": deepcopy(records)})
    state = upgraded(document, "It")["slices"][player.tool(tool).slice.name]["state"]
    assert_whole(state, to_data(player.state(tool)))
    assert "tool-body" in player.html(tool)
    assert player.html("journal", dice=True).count("entry-text") == len(document["journal"])
    player.send("redo", tool)
    player.send("undo", tool)
    assert_whole(state, to_data(player.state(tool)))


@pytest.mark.parametrize("release", AUTHORS)
def test_an_evening_with_an_author_s_book_opens_undoes_and_its_links_show_the_same(release):
    author, book = AUTHORS[release], authors_book(release)
    records, tools = author["records"], [*author["play"]["states"]]
    assert_whole(author["play"], undoing(book, records, tools))
    player = Player(book, stored={"kept": deepcopy(records)})
    assert all("tool-body" in player.html(tool) for tool in tools)
    for link in author["links"]:
        assert_whole(link["shows"], shown_by(book, link["tool"], link["fragment"], records=records))


@pytest.mark.parametrize(
    ("release", "authors"), [*product(RELEASES, [False]), *product(AUTHORS, [True])]
)
def test_a_backup_restores(book, release, authors):
    backup = (AUTHORS if authors else RELEASES)[release]["backup"]
    player = Player(authors_book(release) if authors else book)
    player.restore(backup)
    restored = [document_from(records) for records in player.stored.values()]
    for pinned, found in zip(backup["campaigns"], restored, strict=True):
        # A copy is given a name of its own.
        assert_whole(upgraded(pinned, "It") | {"name": found["name"]}, found)


@pytest.mark.parametrize("edited", [False, True], ids=["today", "after an edit"])
@pytest.mark.parametrize("link", LINKS, ids=lambda link: f"{link['tool']}#{link['fragment'][:24]}")
def test_a_link_shows_what_it_first_showed(book, link, edited):
    editions = {path.stem: json.loads(path.read_bytes()) for path in kept_files(OWN_CONTENT)}
    if edited and "&ed=" in link["fragment"]:
        # No table of today's is left, so all that is shown must come from the kept edition.
        book = replace(book, tables={}, editions=dict.fromkeys(book.editions, "edited"))
    assert_whole(link["shows"], shown_by(book, link["tool"], link["fragment"], editions))
