"""What must hold for every tool, whatever is tapped or typed."""

import json
import shutil
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hexmark.base.codec import to_json
from hexmark.base.errors import Refusal
from hexmark_site.bundling.node import run_script
from hexmark_site.bundling.runtime import IN_PYODIDE, engine_zip, library_zip
from support import replay
from support.monkey import Drawn, play
from support.player import SITE, Player
from support.rules import example_links
from support.tools import TOOL_NAMES

TAPS = 120

IN_THE_SHIPPED_RUNTIME = """
import json, sys
sys.path[:0] = ["/mounted/engine.zip", "/mounted"]
from jinja2 import ModuleLoader
from hexmark.book.rulebook import Rulebook
from hexmark.host.drawing.rendering import Renderer
from player import Player
from replay import carry_out, fingerprint

for module in json.load(open("/mounted/modules.json")):
    __import__(module)
book = Rulebook.from_data(json.load(open("/mounted/book.json", encoding="utf-8")))
renderer = Renderer(ModuleLoader("/mounted/engine.zip/templates"))
seen = []
for tool, requests in json.load(open("/mounted/plays.json")).items():
    player = Player(book, renderer=renderer)
    player.html(tool)
    seen += [fingerprint(carry_out(player, tool, request)) for request in requests]
json.dump(seen, open("/mounted/seen.json", "w"))
"""


@pytest.mark.parametrize("tool", [*TOOL_NAMES, "atlas"])
def test_text_stays_text_and_every_state_is_saved_and_shared_whole(player, tool):
    acted = 0
    for tap, (request, reply, html) in enumerate(play(player, tool, TAPS, "any play")):
        drawn = Drawn(html)
        assert "img" not in drawn.tags, request
        assert not {"onerror", "style"} & drawn.attribute_names, request
        assert len(drawn.ids) == len(set(drawn.ids)), request
        if download := reply.get("download"):
            check_download(download)
        acted += "writes" in reply
        if tap % 30 == 29:
            assert player.reloaded().state(tool) == player.state(tool)
            check_links(player, tool)
    assert acted >= 10


def check_download(download):
    svg = (download["picture"] or {}).get("svg") or (
        download["name"].endswith(".svg") and download["text"]
    )
    if svg:
        assert not [each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("img")]
    if download["name"].endswith(".md"):
        assert "<img" not in download["text"].replace("\\<", "")


def check_links(player, tool):
    for label in (labels := player.share_labels(tool)):
        # A workshop character's short link is for a reader who has its sheet.
        had = deepcopy(player.stored) if f"{label}, with the sheet" in labels else {}
        reader = Player(player.book, stored=deepcopy(had))
        reader.open_link(tool, player.share(tool, label))
        assert "scratch-banner" in reader.html(tool)
        assert reader.stored == had


@pytest.mark.parametrize("tool", [*TOOL_NAMES, "atlas"])
def test_undoing_everything_gives_the_sample_and_redoing_gives_it_all_back(player, tool):
    first = player.state(tool)
    list(play(player, tool, 40, "undo"))
    repeat(player, tool, "redo")
    last = player.state(tool)
    assert last != first
    player = player.reloaded()
    repeat(player, tool, "undo")
    assert player.state(tool) == first
    player = player.reloaded()
    repeat(player, tool, "redo")
    assert player.state(tool) == last


def repeat(player, tool, op):
    with pytest.raises(Refusal, match=f"nothing to {op}"):
        while True:
            player.send(op, tool)


@pytest.mark.long
def test_the_shipped_runtime_gives_the_same_bytes_as_cpython(book, built, tmp_path):
    examples = example_links(built)
    assert len(examples) > 20
    plays, expected = {}, []
    for tool in (*TOOL_NAMES, "run/woodland-traveller", "run/oracle", "run/fight"):
        player = Player(book)
        played = [
            (request, (reply, html)) for request, reply, html in play(player, tool, 70, "twin")
        ]
        links = [fragment for name, fragment in examples if name == tool]
        links += [
            "seed=ember",
            "seed=Gr%C3%BC%C3%9Fe&rooms=200",
            "k=0&seed=cut",
            "kind=x&data=AAAA",
        ]
        more = [{"op": "open_link", "args": {"fragment": link}} for link in links]
        more += [{"op": "share", "args": {"site": SITE, "choice": choice}} for choice in range(4)]
        played += [(request, replay.carry_out(player, tool, request)) for request in more]
        plays[tool] = [request for request, _ in played]
        expected += [(tool, request, replay.fingerprint(outcome)) for request, outcome in played]
    plays["journal"] = [
        {"op": "act", "name": "note", "args": {"text": "Noted"}},
        {"op": "export", "name": "markdown"},
    ]
    plays["campaigns"] = [
        {"op": "act", "name": "create", "args": {"name": "Two"}},
        {"op": "export", "name": "all"},
    ]
    for page in ("journal", "campaigns"):
        player = Player(book)
        player.html(page)
        expected += [
            (page, each, replay.fingerprint(replay.carry_out(player, page, each)))
            for each in plays[page]
        ]

    engine = Path(__file__).parents[2] / "engine"
    modules = [
        ".".join(path.relative_to(engine).with_suffix("").parts)
        for path in engine.glob("hexmark/**/*.py")
        if path.stem != "commands"
    ]
    (tmp_path / "modules.json").write_text(
        json.dumps([name.removesuffix(".__init__") for name in modules])
    )
    (tmp_path / "plays.json").write_text(json.dumps(plays))
    (tmp_path / "book.json").write_text(to_json(book.to_data()), encoding="utf-8")
    (tmp_path / "script.py").write_text(IN_THE_SHIPPED_RUNTIME)
    shutil.copy(engine_zip(), tmp_path / "engine.zip")
    for name in ("player.py", "replay.py"):
        shutil.copy(Path(replay.__file__).with_name(name), tmp_path)
    run_script(IN_PYODIDE, tmp_path, tmp_path / "script.py", library_zip())

    seen = json.loads((tmp_path / "seen.json").read_text())
    for (tool, request, in_cpython), in_pyodide in zip(expected, seen, strict=True):
        assert in_pyodide == in_cpython, (tool, request)
