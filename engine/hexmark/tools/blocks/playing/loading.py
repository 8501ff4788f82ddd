"""A block that is ready to play: its definition, and the rulebook that it runs on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Protocol

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of, shortened
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.kin import made_for
from hexmark.blocks.running.quotes import quote_of
from hexmark.blocks.running.steps import Run
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.settings import Setting
from hexmark.book.journal import Entry
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.tools.blocks.playing.saved import BlockState, Card, Held, Role, flattened

_LINE, _ROLLS = 2000, 60


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=3).hexdigest()


@lru_cache(maxsize=64)
def version_with_callees(block_id: str, book: Rulebook) -> str:
    """It changes with any edit that could make more of a card secret."""
    return digest_of("".join(each.text for each in book.reach([block_id])[1].values()))


@dataclass(frozen=True)
class Loaded:
    definition: Definition
    book: Rulebook
    # Whether the pages no longer have it, so that it comes from its last frozen edition.
    retired: bool = False

    @property
    def title(self) -> str:
        return self.definition.source.title

    @property
    def kind(self) -> str:
        return self.definition.source.kind

    @property
    def id(self) -> str:
        return self.definition.source.id

    @property
    def keeps_copies(self) -> bool:
        return self.definition.keeps_copies

    @cached_property
    def version(self) -> str:
        moves = made_for(self.id, "move", self.book) if self.kind == "sheet" else ()
        return digest_of("".join(each.text for each in (self.definition.source, *moves)))

    @property
    def home(self) -> "Loaded":
        """The block whose save it is played in: its sheet, or else itself."""
        return replace(self, definition=self.definition.sheet) if self.definition.sheet else self

    @property
    def trackers(self) -> list["Loaded"]:
        """Those that are for this sheet."""
        sources = made_for(self.id, "tracker", self.book) if self.kind == "sheet" else ()
        return [replace(self, definition=definition_of(each, self.book)) for each in sources]

    def relative(self, block_id: str) -> "Loaded":
        """Its sheet, or a tracker for that sheet, if either has this id. Otherwise itself."""
        if block_id in ("", self.id):
            return self
        return next((e for e in (self.home, *self.home.trackers) if e.id == block_id), self)

    def setting(self, name: str) -> Setting:
        if setting := self.definition.settings.get(key_of(name)):
            return setting
        raise Refusal(tr("{title} has no value called {name}.", title=self.title, name=name[:60]))


@lru_cache(maxsize=32)
def loaded(block_id: str, book: Rulebook) -> Loaded:
    retired = not book.find_block(block_id) and block_id in book.retired
    if retired:
        book = book.with_edition(book.retired[block_id])
    if not (source := book.find_block(block_id)):
        raise Refusal(
            tr(
                "There is no generator, calculator or tracker called {name}.",
                name=block_id[:80],
            )
        )
    return Loaded(definition_of(source, book), book, retired)


class Holder(Protocol):
    """A state that keeps the play of several blocks, as the workshop's does."""

    def opened(self, block_id: str, book: Rulebook) -> tuple[BlockState, Loaded]: ...

    def with_play(self, block_id: str, play: BlockState) -> "Holder": ...


def opened(state: BlockState | Holder, block_id: str, book: Rulebook) -> tuple[BlockState, Loaded]:
    if isinstance(state, BlockState):
        return state, loaded(block_id, book)
    return state.opened(block_id, book)


def held_by(run: Run, roles: Mapping[str, Role], prefix: str = "") -> tuple[Held, ...]:
    """These names as the run has left them, ready to be saved."""
    definition = run.definition
    secrets, names = (
        run.secrets,
        {k: e.name for k, e in definition.borrowed.items()} | {**definition.names},
    )
    return tuple(
        held
        for key, role in roles.items()
        if (value := run.names.get(prefix + key)) is not None
        for held in flattened(
            names[key], run.settled(value)._replace(secret=key in secrets), run.book, role
        )
    )


def card_from(run: Run, block: Loaded, section: Section, values: Mapping[str, Role]) -> Card:
    quote, for_players = quote_of(run, section)
    hidden = block.definition.hidden
    roles: dict[str, Role] = {
        key: "hidden" if key in hidden else "shown" for key in section.results
    }
    return Card(
        parts=held_by(run, {**values, **roles}),
        quote=quote,
        quote_for_players=for_players,
        tainted=tuple(sorted(run.tainted)),
        taken={str(line): throws for line, throws in run.taken.items()},
        version=block.version,
        button=section.title,
        remarks=tuple(dict.fromkeys(remark for _, remark in run.remarks)),
    )


def log(turn: Turn, text: str, *, working: bool = False) -> None:
    line = shortened(text, _LINE)
    turn.entries.append(Entry(line, "", turn.dice.take_rolls()[:_ROLLS], working))


def log_told(turn: Turn, block: Loaded, text: str, for_players: str) -> None:
    """A line of which players may be told this much."""
    log(turn, text)
    block_id = block.definition.source.id
    line, told = turn.entries[-1], shortened(for_players, _LINE)
    turn.entries[-1] = replace(
        line,
        secret=told != line.text,
        for_players="" if told == line.text else told,
        block=(block_id, version_with_callees(block_id, block.book)),
    )
