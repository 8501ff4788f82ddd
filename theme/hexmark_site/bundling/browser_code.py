"""Bundles the scripts and styles with esbuild."""

from functools import cache
from pathlib import Path

from hexmark_site.bundling.assets import Assets, cached
from hexmark_site.bundling.node import LOCK, SCRIPTS, node_modules, progress, run_script
from hexmark_site.paths import STATIC

_FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2"


@cache
def bundles() -> Path:
    def bundle(folder: Path) -> None:
        node_modules()
        progress("Bundling scripts and styles…")
        run_script(SCRIPTS / "bundle.mjs", STATIC, folder)

    sources = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return cached("bundle", [LOCK, SCRIPTS / "bundle.mjs", *sources], bundle)


def add_browser_code(assets: Assets) -> None:
    for name in ("early.js", "app.js", "worker.js"):
        assets.add(name, (bundles() / name).read_bytes())
    assets.add("display.woff2", (node_modules() / _FONT).read_bytes())
    font = assets.paths["display.woff2"].removeprefix("assets/")
    assets.add(
        "site.css", (bundles() / "site.css").read_bytes().replace(b"display.woff2", font.encode())
    )
