"""Backing up and restoring, for the Campaigns page."""

import binascii
from collections.abc import Mapping
from dataclasses import asdict, replace

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr
from hexmark.base.own_pictures import names_a_picture
from hexmark.base.wording import mid_sentence
from hexmark.book.rulebook import Rulebook
from hexmark.campaign.backup import (
    MAX_BYTES,
    MAX_UNPACKED,
    compressed,
    read_backup,
    records_from,
    write_backup,
)
from hexmark.campaign.migrations import Document
from hexmark.campaign.records import (
    DELETED,
    HEAD,
    SLICE,
    Damaged,
    Head,
    Records,
)
from hexmark.host.catalogue import catalogue_of
from hexmark.host.drawing.pictures import file_stem
from hexmark.host.drawing.scene import Download
from hexmark.host.opening import stored_campaigns
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session
from hexmark.tools.tables.links import broken_stand_ins


def _set_aside_stand_ins(records: dict[str, str], printed: Rulebook) -> list[str]:
    """A stand-in that would break one of this site's tools is kept as an ordinary table."""
    if f"{SLICE}tables" not in records:
        return []
    saved = from_json(records[f"{SLICE}tables"])
    shelf = from_data(catalogue_of(printed).slice("tables").state_type, saved["state"])
    broken = broken_stand_ins(shelf, printed)
    sound = {house: mine for house, mine in shelf.stand_ins.items() if house not in broken}
    saved["state"] = to_data(replace(shelf, stand_ins=sound))
    records[f"{SLICE}tables"] = to_json(saved)
    return [
        tr(
            "{title} no longer stands in for {house}.",
            title=shelf.table(shelf.stand_ins[house]).title,
            house=house,
        )
        + f" {cause}"
        for house, cause in broken.items()
    ]


def restore(session: Session, request: Request) -> Reply:
    if not request.args.get("file"):
        raise Refusal(tr("Choose a backup file first."), "file")
    try:
        documents = read_backup(binascii.a2b_base64(request.args["file"]["base64"]))
    except Refusal as refusal:
        raise Refusal(refusal.reason, "file") from None
    return _add_copies(session, request, documents, tr("That backup"))


def bring_over(session: Session, request: Request) -> Reply:
    """Copies what this book left at an earlier address, the last played first."""
    left: Mapping[str, Records] = request.device.stored(f"left/{request.args['path']}")
    alive = [each for each in left.values() if HEAD in each and DELETED not in each]
    if not alive:
        return {"toast": tr("No campaign was left there.")}
    documents = from_json(write_backup(alive))["campaigns"]
    documents.sort(key=lambda each: each.get("played", ""), reverse=True)
    return _add_copies(session, request, documents, tr("What was left"))


def _add_copies(
    session: Session, request: Request, documents: list[Document], source: str
) -> Reply:
    taken = {each.name for each in stored_campaigns(request)}
    restored, problems = [], []
    cautions: list[str] = []
    for number, document in enumerate(documents, 1):
        campaign_id = f"{request.device.entropy}-{number}"
        what = (
            source
            if len(documents) == 1
            else tr("Campaign {number} of {source}", number=number, source=mid_sentence(source))
        )
        try:
            records = records_from(
                document, what, seed=campaign_id, at=request.device.now, tools=session.tools
            )
        except Damaged as damage:
            problems.append(damage.reason)
            continue
        cautions += _set_aside_stand_ins(records, session.printed)
        head = from_data(Head, from_json(records[HEAD]))
        head = replace(head, name=unused_name(head.name, taken))
        taken.add(head.name)
        session.write(campaign_id, {**records, HEAD: to_json(to_data(head))})
        restored.append((campaign_id, head.name))
    if not restored:
        raise Refusal(problems[0] + " " + tr("Nothing was changed."), "file")
    said = tr("Restored {names}.", names=", ".join(name for _, name in restored))
    # One damaged campaign must not hold back the sound ones backed up beside it.
    cautions += [tr("Left out: {reasons}", reasons=" ".join(problems))] if problems else []
    warning = " ".join([said, *cautions]) if cautions else ""
    return {"toast": said, "warning": warning, "switch": restored[0][0]}


def unused_name(name: str, taken: set[str]) -> str:
    stem = name[:64]
    copies = (tr("{name} (copy {n})", name=stem, n=n) for n in range(2, len(taken) + 2))
    names = (name, tr("{name} (copy)", name=stem), *copies)
    return next(each for each in names if each not in taken)


def back_up_unsaved(_session: Session, request: Request) -> Reply:
    """The campaigns with play that storage has refused."""
    held = request.device.need("unsaved")
    reply = _backup(held["campaigns"], "hexmark-unsaved", request)
    short = tr("Storage could not be read, so the download lacks the journal’s older lines.")
    return reply | {"warning": short} if held["partial"] else reply


def back_up_all(_session: Session, request: Request) -> Reply:
    ids = [each.id for each in stored_campaigns(request) if not each.deleted]
    return _backup([request.device.stored(f"whole/{each}") for each in ids], "hexmark", request)


def back_up_one(session: Session, request: Request) -> Reply:
    wanted = request.args.get("id", session.campaign_id)
    chosen = [each for each in stored_campaigns(request) if each.id == wanted]
    stem = file_stem(chosen[0].name) if chosen else ""
    return _backup([request.device.stored(f"whole/{each.id}") for each in chosen], stem, request)


def _backup(campaigns: list[Records], stem: str, request: Request) -> Reply:
    if not campaigns:
        raise Refusal(tr("Nothing has been saved yet, so there is nothing to back up."))
    name, text = f"{stem}-backup-{request.device.now[:10]}.json", write_backup(campaigns)
    # The page adds the pictures, so it must be able to read which they are.
    if names_a_picture(text) or (packed := compressed(text)) is None:
        return {"download": asdict(Download(name, "application/json", text))}
    content = binascii.b2a_base64(packed, newline=False).decode()
    reply = {"download": asdict(Download(f"{name}.gz", "application/gzip", base64=content))}
    if len(packed) <= MAX_BYTES and len(text.encode()) <= MAX_UNPACKED:
        return reply
    advice = " " + tr("Download each campaign by itself.") if len(campaigns) > 1 else ""
    return reply | {"warning": tr("This backup is whole, but too large to be restored.") + advice}
