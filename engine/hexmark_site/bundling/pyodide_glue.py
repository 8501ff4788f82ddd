"""Cuts from Pyodide's JavaScript what every start would spend on libraries that we never load."""

GLUE = "pyodide.asm.mjs"

_CUTS = {
    # An address for each of CPython's 8,500 symbols, for a compiled extension to link to.
    b"updateGOT(origExports);": b"",
    b"updateTableMap(0,wasmTable.length)": b"",
    # A wasm module compiled for each of OpenGL's 270 functions.
    b"of Object.entries(GOT)){": (
        b'of Object.entries(GOT)){if(symName.startsWith("emscripten_gl"))entry.value=0;'
    ),
}


def without_dynamic_linking(glue: bytes) -> bytes:
    for old, new in _CUTS.items():
        assert glue.count(old) == 1, f"This Pyodide has changed: look again at {old!r}."
        glue = glue.replace(old, new)
    return glue
