"""The service worker with its list of files, and the web app's manifest."""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from hexmark.base.codec import from_json, to_json
from hexmark_site.bundling.assets import Assets
from hexmark_site.bundling.browser_code import bundles
from hexmark_site.bundling.lighter_pictures import LARGE, original_of
from hexmark_site.caching import cached, digest, hashed
from hexmark_site.work.steps import for_each

# What pages leave unsaid, so that an edit to one page changes no other. See `Build` in site.js.
BUILD_FILE = "hexmark.json"
EDITIONS_PACK = "editions.json"
PHONE_MEGABYTES = 50

# The editions are in their pack, and the rest is for robots.
_ONLINE_ONLY = re.compile(r"editions/.*|sitemap\.xml|assets/preview-\w+\.png")
# Hosts read these and do not serve them, and one file that cannot be fetched stops the whole copy.
_FOR_THE_HOST = re.compile(
    r"CNAME|_headers|_redirects|_routes\.json|_worker\.js(/.*)?|_config\.yml|netlify\.toml"
    r"|(vercel|firebase|staticwebapp\.config)\.json|(.*/)?(web\.config|\..*)",
    re.IGNORECASE,
)
_SLOW_TO_COMPRESS = 500_000


def _kept_offline(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """An oversized picture's large copy stands in for it."""
    return {
        name: content
        for name, content in sorted(files.items())
        if not (_ONLINE_ONLY.fullmatch(name) or _FOR_THE_HOST.fullmatch(name))
        and LARGE.address(name) not in files
    }


def too_heavy(files: Mapping[str, bytes], edition: str = "") -> str:
    """What to tell the author of a built site, if it is more than a phone should hold.

    The print `edition` is no part of the offline copy.
    """
    if (megabytes := from_json(files[BUILD_FILE])["download"]) <= PHONE_MEGABYTES:
        return ""
    kept = _kept_offline(files)
    weights = Counter[str]()
    for name, content in kept.items():
        if name != edition and not (name := original_of(name)).startswith("assets/"):
            weights[name] += len(content)
    named = ", ".join(f"{name} ({size / 1e6:.1f} MB)" for name, size in weights.most_common(3))
    return (
        f"The offline copy is {megabytes} MB, and a phone should not be asked to hold more than "
        f"{PHONE_MEGABYTES}. Shrink the largest files, or link to them on another host: {named}."
    )


def service_worker(files: Mapping[str, bytes], assets: Assets) -> bytes:
    """Lists the files of the offline copy, as `Listing` in stored-build.js describes."""
    listed = [
        [
            # Some hosts redirect index.html, and a redirected response cannot answer a navigation.
            "./"
            + quote(
                name.removesuffix("index.html") if f"/{name}".endswith("/index.html") else name
            ),
            base64.b64encode(hashed(content).fingerprinted).decode(),
            len(content),
            int(name in assets.files),
        ]
        for name, content in _kept_offline(files).items()
    ]
    build = from_json(files.get(BUILD_FILE, b"{}"))
    editions = build.get("assets", {}).get(EDITIONS_PACK, "")
    listing = {"version": build.get("version", ""), "editions": editions, "files": listed}
    return f"self.BUILD={to_json(listing)};\n".encode() + (bundles() / "sw.js").read_bytes()


def download_megabytes(files: Mapping[str, bytes]) -> float:
    """What the offline copy costs from a host that compresses it, as GitHub Pages does."""
    contents = [*zip(_kept_offline(files).values())]
    return round(sum(for_each("Weighing the offline copy", _compressed_size, contents)) / 1e6, 1)


def _compressed_size(content: bytes) -> int:
    if len(content) < _SLOW_TO_COMPRESS:
        return len(zlib.compress(content))

    def measure(folder: Path) -> None:
        (folder / "size").write_text(str(len(zlib.compress(content))))

    return int((cached("size", [digest(content)], measure) / "size").read_text())


def web_manifest(name: str, summary: str, assets: Assets, language: str, paper: str) -> bytes:
    icons = [
        {
            "src": assets.paths.get(f"{stem}-{size}.png", assets.paths[f"icon-{size}.png"]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for stem, purpose in (("icon", "any"), ("maskable", "maskable"))
    ]
    manifest = {
        "name": name,
        "short_name": name,
        "description": summary,
        "lang": language,
        "start_url": "./?resume",
        "scope": "./",
        "display": "standalone",
        "background_color": paper,
        "theme_color": paper,
        "icons": icons,
    }
    return to_json(manifest).encode()
