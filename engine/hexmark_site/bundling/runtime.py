"""Packs Python for the browser: Pyodide, a trimmed and precompiled library, and the engine."""

import ast
import re
import shutil
import sys
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from jinja2 import ModuleLoader

from hexmark.base.codec import from_json, to_json
from hexmark.host.catalogue import Catalogue
from hexmark.host.drawing.rendering import Renderer
from hexmark_site.bundling.archives import add_archive, zipped
from hexmark_site.bundling.assets import Assets
from hexmark_site.bundling.node import LOCK, SCRIPTS, node_modules, progress, run_script
from hexmark_site.bundling.pyodide_files import pyodide_files, with_cuts
from hexmark_site.bundling.unused_modules import PLACEHOLDER, unused_files
from hexmark_site.caching import cached, digest
from hexmark_site.features import template_loader
from hexmark_site.output import files_in

LIBRARIES = ("jinja2", "markupsafe", "segno")
# Packed with the engine, where it can come late.
LATE_LIBRARY = "charset_normalizer"
IN_PYODIDE = SCRIPTS / "in-pyodide.mjs"

# These are for the shell, and a browser has no use for them.
_COMMANDS = "commands.py"
_PRECOMPILE = SCRIPTS / "precompile.py"
_RECIPE = (LOCK, IN_PYODIDE, _PRECOMPILE, Path(__file__))
_TEMPLATE = re.compile(r"(\w[\w-]*/)*\w[\w.-]*\.(html|md|svg|txt|xml|json|css)")
_QR_ENCODER = ("encoder.py", "consts.py")
_CODECS = (
    "ascii cp437 cp1252 latin_1 iso8859_1 mac_roman unicode_escape utf_8_sig "
    "utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le"
)
# Imported only when first needed, where no reading of the engine's own imports would find them.
_LAZY_IMPORTS = (
    *(f"encodings.{name}" for name in _CODECS.split()),
    *("annotationlib", "ast", "base64", "bisect", "copy", "difflib", "heapq", "linecache"),
    *("pathlib", "pprint", "textwrap", "tokenize", "traceback", "unicodedata", "warnings"),
    *("jinja2.debug", "_pylong"),
)
# Making dataclasses would take two fifths of the engine's import. See precompile.py.
_QUICK_DATACLASSES = {
    b"exec(txt, self.globals, ns)": (
        b"from zlib import crc32; made = dict(self.globals.get('__methods__', ())); "
        b"exec(made.get(crc32(txt.encode()), txt), self.globals, ns)"
    ),
    b"if not getattr(cls, '__doc__'):": b"if False:",
}


def _package_folder(name: str) -> Path:
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


def _engine_sources() -> list[Path]:
    found = _package_folder("hexmark").rglob("[!.]*.py")
    return sorted(path for path in found if path.name != _COMMANDS)


def _outside_imports(source: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _precompile(folder: Path, *standard_library: Path) -> None:
    run_script(IN_PYODIDE, folder, _PRECOMPILE, *standard_library)
    (folder / "packed.zip").write_bytes(zipped(files_in(folder / "compiled")))
    for spent in ("source", "compiled"):
        shutil.rmtree(folder / spent)


def _copy_package(name: str, folder: Path) -> None:
    shutil.copytree(
        _package_folder(name),
        folder / "source" / name,
        ignore=shutil.ignore_patterns("__pycache__", ".*", "cli", _COMMANDS),
    )


def library_zip() -> Path:
    """The libraries, and as much of the standard library as they and the engine import."""

    def list_imports(folder: Path) -> None:
        used = {name for source in _engine_sources() for name in _outside_imports(source)}
        with_engine = ("hexmark", LATE_LIBRARY)
        names = {*_LAZY_IMPORTS, *(name for name in used if name.split(".")[0] not in with_engine)}
        (folder / "imports.txt").write_text("\n".join(sorted(names)))

    imports = cached("imports", [Path(__file__), *_engine_sources()], list_imports) / "imports.txt"

    def pack(folder: Path) -> None:
        node_modules()
        progress("Trimming and compiling Python's library for the browser…")
        for name in LIBRARIES:
            _copy_package(name, folder)
        for module in (folder / "source" / "segno").glob("*.py"):
            if module.name not in _QR_ENCODER:
                module.write_bytes(b"")
        shutil.copy(imports, folder)
        unused = unused_files(imports.read_text().split())
        for module in (folder / "source" / name for name in unused):
            if module.is_file():
                module.write_bytes(PLACEHOLDER)
        with zipfile.ZipFile(node_modules() / "pyodide" / "python_stdlib.zip") as stock:
            kept = {n: PLACEHOLDER if n in unused else stock.read(n) for n in stock.namelist()}
        kept["dataclasses.py"] = with_cuts(kept["dataclasses.py"], _QUICK_DATACLASSES)
        (folder / "standard.zip").write_bytes(zipped(kept))
        _precompile(folder, folder / "standard.zip")
        (folder / "standard.zip").unlink()

    inputs = (
        *_RECIPE,
        Path(__file__).with_name("unused_modules.py"),
        imports,
        *map(version, LIBRARIES),
    )
    return cached("library", inputs, pack) / "packed.zip"


def _template_names() -> list[str]:
    """Not what a file manager or an editor leaves beside them, such as .DS_Store."""
    names = template_loader().list_templates()
    return [name for name in names if _TEMPLATE.fullmatch(name) and not name.startswith("site/")]


def engine_zip() -> Path:
    """The engine, and its templates as Python modules."""
    loader = template_loader()
    environment = Renderer(loader).environment
    templates = {name: loader.get_source(environment, name)[0] for name in _template_names()}

    def pack(folder: Path) -> None:
        library = library_zip()
        progress("Compiling the engine for the browser…")
        _copy_package("hexmark", folder)
        _copy_package(LATE_LIBRARY, folder)
        compiled = folder / "source" / "templates"
        compiled.mkdir()
        for name, source in templates.items():
            code = environment.compile(source, name, name, raw=True, defer_init=True)
            code += "\nfrom hexmark.host.drawing.as_html import as_html as escape"
            (compiled / ModuleLoader.get_module_filename(name)).write_bytes(code.encode())
        _precompile(folder, library)

    inputs = (*_RECIPE, *_engine_sources(), templates, sys.version, version(LATE_LIBRARY))
    return cached("engine", inputs, pack) / "packed.zip"


def add_runtime(assets: Assets, catalogue: Catalogue | None = None) -> None:
    node_modules()
    # On a first build, xz works on one core while Python is compiled on another.
    with ThreadPoolExecutor(1) as pool:
        packing = pool.submit(pyodide_files)
        library, engine = library_zip(), engine_zip()
    parts = packing.result()
    folder = f"assets/pyodide-{digest(b''.join(parts.values()))}"
    for name, content in parts.items():
        assets.add_at(name, f"{folder}/{name}", content)
    # No package is ever loaded, so the list of them is left out.
    lock = from_json((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
    assets.add("pyodide-lock.json", to_json(lock | {"packages": {}}).encode())
    add_archive(assets, "library", library, Catalogue(), {})
    sources = {
        f"templates/{ModuleLoader.get_module_filename(name)}c": name for name in _template_names()
    }
    add_archive(assets, "engine", engine, catalogue or Catalogue(), sources)
