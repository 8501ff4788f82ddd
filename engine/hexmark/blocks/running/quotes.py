"""Words a run's outcome: its quote, and what it gives to whatever called it."""

import re
from collections.abc import Iterable

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.wording import key_of
from hexmark.blocks.limits import Allowance
from hexmark.blocks.names import suggestion
from hexmark.blocks.running.calling import Caller
from hexmark.blocks.running.chance import Chance
from hexmark.blocks.running.dependencies import QUOTE, with_dependents
from hexmark.blocks.running.emphasis import escaped, plain
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.expressions import LAST, Article
from hexmark.blocks.values import EMPTY, Value
from hexmark.tables.library import Library


class Quoter(Caller):
    """As much of a run as it takes to word it: its names, and which of them are secret."""

    def __init__(
        self, definition: Definition, book: Library, chance: Chance, allowance: Allowance
    ) -> None:
        super().__init__(book, chance, allowance)
        self.definition = definition
        # Starts every place, in a generator that was called.
        self.prefix = ""
        # What a secret went into.
        self.tainted: set[str] = set()

    @property
    def spreading_secrets(self) -> set[str]:
        """The names of which nothing may be told, as against a card with one secret part."""
        return with_dependents(self.definition, self.definition.secret | self.tainted)

    @property
    def secrets(self) -> set[str]:
        return self.spreading_secrets | {key for key, each in self.names.items() if each.secret}


def quote_of(run: Quoter, section: Section) -> tuple[str, str]:
    """As Markdown, for the GM and for players. A line that names an empty part is dropped."""
    lines, for_players, secrets = [], [], run.spreading_secrets
    decks = {key for key, each in run.definition.settings.items() if each.kind == "deck"}
    for number, (_, line) in enumerate(section.quote):
        if not all(run.names.get(key, EMPTY).text for key in line.reads - decks):
            continue
        run.place, run.label, run.moment = run.prefix + QUOTE, tr("The quote"), str(number)
        run.met_secret = any(key.removeprefix(LAST) in secrets for key in line.reads)
        texts = run.texts(line.parts)
        filled = [at for at, part in enumerate(line.parts) if not isinstance(part, str | Article)]
        if all(texts[at] for at in filled):
            for at in filled:
                texts[at] = escaped(texts[at])
            lines.append(run.joined(line.parts, texts))
            for_players += [] if run.met_secret else lines[-1:]
    return _paragraphs(lines), _paragraphs(for_players)


def _paragraphs(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def as_card(run: Quoter, part: str) -> Value:
    """Its quote, or the part named, with every part at hand for `.Column`."""
    definition, names, secrets = run.definition, run.definition.names, run.secrets
    if part and key_of(part) not in names:
        mend = suggestion(part, names.values())
        raise Refusal(f"{definition.source.title} has no part called {part[:60]}.{mend}")
    quote, for_players = ("", "") if part else quote_of(run, definition.main)
    reached = [key for key in names if key in run.names]
    parts = {key: run.settled(run.names[key])._replace(secret=key in secrets) for key in reached}
    if part:
        named = parts.get(key_of(part), EMPTY)
        return named._replace(parts=(*named.parts, *parts.items()))
    text, secret = " ".join(plain(quote).split()), quote != for_players
    if not definition.main.quote:
        results = definition.main.results.keys() - definition.hidden
        shown = [key for key in reached if key in results and parts[key].text]
        text = " · ".join(f"{names[key]}: " * (len(shown) > 1) + parts[key].text for key in shown)
        secret = any(parts[key].secret for key in shown)
    return Value(text, parts=tuple(parts.items()), secret=secret)
