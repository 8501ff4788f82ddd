"""The `statblock` fences of Obsidian's Fantasy Statblocks."""

import re

from support.books import all_published, checked_book, html_at, page_at, plain_text

HOUND = """name: Bog Hound
size: small
type: beast
ac: 12
hp: 9
hit_dice: 2d8
stats: [12, 14, 10, 3, 12, 6]
saves:
  - dexterity: 4
actions:
  - name: Bite
    desc: "+3 to hit, 1d6 + 1 *piercing*."
    traits:
      - {name: Miss, desc: It howls.}
"""


def fence(fields):
    return f"```statblock\n{fields}\n```\n"


def test_a_fence_is_drawn_and_its_dice_and_bonuses_roll(tmp_path):
    checked = checked_book(tmp_path, {"index.md": fence(HOUND + "layout: Basic 5e")})
    html = html_at(checked, "")
    assert re.findall('data-roll="(.*?)"', html) == [
        *("2d8", "d20+1", "d20+2", "d20+0", "d20-4", "d20+1", "d20-2"),
        *("d20+4", "d20+3", "1d6 + 1"),
    ]
    for words in ("Small beast", "AC 12", "HP 9 (2d8)", "Saves Dexterity +4", "Miss. It howls."):
        assert words in plain_text(html)
    assert "<em>piercing</em>" in html
    assert ("5e" in html, checked.warnings) == (False, [])
    (block,) = page_at(checked, "").source.document.stat_blocks
    assert (block.line, block.fields["hp"]) == (1, "9")


def test_a_creature_comes_from_front_matter_without_its_author_s_notes(tmp_path):
    changes = "creature: Bog Hound\nhp: 20\nactions+:\n  - {name: Howl, desc: All flee.}"
    files = {
        "index.md": fence(changes),
        "hound.md": f"---\nstatblock: true\ntwist: SECRET\n{HOUND}---\nIt hunts.",
    }
    checked = checked_book(tmp_path, files)
    assert re.search(r"HP 20.*Bite\..*Howl\.", plain_text(html_at(checked, "")))
    assert re.search(r"It hunts.*HP 9.*Bite\.", plain_text(html_at(checked, "hound/")))
    assert "SECRET" not in all_published(checked)


def test_nothing_is_taken_from_a_withheld_page_or_a_comment(tmp_path):
    files = {
        "index.md": fence("creature: Eel\nhp: 3 %% SECRET %%\n# SECRET"),
        "eel.md": "---\ndraft: true\nstatblock: true\nname: Eel\nspeed: SECRET\n---\n",
    }
    checked = checked_book(tmp_path, files)
    assert "SECRET" not in all_published(checked)
    assert "No published page has the creature “Eel”" in checked.warnings[0].cause


def test_a_slip_or_a_circle_is_a_warning(tmp_path):
    circle = fence("name: A\nextends: B") + fence("name: B\nextends: A")
    checked = checked_book(tmp_path, {"index.md": fence("name: Eel\ndesc: a: b") + circle})
    assert [each.line for each in checked.warnings] == [3, 5, 9]
    assert "This stat block cannot be read" in checked.warnings[0].cause
    assert "desc: a: b</code>" in html_at(checked, "")
