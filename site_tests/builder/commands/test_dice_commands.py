import json

import pytest

from hexmark_site.cli import main


@pytest.fixture
def hexmark(capsys):
    """Gives the JSON printed, or the one line of a refusal."""

    def run(*words):
        status = main([*map(str, words), "--json"])
        printed = capsys.readouterr()
        if status:
            assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
        return printed.err if status else json.loads(printed.out)

    return run


def test_roll(hexmark):
    rolled = hexmark("roll", "4dF", "--dice", "-1,0,1,1")
    assert (rolled["total"], rolled["dice"]) == (1, [-1, 0, 1, 1])
    assert hexmark("roll", "d100", "--dice", "00")["total"] == 100
    assert hexmark("roll", "2", "symbols", "--dice", "sun,6")["symbols"] == ["sun", "rot"]
    assert hexmark("roll", "9d20", "--seed", "a") == hexmark("roll", "9d20", "--seed", "a")
    assert "Too few" in hexmark("roll", "2d6", "--dice", "3")
    assert "Too many" in hexmark("roll", "2d6", "--dice", "3,3,3")


def test_odds(hexmark):
    assert hexmark("odds", "d2-2") == {"odds": {"-1": "1/2", "0": "1/2"}}
    assert hexmark("odds", "d6!")["more"] == "1/46656"
    assert "limited to" in hexmark("odds", "1000d1000")


def test_table(hexmark, tmp_path):
    file = tmp_path / "luck.csv"
    file.write_bytes("1d4-3;Luck;Note\r\n-2 - -1;Café;\r\n0-1;Good;x\r\n".encode("cp1252"))
    found = hexmark("table", file, "--total", "-2")
    assert (found["total"], found["cells"]) == (-2, ["Café", ""])
    assert hexmark("table", file, "--dice", "4", "--modifier", "9")["cells"] == ["Good", "x"]
    assert "2 is outside the table" in hexmark("table", file, "--total", "2")
    assert "cannot be read" in hexmark("table", tmp_path / "gone.md")


def test_a_table_calls_others_in_its_file_and_in_the_rulebook(hexmark, tmp_path, book):
    file = tmp_path / "many.md"
    tables = {
        "Meet": "[[Beast]]",
        "Beast": "[[dungeon-theme]]",
        "Loop": "[[loop]]",
        "Bad": "[[gap]]",
    }
    text = "".join(f"# {title}\n1. {cell}\n" for title, cell in tables.items())
    file.write_text(f"{text}# Gap\n1. a\n3. b")
    place = book.table("dungeon-theme").rows[1].cells[0]
    assert hexmark("table", file, "--dice", "1,1,2")["cells"] == [place]
    assert f"{file}:6: loop: these tables call each other" in hexmark(
        "table", file, "--name", "Loop"
    )
    assert f"{file}:11: Gap" in hexmark("table", file, "--name", "bad")
    assert "It has: meet, beast" in hexmark("table", file, "--name", "none")


def test_results_are_printed_for_people(capsys):
    main(["roll", "4d6dl1", "--dice", "1,4,5,6"])
    main(["odds", "d2"])
    assert (
        capsys.readouterr().out
        == "4d6dl1: 15 (1 dropped, 4, 5, 6)\n1     50%  1/2\n2     50%  1/2\n"
    )
