"""How the characters on a link join the reader's own, in any game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from hexmark.base.errors import Refusal
from hexmark.base.language import tr, trn
from hexmark.base.lineage import (
    Anatomy,
    C,
    Lineage,
    Meeting,
    Postmark,
    Travels,
    differing,
    lineage_of,
    with_fields,
)
from hexmark.base.moments import minutes_between
from hexmark.base.named_lists import name_key
from hexmark.base.wording import all_of
from hexmark.host.contract import Change, Keeping

# Take what is new; the same, but mine where both changed; keep two; or take the link as it is.
_Policy = Literal["join", "mine", "beside", "as sent"]
_HOUR, _DAY = 60, 24 * 60


def as_posted(character: C, postmark: Postmark) -> C:
    """As it goes into a link. It has seen all that its sender did, even what was then undone."""
    lineage = replace(lineage_of(character), sent=postmark.utc[:16], played=False)
    if character.uid and (hand := postmark.hand):
        lineage = lineage.signed(hand.name, max(hand.number - 1, lineage.seen.get(hand.name, 0)))
    return with_fields(character, lineage=lineage)


def age_of(character: Travels, now: str) -> str:
    """How old the reader's copy is, as a sentence."""
    lineage = lineage_of(character)
    try:
        minutes = minutes_between(lineage.sent, now)
    except ValueError:
        return tr("Kept on this device.")
    if minutes >= _DAY:
        age = trn("Sent {n} day ago.", "Sent {n} days ago.", minutes // _DAY)
    elif minutes >= _HOUR:
        age = trn("Sent {n} hour ago.", "Sent {n} hours ago.", minutes // _HOUR)
    elif minutes > 1:
        age = trn("Sent {n} minute ago.", "Sent {n} minutes ago.", minutes)
    else:
        age = tr("Sent just now.")
    return f"{age} {tr('Changed here since.')}" if lineage.played else age


def _meeting(mine: Sequence[C], sent: C, anatomy: Anatomy[C], by_name: bool) -> Meeting[C] | None:
    found = [each for each in mine if sent.uid and each.uid == sent.uid]
    if by_name or not sent.uid:
        found += [each for each in mine if name_key(each.name) == name_key(sent.name)]
    return Meeting(found[0], sent, anatomy) if found else None


def _is_namesake(met: Meeting[C]) -> bool:
    return not met.theirs.uid or met.mine.uid != met.theirs.uid


def _settled(met: Meeting[C], policy: _Policy) -> tuple[C, C | None]:
    """What the reader's copy becomes, and any that is added beside it."""
    mine, theirs = met.mine, met.theirs
    in_doubt = met.standing != "same" and (_is_namesake(met) or met.standing != "newer")
    if policy == "beside" and in_doubt:
        other = theirs if _is_namesake(met) else with_fields(theirs, uid="")
        return mine, met.anatomy.renamed(other, tr("{name} (as sent)", name=theirs.name[:28]))
    if not _is_namesake(met):
        whole = policy == "as sent" and in_doubt
        return met.as_sent() if whole else met.joined(mine_wins=policy == "mine"), None
    taken = met.anatomy.made_of(mine, met.their_parts) if in_doubt else mine
    if theirs.uid:
        return with_fields(taken, uid=theirs.uid, lineage=theirs.lineage), None
    return taken, None


def _changes(met: Meeting[C], after: C) -> Iterator[Change]:
    was, now, clashes = met.my_parts, met.anatomy.known(after), met.clashes
    for key in dict.fromkeys([*clashes, *differing(was, now)]):
        old, new, sent = was.get(key), now.get(key), met.their_parts.get(key)
        both = key in clashes and not _is_namesake(met)
        # Where the reader's own wins a clash, it is the link's that gives way.
        old = sent if old == new else old
        if old and new and old.text == new.text and old.label != new.label:
            yield Change(met.mine.name, new.text, old.label, new.label, both)
        elif part := new or old:
            texts = (old.text if old else "", new.text if new else "")
            if any(texts):
                yield Change(met.mine.name, part.label, *texts, both)


def _news(met: Meeting[C]) -> str:
    name = met.mine.name
    if _is_namesake(met):
        return tr(
            "You have a {name} too. Nothing says whether this is the same one, or newer.", name=name
        )
    if met.standing == "older":
        return tr("This link is older than your copy of {name}.", name=name)
    if met.standing == "apart":
        return tr("You and the sender have both changed {name}.", name=name)
    return tr("This is a newer copy of {name}.", name=name)


def _labels(changed: Sequence[Meeting[C]], *, adds: bool) -> dict[_Policy, str]:
    known = [each for each in changed if not _is_namesake(each)]
    standings = {each.standing for each in known}
    labels: dict[_Policy, str] = {"join": tr("Add to my party") if adds else tr("Keep it")}
    if any(each.clashes for each in known):
        labels = {
            "join": tr("Combine, and theirs wins a clash"),
            "mine": tr("Combine, and mine wins a clash"),
        }
    elif "apart" in standings:
        labels["join"] = tr("Combine the changes")
    elif names := [e.mine.name for e in changed if e not in known or e.standing == "newer"]:
        labels["join"] = tr("Update {name}", name=all_of(names))
    elif changed and not adds:
        labels["join"] = tr("Keep my newer copy")
    if len(known) < len(changed) or "apart" in standings:
        labels["beside"] = tr("Keep both, as two characters")
    if "older" in standings:
        labels["as sent"] = tr("Go back to the older copy")
    return labels


def ways_to_take(
    mine: Sequence[C], sent: Sequence[C], anatomy: Anatomy[C], *, by_name: bool = False
) -> list[Keeping[tuple[tuple[C, ...], int]]]:
    """Each has the whole party afterwards, and the place in it of the first who was sent.

    With `by_name`, one who has the name of one of the reader's may be that one.
    """
    meetings: list[Meeting[C] | None] = []
    uids = {each.uid for each in sent} - {""}
    for each in sent:
        met_already = {id(met.mine) for met in meetings if met}
        free = [e for e in mine if id(e) not in met_already and e.uid not in uids - {each.uid}]
        meetings.append(_meeting(free, each, anatomy, by_name))
    changed = [each for each in meetings if each and each.standing != "same"]
    places = {id(each): at for at, each in enumerate(mine)}

    def way(policy: _Policy, label: str) -> Keeping[tuple[tuple[C, ...], int]]:
        party, changes, shown = [*mine], list[Change](), []
        for each, met in zip(sent, meetings, strict=True):
            own, added = _settled(met, policy) if met else (None, each)
            if met and own:
                party[places[id(met.mine)]] = own
                changes += () if added else _changes(met, own)
            if added:
                # Saving it gives it an identity, if it has none or one that is taken.
                is_new = not added.uid or added.uid in {e.uid for e in party}
                unsaved = Lineage().touching().seen
                fresh = replace(lineage_of(added), seen=unsaved, changed={}, behind={})
                party.append(with_fields(added, uid="", lineage=fresh) if is_new else added)
            shown.append(places[id(met.mine)] if met and not added else len(party) - 1)
        names, news = all_of(each.name for each in sent), " ".join(map(_news, changed))
        return Keeping(label, (tuple(party), shown[0]), names, news=news, changes=changes)

    labels, ways = _labels(changed, adds=None in meetings), []
    for policy, label in labels.items():
        with suppress(Refusal):
            ways.append(way(policy, label))
    if len(ways) < len(labels) and "as sent" not in labels:
        ways.append(way("as sent", tr("Use theirs in place of mine")))
    return ways
