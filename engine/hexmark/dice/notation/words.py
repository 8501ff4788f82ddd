"""Says what an expression was taken to mean, since dice rollers disagree on their notation."""

import math
from collections.abc import Iterator

from hexmark.base.wording import listed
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

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SIGNS = {
    "+": "plus {}",
    "-": "minus {}",
    "*": "times {}",
    "/": "divided by {} and rounded down",
    DIVIDE_UP: "divided by {} and rounded up",
    DIVIDE_NEAREST: "divided by {} and rounded to the nearest",
}


def in_words(expression: str) -> str:
    read = read_expression(expression)
    meaning = _phrase(read.node)
    pools = (part for part in parts_of(read.node) if isinstance(part, Pool))
    sentences = [meaning[0].upper() + meaning[1:]]
    sentences += dict.fromkeys(caution for pool in pools for caution in _cautions(pool))
    if labels := [f"“{label}”" for label in dict.fromkeys(read.labels)]:
        sentences.append(f"{listed(labels)} {'are labels' if labels[1:] else 'is a label'}")
    return " ".join(f"{sentence}." for sentence in sentences)


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)


def _number(number: float) -> str:
    return str(int(number)).replace("-", "−")


def _faces(faces: Faces) -> str:
    def run(low: float, high: float) -> str:
        if math.isinf(low):
            return "anything" if math.isinf(high) else f"{_number(high)} or less"
        if math.isinf(high):
            return f"{_number(low)} or more"
        between = "or" if high == low + 1 else "to"
        return _number(low) if low == high else f"{_number(low)} {between} {_number(high)}"

    return listed([run(*each) for each in faces.runs], "or")


def _phrase(node: Node) -> str:
    if isinstance(node, int):
        return _number(node)
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, Group):
        return _group(node)
    if isinstance(node, Absolute):
        return f"{_operand(node.inner)} without its sign"
    steps = [_SIGNS[sign].format(_operand(operand)) for sign, operand in node.rest]
    if node.first == 0 and node.rest[0][0] == "-":
        return ", ".join(steps)
    # Read from the left, the first part needs no brackets.
    return ", ".join([_phrase(node.first), *steps])


def _operand(node: Node) -> str:
    phrase = _phrase(node)
    return f"({phrase})" if "," in phrase or isinstance(node, Chain | Group) else phrase


def _pool(pool: Pool) -> str:
    count, many = _count(pool.count), pool.count > 1
    if pool.digits > 1:
        places = "tens and units" if pool.digits == 2 else "hundreds, tens and units"
        dice = f"{count} d{'6' * pool.digits} ({_count(pool.digits)} d6 read as {places})"
    elif pool.die.kind == "number":
        dice = f"{count} {pool.die.name}"
    else:
        dice = f"{count} {pool.die.name.replace('die', 'dice') if many else pool.die.name}"
    steps = [dice]
    if pool.rerolls:
        often = "once" if pool.rerolls_once else "as often as it comes up"
        steps.append(f"rerolling {_faces(pool.rerolls)} {often}")
    if pool.explosion:
        steps.append(_explosion(pool, pool.explosion))
    for side, limit in (("under", pool.least), ("over", pool.most)):
        if limit is not None:
            steps.append(f"taking any face {side} {_number(limit)} as {_number(limit)}")
    return ", ".join([*steps, *_keeping(pool, pool.count), *_counting(pool.tally, "die")])


def _explosion(pool: Pool, explosion: Explosion) -> str:
    added = "rolling an extra die" if pool.counts_each_face else "rolling again and adding"
    less = " 1 less than is shown" if explosion.penetrates else ""
    if less and pool.counts_each_face:
        less = " worth 1 less"
    return f"{added}{less} on {_faces(explosion.on)}{' (once only)' if explosion.once else ''}"


def _keeping(rule: Pool | Group, count: int) -> Iterator[str]:
    def some(end: str, number: int) -> str:
        return f"the {end} {_count(number)}" if number > 1 else f"the {end}"

    if rule.skip:
        lowest = count - rule.keep - rule.skip
        yield f"dropping {some('highest', rule.skip)} and {some('lowest', lowest)}"
    elif rule.keep < count:
        yield f"keeping {some('lowest' if rule.keeps_lowest else 'highest', rule.keep)}"


def _counting(tally: Tally | None, noun: str) -> Iterator[str]:
    if tally:
        yield f"counting 1 for each {noun} of {_faces(tally.successes)}"
    if tally and tally.failures:
        yield f"taking 1 off for each of {_faces(tally.failures)}"


def _group(group: Group) -> str:
    count, tally = len(group.members), group.tally
    if count == 1 and not tally:
        return _phrase(group.members[0])
    members = listed([_operand(member) for member in group.members])
    if count == 1 and tally:
        failing = f", −1 if {_faces(tally.failures)}" if tally.failures else ""
        return f"1 if the total of {members} is {_faces(tally.successes)}{failing}, and otherwise 0"
    if group.keep == 1 and not group.skip and not tally:
        end = "low" if group.keeps_lowest else "high"
        return f"the {end}{'er' if count == 2 else 'est'} of {members}"
    steps = [*_keeping(group, count), *_counting(tally, "total")]
    return ", ".join([members, *(steps or ["added up"])])


def _cautions(pool: Pool) -> Iterator[str]:
    """A rule that no face can meet was probably meant another way."""
    die, explosion = pool.die, pool.explosion
    for faces in (pool.rerolls, explosion.on if explosion else None):
        if faces and not faces.count_on(die):
            yield f"No {die.name} shows {_faces(faces)}"
    as_they_fall = not explosion and pool.least is None and pool.most is None
    if pool.tally and as_they_fall and not pool.tally.successes.count_on(die):
        mend = "to test a total, put it in brackets, as in (2d6)>=7"
        yield f"No {die.name} shows {_faces(pool.tally.successes)}: {mend}"
