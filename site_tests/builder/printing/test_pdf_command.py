"""pdf and build --pdf, from a shell."""

import re
import runpy
import sys
from pathlib import Path

import pypdfium2
import pytest

from hexmark_site.site.building import PDF_LIBRARIES
from support.books import write_book
from support.commands import hexmark
from support.printed import HOME

ROOT = Path(__file__).parents[3]
BOOK = HOME | {f"{n}.md": f"# Part {n}\n\nWords{n}z" for n in range(1, 4)}


def test_the_file_is_named_after_the_book_and_is_the_same_each_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = write_book(tmp_path / "book", BOOK)
    assert "Set 7 pages into marsh.pdf" in hexmark("pdf", "--content", content).out
    hexmark("pdf", "--content", content, "--output", "again/b.pdf")
    assert Path("marsh.pdf").read_bytes() == Path("again/b.pdf").read_bytes()


def test_a_booklet_s_pages_are_in_the_order_that_folds(tmp_path):
    content, output = write_book(tmp_path / "book", BOOK), tmp_path / "b.pdf"
    assert hexmark("pdf", "--content", content, "--output", output, "--booklet").status == 0
    sides = []
    for page in pypdfium2.PdfDocument(output):
        half, text = page.get_width() / 2, page.get_textpage()
        assert round(page.get_width() * 25.4 / 72) == 296
        sides.append([text.get_text_bounded(x, 0, x + half, 45).strip() for x in (0, half)])
    # The cover and its back have no number, and the eighth page is blank.
    assert sides == [["", ""], ["", "7"], ["6", "3"], ["4", "5"]]


@pytest.mark.parametrize(
    ("options", "refusal"),
    [(("--output", "book.md"), "ends in .pdf"), (("--base-url", "/rules/"), "must be whole")],
)
def test_a_slip_is_refused_in_one_line(tmp_path, options, refusal):
    ran = hexmark("pdf", "--content", write_book(tmp_path, BOOK), *options)
    assert (ran.status, refusal in ran.err, ran.err.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("command", [["pdf"], ["build", "--pdf"]])
def test_without_typst_it_says_how_to_install_it(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "typst", None)
    ran = hexmark(*command, "--content", write_book(tmp_path / "book", BOOK))
    assert ran.status == 2
    assert ran.err.startswith("A PDF needs Typst. To install it: ")
    assert sys.executable in ran.err
    (typst,) = re.findall('"typst>[^"]*"', (ROOT / "pyproject.toml").read_text("utf-8"))
    assert typst in ran.err
    assert PDF_LIBRARIES in (ROOT / "content/guide/printing.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "extras"), [(["pdf"], "[pdf]"), (["--pdf"], "[pdf]"), (["build"], "")]
)
def test_build_py_installs_typst_only_for_a_pdf(monkeypatch, arguments, extras):
    main = runpy.run_path(str(ROOT / "build.py"))["main"]
    monkeypatch.setitem(main.__globals__, "install", sys.exit)
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    assert stopped.value.code == extras


@pytest.mark.long
def test_a_site_links_to_its_pdf_and_keeps_it_out_of_the_offline_copy(tmp_path):
    content, output = write_book(tmp_path / "book", BOOK), tmp_path / "output"
    assert hexmark("build", "--content", content, "--output", output, "--pdf").status == 0
    assert len(pypdfium2.PdfDocument(output / "marsh.pdf")) == 7
    assert 'href="../marsh.pdf"' in (output / "1" / "index.html").read_text("utf-8")
    listings = (output / "sw.js", *output.rglob("*.json"))
    assert not any(b"marsh.pdf" in each.read_bytes() for each in listings)


def test_the_guide_s_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(write_book(tmp_path, {f"content/{name}": e for name, e in BOOK.items()}))
    guide = (ROOT / "content/guide/printing.md").read_text("utf-8")
    for command in re.findall(r"^\$ hexmark (pdf.*)", guide, re.MULTILINE):
        assert hexmark(*command.split()).status == 0
    assert len([*tmp_path.glob("*.pdf")]) == 3
