"""Each line of the language, run with dice that are given."""

import pytest

from hexmark.base.articles import article
from hexmark.base.errors import Refusal
from support.blocks import block, book_of, ran, table, values
from support.rules import turn_with

GIVEN = values(
    "Level|0 to 9|3", "Max HP|1 to 9|7", "Season|Spring, Winter|Winter", "Lit|yes or no|"
)


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("2d6+1", [3, 4], 8),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("3d10>=8", [8, 2, 9], 2),
        ("d6!", [6, 2], 8),
        ("(Level)d6kh2 + 1", [1, 5, 3], 9),
        ("(Level - 2)d6kh2", [4], 4),
        ("(Level - 3)d6kh2+1", [], 1),
        ("(Level)d6>=(Level + 2)", [5, 6, 1], 2),
        ("d(Max HP)", [7], 7),
        ("d(Level * 22)", [66], 66),
        ("d6 coins and a staff (d6)", [2], "2 coins and a staff (d6)"),
        ("`2d6` of `[[these]]`", [], "2d6 of [[these]]"),
        ("symbol", [], "symbol"),
        ("+1", [], "+1"),
        ("{{2 + 3 * 4 - 7 / 2}}", [], 11),
        ("{{-7 / 2}} {{(1 + 2) × 3}} {{1,000 + min(5,100)}}", [], "-4 9 1005"),
        ("{{max hp - LEVEL}}", [], 4),
        ("{{2d6>=8}}", [4, 4], "yes"),
        ("{{d6!=3}}", [6], "yes"),
        ("{{(Level)d4 - d(Level)}}", [1, 2, 3, 2], 4),
        ("{{Pack size + Bonus die}}", [2], 8),
        ('{{Season = "wINTER" and not Lit}}', [], "yes"),
        ("{{Season != “Winter” or Lit or Level < 3}}", [], "no"),
        (
            "{{Level is 1, 3-5, 8+}} {{Level is 2 or less}} {{Level is 9 or Level = 3}}",
            [],
            "yes no yes",
        ),
        ('{{"+1" + "1,000"}}', [], 1001),
        ("{{capital([[trades]])}}", [2], "Usher"),
        ("[[names]] [[Trades: Tool]]", [2, 3], "Bram adze (d6)"),
        ("[[weather: {{Season}}]]", [2], "snow"),
        ("[[events + Level]]", [1], "Omen"),
        ("[[events - 1]]", [1], "Quiet"),
        ("[[names + d4 - 1]]", [2, 1], "Bram"),
        ("[[names at Level]] [[names at 40]]", [], "Cass Dov"),
        (
            "[[levels at Level]] [[levels at 0]] [[levels at {{Level + 9}}]]",
            [],
            "Adept Novice Master",
        ),
        ('[[fords at "deep": Cost]] [[fords at "Shallow"]]', [], "3 4"),
        ('[[trades at "usher"]]', [], "bell"),
        ("[[jobs at 2, Level - 2]]", [], "Scout"),
        ("[[3 x names]]", [1, 1, 4], ["Ada", "Ada", "Dov"]),
        ("[[d4 different names]]", [2, 3, 3, 1], ["Cass", "Ada"]),
        ("With [[{{Level}} x trades: Tool]].", [1, 2, 1], "With basket, bell and basket."),
        ("[[one of red, 1,000 gp, [[names]] and d4 more]]", [3, 1, 2], "Ada and 2 more"),
        ("[[{{[[trades]].Kit}}]]", [1, 2], "waders"),
        ("{{[[gems]].Worth + 1}}", [3], 1001),
        ("A/an [[trades]], a/an {{8}} and A/AN hour", [1], "An eel catcher, an 8 and AN hour"),
        ("{{count(4d6dl1, 1-2, 6)}} {{lowest(3d6kh2)}}", [1, 2, 6, 4, 1, 5, 3], "2 3"),
    ],
)
def test_a_step_gives(text, faces, result):
    assert ran(block(f"{GIVEN}- It: {text}"), *faces)["It"] == result


@pytest.mark.parametrize(
    "words",
    [
        "an apple",
        "a pear",
        "an hour",
        "a house",
        "a unicorn",
        "an unknown",
        "an uninvited",
        "a European",
        "a one-eyed",
        "an onion",
        "a useful",
        "an usher",
        "an 11",
        "a 110",
        "an 18",
        "an 80",
        "an NPC",
        "a GM",
        "an **owl**",
        "an émigré",
        "a ",
    ],
)
def test_the_article_suits_the_next_word(words):
    wanted, _, word = words.partition(" ")
    assert article("a/an", word) == wanted


TRAVELLER = block(
    values("Wealth|1 to 5|2")
    + """
- Name: [[names]]
- Grit: 3d6kh2
- Trade: [[trades]]
- Purse: {{d6 * Wealth}} coins
- Carries: {{Trade.Tool}}, [[2 different gems]]
- If Grit <= 7:
    - Charm: a hare's foot
- Errand (secret): [[omens]]

> **{{Name}}** is a/an {{Trade}} with {{Purse}}.
> Round their neck hangs {{Charm}}.
"""
)


def test_a_line_of_the_quote_that_names_an_empty_part_is_dropped():
    bold = ran(TRAVELLER, 1, 6, 6, 1, 2, 3, 1, 3, 1, Wealth=5)
    assert bold["text"] == "Ada is an usher with 15 coins."
    assert (bold["Carries"], "Charm" in bold) == ("bell, jet and ruby", False)
    assert ran(TRAVELLER, 1, 1, 1, 1, 2, 3, 1, 3, 1)["text"].endswith("hangs a hare's foot.")


def test_adding_a_step_changes_no_other_part_of_a_card():
    more = TRAVELLER.replace("- Grit", "- Age: 3d20\n- If d6 > 3:\n  - Hat: [[gems]]\n- Grit")
    for seed in "abcdef":
        before = ran(TRAVELLER, seed=seed)
        assert before.items() <= ran(more, seed=seed).items()


def test_a_column_is_worked_out_once():
    hoard = block("""
        - Gems: [[2 x gems]]
        - Gems (add): [[gems]]
        - Worth: {{total(Gems.Worth)}}
        - Again: {{total(Gems.Worth)}} for {{count(Gems)}}, best {{highest(Gems.Worth)}}
        - Trade: [[trades]]
        - Pay: {{Trade.Day's pay}} or {{Trade.Day's pay * 2}}
    """)
    found = ran(hoard, 2, 2, 1, 1, 2, 1, 3)
    assert (found["Worth"], found["Again"], found["Pay"]) == (310, "310 for 3, best 200", "3 or 6")


def test_empty_is_blank_and_zero_and_false():
    found = ran(
        block("""
            - If 1 > 2:
              - Gift: 4
            - Otherwise if Gift:
              - Seen: gift
            - Otherwise:
              - Seen: ({{Gift}}) {{Gift + 1}} {{Gift = ""}} {{0 = ""}} {{count(Gift)}}
            - Tally: {{Tally + 1}}
            - Tally: {{Tally + 1}}
        """)
    )
    assert found == {"Seen": "() 1 yes no 0", "Tally": 2}


def test_names_hold_any_script_and_the_longest_wins():
    text = block("""
        - Сила: 2
        - शक्ति: 3
        - Salt: 4
        - Salt and pepper: 5
        - Not seen: 6
        - Total: {{СИЛА + शक्ति + Salt and pepper + Not seen + salt}}
        - **Pack size:** 1
        - Mine: {{Pack size + Total}}
    """)
    assert ran(text)["Mine"] == 21


def test_output_is_never_scanned_again():
    text = block(values("Note|text|") + "- Said: {{Note}}\n\n> {{Said}}")
    assert ran(text, Note="d6 [[names]] {{1}} *a/an*")["text"] == "d6 [[names]] {{1}} *a/an*"


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("- A: +1 Watch\n- B: {{A + 1}}", "“\\+1 Watch” is not a number"),
        ("- A: 0\n- B: {{1 / A}}", "divides by zero"),
        ("- If d6 < 7:\n  - Refuse: No room for {{2 * 2}}.", "^No room for 4.$"),
        ("- A: Mud\n- B: [[fords at A]]", "no row called “Mud”"),
        ("- A: 999\n- B: [[A x names]]", "at most 200 items"),
        ("- A: 2000\n- B: (A)d6", "Too many dice"),
        ("- A: 0123456789\n" + "- A: {{A}}{{A}}{{A}}{{A}}\n" * 6, "10,000 characters"),
        ("- A: 1000d6\n" * 60, "50,000 steps and dice"),
    ],
)
def test_a_run_is_refused_with_its_reason(steps, reason):
    with pytest.raises(Refusal, match=reason):
        ran(block(steps))


PERSON = block("- Name: [[names]]\n- Trade: [[trades]]\n\n> {{Name}} the {{Trade}}", title="Person")


def test_a_generator_is_called_like_a_table():
    text = PERSON + block("""
        - Name: Mine
        - Host: [[person]]
        - Said: {{Host.Name}} has a/an {{Host.Trade.Tool}}; [[person: Trade]]
        - Guests: [[2 x person]]
        - Names: {{Guests.Name}}
    """)
    found = ran(text, 1, 3, 2, 2, 3, 1, 4, 1)
    assert (found["Host"], found["Said"]) == ("Ada the cooper", "Ada has an adze (d6); usher")
    assert found["Names"] == ["Cass", "Dov"]


def test_the_forms_work_in_a_cell():
    cell = "[[person]] with [[2 different gems]], [[one of a/an, b]], [[names + {{Pack size}}]]"
    book = book_of(PERSON + table("meet", "d1|Meet", f"1|{cell}"))
    found = turn_with(book, 1, 2, 2, 1, 3, 1, 1).table("meet").text
    assert found == "Bram the usher with jet and ruby, a/an, Dov"
    assert {*book.reachable(["meet"])} == {"meet", "names", "trades", "gems", "game-numbers"}


def test_a_table_whose_name_looks_like_a_form_wins():
    text = table("meals-at-sea", "d1|Meal", "1|Biscuit") + block("- Meal: [[Meals at sea]]")
    assert ran(text)["Meal"] == "Biscuit"


DELVE = block(
    values("Torch|0 to 6|6", "Doom|clock of 8|0", "Omens|deck of omens|")
    + """
- Hours left: {{Torch / 2}}

#### Press on
- If Torch = 0:
  - Refuse: Light a torch first.
- Torch: {{Torch - 1}}
- Hours before: {{Hours left}}
- Event: [[events + Doom]]
- If Event = "Omen":
  - Sign: [[Omens]]
  - Doom: {{Doom + 1}}
- Left: {{count(Omens)}}

#### Make a noise

"""
    + values("Din|1 to 3|")
    + "- Doom: {{Doom + Din}}\n- Doom: {{Doom - 1}}\n- Earlier: {{last(Sign)}}\n- Omens: shuffle",
    "tracker",
)


def test_a_tracker_keeps_its_values_from_press_to_press():
    assert ran(DELVE) == {"Torch": 6, "Doom": 0, "Hours left": 3}
    found = ran(DELVE, 2, press=["press-on"])
    assert (found["Torch"], found["Hours left"], found["Hours before"]) == (5, 2, 3)
    # The first step stops at 8, so the second leaves 7.
    assert ran(DELVE, press=["Make a noise"], Doom=7, Din=3)["Doom"] == 7
    with pytest.raises(Refusal, match="Light a torch"):
        ran(DELVE, press=["Press on"] * 2, Torch=1)
    with pytest.raises(Refusal, match="Torch can be 0 to 6, not 7"):
        ran(DELVE, Torch=7)


def test_a_deck_repeats_nothing_until_it_is_empty():
    draws = [ran(DELVE, press=["Press on"] * count, Doom=4) for count in range(1, 5)]
    assert sorted(each["Sign"] for each in draws[:3]) == ["Bell", "Crow", "Smoke"]
    assert [each["Left"] for each in draws] == [2, 1, 0, 2]
    again = ran(DELVE, press=["Press on", "Make a noise", "Press on"], Doom=4)
    assert again["Left"] == 2
    assert ran(DELVE, press=["Press on", "Make a noise"], Doom=4)["Earlier"] == draws[0]["Sign"]


def test_starts_and_limits_may_name_values_and_steps_on_show():
    sheet = block(
        values(
            "HP|0 to Max HP|{{Max HP}}",
            "Body|1 to 6|d6",
            "Name|text|[[names]]",
            "Water|one of fords|",
        )
        + "- Max HP: {{Body * 2}}\n- HD: [[levels at Body: HD]]\n- Aim: {{Water.Target}}\n\n"
        + "#### Wither\n- Body: {{Body - 1}}\n- Water: deep",
        "tracker",
    )
    assert ran(sheet, 3, 2) == {
        "HP": 6,
        "Body": 3,
        "Name": "Bram",
        "Water": "Shallow",
        "Max HP": 6,
        "HD": "2d6",
        "Aim": 4,
    }
    found = ran(sheet, 3, 2, press=["Wither"])
    assert (found["HP"], found["Water"], found["Aim"]) == (4, "Deep", 6)
