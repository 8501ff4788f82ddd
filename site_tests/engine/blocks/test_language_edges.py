"""The language at the ends of its ranges, and where two readings lie close together."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from hexmark.base.errors import Refusal
from hexmark.blocks.checking.block_faults import check_block
from hexmark.blocks.checking.reach import Reach
from hexmark.blocks.limits import MAX_OPERATORS
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.reading.pool_text import filled_in
from hexmark.blocks.running.emphasis import spans_of
from hexmark.blocks.running.inputs import check_given
from support.blocks import block, book_of, chances_of, faults_of, ran, table, values


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("{{d% + 1}}", [99], 100),
        ("{{4dF + 5}}", [1, 1, 0, -1], 6),
        ("{{d(3) + D}}", [3], 5),
        ("[[names:Name]]", [2], "Bram"),
        ('[[one of "a, b", c]]', [1], "a, b"),
        ("[[one of (a (b), c), d]]", [2], "d"),
        ("[[ranks at 3]] [[ranks at 4]] [[ranks at 6]] [[ranks at 7]]", [], "low mid mid top"),
        ("{{d2 * 1000}} and d2 x 1000 gp", [2, 2], "2000 and 2000 gp"),
        ("d2 x 1,000 gp", [2], "2,000 gp"),
    ],
)
def test_a_step_gives(text, faces, result):
    ranks = table("ranks", "Score|Rank", "3|low", "4-6|mid", "7|top")
    assert ran(block(f"- D: 2\n- A: {text}") + ranks, *faces)["A"] == result


@pytest.mark.parametrize(
    ("count", "rest", "notation"),
    [
        (3, "kh3", "3d6kh3"),
        (2, "kh3", "2d6"),
        (3, "kh0", "0"),
        (3, "dl2", "3d6dl2"),
        (2, "dl2", "0"),
        (1, "dl", "0"),
        (1, "", "1d6"),
        (-1, "", "0"),
    ],
)
def test_a_pool_too_small_for_what_it_keeps_or_drops(count, rest, notation):
    assert filled_in([count, f"d6{rest}"]) == notation


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("a_b_c", [("a_b_c", False, False)]),
        ("a*b*c", [("a", False, False), ("b", False, True), ("c", False, False)]),
        ("_a_ **b**", [("a", False, True), (" ", False, False), ("b", True, False)]),
        ("***a***", [("a", True, True)]),
        ("a *b* c `d`", [("a ", False, False), ("b", False, True), (" c d", False, False)]),
        ("2 * 3 * 4", [("2 * 3 * 4", False, False)]),
        (r"\*a\* `*b*` [c](d)", [("*a* *b* c", False, False)]),
    ],
)
def test_emphasis_in_a_quote(line, spans):
    assert spans_of(line) == spans


def test_a_quote_may_count_a_deck_that_nobody_has_drawn_from():
    text = block(values("Omens|deck of omens|") + "- A: 1\n\n> {{count(Omens)}} left")
    assert ran(text)["text"] == "3 left"


@pytest.mark.parametrize(("steps", "card"), [("- A: x", "x"), ("- A: x\n- B: y", "A: x · B: y")])
def test_a_called_generator_with_no_quote_names_its_parts_if_it_has_several(steps, card):
    assert ran(block(steps, title="Other") + block("- Card: [[other]]"))["Card"] == card


def test_a_cell_that_was_rolled_is_the_same_when_named_as_a_column():
    assert ran(block("- Gem: [[gems: Worth]]\n- Again: {{Gem.Worth}}"), 2, 2)["Again"] == 200


def test_a_row_whose_first_cell_was_rolled_can_still_be_looked_up():
    packs = table("packs", "d2|Pack|Lair", "1|d4 wolves|den", "2|bear|cave")
    assert ran(block("- P: [[packs]]\n- L: [[packs at P]]") + packs, 1, 3)["L"] == "den"


def test_each_roll_of_one_row_calls_for_a_card_of_its_own():
    pairs = table("pairs", "d1|Pair", "1|[[roll]]")
    text = block("- R: d1000", title="Roll") + block("- A: [[pairs]] [[pairs]]") + pairs
    assert len(set(ran(text)["A"].split())) == 2


def test_a_closing_quote_that_names_earlier_buttons_words_them_all():
    steps = "#### One\n- A: 1\n#### Two\n- B: 2\n#### Three\n- C: 3\n\n> {{A}}\n> {{C}}"
    assert ran(block(steps, "tracker"), press=["One"])["text"] == "1"


def test_what_a_first_press_is_given_is_checked_before_its_odds():
    book = book_of(block("#### Go\n\n" + values("Harm|1 to 5|") + "- A: {{Harm}}", "tracker"))
    definition = definition_of(book.blocks["it"], book)
    check_given(definition, book, definition.buttons, {"harm": "5"})
    with pytest.raises(Refusal, match="1 to 5, not 6"):
        check_given(definition, book, definition.buttons, {"harm": "6"})


@pytest.mark.parametrize(
    ("sound", "faulty", "cause"),
    [
        (values("A|3 to 3|"), values("A|4 to 3|"), "lower number first"),
        (values("A|clock of 1|"), values("A|clock of 0|"), "from 1 to 48"),
        (values("A|clock of 48|"), values("A|clock of 49|"), "from 1 to 48"),
        (
            "#### Go\n- For each copy:\n  - A: 1",
            "#### Go\n- For each copy:\n  - For each copy:\n    - A: 1",
            "never inside another",
        ),
        ("#### Go\n- A: [[4 different names]]", "#### Go\n- A: [[5 different names]]", "4 rows"),
        ("#### Go\n- A: [[200 x names]]", "#### Go\n- A: [[201 x names]]", "200 items"),
    ],
)
def test_the_last_that_is_sound_and_the_first_that_is_not(sound, faulty, cause):
    assert faults_of(block(sound, "tracker")) == []
    (fault,) = faults_of(block(faulty, "tracker"))
    assert cause in fault.cause


def test_an_unreadable_condition_is_one_fault_though_an_otherwise_follows():
    (fault,) = faults_of(block("- If 1 +:\n  - A: 1\n- Otherwise:\n  - A: 2"))
    assert fault.line == 2


def test_what_may_be_words_is_a_warning_and_not_a_fault():
    book = book_of(block("- Grit: 2\n- Prize: Grit +1"))
    faults, (warning,) = check_block(book.blocks["it"], book)
    assert not faults and "{{Grit +1}}" in warning.cause


def test_a_table_named_by_a_cell_is_within_reach_and_no_other_is():
    book = book_of(block("- T: [[trades]]\n- Kit: [[{{T.Kit}}]]\n- Mood: o"))
    assert {*Reach(book).follow(["it"]).tables} == {"trades", "wet-kit", "dry-kit"}


@pytest.mark.parametrize(
    ("roll", "question", "answer"),
    [
        ("3d4", "highest(R)", max),
        ("3d4", "lowest(R)", min),
        ("3d4", "count(R, 3+)", lambda faces: sum(face >= 3 for face in faces)),
        ("3d4kh2", "R - lowest(R)", max),
        ("3d4kl2", "highest(R)", lambda faces: sorted(faces)[1]),
        ("3d4min2", "R + count(R, 4)", lambda faces: sum(faces) + faces.count(1) + faces.count(4)),
        ("3d4max3", "R + count(R, 1)", lambda faces: sum(faces) - faces.count(4) + faces.count(1)),
    ],
)
def test_the_odds_of_a_question_about_a_pool(roll, question, answer):
    ways = Counter(str(answer(faces)) for faces in product(range(1, 5), repeat=3))
    found = chances_of(block(f"- R: {roll}\n- A: {{{{{question}}}}}"), "A").outcomes
    assert found == {outcome: Fraction(count, 64) for outcome, count in ways.items()}


def test_the_odds_of_rows_follow_their_ranges_and_a_modifier():
    quarter = Fraction(1, 4)
    found = chances_of(block("- A: [[events + 1]]"), "A").outcomes
    assert found == {"Quiet": quarter, "Noise": quarter, "Omen": 2 * quarter}


def test_an_exploding_total_that_is_scaled_by_one_keeps_its_odds():
    assert chances_of(block("- A: {{d4! * 1 >= 6}}"), "A").outcomes["yes"] == Fraction(3, 16)


def test_a_lookup_by_number_gives_the_first_column_and_the_nearest_row():
    found = ran(block("- A: [[trades at 2]]\n- B: [[trades at 0]]\n- C: [[trades at 9]]"))
    assert found == {"A": "usher", "B": "eel catcher", "C": "cooper"}


def test_a_column_of_a_row_finds_the_row_that_it_names():
    roads = table("roads", "Town|Next", "Ash|Birch", "Birch|Cedar", "Cedar|Ash")
    text = block('- A: [[roads at "Ash"]]\n- B: [[roads at A]]\n- C: [[roads at B]]') + roads
    assert ran(text) == {"A": "Birch", "B": "Cedar", "C": "Ash"}


@pytest.mark.parametrize("call", ["[[{{Kind}} + 1]]", "[[{{Kind}} at 1]]"])
def test_a_generator_named_as_it_runs_takes_no_modifier_and_no_at(call):
    with pytest.raises(Refusal, match="takes no modifier"):
        ran(block("- A: 1", title="Other") + block(f"- Kind: other\n- A: {call}"))


def test_two_conditions_alike_roll_apart():
    text = block("- If d1000 > 500:\n  - A (add): x\n" * 12)
    assert 0 < len(ran(text).get("A", [])) < 12


@pytest.mark.parametrize("steps", ["- If 1 = 1:", "- If 1 = 1: dark\n  - A: 1"])
def test_an_if_has_steps_under_it_and_nothing_beside_it(steps):
    assert ["under it" in fault.cause for fault in faults_of(block(steps))] == [True]


def test_a_die_with_fewer_than_one_side_totals_nothing():
    assert ran(block("- N: 2\n- A: {{d(N - 2) + d(N - 5) + 7}}"))["A"] == 7


def test_numbers_are_compared_as_numbers_and_words_have_no_order():
    assert ran(block('- A: {{"+1,000" = 1000}} {{2 != "+2"}}'))["A"] == "yes no"
    with pytest.raises(Refusal, match="not a number"):
        ran(block('- A: {{"ash" < "oak"}}'))


@pytest.mark.parametrize(
    ("condition", "chance"),
    [
        ("d4! is 3+", Fraction(1, 2)),
        ("d4! is 1-2", Fraction(1, 2)),
        ("max(d4!, 2) >= 6", Fraction(3, 16)),
        ("min(d4!, 3) = 3", Fraction(1, 2)),
        ("highest(2d4 + 1) = 4", Fraction(7, 16)),
        ("highest(d4 + d2) = 2", Fraction(3, 8)),
    ],
)
def test_the_odds_of_a_condition(condition, chance):
    assert chances_of(block(f"- A: {{{{{condition}}}}}"), "A").outcomes["yes"] == chance


def test_a_name_with_fixed_words_reaches_only_the_tables_that_have_them():
    book = book_of(block("- Kind: wet\n- Kit: [[{{Kind}}-kit]]") + table("kits", "d1|A", "1|x"))
    assert {*Reach(book).follow(["it"]).tables} == {"wet-kit", "dry-kit"}


def test_a_quote_needs_no_space_and_a_bar_alone_makes_no_table():
    assert ran(block("Heads | tails, as you like.\n\n- A: 1\n\n>Got {{A}}"))["text"] == "Got 1"
    book = book_of(block("Heads | tails.\n\n- A: 1"))
    assert definition_of(book.blocks["it"], book).main.words == ("Heads | tails.",)


def test_an_expression_has_only_so_many_operators():
    assert ran(block("- A: {{1" + " + 1" * MAX_OPERATORS + "}}"))["A"] == MAX_OPERATORS + 1
    assert len(faults_of(block("- A: {{1" + " + 1" * (MAX_OPERATORS + 1) + "}}"))) == 1


def test_a_choice_from_a_table_is_among_its_first_column():
    with pytest.raises(Refusal, match="Shallow or Deep"):
        ran(block(values("Ford|one of fords|") + "- A: {{Ford.Cost}}"), Ford="Dry")


def test_the_odds_of_an_odd_die_s_highest_and_lowest_together():
    ways = Counter(str(max(faces) - min(faces)) for faces in product(range(1, 4), repeat=3))
    found = chances_of(block("- R: 3d3\n- A: {{highest(R) - lowest(R)}}"), "A").outcomes
    assert found == {outcome: Fraction(count, 27) for outcome, count in ways.items()}


def test_the_odds_of_a_choice_and_of_a_table_whose_die_explodes():
    assert chances_of(block("- A: [[one of x, x, y]]"), "A").outcomes["x"] == Fraction(2, 3)
    luck = table("luck", "d4!|Luck", "1-3|low", "4+|high")
    found = chances_of(block("- A: [[luck]]") + luck, "A").outcomes
    assert found == {"low": Fraction(3, 4), "high": Fraction(1, 4)}


def test_a_rare_row_is_still_found_when_the_rows_must_differ():
    rare = table("rare", "d1000|Find", "1-998|mud", "999|jet", "1000|gold")
    found = {tuple(ran(block("- A: [[2 different rare]]") + rare, seed=s)["A"]) for s in "abcdefgh"}
    assert found == {("mud", "jet"), ("mud", "gold")}


def test_brackets_side_by_side_are_not_nested():
    assert ran(block("- A: {{" + " + ".join(["(1)"] * 12) + "}}"))["A"] == 12


def test_a_step_that_runs_on_to_a_second_line_is_the_innermost():
    assert ran(block("- If 1 = 1:\n  - A: one\n    more"))["A"] == "one more"


@pytest.mark.parametrize(
    ("call", "cause"), [("min(1)", "two or more"), ("total(1, 2)", "one thing")]
)
def test_a_function_says_how_many_things_it_takes(call, cause):
    assert cause in faults_of(block(f"- A: {{{{{call}}}}}"))[0].cause


def test_a_space_in_backticks_is_kept_at_either_end():
    steps = "- A: ` `of [[names]]\n- B: [[names]]` `\n- C: {{B}}axe{{A}}"
    assert ran(block(steps), 1, 2)["C"] == "Bram axe of Ada"
