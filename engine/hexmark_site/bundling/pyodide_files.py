"""Pyodide's own files, less what every start would spend on libraries that we never load."""

import lzma
import re
from collections.abc import Mapping
from pathlib import Path

from hexmark_site.bundling.node import LOCK, node_modules
from hexmark_site.bundling.wasm_exports import imported_names, with_exports
from hexmark_site.caching import cached

LOADER, GLUE, WASM = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.xz"

_NO_LINKING = {
    # An address for each of CPython's symbols, for a compiled extension to link to.
    b"updateGOT(origExports);": b"",
    b"updateTableMap(0,wasmTable.length)": b"",
    # A wasm module compiled for each of OpenGL's 270 functions.
    b"of Object.entries(GOT)){": (
        b'of Object.entries(GOT)){if(symName.startsWith("emscripten_gl"))entry.value=0;'
    ),
}
_DECLARED = re.compile(rb"var ([\w,]+);(?=function assignWasmExports)")
_ASSIGNED = re.compile(rb'(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\](?:\.value>>>0)?;?')


def with_cuts(source: bytes, cuts: Mapping[bytes, bytes]) -> bytes:
    for old, new in cuts.items():
        assert source.count(old) == 1, f"This Pyodide has changed: look again at {old!r}."
        source = source.replace(old, new)
    return source


def _without_unused_exports(loader: bytes, glue: bytes, wasm: bytes) -> tuple[bytes, bytes]:
    """Of some 10,000, a few hundred are named anywhere but where the glue takes them."""
    (declared,) = _DECLARED.findall(glue)
    named = {*re.findall(rb"\w+", loader + _ASSIGNED.sub(b"", _DECLARED.sub(b"", glue)))}
    named |= imported_names(wasm)
    taken = _ASSIGNED.findall(glue)
    unused = {variable for variable, export in taken if not named & {variable, export}}
    kept = b",".join(each for each in declared.split(b",") if each not in unused)
    glue = _ASSIGNED.sub(lambda found: b"" if found[1] in unused else found[0], glue)
    named |= {export for variable, export in taken if variable not in unused}
    return glue.replace(declared, kept), with_exports(wasm, named)


def pyodide_files() -> dict[str, bytes]:
    def pack(folder: Path) -> None:
        stock = node_modules() / "pyodide"
        loader = (stock / LOADER).read_bytes()
        glue, wasm = _without_unused_exports(
            loader,
            with_cuts((stock / GLUE).read_bytes(), _NO_LINKING),
            (stock / "pyodide.asm.wasm").read_bytes(),
        )
        # A quarter smaller than a host's gzip, and unpacked as it arrives.
        options = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}
        packed = lzma.compress(wasm, check=lzma.CHECK_CRC32, filters=[options])
        for name, content in ((LOADER, loader), (GLUE, glue), (WASM, packed)):
            (folder / name).write_bytes(content)

    here = Path(__file__)
    folder = cached("pyodide", [LOCK, here, here.with_name("wasm_exports.py")], pack)
    return {name: (folder / name).read_bytes() for name in (LOADER, GLUE, WASM)}
