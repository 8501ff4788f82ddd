"""However a card is worked on, it stays one that its own dice could give."""

import random
from dataclasses import replace

import pytest

from hexmark.blocks.running.chance import SeededChance
from hexmark.blocks.running.script import whole_run
from hexmark.blocks.running.steps import Run
from hexmark.book.turn import Turn
from hexmark.dice.source import Dice
from hexmark.dice.streams import Stream
from hexmark.tools.blocks.playing import card_actions, value_actions
from hexmark.tools.blocks.playing.loading import card_from, loaded
from hexmark.tools.blocks.playing.saved import BlockState
from hexmark.tools.blocks.views.card_view import card_view
from support.blocks import block, book_of, parts_of, values
from support.player import Player

IT = "run/it"
SCALED = "- HP: d6\n- Armour: {{HP + d4}}\n- HP: {{HP * 10}}"
BOUGHT = "- If Gold > 3:\n  - Sword: +{{d2}}\n  - Gold: {{Gold - 3}}\n- Hat: d4"
DECK = values("Signs|deck of omens|")


def rolled(steps, *dice):
    gm = Player(book_of(block(steps)))
    gm.act(IT, "roll", dice=dice)
    return gm


def on_card(gm, action, **args):
    assert "ask" not in gm.act(IT, action, card=gm.state(IT).cards[0].seed, **args)
    return parts_of(gm)


def test_a_part_rolled_again_sees_a_name_as_it_stood_at_that_step():
    gm = rolled(SCALED, 3, 2)
    assert on_card(gm, "reroll", part="Armour", dice=[2]) == {"HP": "30", "Armour": "5"}
    on_card(gm, "lock", part="HP", on=True)
    gm = gm.reloaded()
    assert on_card(gm, "reroll", part="Armour", dice=[4]) == {"HP": "30", "Armour": "7"}
    assert on_card(gm, "roll", dice=[1]) == {"HP": "30", "Armour": "4"}


@pytest.mark.parametrize("gold", ["- Gold: d6\n", values("Gold|0 to 9|d6")])
@pytest.mark.parametrize("locked", [False, True])
def test_what_was_paid_for_stays(gold, locked):
    gm = rolled(gold + BOUGHT, 5, 2, 1)
    on_card(gm, "lock", part="Gold", on=locked)
    assert on_card(gm, "reroll", part="Sword", dice=[1]) == {"Gold": "2", "Sword": "+1", "Hat": "1"}


def test_a_card_that_was_saved_with_no_trail_finds_it_again():
    gm = rolled(SCALED, 3, 2)
    old = replace(gm.state(IT).cards[0], trail=None, locked=("hp",))
    gm.put(IT, BlockState(cards=(old,)))
    assert on_card(gm, "reroll", part="Armour", dice=[4]) == {"HP": "30", "Armour": "7"}


def test_steps_follow_a_part_written_over_unless_a_later_step_had_set_it():
    gm = rolled("- Name: [[names]]\n- Hail: Ho, {{Name}}\n- If d6 = 6:\n  - Name: Sir", 1, 1)
    assert on_card(gm, "rewrite", part="Name", text="Wren")["Hail"] == "Ho, Wren"
    gm = rolled(SCALED, 3, 2)
    assert on_card(gm, "rewrite", part="HP", text="35") == {"HP": "35", "Armour": "5"}


def test_a_lock_holds_in_a_branch_that_did_not_make_it():
    gm = rolled("- If d2 = 1:\n  - A: 1\n  - B: {{A}}\n- Otherwise:\n  - A: 2", 2)
    on_card(gm, "lock", part="A", on=True)
    assert on_card(gm, "roll", dice=[1]) == {"A": "2", "B": "2"}


def test_a_part_stays_when_its_table_was_edited_or_it_was_written_and_unlocked():
    gm = rolled("- Name: [[names]]\n- Pet: [[omens]]\n- Age: d6", 1, 1, 1)
    on_card(gm, "rewrite", part="Pet", text="newt")
    on_card(gm, "lock", part="Pet", on=False)
    gm = gm.reloaded(replace(gm.book, tables={**gm.book.tables, "names": gm.book.tables["trades"]}))
    assert on_card(gm, "reroll", part="Age", dice=[6]) == {"Name": "Ada", "Pet": "newt", "Age": "6"}


@pytest.mark.parametrize("part", ["A", "B", "C"])
@pytest.mark.parametrize("action", ["lock", "rewrite"])
def test_a_locked_card_is_out_of_its_deck(part, action):
    words = "the " * (action == "lock")
    steps = "".join(f"- {name}: {words}[[Signs]]\n" for name in "ABC")
    gm = rolled(DECK + steps + "- Left: {{count(Signs)}}")
    args = {"on": True} if action == "lock" else {"text": "Bell"}
    cards = [on_card(gm, action, part=part, **args)]
    gm.act(IT, "roll", count=10, card=gm.state(IT).cards[0].seed)
    cards += [parts_of(gm, card=at) for at in range(10)]
    for card in cards:
        assert len({card[name] for name in "ABC"}) == 3 and card["Left"] == "0"
    assert len({card[part] for card in cards}) == 1 < len({str(card) for card in cards})


def test_drawing_one_card_again_leaves_the_others_on_the_table():
    gm = rolled(values("Folk|deck of names|") + "- A: [[Folk]]\n- B: [[2 x Folk]]")
    first = parts_of(gm)
    seen = [on_card(gm, "reroll", part="A") for _ in range(12)]
    assert {each["B"] for each in seen} == {first["B"]}
    assert len({each["A"] for each in seen if each["A"] not in first["B"]}) == 2


def _steps(pick, known, depth=0):
    for _ in range(pick.randint(1, 2) if depth else pick.randint(4, 8)):
        name, one, other = pick.choice("ABCG"), pick.choice(known), pick.choice(known)
        line = pick.choice(
            [
                f"{name}: d6",
                f"{name}: {{{{{one} + d4}}}}",
                f"{name}: {{{{{one} * 2 - {other}}}}}",
                f"H (hidden): {{{{d6 + {one}}}}}",
                f"{name}: {{{{T.Day's pay + count(Signs)}}}}",
                f"{name}: {{{{total(L.Worth) / 100 + d2}}}}",
                "T: [[trades]]",
                "L (add): [[gems]]",
                "L (add): [[d2 different gems]]",
                "L: [[2 x gems]]",
                f"{pick.choice('XY')}: the [[Signs]]",
                "Z: [[2 x Signs]]",
                *[f"If {one} + d4 > 5:"] * 3 * (depth < 2),
            ]
        )
        yield f"{'  ' * depth}- {line}"
        if line.startswith("If"):
            yield from _steps(pick, known, depth + 1)
        elif line[0] in "ABCH":
            known.append(line[0])


def _on_its_own_dice(card, it):
    """What the block gives, with nothing held, when its dice fall as the card's did."""
    run = Run(it.definition, it.book, SeededChance(Dice(Stream()), "other", card.throws))
    run.given = {"level": next(each.text for each in card.parts if each.name == "Level")}
    run.perform(whole_run(it.definition))
    return card_from(run, it, it.definition.main, {"level": "value", "g": "shown"})


def _seen(card):
    parts = {each.name: each.text for each in card.parts if not each.depth and each.name != "Signs"}
    return parts, card.remarks


@pytest.mark.parametrize("batch", range(3))
def test_every_card_rolled_again_is_what_its_dice_give(batch):
    for number in range(batch * 25, batch * 25 + 25):
        pick = random.Random(number)
        rows = values("Level|1 to 9|2", "G|0 to 9|d6", "Signs|deck of names|")
        steps = "\n".join(["- T: [[trades]]", "- L: [[2 x gems]]", *_steps(pick, ["Level", "G"])])
        it = loaded("it", book_of(block(rows + steps)))
        turn = Turn(it.book, Dice(Stream(number)))
        state = card_actions.roll(BlockState(), turn, it)
        for _ in range(8):
            card = state.cards[0]
            part = pick.choice([each for each in card_view(card, it).parts if each.rolls])
            items = [at for at, (_, rolls) in enumerate(part.items or ()) if rolls]
            state = card_actions.reroll(
                state, turn, it, card=card.seed, part=part.name, item=pick.choice([None, *items])
            )
            if pick.random() < 0.2:
                level = pick.randint(1, 9)
                state = value_actions.set_number(state, turn, it, name="Level", value=level)
            assert _seen(state.cards[0]) == _seen(_on_its_own_dice(state.cards[0], it)), steps
