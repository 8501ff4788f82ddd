"""Words the faults and warnings of a build, for the terminal and for the browser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hexmark.base.errors import Fault

_PLACED = re.compile(r"(.+?:\d++): (.*)")
_WARNING = "Warning: "


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(faults: Iterable[Fault], warnings: Iterable[Fault] = ()) -> list[str]:
    """The faults come last, where a terminal leaves them in sight."""
    mild = (Fault(each.file, each.line, _WARNING + each.cause) for each in warnings)
    return [" ".join(str(each).split()) for each in (*mild, *faults)]


@dataclass(frozen=True)
class Report:
    """What a build wrote to standard error, and whether it stopped."""

    lines: Sequence[str] = ()
    failed: bool = False
    # Whether this build or one before it has worked.
    has_site: bool = False

    def html(self, *, alone: bool) -> str:
        from hexmark_site.rendering.first_views import site_renderer

        faults, warnings = list[tuple[str, ...]](), list[tuple[str, ...]]()
        for line in self.lines:
            if placed := _PLACED.fullmatch(line):
                (warnings if placed[2].startswith(_WARNING) else faults).append(placed.groups())
            elif self.failed:
                faults.append(("", line))
        kinds = (("fault", faults), ("warning", warnings))
        context = {
            "counts": " and ".join(counted(len(each), noun) for noun, each in kinds if each),
            "faults": faults,
            "warnings": warnings,
            "failed": self.failed,
            "alone": alone,
        }
        return site_renderer()("site/faults.html", context).strip()
