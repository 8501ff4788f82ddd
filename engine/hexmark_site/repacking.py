"""Packs the running Hexmark as a wheel, so that a GM's site depends on no other repository."""

import base64
import hashlib
import re
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import hexmark
from hexmark_site.paths import OWN_CONTENT, PACKAGE, STARTER, STATIC, TEMPLATES, THEME

_WHEEL = "Wheel-Version: 1.0\nGenerator: hexmark\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def _files(prefix: str, folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        litter = any(part == "__pycache__" or part.startswith(".") for part in inside.parts)
        if path.is_file() and not litter:
            yield f"{prefix}/{inside.as_posix()}", path.read_bytes()


def write_wheel(folder: Path) -> Path:
    installed = distribution("hexmark")
    info, bundled = f"hexmark-{installed.version}.dist-info", "hexmark_site/bundled"
    files = {
        **dict(_files("hexmark", Path(hexmark.__path__[0]))),
        **dict(_files("hexmark_site", PACKAGE)),
        **dict(_files(f"{bundled}/content", OWN_CONTENT)),
        **dict(_files(f"{bundled}/theme/templates", TEMPLATES)),
        **dict(_files(f"{bundled}/theme/static", STATIC)),
        **{
            f"{bundled}/theme/{path.name}": path.read_bytes()
            for path in THEME.glob("package*.json")
        },
        f"{info}/WHEEL": _WHEEL.encode(),
    }
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/METADATA"] = _pinned(files[f"{info}/METADATA"].decode()).encode()
    record = [f"{name},sha256={_hash(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join((*record, f"{info}/RECORD,,\n")).encode()

    wheel = folder / f"hexmark-{installed.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel


def _pinned(metadata: str) -> str:
    """Requiring one tested version of every library, so that a site builds next year as today."""
    head, _, description = metadata.partition("\n\n")
    pins = re.findall(r"^\w\S+", (STARTER / "requirements.txt").read_text("utf-8"), re.MULTILINE)
    fields = [
        line for line in head.splitlines() if not re.match("Requires-Dist|Provides-Extra", line)
    ]
    return "\n".join([*fields, *(f"Requires-Dist: {pin}" for pin in pins), "", description])


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
