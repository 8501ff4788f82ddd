"""A dungeon as files. The players' files are made from their own map and nothing else."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from hexmark.base.codec import to_json
from hexmark.games.dungeon.rules.sketch import (
    PlayerMap,
    Sketch,
    is_concealed,
    seen_by_players,
    whole_sketch,
)
from hexmark.games.dungeon.rules.state import Dungeon
from hexmark.games.dungeon.views.drawing import UNIT, Drawing, draw, wall_path
from hexmark.games.dungeon.views.key import described, key_entries
from hexmark.games.dungeon.views.panel import gm_drawing, legend_of
from hexmark.games.dungeon.views.records import dungeon_record, sketch_record
from hexmark.games.dungeon.views.tabletop import pixels_per_square, universal_vtt
from hexmark.games.dungeon.views.walls import walls_of
from hexmark.host.drawing.pictures import file_stem, fit_picture, players_stem
from hexmark.host.drawing.scene import Download, Picture, Render

Format = Literal["svg", "png", "markdown", "json", "vtt"]

_SHEET = "dungeon/sheet.html"
_PNG_PIXELS_PER_SQUARE = 70
# In squares: the least width of a sheet's title and legend, and the height that they take.
_CAPTION = (22, 4)


@dataclass(frozen=True)
class _Subject:
    """What a file is made of, whether it is the GM's or the players'."""

    stem: str
    title: str
    seed: str
    sketch: Sketch
    drawing: Drawing
    markdown: Callable[[], str]
    record: Callable[[], Mapping[str, object]]
    # Places in the sketch's doorways, of hidden doors that the players have not found.
    concealed: Collection[int] = ()


def export_dungeon(
    dungeon: Dungeon, render: Render, form: Format, *, players: bool = False
) -> Download:
    if players:
        return export_player_map(seen_by_players(dungeon), render, form)
    sketch = whole_sketch(dungeon)

    def markdown() -> str:
        key = key_entries(dungeon, sketch, range(len(dungeon.key)))
        return render("dungeon/key.md", {"dungeon": dungeon, "key": key})

    subject = _Subject(
        stem=file_stem(f"dungeon {dungeon.seed}"),
        title=dungeon.name,
        seed=dungeon.seed,
        sketch=sketch,
        drawing=gm_drawing(dungeon, sketch),
        markdown=markdown,
        record=lambda: dungeon_record(dungeon),
        concealed=[at for at in range(len(dungeon.doors)) if is_concealed(dungeon, at)],
    )
    return _export(subject, render, form)


def export_player_map(seen: PlayerMap, render: Render, form: Format) -> Download:
    subject = _Subject(
        stem=players_stem(seen, "dungeon"),
        title="The players’ map",
        seed="",
        sketch=seen,
        drawing=draw(seen),
        markdown=lambda: render("dungeon/seen.md", {"rooms": described(seen)}),
        record=lambda: sketch_record(seen),
    )
    return _export(subject, render, form)


def _export(subject: _Subject, render: Render, form: Format) -> Download:
    if form == "markdown":
        return Download(f"{subject.stem}.md", "text/markdown", subject.markdown())
    if form == "json":
        return Download(f"{subject.stem}.json", "application/json", to_json(subject.record()))
    if form == "vtt":
        return _tabletop(subject, render)
    x, y, width, height = subject.drawing.frame
    spare = max(0, _CAPTION[0] - width)
    frame = (x - spare // 2, y, width + spare, height + _CAPTION[1])
    svg = _sheet(replace(subject.drawing, frame=frame), render, subject.title, subject.seed)
    if form == "svg":
        return Download(f"{subject.stem}.svg", "image/svg+xml", svg)
    picture = fit_picture(svg, *(_PNG_PIXELS_PER_SQUARE * each for each in frame[2:]))
    return Download(f"{subject.stem}.png", "image/png", picture=picture)


def _tabletop(subject: _Subject, render: Render) -> Download:
    """Players will be looking at the picture, so it has no numbers, glyphs or telling doors."""
    sketch, frame = subject.sketch, subject.drawing.frame
    doorways = [
        replace(way, mark="closed") if way.mark in ("locked", "hidden", "sealed") else way
        for way in sketch.doorways
    ]
    in_sight = tuple(way for at, way in enumerate(doorways) if at not in subject.concealed)
    bare = replace(
        subject.drawing,
        doors=draw(replace(sketch, doorways=in_sight)).doors,
        walls=wall_path(walls_of(sketch, open_unexplored=True, walled_up=subject.concealed)),
        labels=(),
        arrows=(),
    )
    scale = pixels_per_square(frame)
    picture = Picture(_sheet(bare, render, "", ""), scale * frame[2], scale * frame[3])
    text = to_json(universal_vtt(sketch, frame))
    # Served as JSON, it would be given a second extension by some phones.
    return Download(f"{subject.stem}.dd2vtt", "application/octet-stream", text, picture)


def _sheet(drawing: Drawing, render: Render, title: str, seed: str) -> str:
    legend = legend_of(drawing)
    context = {"drawing": drawing, "legend": legend, "title": title, "seed": seed}
    return render(_SHEET, {**context, "caption_height": UNIT * _CAPTION[1]})
