"""What the engine's commands share: flags, the dice source and the two ways of printing."""

import argparse
import json
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeAlias

from hexmark.base.language import ENGLISH, speaking
from hexmark.book.rulebook import Rulebook
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.source import Dice, read_faces
from hexmark.dice.streams import Stream
from hexmark.host.commands import DICE, SEED
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.reading.language import code_of, language_of
from hexmark_site.reading.location import default_content
from hexmark_site.reading.old_site import OldSite

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def engine_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--content", type=Path, metavar="DIR", help="the rulebook to use")
    parser.set_defaults(run=partial(_in_the_book_s_language, run), seed=None, dice=None)
    return parser


def _in_the_book_s_language(
    run: Callable[[argparse.Namespace], None], args: argparse.Namespace
) -> None:
    site = OldSite(args.content or default_content())
    with speaking(language_of(site, code_of(site))[0] if site.path.is_dir() else ENGLISH):
        run(args)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(SEED[0], **SEED[1])


def add_dice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(DICE[0], **DICE[1])


def book_from(args: argparse.Namespace) -> Rulebook:
    return load_rulebook(args.content or default_content())


def seed_from(args: argparse.Namespace) -> str:
    return fresh_seed(Stream(secrets.token_hex())) if args.seed is None else str(args.seed)


def dice_from(args: argparse.Namespace) -> Dice:
    """Call `finish()` on it after rolling, to refuse dice left over."""
    stream = Stream(seed_from(args))
    if args.dice is None:
        return Dice(stream)
    return Dice(stream, read_faces(args.dice), ask=True)


def report(args: argparse.Namespace, data: Mapping[str, object], text: str) -> None:
    print(json.dumps(data, ensure_ascii=False) if args.json else text)
