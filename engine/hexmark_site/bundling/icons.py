"""The installed app's icons and the link preview: of the book's logo, or else of a hexagon."""

from importlib.metadata import version
from pathlib import Path

from hexmark_site.bundling.assets import Assets
from hexmark_site.caching import cached, digest
from hexmark_site.look import logo as drawing
from hexmark_site.look.logo import Logo
from hexmark_site.look.settings import Look
from hexmark_site.paths import STATIC

SIZES = (180, 192, 512)

# Twice as tall as the home page shows it.
_LOGO_HEIGHT = 192
# The square that fits the circle which a phone may crop an icon to.
_UNCROPPED = 0.56


def add_icons(assets: Assets, look: Look | None = None) -> None:
    look = look or Look()
    hexagon = (STATIC / "icon.svg").read_bytes()
    hexagon = hexagon.replace(Look().accents()[0].encode(), look.accents()[0].encode())
    logo = look.logo or Logo(hexagon, is_svg=True)

    def draw(folder: Path) -> None:
        pictures = {f"icon-{size}": logo.centred(size, size, 0.76) for size in SIZES}
        pictures |= {f"maskable-{size}": logo.centred(size, size, _UNCROPPED) for size in SIZES[1:]}
        pictures["preview"] = logo.centred(1200, 630, 0.7)
        if look.logo:
            pictures |= {
                "logo": logo.fitted(_LOGO_HEIGHT),
                "favicon": logo.centred(64, 64, 1, None),
            }
        for name, png in pictures.items():
            (folder / f"{name}.png").write_bytes(png)

    recipe = (Path(__file__), Path(drawing.__file__), version("resvg-py"))
    inputs = (*recipe, digest(logo.content), bool(look.logo))
    for path in sorted(cached("icons", inputs, draw).iterdir()):
        assets.add(path.name, path.read_bytes())
    if not look.logo:
        assets.add("icon.svg", hexagon)
