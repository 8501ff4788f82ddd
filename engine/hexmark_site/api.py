"""The supported functions, which `import hexmark_site` offers. docs/python.md describes them."""

from os import PathLike
from pathlib import Path

from hexmark.base.errors import Fault
from hexmark.book.rulebook import Rulebook
from hexmark_site.checks.checked_book import check_book
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site import building


def load_book(
    content: str | PathLike[str] = OWN_CONTENT, *, keep_going: bool = False, strict: bool = False
) -> Rulebook:
    """A folder of Markdown, checked as a build checks it."""
    return check_book(Path(content), keep_going=keep_going, strict=strict).book


def build(
    content: str | PathLike[str],
    output: str | PathLike[str],
    *,
    base_url: str = "",
    keep_going: bool = False,
    strict: bool = False,
) -> list[Fault]:
    """Returns the warnings, after any faults that it kept going past."""
    checked = building.build(
        Path(content), Path(output), base_url, keep_going=keep_going, strict=strict
    )
    return [*checked.faults, *checked.warnings]
