"""Sizes, and a book ten times as long as ours."""

import gzip
import re

from hexmark_site.bundling.node import node_modules
from hexmark_site.output import files_in
from hexmark_site.paths import OWN_CONTENT

_STOCK = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def _gzipped(content):
    return len(gzip.compress(content, 6))


def gzipped_total(built, paths):
    files = (built / path for path in paths)
    return sum(
        _gzipped((each / "index.html" if each.is_dir() else each).read_bytes()) for each in files
    )


def sizes(built):
    """Gzipped bytes: the whole site, our runtime, stock Pyodide, and the heaviest rule page."""
    size = {name: _gzipped(content) for name, content in files_in(built).items()}

    def total(pattern):
        return sum(each for name, each in size.items() if re.match(pattern, name))

    pages = [
        each
        for name, each in size.items()
        if name.endswith(".html") and not name.startswith("tools/")
    ]
    return {
        "site": sum(size.values()),
        "runtime": total("assets/(pyodide|library|engine|chapter|worker)"),
        "stock": sum(_gzipped((node_modules() / "pyodide" / name).read_bytes()) for name in _STOCK),
        "page": max(pages) + total(r"assets/(app|early|site|display|icon-\w+\.svg)"),
    }


def tenfold(content):
    for copy in range(9):
        for page in OWN_CONTENT.rglob("*.md"):
            text = page.read_text(encoding="utf-8")
            text = re.sub(r"<!-- table: (\S+)", rf"<!-- table: twin-\1-{copy}", text)
            text = re.sub(r"^(/// rul\w+ \| )[A-Z]\S* ", r"\1", text, flags=re.M)
            text = re.sub(
                r"^(/// (?:generator|calculator|tracker|sheet|move|map|collection) .*)(\n +id:.*)?",
                rf"\1 {copy}",
                text,
                flags=re.M,
            )
            twin = content / page.relative_to(OWN_CONTENT)
            twin.with_stem(f"{page.stem}-{copy}").write_text(
                re.sub(r"\]\(#", f"]({page.name}#", text), "utf-8"
            )
    return content
