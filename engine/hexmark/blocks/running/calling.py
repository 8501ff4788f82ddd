"""Works out what a text takes from the book: rolls, lookups, draws, lists and columns."""

from collections.abc import Mapping, Sequence

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language, tr
from hexmark.base.wording import key_of
from hexmark.blocks.items import MEASURES, measure
from hexmark.blocks.limits import MAX_CALL_DEPTH, MAX_ITEMS
from hexmark.blocks.lookups import column_of, looked_up
from hexmark.blocks.names import Scope
from hexmark.blocks.reading.texts import read_words
from hexmark.blocks.reading.value_rows import table_named, table_of
from hexmark.blocks.running.evaluating import Evaluator
from hexmark.blocks.syntax.expressions import (
    Call,
    Chosen,
    Column,
    Constant,
    Form,
    Items,
    Name,
    Node,
    Number,
    Several,
)
from hexmark.blocks.values import EMPTY, Value, list_of
from hexmark.tables.block_source import BlockSource
from hexmark.tables.leading_numbers import leading_number
from hexmark.tables.library import Library, Vocabulary
from hexmark.tables.model import Table, slug

# Starts the key under which a column is held once it has been worked out.
WORKED = "@"


@cached_by_language(2048)
def read_cell(cell: str, vocabulary: Vocabulary) -> Node:
    return read_words(cell, Scope(vocabulary))


def meaning_of(node: Node, book: Library) -> Node:
    """A table whose own name looks like a form wins over the form."""
    if not isinstance(node, Form):
        return node
    if table_named(node.name, book):
        return Call(Constant(Value(node.name)), Constant(Value(node.column)), node.number)
    if muster := book.muster(node.written):
        return Constant(Value(muster.words))
    if node.meaning is None:
        raise Refusal(node.cause)
    return node.meaning


def generator_named(name: str, book: Library) -> BlockSource | None:
    block = None if table_named(name, book) else book.find_block(slug(name))
    if block and block.kind != "generator":
        raise Refusal(
            tr(
                "{title} is a {kind}, and only a generator can be called.",
                title=block.title,
                kind=block.kind,
            )
        )
    return block


def undrawn(deck: Value, table: Table) -> list[int]:
    drawn = {card.row for card in deck.items or () if card.table == table.id}
    return [at for at in range(len(table.rows)) if at not in drawn]


class Caller(Evaluator):
    def card(self, generator: BlockSource, part: str, origin: str) -> Value:
        raise NotImplementedError

    def of_name(self, node: Name) -> Value:
        value = self.names.get(node.key, EMPTY)
        return self.left_in(value, node.deck) if node.deck else value

    def of_chosen(self, node: Chosen) -> Value:
        choice = self.of_name(node)
        named = next((each for each in node.options if each.key == key_of(choice.text)), None)
        number = self.value(named) if named else EMPTY
        if number.text and not number.is_number:
            return choice
        return choice._replace(amount=number.number)

    def of_items(self, node: Items) -> Value:
        return list_of([item for part in node.parts for item in self.held(part).each])

    def left_in(self, deck: Value, table_name: str) -> Value:
        table = table_of(table_name, self.book)
        self.allowance.spend(len(table.rows) // 10)
        cards = [
            Value(table.rows[at].cells[0], table.id, at, "deck") for at in undrawn(deck, table)
        ]
        return Value(list_of(cards[:MAX_ITEMS]).text, items=tuple(cards))

    def of_number(self, node: Number) -> Value:
        table = self.book.table(self.book.number_tables[node.key][0])
        row, column = looked_up(table, [Value(node.key)])
        return self.cell(table, row, column, self.moment)

    def of_form(self, node: Form) -> Value:
        return self.held(meaning_of(node, self.book))

    def of_several(self, node: Several) -> Value:
        return list_of(self.items(node, 0, {}))

    def items(self, node: Several, first: int, kept: Mapping[int, Value]) -> list[Value]:
        """Each has its own stream. Those `kept`, by their place in the list, are not rolled."""
        count = self.value(node.count).number
        if first + count > MAX_ITEMS:
            raise Refusal(tr("A list may hold at most {most} items.", most=MAX_ITEMS))
        place, items = self.place, list[Value]()
        places = range(first, first + count)
        for at in places:
            others = [*items, *(kept[each] for each in kept if at < each < places.stop)]
            self.place = f"{place}#{at}"
            try:
                item = kept[at] if at in kept else self.of_call(node.call, others * node.different)
            finally:
                self.place = place
            # With no row left, the list is as long as it can be.
            if node.different and item is EMPTY:
                break
            items.append(item)
        self.allowance.write(sum(len(item.text) for item in items))
        return items

    def of_call(self, node: Call, unlike: Sequence[Value] = ()) -> Value:
        self.allowance.spend(1 + len(unlike) // 10)
        name, column = self.value(node.name).text, self.value(node.column).text
        origin = f"{self.place}/{self.moment}.{node.number}"
        if not name:
            return EMPTY
        if not node.deck and (generator := generator_named(name, self.book)):
            if node.modifier or node.at:
                raise Refusal(
                    tr(
                        "{title} is a generator, so it takes no modifier and no “at”.",
                        title=generator.title,
                    )
                )
            return self.new_card(generator, column, origin, unlike)
        table = table_of(node.deck.deck if node.deck else name, self.book)
        row, at = self.find_row(node, table, {each.row for each in unlike})
        if row is None:
            return EMPTY
        at = column_of(table, column) if column else at
        cell = self.cell(table, row, at, origin)
        worked = (
            ((key_of(table.columns[at]), cell),) if cell.text != table.rows[row].cells[at] else ()
        )
        return cell._replace(table=table.id, row=row, origin=origin, faces=None, parts=worked)

    def find_row(self, node: Call, table: Table, taken: set[int]) -> tuple[int | None, int]:
        self.allowance.spend(len(table.rows) // 20)
        if node.deck:
            return self.draw(node.deck.key, table, taken), 0
        if node.at:
            keys = [self.value(each) for each in node.at]
            return looked_up(table, keys) if table.die or keys[0].text else (None, 0)
        if not table.die:
            raise Refusal(
                tr("The table {name} has no die. Look up a row: [[{name} at …]].", name=table.id)
            )
        modifier = self.value(node.modifier).number if node.modifier else 0
        if len(taken) == len(table.rows):
            return None, 0
        return self.chance.row(table, modifier, taken, self.place, table.title or table.id), 0

    def draw(self, key: str, table: Table, taken: set[int]) -> int | None:
        left = undrawn(self.names.get(key, EMPTY), table) or range(len(table.rows))
        if not (left := [at for at in left if at not in taken]):
            return None
        self.take_out(key, table.id, row := self.next_card(key, left))
        return row

    def next_card(self, deck: str, left: Sequence[int]) -> int:
        return left[self.chance.pick(len(left), self.place, "")]

    def take_out(self, key: str, table_name: str, row: int) -> None:
        """A deck with none left is shuffled first."""
        deck, table = self.names.get(key, EMPTY), table_of(table_name, self.book)
        gone = (deck.items or ()) if undrawn(deck, table) else ()
        drawn = sorted((*gone, Value("", table.id, row)), key=lambda card: card.row)
        self.names[key] = Value(items=tuple(drawn))

    def new_card(
        self, generator: BlockSource, part: str, origin: str, unlike: Sequence[Value]
    ) -> Value:
        for attempt in range(20):
            card = self.card(generator, part, origin + "+" * attempt)
            if all(card.text != other.text for other in unlike):
                return card
        return EMPTY

    def cell(self, table: Table, row: int, column: int, moment: str) -> Value:
        value = self._cell(table, row, column, moment)
        leading = leading_number(value.text) if table.entries and column else None
        return value if leading is None or value.is_number else value._replace(amount=int(leading))

    def check_depth(self, title: str) -> None:
        if self.calls_deep >= MAX_CALL_DEPTH:
            raise Refusal(
                tr(
                    "{title} is nested more than the limit of {most} levels.",
                    title=title,
                    most=MAX_CALL_DEPTH,
                )
            )

    def _cell(self, table: Table, row: int, column: int, moment: str) -> Value:
        node = read_cell(table.rows[row].cells[column], self.book.vocabulary)
        if type(node) is Constant:
            self.allowance.write(len(node.value.text))
            return node.value
        self.check_depth(table.title)
        was = self.label, self.moment
        self.label, self.moment = table.title or table.id, moment.rpartition("/")[2]
        self.calls_deep += 1
        try:
            return self.held(node)._replace(faces=None)
        finally:
            self.calls_deep -= 1
            self.label, self.moment = was

    def of_column(self, node: Column) -> Value:
        return self.column(self.held(node.of), key_of(node.name))

    def column(self, of: Value, key: str) -> Value:
        """A cell is worked out when it is first asked for, and is the same from then on."""
        if of.is_item and key in MEASURES:
            return Value(str(measure(of, key, self.book)))
        if part := next((value for name, value in of.parts if name == key), None):
            return part
        table = self.book.find(of.table) if of.table else None
        if not table or (at := table.column(key)) is None:
            return EMPTY if of.items is None else list_of([self.column(i, key) for i in of.items])
        place = f"{of.origin}.{of.row}.{key}"
        if worked := self.names.get(WORKED + place):
            return worked
        was, self.place = self.place, place
        try:
            value = self.cell(table, of.row, at, "")
        finally:
            self.place = was
        if value.text != table.rows[of.row].cells[at]:
            self.names[WORKED + place] = value
        return value

    def settled(self, value: Value) -> Value:
        """With the columns that have been worked out held in it, so that it can stand alone."""
        self.allowance.spend(1 + len(value.text) // 50)
        parts = value.parts
        if value.table:
            start = f"{WORKED}{value.origin}.{value.row}."
            table = self.book.find(value.table)
            keys = map(key_of, table.columns) if table and len(table.columns) > 1 else ()
            parts += tuple(
                (key, self.names[start + key]) for key in keys if start + key in self.names
            )
        if not parts and not value.items:
            return value
        items = value.items and tuple(map(self.settled, value.items))
        return value._replace(items=items, parts=tuple((k, self.settled(v)) for k, v in parts))
