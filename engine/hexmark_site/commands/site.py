"""build, serve, check and freeze. Pelican is slow to import, so each imports what it needs."""

import argparse
import signal
import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from hexmark.base.errors import Faults, Refusal
from hexmark.book.rulebook import Rulebook
from hexmark.host.catalogue import block_in
from hexmark_site.checks.reporting import counted, listed
from hexmark_site.commands.common import Commands
from hexmark_site.paths import OWN_CONTENT, PACKAGE
from hexmark_site.reading.folder import is_page
from hexmark_site.reading.location import book_here

if TYPE_CHECKING:
    from hexmark_site.checks.checked_book import CheckedBook


def register(commands: Commands) -> None:
    for name, run, summary in (
        ("build", _build, "Check the content and write the site."),
        ("serve", _serve, "Build, serve, and build again on every edit."),
        ("check", _check, "Report every fault in the content."),
        ("freeze", _freeze, "Keep the present tables, so that links outlive edits."),
    ):
        parser = commands.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=run, lists_faults=True)
        parser.add_argument("--content", type=Path, metavar="DIR", help="the folder of pages")
        parser.add_argument("--output", type=Path, default=Path("output"), metavar="DIR")
        parser.add_argument(
            "--base-url", default="", metavar="URL", help="where it will be published"
        )
        parser.add_argument(
            "--keep-going", action="store_true", help="list the faults, and carry on all the same"
        )
        if name in ("build", "check"):
            parser.add_argument("--strict", action="store_true", help="let warnings stop it too")
        if name == "build":
            parser.add_argument("--pdf", action="store_true", help="add the print edition")
        if name == "serve":
            parser.add_argument("--port", type=int, default=8000)
            parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for your network")


def _warn_if_unfrozen(book: Rulebook) -> None:
    from hexmark_site.compiling.editions import unfrozen

    if names := [block_in(name) or name for name in unfrozen(book)]:
        print(
            f"Links that readers share for {', '.join(names)} are long, since their tables are "
            "not frozen. To shorten them, run “hexmark freeze” before you publish.",
            file=sys.stderr,
        )


def content_from(args: argparse.Namespace) -> Path:
    content: Path = args.content or book_here()
    return content


def _report(checked: "CheckedBook") -> list[str]:
    for line in (lines := listed(checked.faults, checked.warnings)):
        print(line, file=sys.stderr)
    _warn_if_unfrozen(checked.book)
    return lines


def withheld_in(checked: "CheckedBook") -> str:
    pages = sum(is_page(Path(name)) for name in checked.withheld)
    counts = f"{counted(pages, 'page')} and {counted(len(checked.withheld) - pages, 'file')}"
    said = f"Withheld {counts}; the check command says why."
    return said if checked.withheld else "No page or file was withheld."


def _build(args: argparse.Namespace) -> list[str]:
    """Gives the lines of its faults and warnings."""
    started = time.perf_counter()
    from hexmark_site.site.building import build
    from hexmark_site.work.steps import working_on

    try:
        with working_on(content := content_from(args), args.output, as_command=True):
            options = {"keep_going": args.keep_going, "strict": args.strict, "pdf": args.pdf}
            checked = build(content, args.output, args.base_url, **options)
    except Faults as faults:
        print(
            f"Nothing was built. To build in spite of {counted(len(faults.faults), 'fault')}, "
            "add --keep-going.",
            flush=True,
        )
        raise
    lines = _report(checked)
    seconds = time.perf_counter() - started
    spite = f", in spite of {counted(len(checked.faults), 'fault')}" if checked.faults else ""
    built = f"Built {len(checked.pages)} pages into {args.output} in {seconds:.1f} s{spite}."
    print(built, withheld_in(checked), sep="\n", flush=True)
    return lines


def _serve(args: argparse.Namespace) -> None:
    from hexmark_site.site.building import check_request
    from hexmark_site.site.rebuilding import Rebuilder
    from hexmark_site.site.serving import start_server

    content = content_from(args)
    check_request(content, args.output, args.base_url)
    asked = argparse.Namespace(**vars(args) | {"content": content, "strict": False, "pdf": False})
    builder = Rebuilder(partial(_build, asked), content, args.output)
    builder.build()
    prefix = urlsplit(args.base_url).path.rstrip("/") + "/"
    server = start_server(
        args.output, args.host, args.port, prefix, preview=True, report=builder.report
    )
    host = "localhost" if args.host in ("127.0.0.1", "0.0.0.0") else args.host
    print(f"Serving at http://{host}:{server.server_port}{prefix} (Ctrl+C stops it)", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        builder.watch()
    except KeyboardInterrupt:
        server.shutdown()
        builder.stop()


def _check(args: argparse.Namespace) -> None:
    from hexmark.tables.collections.declaring import census
    from hexmark_site.checks.checked_book import check_book
    from hexmark_site.work.steps import working_on

    with working_on(content := content_from(args), as_command=True, logs=False):
        checked = check_book(content, keep_going=True, strict=args.strict)
    for name, reason in sorted(checked.withheld.items()):
        print(f"Withheld {name}, as {reason}.")
    if checked.faults and not args.keep_going:
        for line in listed((), checked.warnings):
            print(line, file=sys.stderr)
        raise Faults(checked.faults)
    _report(checked)
    for table in (each for each in checked.book.tables.values() if each.entries):
        print(census(table))
    tables = checked.tables
    rolling = sum(bool(found.table and found.table.die) for found in tables)
    faults = counted(len(checked.faults), "fault") if checked.faults else "No faults"
    summary = f"{faults} in {len(checked.pages)} pages and {counted(len(tables), 'table')}."
    summary += f" {counted(rolling, 'table')} {'rolls' if rolling == 1 else 'roll'}."
    print(
        f"{summary} {counted(len(checked.warnings), 'warning')}." if checked.warnings else summary
    )


def _freeze(args: argparse.Namespace) -> None:
    from hexmark_site.checks.checked_book import check_book

    content = content_from(args)
    if content == OWN_CONTENT and OWN_CONTENT.is_relative_to(PACKAGE):
        raise Refusal("There is no content folder here. Start one with: hexmark init DIR")
    written = check_book(content, keep_going=args.keep_going).freeze(content)
    print("\n".join(f"Froze {path}" for path in written) or "Every edition is frozen already.")
