"""Serves the output as GitHub Pages would."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, ClassVar
from urllib.parse import parse_qsl, urlsplit

from hexmark.base.errors import Refusal
from hexmark_site.checks.reporting import Report

# preview-faults.js asks for this.
_FAULTS_ADDRESS = "hexmark-faults"


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }
    report = Report()

    def __init__(
        self,
        *args: Any,
        prefix: str,
        preview: bool,
        report: Callable[..., Report] = lambda *_: Report(),
        **options: Any,
    ) -> None:
        self.prefix, self.preview, self.reports = prefix, preview, report
        super().__init__(*args, **options)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix.rstrip("/")))

    def send_head(self) -> BinaryIO | None:
        address, self.report = urlsplit(self.path), self.reports()
        if self.preview and address.path == self.prefix + _FAULTS_ADDRESS:
            self.report = self.reports(dict(parse_qsl(address.query)).get("known"))
            return self._text(self.report.html(alone=False))
        if self.report.failed and not self.report.version:
            return self._text(self.report.html(alone=True))
        worker = Path(self.directory, "sw.js")
        if self.preview and address.path == self.prefix + worker.name and worker.is_file():
            script = worker.read_text(encoding="utf-8")
            return self._text(f"self.PREVIEW=true;{script}", "text/javascript")
        if (address.path + "/").startswith(self.prefix):
            # Dates are in whole seconds, which is too coarse to tell two quick builds apart.
            del self.headers["If-Modified-Since"]
            return super().send_head()
        self.list_directory("")
        return None

    def _text(self, text: str, kind: str = "text/html") -> BinaryIO:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        return BytesIO(text.encode())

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
            self.send_header("Server-Timing", f'preview;desc="{self.report.version}"')
            self.send_header("Build", self.report.version)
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
    report: Callable[..., Report] = lambda *_: Report(),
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
