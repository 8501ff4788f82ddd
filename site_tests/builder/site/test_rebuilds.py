"""A rebuild does again only what an edit touches, and is the same as a clean build."""

import multiprocessing
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import pytest
from PIL import Image

from hexmark_site.checks.checked_book import check_book
from hexmark_site.output import MARKER, files_in, publish
from hexmark_site.site.building import build
from hexmark_site.work import cores, memory, progress, steps
from hexmark_site.work.fingerprints import fingerprint
from hexmark_site.work.questions import Asked
from support.books import all_published, coin_table, write_book


def picture(width):
    Image.new("RGB", (width, 8), "teal").save(saved := BytesIO(), "png")
    return saved.getvalue()


BOOK = {
    "index.md": "---\ntitle: Fen\nfooter: By [us](lore/moor.md)\n---\n/// pages | lore\n///\n",
    "lore/moor.md": "# Moor\n\n## Paths\n\nA heron waits.\n\n![Map](map.png)\n",
    "lore/mill.md": "# Mill\n\n![[moor#Paths]]\n\n[Go](moor.md#paths), [[Tower]], [[Omens]].\n",
    "lore/map.png": picture(20),
    "omens.md": f"# Signs\n\n## Omens\n\n{coin_table('Crow', 'Fog')}\n## Loot\n\n- Cup\n- Ring\n",
    "fees.md": "<!-- table: fen-numbers -->\n| Name | Value |\n|---|---|\n| Toll | 3 |\n",
    "ferry.md": "# Ferry\n\nIt costs {{Toll}}.\n\n--8<-- 'part.md'\n\nSee [[Newt]].\n",
    "part.md": "Mind the eels.\n",
    "guest.md": "# Guest\n\n/// generator | Guest\n- Sign: [[Omens]]\n///\n",
    "beasts.md": "# Beasts\n\n```statblock\nname: Newt\nhp: 4\n```\n",
    "folk.md": "# Folk\n\n/// collection | People\n    from: folk\n    fields: Trade\n///\n",
    "folk/ann.md": "# Ann\n\n**Trade:** Reeve\n",
    "lair.md": "# Lair\n\n```statblock\nname: Big newt\nextends: Newt\n```\n",
}
# Each is a file, and its new text or a change to that. None removes it.
EDITS = {
    "a cell": {"omens.md": ("Crow", "Rook")},
    "a quoted number": {"fees.md": ("3", "5")},
    "an embedded section": {"lore/moor.md": ("heron", "bittern")},
    "a linked heading": {"lore/moor.md": ("## Paths", "## Ways")},
    "a title": {"lore/moor.md": ("# Moor", "# High moor")},
    "a new page": {"lore/tower.md": "# Tower\n\nThe warden is a lich.\n"},
    "an embed of it": {"lore/mill.md": ("[[Tower]]", "![[Tower]]")},
    "a draft": {"lore/tower.md": ("# Tower", "---\ndraft: true\n---\n# Tower")},
    "a snippet": {"part.md": ("eels", "pike")},
    "an ignored snippet": {".gitignore": "part.md\n"},
    "a comment": {"lore/moor.md": ("A bittern waits.", "<!-- A bittern waits. -->")},
    "a list that is called": {"ferry.md": ("See", "Take [[Loot]]. See")},
    "an inherited figure": {"beasts.md": ("4", "9")},
    "an entry": {"folk/ann.md": ("Reeve", "Smith")},
    "a picture": {"lore/map.png": picture(40)},
    "a renamed page": {"omens.md": None, "lore/signs.md": BOOK["omens.md"]},
    "a removed picture and page": {"lore/map.png": None, "fees.md": None},
    "the look": {"index.md": ("title: Fen", "title: Bog\naccent: teal")},
    "the language": {"index.md": ("title:", "language: de\ntitle:")},
    "a vault's settings": {".obsidian/app.json": "{}", "lair.md": ("# Lair", "One\ntwo")},
    "strict line breaks": {".obsidian/app.json": '{"strictLineBreaks": true}'},
}


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """The folder of what is remembered, with every book counted as long."""
    monkeypatch.setattr(steps, "LONG_BOOK", 0)
    monkeypatch.setattr(memory, "user_cache", lambda: tmp_path / "cache")
    monkeypatch.setattr(memory, "_builder", lambda: bytes(32))
    monkeypatch.setattr(memory, "_is_edited", lambda: False)
    return tmp_path / "cache"


@pytest.fixture
def content(tmp_path):
    return write_book(tmp_path / "book", BOOK)


@pytest.fixture
def done(monkeypatch):
    """How many items each step has worked on."""
    counts = Counter()

    def counting(doing, total, **options):
        counts[doing] += total
        return progress.Progress(doing, total, **options)

    monkeypatch.setattr(steps, "Progress", counting)
    return counts


def edit(content, changes):
    for name, change in changes.items():
        if change is None:
            (content / name).unlink()
        elif isinstance(change, tuple):
            write_book(content, {name: (content / name).read_text().replace(*change)})
        else:
            write_book(content, {name: change})


@pytest.mark.long
def test_after_each_edit_a_rebuild_is_a_clean_build(tmp_path, content, kept, monkeypatch):
    def built(output):
        checked = build(content, tmp_path / output, keep_going=True)
        return files_in(tmp_path / output), checked.faults, checked.warnings

    last = built("again")
    assert not last[1]
    for name, changes in EDITS.items():
        edit(content, changes)
        again = built("again")
        with monkeypatch.context() as patch:
            patch.setattr(steps, "LONG_BOOK", 10**9)
            assert [a == b for a, b in zip(again, built("clean"), strict=True)] == [True] * 3, name
        assert again[0]["sw.js"] != last[0]["sw.js"], name
        last = again
    secrets = (b"lich", b"bittern", b"Mind the pike")
    texts = (each for name, each in last[0].items() if name.endswith(".html") or "search" in name)
    assert not [word for text in texts for word in secrets if b" %s" % word in text]


def test_only_the_edited_page_and_those_that_show_it_are_made_again(tmp_path, content, kept, done):
    build(content, tmp_path / "site")
    done.clear()
    build(content, tmp_path / "site")
    assert [*+done] == ["Making pictures lighter"]
    edit(content, EDITS["an embedded section"])
    build(content, tmp_path / "site")
    assert [done[f"{each} pages"] for each in ("Reading", "Rendering", "Writing")] == [1, 2, 2]


def test_what_another_builder_remembered_is_not_used(content, kept, done, monkeypatch):
    check_book(content)
    first = done["Rendering pages"]
    monkeypatch.setattr(memory, "_builder", lambda: b"x" * 32)
    check_book(content)
    assert done["Rendering pages"] == 2 * first


def test_the_builder_is_known_by_its_files_unless_one_is_being_edited(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_own_files", lambda: [tmp_path / "rule.py"])

    def known(text, edited):
        os.utime(write_book(tmp_path, {"rule.py": text}) / "rule.py", (edited, edited))
        return memory._builder.__wrapped__()

    assert known("one", 1) == known("one", 2) != known("two", 1)
    assert known("one", time.time()) is None


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old.replace(b"heron", b"HERON")]
)
def test_a_damaged_cache_is_harmless(content, kept, damage):
    whole = all_published(check_book(content))
    for path in (paths := [*kept.glob("books/*/*")]):
        path.write_bytes(damage(path.read_bytes()))
    assert paths and all_published(check_book(content)) == whole


def test_so_is_one_that_cannot_be_written(content, kept):
    kept.write_text("A file stands in its way.")
    assert "heron" in all_published(check_book(content))


def test_so_is_a_build_of_older_text_that_ends_later(content, kept):
    with (slower := steps.Work(content, None)).in_hand():
        check_book(content)
    edit(content, EDITS["an embedded section"])
    whole = all_published(check_book(content))
    slower.close()
    assert all_published(check_book(content)) == whole and "heron" not in whole


def test_two_builds_at_once_leave_one_of_them_whole(tmp_path):
    sites = [
        {f"{name}/{n}.html": b"x" for n in range(60)} | {"sw.js": name.encode()} for name in "ab"
    ]
    with ThreadPoolExecutor(2) as pool:
        [*pool.map(lambda files: publish(files, tmp_path), sites)]
    assert {name: each for name, each in files_in(tmp_path).items() if name != MARKER} in sites


@pytest.mark.parametrize("place", ["project/content/.cache", "project/.cache", "site/.cache"])
def test_nothing_is_kept_where_it_could_be_published(tmp_path, kept, monkeypatch, place):
    write_book(tmp_path, {"project/.git/HEAD": "", "project/content/index.md": "<!-- lich -->"})
    monkeypatch.setattr(memory, "user_cache", lambda: tmp_path / place)
    build(tmp_path / "project/content", tmp_path / "site")
    assert not (tmp_path / place).exists()


@pytest.mark.long
@pytest.mark.parametrize("lost", [False, True])
def test_other_processes_give_the_same_site_even_if_lost(
    tmp_path, content, kept, monkeypatch, lost
):
    edit(content, EDITS["the language"])
    with monkeypatch.context() as patch:
        patch.setattr(steps, "LONG_BOOK", 10**9)
        build(content, tmp_path / "alone", keep_going=True)
    lent, lend, pool = [], cores._Batches.lend, cores.spawned(1, "hexmark_site.site.building")
    pool.submit(int).result()
    for process in multiprocessing.active_children() if lost else ():
        process.kill()

    def lending(batches, *args):
        lend(batches, *args)
        lent.append(len(batches.waiting))

    monkeypatch.setattr(cores._Batches, "lend", lending)
    monkeypatch.setattr(cores.Cores, "_ready_for", lambda *_: pool)
    monkeypatch.setattr(steps, "usable_cores", lambda: 2)
    with pool, steps.working_on(content, as_command=True):
        build(content, tmp_path / "shared", keep_going=True)
    assert lent and any(lent) == lost
    assert files_in(tmp_path / "shared") == files_in(tmp_path / "alone")


def test_a_page_cannot_use_the_book_without_asking():
    notes = {}
    book = Asked({"a": 1}, notes)
    assert (book["a"], "b" in book, book.get("c", 2)) == (1, False, 2)
    assert len(notes) == 3
    for use in (bool, list, str, hash, lambda it: it == 1):
        with pytest.raises(TypeError):
            use(book.values)


@dataclass
class Note:
    words: tuple

    @cached_property
    def length(self):
        return len(self.words)


def test_a_fingerprint_is_of_the_value_alone():
    word = "".join(["he", "ron"])
    used = Note((word, word))
    assert used.length and fingerprint(used) == fingerprint(Note((word, "heron")))
    assert fingerprint(used) != fingerprint(Note((word, "Heron")))


@pytest.mark.parametrize(
    ("live", "logs", "said"),
    [(True, False, "1 of 9\r9 of 9\n"), (False, True, "1 of 9\n9 of 9\n"), (False, False, "")],
)
def test_a_long_step_shows_its_progress(capsys, monkeypatch, live, logs, said):
    monkeypatch.setattr(progress.sys.stderr, "isatty", lambda: live)
    shown = progress.Progress("Reading", 9, logs=logs)
    shown.tell(0)
    later = time.monotonic() + 1
    monkeypatch.setattr(progress.time, "monotonic", lambda: later)
    shown.tell(1)
    shown.tell(2)
    shown.finish()
    assert capsys.readouterr().err.replace("Reading… ", "") == said
