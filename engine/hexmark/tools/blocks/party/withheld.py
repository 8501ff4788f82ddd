"""A character without its secrets. It has only their starts, which are not to be played."""

from dataclasses import replace

from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.lineage import lineage_of
from hexmark.base.wording import key_of
from hexmark.blocks.running.dependencies import with_dependents
from hexmark.blocks.running.script import button_named
from hexmark.blocks.syntax.definition import Definition
from hexmark.blocks.syntax.steps import keys_set
from hexmark.tools.blocks.party.anatomy import ANATOMY, OWNED, made_of
from hexmark.tools.blocks.playing.copies import NAME
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import BlockState, Copy, grouped
from hexmark.tools.blocks.playing.secrets import holds_secrets
from hexmark.tools.blocks.playing.sheet_actions import needed_for
from hexmark.tools.blocks.playing.standing import standing


def secrets_of(character: Copy, state: BlockState, sheet: Loaded) -> set[str]:
    """The values, and whole trackers, that were secret when they were set or are so today."""
    on_the_sheet = {*sheet.definition.settings, *sheet.definition.main.results}
    found = standing(sheet, state.common, character).secrets & on_the_sheet
    found |= {key_of(e[0].name) for e in grouped(character.values) if any(h.secret for h in e)}
    marked = {each.id for each in sheet.trackers if holds_secrets(each)}
    for tracker, copies in character.belongings.items():
        held = (each for copy in copies for each in copy.values)
        if tracker in marked or any(e.tainted for e in copies) or any(e.secret for e in held):
            found.add(OWNED + tracker)
    return found - {*lineage_of(character).withheld}


def without(character: Copy, secrets: set[str], sheet: Loaded) -> Copy:
    """Its rolls stay behind too, as does the history of each secret, which names its items."""
    lineage = lineage_of(character)
    withheld = tuple(sorted({*lineage.withheld, *secrets}))
    parts = {k: e for k, e in ANATOMY.parts(character).items() if e.family not in withheld}
    changed = {key: each for key, each in lineage.changed.items() if key in parts}
    if withheld:
        name = sheet.title[:80] if NAME in withheld else character.name
        character = made_of(replace(character, name=name, tainted=()), parts)
    belongings = {
        tracker: tuple(replace(each, last=(), outcome=None) for each in copies)
        for tracker, copies in character.belongings.items()
    }
    behind = {family: each for family, each in lineage.behind.items() if family not in withheld}
    lineage = replace(lineage, changed=changed, withheld=withheld, behind=behind)
    return replace(character, last=(), outcome=None, belongings=belongings, lineage=lineage)


def without_secrets(state: BlockState, sheet: Loaded) -> BlockState:
    safe = (without(each, secrets_of(each, state, sheet), sheet) for each in state.copies)
    return replace(state, copies=tuple(safe))


def as_known(character: Copy, state: BlockState, sheet: Loaded) -> Copy:
    """Without the starts that stand in for secrets which it was never sent."""
    unsent = standing(sheet, state.common, character).unsent
    return without(character, secrets_of(character, state, sheet) & unsent, sheet)


def names_of(secrets: set[str], sheet: Loaded) -> list[str]:
    names = {**sheet.definition.names, **{OWNED + e.id: e.title for e in sheet.trackers}}
    return [name for key, name in names.items() if key in secrets]


def out_of_reach(character: Copy, definition: Definition) -> set[str]:
    """The secrets of its sheet, or of a tracker for that, if it came without them."""
    withheld = lineage_of(character).withheld
    return {*withheld, *with_dependents(definition, definition.secret)} if withheld else set()


def check_press(character: Copy, block: Loaded, title: str) -> None:
    """`block` is its sheet, or a tracker for that."""
    if withheld := out_of_reach(character, block.definition):
        button = button_named(block.definition, title)
        keys = {each.key for each in needed_for(button, block.definition, None)}
        keys |= {key for _, node in button.nodes for key in node.reads}
        keys |= keys_set(button.steps)
        if keys & withheld:
            cause = tr(
                "{title} uses a secret that was not sent. Ask the GM to press it.",
                title=button.title,
            )
            raise Refusal(cause)
