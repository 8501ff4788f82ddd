"""Cuts a page into the entries of a collection: by its headings, or by its bold lines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from hexmark.tables.collections.fields import Field, bold_start, given_by, named, words_of
from hexmark.tables.model import slug
from hexmark.tables.page_parts import PagePart

_QUOTED_HEADING = re.compile(r"(#{1,6}) +(.+?)[ #]*")
_WRITTEN_ID = re.compile(r"\{:? ?#([\w-]++)[^{}]*+\}$")
_SENTENCE = re.compile(r"[a-z]++(?: [^\s0-9]++){5,}")


@dataclass(frozen=True)
class Text:
    """A page, as far as a collection reads it."""

    title: str
    parts: Sequence[PagePart]
    front_matter: Mapping[str, str] = field(default_factory=dict)
    # The fields of each `statblock` fence, by its first line.
    fences: Mapping[int, Mapping[str, str]] = field(default_factory=dict)

    def given(self, parts: Sequence[PagePart], *, stats: bool = True) -> Iterator[tuple[str, str]]:
        for part in parts:
            yield from named(self.fences.get(part.line, {}))
            yield from given_by(part, stats=stats)


@dataclass(frozen=True)
class HeadedText:
    """A heading and its own text. The top of the page has level 0."""

    name: str
    level: int
    line: int
    parts: list[PagePart] = field(default_factory=list)
    # The id that is written after its words.
    id: str = ""


@dataclass(frozen=True)
class FoundEntry:
    name: str
    cells: tuple[str, ...]
    starts: Literal["page", "heading", "bold", "fence"]
    line: int = 0
    last_line: int = 0


def sections_of(text: Text) -> list[HeadedText]:
    sections = [HeadedText(text.title, 0, 0)]
    for part in text.parts:
        quoted = _QUOTED_HEADING.fullmatch(part.text) if part.kind == "words" else None
        if part.kind == "heading" or quoted:
            words, level = (quoted[2], len(quoted[1])) if quoted else (part.text, part.level)
            written = _WRITTEN_ID.search(words)
            name = words_of(_WRITTEN_ID.sub("", words))
            sections.append(HeadedText(name, level, part.line, id=written[1] if written else ""))
        else:
            sections[-1].parts.append(part)
    return sections


def with_all_under(sections: Sequence[HeadedText], at: int) -> Sequence[HeadedText]:
    others = range(at + 1, len(sections))
    end = next((each for each in others if sections[each].level <= sections[at].level), None)
    return sections[at:end]


def whole_page(text: Text, fields: Sequence[Field]) -> list[FoundEntry]:
    given = [*named(text.front_matter), *text.given(text.parts)]
    cells = tuple(each.among(given) for each in fields)
    return [FoundEntry(text.title, cells, "page")] if cells[0] else []


def entries_in(
    text: Text, sections: Sequence[HeadedText], fields: Sequence[Field]
) -> list[FoundEntry]:
    """The first section covers the rest, and is itself an entry only if it holds no other."""
    firsts = [fields[0].among(text.given(each.parts)) for each in sections]
    givers = [at for at, each in enumerate(firsts) if each]
    # Beside real figures, "**HP** is how much harm you can take" only explains the word.
    if sum(firsts[at][0].isdigit() for at in givers) >= len(givers) / 3:
        givers = [at for at in givers if not _SENTENCE.fullmatch(firsts[at])]
    level = min((sections[at].level for at in givers if at), default=0)
    chosen = [at for at in givers if at and sections[at].level == level]
    led = {at: _led_by_lines(text, sections[at].parts, fields) for at in (0, *chosen)}
    # Where headings are for groups, one with a single creature under it is a group too.
    grouped = 2 * sum(len(led[at]) > 1 for at in chosen) >= len(chosen)
    found = led[0] if led[0][1:] or (led[0] and not chosen and sections[0].level) else []
    for at in chosen:
        is_group = len(led[at]) > 1 or (led[at] and grouped)
        found += led[at] if is_group else [_under(text, with_all_under(sections, at), fields)]
    if found or not sections[0].level:
        return found or whole_page(text, fields)
    return [_under(text, sections, fields)] if givers else []


def _under(text: Text, sections: Sequence[HeadedText], fields: Sequence[Field]) -> FoundEntry:
    """Stats further down are those of its variants, but a label there is still its own."""
    top, below = sections[0], [part for each in sections[1:] for part in each.parts]
    given = [*text.given(top.parts), *text.given(below, stats=False)]
    last = max((part.last_line for part in (*top.parts, *below)), default=top.line)
    return FoundEntry(
        top.name, tuple(each.among(given) for each in fields), "heading", top.line, last
    )


def _led_by_lines(
    text: Text, parts: Sequence[PagePart], fields: Sequence[Field]
) -> list[FoundEntry]:
    """Nothing, if the first field comes before them all, and so is the heading's own."""
    labels = {key for each in fields for key in each.keys}
    alone, inline, fences = dict[int, str](), dict[int, str](), dict[int, str]()
    for at, part in enumerate(parts):
        name, rest = bold_start(part.text) if part.kind == "words" else ("", "")
        if part.line in text.fences:
            fences[at] = words_of(text.fences[part.line].get("name", ""))
        elif not name or slug(name) in labels or fields[0].among(_as_line(name)):
            continue
        elif fields[0].among(_as_line(rest)):
            inline[at] = name.rstrip(":.")
        # The second of two such lines, with no gap between them, only describes the first.
        elif _is_an_aside(rest) and not (at - 1 in alone and parts[at - 1].line == part.line - 1):
            alone[at] = name.rstrip(":.")
    ways = [_cut(text, parts, each, fields) for each in (alone, alone | inline, fences)]
    return max(ways, key=len)


def _as_line(words: str) -> Iterator[tuple[str, str]]:
    return given_by(PagePart("words", 0, 0, words))


def _is_an_aside(rest: str) -> bool:
    return not rest.strip(":.") or rest.startswith(("(", "*", "_", "<br"))


def _cut(
    text: Text, parts: Sequence[PagePart], names: Mapping[int, str], fields: Sequence[Field]
) -> list[FoundEntry]:
    first, spans = fields[0], pairwise([*sorted(names), len(parts)])
    starts = [at for at, end in spans if names[at] and first.among(text.given(parts[at:end]))]
    if not starts or first.among(text.given(parts[: starts[0]])):
        return []
    found = []
    for at, end in pairwise([*starts, len(parts)]):
        given, line = [*text.given(parts[at:end])], parts[at].line
        cells = tuple(each.among(given) for each in fields)
        kind: Literal["fence", "bold"] = "fence" if line in text.fences else "bold"
        found.append(FoundEntry(names[at], cells, kind, line, parts[end - 1].last_line))
    return found
