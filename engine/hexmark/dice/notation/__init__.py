"""Dice notation, one module a stage: parse it, then roll it, word it or work out its odds."""

from hexmark.dice.notation.odds import Odds, odds_of
from hexmark.dice.notation.parse import is_dice, parse
from hexmark.dice.notation.prose import DICE_IN_TEXT
from hexmark.dice.notation.roll import roll_total

__all__ = ["DICE_IN_TEXT", "Odds", "is_dice", "odds_of", "parse", "roll_total"]
