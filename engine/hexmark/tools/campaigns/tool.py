"""The Campaigns page: start, switch, rename and delete."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from hexmark.base.codec import from_data, from_json, to_data, to_json
from hexmark.base.errors import Refusal
from hexmark.base.language import tr, tr_later
from hexmark.campaign.campaign import Campaign
from hexmark.campaign.records import (
    DELETED,
    HEAD,
    CampaignName,
    Damaged,
    Head,
    reading,
)
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.streams import Stream
from hexmark.host.campaign_tools import CampaignTool
from hexmark.host.opening import Listed, stored_campaigns
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session, named
from hexmark.tools.campaigns.backups import (
    back_up_all,
    back_up_one,
    back_up_unsaved,
    bring_over,
    restore,
    unused_name,
)


@dataclass(frozen=True)
class NoView:
    pass


@dataclass(frozen=True)
class Naming:
    name: CampaignName


def _all_listed(session: Session, request: Request) -> list[Listed]:
    """The stored campaigns, and the open one even if nothing has been saved in it yet."""
    stored = stored_campaigns(request)
    if isinstance(session.opened, Damaged) or any(
        each.id == session.campaign_id for each in stored
    ):
        return stored
    return [Listed(session.campaign_id, session.opened.head.name, "", 0, False), *stored]


def _context(session: Session, request: Request) -> Mapping[str, object]:
    listed = _all_listed(session, request)
    return {
        "campaigns": [each for each in listed if not each.deleted],
        "deleted": [each for each in listed if each.deleted],
        "open_id": session.campaign_id,
        "unsaved": request.device.unsaved,
        "damage": session.opened.reason if isinstance(session.opened, Damaged) else "",
        "sample": not stored_campaigns(request),
    }


def _target(session: Session, request: Request) -> Listed:
    listed = {each.id: each for each in _all_listed(session, request)}
    return named("campaign", listed, str(request.args.get("id")))


def _name(request: Request) -> str:
    return from_data(Naming, dict(request.args), typed=True).name.strip()


def _create(session: Session, request: Request) -> Reply:
    sample_seed = fresh_seed(Stream(request.device.entropy))
    head = Campaign.new(_name(request), request.device.entropy, sample_seed, session.tools).head
    session.write(
        request.device.entropy, {HEAD: to_json(to_data(replace(head, played=request.device.now)))}
    )
    return {"toast": tr("{name} is open.", name=head.name), "switch": request.device.entropy}


def _switch(session: Session, request: Request) -> Reply:
    target = _target(session, request)
    return {"toast": tr("{name} is open.", name=target.name), "switch": target.id}


def _set_name(session: Session, request: Request, target: Listed, name: str) -> None:
    if target.id == session.campaign_id:
        session.opened = session.campaign.with_head(replace(session.campaign.head, name=name))
    else:
        with reading(tr("That campaign")):
            head = from_data(Head, from_json(request.device.stored("heads")[target.id][HEAD]))
        session.write(target.id, {HEAD: to_json(to_data(replace(head, name=name)))})


def _rename(session: Session, request: Request) -> Reply:
    name = _name(request)
    _set_name(session, request, _target(session, request), name)
    return {"toast": tr("Renamed to {name}.", name=name)}


def _delete(session: Session, request: Request) -> Reply:
    target = _target(session, request)
    if target.id not in request.device.stored("heads"):
        raise Refusal(tr("Nothing has been saved in this campaign, so there is nothing to delete."))
    session.write(target.id, {DELETED: to_json(request.device.now)})
    said = tr("{name} is deleted. You can bring it back from the list below.", name=target.name)
    return {"toast": said, "switch": session.campaign_id}


def _bring_back(session: Session, request: Request) -> Reply:
    target = _target(session, request)
    session.write(target.id, {DELETED: None})
    return {"toast": tr("{name} is back.", name=target.name), "switch": target.id}


def _erase(session: Session, request: Request) -> Reply:
    target = _target(session, request)
    # A full device may have no room even to mark a campaign as deleted.
    making_room = request.device.unsaved and target.id != session.campaign_id
    if not (target.deleted or making_room):
        raise Refusal(tr("Delete a campaign before you erase it."))
    session.write(target.id, None)
    return {"toast": tr("{name} is erased.", name=target.name), "erased": target.id}


def _name_copy(session: Session, request: Request) -> Reply:
    """This campaign has just been split from one that another tab played on in."""
    target = _target(session, request)
    name = unused_name(target.name, {each.name for each in stored_campaigns(request)})
    _set_name(session, request, target, name)
    return {
        "toast": tr(
            "Another tab played on in {name} while this one could not save. "
            "What you played here is now a campaign of its own, {copy}.",
            name=target.name,
            copy=name,
        )
    }


TOOL = CampaignTool(
    name="campaigns",
    title=tr_later("Campaigns"),
    view_type=NoView,
    context=_context,
    actions={
        "create": _create,
        "switch": _switch,
        "rename": _rename,
        "delete": _delete,
        "bring_back": _bring_back,
        "erase": _erase,
        "name_copy": _name_copy,
        "restore": restore,
        "bring_over": bring_over,
    },
    exports={"one": back_up_one, "all": back_up_all, "unsaved": back_up_unsaved},
    must_store=True,
)
