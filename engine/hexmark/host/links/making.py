"""Makes links that show the same thing to everyone, and opens them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from hexmark.base.codec import from_data, to_data
from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.base.shapes import Misfit
from hexmark.book.journal import Entry
from hexmark.book.needs import unmet
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import OtherTools, Turn
from hexmark.campaign.editions import FetchEdition, edition_name, frozen, tables_used, used_by
from hexmark.campaign.records import reading
from hexmark.campaign.slices import Slice
from hexmark.dice.source import Dice, NeedDice, read_faces
from hexmark.dice.streams import Stream
from hexmark.host.contract import LinkKind, Opened, Share, Tool
from hexmark.host.links.abridging import Abridger
from hexmark.host.links.carried_editions import carried, restored
from hexmark.host.links.fragments import MANGLED, pack, read_fragment, unpack, write_fragment
from hexmark.host.links.only_text import with_shown, without_shown
from hexmark.tables.first_reading import reads_differently
from hexmark.tables.model import Table
from hexmark.tables.stand_ins import columns_to_show
from hexmark.tables.table_set import TableSet

_NEWER = tr_later("This link comes from a newer Hexmark. Update this site, then try again.")


class Outdated(Refusal):
    """A link that a newer copy of the site may be able to open."""


@dataclass(frozen=True)
class Arrival:
    """An opened link."""

    kind: LinkKind[Any]
    opened: Opened[Any]
    entries: tuple[Entry, ...]
    # The rulebook that the link names, whatever the reader's own tables are.
    book: Rulebook
    edition_lost: bool


def make_link(tool: Tool[Any, Any], share: Share[Any], book: Rulebook, fetch: FetchEdition) -> str:
    fragment = _fragment_for(tool, share.payload, book, fetch)
    if share.shows_the_same is None:
        return fragment
    try:
        if share.shows_the_same(open_link(tool, fragment, book.with_own({}), fetch).opened.state):
            return fragment
    except Refusal:
        pass  # Today's tables cannot make it at all, which is as good a reason to send results.
    return _fragment_for(tool, share.results, book, fetch)


def _fragment_for(
    tool: Tool[Any, Any], payload: object, book: Rulebook, fetch: FetchEdition
) -> str:
    kind = next(kind for kind in tool.links if kind.payload_type is type(payload))
    data = to_data(payload)
    parameters = {} if kind is tool.links[0] else {"kind": kind.name}
    if not kind.packed:
        defaults = {each.name: each.default for each in fields(kind.payload_type)}
        for name, value in data.items():
            if value is not None or defaults[name] is not None:
                parameters[name] = _as_text(value)
    parameters["v"] = str(len(kind.versions))
    if kind.uses_tables and tool.slice.name in book.editions:
        edition = book.editions[tool.slice.name]
        printed = replace(book, own={}, own_blocks={}, workshop_tables={})
        if edition_name(tool.slice.name, edition) in book.kept:
            parameters["ed"] = edition
        elif not kind.travels_light:
            parameters["ed"] = edition
            parameters["unfrozen"] = carried(tool.slice, printed, fetch)
        if (book.own or book.own_blocks) and (
            extra := used_by(tool.slice, book).less(used_by(tool.slice, printed))
        ):
            parameters["tables"] = pack(to_data(extra))
        used = tables_used(tool.slice, book)
        extras = any(columns_to_show(table, book) != [0] for table in used.values())
        if not book.first_reading and (extras or reads_differently(used)):
            parameters["cells"] = "2"
    if kind.packed:
        data = with_shown(data) if kind.only_text else data
        parameters["data"] = pack(
            _abridger(tool, kind, book).abridged(data) if kind.abridged else data,
            primed=kind.primed,
        )
    return write_fragment(tool.name, parameters)


def _abridger(tool: Tool[Any, Any], kind: LinkKind[Any], book: Rulebook) -> Abridger:
    pinned = kind.uses_tables and not kind.travels_light

    def tables() -> Iterable[Table]:
        return tables_used(tool.slice, book).values() if pinned else ()

    return Abridger(book, tables, kind.short_form)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_as_text, value))
    if isinstance(value, bool):
        return str(int(value))
    return "" if value is None else str(value)


def open_link(
    tool: Tool[Any, Any],
    fragment: str,
    printed: Rulebook,
    fetch: FetchEdition,
    campaign: OtherTools | None = None,
) -> Arrival:
    parameters = read_fragment(tool.name, fragment)
    kind_name = parameters.pop("kind", tool.links[0].name)
    kind = next((kind for kind in tool.links if kind.name == kind_name), None)
    if kind is None:
        raise Outdated(
            tr("This tool opens no link of the kind “{kind}”.", kind=kind_name) + " " + tr(MANGLED)
        )
    # A link typed by hand shows what the tool does. One that a site wrote never changes.
    by_hand = not kind.packed and "ed" not in parameters
    version = parameters.pop("v", str(len(kind.versions)) if by_hand else "1")
    versions = {str(number): each for number, each in enumerate(kind.versions, 1)}
    if version not in versions:
        raise Outdated(tr(_NEWER)) if version.isdecimal() else Refusal(tr(MANGLED))

    edition = parameters.pop("ed", None)
    book, edition_lost = _edition(
        tool.slice, edition, parameters.pop("unfrozen", ""), printed, fetch
    )
    if parameters.pop("cells", None) is None and edition and not tool.slice.block:
        book = replace(book, first_reading=True)
    if "tables" in parameters:
        book = _with_carried_tables(tool, book, unpack(parameters.pop("tables")))
    typed = read_faces(parameters.pop("dice", ""))
    payload = _payload(kind, int(version), parameters, _abridger(tool, kind, book))
    turn = Turn(book, Dice(Stream("link", tool.name), typed, ask=bool(typed)), campaign=campaign)
    try:
        opened = versions[version](payload, turn)
    except NeedDice as need:
        raise Refusal(
            tr("This link gives too few dice: it has none for {label}.", label=need.label)
        ) from None
    turn.dice.finish()
    return Arrival(kind, opened, tuple(turn.entries), book, edition_lost)


def _edition(
    of: Slice[Any], edition: str | None, unfrozen: str, printed: Rulebook, fetch: FetchEdition
) -> tuple[Rulebook, bool]:
    if edition is None or edition == printed.editions.get(of.name):
        return printed, False
    if not edition:
        raise Refusal(tr(MANGLED))
    if unfrozen:
        tables = restored(of, edition, unfrozen, printed, fetch)
    else:
        tables = frozen(edition_name(of.name, edition), printed, fetch)
    if tables is None:
        return printed, True
    book = replace(printed.with_edition(tables), editions={**printed.editions, of.name: edition})
    with reading(tr("This link")):
        return _fit_for(of, book) if unfrozen else book, False


def _with_carried_tables(tool: Tool[Any, Any], book: Rulebook, data: object) -> Rulebook:
    with reading(tr("This link")):
        own = from_data(TableSet, data)
        return _fit_for(tool.slice, replace(book, own=own.tables, own_blocks=own.blocks))


def _fit_for(of: Slice[Any], book: Rulebook) -> Rulebook:
    if fault := next(unmet(of.needs, book), None):
        raise Refusal(fault.cause)
    return book


def _payload(
    kind: LinkKind[Any], version: int, parameters: Mapping[str, str], abridger: Abridger
) -> object:
    known = ["data"] if kind.packed else [each.name for each in fields(kind.payload_type)]
    if unknown := [name for name in parameters if name not in known]:
        raise Outdated(
            tr("This link has a part that the tool does not know: “{part}”.", part=unknown[0][:40])
        )
    if kind.packed:
        data = unpack(parameters.get("data", ""))
        with reading(tr("This link")):
            data = abridger.restored(data) if kind.abridged else data
            data = without_shown(data) if kind.only_text else data
            for since, migrate in sorted(kind.migrations.items()):
                data = migrate(data) if since >= version else data
            return from_data(kind.payload_type, data)
    try:
        return from_data(kind.payload_type, parameters, typed=True)
    except Misfit as misfit:
        part = misfit.path[0] if misfit.path else misfit.field or "content"
        raise Refusal(
            tr("This link's “{part}” will not do. {reason}", part=part, reason=misfit.reason)
        ) from None
