"""Books of blocks and tables, made from Markdown with no folder and no build."""

from dataclasses import replace
from textwrap import dedent

from hexmark.base.wording import key_of
from hexmark.blocks.checking.block_faults import check_block
from hexmark.blocks.odds.result_odds import exact_chances
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.finding import find_blocks_in
from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.emphasis import plain
from hexmark.blocks.running.quotes import quote_of
from hexmark.blocks.running.script import button_named, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.blocks.values import as_data
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.host.drawing.later import finish
from hexmark.tables.calls import call_faults
from hexmark.tables.pages import page_tables


def table(table_id, header, *rows):
    rule = "|".join("-" * (header.count("|") + 1))
    lines = [f"|{line}|" for line in (header, rule, *rows)]
    return "\n".join([f"<!-- table: {table_id} -->", *lines, "", ""])


TABLES = "".join(
    [
        table("names", "d4|Name", "1|Ada", "2|Bram", "3|Cass", "4|Dov"),
        table(
            "trades",
            "d3|Trade|Tool|Day's pay|Kit",
            "1|eel catcher|basket|d4|wet-kit",
            "2|usher|bell|2|dry-kit",
            "3|cooper|adze (d6)|3|dry-kit",
        ),
        table("wet-kit", "d2|Item", "1|oilskin", "2|waders"),
        table("dry-kit", "d2|Item", "1|chalk", "2|tinder"),
        table("gems", "d3|Gem|Worth", "1|jet|10", "2|opal|d2 x 100", "3|ruby|1,000"),
        table("fords", "Water|Target|Cost", "Shallow|4|1", "Deep|6|3"),
        table("levels", "Level|Title|HD", "1|Novice|1d6", "2-3|Adept|2d6", "5+|Master|4d6"),
        table("weather", "d2|Spring|Winter", "1|rain|sleet", "2|sun|snow"),
        table("events", "d4|Event", "1-2|Quiet", "3|Noise", "4|Omen"),
        table("omens", "d3|Omen", "1|Crow", "2|Bell", "3|Smoke"),
        table("jobs", "d2|d2|Job", "1|1|Cook", "1|2|Smith", "2|1|Scout", "2|2|Clerk"),
        table("game-numbers", "Number|Value", "Pack size|6", "Bonus die|d4"),
    ]
)


def block(body, kind="generator", title="It"):
    return f"/// {kind} | {title}\n{dedent(body).strip()}\n///\n\n"


def values(*rows):
    return "\n".join(["|Value|Can be|Starts|", "|-|-|-|", *(f"|{row}|" for row in rows), "", ""])


def tables_in(text):
    return {each.id: each.table for each in page_tables(text, "p.md") if each.table and each.id}


_COMMON = Rulebook(tables_in(TABLES), tools=())


def book_of(text):
    """With the common tables."""
    blocks = {each.id: each for each in find_blocks_in(text.split("\n"), "p.md").blocks}
    return replace(_COMMON, tables={**_COMMON.tables, **tables_in(text)}, blocks=blocks)


def faults_of(text):
    book = book_of(text)
    found = [fault for each in book.blocks.values() for fault in check_block(each, book)[0]]
    return [*find_blocks_in(text.split("\n"), "p.md").faults, *found, *call_faults(book)]


def _script(book, block_id, presses):
    definition = definition_of(book.blocks[block_id], book)
    return definition, whole_run(definition, [button_named(definition, each) for each in presses])


def ran(text, *faces, seed="s", press=(), block_id="it", **given):
    """Every name's value, and the quote as `text`. With faces, they must be exactly enough."""
    book = book_of(text)
    assert faults_of(text) == []
    definition, steps = _script(book, block_id, press)
    dice = Dice(Stream(), faces, ask=bool(faces))
    run = Run(definition, book, SeededChance(dice, seed))
    run.given = {key_of(name): str(each) for name, each in given.items()}
    run.perform(steps)
    quote = plain(quote_of(run, definition.main)[0])
    dice.finish()
    held = {name: run.names.get(key) for key, name in definition.names.items()}
    found = {name: as_data(each) for name, each in held.items() if each and each.text}
    return found | ({"text": quote} if quote else {})


def chances_of(text, name, *, press=(), block_id="it", **given):
    book = text if isinstance(text, Rulebook) else book_of(text)
    definition, steps = _script(book, block_id, press)
    assert check_block(definition.source, book)[0] == []
    given = {key_of(each): str(value) for each, value in given.items()}
    return finish(exact_chances(definition, book, steps, key_of(name), given))


def parts_of(player, tool="run/it", card=0):
    """The text of each part of a card."""
    held = player.state(tool).cards[card].parts
    return {each.name: each.text for each in held if not each.depth}


def copies_of(player, tool="run/it"):
    """The values of each copy, by its name. What they share is under ""."""
    state = player.state(tool)
    return {
        copy.name: {each.name: each.text for each in copy.values if not each.depth}
        for copy in (state.common, *state.copies)
    }
