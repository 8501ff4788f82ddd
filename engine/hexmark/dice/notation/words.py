"""Says what an expression was taken to mean, since dice rollers disagree on their notation."""

import math
from collections.abc import Iterator

from hexmark.base.language import tr, tr_later, trn
from hexmark.base.wording import all_of, one_of
from hexmark.dice.notation.parse import read_expression
from hexmark.dice.notation.tree import (
    DIVIDE_NEAREST,
    DIVIDE_UP,
    Absolute,
    Chain,
    Explosion,
    Faces,
    Group,
    Node,
    Pool,
    Tally,
    parts_of,
)

_COUNTS = tr_later("one two three four five six seven eight nine ten")
_SIGNS = {
    "+": tr_later("plus {value}"),
    "-": tr_later("minus {value}"),
    "*": tr_later("times {value}"),
    "/": tr_later("divided by {value} and rounded down"),
    DIVIDE_UP: tr_later("divided by {value} and rounded up"),
    DIVIDE_NEAREST: tr_later("divided by {value} and rounded to the nearest"),
}


def in_words(expression: str) -> str:
    read = read_expression(expression)
    meaning = _phrase(read.node)
    pools = (part for part in parts_of(read.node) if isinstance(part, Pool))
    sentences = [meaning[0].upper() + meaning[1:]]
    sentences += dict.fromkeys(caution for pool in pools for caution in _cautions(pool))
    if labels := [tr("“{text}”", text=label) for label in dict.fromkeys(read.labels)]:
        named = all_of(labels)
        sentences.append(trn("{words} is a label", "{words} are labels", len(labels), words=named))
    return " ".join(f"{sentence}." for sentence in sentences)


def _count(number: int) -> str:
    return "".join(tr(_COUNTS).split()[number - 1 : number]) or str(number)


def _number(number: float) -> str:
    return str(int(number)).replace("-", "−")


def _faces(faces: Faces) -> str:
    def run(low: float, high: float) -> str:
        if math.isinf(low):
            return tr("anything") if math.isinf(high) else tr("{high} or less", high=_number(high))
        if math.isinf(high):
            return tr("{low} or more", low=_number(low))
        if high > low + 1:
            return tr("{low} to {high}", low=_number(low), high=_number(high))
        return one_of(dict.fromkeys(map(_number, (low, high))))

    return one_of(run(*each) for each in faces.runs)


def _phrase(node: Node) -> str:
    if isinstance(node, int):
        return _number(node)
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, Group):
        return _group(node)
    if isinstance(node, Absolute):
        return tr("{value} without its sign", value=_operand(node.inner))
    steps = [tr(_SIGNS[sign], value=_operand(operand)) for sign, operand in node.rest]
    if node.first == 0 and node.rest[0][0] == "-":
        return ", ".join(steps)
    # Read from the left, the first part needs no brackets.
    return ", ".join([_phrase(node.first), *steps])


def _operand(node: Node) -> str:
    phrase = _phrase(node)
    return f"({phrase})" if "," in phrase or isinstance(node, Chain | Group) else phrase


def _dice(pool: Pool) -> str:
    count = _count(pool.count)
    if pool.digits == 2:
        return tr("{count} d66 (two d6 read as tens and units)", count=count)
    if pool.digits == 3:
        return tr("{count} d666 (three d6 read as hundreds, tens and units)", count=count)
    if pool.die.kind == "fate":
        return trn("{count} Fate die", "{count} Fate dice", pool.count, count=count)
    if pool.die.kind == "symbol":
        return trn("{count} symbol die", "{count} symbol dice", pool.count, count=count)
    return f"{count} {pool.die.name}"


def _pool(pool: Pool) -> str:
    steps = [_dice(pool)]
    if pool.rerolls and pool.rerolls_once:
        steps.append(tr("rerolling {faces} once", faces=_faces(pool.rerolls)))
    elif pool.rerolls:
        steps.append(tr("rerolling {faces} as often as it comes up", faces=_faces(pool.rerolls)))
    if pool.explosion:
        steps.append(_explosion(pool, pool.explosion))
    if pool.least is not None:
        steps.append(tr("taking any face under {limit} as {limit}", limit=_number(pool.least)))
    if pool.most is not None:
        steps.append(tr("taking any face over {limit} as {limit}", limit=_number(pool.most)))
    counting = _counting(pool.tally, tr_later("counting 1 for each die of {faces}"))
    return ", ".join([*steps, *_keeping(pool, pool.count), *counting])


def _explosion(pool: Pool, explosion: Explosion) -> str:
    wording = {
        (False, False): tr_later("rolling again and adding on {faces}"),
        (False, True): tr_later("rolling again and adding 1 less than is shown on {faces}"),
        (True, False): tr_later("rolling an extra die on {faces}"),
        (True, True): tr_later("rolling an extra die worth 1 less on {faces}"),
    }[bool(pool.counts_each_face), explosion.penetrates]
    rule = tr(wording, faces=_faces(explosion.on))
    return tr("{rule} (once only)", rule=rule) if explosion.once else rule


def _keeping(rule: Pool | Group, count: int) -> Iterator[str]:
    def some(number: int, *, lowest: bool) -> str:
        if number == 1:
            return tr("the lowest") if lowest else tr("the highest")
        wording = tr_later("the lowest {count}") if lowest else tr_later("the highest {count}")
        return tr(wording, count=_count(number))

    if rule.skip:
        ends = some(rule.skip, lowest=False), some(count - rule.keep - rule.skip, lowest=True)
        yield tr("dropping {some}", some=all_of(ends))
    elif rule.keep < count:
        yield tr("keeping {some}", some=some(rule.keep, lowest=rule.keeps_lowest))


def _counting(tally: Tally | None, wording: str) -> Iterator[str]:
    if tally:
        yield tr(wording, faces=_faces(tally.successes))
    if tally and tally.failures:
        yield tr("taking 1 off for each of {faces}", faces=_faces(tally.failures))


def _group(group: Group) -> str:
    count, tally = len(group.members), group.tally
    if count == 1 and not tally:
        return _phrase(group.members[0])
    members = all_of(_operand(member) for member in group.members)
    if count == 1 and tally:
        tests = [
            tr("1 if the total of {dice} is {faces}", dice=members, faces=_faces(tally.successes))
        ]
        tests += [tr("−1 if {faces}", faces=_faces(tally.failures))] if tally.failures else []
        return tr("{tests}, and otherwise 0", tests=", ".join(tests))
    if group.keep == 1 and not group.skip and not tally:
        wording = {
            (True, True): tr_later("the lower of {values}"),
            (True, False): tr_later("the lowest of {values}"),
            (False, True): tr_later("the higher of {values}"),
            (False, False): tr_later("the highest of {values}"),
        }[group.keeps_lowest, count == 2]
        return tr(wording, values=members)
    counting = _counting(tally, tr_later("counting 1 for each total of {faces}"))
    return ", ".join([members, *([*_keeping(group, count), *counting] or [tr("added up")])])


def _cautions(pool: Pool) -> Iterator[str]:
    """A rule that no face can meet was probably meant another way."""
    die, explosion = pool.die, pool.explosion
    for faces in (pool.rerolls, explosion.on if explosion else None):
        if faces and not faces.count_on(die):
            yield tr("No {die} shows {faces}", die=die.name, faces=_faces(faces))
    as_they_fall = not explosion and pool.least is None and pool.most is None
    if pool.tally and as_they_fall and not pool.tally.successes.count_on(die):
        yield tr(
            "No {die} shows {faces}: to test a total, put it in brackets, as in (2d6)>=7",
            die=die.name,
            faces=_faces(pool.tally.successes),
        )
