"""The saved form: a campaign is a set of named JSON texts. docs/formats.md describes them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.shapes import Between, Length, Misfit
from hexmark.book.journal import Moment

Records = Mapping[str, str]
# None removes a record.
Writes = dict[str, str | None]

HEAD = "head"
DELETED = "deleted"
SLICE = "slice/"
JOURNAL = "journal/"

CampaignName = Annotated[str, Length(1, 80)]
Count = Annotated[int, Between(0, 99_999_999)]


def journal_key(number: int) -> str:
    return f"{JOURNAL}{number:08}"


def step_key(slice_name: str, number: int) -> str:
    return f"step/{slice_name}/{number}"


@dataclass(frozen=True)
class Head:
    version: int
    name: CampaignName
    # Where its dice start, and where the samples of unplayed tools come from.
    seed: Annotated[str, Length(1, 80)]
    sample_seed: Annotated[str, Length(1, 60)]
    journal_length: Count = 0
    played: Moment = ""


@dataclass(frozen=True)
class History:
    """Steps from `oldest` up to `now` can be undone, and those from `now` up to `newest` redone."""

    oldest: Count = 0
    now: Count = 0
    newest: Count = 0


class Damaged(Refusal):
    """Saved data that cannot be opened. It is left exactly as it was found."""


class Unreadable(Damaged):
    """Storage did not answer, which says nothing of what it holds."""

    def __init__(self) -> None:
        super().__init__(tr("This browser could not read your saved campaigns just now."))


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turn any fault of untrusted data into one clear refusal."""
    try:
        yield
    except Damaged:
        raise
    except Misfit as misfit:
        where = " › ".join(misfit.path)
        said = (
            tr("{what} is damaged at {where}.", what=what, where=where)
            if where
            else tr("{what} is damaged.", what=what)
        )
        raise Damaged(f"{said} {misfit.reason}") from None
    except Refusal as refusal:
        raise Damaged(tr("{what} is damaged.", what=what) + " " + refusal.reason) from None
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError):
        raise Damaged(
            tr("{what} is damaged: a part is missing or out of place.", what=what)
        ) from None
