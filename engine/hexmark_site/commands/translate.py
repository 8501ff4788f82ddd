"""`hexmark translate`: writes the catalogue in which an author corrects or adds a language."""

import argparse
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark.base.wording import counted
from hexmark_site.commands.common import Commands
from hexmark_site.commands.site import content_from
from hexmark_site.reading.language import code_of, own_catalogue
from hexmark_site.reading.old_site import OldSite


def register(commands: Commands) -> None:
    summary = "Write the site's words to a .po file, to correct or translate."
    parser = commands.add_parser("translate", help=summary, description=summary)
    parser.add_argument("--content", type=Path, metavar="DIR", help="the folder of pages")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from hexmark_site.translating.catalogues import key_of, read_catalogue, stock_catalogue
    from hexmark_site.translating.extracting import lacking, updated, written

    site = OldSite(content_from(args))
    if not site.path.is_dir():
        raise Refusal(f"There is no content folder at {site.path}.")
    if not (code := code_of(site)):
        raise Refusal("First give the book's language on its home page, as in “language: pt-BR”.")
    path = own_catalogue(site, code)
    own = read_catalogue(path.read_bytes(), code, str(path)) if path.is_file() else None
    catalogue = updated(code, own, stock_catalogue(code))
    # The author's words for a message that Hexmark no longer has are kept, as comments.
    had = [*(own or ()), *(own.obsolete.values() if own else ())]
    gone = (each for each in had if each.id and not catalogue.get(each.id, each.context))
    catalogue.obsolete.update({key_of(each): each for each in gone})
    path.write_bytes(written(catalogue))
    left = len(lacking(catalogue))
    print(f"Wrote {counted(len(catalogue), 'message')} to {path}. {left:,} are still in English.")
