"""The supported functions, which `import hexmark_site` offers. docs/python.md describes them."""

from os import PathLike
from pathlib import Path

from hexmark.core.errors import Fault
from hexmark.core.rulebook import Rulebook
from hexmark_site import building
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.proofs import make_proofs


def load_book(content: str | PathLike[str] = OWN_CONTENT, *, keep_going: bool = False) -> Rulebook:
    """A folder of Markdown, checked as a build checks it."""
    return make_proofs(Path(content), keep_going=keep_going).book


def build(
    content: str | PathLike[str],
    output: str | PathLike[str],
    *,
    base_url: str = "",
    keep_going: bool = False,
) -> list[Fault]:
    """Returns the warnings, after any faults that it kept going past."""
    proofs = building.build(Path(content), Path(output), base_url, keep_going=keep_going)
    return [*proofs.faults, *proofs.warnings]
