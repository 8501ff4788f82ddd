"""What Share offers of a sheet, and what Keep does with the characters that come."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr
from hexmark.base.lineage import Postmark
from hexmark.base.wording import all_of
from hexmark.book.turn import Turn
from hexmark.host.contract import Keeping, LinkKind, Opened, Share
from hexmark.host.party import as_posted, ways_to_take
from hexmark.tools.blocks.party.anatomy import ANATOMY
from hexmark.tools.blocks.party.short_form import SHORT_FORM, CharacterLink
from hexmark.tools.blocks.party.withheld import as_known, names_of, secrets_of, without
from hexmark.tools.blocks.playing.characters import characters, present
from hexmark.tools.blocks.playing.loading import Loaded
from hexmark.tools.blocks.playing.saved import MAX_COPIES, BlockState, Copy

S = TypeVar("S")


def character_kind(opener: Callable[[CharacterLink, Turn], Opened[S]]) -> LinkKind[S]:
    return LinkKind(
        "pc",
        CharacterLink,
        (opener,),
        packed=True,
        uses_tables=False,
        abridged=True,
        short_form=SHORT_FORM,
        primed=True,
    )


def as_play(link: CharacterLink) -> BlockState:
    return BlockState(copies=link.characters, playing=link.characters[0].uid)


def _versions(
    label: str, hint: str, party: Sequence[Copy], state: BlockState, sheet: Loaded, mark: Postmark
) -> Iterator[Share[Any]]:
    known = [as_known(as_posted(each, mark), state, sheet) for each in party]
    whole, secrets = CharacterLink(tuple(known)), [secrets_of(e, state, sheet) for e in known]
    if any(secrets):
        safe = CharacterLink(tuple(without(*e, sheet) for e in zip(known, secrets, strict=True)))
        names = names_of(set[str]().union(*secrets), sheet)
        left = f" {tr('It leaves behind {things}.', things=all_of(names))}" if names else ""
        yield Share(label, safe, hint + left, audience="players")
        yield Share(tr("{name}, with secrets", name=label), whole, hint, audience="gm")
    else:
        yield Share(label, whole, hint)


def character_shares(
    state: BlockState, sheet: Loaded, mark: Postmark, sending: int, party_first: bool
) -> list[Share[Any]]:
    """The one whose Send was tapped, or else the one on show and the whole party."""
    party = characters(state) if sheet.kind == "sheet" else ()
    asked = next((each for each in party if each.id == sending), None)
    if not party or not (one := asked or present(state)) or sheet.definition.faults:
        return []
    hint = tr("Whoever has {name} already is offered the changes.", name=one.name)
    own = [*_versions(tr("Send {name}", name=one.name), hint, [one], state, sheet, mark)]
    if asked or not party[1:]:
        return own
    hint = tr("Each is added or updated, and no one else is touched.")
    everyone = [*_versions(tr("The whole party"), hint, party, state, sheet, mark)]
    return [*everyone, *own] if party_first else [*own, *everyone]


def ways_to_keep_characters(mine: BlockState, theirs: BlockState) -> list[Keeping[BlockState]]:
    own, ways = characters(mine), list[Keeping[BlockState]]()
    for way in ways_to_take(own, theirs.copies, ANATOMY):
        party, shown = way.state
        numbers = count(max((each.id for each in own), default=0) + 1)
        party = (*party[: len(own)], *(replace(e, id=next(numbers)) for e in party[len(own) :]))
        playing = mine.playing if party == own else party[shown].uid
        kept = replace(mine, copies=party, playing=playing, example=False, handout=None)
        ways += [way.of(kept)] * (len(party) <= MAX_COPIES)
    if not ways:
        raise Refusal(tr("A sheet holds at most {most} characters.", most=figure(MAX_COPIES)))
    return ways
