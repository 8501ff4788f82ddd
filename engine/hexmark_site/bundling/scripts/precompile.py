"""Runs inside Pyodide, so that the bytecode is of its own version.

Compiles everything under /mounted/source into /mounted/compiled. If /mounted/imports.txt
is there, adds the part of the standard library that importing those modules loads.
"""

import ast
import dataclasses
import importlib.util
import marshal
import sys
import zipimport
import zlib
from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from types import CodeType
from typing import Any

WORK = Path("/mounted")
_UNCHECKED_HASH = (1).to_bytes(4, "little")
# Opens an entry of CPython's location table, for up to eight instructions and with no columns.
_SAME_LINE = 0x80 | 13 << 3
_NO_METHODS = ((-1, "methods"),)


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


def compiled(name: str, source: bytes) -> CodeType:
    if not name.startswith("hexmark/"):
        tree = without_hints(source)
        return without_lines(compile(tree, name, "exec", dont_inherit=True, optimize=2))
    tree = ast.parse(source)
    if b"@dataclass" in source:
        # After the docstring, and any import from the future.
        head = [*takewhile(lambda each: isinstance(each, ast.Expr | ast.ImportFrom), tree.body)]
        tree.body[len(head) : len(head)] = ast.parse(f"__methods__ = {_NO_METHODS}").body
    return compile(tree, name, "exec", dont_inherit=True, optimize=2)


def write(name: str, code: CodeType) -> None:
    path = WORK / "compiled" / f"{name}c"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + bytes(8) + marshal.dumps(code))


def add_methods(codes: dict[str, CodeType]) -> None:
    """Gives each module the methods that `dataclasses` writes for it, compiled already.

    The shipped `dataclasses` finds them in `__methods__`, by the checksum of their source.
    """
    methods = defaultdict[str, dict[int, CodeType]](dict)

    def note(text: str, module: dict[str, Any], names: dict[str, Any]) -> None:
        code = without_lines(compile(text, "<string>", "exec", dont_inherit=True))
        methods[module["__file__"]][zlib.crc32(text.encode())] = code
        exec(code, module, names)

    vars(dataclasses)["exec"] = note
    sys.path.append(str(WORK / "compiled"))
    for name, code in codes.items():
        if _NO_METHODS in code.co_consts:
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            own = tuple(methods[importlib.import_module(module).__file__ or ""].items())
            constants = (own if each == _NO_METHODS else each for each in code.co_consts)
            write(name, code.replace(co_consts=tuple(constants)))


def main() -> None:
    root = WORK / "source"
    sources = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.py")}
    if (imports := WORK / "imports.txt").exists():
        sources |= standard_sources(imports.read_text().split())
    codes = {name: compiled(name, sources[name]) for name in sorted(sources)}
    for name, code in codes.items():
        write(name, code)
    add_methods(codes)


main()
