"""Serves the output as GitHub Pages would, and builds again when a source changes."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, ClassVar
from urllib.parse import urlsplit

from watchfiles import DefaultFilter, watch

import hexmark
from hexmark.base.errors import Refusal
from hexmark_site.checks.reporting import Report
from hexmark_site.paths import PACKAGE, STATIC, TEMPLATES

# preview-faults.js asks for this.
_FAULTS_ADDRESS = "hexmark-faults"


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def __init__(
        self,
        *args: Any,
        prefix: str,
        preview: bool,
        report: Callable[[], Report] = Report,
        **options: Any,
    ) -> None:
        self.prefix, self.preview, self.report = prefix, preview, report()
        super().__init__(*args, **options)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix.rstrip("/")))

    def send_head(self) -> BinaryIO | None:
        if self.preview and self.path == self.prefix + _FAULTS_ADDRESS:
            return self._html(self.report.html(alone=False))
        if self.report.failed and not self.report.has_site:
            return self._html(self.report.html(alone=True))
        if (urlsplit(self.path).path + "/").startswith(self.prefix):
            # Dates are in whole seconds, which is too coarse to tell two quick builds apart.
            del self.headers["If-Modified-Since"]
            return super().send_head()
        self.list_directory("")
        return None

    def _html(self, html: str) -> BinaryIO:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        return BytesIO(html.encode())

    def list_directory(self, path: object) -> None:
        if self.path == "/" != self.prefix:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.prefix)
            self.end_headers()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory) / "404.html"
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            super().send_error(code, message, explain)
            return
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())

    def end_headers(self) -> None:
        lasting = self.path.startswith(f"{self.prefix}assets/")
        self.send_header("Cache-Control", "max-age=600" if lasting else "no-cache")
        if self.preview:
            # A page can read this header, and then takes each new build without asking.
            self.send_header("Server-Timing", "preview")
        super().end_headers()

    def handle(self) -> None:
        # The browser may leave a page while a file is on its way.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the build's messages."""


def start_server(
    output: Path,
    host: str,
    port: int,
    prefix: str = "/",
    *,
    preview: bool = False,
    report: Callable[[], Report] = Report,
) -> ThreadingHTTPServer:
    handler = partial(
        SiteHandler, directory=str(output), prefix=prefix, preview=preview, report=report
    )
    try:
        server = ThreadingHTTPServer((host, port), handler)
    except (OSError, OverflowError) as error:
        raise Refusal(
            f"Cannot serve on {host}:{port} ({error}). Choose another with --port."
        ) from None
    threading.Thread(
        target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True
    ).start()
    return server


class Rebuilder:
    """Builds in a process of its own each time, so that edits to the engine count too."""

    def __init__(self, content: Path, output: Path, base_url: str, *, keep_going: bool) -> None:
        self._content, self._output = content, output
        self._command = [sys.executable, "-P", "-m", "hexmark_site", "build"]
        self._command += [f"--content={content}", f"--output={output}", f"--base-url={base_url}"]
        self._command += ["--keep-going"] if keep_going else []
        self.report = Report()

    def build(self) -> None:
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        lines = []
        with subprocess.Popen(
            self._command, stderr=subprocess.PIPE, encoding="utf-8", env=environment
        ) as process:
            for line in process.stderr or ():
                lines.append(line.rstrip())
                print(line, end="", file=sys.stderr, flush=True)
        failed = bool(process.returncode)
        self.report = Report(lines, failed, has_site=self.report.has_site or not failed)
        if failed and self.report.has_site:
            print("Still serving the last good build.", flush=True)

    def watch(self) -> None:
        folders = (self._content, TEMPLATES, STATIC, PACKAGE, *map(Path, hexmark.__path__))
        # Obsidian writes to its own folder at every click.
        ignored = DefaultFilter(
            ignore_dirs=(*DefaultFilter.ignore_dirs, ".obsidian"),
            ignore_paths=[f"{self._output.resolve()}{os.sep}"],
        )
        edits = watch(
            *(folder.resolve() for folder in folders),
            watch_filter=ignored,
            yield_on_timeout=True,
            rust_timeout=200,
        )
        # The watch is in place only once it has been asked for something.
        first = next(edits)
        print("Watching for edits.", flush=True)
        for changes in chain([first], edits):
            if any(Path(path) != self._output.resolve() for _, path in changes):
                self.build()
