"""Words the faults and warnings of a build, for the terminal and for the browser."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hexmark.base.errors import Fault

_PLACED = re.compile(r"(.+?:\d++): (.*)")
_WARNING = "Warning: "
_SHOWN, _FLOOD = 3, 8
# What a warning quotes of the book, and its figures.
_PARTICULARS = re.compile(
    r"“.*?”|!?\[\[.*?\]\]|<[^<>]*+>|\{.*\}| Did you mean .*|(?<=file at ).*|(?<=anchor for ).*"
    r"|(?<!\S)\S*?(?:[/#\d]|\.\w)\S*+"
)
_MORE = re.compile(rf"{_WARNING}([\d,]++) more like that")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(faults: Iterable[Fault], warnings: Iterable[Fault] = ()) -> list[str]:
    """The faults come last, where a terminal leaves them in sight."""
    mild = (Fault(each.file, each.line, _WARNING + each.cause) for each in _grouped(warnings))
    return [" ".join(str(each).split()) for each in (*mild, *faults)]


def _grouped(warnings: Iterable[Fault]) -> Iterator[Fault]:
    """Of a flood of like warnings, the first few and then a count of the rest."""
    kinds: dict[str, list[Fault]] = {}
    for each in warnings:
        kinds.setdefault(_PARTICULARS.sub("", each.cause), []).append(each)
    for like in kinds.values():
        rest = like[_SHOWN:] if len(like) > _FLOOD else []
        yield from like[: len(like) - len(rest)]
        if rest:
            files = counted(len({each.file for each in rest}), "file")
            cause = f"{len(rest):,} more like that, in {files}. check --strict lists them all."
            yield Fault(rest[0].file, rest[0].line, cause)


@dataclass(frozen=True)
class Report:
    """What a build wrote to standard error, and whether it stopped."""

    lines: Sequence[str] = ()
    failed: bool = False
    # That of the last build that worked, if any has.
    version: str = ""

    def html(self, *, alone: bool) -> str:
        from hexmark_site.rendering.first_views import site_renderer

        faults, warnings = list[tuple[str, ...]](), list[tuple[str, ...]]()
        for line in self.lines:
            if placed := _PLACED.fullmatch(line):
                (warnings if placed[2].startswith(_WARNING) else faults).append(placed.groups())
            elif self.failed:
                faults.append(("", line))
        more = (
            int(found[1].replace(",", "")) - 1
            for _, each in warnings
            if (found := _MORE.match(each))
        )
        kinds = (("fault", len(faults)), ("warning", len(warnings) + sum(more)))
        context = {
            "counts": " and ".join(counted(each, noun) for noun, each in kinds if each),
            "faults": faults,
            "warnings": warnings,
            "failed": self.failed,
            "alone": alone,
        }
        return site_renderer()("site/faults.html", context).strip()
