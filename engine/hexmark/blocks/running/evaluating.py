"""Works out an expression or a text. `calling` adds whatever looks at a table."""

from collections.abc import Sequence

from hexmark.base.articles import article
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.blocks.limits import MAX_DEPTH, Allowance
from hexmark.blocks.reading.pool_text import filled_in
from hexmark.blocks.running.chance import Chance
from hexmark.blocks.running.operators import operate
from hexmark.blocks.syntax.expressions import Article, Constant, Dice, Node, OneOf, Operation, Text
from hexmark.blocks.values import NO, YES, Unknowable, Value
from hexmark.dice.notation.prose import total_as_written
from hexmark.tables.library import Library


class Evaluator:
    def __init__(self, book: Library, chance: Chance, allowance: Allowance) -> None:
        self.book, self.chance, self.allowance = book, chance, allowance
        self.names: dict[str, Value] = {}
        # The stream in use, what its dice are for, and what sets this use of it apart from others.
        self.place = self.label = self.moment = ""
        self.depth = self.calls_deep = 0
        # Whether a cell's dice stay as they are written.
        self.leaves_dice = False
        # Whether a called generator's secret has gone into what is being worked out.
        self.met_secret = False

    def value(self, node: Node) -> Value:
        value = self.held(node)
        self.met_secret |= value.secret
        return value

    def held(self, node: Node) -> Value:
        """Its value, for a use that does not look at its text."""
        if type(node) is Constant:
            return node.value
        self.allowance.spend(1)
        if self.depth > MAX_DEPTH:
            raise Refusal(
                tr("This is nested more than the limit of {most} levels in all.", most=MAX_DEPTH)
            )
        self.depth += 1
        try:
            value: Value = getattr(self, f"of_{type(node).__name__.lower()}")(node)
        finally:
            self.depth -= 1
        return value

    def of_dice(self, node: Dice) -> Value:
        notation = filled_in(p if isinstance(p, str) else self.value(p).number for p in node.parts)
        if self.leaves_dice and node.among_words:
            return Value(notation)
        value = self.chance.roll(notation, self.place, f"{self.label}: {notation}")
        self.allowance.spend(len(value.faces or ()) // 10)
        if node.among_words and "," in notation:
            return value._replace(text=total_as_written(value.text, notation))
        return value

    def of_operation(self, node: Operation) -> Value:
        if node.name in ("and", "or"):
            left, right = node.operands
            holds = self.value(left).holds
            return (
                YES if (self.value(right).holds if holds == (node.name == "and") else holds) else NO
            )
        values = [self.value(each) for each in node.operands]
        if node.name in ("=", "!=") and any(
            isinstance(each, Constant) and not each.value.text for each in node.operands
        ):
            # Only what is empty equals "", though empty is also 0 and no.
            return YES if any(each.text for each in values) == (node.name == "!=") else NO
        return operate(node.name, values, node.spans)

    def of_text(self, node: Text) -> Value:
        text = self.joined(node.parts, self.texts(node.parts))
        # A space in backticks is meant.
        ends = (node.parts[0], node.parts[-1])
        first, last = (each.value.text if isinstance(each, Constant) else "" for each in ends)
        text = text if first[:1].isspace() else text.lstrip()
        return Value(text if last[-1:].isspace() else text.rstrip())

    def texts(self, parts: Sequence[str | Node]) -> list[str]:
        texts = []
        for part in parts:
            if isinstance(part, str | Article):
                texts.append(part if isinstance(part, str) else "")
            elif (value := self.value(part)).or_more:
                raise Unknowable
            else:
                texts.append(value.shown)
        return texts

    def joined(self, parts: Sequence[str | Node], texts: list[str]) -> str:
        self.allowance.write(sum(map(len, texts)))
        for at, part in enumerate(parts):
            if isinstance(part, Article):
                texts[at] = article(part.written, "".join(texts[at + 1 : at + 8]))
        return "".join(texts)

    def of_oneof(self, node: OneOf) -> Value:
        return self.held(node.options[self.chance.pick(len(node.options), self.place, self.label)])
