"""Reads the `encounter:` spans and fences of Obsidian's Initiative Tracker."""

import re

FENCES = ("encounter", "encounter-table")

_SPAN = re.compile(r"encounter:(.++)")
_COUNTED = re.compile(r"([0-9dD+\- ]++):\s*+(.*)")
_LINK = re.compile(r"\[\[(?:[^\[\]|#]*[/#])?([^\[\]|#]*+)[^\[\]]*+\]\]")
_SETTING = re.compile(r"(\w++):(.*)")
# The plugin takes these after a name, for its figures and its side.
_NO_NAME = re.compile(r"[-+]?[0-9]*|ally|friendly|hidden")


def _group(written: str) -> str:
    bare = _LINK.sub(r"\1", written).strip("\"' ")
    counted = _COUNTED.fullmatch(bare)
    count, name = (counted[1].strip(), counted[2]) if counted else ("", bare)
    name = name.removeprefix("creature:").strip("\"'[]: ")
    return "" if _NO_NAME.fullmatch(name) else f"{count} {name}".strip()


def encounter_in(code: str) -> str:
    """As "3 Bog Hound, d4 Heron", or nothing if the span is not one."""
    span = _SPAN.fullmatch(code.strip().replace("\\|", "|"))
    return ", ".join(filter(None, map(_group, span[1].split(",")))) if span else ""


def encounters_in(fence: str) -> list[str]:
    """Each encounter as a line of Markdown, with its name and then a span."""
    lines = []
    for text in re.split(r"(?m)^---\s*$", fence):
        name, under, groups = "", "", list[str]()
        for line in text.split("\n"):
            if setting := _SETTING.fullmatch(line):
                under, value = setting[1], setting[2].strip(" \"'")
                name = value if under == "name" else name
                groups += value.strip("[]").split(",") if under == "creatures" else []
            elif under == "creatures" and line.lstrip().startswith(("- ", "creature:")):
                entry = line.lstrip(" \t-")
                # A count may stand alone, with its creature on the line below.
                if groups and _COUNTED.fullmatch(groups[-1]) and groups[-1].endswith(":"):
                    entry = f"{groups.pop()} {entry}"
                groups.append(entry.partition(",")[0].strip())
        if span := ", ".join(filter(None, groups)).replace("`", ""):
            lines.append(f"**{name}:** " * bool(name) + f"`encounter: {span}`")
    return lines
