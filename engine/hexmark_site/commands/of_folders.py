"""The commands that the games' and tools' folders declare, and the `Shell` that they are given."""

import argparse
import json
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from hexmark.base.features import features
from hexmark.base.language import ENGLISH, speaking
from hexmark.book.rulebook import Rulebook
from hexmark.dice.seeds import fresh_seed
from hexmark.dice.source import Dice, read_faces
from hexmark.dice.streams import Stream
from hexmark.host.commands import BookWithFaults, Command
from hexmark.host.drawing.rendering import Renderer
from hexmark_site.commands.common import Commands
from hexmark_site.compiling.compiler import compile_book, load_rulebook
from hexmark_site.features import folder_of, template_loader
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.reading.language import code_of, language_of
from hexmark_site.reading.location import book_here, default_content
from hexmark_site.reading.old_site import OldSite
from hexmark_site.reading.publishable import read_publishable


@dataclass
class _Shell:
    args: argparse.Namespace
    tool: str
    content: Path

    def book(self) -> Rulebook:
        book = load_rulebook(self.content)
        if self.tool and not book.has_on(self.tool) and not self.args.content:
            return load_rulebook(OWN_CONTENT)
        return book

    def books(self) -> Iterator[BookWithFaults]:
        for content in dict.fromkeys([self.content, self.args.content or default_content()]):
            yield compile_book(read_publishable(content))

    def read(self, path: str, most_bytes: int) -> bytes:
        with Path(path).open("rb") as file:
            return file.read(most_bytes)

    def seed(self) -> str:
        given = self.args.seed
        return fresh_seed(Stream(secrets.token_hex())) if given is None else str(given)

    def dice(self) -> Dice:
        stream, typed = Stream(self.seed()), self.args.dice
        return Dice(stream) if typed is None else Dice(stream, read_faces(typed), ask=True)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(template_loader())

    def render(self, template: str, context: Mapping[str, object]) -> str:
        return self._renderer(template, context)

    def report(self, data: Mapping[str, object], text: str) -> None:
        print(json.dumps(data, ensure_ascii=False) if self.args.json else text)


def _run(command: Command, args: argparse.Namespace) -> None:
    content = args.content or (book_here() if command.any_folder else default_content())
    site = OldSite(content)
    with speaking(language_of(site, code_of(site))[0] if site.path.is_dir() else ENGLISH):
        command.run(args, _Shell(args, command.tool, content))


def register(commands: Commands) -> None:
    declaring = (each for each in features() if (folder_of(each) / "commands.py").is_file())
    for command in (each for folder in declaring for each in folder.module("commands").COMMANDS):
        parser = commands.add_parser(
            command.name, help=command.summary, description=command.summary
        )
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--content", type=Path, metavar="DIR", help="the rulebook to use")
        parser.set_defaults(run=partial(_run, command), seed=None, dice=None)
        for name, settings in command.options:
            parser.add_argument(name, **settings)
