import json

import pytest

from hexmark.base.errors import Refusal
from hexmark.campaign import backup
from support.pictures import own_name


def names(player):
    return [each.name for each in player.state("notebook").notes["1"].pictures]


def test_a_note_gains_and_loses_pictures_and_undo_s_records_keep_their_names(player):
    player.act("notebook", "add", text="", picture=own_name(1))
    player.act("notebook", "rewrite", key="1", text="", picture=own_name(2, "30x40"))
    assert f'"{own_name(2, "30x40")}" width="30" height="40"' in player.html("notebook")
    player.act("notebook", "rewrite", key="1", text="Seal", dropped=[own_name(1)])
    assert names(player.reloaded()) == [own_name(2, "30x40")]
    assert own_name(1) in json.dumps(player.stored)
    assert own_name(1) not in player.export("campaigns", "all")["text"]
    assert own_name(2, "30x40") in player.send("shown", "notebook", {"only": "1"})["shown"]


def test_a_note_takes_only_pictures_and_only_twelve(player):
    with pytest.raises(Refusal, match="Choose a picture"):
        player.act("notebook", "add", text="A", picture="https://example.org/a.png")
    player.act("notebook", "add", text="A")
    for number in (0, *range(12)):
        player.act("notebook", "rewrite", key="1", text="A", picture=own_name(number))
    with pytest.raises(Refusal, match="at most 12 pictures"):
        player.act("notebook", "rewrite", key="1", text="A", picture=own_name(12))
    assert names(player) == [*map(own_name, range(12))]


def test_a_large_backup_with_pictures_is_left_for_the_page_to_read(player, monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", 10)
    player.act("notebook", "add", text="A", picture=own_name(1))
    assert player.export("campaigns", "all")["text"].startswith('{"format":"hexmark-backup"')
