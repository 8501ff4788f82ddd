"""What the site draws live is printed as rules."""

from io import BytesIO

import segno
from PIL import Image

from support.printed import FILLER, printed

TABLES = "## Moth names\n\n| d2 | Name |\n|-|-|\n| 1 | Ash |\n| 2 | Dun |\n"
GENERATOR = """/// generator | A stranger
- Name: [[moth-names]]
- If d6 >= 5:
  - Mood (secret): Sour

> **{{Name}}** comes in.
///
"""
SHEET = """/// sheet | Moth
| Value | Can be | Starts |
|---|---|---|
| Name | text | [[moth-names]] |
| Wing, Nerve | pool of 18 | 3d6 |
| Kin | Hawk, Tiger | |
| Stress | 6 boxes | |

**Carried**

| Value | Can be | Starts |
|---|---|---|
| Pack | 4 slots | |

#### Rest

Find a dark corner.

- Stress: 0
///

/// move | Face the lamp
    if: Stress < 6

When the wick flares, steady yourself.

- Roll: {{2d6 + Nerve}}
  - 10+: You hold.
  - 7-9: It shows.
  - 6-: You break.
    - Stress: {{Stress + 1}}
///
"""
MAPS = """/// map | The mill
    picture: mill.png

| Place | At | Smell |
|---|---|---|
| [Wheel pit](b.md#moth-names) | 10,10 to 30,30 | Weed |
| Sluice | 80,90 | |
///

/// map | The fens
    hexes: 4 x 3
    fill: moth-names

| Place | At |
|---|---|
| Heron's rest | 0302 |
///
"""


def book(folder, text, **options):
    Image.new("RGB", (300, 200), "blue").save(picture := BytesIO(), "png")
    files = {"a.md": f"# Play\n\n{text}", "b.md": f"# Tables\n\n{TABLES}"}
    pdf = printed(folder, files | {"mill.png": picture.getvalue()}, **options)
    assert (pdf.warnings, pdf.overruns()) == ([], [])
    return pdf, pdf.pages_with("1 Ash")[0]


def test_a_generator_is_its_steps_and_has_a_code_only_with_an_address(tmp_path):
    pdf, names = book(tmp_path, GENERATOR)
    assert f"1. Name: Moth names (p. {names}) 2. If d6 ≥ 5: • Mood: Sour [Name] comes in." in pdf
    assert "Scan the code" not in pdf


def test_a_tool_s_code_is_that_of_its_address(tmp_path):
    pdf, _ = book(tmp_path, GENERATOR, base_url="https://example.org/marsh/")
    address = "https://example.org/marsh/tools/run/a-stranger/"
    links = (each.get_object() for each in pdf.reader.pages[3].annotations)
    left, _, right, top = next(
        e["/Rect"] for e in links if "/A" in e and e["/A"]["/URI"] == address
    )
    page, wanted = pdf.document[3], segno.make(address, micro=False).matrix
    picture, step = page.render(scale=8).to_pil().convert("L"), (right - left) / len(wanted)

    def is_dark(x, y):
        across, down = left + (x + 0.5) * step, page.get_height() - top + (y + 0.5) * step
        return picture.getpixel((int(8 * across), int(8 * down))) < 128

    sides = range(len(wanted))
    assert [[is_dark(x, y) for x in sides] for y in sides] == [[*map(bool, e)] for e in wanted]


def test_a_sheet_is_a_blank_and_a_move_is_its_bands(tmp_path):
    pdf, names = book(tmp_path, SHEET)
    blank = (f"Starts: Moth names (p. {names})", "Wing max Starts: 3d6", "Hawk Tiger", "1 2 3 4")
    assert [pdf.pages_with(each) for each in blank] == [[4]] * 4
    assert "Rest Find a dark corner. Stress: 0" in pdf
    bands = "10+ You hold. 7–9 It shows. 6– You break. • Stress: Stress + 1"
    assert f"Only if Stress < 6. Roll: 2d6 + Nerve {bands}" in pdf
    assert "Face the lamp MOVE When the wick flares, steady yourself. Only if" in pdf
    # The last page is the index.
    assert [" ".join(pdf.pages[:-1]).count(each) for each in ("You break", "the lamp")] == [1, 1]


def test_a_map_has_its_places_numbered_where_they_lie(tmp_path):
    pdf, names = book(tmp_path, MAPS)
    assert f"1 Wheel pit (p. {names}) Weed 2 Sluice" in pdf
    assert "0302 Heron" in pdf
    assert f"For any other hex, roll Moth names (p. {names})." in pdf
    assert pdf.pages_with("Dun") == [names]
    page = pdf.document[3]
    (picture,) = page.get_objects(filter=[3])
    left, low, right, high = picture.get_bounds()
    for number, across, down in (("1", 0.2, 0.2), ("2", 0.8, 0.9)):
        x, y = left + across * (right - left), high - down * (high - low)
        assert page.get_textpage().get_text_bounded(x - 3, y - 3, x + 3, y + 3) == number


def test_a_collection_is_a_list_with_page_numbers_and_is_in_the_index(tmp_path):
    names = {"Bog Hound": 7, "Éel Wife": 9, "Heron": 3}
    entries = (f"**{name}**\n\nHP: {hp}\n\n{FILLER * 62}\n\n" for name, hp in names.items())
    listed = "/// collection | Creatures\n    from: c.md\n    fields: HP\n///"
    files = {"a.md": f"# All\n\n{listed}", "c.md": f"# Woodland\n\n{''.join(entries)}"}
    pdf = printed(tmp_path, files)
    pages = {name: pdf.pages_with(f"{name} HP: {hp}")[0] for name, hp in names.items()}
    assert len({*pages.values()}) == 3
    for name, page in pages.items():
        assert pdf.pages_with(f"{name} (p. {page}) {names[name]}") == [4]
        assert len(pdf.pages) in pdf.pages_with(f"{name} {page}")
