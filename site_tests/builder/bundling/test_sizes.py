"""An edit costs a reader little, and a site holds nothing of the chapters that it lacks."""

import gzip
import json
import re
import subprocess

import pytest

from hexmark.base.features import game_tools
from hexmark.book.table_parts import TableParts
from hexmark_site.bundling.edition_pack import pack_editions
from hexmark_site.bundling.node import node_environment
from hexmark_site.output import files_in
from hexmark_site.paths import OWN_CONTENT, STATIC
from hexmark_site.site.building import build
from support.books import long_book, write_book

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """The files of a short book, of a long one, and of the long one with a cell edited."""
    folder = tmp_path_factory.mktemp("sizes")
    edit = {"part-0/page-3.md": long_book(4)["part-0/page-3.md"].replace("Omen 3.1 ", "Edited ")}
    found = []
    for files in (long_book(10), long_book(150), edit):
        build(write_book(folder / "book", files), folder / "output")
        found.append(files_in(folder / "output"))
    return found


def test_a_page_does_not_grow_with_its_book(sites):
    short, long, _ = sites
    assert short["part-0/page-3/index.html"] == long["part-0/page-3/index.html"]


def test_an_edit_changes_its_page_and_a_few_small_indexes(sites):
    _, before, after = sites
    changed = {name: each for name, each in after.items() if before.get(name) != each}
    assert sorted(re.sub("(?<=[sh])-.*", "", name) for name in changed) == [
        ".hexmark-output",
        "assets/search",
        "assets/tables",
        "hexmark.json",
        "part-0/page-3/index.html",
        "sw.js",
    ]
    assert sum(len(gzip.compress(each)) for each in changed.values()) < 50_000


def test_a_long_book_s_tables_are_read_a_part_at_a_time(sites):
    files, read = sites[2], []
    paths = json.loads(files["hexmark.json"])["assets"]
    listed = json.loads(files[paths["rulebook.json"]])["tables"]
    tables = TableParts(listed, lambda name: read.append(name) or files[paths[name]])
    assert "Edited" in str(tables["omens-3"])
    assert len(read) == 1
    assert [each["id"] for each in tables.values()] == list(listed)
    assert len(read) == len(set(read)) > 4


def test_another_s_site_has_none_of_our_chapters(sites):
    files = sites[0]
    paths = json.loads(files["hexmark.json"])["assets"]
    names = "|".join(game_tools())
    engine = gzip.decompress(files[paths["engine.zip"]]).decode("latin-1")
    assert "dice/tool.html" in engine
    assert (
        re.findall(rf"(?:hexmark|views|tools)/(?:{names})[\w/-]*\.(?:pyc|html|svg|md)", engine)
        == []
    )
    styles = files[paths["site.css"]].decode()
    assert re.findall(rf"\.(?:{names})\b[\w-]*|wyld", styles) == []
    for name, content in files.items():
        if name.endswith(".html"):
            assert not re.search(rf"icon-({names}|wyld)|tools/({names})/", content.decode()), name
        assert not re.search(f"editions|chapter-({names})", name)


def test_a_hundred_frozen_edits_add_little_to_the_offline_copy_and_each_comes_back_whole(tmp_path):
    editions = {path.stem: json.loads(path.read_bytes()) for path in OWN_CONTENT.glob("editions/*")}
    before = len(pack_editions(editions))
    latest = max(editions.values(), key=lambda each: len(str(each)))
    for number in range(100):
        latest = json.loads(json.dumps(latest))
        tables = list(latest["tables"].values())
        rows = tables[number % len(tables)]["rows"]
        rows[number % len(rows)]["cells"][-1] += " Edited."
        editions[f"edit-{number}"] = latest
    (tmp_path / "pack.json").write_bytes(pack := pack_editions(editions))
    assert len(pack) - before < 200_000
    (tmp_path / "unpack.mjs").write_text(
        (STATIC / "js/offline/edition-pack.js").read_text()
        + """const pack = JSON.parse((await import("node:fs")).readFileSync("pack.json", "utf8"));
        const names = Object.keys(pack.editions);
        console.log(JSON.stringify(names.map((name) => unpackEdition(pack, name))));"""
    )
    run = subprocess.run(
        ["node", "unpack.mjs"], cwd=tmp_path, env=node_environment(), capture_output=True
    )
    assert json.loads(run.stdout) == list(editions.values())
