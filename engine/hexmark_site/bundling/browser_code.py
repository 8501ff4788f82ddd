"""Bundles the scripts and styles with esbuild."""

from functools import cache
from pathlib import Path

from hexmark.base.features import features
from hexmark.host.catalogue import Catalogue
from hexmark_site.bundling.assets import Assets, cached
from hexmark_site.bundling.node import LOCK, SCRIPTS, node_modules, progress, run_script
from hexmark_site.features import shipped, styles_of
from hexmark_site.paths import STATIC

FONT = "@fontsource/young-serif/files/young-serif-latin-400-normal.woff2"


@cache
def bundles() -> Path:
    styles = [path for feature in features() for path in styles_of(feature)]

    def bundle(folder: Path) -> None:
        node_modules()
        progress("Bundling scripts and styles…")
        run_script(SCRIPTS / "bundle.mjs", STATIC, folder, *styles)

    sources = sorted((*STATIC.rglob("[!.]*.js"), *STATIC.rglob("[!.]*.css")))
    return cached("bundle", [LOCK, SCRIPTS / "bundle.mjs", *sources, *styles], bundle)


def add_browser_code(
    assets: Assets, catalogue: Catalogue | None = None, more_styles: str = ""
) -> None:
    for name in ("early.js", "app.js", "worker.js", "players.js"):
        assets.add(name, (bundles() / name).read_bytes())
    assets.add("display.woff2", (node_modules() / FONT).read_bytes())
    font = assets.paths["display.woff2"].removeprefix("assets/")
    sheets = [
        bundles() / "features" / f"{feature.name}-{path.name}"
        for feature in shipped(catalogue or Catalogue())
        for path in styles_of(feature)
    ]
    styles = b"".join(
        path.read_bytes() for path in (bundles() / "base.css", *sheets, bundles() / "print.css")
    )
    assets.add("site.css", styles.replace(b"display.woff2", font.encode()) + more_styles.encode())
