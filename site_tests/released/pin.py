"""Records what this release saves and shares, for every later release to open."""

import json
import sys
import tempfile
from copy import deepcopy
from importlib.metadata import version
from pathlib import Path

from hexmark.base.codec import to_data
from hexmark.games.city.links import DealtCards
from hexmark.games.dungeon.rules.sketch import seen_by_players
from hexmark.host.catalogue import Catalogue, catalogue_of
from hexmark.host.contract import Share
from hexmark.host.links.fragments import read_fragment
from hexmark.host.links.making import make_link
from hexmark_site.compiling.editions import unfrozen
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from released import authors_book
from support.monkey import play
from support.player import Player
from support.rules import example_links

FOLDER = Path(__file__).parent
TAPS = 300
SEEDS = ("one", "two", "three")
# A generator, a calculator, a tracker and a hexcrawl. The author's book has the rest.
BLOCKS = ("run/city-npc", "run/oracle", "run/fight", "run/sallow-fen")
PINNED_TOOLS = (*Catalogue().names, *BLOCKS)


def as_far_as(pinned, found):
    """What was found, without the fields that have been added since."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        return {key: as_far_as(pinned[key], found[key]) for key in pinned if key in found}
    if isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        return [*map(as_far_as, pinned, found)]
    return found


def assert_whole(pinned, found):
    assert as_far_as(pinned, json.loads(json.dumps(found))) == pinned


def kind_of(book, tool, fragment):
    """Its name and version."""
    parts = read_fragment(tool, fragment)
    first = catalogue_of(book).tool(tool).links[0]
    return parts.get("kind", first.name), int(parts.get("v", 1))


def _family(book, tool):
    """Blocks that one player plays share their kinds of link."""
    return catalogue_of(book).tool(tool).slice.name.partition(".")[0] if "/" in tool else tool


def kinds_in(book, links):
    return {
        (_family(book, each["tool"]), *kind_of(book, each["tool"], each["fragment"]))
        for each in links
    }


def kinds_offered(book):
    return {
        (_family(book, tool), kind.name, len(kind.versions))
        for tool in PINNED_TOOLS
        for kind in catalogue_of(book).tool(tool).links
    }


def undoing(book, records, tools):
    """Every tool's state as it is stored, and for each tool those that its Undo changes."""

    def states(undone=None):
        player = Player(book, stored={"kept": deepcopy(records)})
        if undone:
            player.send("undo", undone)
        return {tool: to_data(player.state(tool)) for tool in tools}

    stored = states()
    changed = {tool: {k: v for k, v in states(tool).items() if v != stored[k]} for tool in tools}
    return {"states": stored, "undone": changed}


def shown_by(book, tool, fragment, editions=None, records=None):
    """The reader's `records` matter only to a character, whose sheet may be in their workshop."""
    reader = Player(book, editions=editions, stored=records and {"kept": deepcopy(records)})
    figures = reader.open_link(tool, fragment)
    return {"state": to_data(reader.state(tool)), "figures": figures}


def _fields_in_use(data, path=""):
    if isinstance(data, dict):
        # Keys that are not field names are coordinates and the like.
        parts = [(key if key.isidentifier() else "", each) for key, each in data.items()]
    elif isinstance(data, list):
        parts = [("", each) for each in data]
    else:
        return {path} if data else set()
    return {field for key, each in parts for field in _fields_in_use(each, f"{path}/{key}")}


def _explore(book, tool):
    """From random play: the state that uses most fields, and the links offered on the way."""
    states, links = [], []
    for seed in SEEDS:
        player = Player(book)
        for tap, _ in enumerate(play(player, tool, TAPS, seed)):
            states.append(player.state(tool))
            if tap % 10 == 9 and player.tool(tool).links:
                links += [player.share(tool, label) for label in player.share_labels(tool)]
    # A workshop's character opens only beside its sheet, so the author's evening has that link.
    links = [each for each in links if (tool, kind_of(book, tool, each)[0]) != ("workshop", "pc")]
    return max(states, key=lambda state: len(_fields_in_use(to_data(state)))), links


def _saved(book, tool, state):
    """The records of a campaign in this state, with one step to redo."""
    player = Player(book)
    player.put(tool, state)
    next(reply for _, reply, _ in play(player, tool, TAPS, "save") if "writes" in reply)
    player.send("undo", tool)
    return player.stored[player.campaign]


def _rare_links(book):
    """The kinds that random play seldom offers, and the link that the guide gives."""
    player = Player(book)
    player.act("dice", "roll_table", table="dungeon-theme")
    tool, city = player.tool("city"), player.state("city")
    payloads = [
        DealtCards(city.seed, city.layout, city.options),
        seen_by_players(player.state("dungeon").dungeon),
    ]
    return [
        ("dice", player.share("dice", "The last table roll")),
        *(("city", make_link(tool, Share("", each), book, None)) for each in payloads),
        ("dungeon", f"seed=ember&rooms=8&ed={book.editions['dungeon']}"),
    ]


def _fullest_of_each_kind(book, tool, fragments):
    def fullness(fragment):
        return len(_fields_in_use(shown_by(book, tool, fragment))), -len(fragment), fragment

    return {kind_of(book, tool, each): each for each in sorted({*fragments}, key=fullness)}.values()


def _at_latest_version(book, tool, fragment):
    name, _ = kind_of(book, tool, fragment)
    (kind,) = (each for each in catalogue_of(book).tool(tool).links if each.name == name)
    return fragment if "&v=" in fragment else f"{fragment}&v={len(kind.versions)}"


def _with_what_they_show(book, links, records=None):
    return [
        {"tool": tool, "fragment": each, "shows": shown_by(book, tool, each, records=records)}
        for tool, each in links
    ]


def _backup(player):
    return json.loads(player.export("campaigns", "all")["text"])


def _authors_record():
    book, tools = authors_book.book_from(authors_book.FILES), authors_book.TOOLS
    gm = authors_book.evening(book)
    links = [
        (tool, gm.share(tool, label))
        for tool in tools
        if gm.tool(tool).links
        for label in gm.share_labels(tool)
    ]
    records = gm.stored[gm.campaign]
    return {
        "files": authors_book.FILES,
        "records": records,
        "play": undoing(book, records, tools),
        "backup": _backup(gm),
        "links": _with_what_they_show(book, links, records),
    }


def record(book, output):
    campaigns, links = {}, _rare_links(book)
    for tool in PINNED_TOOLS:
        edition = book.editions.get(catalogue_of(book).tool(tool).slice.name)
        suffix = f"&ed={edition}" if edition else ""
        examples = [fragment + suffix for name, fragment in example_links(output) if name == tool]
        examples += [_at_latest_version(book, tool, each) for each in examples]
        state, shared = _explore(book, tool)
        campaigns[tool] = _saved(book, tool, state)
        links += [(tool, each) for each in _fullest_of_each_kind(book, tool, [*examples, *shared])]
    by_id = {tool.replace("/", "-"): records for tool, records in campaigns.items()}
    return {
        "stored": campaigns,
        "backup": _backup(Player(book, stored=by_id)),
        "links": _with_what_they_show(book, links),
        "author": _authors_record(),
    }


def pin(path):
    if path.exists():
        sys.exit(f"{path.name} is pinned already. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as scratch:
        book = build(OWN_CONTENT, Path(scratch)).book
        if unfrozen(book):
            sys.exit("Freeze the tables first: python3 build.py freeze")
        pinned = record(book, Path(scratch))
    author = pinned["author"]
    kinds = kinds_in(book, pinned["links"])
    kinds |= kinds_in(authors_book.book_from(author["files"]), author["links"])
    if missing := kinds_offered(book) - kinds:
        sys.exit(f"Add a link of each of these kinds to {__file__}: {sorted(missing)}")
    path.write_bytes(f"{json.dumps(pinned, ensure_ascii=False)}\n".encode())
    print(f"Pinned {path.name}.")


if __name__ == "__main__":
    pin(FOLDER / f"{version('hexmark')}.json")
