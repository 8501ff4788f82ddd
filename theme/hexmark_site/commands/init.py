"""`hexmark init`: a GM's own copy of the content, ready to publish."""

import argparse
import shutil
from pathlib import Path

from hexmark.core.errors import Refusal
from hexmark_site.commands.common import Commands
from hexmark_site.paths import OWN_CONTENT, PACKAGE

_STARTER = PACKAGE / "starter"
_WORKFLOW = Path(".github/workflows/publish.yml")


def register(commands: Commands) -> None:
    summary = "Start your own copy of the rulebook, ready to publish."
    parser = commands.add_parser("init", help=summary, description=summary)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--upgrade", action="store_true", help="put this Hexmark in a copy, sparing its content"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from hexmark_site.repacking import write_wheel

    folder: Path = args.folder
    engine = folder / "engine"
    old_wheels = set(engine.glob("hexmark-*.whl"))
    if not args.upgrade:
        _start(folder)
    elif not old_wheels:
        raise Refusal(f"{folder} was not made by hexmark init, so there is nothing to upgrade.")
    engine.mkdir(exist_ok=True)
    for old in old_wheels - {write_wheel(engine)}:
        old.unlink()
    print(f"Your rulebook is in {folder}. To see it, go there and run: hexmark serve")


def _start(folder: Path) -> None:
    if taken := [name for name in ("content", "engine", _WORKFLOW) if (folder / name).exists()]:
        raise Refusal(f"{folder / taken[0]} is there already. Choose another folder.")
    shutil.copytree(OWN_CONTENT, folder / "content", copy_function=shutil.copyfile)
    (folder / _WORKFLOW).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_STARTER / _WORKFLOW.name, folder / _WORKFLOW)
    # A repository made on GitHub may have both already.
    if not (folder / "README.md").exists():
        shutil.copyfile(_STARTER / "README.md", folder / "README.md")
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\noutput/\n")
