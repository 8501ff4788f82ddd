"""Reads a block into a definition, gathering every fault that needs no look at the tables."""

from collections.abc import Mapping
from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import cached_by_language
from hexmark.base.wording import key_of
from hexmark.blocks.limits import MAX_MOVES
from hexmark.blocks.line_faults import noted_at
from hexmark.blocks.names import suggestion
from hexmark.blocks.reading.kin import generator_for, made_for, sheet_for
from hexmark.blocks.reading.outline import Outline, head_and_text
from hexmark.blocks.reading.sections import Known, SectionReader
from hexmark.blocks.reading.texts import read_expression, split_on_commas
from hexmark.blocks.syntax.definition import Definition, Section
from hexmark.blocks.syntax.settings import Setting
from hexmark.tables.block_source import BlockSource
from hexmark.tables.library import Library, Vocabulary

_OPTIONS = {"tracker": ("from", "for"), "sheet": ("from",), "move": ("for", "if")}


def definition_of(source: BlockSource, book: Library) -> Definition:
    """A sheet's has its moves among its buttons."""
    if source.kind == "sheet":
        return _family(source, book)[source.id]
    try:
        sheet = sheet_for(source, book)
    except Refusal as refusal:
        return _with_fault(source, book.vocabulary, refusal.reason)
    if sheet and source.kind == "move":
        return _family(sheet, book, source)[source.id]
    return _read(source, book.vocabulary, definition_of(sheet, book) if sheet else None)


def _family(
    sheet: BlockSource, book: Library, move: BlockSource | None = None
) -> Mapping[str, Definition]:
    moves, generator, cause = made_for(sheet.id, "move", book), None, ""
    if move and move not in moves:
        moves = (*(each for each in moves if each.id != move.id), move)
    try:
        generator = generator_for(sheet, book)
    except Refusal as refusal:
        cause = refusal.reason
    return _read_sheet(sheet, moves, generator, cause, book.vocabulary)


@cached_by_language(64)
def _with_fault(source: BlockSource, vocabulary: Vocabulary, cause: str) -> Definition:
    """Without its sheet, any other fault of its names would mislead."""
    alone = _read(source, vocabulary, None)
    return replace(alone, faults=((alone.options.get("for", (0, ""))[0], cause),), warnings=())


@cached_by_language(64)
def _read(source: BlockSource, vocabulary: Vocabulary, sheet: Definition | None) -> Definition:
    outline, known = Outline(source.text), Known(vocabulary)
    known.learn(outline)
    if not sheet:
        return _definition(source, SectionReader(outline, known), {})
    borrowed = _borrowed(sheet, outline, known)
    known.on_show = sheet.main.results.keys() - known.names.keys()
    known.names = {key: sheet.names[key] for key in (*borrowed, *known.on_show)} | known.names
    known.decks |= {key: each.table for key, each in borrowed.items() if each.kind == "deck"}
    own = _definition(source, SectionReader(outline, known), borrowed)
    return replace(
        own, sheet=sheet, borrowed=borrowed, secret=own.secret | sheet.secret & {*borrowed}
    )


def _borrowed(sheet: Definition, outline: Outline, known: Known) -> dict[str, Setting]:
    """A limit that one of the tracker's names would stand in for is left for the sheet to apply."""
    cells = (cells[0] for part in outline.parts for _, cells in part.rows)
    written = [name for cell in cells for name in split_on_commas(cell)]
    written += [head_and_text(item)[0] for item in outline.parts[0].items]
    own = {key_of(known.add(name)) for name in written}
    own |= {f"max {key}" for key in own} & known.names.keys()
    return {
        key: replace(each, limits=()) if each.limited_by & own else each
        for key, each in sheet.settings.items()
        if key not in own
    }


@cached_by_language(16)
def _read_sheet(
    source: BlockSource,
    moves: tuple[BlockSource, ...],
    generator: BlockSource | None,
    from_fault: str,
    vocabulary: Vocabulary,
) -> Mapping[str, Definition]:
    """The sheet and each of its moves, by id. A move with a fault is left off the sheet."""
    known = Known(vocabulary)
    outlines = [Outline(each.text) for each in (source, *moves)]
    for outline in outlines:
        known.learn(outline)
    reader = SectionReader(outlines[0], known)
    if from_fault:
        reader.faults.append((outlines[0].options["from"][0], from_fault))
    if len(moves) > MAX_MOVES:
        reader.faults.append((0, f"A sheet may have at most {MAX_MOVES} moves."))
    bare = _definition(source, reader, {})
    titles, read = {key_of(each.title) for each in bare.buttons}, []
    for move, outline in zip(moves, outlines[1:], strict=True):
        reader = SectionReader(outline, known)
        if key_of(move.title) in titles:
            reader.faults.append((0, f"{source.title} already has a button of this name."))
        titles.add(key_of(move.title))
        read.append(_move(move, reader, bare))
    sound = [each for each in read if not each.faults]
    sheet = replace(
        bare,
        buttons=(*bare.buttons, *(each.buttons[0] for each in sound)),
        hidden=bare.hidden.union(*(each.hidden for each in sound)),
        secret=bare.secret.union(*(each.secret for each in sound)),
        generator=_read(generator, vocabulary, None) if generator else None,
    )
    return {each.source.id: replace(each, sheet=sheet) for each in read} | {source.id: sheet}


def _move(source: BlockSource, reader: SectionReader, sheet: Definition) -> Definition:
    first, *headed = reader.outline.parts
    for part in headed[:1]:
        cause = "A move is one button, so it has no heading. Close it, and start another."
        reader.faults.append((part.line, cause))
    button = replace(reader.section(first, sheet.settings), title=source.title, move=source.id)
    if option := reader.outline.options.get("if"):
        with noted_at(option[0], reader.faults):
            test = read_expression(option[1], reader.known.scope(sheet.settings))
            button = replace(button, line=option[0], condition=test)
    return _gathered(source, reader, Section(0, "", button.words, (), (), ()), [button])


def _definition(
    source: BlockSource, reader: SectionReader, borrowed: Mapping[str, Setting]
) -> Definition:
    kept = source.kind not in ("generator", "calculator")
    main = reader.section(reader.outline.parts[0], borrowed, kept=kept)
    settings = {**borrowed, **{each.key: each for each in main.settings}}
    reader.known.on_show = {*reader.known.on_show, *main.results}
    buttons = [reader.section(part, settings) for part in reader.outline.parts[1:]]
    if buttons and not kept:
        cause = "A heading makes a button, which only a tracker has. Use **bold** instead."
        reader.faults.append((buttons[0].line, cause))
    elif buttons and not main.quote:
        # A closing quote that names another button's results words them all.
        others = {key for each in buttons[:-1] for key in each.results} - {*buttons[-1].results}
        if any(line.reads & others for _, line in buttons[-1].quote):
            main, buttons[-1] = (
                replace(main, quote=buttons[-1].quote),
                replace(buttons[-1], quote=()),
            )
    return _gathered(source, reader, main, buttons)


def _gathered(
    source: BlockSource, reader: SectionReader, main: Section, buttons: list[Section]
) -> Definition:
    outline, allowed = reader.outline, ("id", *_OPTIONS.get(source.kind, ()))
    strange = [
        (line, f"A {source.kind} has no “{name}:” line.{suggestion(name, allowed)}")
        for name, (line, _) in outline.options.items()
        if name not in allowed
    ]
    return Definition(
        source,
        main,
        tuple(buttons),
        frozenset(reader.marked["hidden"]),
        frozenset(reader.marked["secret"]),
        tuple(sorted(reader.faults)),
        tuple(reader.warnings),
        (*outline.slips, *strange),
        tuple((item.line, depth, item.text) for item, depth in outline.steps),
        outline.options,
    )
