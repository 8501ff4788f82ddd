"""What the marks tool draws: a sheet, its prices, its plan, or the party."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from hexmark.base.errors import Refusal
from hexmark.base.named_lists import handle
from hexmark.base.shapes import Length
from hexmark.base.wording import counted
from hexmark.book.notes import Note
from hexmark.book.rulebook import Rulebook
from hexmark.games.marks.rules.clearing import is_improved
from hexmark.games.marks.rules.party import Party
from hexmark.games.marks.rules.planner import cheapest_plan, saving
from hexmark.games.marks.rules.purchases import Purchase, offer
from hexmark.games.marks.rules.sheet import Character, Gain, Holder, Wish, dice_text, title
from hexmark.games.marks.rules.terms import Terms, terms_of
from hexmark.games.marks.rules.wording import marks_of
from hexmark.games.marks.views.rest import RestView, on_show
from hexmark.host.drawing.scene import Scene
from hexmark.host.party import age_of

_LABELS = {
    Gain.DIE: "Another die",
    Gain.SIZE: "Bigger dice",
    Gain.DOMAIN: "New domain",
    Gain.COMPANION: "Companion slot",
    Gain.SLOT: "Trick slot",
    Gain.TRICK: "New trick",
    Gain.USE: "Another use",
    Gain.MARK: "Convert a mark",
}
_GAINS = {
    "hd": (Gain.DIE, Gain.SIZE, Gain.DOMAIN, Gain.COMPANION),
    "domain": (Gain.SIZE, Gain.SLOT, Gain.TRICK, Gain.MARK),
    "trick": (Gain.DIE, Gain.SIZE, Gain.USE, Gain.MARK),
}
# Beyond this many strokes, the number beside the tally has to do.
_TALLY_MOST = 20


@dataclass(frozen=True)
class MarksView(RestView):
    tab: Literal["sheet", "clear", "plan", "party"] = "sheet"
    # The one small form that is open, such as "edit-3" or "trick-1".
    form: Annotated[str, Length(0, 20)] = ""
    # Whether a narrow screen shows the things to wish for above the plan.
    wishing: bool = False
    # Whether the last result has been put away, so that it no longer floats over the sheet.
    seen: bool = False
    # The purchase that a link points at, such as "buy-die-2". Its pool is listed first.
    lit: Annotated[str, Length(0, 20)] = ""


@dataclass(frozen=True)
class Choice:
    gain: Gain
    label: str
    offer: Purchase | None
    # Why there is no offer.
    reason: str = ""

    @property
    def lacking(self) -> int:
        return max(0, self.offer.price - self.offer.payer.marks) if self.offer else 0


def _choice(sheet: Character, holder: Holder, gain: Gain, terms: Terms) -> Choice:
    label = "Bigger die" if gain is Gain.SIZE and holder.dice.count == 1 else _LABELS[gain]
    wish = Wish(gain, holder.id, sheet.fresh_id() if gain.adds_pool else None)
    try:
        return Choice(gain, label, offer(sheet, wish, terms))
    except Refusal as refusal:
        return Choice(gain, label, None, refusal.reason)


def menu(sheet: Character, terms: Terms, but: Gain) -> list[tuple[Holder, list[Choice]]]:
    """Each pool, with all but one of the things that it can gain."""
    return [
        (holder, [_choice(sheet, holder, g, terms) for g in _GAINS[holder.kind] if g is not but])
        for holder in sheet.holders()
    ]


def tally(marks: int) -> tuple[str, int]:
    """An SVG path of five-bar gates, 16 high, and its width."""
    strokes, x = [], 3
    for number in range(1, min(marks, _TALLY_MOST) + 1):
        gate = number % 5 == 0
        strokes.append(f"M{x - 22} 12l21-8" if gate else f"M{x + 1} 2l-1 12")
        x += 6 if gate else 5
    return "".join(strokes), x


def pool_words(holder: Holder) -> tuple[str, str, str, tuple[str, int]]:
    return title(holder), dice_text(holder), counted(holder.marks, "mark"), tally(holder.marks)


def context(scene: Scene[Party, MarksView]) -> dict[str, object]:
    sheet, terms = scene.view.sheet_in(scene.state), terms_of(scene.book, scene.state.options)
    shown: dict[str, object] = {
        **on_show(scene.state, scene.view),
        "terms": terms,
        "title": title,
        "dice_text": dice_text,
        "counted": counted,
        "marks_of": marks_of,
        "pool_words": pool_words,
        "is_improved": is_improved,
    }
    if scene.view.tab == "party":
        shown["ages"] = [age_of(each, scene.utc) for each in scene.state.sheets]
    elif scene.view.tab == "clear":
        pools, lit = menu(sheet, terms, but=Gain.TRICK), scene.view.lit
        shown["menu"] = sorted(pools, key=lambda pool: not lit.endswith(f"-{pool[0].id}"))
    elif scene.view.tab == "plan":
        plan = cheapest_plan(sheet, terms)
        shown["plan"] = plan
        shown["saving"] = saving(sheet, plan, terms)
        shown["menu"] = menu(plan.goal, terms, but=Gain.MARK)
    return shown


def texts(party: Party, _book: Rulebook) -> Iterator[Note]:
    """For Search: each character's companions, domains, tricks and notes on them."""
    for place, sheet in enumerate(party.sheets):
        tricks = (trick for domain in sheet.domains for trick in domain.tricks)
        words = [*sheet.companions, *(domain.name for domain in sheet.domains)]
        words += [f"{each.name}: {each.note}" if each.note else each.name for each in tricks]
        view = {"tab": "sheet", "shared_sheet": str(handle(party.sheets, place))}
        yield Note(sheet.name, " · ".join(filter(None, words)), "person", "marks", "Marks", view)
