"""Reads a step's text, or a table's cell: words, dice, {{ }} and the [[ ]] forms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hexmark.base.errors import Refusal
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_EXPRESSION, MAX_TEXT
from hexmark.blocks.names import Scope
from hexmark.blocks.reading.expressions import ExpressionReader
from hexmark.blocks.reading.pool_text import filled_in
from hexmark.blocks.syntax.expressions import (
    Article,
    Call,
    Constant,
    Dice,
    Form,
    Items,
    Name,
    Node,
    OneOf,
    Several,
    Text,
)
from hexmark.blocks.values import Value
from hexmark.dice.notation import is_dice, parse
from hexmark.tables.cell_text import (
    AT_OR_MODIFIER,
    SEVERAL,
    Piece,
    looks_like_form,
    name_and_column,
    pieces_of,
)
from hexmark.tables.muster_calls import MUSTER

_ARTICLE = re.compile(r"\b(a/an)\b", re.IGNORECASE)
_NESTING = re.compile(r'\[\[|\]\]|\{\{|\}\}|[()"“”]')
_ONE_OF = re.compile(r"one of\s", re.IGNORECASE)
_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")


def read_expression(text: str, scope: Scope) -> Node:
    return ExpressionReader(text, scope, read_words).whole()


def read_step_text(text: str, scope: Scope) -> Node:
    return _wholly_dice(text, scope) or read_words(text, scope)


def read_items(text: str, scope: Scope) -> Node:
    return Items(tuple(read_words(each, scope) for each in split_on_commas(text) if each))


def read_words(text: str, scope: Scope) -> Node:
    return _simplest(read_line(text, scope).parts)


def read_line(text: str, scope: Scope) -> Text:
    if len(text) > MAX_TEXT:
        raise Refusal(f"A line may have at most {MAX_TEXT:,} characters.")
    pieces = pieces_of(text, braces=scope.in_block)
    return Text(tuple(part for piece in pieces for part in _parts(piece, scope)))


def _simplest(parts: tuple[str | Node, ...]) -> Node:
    if all(isinstance(part, str) for part in parts):
        return Constant(Value("".join(map(str, parts))))
    alone = len(parts) == 1 and not isinstance(parts[0], Article)
    return parts[0] if alone and isinstance(parts[0], Node) else Text(parts)


def _parts(piece: Piece, scope: Scope) -> Iterator[str | Node]:
    kind, text = piece
    if kind == "dice":
        parse(text)
        yield Dice((text,), among_words=True)
    elif kind == "braces":
        yield read_expression(text, scope)
    elif kind == "call":
        yield _read_call(text.strip(), scope)
    elif kind == "code":
        yield Constant(Value(text))
    elif not scope.in_block:
        yield text
    else:
        for opener, closer in (("{{", "}}"), ("[[", "]]")):
            if opener in text or closer in text:
                raise Refusal(f"Each {opener} needs its {closer}, with something between them.")
        for at, part in enumerate(_ARTICLE.split(text)):
            if part:
                yield Article(part) if at % 2 else part


def outermost(text: str) -> str:
    """The text with whatever is in brackets or quotes blanked, so that it can be split."""
    pieces, depth, quoted, start = [], 0, False, 0
    for mark in _NESTING.finditer(text):
        inside = depth or quoted
        pieces += ["…" * (mark.start() - start) if inside else text[start : mark.start()], mark[0]]
        if mark[0] in '"“”':
            quoted = not quoted
        elif not quoted:
            depth = depth + 1 if mark[0][0] in "[{(" else max(0, depth - 1)
        if inside and (depth or quoted):
            pieces[-1] = "…" * len(mark[0])
        start = mark.end()
    return "".join([*pieces, text[start:]])


def split_on_commas(text: str) -> list[str]:
    ends = [-1, *(comma.start() for comma in _COMMA.finditer(outermost(text))), len(text)]
    return [text[start + 1 : stop].strip() for start, stop in pairwise(ends)]


def _wholly_dice(text: str, scope: Scope) -> Node | None:
    if len(text) > MAX_EXPRESSION or not re.search(r"[0-9%(]|^dF$", text):
        return None
    # To the dice tool, {{2d6>=8}} is a group within a group.
    if is_dice(text) and not ("{{" in text and "}}" in text):
        return Dice((text,))
    parts: list[str | Node] = []
    at = 0
    for bracket in re.finditer(r"\(…+\)", outermost(text)):
        try:
            inner = read_expression(text[bracket.start() + 1 : bracket.end() - 1], scope)
        except Refusal:
            # In (Levle)d6, the brackets can be nothing but a number of dice.
            if re.search(r"^d$|\Wd$", text[: bracket.start()]) or re.match(
                "d[0-9%(]", text[bracket.end() :]
            ):
                raise
            return None
        parts += [text[at : bracket.start()], inner]
        at = bracket.end()
    parts.append(text[at:])
    sample = filled_in(each if isinstance(each, str) else 9 for each in parts)
    return Dice(tuple(parts)) if at and "{{" not in sample and is_dice(sample) else None


def _read_call(text: str, scope: Scope) -> Node:
    if not looks_like_form(text) or "{{" in text or "[[" in text:
        read = _read_form(text, scope)
        # Only the book knows whether a tracker has that name.
        if isinstance(read, Call) and MUSTER.fullmatch(text) and "{{" not in text:
            return Form(*name_and_column(text), read.number, read)
        return read
    name, column = name_and_column(text)
    try:
        return Form(name, column, next(scope.calls), _read_form(text, scope))
    except Refusal as refusal:
        return Form(name, column, next(scope.calls), None, refusal.reason)


def _read_form(text: str, scope: Scope) -> Node:
    if one_of := _ONE_OF.match(text):
        options = split_on_commas(text[one_of.end() :])
        if len(options) < 2:
            raise Refusal("Put commas between the choices: [[one of red, green, blue]].")
        return OneOf(tuple(_read_option(option, scope) for option in options))
    shape = outermost(text).partition(":")[0]
    column = _read_name(text[len(shape) + 1 :], scope)
    if not (several := SEVERAL.search(shape)):
        return _read_source(text[: len(shape)], column, scope)
    count = read_expression(text[: several.start()], scope)
    call = _read_source(text[several.end() : len(shape)], column, scope)
    return Several(count, call, several[1].lower() == "different")


def _read_option(text: str, scope: Scope) -> Node:
    if re.fullmatch(r'["“][^"“”]*["”]', text):
        text = text[1:-1]
    return (
        read_words(text, scope) if scope.in_block or "{{" not in text else _read_name(text, scope)
    )


def _read_source(text: str, column: Node, scope: Scope) -> Call:
    modifier, at = None, []
    if sign := AT_OR_MODIFIER.search(outermost(text)):
        if sign[1].lower() == "at":
            at = [read_expression(each, scope) for each in split_on_commas(text[sign.end() :])]
        else:
            modifier = read_expression(text[sign.start() :], scope)
        text = text[: sign.start()]
    if len(at) > 2:
        raise Refusal("A row is found by one number, or by two in a table with two dice.")
    key = key_of(text)
    deck = Name(key, scope.decks[key]) if key in scope.decks and not sign else None
    return Call(_read_name(text, scope), column, next(scope.calls), modifier, tuple(at), deck)


def _read_name(text: str, scope: Scope) -> Node:
    """The name of a table or a column, where only {{ }} and [[ ]] mean anything."""
    if "{{" not in text and "[[" not in text:
        return Constant(Value(text.strip()))
    pieces = pieces_of(text.strip(), braces=True)
    marked = ("braces", "call")
    return _simplest(
        tuple(next(_parts(each, scope)) if each.kind in marked else each.text for each in pieces)
    )
