"""What any release saved or shared still opens, whole. Never edit a file in site_tests/released."""

import json
from copy import deepcopy
from dataclasses import replace
from importlib.metadata import version

import pytest

from hexmark.base.codec import to_data
from hexmark.campaign.backup import document_from
from hexmark.campaign.migrations import upgraded
from hexmark.host.catalogue import catalogue_of
from hexmark_site.compiling.editions import kept_files, unfrozen
from hexmark_site.paths import OWN_CONTENT
from released.pin import BLOCKS, FOLDER, PINNED_TOOLS, kind_of, shown_by
from support.player import Player

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}
SAVES = [
    pytest.param(tool, records, id=f"{name}-{tool}")
    for name, release in RELEASES.items()
    for tool, records in release["stored"].items()
]
LINKS = [link for release in RELEASES.values() for link in release["links"]]


def as_far_as(pinned, found):
    """What was found, without the fields that have been added since."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        return {key: as_far_as(pinned[key], found[key]) for key in pinned if key in found}
    if isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        return [*map(as_far_as, pinned, found)]
    return found


def assert_whole(pinned, found):
    assert as_far_as(pinned, json.loads(json.dumps(found))) == pinned


def test_our_own_tables_are_frozen(book):
    assert unfrozen(book) == [], "Run: python3 build.py freeze"


def test_no_tool_or_kind_of_link_has_gone_and_a_release_pins_them_all(book):
    def family(tool):
        return "block" if tool in BLOCKS else tool

    saved = {save.values[0] for save in SAVES}
    pinned = {
        (family(each["tool"]), *kind_of(book, each["tool"], each["fragment"])) for each in LINKS
    }
    offered = {
        (family(tool), kind.name, len(kind.versions))
        for tool in PINNED_TOOLS
        for kind in catalogue_of(book).tool(tool).links
    }
    assert saved <= {*PINNED_TOOLS}
    assert {each[:2] for each in pinned} <= {each[:2] for each in offered}
    # Between releases a new format may still change, so it is not pinned yet.
    if ".dev" not in version("hexmark"):
        assert (saved, offered - pinned) == ({*PINNED_TOOLS}, set())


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


@pytest.mark.parametrize("release", RELEASES)
def test_a_backup_restores(player, release):
    backup = RELEASES[release]["backup"]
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
