"""Only the files in use are published, with nothing in them that should not be."""

from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from support.books import checked_book, html_at

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
ORIENTATION, CAMERA, PLACE = 0x0112, 0x0110, 0x8825


def test_files_are_published_through_pages_stylesheets_and_handouts_or_for_the_host(tmp_path):
    files = {
        "index.md": "---\nstylesheet: css/a.css\n---\n![](_media/a.svg) [Note](note.html)",
        "css/a.css": '@import "b.css"; /* url(../old.svg) */',
        "css/b.css": "h1 { background: url( ../my%20b.svg?1 ) }",
        "note.html": "<img src='c.svg'><img src=_gm/d.svg>",
        **dict.fromkeys(("_media/a.svg", "my b.svg", "c.svg", "_gm/d.svg", "old.svg"), SVG),
        **dict.fromkeys(("CNAME", "_headers", "_redirects", "robots.txt", "notes.txt"), "a"),
    }
    checked = checked_book(tmp_path, files)
    assert [*checked.withheld] == ["_gm/d.svg", "notes.txt", "old.svg"]
    assert len(checked.files) == len(files) - 4


def test_a_link_to_a_file_outside_the_book_is_not_followed(tmp_path):
    book = tmp_path / "book"
    book.mkdir()
    (tmp_path / "diary.md").write_text("SECRET")
    for name, target in {"a.md": "../diary.md", "b.txt": "../diary.md", "up": ".."}.items():
        (book / name).symlink_to(target)
    (book / "c.md").symlink_to("_plot.md")
    links = "[b](b.txt) [c](../diary.md) [d](up/diary.md)"
    checked = checked_book(book, {"index.md": links, "_plot.md": "SECRET"})
    assert ([*checked.withheld], checked.files) == (["_plot.md", "a.md", "b.txt", "c.md", "up"], {})
    assert html_at(checked, "") == "<p>b c d</p>"


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "avif"])
def test_a_photograph_keeps_its_look_and_loses_its_place_and_camera(tmp_path, kind):
    exif, saved, words = Image.Exif(), BytesIO(), PngImagePlugin.PngInfo()
    exif.update({ORIENTATION: 6, CAMERA: "SECRET camera"})
    exif.get_ifd(PLACE)[2] = (51.0, 30.0, 7.0)
    words.add_text("Author", "SECRET")
    more = {"xmp": b"<x>SECRET</x>", "comment": "SECRET", "pnginfo": words}
    Image.new("RGB", (40, 20), "teal").save(saved, kind, exif=exif, **more)
    assert b"SECRET" in saved.getvalue()
    files = {"index.md": f"![](a.{kind})", f"a.{kind}": saved.getvalue()}
    published = checked_book(tmp_path, files).files[f"a.{kind}"]
    picture = Image.open(BytesIO(published))
    assert b"SECRET" not in published and dict(picture.getexif()) == {ORIENTATION: 6}
    assert picture.size == (40, 20)
    assert picture.convert("RGB").getpixel((5, 5)) == pytest.approx((0, 128, 128), abs=4)


def test_a_picture_with_nothing_to_hide_is_published_as_it_is(tmp_path):
    Image.new("RGB", (4, 4)).save(saved := BytesIO(), "jpeg")
    files = {"a.jpg": saved.getvalue(), "b.svg": SVG.encode()}
    assert checked_book(tmp_path, {"index.md": "![](a.jpg) ![](b.svg)", **files}).files == files


@pytest.mark.parametrize("name", ["a.heic", "a.jpg", "a.svg"])
def test_a_picture_that_cannot_be_checked_is_withheld(tmp_path, name):
    checked = checked_book(tmp_path, {"index.md": f"![Map]({name})", name: "<svg><script>Exif"})
    assert ([*checked.withheld], len(checked.warnings)) == ([name], 1)
    assert html_at(checked, "") == "<p>Map</p>"


def test_a_drawing_loses_whatever_would_run(tmp_path):
    drawing = SVG.replace(
        "/>", ' onload="go()"><script>go()</script><a href=" java&#9;script:go()">'
    )
    files = {"index.md": "![](a.svg)", "a.svg": f'{drawing}<circle r="5"/></a></svg>'}
    published = checked_book(tmp_path, files).files["a.svg"]
    assert b"go()" not in published and b'<circle r="5"' in published
