import random
from collections import Counter
from fractions import Fraction
from math import comb, prod
from types import SimpleNamespace

import pytest

from hexmark.base.errors import Refusal
from hexmark.blocks.odds import outcomes
from hexmark.blocks.odds.result_odds import estimated_chances
from hexmark.blocks.reading.definitions import definition_of
from hexmark.blocks.running.chance import roll_value
from hexmark.blocks.running.script import button_named, whole_run
from hexmark.blocks.running.steps import Run
from hexmark.dice.notation import roll_total
from hexmark.host.drawing.later import finish
from hexmark.tables.rolling import nearest_index
from support.blocks import block, book_of, chances_of, faults_of, values


class EveryFace:
    """Brute force: every face of every die, in every order, with nothing merged or left out."""

    def __init__(self):
        self.path, self.at = [], 0

    def face(self, count):
        if self.at == len(self.path):
            self.path.append([0, count])
        self.at += 1
        return self.path[self.at - 1][0]

    def advance(self):
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.at = 0
        return bool(self.path)

    @property
    def dice(self):
        def roll(_label, *dice):
            return tuple(die.faces[self.face(die.sides)] for die in dice)

        return SimpleNamespace(roll=roll)

    def roll(self, notation, place, label):
        return roll_value(notation, self.dice, "")

    def row(self, table, modifier, taken, place, label):
        if taken:  # Only tables whose rows are equally likely are asked for different ones.
            left = [at for at in range(len(table.rows)) if at not in taken]
            return left[self.face(len(left))]
        return nearest_index(table, roll_total(table.die, self.dice, "") + modifier, modifier)

    def pick(self, count, place, label):
        return self.face(count)


def brute_force(text, key, presses=(), most=3000):
    book, every, found = book_of(text), EveryFace(), Counter()
    definition = definition_of(book.blocks["it"], book)
    steps = whole_run(definition, [button_named(definition, each) for each in presses])
    for _ in range(most):
        run = Run(definition, book, every)
        try:
            run.perform(steps)
            outcome = (key in run.names and run.names[key].text) or "(empty)"
        except Refusal:
            outcome = "(refused)"
        if (ways := prod(count for _, count in every.path)) > most:
            break
        found[outcome] += Fraction(1, ways)
        if not every.advance():
            return dict(found)
    return None


ROLLS = ["d3", "2d3", "3d3kh2", "3d2kl1", "2d3+1", "2d3>=2", "2dF", "d2+d3", "2d3ro1", "(V)d2"]
DRAWS = ["[[gems]]", "[[gems + V]]", "[[2 different gems]]", "[[V x gems]]", "[[Deck]]"]


def random_steps(chance, count, rolls, draws, numbers, indent=""):
    def number():
        roll = chance.choice(rolls or ["2d2"])
        draw = chance.choice(draws or ["[[gems]]"])
        return chance.choice(
            [
                *(chance.choice(numbers), chance.choice(numbers), roll, "d2", "[[one of 1, 2, 2]]"),
                *(f"highest({roll})", f"lowest({roll})", f"count({roll}, 2+)", f"count({roll})"),
                *(f"total({draw}.Worth)", "[[other: Top]]", "highest([[other: Roll]])"),
            ]
        )

    def sum_of():
        return chance.choice(["{}", "{} + {}", "{} * {}", "max({}, {})"]).format(number(), number())

    for _ in range(count):
        kind = chance.choice("RRDNNVLI" if len(indent) < 4 else "RNV")
        name = f"{kind}{'ab'[chance.randrange(2)]}"
        if kind == "I":
            yield f"{indent}- If {sum_of()} {chance.choice(['>= 3', '= 2', 'is 1, 4+'])}:"
            if chance.random() < 0.2:
                yield f"{indent}  - Refuse: No"
            else:
                yield from random_steps(chance, 2, rolls, draws, numbers, indent + "  ")
            if chance.random() < 0.5:
                yield f"{indent}- Otherwise{chance.choice(['', ' if d2 = 1'])}:"
                yield from random_steps(chance, 1, rolls, draws, numbers, indent + "  ")
        elif kind in "VL":
            yield f"{indent}- {'V' if kind == 'V' else 'List (add)'}: {{{{{sum_of()}}}}}"
        else:
            text = {
                "R": chance.choice(ROLLS),
                "D": chance.choice(DRAWS),
                "N": f"{{{{{sum_of()}}}}}",
            }
            yield f"{indent}- {name}: {text[kind]}"
            {"R": rolls, "D": draws, "N": numbers}[kind].append(name)


@pytest.mark.long
def test_odds_equal_brute_force_over_random_definitions():
    chance, compared = random.Random(7), 0
    other = block("- Roll: 2d2\n- Top: {{highest(Roll)}}", title="Other")
    while compared < 80:
        tracker, numbers = chance.random() < 0.3, ["V", "1"]
        numbers += ["last(End)"] * tracker
        steps = [*random_steps(chance, 2 if tracker else 4, [], [], numbers)]
        steps.append(f"- End: {{{{{chance.choice(numbers)} + {chance.choice(numbers)}}}}}")
        body = values("V|0 to 2|1", "Deck|deck of gems|") + "#### Go\n" * tracker + "\n".join(steps)
        text = other + block(body, "tracker" if tracker else "calculator")
        assert not faults_of(text), text
        book, presses = book_of(text), ["Go", "Go"] * tracker
        names = definition_of(book.blocks["it"], book).names
        key = chance.choice(sorted(names.keys() - {"deck"}))
        if wanted := brute_force(text, key, presses, most=300):
            assert chances_of(book, key, press=presses).outcomes == wanted, (key, text)
            compared += 1


FORD = block(
    values("Dice|0 to 20|2", "Water|one of fords|Shallow")
    + """
- Roll: (Dice)d6
- Noise: [[200 x names]]
- If count(Roll, 6) >= 2:
  - Outcome: Across, and dry
- Otherwise if highest(Roll) >= Water.Target:
  - Outcome: Across
- Otherwise:
  - Outcome: Swept away
""",
    "calculator",
)


def test_a_pool_is_counted_and_what_does_not_matter_is_left_out(monkeypatch):
    monkeypatch.setattr(outcomes, "MAX_ODDS_WORK", 15_000)
    found = chances_of(FORD, "Outcome", Dice=20).outcomes
    assert found["Swept away"] == Fraction(1, 2**20)
    assert found["Across, and dry"] == sum(
        Fraction(comb(20, n) * 5 ** (20 - n), 6**20) for n in range(2, 21)
    )
    assert chances_of(FORD, "Outcome", Dice=0).outcomes == {"Swept away": 1}


def test_a_sum_of_many_results_is_cheap(monkeypatch):
    monkeypatch.setattr(outcomes, "MAX_ODDS_WORK", 80_000)
    steps = "".join(f"- {name}: 3d6\n" for name in "ABCEFG") + "- Sum: {{A + B + C + E + F + G}}"
    assert chances_of(block(steps), "Sum") == chances_of(block("- Sum: 18d6"), "Sum")


def test_exploding_dice_have_exact_odds_where_their_tail_does_not_matter():
    text = block("- Roll: {{max(d8!, d6!) + 1}}\n- If Roll >= 9:\n  - Raise: yes")
    assert chances_of(text, "Raise").outcomes["yes"] == 1 - Fraction(7, 8) * Fraction(31, 36)
    roll = chances_of(text, "Roll")
    assert roll.outcomes["2"] == Fraction(1, 48) and roll.more + sum(roll.outcomes.values()) == 1


def test_past_the_budget_there_is_only_an_estimate():
    text = block("- Roll: 3d6!\n- Top: {{highest(Roll)}}")
    assert chances_of(text, "Top") is None
    book = book_of(text)
    definition = definition_of(book.blocks["it"], book)
    found = finish(estimated_chances(definition, book, whole_run(definition), "top", {}))
    assert found.samples == 2000 and float(found.outcomes["6"]) == pytest.approx(91 / 216, abs=0.04)


def shares_of(whole, ways):
    return {str(outcome): Fraction(count, whole) for outcome, count in ways.items()}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        # A limit that is itself rolled: 6 is cut down to the d2.
        (values("Cap|1 to 9|", "A|0 to Cap|") + "- Cap: d2\n- A: 6", shares_of(2, {1: 1, 2: 1})),
        # A column with dice in it is the same wherever it is named.
        (
            "- G: [[gems at 2]]\n- B: {{G.Worth}}\n- C: 1\n- A: {{G.Worth - B + C}}",
            shares_of(1, {1: 1}),
        ),
        # One roll is one roll, however often a list uses it.
        ("- R: d2\n- L: [[2 x gems at R]]\n- A: {{total(L.Worth) = 20}}", {"yes": 0.5, "no": 0.5}),
        # A roll that stands alone as a condition is asked its total: 0 is false.
        ("- R: 2dF\n- If R:\n  - A: 1", shares_of(3, {1: 2, "(empty)": 1})),
        ("- If d2 = 1:\n  - R: d2\n- A: {{R + 1}}", shares_of(4, {1: 2, 2: 1, 3: 1})),
        ("- A: d2\n- If d2 = 1:\n  - A: 3", shares_of(4, {1: 1, 2: 1, 3: 2})),
        ("- L (add): d2\n- L (add): d2\n- A: {{total(L)}}", shares_of(4, {2: 1, 3: 2, 4: 1})),
    ],
)
def test_no_step_that_bears_on_a_result_is_left_out(steps, expected):
    assert chances_of(block(steps), "A").outcomes == expected


def test_the_odds_go_through_each_copy_and_forget_an_earlier_press():
    text = block(
        values("HP|0 to 9|")
        + "#### Go\n- For each copy:\n  - Gain: d2\n  - HP: {{HP + Gain}}\n"
        + "- If HP = 1:\n  - Low: yes",
        "tracker",
    )
    assert chances_of(text, "HP", press=["Go"] * 2).outcomes == shares_of(4, {2: 1, 3: 2, 4: 1})
    assert chances_of(text, "Low", press=["Go"]).outcomes["yes"] == Fraction(1, 2)
    assert chances_of(text, "Low", press=["Go"] * 2).outcomes == {"(empty)": 1}


@pytest.mark.parametrize(
    ("steps", "kind", "presses"),
    [
        ("- A: {{highest(3d6!)}}\n- A: d2", "generator", []),
        ("#### Stay\n- A: {{highest(3d6!)}}\n\n#### Go\n- A (add): d2", "tracker", ["Stay", "Go"]),
    ],
)
def test_a_roll_with_no_exact_odds_does_not_matter_once_it_is_replaced(steps, kind, presses):
    found = chances_of(block(steps, kind), "A", press=presses)
    assert found.outcomes == shares_of(2, {1: 1, 2: 1})


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("- N: 1\n- R: {{N + d2}}\n- N: 5\n- A: {{R + N}}", {7: 1, 8: 1}),
        ("- L (add): d2\n- A: {{count(L)}}", {1: 2}),
        (values("V|0 to 9|") + "- V: d2\n- A: {{V}}", {1: 1, 2: 1}),
    ],
)
def test_a_roll_that_is_used_once_still_means_what_it_did_where_it_stands(steps, expected):
    assert chances_of(block(steps), "A").outcomes == shares_of(2, expected)


@pytest.mark.parametrize(
    "failing",
    [
        "- Q: {{6 / (R - 1)}}",
        "- Q: {{6 / (R - 1)}}\n- If R = 2:\n  - S: {{Q}}",
        "- If 6 / (R - 1) > 1:\n  - Q: high",
        "- Q: 1\n- If R = 1:\n  - Q: none\n- S: {{Q + 1}}",
        "- If R = 1:\n  - Q: [[shut]]",
        "- If R = 1:\n  - Q: [[shut: Door]]",
        "\n> Each has {{6 / (R - 1)}}.",
    ],
)
def test_a_roll_that_another_step_fails_on_is_refused(failing):
    shut = block("- Door: oak\n- N: 0\n- Key: {{1 / N}}", title="Shut")
    found = chances_of(shut + block(f"- R: d2\n{failing}"), "R")
    assert found.outcomes == {"2": Fraction(1, 2), "(refused)": Fraction(1, 2)}


def test_a_quote_s_line_that_is_dropped_cannot_fail():
    text = block("- R: d2\n- If R = 2:\n  - N: 3\n\n> Each has {{6 / N}}.")
    assert [*chances_of(text, "R").outcomes] == ["1", "2"]


def test_a_step_beyond_exact_odds_costs_the_others_theirs_only_if_it_fails():
    text = block("- R: d2\n- Q: {{6 / highest(2d6!)}}")
    assert [*chances_of(text, "R").outcomes] == ["1", "2"]
    assert chances_of(text.replace("6 / highest(2d6!)", "6 / (highest(2d6!) - 3)"), "R") is None


def test_a_number_is_one_outcome_however_it_is_written():
    text = block("- If d2 = 1:\n  - N: 1000\n- Otherwise:\n  - N: {{[[gems at 3]].Worth}}")
    assert chances_of(text, "N").outcomes == {"1000": 1}
