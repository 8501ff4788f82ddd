"""Splits a cell's text into words, dice and calls."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from hexmark.base.language import cached_by_language
from hexmark.dice.notation.prose import dice_mentions
from hexmark.tables.model import CALL, Table, slug

# Calls may stand within calls, four deep.
ANY_CALL = r"\[\[[^\[\]]*+\]\]"
for _ in range(3):
    ANY_CALL = rf"\[\[(?:[^\[\]]|{ANY_CALL})*+\]\]"
_MARKED = re.compile(rf"`[^`]*+`|{ANY_CALL}")
_MARKED_OR_BRACED = re.compile(
    rf"{_MARKED.pattern}|\{{\{{(?:[^{{}}]|\{{\{{[^{{}}]*+\}}\}})*+\}}\}}"
)
_FORM = re.compile(r"^\s*one of\s|\s(?:[-+−x×]|at|different)\s|\{\{", re.IGNORECASE)
SEVERAL = re.compile(r"\s(x|×|different)\s", re.IGNORECASE)
AT_OR_MODIFIER = re.compile(r"\s(at|[-+−])\s", re.IGNORECASE)
# Far quicker to look for, and most cells have none.
_MAY_HAVE_PIECES = re.compile(r"[\[{`0-9%]")


class Piece(NamedTuple):
    # "described" dice stay as they are written. The text of the last three lacks their marks.
    kind: Literal["words", "dice", "described", "code", "call", "braces"]
    text: str


def looks_like_form(call: str) -> bool:
    """Whether what stands between [[ and ]] asks for more than a roll, as "3 x gems" does."""
    return bool(_FORM.search(call))


def name_and_column(call: str) -> tuple[str, str]:
    name, _, column = call.partition(":")
    return name.strip(), column.strip()


@cached_by_language(1024)
def pieces_of(text: str, *, braces: bool = False) -> tuple[Piece, ...]:
    """With `braces`, as in a generator's steps, {{ }} marks an expression."""
    if not _MAY_HAVE_PIECES.search(text):
        return (Piece("words", text),) if text else ()
    found = _marked(text, _MARKED_OR_BRACED if braces else _MARKED)
    blanked = list(text)
    for start, stop, _ in found:
        blanked[start:stop] = "…" * (stop - start)
    for each in dice_mentions("".join(blanked)):
        piece = Piece("described" if each.describes else "dice", text[each.start : each.stop])
        found.append((each.start, each.stop, piece))
    return with_words(text, sorted(found))


def calls_in(text: str) -> list[str]:
    return [piece.text for piece in pieces_of(text) if piece.kind == "call"] if "[[" in text else []


def with_calls_renamed(text: str, rename: Callable[[str], str]) -> str:
    """Passes the name in each call through `rename`. In a form, that is the table that it rolls."""

    def renamed(marked: re.Match[str]) -> str:
        if marked[0][0] == "`":
            return marked[0]
        inner = with_calls_renamed(marked[0][2:-2], rename)
        head = _MARKED.sub(lambda each: "…" * len(each[0]), inner).partition(":")[0]
        start, stop = 0, len(head)
        if rename(head.strip()) == head.strip():
            if re.match(r"\s*one of\s", head, re.IGNORECASE):
                return f"[[{inner}]]"
            start = several.end() if (several := SEVERAL.search(head)) else 0
            stop = sign.start() if (sign := AT_OR_MODIFIER.search(head, start)) else stop
        name = inner[start:stop].strip()
        return (
            f"[[{inner[:start]}{inner[start:stop].replace(name, rename(name), 1)}{inner[stop:]}]]"
        )

    return _MARKED.sub(renamed, text) if "[[" in text else text


def names_called(text: str) -> list[str]:
    """Each name that a call may mean: a form's whole text too, since a table may be so named."""
    names: list[str] = []

    def note(name: str) -> str:
        names.append(name)
        return name

    with_calls_renamed(text, note)
    return [name for name in dict.fromkeys(names) if name]


def _marked(text: str, marks: re.Pattern[str]) -> list[tuple[int, int, Piece]]:
    found, at = [], 0
    while match := marks.search(text, at):
        whole, at = match[0], match.end()
        if whole[0] == "`":
            found.append((*match.span(), Piece("code", whole[1:-1])))
        elif whole[0] == "{":
            found.append((*match.span(), Piece("braces", whole[2:-2])))
        elif CALL.fullmatch(whole) or looks_like_form(whole[2:-2]):
            found.append((*match.span(), Piece("call", whole[2:-2])))
        else:
            at = match.start() + 1
    return found


def with_words(text: str, found: list[tuple[int, int, Piece]]) -> tuple[Piece, ...]:
    pieces, at = [], 0
    for start, stop, piece in found:
        pieces += [Piece("words", text[at:start]), piece]
        at = stop
    pieces.append(Piece("words", text[at:]))
    return tuple(each for each in pieces if each != ("words", ""))


def ids_called(table: Table) -> list[str]:
    """The ids of the tables that its cells call, each once."""
    names = (name for row in table.rows for cell in row.cells for name in names_called(cell))
    return list(dict.fromkeys(map(slug, names)))
