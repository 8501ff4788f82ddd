"""A phone is sent light pictures, and the detail is still there to zoom into."""

import json
import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from hexmark.base.errors import Faults
from hexmark_site.bundling import offline
from hexmark_site.bundling.lighter_pictures import lighten_pictures
from hexmark_site.output import files_in
from hexmark_site.site.building import build
from support.books import checked_book, html_at, write_book
from support.pictures import photograph, picture
from support.player import Player


def noise(mode, size, kind="png", **options):
    content, saved = Random(1).randbytes(4 * size[0] * size[1]), BytesIO()
    Image.frombytes(mode, size, content).save(saved, kind, **options)
    return saved.getvalue()


def lightened(folder, files):
    checked = checked_book(folder, files)
    copies = lighten_pictures(checked.pages, checked.files)
    return checked, {name: Image.open(BytesIO(each)) for name, each in copies.items()}


def test_a_photograph_s_copy_is_upright_and_says_nothing_of_its_camera(tmp_path):
    page = '![A mill](../my%20mill.jpg) <img src="../my%20mill.jpg" width="300">'
    files = {"index.md": "# Home", "a/b.md": page, "my mill.jpg": photograph((2800, 2100))}
    checked, copies = lightened(tmp_path, files)
    small = copies["assets/small/my mill.jpg.webp"]
    assert small.size == (1400, 1867)
    assert small.getpixel((1390, 10)) == pytest.approx((255, 0, 0), abs=12)
    assert not small.getexif() and not {"exif", "xmp"} & {*small.info}
    first, second = (
        dict(re.findall(r'([\w-]+)="(.*?)"', each))
        for each in html_at(checked, "a/b/").split("<img")[1:]
    )
    assert first == {
        "alt": "A mill",
        "src": "../../assets/small/my%20mill.jpg.webp",
        "data-detail": "../../my%20mill.jpg",
        "width": "2100",
        "height": "2800",
    }
    assert (second["width"], second["height"]) == ("300", "400")


def test_a_light_or_moving_or_unsound_picture_is_left_alone(tmp_path):
    frames = {"save_all": True, "append_images": [Image.new("L", (600, 600))]}
    files = {
        "a.png": picture((300, 200), "png"),
        "b.gif": noise("L", (600, 600), "gif", **frames),
        "c.png": noise("RGB", (400, 400))[:-9000],
    }
    page = " ".join(f"![]({name})" for name in files)
    checked, copies = lightened(tmp_path, {"index.md": page, **files})
    assert (copies, checked.files) == ({}, files)


@pytest.mark.parametrize(
    ("mode", "kind", "made"),
    [("RGBA", "png", "RGBA"), ("I;16", "png", "RGB"), ("CMYK", "jpeg", "RGB")],
)
def test_a_copy_keeps_its_shades_and_what_is_clear(tmp_path, mode, kind, made):
    files = {"index.md": f"![](a.{kind})", f"a.{kind}": noise(mode, (500, 500), kind, quality=99)}
    (copy,) = lightened(tmp_path, files)[1].values()
    assert copy.mode == made
    assert 50 < copy.convert("L").resize((1, 1)).getpixel((0, 0)) < 150


def test_a_rebuild_opens_no_picture(tmp_path, monkeypatch):
    files = {"index.md": "![](a.jpg)", "a.jpg": photograph((2800, 2100))}
    first = checked_book(tmp_path, files)
    copies = lighten_pictures(first.pages, first.files)
    monkeypatch.delattr(Image, "open")
    again = checked_book(tmp_path, files)
    assert (again.files, lighten_pictures(again.pages, again.files)) == (first.files, copies)


def test_the_offline_copy_has_a_poster_s_large_copy_and_warns_when_heavy(tmp_path, monkeypatch):
    poster = picture((6000, 3000))
    page = "![](a.jpg) [Song](b.ogg)\n\n/// map | Fen\n    picture: a.jpg\n    hexes: 2 x 2\n///"
    files = {"index.md": page, "a.jpg": poster, "b.ogg": bytes(3_000_000)}
    book, output = write_book(tmp_path / "book", files), tmp_path / "output"
    checked = build(book, output)
    assert checked.warnings == []
    assert 'data-picture="assets/large/a.jpg.webp"' in Player(checked.book).html("run/fen")
    site = files_in(output)
    assert site["a.jpg"] == poster
    assert Image.open(BytesIO(site["assets/large/a.jpg.webp"])).size == (5793, 2896)
    assert b'data-detail="./assets/large/a.jpg.webp"' in site["index.html"]
    assert b'href="./a.jpg"' not in site["index.html"]
    listing = json.loads(site["sw.js"].split(b";\n")[0].removeprefix(b"self.BUILD="))
    kept = [name for name, *_ in listing["files"] if "a.jpg" in name]
    assert kept == ["./assets/large/a.jpg.webp", "./assets/small/a.jpg.webp"]

    monkeypatch.setattr(offline, "PHONE_MEGABYTES", 1)
    (warning,) = build(book, output).warnings
    assert re.search(r"more than 1\. .*: b\.ogg \(3\.0 MB\), a\.jpg \(", warning.cause)
    with pytest.raises(Faults, match="The offline copy is"):
        build(book, output, strict=True)
