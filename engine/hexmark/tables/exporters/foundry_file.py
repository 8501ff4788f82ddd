"""A table as a Foundry RollTable."""

import html
from collections.abc import Sequence

from hexmark.base.codec import to_json
from hexmark.base.errors import Refusal
from hexmark.dice.notation import odds_of, parse
from hexmark.dice.notation.tree import (
    DIVIDE_NEAREST,
    DIVIDE_UP,
    Absolute,
    Faces,
    Group,
    Node,
    Pool,
    Tally,
    is_symbols,
)
from hexmark.tables.cell_text import Piece, looks_like_form, pieces_of
from hexmark.tables.importers.foundry import fingerprint
from hexmark.tables.importers.foundry_text import WORD_JOINER
from hexmark.tables.model import Row, Table

# Foundry's ranges have two ends, and it rolls again on a total that none holds.
_FAR_END = 9999
_ROUNDINGS = {"/": "floor", DIVIDE_UP: "ceil", DIVIDE_NEAREST: "round"}


def foundry_json(table: Table, lines: Sequence[Sequence[str]], version: str) -> str:
    """`lines` is the table as we write it. It goes along, so that it can be read back whole."""
    odds = odds_of(table.die)
    least, most = min(odds.ways), max(odds.ways)
    if odds.more:
        least, most = (least - _FAR_END, most) if odds.more_is_below else (least, most + _FAR_END)
    results = []
    for row in table.rows:
        for span in row.spans:
            ends = [end for end in (span.low, span.high) if end is not None]
            low = min(least, *ends) if span.low is None else span.low
            high = max(most, *ends) if span.high is None else span.high
            results.append(
                {
                    "type": "text",
                    "description": _description(table, row),
                    "range": [low, high],
                    "weight": high - low + 1,
                    "drawn": False,
                }
            )
    data = {
        "name": table.title,
        "formula": _formula(parse(table.die)),
        "replacement": True,
        "displayRoll": True,
        "results": results,
        "_stats": {"coreVersion": version},
    }
    own = {"id": table.id, "lines": lines, "fingerprint": fingerprint(data)}
    return to_json(data | {"flags": {"hexmark": own}})


def _formula(node: Node) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, Absolute):
        return f"abs({_formula(node.inner)})"
    if isinstance(node, Group):
        members = [_formula(each) for each in node.members]
        return f"{{{','.join(members)}}}{_kept(node, len(members))}{_counted(node.tally)}"
    text = _operand(node.first, node.rest[0][0])
    for sign, operand in node.rest:
        right = _operand(operand, "*" if sign == "-" else sign)
        text = f"{_ROUNDINGS[sign]}({text}/{right})" if sign in _ROUNDINGS else text + sign + right
    return text


def _operand(node: Node, sign: str) -> str:
    bare = isinstance(node, Pool | Group | Absolute | int) or sign in "+-"
    return _formula(node) if bare else f"({_formula(node)})"


def _pool(pool: Pool) -> str:
    """Foundry has no d66, and keeps single faces where we keep a die with its explosions."""
    explosion, faces = pool.explosion, pool.die.faces
    die = f"d{'F' if pool.die.kind == 'fate' else pool.die.sides}"
    die += _tests("r" if pool.rerolls_once else "rr", pool.rerolls)
    if explosion:
        usual = explosion.on == Faces(((faces[-1], faces[-1]),))
        mark = "xo" if explosion.once else "x"
        die += mark if usual else _tests(mark, explosion.on)
    for name, limit in (("min", pool.least), ("max", pool.most)):
        die += "" if limit is None else f"{name}{limit}"
    ending = _kept(pool, pool.count) + _counted(pool.tally)
    if pool.digits > 1:
        one = "(1d6*10+1d6)" if pool.digits == 2 else "(1d6*100+1d6*10+1d6)"
    elif explosion and ending and not pool.counts_each_face:
        one = f"1{die}"
    else:
        return f"{pool.count}{die}{ending}"
    return f"{{{','.join([one] * pool.count)}}}{ending}" if pool.count > 1 or ending else one


def _kept(rule: Pool | Group, count: int) -> str:
    if rule.skip:
        return f"dh{rule.skip}dl{count - rule.keep - rule.skip}"
    return f"k{'l' if rule.keeps_lowest else 'h'}{rule.keep}" if rule.keep < count else ""


def _counted(tally: Tally | None) -> str:
    return _tests("cs", tally.successes) + _tests("df", tally.failures) if tally else ""


def _tests(mark: str, faces: Faces) -> str:
    def tests(low: float, high: float) -> list[str]:
        if low < -_FAR_END or high > _FAR_END:
            return [f"<={high:.0f}" if low < -_FAR_END else f">={low:.0f}"]
        return [f"={face}" for face in range(int(low), int(high) + 1)]

    return "".join(mark + test for run in faces.runs for test in tests(*run))


def _description(table: Table, row: Row) -> str:
    cells = (
        (f"{html.escape(name)}: " if len(row.cells) > 1 else "")
        + "".join(map(_piece, pieces_of(cell)))
        for name, cell in zip(table.columns, row.cells, strict=True)
        if cell
    )
    return "<br>".join(cells)


def _piece(piece: Piece) -> str:
    kind, text = piece
    if kind in ("dice", "described"):
        try:
            node = parse(text)
        except Refusal:
            return html.escape(text)
        return text if is_symbols(node) else f"[[/r {html.escape(_formula(node))}]]"
    shown = html.escape(text).replace("[[", f"[{WORD_JOINER}[")
    if kind == "call":
        return f"({'' if looks_like_form(text) else 'roll on '}{shown.strip()})"
    return f"<code>{shown}</code>" if kind == "code" else shown
