"""A tap on dice or a table in the text, which the dice tool rolls and records."""

from collections.abc import Sequence

from hexmark.book.journal import Entry
from hexmark.host.mounted import Mounted
from hexmark.host.playing import play, spoken
from hexmark.host.requests import Request
from hexmark.host.session import Reply, Session


def roll_in_page(session: Session, request: Request) -> Reply:
    def show(after: Mounted, entries: Sequence[Entry]) -> Reply:
        hit = {name: getattr(after.played.state, name, None) for name in ("table_roll", "row")}
        return {
            "html": after.html("dice/rolled.html", entries=entries, **hit),
            "row": hit["row"],
            "announce": spoken(entries),
        }

    return play(Mounted.of(session, request), show)
