"""The commands that the games' and tools' folders declare."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from hexmark.base.features import features
from hexmark.book.rulebook import Rulebook
from hexmark.dice.source import Dice
from hexmark.host.commands import Command
from hexmark.host.drawing.rendering import Renderer
from hexmark_site.commands import common
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.features import folder_of, template_loader
from hexmark_site.paths import OWN_CONTENT


@dataclass
class _Shell:
    args: argparse.Namespace
    tool: str

    def book(self) -> Rulebook:
        book = common.book_from(self.args)
        if self.tool and not book.has_on(self.tool) and not self.args.content:
            return load_rulebook(OWN_CONTENT)
        return book

    def seed(self) -> str:
        return common.seed_from(self.args)

    def dice(self) -> Dice:
        return common.dice_from(self.args)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(template_loader())

    def render(self, template: str, context: Mapping[str, object]) -> str:
        return self._renderer(template, context)

    def report(self, data: Mapping[str, object], text: str) -> None:
        common.report(self.args, data, text)


def _run(command: Command, args: argparse.Namespace) -> None:
    command.run(args, _Shell(args, command.tool))


def register(commands: common.Commands) -> None:
    declaring = (each for each in features() if (folder_of(each) / "commands.py").is_file())
    for command in (each for folder in declaring for each in folder.module("commands").COMMANDS):
        run = partial(_run, command)
        parser = common.engine_command(commands, command.name, command.summary, run)
        for name, settings in command.options:
            parser.add_argument(name, **settings)
