"""The service worker with its list of files, and the web app's manifest."""

import base64
import hashlib
from collections.abc import Mapping
from urllib.parse import quote

from hexmark.core.codec import to_json
from hexmark_site.bundling.assets import Assets, digest
from hexmark_site.bundling.browser_code import bundles

# GitHub Pages reads this file and does not serve it.
_NOT_SERVED = ("CNAME",)


def service_worker(files: Mapping[str, bytes], assets: Assets) -> bytes:
    manifest = [
        {
            # Some hosts redirect index.html, and a redirected response cannot answer a navigation.
            "url": "./"
            + quote(
                name.removesuffix("index.html") if f"/{name}".endswith("/index.html") else name
            ),
            # A hashed name needs no revision, and so is taken from the browser's own cache.
            "revision": None if name in assets.files else digest(content),
            # Refuses a file of another build, which a host may serve for a while after a deploy.
            "integrity": "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode(),
            "size": len(content),
        }
        for name, content in sorted(files.items())
        if name not in _NOT_SERVED
    ]
    return f"self.FILES={to_json(manifest)};\n".encode() + (bundles() / "sw.js").read_bytes()


def web_manifest(name: str, summary: str, assets: Assets) -> bytes:
    icons = [
        {
            "src": assets.paths[f"icon-{size}.png"],
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": name,
        "short_name": name,
        "description": summary,
        "start_url": "./?resume",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f7f0df",
        "theme_color": "#f7f0df",
        "icons": icons,
    }
    return to_json(manifest).encode()
