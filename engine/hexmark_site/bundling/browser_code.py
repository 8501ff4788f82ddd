"""Bundles the scripts and styles with esbuild."""

import re
from functools import cache
from pathlib import Path

from hexmark.base.codec import to_json
from hexmark.base.features import features
from hexmark.base.language import IN_CONTEXT, spoken
from hexmark.host.catalogue import Catalogue
from hexmark_site.bundling.assets import Assets
from hexmark_site.bundling.node import LOCK, SCRIPTS, node_modules, progress, run_script
from hexmark_site.caching import cached
from hexmark_site.features import shipped, styles_of
from hexmark_site.paths import STATIC

FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2"
_SHOW_BLOCKS = ("blocks", "maps", "atlas", "workshop")
_ESCAPE = re.compile(r"\\u[0-9A-F]{4}|\\x[0-9A-F]{2}")


@cache
def bundles() -> Path:
    styles = [path for feature in features() for path in styles_of(feature)]

    def bundle(folder: Path) -> None:
        node_modules()
        progress("Bundling scripts and styles…")
        run_script(SCRIPTS / "bundle.mjs", STATIC, folder, *styles)

    sources = sorted((*STATIC.rglob("[!.]*.js"), *STATIC.rglob("[!.]*.css")))
    return cached("bundle", [LOCK, SCRIPTS / "bundle.mjs", *sources, *styles], bundle)


def _with_its_words(script: bytes) -> bytes:
    """For words.js, the translation of each string that this script holds."""
    if not (language := spoken()).words:
        return script
    text = _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), script.decode())
    words = {
        key: forms
        for key, forms in language.words.items()
        if any(f"{quote}{key.rpartition(IN_CONTEXT)[2]}{quote}" in text for quote in "\"'`")
    }
    given = to_json({"code": language.code, "words": words, "plurals": language.plurals})
    return f"globalThis.hexmarkLanguage={given};".encode() + script


def add_browser_code(
    assets: Assets, catalogue: Catalogue | None = None, more_styles: str = ""
) -> None:
    for name in ("early.js", "app.js", "worker.js", "players.js"):
        assets.add(name, _with_its_words((bundles() / name).read_bytes()))
    assets.add("display.woff2", (node_modules() / FONT).read_bytes())
    font = assets.paths["display.woff2"].removeprefix("assets/")
    whole = shipped(catalogue or Catalogue())
    lean = [each for each in whole if each.name not in _SHOW_BLOCKS]
    for name, folders in (("site.css", whole), ("lean.css", lean)):
        own = [f"features/{each.name}-{path.name}" for each in folders for path in styles_of(each)]
        styles = b"".join((bundles() / e).read_bytes() for e in ("base.css", *own, "print.css"))
        assets.add(name, styles.replace(b"display.woff2", font.encode()) + more_styles.encode())


def lean_tools() -> list[str]:
    """Those whose pages can start on lean.css. See styles.js."""
    showing = (*_SHOW_BLOCKS, "screen")
    return [tool for each in features() if each.name not in showing for tool in each.tools]
