"""How a sheet lays itself out, on a screen or on paper."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from hexmark.base.wording import key_of
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.settings import Setting

Face = Literal["tiles", "tracks", "switches", "lists", "details", "notes"]
# What is looked at and changed most comes first.
_FACES: tuple[Face, ...] = ("tiles", "tracks", "switches", "lists", "details", "notes")


@dataclass(frozen=True)
class ValueLine:
    """Values that are drawn side by side. A pool's maximum is drawn with it, and is in none."""

    face: Face
    values: tuple[Setting, ...]


@dataclass(frozen=True)
class ValueGroup:
    caption: str
    lines: tuple[ValueLine, ...]


@lru_cache(maxsize=16)
def askers(definition: Definition) -> Mapping[str, list[Section]]:
    """The buttons that ask for each value, or result on show, as a choice."""
    found: dict[str, list[Section]] = {}
    named = {*definition.settings, *definition.main.results}
    for button in definition.buttons:
        choices = ({*map(key_of, each.options)} for each in button.settings)
        for key in {key for keys in choices if keys <= named for key in keys}:
            found.setdefault(key, []).append(button)
    return found


def _face(setting: Setting) -> Face:
    if setting.kind == "clock" or setting.look == "boxes":
        return "tracks"
    if setting.look == "long":
        return "notes"
    faces: dict[str, Face] = {"number": "tiles", "switch": "switches", "list": "lists"}
    return faces.get(setting.kind, "details")


def _tile_lines(tiles: Iterable[Setting]) -> list[ValueLine]:
    """A row that names several has its own line. Lone pools come first, and lone numbers last."""
    rows = [tuple(row) for _, row in groupby(tiles, lambda each: each.line)]
    lone = [row[0] for row in rows if not row[1:]]
    pools, others = (
        [e for e in lone if (e.look == "pool") == is_pool] for is_pool in (True, False)
    )
    if len(lone) <= 3:
        pools, others = [*pools, *others] if pools else [], [] if pools else others
    lines = (pools, *(row for row in rows if row[1:]), others)
    return [ValueLine("tiles", tuple(each)) for each in lines if each]


def _lines(settings: list[Setting], faces: Iterable[Face]) -> tuple[ValueLine, ...]:
    lines: list[ValueLine] = []
    for face in faces:
        if fitting := tuple(each for each in settings if _face(each) == face):
            lines += _tile_lines(fitting) if face == "tiles" else [ValueLine(face, fitting)]
    return tuple(lines)


@lru_cache(maxsize=16)
def groups_of(definition: Definition) -> tuple[ValueGroup, ...]:
    """Of the values with no caption, the numbers lead and the rest close. The name is in none."""
    by_caption: dict[str, list[Setting]] = {}
    for each in definition.main.settings:
        if each.look != "maximum" and (each.key, each.kind) != (definition.key_for("Name"), "text"):
            by_caption.setdefault(each.caption, []).append(each)
    bare = by_caption.pop("", [])
    groups = (
        ValueGroup("", _lines(bare, _FACES[:3])),
        *(ValueGroup(caption, _lines(each, _FACES)) for caption, each in by_caption.items()),
        ValueGroup("", _lines(bare, _FACES[3:])),
    )
    return tuple(each for each in groups if each.lines)
