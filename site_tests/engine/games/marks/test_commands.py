import json

import pytest

from hexmark_site.cli import main
from support.rules import cases, edited_content


def run(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("case", cases("rules")["rest"], ids=str)
def test_rest_prints_the_odds_of_the_cases(capsys, case):
    assert run(capsys, "rest", "--hd", case["hd"], "--hp", str(case["hp"]))["odds"] == case["odds"]


def test_rest_takes_real_dice(capsys):
    assert main(["rest", "--hd", "2d6", "--hp", "3", "--dice", "1,1"]) == 0
    assert capsys.readouterr().out.startswith("2d6 rolls 2 (1, 1): HP 3 -> 4\n")


@pytest.mark.parametrize("case", cases("rules")["marks"], ids=str)
def test_marks_prints_the_prices_of_the_cases(capsys, case):
    assert (
        run(capsys, "marks", "--from", case["from"], "--to", case["to"])["marks"] == case["marks"]
    )


def test_marks_lists_dice_before_sizes(capsys):
    steps = run(capsys, "marks", "--from", "1d10", "--to", "2d20", "--d20")["steps"]
    assert [(step["to"], step["marks"]) for step in steps] == [
        ("2d10", 10),
        ("2d12", 10),
        ("2d20", 12),
    ]


def test_marks_follows_the_content_and_tells_tricks_from_hd(capsys, tmp_path):
    row = "| Trick marks per point of combined maximum |"
    content = edited_content(tmp_path, {"marks/index.md": [(f"{row} 1 |", f"{row} 2 |")]})
    words = ("marks", "--from", "1d6", "--to", "2d6", "--content", str(content))
    assert (run(capsys, *words)["marks"], run(capsys, *words, "--trick")["marks"]) == (6, 12)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rest --hd 2d6 --hp 13", "from 0 to 12"),
        ("rest --hd 2d6 --hp -1", "from 0 to 12"),
        ("rest --hd 2d7 --hp 1", "Use a d4"),
        ("rest --hd 2d6 --hp 3 --dice 1", "Too few"),
        ("rest --hd 2d6 --hp 3 --dice 1,1,1", "Too many"),
        ("rest --hd 2d6 --hp 3 --dice 1,7", "not on a d6"),
        ("marks --from 2d8 --to 3d6", "only improve"),
        ("marks --from 1d12 --to 1d20", "d10 or d12"),
        ("marks --from 1d6 --to 21d6", "1 to 20 dice"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(capsys, line, reason):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), reason in err) == ("", 1, True)
