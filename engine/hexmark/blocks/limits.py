"""How much a block may ask for. One that comes in a link is a stranger's text."""

from hexmark.base.errors import Refusal
from hexmark.base.language import figure, tr

MAX_STEPS = 500
# Rows of values, and the values that they name.
MAX_VALUES = 100
MAX_NAMED = 300
MAX_NESTING = 10
MAX_NAME = 60
MAX_EXPRESSION = 500
MAX_OPERATORS = 50
MAX_ITEMS = 200
MAX_BOXES = 100
MAX_TICKS = 10
MAX_MOVES = 500
MAX_TEXT = 10_000
# Of one run. Each step, name, operator and die is one piece of work.
MAX_WORK = 50_000
MAX_OUTPUT = 200_000
MAX_CALL_DEPTH = 20
MAX_DEPTH = 160


class Allowance:
    """What is left of one run's work and output, shared with all that it calls."""

    def __init__(self) -> None:
        self.work = 0
        self.output = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise Refusal(
                tr(
                    "This needs more than the limit of {most} steps and dice.",
                    most=figure(MAX_WORK),
                )
            )

    def write(self, characters: int) -> None:
        self.output += characters
        if characters > MAX_TEXT:
            raise Refusal(
                tr("A result is longer than the limit of {most} characters.", most=figure(MAX_TEXT))
            )
        if self.output > MAX_OUTPUT:
            raise Refusal(
                tr("This writes more than the limit of {most} characters.", most=figure(MAX_OUTPUT))
            )
