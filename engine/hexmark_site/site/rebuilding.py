"""Builds again whenever a source changes, in a process that stays ready between edits."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache
from itertools import chain
from pathlib import Path
from threading import Condition

from watchfiles import DefaultFilter, watch

import hexmark
from hexmark.base.codec import from_json
from hexmark.base.errors import Faults, Refusal
from hexmark_site.bundling.offline import BUILD_FILE
from hexmark_site.checks.reporting import Report, listed
from hexmark_site.paths import PACKAGE, STATIC, TEMPLATES
from hexmark_site.work.cores import spawned
from hexmark_site.work.steps import Work

# Builds and prints, and gives the lines of its faults and warnings.
Build = Callable[[], list[str]]

_CODE = [each.resolve() for each in (TEMPLATES, STATIC, PACKAGE, *map(Path, hexmark.__path__))]


@cache
def _work(content: Path, output: Path) -> Work:
    return Work(content, output, as_command=True)


def _attempt(build: Build, content: Path, output: Path) -> tuple[list[str], bool]:
    # The garbage is collected between edits, when nobody is waiting.
    gc.disable()
    try:
        with _work(content, output).in_hand():
            return build(), False
    except Faults as faults:
        lines = listed(faults.faults)
    except Refusal as refusal:
        lines = [refusal.reason]
    except OSError as error:
        lines = [f"{error.filename or 'hexmark'}: {error.strerror or error}"]
    print(*lines, sep="\n", file=sys.stderr, flush=True)
    return lines, True


def _rest(content: Path, output: Path) -> None:
    _work(content, output).close()
    gc.collect()


class Rebuilder:
    def __init__(self, build: Build, content: Path, output: Path) -> None:
        self._build, self._content, self._output = build, content, output
        self._builder: Executor | None = None
        self._report, self._reported = Report(), Condition()

    def report(self, unless: str | None = None) -> Report:
        """While its version is this one, it waits a little for the next."""
        with self._reported:
            if self._report.version == unless:
                self._reported.wait(1)
            return self._report

    def build(self) -> None:
        self._builder = self._builder or spawned(1, "hexmark_site.site.building")
        version = self._report.version
        try:
            places = self._content, self._output
            lines, failed = self._builder.submit(_attempt, self._build, *places).result()
            self._builder.submit(_rest, *places)
            if not failed:
                version = from_json((self._output / BUILD_FILE).read_bytes())["version"]
        except Exception as error:
            traceback.print_exc()
            lines, failed = [f"The builder has failed: {error!r}"], True
            self.stop()
        with self._reported:
            self._report = Report(lines, failed, version)
            self._reported.notify_all()
        if failed and version:
            print("Still serving the last good build.", flush=True)

    def stop(self) -> None:
        if self._builder:
            self._builder.shutdown()
        self._builder = None

    def watch(self) -> None:
        output = self._output.resolve()
        # Obsidian writes to its own folder at every click.
        ignored = DefaultFilter(
            ignore_dirs=(*DefaultFilter.ignore_dirs, ".obsidian"),
            ignore_paths=[f"{output}{os.sep}"],
        )
        edits = watch(
            self._content.resolve(),
            *_CODE,
            watch_filter=ignored,
            step=20,
            yield_on_timeout=True,
            rust_timeout=200,
        )
        # The watch is in place only once it has been asked for something.
        first = next(edits)
        print("Watching for edits.", flush=True)
        for changes in chain([first], edits):
            paths = {Path(path) for _, path in changes} - {output}
            if any(path.is_relative_to(folder) for path in paths for folder in _CODE):
                self.stop()
            if paths:
                self.build()
