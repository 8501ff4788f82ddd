"""`hexmark init`: makes a folder ready to publish, with a book to start from if it has none."""

import argparse
import hashlib
import re
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark_site.commands.common import Commands
from hexmark_site.paths import OWN_CONTENT, STARTER
from hexmark_site.reading.folder import WHEELS
from hexmark_site.reading.location import book_in

_WORKFLOW = Path(".github/workflows/publish.yml")
_FIRST_WORKFLOW = "a7c626bd1a38764884ba35ba92c2551e0683f9ef3d598684754c6529d0e746c2"
_INSTALL = re.compile(rb"(?<= install engine/)hexmark-[\w.*+-]*\.whl")


def register(commands: Commands) -> None:
    summary = "Make a folder of Markdown ready to publish, or start a rulebook in an empty one."
    parser = commands.add_parser("init", help=summary, description=summary)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument(
        "--blank", action="store_true", help="start a tiny book, not a copy of Hexmark's games"
    )
    ways.add_argument(
        "--upgrade", action="store_true", help="put this Hexmark in a copy, sparing its content"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from hexmark_site.repacking import write_wheel

    folder: Path = args.folder
    old_wheels = set(folder.glob(WHEELS))
    if not args.upgrade:
        _start(folder, blank=args.blank)
    elif old_wheels:
        _refresh_workflow(folder / _WORKFLOW, old_wheels)
    else:
        raise Refusal(f"{folder} was not made by hexmark init, so there is nothing to upgrade.")
    (folder / "engine").mkdir(exist_ok=True)
    wheel = write_wheel(folder / "engine")
    for old in old_wheels - {wheel}:
        old.unlink()
    _name_wheel(folder / "README.md", wheel)
    book = (book_in(folder) or folder).resolve()
    where = "" if folder.resolve() == Path.cwd().resolve() else f"go to {folder} and "
    print(f"Your pages are in {book}. To see them, {where}run: hexmark serve")


def _start(folder: Path, *, blank: bool) -> None:
    if any(folder.glob(WHEELS)):
        raise Refusal(f"A rulebook is there already, in {folder}. To update it, add --upgrade.")
    if (folder / _WORKFLOW).exists():
        raise Refusal(f"{folder / _WORKFLOW} is there already. Rename it, or remove it.")
    if blank or not book_in(folder):
        _add_book(folder, STARTER / "blank" if blank else None)
    if blank:
        _keep_links_short(folder / "content")
    (folder / _WORKFLOW).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(STARTER / _WORKFLOW.name, folder / _WORKFLOW)
    ignored = folder / ".gitignore"
    before = ignored.read_bytes() if ignored.exists() else b""
    if b"output/" not in before.split():
        ignored.write_bytes(before + b"\noutput/\n")


def _keep_links_short(content: Path) -> None:
    """The stock Fight takes from a book's own sheets, so its edition cannot be supplied."""
    from hexmark_site.checks.checked_book import check_book

    check_book(content).freeze(content)


def _add_book(folder: Path, starter: Path | None) -> None:
    content = folder / "content"
    if content.exists():
        raise Refusal(f"{content} is there already. Choose another folder.")
    source = starter / "content" if starter else OWN_CONTENT
    shutil.copytree(source, content, copy_function=shutil.copyfile)
    # A repository made on GitHub may have one already.
    if not (folder / "README.md").exists():
        shutil.copyfile((starter or STARTER) / "README.md", folder / "README.md")


def _name_wheel(readme: Path, wheel: Path) -> None:
    """The install line names the file in full, since PowerShell does not expand a *."""
    before = readme.read_bytes() if readme.is_file() else b""
    if (after := _INSTALL.sub(wheel.name.encode(), before)) != before:
        readme.write_bytes(after)


def _refresh_workflow(workflow: Path, old_wheels: set[Path]) -> None:
    """It is unedited if it is the one that came with the Hexmark that is being replaced."""
    fresh = STARTER / _WORKFLOW.name
    if not workflow.is_file() or _digest(workflow.read_bytes()) == _digest(fresh.read_bytes()):
        return
    unedited = {_FIRST_WORKFLOW}
    for wheel in old_wheels:
        with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(wheel) as archive:
            unedited.add(_digest(archive.read(f"hexmark_site/starter/{fresh.name}")))
    if _digest(workflow.read_bytes()) in unedited:
        shutil.copyfile(fresh, workflow)
        print(f"Refreshed {workflow}.")
    else:
        print(f"You have edited {workflow}, so it is left alone. Compare it with {fresh}.")


def _digest(text: bytes) -> str:
    """Git on Windows changes the ends of lines, which is no edit."""
    return hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest()
