"""build, serve, check and freeze. Pelican is slow to import, so each imports what it needs."""

import argparse
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from hexmark.core.errors import Refusal
from hexmark.core.rulebook import Rulebook
from hexmark_site.commands.common import Commands
from hexmark_site.paths import OWN_CONTENT, PACKAGE, default_content


def register(commands: Commands) -> None:
    for name, run, summary in (
        ("build", _build, "Check the content and write the site."),
        ("serve", _serve, "Build, serve, and build again on every edit."),
        ("check", _check, "Report every fault in the content."),
        ("freeze", _freeze, "Keep the present tables, so that links outlive edits."),
    ):
        parser = commands.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=run, lists_faults=True)
        parser.add_argument("--content", type=Path, default=default_content(), metavar="DIR")
        parser.add_argument("--output", type=Path, default=Path("output"), metavar="DIR")
        parser.add_argument(
            "--base-url", default="", metavar="URL", help="where it will be published"
        )
        if name == "serve":
            parser.add_argument("--port", type=int, default=8000)
            parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for your network")


def _warn_if_unfrozen(book: Rulebook) -> None:
    from hexmark_site.editions import unfrozen

    if names := unfrozen(book):
        print(
            f"The tables for {', '.join(names)} are not frozen, so links shared now may change "
            "with your next edit. Run the freeze command before you publish.",
            file=sys.stderr,
        )


def _build(args: argparse.Namespace) -> None:
    started = time.perf_counter()
    from hexmark_site.building import build

    proofs = build(args.content, args.output, args.base_url)
    _warn_if_unfrozen(proofs.book)
    seconds = time.perf_counter() - started
    print(f"Built {len(proofs.pages)} pages into {args.output} in {seconds:.1f} s.", flush=True)


def _serve(args: argparse.Namespace) -> None:
    from hexmark_site.serving import rebuild_on_edits, start_server

    _build(args)
    prefix = urlsplit(args.base_url).path.rstrip("/") + "/"
    server = start_server(args.output, args.host, args.port, prefix, preview=True)
    host = "localhost" if args.host in ("127.0.0.1", "0.0.0.0") else args.host
    print(f"Serving at http://{host}:{server.server_port}{prefix} (Ctrl+C stops it)", flush=True)
    try:
        rebuild_on_edits(args.content, args.output, args.base_url)
    except KeyboardInterrupt:
        server.shutdown()


def _check(args: argparse.Namespace) -> None:
    from hexmark_site.proofs import make_proofs

    proofs = make_proofs(args.content)
    _warn_if_unfrozen(proofs.book)
    print(f"No faults in {len(proofs.pages)} pages and {len(proofs.book.tables)} tables.")


def _freeze(args: argparse.Namespace) -> None:
    from hexmark_site.editions import freeze
    from hexmark_site.proofs import make_proofs

    if args.content == OWN_CONTENT and OWN_CONTENT.is_relative_to(PACKAGE):
        raise Refusal("There is no content folder here. Start one with: hexmark init DIR")
    written = freeze(make_proofs(args.content).book, args.content)
    print("\n".join(f"Froze {path}" for path in written) or "Every edition is frozen already.")
