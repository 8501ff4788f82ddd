"""The copies of the site that the benchmark measures."""

import gzip
import io
import lzma
import zipfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment

from hexmark_site.bundling.node import node_modules
from hexmark_site.bundling.pyodide_files import GLUE, WASM
from hexmark_site.bundling.runtime import LIBRARIES, engine_zip
from hexmark_site.features import template_loader
from hexmark_site.output import files_in
from support.altered_sites import altered, asset
from support.chromium import launch_options
from support.site import Site, served

_WORKER_FROM_SOURCE = """
import json, zipfile
from jinja2 import FunctionLoader
from hexmark.host.api import Engine
from hexmark.book.rulebook import Rulebook
from hexmark.host.drawing.rendering import Renderer

def start(rulebook, templates, *_):
    archive = zipfile.ZipFile("/engine.zip")
    loader = FunctionLoader(lambda name: archive.read(f"templates/{name}").decode())
    return Engine(Rulebook.from_data(json.loads(rulebook)), Renderer(loader)).handle

def warm_up(handle):
    raise RuntimeError("The baseline has no snapshot.")
"""

# Lets the benchmark read the size of the heap, which the site has no need to know.
_KEEP_MEMORY = b"""const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  self.heap ??= made.exports?.memory ?? given[1]?.env?.memory;
  return made;
};"""


def _sources_of(*packages):
    return {
        f"{package}/{name}": each
        for package in packages
        for name, each in files_in(Path(find_spec(package).origin).parent).items()
        if name.endswith(".py")
    }


def _archive(files, added_to=b""):
    packed = io.BytesIO(added_to)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return gzip.compress(packed.getvalue(), 0)


def baseline(built, folder):
    """The same site on stock Pyodide, with the engine, libraries and templates as source."""
    loader, environment = template_loader(), Environment()
    sources = {
        f"templates/{name}": loader.get_source(environment, name)[0].encode()
        for name in loader.list_templates()
    }
    sources |= _sources_of("hexmark") | {"hexmark/host/worker.py": _WORKER_FROM_SOURCE.encode()}
    stock = node_modules() / "pyodide"
    changes = {
        "engine": _archive(sources),
        "library": _archive(_sources_of(*LIBRARIES), (stock / "python_stdlib.zip").read_bytes()),
        GLUE: (stock / GLUE).read_bytes(),
        WASM: lzma.compress(
            (stock / "pyodide.asm.wasm").read_bytes(), check=lzma.CHECK_CRC32, preset=0
        ),
        "pyodide-lock": (stock / "pyodide-lock.json").read_bytes(),
    }
    return altered(built, folder, changes)


def with_whole_engine(built, folder):
    return altered(built, folder, {"engine": gzip.compress(engine_zip().read_bytes(), 0)})


def with_heap_on_show(built, folder):
    return altered(built, folder, {"worker": _KEEP_MEMORY + asset(built, "worker").read_bytes()})


@contextmanager
def installed(playwright, output, profile):
    """A phone-sized tab in a profile on disk, which already holds the offline copy."""
    viewport = {"width": 390, "height": 750}
    context = playwright.chromium.launch_persistent_context(
        profile, viewport=viewport, **launch_options()
    )
    context.set_default_timeout(120_000)
    context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    with served(output) as url:
        site = Site(context, url).open("")
        site.page.wait_for_selector("html[data-offline=ready]", state="attached")
        yield site
        assert site.problems == []
        context.close()
