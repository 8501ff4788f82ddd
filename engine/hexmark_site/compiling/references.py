"""Fills in `{{AP limit}}`, `{{table-id: Row, Column}}` and a worked example's figures."""

import re
from collections.abc import Callable, Mapping

from hexmark.base.errors import Refusal
from hexmark.book.rulebook import Rulebook
from hexmark_site.markdown.code_spans import sub_in_prose

_REFERENCE = re.compile(r"\{\{([^{}]*+)\}\}")


def fill_references(
    text: str, book: Rulebook, figures: Mapping[str, str], report: Callable[[str, str], None]
) -> str:
    """`report` is given each name that cannot be filled in, and why."""

    def fill(match: re.Match[str]) -> str:
        name = match[1].strip()
        try:
            return figures[name] if name in figures else _look_up(name, book)
        except Refusal as refusal:
            report(name, f"{match[0]} cannot be filled in. {refusal.reason}")
            return match[0]

    return sub_in_prose(_REFERENCE, fill, text) if "{{" in text else text


def _look_up(reference: str, book: Rulebook) -> str:
    table_id, colon, place = reference.partition(":")
    if colon and book.find(table_id.strip()):
        row, _, column = place.partition(",")
        return book.value(table_id.strip(), row.strip(), column.strip())
    holders = [
        table_id
        for table_id in book.tables
        if table_id.endswith("-numbers") and book.table(table_id).named_row(reference)
    ]
    if not holders:
        raise Refusal("No table of numbers has a row of that name.")
    if len(holders) > 1:
        raise Refusal(f"Several tables have that row: write {{{{{holders[0]}: {reference}}}}}.")
    return book.value(holders[0], reference)
