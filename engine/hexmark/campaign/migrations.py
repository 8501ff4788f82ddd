"""Brings an older campaign up to today's format."""

from collections.abc import Callable
from typing import Any

from hexmark.campaign.records import Damaged

# A whole campaign as plain data, as in a backup: version, name, sample_seed, slices, journal.
Document = dict[str, Any]

# The first turns version 1 into version 2, and so on. A new field with a default needs none.
MIGRATIONS: list[Callable[[Document], Document]] = []


def current_version() -> int:
    return len(MIGRATIONS) + 1


def known_version(version: object, what: str) -> int:
    if type(version) is not int or version < 1:
        raise Damaged(f"{what} is damaged: it has no format version.")
    if version > current_version():
        raise Damaged(f"{what} comes from a newer Hexmark. Update this site, then try again.")
    return version


def upgraded(document: Document, what: str) -> Document:
    for migrate in MIGRATIONS[known_version(document.get("version"), what) - 1 :]:
        document = migrate(document)
    return document | {"version": current_version()}
