"""Bundles the scripts and styles with esbuild."""

from functools import cache
from pathlib import Path

from hexmark.tools.catalogue import Catalogue
from hexmark_site.bundling.assets import Assets, cached
from hexmark_site.bundling.chapters import is_shipped
from hexmark_site.bundling.node import LOCK, SCRIPTS, node_modules, progress, run_script
from hexmark_site.paths import STATIC

FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2"


@cache
def bundles() -> Path:
    def bundle(folder: Path) -> None:
        node_modules()
        progress("Bundling scripts and styles…")
        run_script(SCRIPTS / "bundle.mjs", STATIC, folder)

    sources = sorted((*STATIC.rglob("[!.]*.js"), *STATIC.rglob("[!.]*.css")))
    return cached("bundle", [LOCK, SCRIPTS / "bundle.mjs", *sources], bundle)


def add_browser_code(
    assets: Assets, catalogue: Catalogue | None = None, more_styles: str = ""
) -> None:
    for name in ("early.js", "app.js", "worker.js", "players.js"):
        assets.add(name, (bundles() / name).read_bytes())
    assets.add("display.woff2", (node_modules() / FONT).read_bytes())
    font = assets.paths["display.woff2"].removeprefix("assets/")
    sheets = [
        path
        for path in sorted((bundles() / "tools").iterdir())
        if is_shipped(path.name, catalogue or Catalogue())
    ]
    styles = b"".join(
        path.read_bytes() for path in (bundles() / "base.css", *sheets, bundles() / "print.css")
    )
    assets.add("site.css", styles.replace(b"display.woff2", font.encode()) + more_styles.encode())
