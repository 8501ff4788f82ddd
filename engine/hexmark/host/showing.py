"""What the players' window is sent, and which actions turn it to a map."""

from hexmark.host.mounted import Mounted
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session


def _html(mounted: Mounted) -> str:
    """Its template is given nothing but what the tool has picked out for players."""
    tool = mounted.tool
    variables = tool.shown(mounted.scene) if tool.shown else None
    return mounted.html(f"{tool.templates}/shown.html", **variables) if variables else ""


def title_of(mounted: Mounted) -> str:
    """For the GM's eyes. A tool that holds several maps has none while none is open."""
    tool = mounted.tool
    if not tool.map_name:
        return tool.title
    return f"{tool.title} “{name}”" if (name := tool.map_name(mounted.scene)) else ""


def shown(session: Session, request: Request) -> Reply:
    mounted = Mounted.of(session, request)
    return {"shown": _html(mounted), "title": title_of(mounted)}


def played_on_map(before: Mounted, after: Mounted) -> bool:
    """Play changes what the players know of a map. Making one, or writing notes, is preparation."""
    tool, request = before.tool, before.request
    return (
        request.mount.watched
        and tool.follows
        and not before.link
        and not (tool.secrets and tool.secrets.action == request.name)
        and tool.focus(before.played.state) == tool.focus(after.played.state)
        and _html(before) != _html(after)
    )
