"""Runs inside Pyodide, so that the bytecode is of its own version.

Compiles everything under /mounted/source into /mounted/compiled. If /mounted/imports.txt
is there, adds the part of the standard library that importing those modules loads.
"""

import ast
import importlib.util
import marshal
import sys
import zipimport
from pathlib import Path
from types import CodeType

WORK = Path("/mounted")
_UNCHECKED_HASH = (1).to_bytes(4, "little")
# Opens an entry of CPython's location table, for up to eight instructions and with no columns.
_SAME_LINE = 0x80 | 13 << 3


def standard_sources(imports: list[str]) -> dict[str, bytes]:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(WORK / "source"))
    for name in imports:
        importlib.import_module(name)
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    used = (name.removeprefix(f"{archive}/") for name in files if name.startswith(f"{archive}/"))
    return {name: zipimport.zipimporter(archive).get_data(name) for name in used}


def without_hints(source: bytes) -> ast.Module:
    """Only a class's own annotations do anything, outside the engine."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def without_lines(code: CodeType) -> CodeType:
    """A traceback then gives the first line of each function."""
    inner = tuple(without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    count = len(code.co_code) // 2
    lines = b"".join(bytes([_SAME_LINE | min(count - at, 8) - 1, 0]) for at in range(0, count, 8))
    return code.replace(co_consts=inner, co_linetable=lines)


def bytecode(name: str, source: bytes) -> bytes:
    ours = name.startswith("hexmark/")
    tree = source if ours else without_hints(source)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    body = marshal.dumps(code if ours else without_lines(code))
    return importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + bytes(8) + body


def main() -> None:
    root = WORK / "source"
    sources = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.py")}
    if (imports := WORK / "imports.txt").exists():
        sources |= standard_sources(imports.read_text().split())
    for name in sorted(sources):
        compiled = WORK / "compiled" / f"{name}c"
        compiled.parent.mkdir(parents=True, exist_ok=True)
        compiled.write_bytes(bytecode(name, sources[name]))


main()
