"""Our own book is all there on paper, and its page numbers are true."""

import re
from html import unescape

import pytest

from hexmark_site.checks.checked_book import check_book
from hexmark_site.markdown.trees import HEADINGS
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.printing.pdf import set_pdf
from support.printed import Printed

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def checked():
    return check_book(OWN_CONTENT)


@pytest.fixture(scope="module", params=["a5", "a4"])
def pdf(checked, request):
    edition = set_pdf(checked, request.param, "https://example.org/", strict=True)
    return Printed(edition, request.param)


def test_every_heading_and_cell_is_there_and_within_the_margins(checked, pdf):
    pages = [page for page in checked.pages if not page.source.made]
    nodes = [e for page in pages for e in page.tree.iter() if e.tag in (*HEADINGS, "td", "th")]
    kept = [each for each in nodes if each.get("class") != "chance"]
    # A link's page number comes between one run of words and the next.
    runs = {unescape(run) for node in kept for run in node.itertext()}
    assert len(runs) > 2000
    assert [each for each in runs if each not in pdf] == []
    assert pdf.overruns() == []


def test_each_page_number_is_where_its_link_leads(pdf):
    links = [link for number in range(1, len(pdf.pages) + 1) for link in pdf.links(number)]
    cited = [(re.search(r"p\.[\s.]*(\d+)", words), page) for words, page in links]
    cited = [(int(found[1]), page) for found, page in cited if found]
    assert len(cited) > 150
    assert [each for each in cited if each[0] != each[1]] == []


def test_each_bookmark_is_on_the_page_of_its_heading(pdf):
    marks = pdf.bookmarks()
    assert len(marks) > 150
    assert [mark for mark in marks if mark[2] not in pdf.pages_with(mark[1])] == []
