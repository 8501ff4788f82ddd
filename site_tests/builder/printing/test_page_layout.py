"""Nobody places a break, and nothing runs off a page."""

import re

import pytest

from hexmark_site.printing import volumes
from support.printed import FILLER, printed


def table(name, rows, columns=2, words=""):
    lines = [[f"{name}H{x}z" for x in range(columns)], ["---"] * columns]
    lines += ([f"{name}r{y}c{x}z {words}" for x in range(columns)] for y in range(rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n"


@pytest.mark.parametrize("paper", ["a5", "letter"])
def test_awkward_things_are_whole_and_within_the_margins(tmp_path, paper):
    text = "".join(
        (
            f"# {'Unbroken' * 12}\n\n{'x' * 400}\n\nhttps://example.org/{'deep/' * 60}\n\n",
            f"```\n{'code' * 90}\n```\n\n",
            table("Long", 90, words="of the marsh road, by night and in the rain"),
            table("Wide", 4, 9),
            table("Vast", 3, 40),
            f"| Tall | Cell |\n|-|-|\n| One | {FILLER * 150} Endoftall |\n\n",
            "".join(f"{'  ' * depth}- Depth{depth}z\n" for depth in range(14)),
            f"\n> {FILLER * 150} Endofquote\n\n",
            "".join(f"### Bare{number}z\n\n" for number in range(80)),
            "".join(f"**Bold{number}z**\n\n" for number in range(80)),
        )
    )
    pdf = printed(tmp_path, {"a.md": text}, paper)
    wanted = {*re.findall(r"\b[A-Z]\w+\dz\b", text), "Endoftall", "Endofquote", "x" * 400}
    assert [each for each in wanted if each not in pdf] == []
    assert pdf.overruns() == []
    long = {page for row in range(90) for page in pdf.pages_with(f"Longr{row}c0z")}
    assert len(long) > 1
    assert set(pdf.pages_with("LongH1z")) == long
    if paper == "a5":
        width, height = pdf.document[pdf.pages_with("Wider0c8z")[0] - 1].get_size()
        assert width > height


def test_what_is_short_is_not_split_and_no_heading_is_stranded(tmp_path):
    stats = "```statblock\nname: Foe{0}z\nac: 12\nhp: 9\nspeed: slow\nsenses: Last{0}z\n```\n\n"
    text = "".join(
        f"## Head{n}z\n\nFirst{n}z. {FILLER * (n % 9 + 5)}\n\n{table(f'T{n}', 6)}{stats.format(n)}"
        for n in range(24)
    )
    pdf = printed(tmp_path, {"a.md": f"# Foes\n\n{text}"})
    start = pdf.pages_with("First0z")[0]
    for n in range(24):
        pairs = (f"Head{n}z", f"First{n}z"), (f"T{n}H0z", f"T{n}r5c1z"), (f"Foe{n}z", f"Last{n}z")
        for first, last in pairs:
            assert pdf.pages_with(first, start)[0] == pdf.pages_with(last)[0]


def test_a_few_lines_are_not_left_a_page_of_their_own(tmp_path):
    line = "A short line.\n\n"
    files = {f"{n}.md": f"# Part {n}\n\nFirst{n}z\n\n{line * n}Last{n}z" for n in range(22, 34)}
    pdf = printed(tmp_path, files)
    ends = [pdf.pages[pdf.pages_with(f"Last{n}z")[0] - 1] for n in range(22, 34)]
    counts = [each.count("A short line") for each in ends]
    assert max(counts) > 20 > min(counts) > 2


def test_the_last_columns_come_level_and_a_cheat_sheet_is_dense(tmp_path):
    text = "".join(f"Para{n}z {FILLER * 5}\n\n" for n in range(24))
    sheet = f"---\nlayout: reference\n---\n# Sheet\n\n{text.replace('Para', 'Note')}"
    pdf = printed(tmp_path, {"a.md": f"# Plain\n\n{text}", "b.md": sheet}, "a4")
    (last,) = pdf.pages_with("Para23z")
    assert last > pdf.pages_with("Para0z")[0]
    page = pdf.document[last - 1]
    right = page.get_textpage().get_text_bounded(page.get_width() / 2, 0, 999, 999)
    assert "Para23z" in right
    assert pdf.pages_with("Note0z") == pdf.pages_with("Note23z")


@pytest.mark.parametrize("in_a_volume", [10**7, 7000])
def test_links_contents_index_and_bookmarks_name_true_pages(tmp_path, monkeypatch, in_a_volume):
    monkeypatch.setattr(volumes, "MOST_IN_A_VOLUME", in_a_volume)
    files = {
        f"{n}.md": f"# Part {n}\n\nSee [far{n}z]({(n + 3) % 6}.md#ford-{(n + 3) % 6}).\n\n"
        + f"{FILLER * 10}\n\n" * (3 + 2 * n)
        + f"## Ford {n}\n\nCrossing{n}z"
        for n in range(6)
    }
    pdf = printed(tmp_path, files)
    for n in range(6):
        (ford,), (source,) = pdf.pages_with(f"Crossing{n}z"), pdf.pages_with(f"far{(n + 3) % 6}z")
        assert pdf.pages_with(f"far{(n + 3) % 6}z (p. {ford})") == [source]
        assert {page for _, page in pdf.links(source)} == {ford}
        assert re.search(rf"Ford {n}[ .]+{ford}\b", pdf.pages[2])
        assert re.search(rf"Ford {n}\s+{ford}\b", pdf.pages[-1])
        assert (1, f"Ford {n}", ford) in pdf.bookmarks()
    assert all(text.split()[-1] == str(at) for at, text in enumerate(pdf.pages[2:], 3))
    assert pdf.overruns() == []
    assert pdf.reader.metadata.title == "Marsh"
