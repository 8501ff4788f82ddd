"""pdf, which sets the print edition."""

import argparse
import sys
import time
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark.base.language import speaking
from hexmark_site.checks.reporting import counted, listed
from hexmark_site.commands.common import Commands
from hexmark_site.commands.site import content_from, withheld_in
from hexmark_site.printing.paper import PAPERS


def register(commands: Commands) -> None:
    summary = "Set the book as a PDF, to print or to sell."
    parser = commands.add_parser("pdf", help=summary, description=summary)
    parser.set_defaults(run=_pdf, lists_faults=True)
    parser.add_argument("--content", type=Path, metavar="DIR", help="the folder of pages")
    parser.add_argument("--output", type=Path, metavar="FILE", help="named after the book if not")
    parser.add_argument("--paper", choices=PAPERS, default="a5", type=str.lower)
    parser.add_argument("--booklet", action="store_true", help="order the pages for folding")
    parser.add_argument(
        "--base-url", default="", metavar="URL", help="the site's address, for each tool's QR code"
    )
    parser.add_argument(
        "--keep-going", action="store_true", help="list the faults, and carry on all the same"
    )
    parser.add_argument("--strict", action="store_true", help="let warnings stop it too")


def _pdf(args: argparse.Namespace) -> None:
    started = time.perf_counter()
    from hexmark_site.checks.checked_book import check_book
    from hexmark_site.site.building import check_source, pdf_name, pdf_setter

    content = content_from(args)
    base_url = check_source(content, args.base_url)
    if base_url.startswith("/"):
        raise Refusal("For a QR code, --base-url must be whole: https://example.org/rules/.")
    if args.output and (args.output.is_dir() or args.output.suffix.lower() != ".pdf"):
        raise Refusal(f"--output must name a file that ends in .pdf, and {args.output} does not.")
    set_pdf = pdf_setter()
    checked = check_book(content, keep_going=args.keep_going, strict=args.strict)
    with speaking(checked.book.language):
        pdf = set_pdf(checked, args.paper, base_url, booklet=args.booklet, strict=args.strict)
    output = args.output or Path(pdf_name(checked, "-booklet" * args.booklet))
    output.parent.mkdir(parents=True, exist_ok=True)
    partial = output.with_name(f".{output.name}.partial")
    partial.write_bytes(pdf.content)
    partial.replace(output)
    for line in listed(checked.faults, [*checked.warnings, *pdf.warnings]):
        print(line, file=sys.stderr)
    seconds = time.perf_counter() - started
    print(f"Set {counted(pdf.pages, 'page')} into {output} in {seconds:.1f} s.")
    if args.booklet:
        print("Print it on both sides, flipped on the short edge, and fold the pile in half.")
    print(withheld_in(checked))
