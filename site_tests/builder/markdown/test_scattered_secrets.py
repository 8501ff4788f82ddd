"""Random nestings of every kind of block, with secrets scattered through them."""

import random
import re
import zipfile
from io import BytesIO

from hexmark.blocks.reading.finding import lifted_out
from hexmark.tables.page_parts import scan
from hexmark.tables.pages import tables_among
from hexmark.tables.pipes import split_lines
from hexmark_site.markdown.document import read_document
from hexmark_site.output import files_in
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from support.books import write_book

COMMENTS = [("%%", "%%"), ("<!--", "-->"), ("{% comment %}", "{% endcomment %}")]
COMMENTS += [("<div hidden>", "</div>"), ('<span style="display: none">', "</span>")]


class Writer:
    """Outside comments it writes words that must be published, and inside them secrets."""

    def __init__(self, seed, *, comments=True):
        self.random, self.shown, self.comments = random.Random(seed), [], comments
        self.seed, self.count, self.hiding = seed, 0, False

    def word(self):
        self.count += 1
        word = f"{'SECRET' if self.hiding else 'shown'}{self.seed}x{self.count}x"
        self.shown += [] if self.hiding else [word]
        return word

    def hidden(self, write):
        self.hiding = True
        written, self.hiding = write(), False
        return self.random.choice(COMMENTS), written

    def text(self):
        words = self.random.choice(["{}", "`{}`", "**{}**", "``{} ` ``"]).format(self.word())
        if self.comments and not self.hiding and self.random.random() < 0.5:
            (opener, closer), secret = self.hidden(self.word)
            return f"{words} {opener} {secret} {self.random.choice(['`', ''])} {closer}"
        return words

    def blocks(self, depth):
        count = self.random.randint(1, 3)
        return [line for _ in range(count) for line in ("", *self.block(depth))][1:]

    def block(self, depth):
        kinds = ["text", "heading", "fence", "table"]
        kinds += ["item", "number", "quote", "alert", "admonition", "colons"] * (depth > 0)
        if depth > 0 and self.comments:
            kinds += ["details", "callout", *["comment"] * (not self.hiding)]
        return getattr(self, f"a_{self.random.choice(kinds)}")(depth - 1)

    def inside(self, depth, first, others):
        top, *rest = self.blocks(depth)
        return [first + top, *((others + line).rstrip() for line in rest)]

    def a_text(self, _):
        return [self.text() for _ in range(self.random.randint(1, 2))]

    def a_heading(self, _):
        return [f"## {self.text()}"]

    def a_fence(self, _):
        marks = self.random.choice(["```", "~~~"])
        inside = [self.word(), "| d1 | A |", "|-|-|", "| 1 | a |", "/// note"]
        return [marks, *inside, *["%% code %%"] * (not self.hiding), marks]

    def a_table(self, _):
        return ["| d2 | Find |", "|---|---|", *(f"| {n} | {self.text()} |" for n in (1, 2))]

    def a_item(self, depth):
        return self.inside(depth, "- ", "  ")

    def a_number(self, depth):
        return self.inside(depth, "1. ", "   ")

    def a_quote(self, depth):
        return self.inside(depth, "> ", "> ")

    def a_alert(self, depth):
        return [f"> [!tip] {self.text()}", *self.a_quote(depth)]

    def a_admonition(self, depth):
        return ["!!! note", *self.inside(depth, "    ", "    ")]

    def a_colons(self, depth):
        return [":::tip", *self.blocks(depth), ":::"]

    def a_details(self, depth):
        return [f"<details><summary>{self.word()}</summary>", *self.blocks(depth), "</details>"]

    def a_callout(self, depth):
        marks = "`" * (5 + depth)
        return [f"{marks}ad-note", *self.blocks(depth), marks]

    def a_comment(self, depth):
        (opener, closer), lines = self.hidden(lambda: self.blocks(depth))
        return [opener, *lines, *self.random.choice([[], ["```"]]), closer]


def unpacked(files):
    for name, content in files.items():
        yield name.encode() + content
        if zipfile.is_zipfile(BytesIO(content)):
            with zipfile.ZipFile(BytesIO(content)) as archive:
                yield from map(archive.read, archive.namelist())


def test_no_secret_is_in_any_file_and_no_other_word_is_lost(tmp_path):
    writers = [Writer(seed) for seed in range(150)]
    pages = {f"{each.seed}.md": "\n".join(["# Page", *each.blocks(4)]) for each in writers}
    assert sum(text.count("SECRET") for text in pages.values()) > 500
    checked = build(write_book(tmp_path / "book", pages), tmp_path / "output")
    published = files_in(tmp_path / "output")
    assert not any(re.search(rb"SECRET\d+x", each) for each in unpacked(published))
    for each in writers:
        html = published[f"{each.seed}/index.html"].decode()
        assert [word for word in each.shown if word not in html] == [], pages[f"{each.seed}.md"]
    assert len(checked.book.tables) > 100


def read_both_ways(lines):
    document = read_document(lines, "").document
    left, blocks = lifted_out(lines, "", [])
    parsed = tables_among(document.parts, "", ()), [b.source for b in document.blocks if b.source]
    return parsed, (tables_among([*scan(left)], "", ()), [*blocks])


def test_the_workshop_s_scanner_finds_what_the_parser_does():
    ours = [split_lines(path.read_text("utf-8")) for path in sorted(OWN_CONTENT.rglob("*.md"))]
    made = [Writer(seed, comments=False).blocks(2) for seed in range(300)]
    for lines in (*ours, *made):
        parsed, scanned = read_both_ways(lines)
        assert parsed == scanned, "\n".join(lines)
