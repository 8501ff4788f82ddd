"""Small books, written out for one test."""

import json
import re
from html import unescape
from pathlib import Path

from hexmark_site.checks.checked_book import check_book
from hexmark_site.rendering.search import search_entries

# A project in each dialect, as its own generator would have it.
BOOKS = Path(__file__).parents[1] / "books"


def write_book(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def checked_book(folder, files, **options):
    return check_book(write_book(folder, files), **options)


def page_at(checked, url):
    return next(page for page in checked.pages if page.source.url == url)


def html_at(checked, url):
    return re.sub(r"\s*\n\s*", "", page_at(checked, url).html)


def plain_text(html):
    return " ".join(unescape(re.sub(r"<[^<>]*>", "", html)).split())


def all_published(checked):
    """What a build would write that comes from the book, with the names of its files."""
    pages = [
        [page.source.url, page.source.title, page.summary, page.html, *search_entries(page)]
        for page in checked.pages
    ]
    files = {
        name: text.decode("latin-1") for name, text in (checked.files | checked.editions).items()
    }
    return json.dumps([pages, files, checked.book.to_data(), checked.look.footer_from("./")])


def long_book(pages):
    """Each page is as long as one of ours, with two d20 tables."""

    def table(name, page):
        rows = (f"| {n} | {name} {page}.{n} " + "of the long road " * 4 + "|" for n in range(1, 21))
        head = f"<!-- table: {name.lower()}s-{page} -->\n| d20 | {name} |\n|---|---|\n"
        return f"## {name}s\n\n" + "Roll 2d6, and read on. " * 40 + f"\n\n{head}" + "\n".join(rows)

    return {"index.md": "# The Long Road\n"} | {
        f"part-{page // 25}/page-{page}.md": "\n\n".join(
            (f"# Page {page}", table("Omen", page), table("Rumour", page))
        )
        for page in range(pages)
    }


def text_at(checked, url):
    return plain_text(re.sub(r"(?s)<form.*?</form>", "", page_at(checked, url).html))


def causes(found):
    return [each.cause for each in found]


def coin_table(heads, tails, name="Side"):
    return f"| d2 | {name} |\n|---|---|\n| 1 | {heads} |\n| 2 | {tails} |\n"
