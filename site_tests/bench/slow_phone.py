"""A first link on a slow line and a slow processor."""

import gzip
import json
import os
import signal
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from itertools import product
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from hexmark_site.site.serving import SiteHandler
from support.chromium import launch_options
from support.player import Player
from support.releases import release_site
from support.rules import example_links
from support.site import PREFIX

BYTES_A_SECOND = 10_000_000 / 8
ROUND_TRIP_SECONDS = 0.04
SLOWER = 4
RUNS = 3
_CARD = "run/city-npc"
_PACKET = 16_384
_RUN_SECONDS = 0.005

# The same sum in a page and in a worker, in milliseconds.
_SPIN = """async () => {
  const spin = () => {
    const start = performance.now();
    for (let n = 0, x = 1; n < 6e7 || !x; n += 1) x = Math.imul(x, 69069) + 1 | 1;
    return performance.now() - start;
  };
  const worker = new Worker(URL.createObjectURL(new Blob([`postMessage((${spin})())`])));
  const {data} = await new Promise((resolve) => { worker.onmessage = resolve; });
  return [spin(), data];
}"""


class Line:
    """All that the server sends takes turns on it, whether to page, worker or service worker."""

    def __init__(self):
        self._lock, self._free = threading.Lock(), 0.0

    def carry(self, content, send):
        ready = time.monotonic() + ROUND_TRIP_SECONDS
        time.sleep(ROUND_TRIP_SECONDS)
        for at in range(0, len(content), _PACKET):
            packet = content[at : at + _PACKET]
            with self._lock:
                ready = self._free = max(self._free, ready) + len(packet) / BYTES_A_SECOND
            time.sleep(max(0, ready - time.monotonic()))
            send(packet)


@cache
def _gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class _Handler(SiteHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = Path(self.translate_path(urlsplit(self.path).path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.close_connection = True
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(_gzipped(path))))
        self.end_headers()
        return self.server.line.carry(_gzipped(path), self.wfile.write)


@contextmanager
def served_slowly(output):
    for path in output.rglob("*"):
        if path.is_file():
            _gzipped(path)
    handler = partial(_Handler, directory=str(output), prefix=PREFIX, preview=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.line = Line()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()


@contextmanager
def slowed(context):
    """Stops all of this browser's processes for three parts in four of every 20 ms.

    Chromium's own throttling reaches only a page's main thread, and so not Python.
    """
    session = context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    group = next(each["id"] for each in processes if each["type"] == "browser")
    assert os.getpgid(group) == group, "The browser has no process group of its own."
    done = threading.Event()

    def stop_and_go():
        with suppress(ProcessLookupError):
            while not done.is_set():
                start = time.monotonic()
                time.sleep(_RUN_SECONDS)
                os.killpg(group, signal.SIGSTOP)
                time.sleep((SLOWER - 1) * (time.monotonic() - start))
                os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def new_profile(playwright):
    options = {"viewport": {"width": 390, "height": 750}, **launch_options()}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        playwright.chromium.launch_persistent_context(profile, **options) as context,
    ):
        context.set_default_timeout(120_000)
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        # The browser's own start is no part of the link's.
        context.pages[0].wait_for_timeout(1000)
        yield context.pages[0]


def slowing(playwright):
    """How many times longer a sum takes when slowed: in a page, and in a worker."""
    with new_profile(playwright) as page:
        usual = [*map(min, zip(*(page.evaluate(_SPIN) for _ in range(3)), strict=True))]
        with slowed(page.context):
            slow = [*map(min, zip(*(page.evaluate(_SPIN) for _ in range(3)), strict=True))]
    return [late / soon for late, soon in zip(slow, usual, strict=True)]


def until_shown(playwright, address):
    """Milliseconds from navigation until the frame after what the link holds is drawn."""
    with new_profile(playwright) as page, slowed(page.context):
        page.goto(address, wait_until="commit")
        taken = page.evaluate("stopwatch.toolPainted")
        assert page.locator(".scratch-banner [data-op=keep]").count(), address
        return taken


def first_links(playwright, built, book):
    """By kind of link, the medians for today's site and for 1.1.0's, which take turns."""
    old = release_site("1.1.0")
    pinned = json.loads((Path(__file__).parents[1] / "released" / "1.1.0.json").read_bytes())
    text = next(
        each["fragment"]
        for each in pinned["links"]
        if each["tool"] == _CARD and "kind=players" in each["fragment"]
    )
    player = Player(book)
    player.open_link(_CARD, text)
    # Each site is given the link as it would make it.
    city, card = (dict(example_links(each))["city"] for each in (built, old)), player.share(_CARD)
    links = {"city": ("city", [*city]), "text": (_CARD, [card, text])}
    times = {kind: ([], []) for kind in links}
    with served_slowly(built) as today, served_slowly(old) as before:
        for _, (kind, (tool, fragments)) in product(range(RUNS), links.items()):
            for url, fragment, taken in zip((today, before), fragments, times[kind], strict=True):
                taken.append(until_shown(playwright, f"{url}tools/{tool}/#{fragment}"))
    return {kind: [*map(median, each)] for kind, each in times.items()}
