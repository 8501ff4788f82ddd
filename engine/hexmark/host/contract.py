"""What a tool declares. Saving, undo, typed dice, links and the journal come with it."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

from hexmark.base.errors import Fault
from hexmark.book.notes import Note, ToolNote
from hexmark.book.rulebook import Rulebook
from hexmark.book.turn import Turn
from hexmark.campaign.editions import FetchEdition
from hexmark.campaign.slices import Slice
from hexmark.host.drawing.scene import Download, Scene
from hexmark.tables.block_source import BlockSource

S = TypeVar("S")
V = TypeVar("V")

# Who something is for. It is empty where there is nothing to hide.
Audience = Literal["", "players", "gm"]


@dataclass(frozen=True)
class Opened(Generic[S]):
    """What a link or a worked example shows."""

    state: S
    # Fields of the tool's view to set.
    view: Mapping[str, object] = field(default_factory=dict)
    # What a worked example's prose may quote, as `{{name}}`.
    figures: Mapping[str, object] = field(default_factory=dict)


def _replace_state(_mine: Any, theirs: Any) -> Any:
    return theirs


@dataclass(frozen=True)
class ShortForm:
    """How a packed link sends one type of record as a seed and what has changed since."""

    record_type: type
    # To plain data and back again, by the link's own tables.
    shorten: Callable[[Any, Rulebook], object]
    restore: Callable[[Any, Rulebook], object]
    # A count of the work that restoring some such data takes, and the most for one link.
    cost: Callable[[Any], int] = lambda _short: 1
    budget: int = 1


@dataclass(frozen=True)
class LinkKind(Generic[S]):
    """One kind of link to a tool.

    The payload is a frozen dataclass. Its fields are the link's parameters, so they are flat and
    avoid the names k, v, ed, kind, dice, data and tables; a `packed` one is compressed instead.
    """

    name: str
    payload_type: type
    # One for each version, from 1. A change to what a link shows adds one and keeps the old.
    versions: Sequence[Callable[[Any, Turn], Opened[S]]]
    packed: bool = False
    # Whether what it shows depends on the tables, so that it must name their edition.
    uses_tables: bool = True
    # How "Keep" joins the reader's state and the link's, in a tool that has no `keeps`.
    keep: Callable[[S, S], S] = _replace_state
    # Whether a packed one leaves out defaults and the tables' own lines: links/abridging.py.
    abridged: bool = False
    short_form: ShortForm | None = None
    # Whether it is compressed with the words of links/primer.py.
    primed: bool = False
    # For a packed one whose payload has changed shape: by version, what turns its data into the
    # next version's. A new field with a default needs none.
    migrations: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    # Whether it is played on by the reader's book, so that it need not carry an unfrozen edition.
    travels_light: bool = False
    # Whether its payload is a `title` and a `text`, which a page shows before it has Python.
    only_text: bool = False


def with_repeats(opener: Callable[[Any, Turn], Opened[S]]) -> Callable[[Any, Turn], Opened[S]]:
    """The version of a link from before the generators avoided repeats."""
    return lambda payload, turn: opener(payload, replace(turn, repeats=True))


@dataclass(frozen=True)
class Share(Generic[S]):
    """Something on show that can be sent. Its payload's type picks the kind of link."""

    label: str
    payload: object
    hint: str = ""
    # Saved results can outlive the tables that made them. If `shows_the_same` rejects what the
    # link would open today, `results` is sent instead.
    shows_the_same: Callable[[S], bool] | None = None
    results: object = None
    audience: Audience = ""


@dataclass(frozen=True)
class Change:
    """One thing that keeping a link does to a character. Either side may be empty."""

    whose: str
    label: str
    was: str
    now: str
    # Whether both the reader and the sender have changed it.
    clash: bool = False


@dataclass(frozen=True)
class Keeping(Generic[S]):
    """One way to bring what a link has on screen into the campaign.

    The first is taken at once if it leaves nothing and costs nothing that the reader has played.
    Otherwise they are all put to the reader, in these words.
    """

    label: str
    # The campaign's state afterwards.
    state: S
    # Noun phrases, such as "your journey of 6 days": what comes from the screen, what of the
    # reader's it takes the place of, and what is on screen but does not come.
    takes: str
    replaces: str = ""
    leaves: str = ""
    # How the link stands to what the reader has, in sentences. With any, the reader is asked.
    news: str = ""
    changes: Sequence[Change] = ()

    def of(self, state: V) -> "Keeping[V]":
        """The same way, for the state that holds this one."""
        return replace(self, state=state)  # type: ignore[arg-type, return-value]


@dataclass(frozen=True)
class Secrets(Generic[S]):
    """How to replace a game whose hidden parts come from a seed that everyone knows."""

    # What the seed makes, such as "world".
    noun: str
    seed: Callable[[S], str]
    # An action that, with no arguments, makes another from a fresh seed.
    action: str


@dataclass(frozen=True)
class Tool(Generic[S, V]):
    name: str
    title: str
    slice: Slice[S]
    # A frozen dataclass in which every field has a default.
    view_type: type[V]
    # Each is `action(state, turn, *, arguments) -> state`.
    actions: Mapping[str, Callable[..., S]]
    # The variables for `tool.html`, besides `state`, `view` and `book`.
    context: Callable[[Scene[S, V]], Mapping[str, object]] = lambda _scene: {}
    # A link that names no kind is of the first.
    links: Sequence[LinkKind[S]] = ()
    shares: Callable[[Scene[S, V]], Sequence[Share[S]]] = lambda _scene: ()
    # Each is `export(scene, *, arguments) -> Download`.
    exports: Mapping[str, Callable[..., Download]] = field(default_factory=dict)
    # True while players may be looking, which hides the journal and the latest result.
    for_players: Callable[[S, V], bool] | None = None
    # `keeps(mine, on_screen, kind of link)`. The link may have been played on since it opened.
    keeps: Callable[[S, S, str], Sequence[Keeping[S]]] | None = None
    secrets: Secrets[S] | None = None
    # The view's fields for what the state has open, such as a character. A tab starts there, and
    # then keeps its own place: it follows a change only if it made that change itself.
    focus: Callable[[S], Mapping[str, object]] = lambda _state: {}
    # What the campaign's notebook lists of this tool.
    notes: Callable[[S, Rulebook], Iterable[ToolNote]] | None = None
    # What else Search finds in it, each with the view that shows it.
    texts: Callable[[S, Rulebook], Iterable[Note]] | None = None
    # The variables for `pinned.html`, its short form for the GM's screen.
    pinned: Callable[[Scene[S, V]], Mapping[str, object]] | None = None
    # All the variables for `shown.html`, which the players' window shows.
    shown: Callable[[Scene[S, V]], Mapping[str, object] | None] | None = None
    # Whether the window follows it, as it does a map. Otherwise it is shown only on a tap.
    follows: bool = False
    # If it holds several maps, the name of the one on show.
    map_name: Callable[[Scene[S, V]], str] | None = None
    # Actions that roll part of an open form afresh. What was typed over that part gives way.
    rerolls: tuple[str, ...] = ()
    # Whether it has a use for real dice, and whether other tools are mounted inside it.
    rolls_dice: bool = True
    holds_tools: bool = False
    # Fields of the view that a later visit to the page does not start from.
    passing: tuple[str, ...] = ()
    # Fields of the view that go back to their defaults at each action, undo or redo.
    until_played: tuple[str, ...] = ()
    # Turns a link that was made for another tool into one of its own.
    redirect: Callable[[str, Rulebook, FetchEdition], str] = lambda fragment, _book, _: fragment
    # What its templates go by, and the tool and view at which it is found, if not its own name.
    template: str = ""
    home: tuple[str, Mapping[str, object]] | None = None

    @property
    def templates(self) -> str:
        return self.template or self.name


@dataclass(frozen=True)
class Target:
    """A page, section or picture that a block names. The rulebook's `linked` has its address."""

    # As a link's target is written, or as a wikilink with its brackets.
    written: str
    # Within the block.
    line: int
    is_picture: bool = False


@dataclass(frozen=True)
class Player:
    """How a folder plays the kinds of authors' blocks that it lists in `PLAYS`."""

    # From a block's id and title. It is named `BLOCK_TOOL + id`, and finds its block in the book
    # of each turn and scene, which for a link may be an older edition.
    tool: Callable[[str, str], Tool[Any, Any]]
    # From a block's id. It is named `SAVED_AS.ID`, and its `block` is that id.
    slice: Callable[[str], Slice[Any]]
    # Its faults and its warnings, given the ids of the tables that have faults of their own.
    check: Callable[[BlockSource, Rulebook, Container[str]], tuple[list[Fault], list[Fault]]]
    # The block whose save and edition it shares, as a move does its sheet's.
    home: Callable[[BlockSource, Rulebook], BlockSource | None] = lambda _source, _book: None
    # The paragraphs of Markdown that introduce it.
    words: Callable[[BlockSource, Rulebook], Sequence[str]] = lambda _source, _book: ()
    # All that it calls, each as the inside of a [[ ]], for its edition and its links. None if it
    # is written in the language of `hexmark.blocks`, which finds them itself.
    calls: Callable[[BlockSource, Rulebook], Iterable[str]] | None = None
    # Outside that language, what `hexmark run` gives from a seed: as data, and as text. Data
    # that is a list is printed a line for each item.
    report: Callable[[BlockSource, Rulebook, str], tuple[Any, str]] | None = None
    targets: Callable[[BlockSource], Iterable[Target]] = lambda _source: ()
