"""Copies of a built site with some assets changed, whose offline copy still works."""

import gzip
import shutil

from hexmark_site.bundling.assets import Assets
from hexmark_site.bundling.offline import service_worker
from hexmark_site.output import MARKER, files_in


def asset(output, stem):
    """By the start of a hashed name, or by the whole name of one of Pyodide's files."""
    found = (*output.glob(f"assets/{stem}-*"), *output.glob(f"assets/*/{stem}"))
    return next(path for path in found if path.is_file())


def altered(built, folder, changes):
    shutil.copytree(built, folder)
    for stem, content in changes.items():
        asset(folder, stem).write_bytes(content)
    if "engine" in changes:
        # The new one has no holes to fill.
        for chapter in folder.glob("assets/chapter-*"):
            chapter.write_bytes(gzip.compress(bytes(4)))
    files = {name: each for name, each in files_in(folder).items() if name not in ("sw.js", MARKER)}
    assets = Assets({name: each for name, each in files.items() if name.startswith("assets/")})
    (folder / "sw.js").write_bytes(service_worker(files, assets))
    return folder
