"""Chooses a stored campaign and opens it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hexmark.base.codec import from_json
from hexmark.base.language import tr, tr_later
from hexmark.campaign.backup import upgrade_writes
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.migrations import current_version, known_version
from hexmark.campaign.records import DELETED, HEAD, Damaged, Records, Unreadable, reading
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.streams import Stream
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session

# The first campaign has a fixed id, so that two tabs on a first visit agree on it.
FIRST_ID = "first"
FIRST_NAME = tr_later("My campaign")
# The built pages show this sample until the engine starts, so it holds no secret.
FIRST_SAMPLE_SEED = "ember"


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    played: str
    lines: int
    deleted: bool


def _listed(campaign_id: str, records: Records) -> Listed:
    try:
        with reading("It"):
            head = from_json(records[HEAD])
            name, played, lines = (
                str(head["name"]),
                str(head["played"]),
                int(head["journal_length"]),
            )
    except Damaged:
        name, played, lines = tr("A damaged campaign"), "", 0
    return Listed(campaign_id, name, played, lines, DELETED in records)


def stored_campaigns(request: Request) -> list[Listed]:
    """Most recently played first."""
    heads: Mapping[str, Records] = request.device.stored("heads")
    found = [_listed(campaign_id, records) for campaign_id, records in heads.items()]
    return sorted(found, key=lambda each: each.played, reverse=True)


def open_campaign(session: Session, request: Request) -> Reply:
    """Open the campaign that `name` gives the id of or, failing that, the last one played."""
    session.campaign_id, session.warming = request.name, None
    try:
        reply = _open(session, request)
    except Damaged as damage:
        session.opened, reply = damage, {"unreadable": isinstance(damage, Unreadable)}
    return {"opened": session.campaign_id, **reply}


def _open(session: Session, request: Request) -> Reply:
    stored = {each.id: each for each in stored_campaigns(request)}
    alive = [each.id for each in stored.values() if not each.deleted]
    if not alive:
        unused = request.name and request.name not in stored
        session.campaign_id = (
            request.name if unused else request.device.entropy if stored else FIRST_ID
        )
        sample_seed = request.device.sample_seed or fresh_seed(
            Stream(request.device.entropy, "sample")
        )
        session.opened = Campaign.new(
            tr(FIRST_NAME), request.device.entropy, sample_seed, session.tools
        )
        return {"name": tr(FIRST_NAME), "sample_seed": sample_seed}
    session.campaign_id = request.name if request.name in alive else alive[0]
    session.opened = _read(session, request)
    return {"name": session.opened.head.name}


def _read(session: Session, request: Request) -> Campaign:
    records: Records = request.device.stored(f"recent/{session.campaign_id}")
    with reading(tr("This campaign")):
        version = known_version(from_json(records[HEAD])["version"], tr("This campaign"))
    if version == current_version():
        return Campaign.from_records(records, session.tools)
    old: Records = request.device.stored(f"whole/{session.campaign_id}")
    writes = upgrade_writes(old)
    new = {key: text for key, text in {**old, **writes}.items() if text is not None}
    return replace(Campaign.from_records(new, session.tools), writes=writes)
