"""A first visit's engine has holes, and each tool needs only the pieces that it is said to."""

import gzip
import json
import re
import zipfile
from io import BytesIO
from pathlib import Path

import hexmark

_ENGINE = Path(hexmark.__file__).parents[1]
_NEVER_AT_THE_START = {"hexmark/engine_api.pyc", "hexmark/tools/campaigns/backups.pyc"}


def read(built, name):
    assets = json.loads((built / "hexmark.json").read_bytes())["assets"]
    return gzip.decompress((built / assets[name]).read_bytes())


def modules_in(built, pieces):
    engine = bytearray(read(built, "engine.zip"))
    for piece in (read(built, name) for name in pieces):
        place = int.from_bytes(piece[:4])
        engine[place : place + len(piece) - 4] = piece[4:]
    entries = zipfile.ZipFile(BytesIO(engine)).infolist()
    return {each.filename for each in entries if engine[each.header_offset]}


def test_every_start_is_spared_sheets_maps_importers_and_other_languages(built):
    spared = r"hexmark/(blocks|tables/importers|tools/(blocks|maps|atlas|workshop))/(?!__init__)"
    modules = modules_in(built, [])
    assert "hexmark/host/api.pyc" in modules
    assert [name for name in modules if re.match(spared, name) or "locale" in name] == []


def test_a_tool_s_pieces_hold_all_that_its_folders_import_as_they_load(built):
    chapters = json.loads((built / "hexmark.json").read_bytes())["chapters"]
    for pieces in {(), *map(tuple, chapters.values())}:
        modules = modules_in(built, pieces)
        for name in modules - _NEVER_AT_THE_START:
            source = _ENGINE / name.removesuffix("c")
            text = source.read_text("utf-8") if name.startswith("hexmark/") else ""
            for imported in re.findall(r"^from (hexmark\S+) import", text, re.M):
                stem = imported.replace(".", "/")
                assert {f"{stem}.pyc", f"{stem}/__init__.pyc"} & modules, (pieces, name, imported)
