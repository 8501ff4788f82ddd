"""Chooses a stored campaign and opens it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hexmark.campaign.backup import document_from, records_from
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.migrations import current_version, known_version
from hexmark.campaign.records import DELETED, HEAD, Damaged, Records, Writes, reading
from hexmark.core.codec import from_json
from hexmark.desks.session import Reply, Request, Session

# The first campaign has a fixed id, so that two tabs on a first visit agree on it, and a fixed
# sample, which is the one that the built pages show before the engine starts.
FIRST_ID = "first"
FIRST_NAME = "My campaign"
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
        name, played, lines = "A damaged campaign", "", 0
    return Listed(campaign_id, name, played, lines, DELETED in records)


def stored_campaigns(request: Request) -> list[Listed]:
    """Most recently played first."""
    heads: Mapping[str, Records] = request.need("heads")
    found = [_listed(campaign_id, records) for campaign_id, records in heads.items()]
    return sorted(found, key=lambda each: each.played, reverse=True)


def open_campaign(session: Session, request: Request) -> Reply:
    """Open the campaign that `name` gives the id of or, failing that, the last one played."""
    stored = stored_campaigns(request)
    alive = [each.id for each in stored if not each.deleted]
    if not alive:
        session.campaign_id = request.entropy if stored else FIRST_ID
        session.opened = Campaign.new(
            FIRST_NAME, request.entropy, FIRST_SAMPLE_SEED, session.printed
        )
    else:
        session.campaign_id = request.name if request.name in alive else alive[0]
        try:
            session.opened = _read(session, request)
        except Damaged as damage:
            session.opened = damage
    return {"opened": session.campaign_id}


def _read(session: Session, request: Request) -> Campaign:
    records: Records = request.need(f"recent/{session.campaign_id}")
    with reading("This campaign"):
        version = known_version(from_json(records[HEAD])["version"], "This campaign")
    if version == current_version():
        return Campaign.from_records(records, session.printed)
    old: Records = request.need(f"whole/{session.campaign_id}")
    new = records_from(document_from(old), "This campaign", seed=request.entropy, at=request.now)
    # The undo history patches the old format, so it goes.
    writes: Writes = {**dict.fromkeys(old), **new}
    return replace(Campaign.from_records(new, session.printed), writes=writes)
