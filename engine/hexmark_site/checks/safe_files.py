"""Takes out of a file what its author would not mean to publish, or to let run on the site."""

import re
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from hexmark.base.errors import Refusal
from hexmark.tables.importers.decoding import decode
from hexmark_site.caching import cached, digest

_PHOTOGRAPHS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".avif", ".tif", ".tiff")
_FROM_CAMERAS = (".heic", ".heif", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".jxl")
_DOCUMENTS_IN_XML = (".svg", ".xhtml", ".xht", ".xml", ".xsl", ".xslt", ".rss", ".atom")
# What Pillow reports of a picture that says nothing of where, when or by whom it was taken.
_HARMLESS = (
    *("jfif", "dpi", "gamma", "srgb", "icc", "adobe", "progress", "transparency", "loop"),
    *("interlace", "chromaticity", "aspect", "background", "duration", "timestamp"),
)
_CAMERA_DATA = re.compile(rb"(?i:exif|xmp)|^(?:II\*|MM\0\*)")
_ORIENTATION = 0x0112
_NO_SCRIPTS = (
    '<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    "content=\"script-src 'none'; object-src 'none'; base-uri 'none'\">"
)
_DOCTYPE = re.compile(r"\s*+<!doctype[^<>]*+>|", re.IGNORECASE)
_RUNS = ("script", "iframe", "object", "embed", "handler")
_SCRIPT_ADDRESS = re.compile(r"(?:^|;)(?:javascript:|data:(?!image/(?:png|jpe?g|gif|webp)|font/))")

ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def safe_to_publish(path: Path) -> bytes:
    """A refusal's reason can follow the word "as"."""
    content, kind = path.read_bytes(), path.suffix.lower()
    if kind in _FROM_CAMERAS:
        raise Refusal("its location and camera data cannot be removed. Save it as a JPEG")
    if kind in _PHOTOGRAPHS:
        return _photograph(content)
    if kind in (".html", ".htm", ".shtml"):
        return _without_running_scripts(content)
    return _without_scripts(content) if kind in _DOCUMENTS_IN_XML else content


def _photograph(content: bytes) -> bytes:
    """Reading one takes long enough that the outcome is kept for the next build."""
    from PIL import __version__ as pillow

    def make(folder: Path) -> None:
        if (plain := _without_camera_data(content)) != content:
            (folder / "plain").write_bytes(plain)

    plain = cached("photograph", [Path(__file__), pillow, digest(content)], make) / "plain"
    return plain.read_bytes() if plain.exists() else content


def _without_camera_data(content: bytes) -> bytes:
    from PIL import Image, JpegImagePlugin

    try:
        with Image.open(BytesIO(content)) as picture:
            exif = picture.getexif()
            if not exif and all(str(name).startswith(_HARMLESS) for name in picture.info):
                return content
            kept, saved = Image.Exif(), BytesIO()
            kept.update({tag: exif[tag] for tag in exif if tag == _ORIENTATION})
            options: dict[str, Any] = {
                "quality": 95,
                "save_all": getattr(picture, "is_animated", 0),
            }
            if isinstance(picture, JpegImagePlugin.JpegImageFile):
                # With the tables that it was made with, it loses next to nothing.
                sampling = JpegImagePlugin.get_sampling(picture)
                options = {
                    "format": "JPEG",
                    "qtables": picture.quantization,
                    "subsampling": sampling,
                }
            plain = picture if options.get("save_all") else picture.copy()
            plain.info = {n: v for n, v in picture.info.items() if str(n).startswith(_HARMLESS)}
            profile = picture.info.get("icc_profile")
            plain.save(
                saved, **{"format": picture.format, **options}, exif=kept, icc_profile=profile
            )
            return saved.getvalue()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        if _CAMERA_DATA.search(content):
            raise Refusal("its camera data cannot be removed. Save it afresh") from None
        return content


def _without_running_scripts(content: bytes) -> bytes:
    """A policy that comes first holds for the whole page, and nothing later can loosen it."""
    try:
        text = decode(content)
    except Refusal:
        raise Refusal("it cannot be read as text. Save it afresh") from None
    return _DOCTYPE.sub(lambda doctype: doctype[0] + _NO_SCRIPTS, text, count=1).encode()


def _without_scripts(content: bytes) -> bytes:
    """Opened by itself, a drawing is a page of the site."""
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise Refusal("it is not sound XML, so it cannot be checked. Save it afresh") from None
    changed = any(each in content for each in (b"<?xml-stylesheet", b"\0"))
    for node in root.iter():
        running = [name for name, value in node.items() if _runs(name, value)]
        if node.tag.rpartition("}")[2].lower() in _RUNS:
            node.clear()
            changed = True
        elif running:
            node.attrib = {name: value for name, value in node.items() if name not in running}
            changed = True
    return bytes(ElementTree.tostring(root, "utf-8")) if changed else content


def _runs(name: str, value: str) -> bool:
    address = re.sub(r"[\x00-\x20]", "", value.lower())
    return name.lower().startswith("on") or bool(_SCRIPT_ADDRESS.search(address))
