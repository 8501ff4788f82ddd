import json

import pytest

from support.blocks import TABLES, block, values
from support.books import write_book
from support.commands import hexmark

PAGE = (
    "# Ferry\n\n"
    + TABLES
    + block(
        values("Wealth|1 to 5|2")
        + "- Name: [[names]]\n- Roll (hidden): d6\n- Purse: {{Roll * Wealth}}\n- Bonus: +1\n"
        + "- Gems (secret): [[2 different gems]]\n- If Roll > 6:\n  - Never: 1\n\n"
        + "> **{{Name}}** pays.",
        title="Ferry traveller",
    )
    + "/// tracker | Delve\n    id: down\n\n"
    + values("Torch|0 to 6|6", "Omens|deck of omens|")
    + "- Hours: {{Torch / 2}}\n\n#### Press on\n\n"
    + values("Pace|1 to 3|")
    + "- If Torch = 0:\n  - Refuse: Light a torch first.\n- Torch: {{Torch - Pace * d2}}\n"
    + "- Sign: [[Omens]]\n\n> {{Hours}} hours left.\n///\n"
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    content = write_book(tmp_path_factory.mktemp("book"), {"index.md": PAGE})
    return lambda *arguments: hexmark("run", *arguments, "--content", content)


def test_a_card_as_json(run):
    card = json.loads(
        run("ferry-traveller", "--set", "wealth=3", "--dice", "1,4,1,3", "--json").out
    )
    assert card["values"] == {"Wealth": 3} and card["text"] == "Ada pays."
    wanted = {"Name": "Ada", "Roll": 4, "Purse": 12, "Bonus": "+1", "Gems": ["jet", "ruby"]}
    assert card["results"] == wanted


def test_many_cards_each_have_a_seed_of_their_own(run):
    lines = run("ferry-traveller", "--seed", "a", "--count", "3", "--json").out.splitlines()
    assert lines[2] == run("Ferry traveller", "--seed", "a-3", "--json").out.strip()
    assert len(set(lines)) == 3


def test_a_tracker_after_its_presses(run):
    presses = ["--press", "Press on"] * 2
    found = json.loads(run("down", *presses, "--set", "Pace=2", "--dice", "1,1", "--json").out)
    assert (found["values"]["Torch"], found["results"]["Hours"]) == (2, 1)
    assert len(found["values"]["Omens"]) == 1 and found["text"] == "1 hours left."
    odds = json.loads(run("down", *presses, "--set", "Torch=2", "--odds", "torch", "--json").out)
    assert odds == {"odds": {"0": "1/2", "(refused)": "1/2"}}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["ferry-traveler"], "Did you mean ferry-traveller?"),
        (["ferry-traveller", "--set", "Wealth=9"], "1 to 5, not 9"),
        (["ferry-traveller", "--set", "Wealth=9", "--odds", "Purse"], "1 to 5, not 9"),
        (["ferry-traveller", "--set", "Welth=1"], "Did you mean Wealth?"),
        (["ferry-traveller", "--odds", "Prse"], "Did you mean Purse?"),
        (["ferry-traveller", "--dice", "1"], "Too few dice"),
        (["ferry-traveller", "--dice", "1,1,1,2,1"], "Too many dice"),
        (["ferry-traveller", "--press", "Go"], "Only a tracker"),
        (["down", "--press", "Go"], "Its buttons are Press on"),
        (["down", "--press", "Press on", "--set", "Torch=0"], "Light a torch first."),
    ],
)
def test_a_refusal_is_one_line(run, arguments, reason):
    ran = run(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and reason in ran.err


def test_a_table_in_a_file_calls_the_generators_of_that_file_and_of_the_book(tmp_path):
    page = block(values("N|1 to 2|2") + "- A: [[N x names]]", title="Pair")
    page += "## Meet\n\n|d1|Who|\n|-|-|\n|1|[[pair]], [[names: Name]]|\n\n" + TABLES
    file = write_book(tmp_path, {"a.md": page}) / "a.md"
    assert "Ada and Bram, Cass" in hexmark("table", file, "--dice", "1,1,2,3").out
    file.write_text("|d1|Who|\n|-|-|\n|1|[[names]]|\n")
    assert "Abel Barleycorn" in hexmark("table", file, "--dice", "1,1,2").out


def test_a_folder_of_markdown_is_the_book_as_it_is_for_build(tmp_path, monkeypatch):
    monkeypatch.chdir(write_book(tmp_path, {"ferry.md": PAGE}))
    assert "Ada pays." in hexmark("run", "ferry-traveller", "--dice", "1,4,1,3").out
    assert "ferry-traveller" in hexmark("run", "ferry-traveler").err
    # Hexmark's own still answer where the folder has none of that name, but not for --content.
    assert hexmark("run", "city-npc").status == 0
    assert hexmark("run", "city-npc", "--content", ".").status == 2
