"""Runs inside Pyodide, so that the bytecode is of its own version.

Compiles everything under /mounted/source into /mounted/packed.zip. If /mounted/imports.txt
is there, adds the part of the standard library that importing those modules loads.
"""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

WORK = Path("/mounted")
_UNCHECKED_HASH = (1).to_bytes(4, "little")


def standard_sources(imports: list[str]) -> dict[str, bytes]:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(WORK / "source"))
    for name in imports:
        importlib.import_module(name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(archive) as library:
        used = (name for name in library.namelist() if f"{archive}/{name}" in files)
        return {name: library.read(name) for name in used}


def bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    source_hash = importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + source_hash + marshal.dumps(code)


def main() -> None:
    root = WORK / "source"
    sources = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.py")}
    if (imports := WORK / "imports.txt").exists():
        sources |= standard_sources(imports.read_text().split())
    with zipfile.ZipFile(WORK / "packed.zip", "w") as packed:
        for name in sorted(sources):
            entry = zipfile.ZipInfo(f"{name}c", (2000, 1, 1, 0, 0, 0))
            packed.writestr(entry, bytecode(name, sources[name]), zipfile.ZIP_DEFLATED, 9)


main()
