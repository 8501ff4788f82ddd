"""A grammar's rules, as Tracery and Perchance both have them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from hexmark.base.language import tr, tr_later
from hexmark.tables.importers.carrying import Losses
from hexmark.tables.importers.word_forms import FORMS

EVEN = Fraction(1)
AS_WRITTEN = tr_later("{cause}, and are left as they are written")
_MOST_FORMS = 4


@dataclass(frozen=True)
class Use:
    """A roll on another rule, in some of word_forms.FORMS."""

    rule: str
    forms: tuple[str, ...] = ()
    # How many rolls, if there are several and no two are alike.
    different: int = 0


@dataclass(frozen=True)
class RolledNumber:
    dice: str


@dataclass(frozen=True)
class Break:
    """The end of a line."""


@dataclass(frozen=True)
class Pick:
    """Remembers some text under a name, and shows nothing."""

    name: str
    parts: "Parts"
    # Whether a Forget follows, which brings back what the name held before.
    passing: bool = False


@dataclass(frozen=True)
class Forget:
    name: str


@dataclass(frozen=True)
class Held:
    """What was picked under a name, or the property of it that `path` names."""

    name: str
    written: str
    forms: tuple[str, ...] = ()
    path: str = ""
    # The parts that were picked, if this shows them at the moment of picking.
    just_picked: "Parts" = ()


Part = str | Use | RolledNumber | Break | Pick | Forget | Held
Parts = Sequence[Part]
Options = list[tuple[Parts, Fraction]]


@dataclass
class Rule:
    title: str
    options: Options = field(default_factory=list)
    # Whether it is a table even if nothing uses it.
    listed: bool = True
    # For each option, the name under which its properties are rules, and its weight.
    items: list[tuple[str, Fraction]] = field(default_factory=list)


@dataclass
class Rules:
    title: str = ""
    # The rule that makes the whole result.
    entry: str = ""
    by_name: dict[str, Rule] = field(default_factory=dict)
    lost: Losses = field(default_factory=Losses)

    def unnamed(self, title: str, options: Options) -> Use:
        """A rule for a choice that is written in the midst of another."""
        name = f"\0{len(self.by_name)}"
        self.by_name[name] = Rule(title, options, listed=False)
        return Use(name)

    def property_of(self, name: str, path: str) -> str:
        """A rule with that property of each of a rule's items, or "" unless they all have it."""
        rule = self.by_name.get(name) or Rule("")
        if not rule.items or any(f"{item}.{path}" not in self.by_name for item, _ in rule.items):
            return ""
        options: Options = [([Use(f"{item}.{path}")], weight) for item, weight in rule.items]
        title = f"{rule.title} {path.replace('.', ' ')}"
        self.by_name.setdefault(f"{name}\0{path}", Rule(title, options, listed=False))
        return f"{name}\0{path}"

    def formed(self, written: Parts, forms: Sequence[str]) -> Parts:
        """With each form given to the parts that it changes."""
        parts: list[Part] = []
        for part in map(self._known, written):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
        for form in forms:
            for at, own_form in _changed_by(form, parts):
                parts[at] = self.in_form(parts[at], own_form)
        return parts

    def in_form(self, part: Part, form: str) -> Part:
        if isinstance(part, str):
            return FORMS[form](part)
        if isinstance(part, Use | Held) and form in part.forms[-1:]:
            return part
        several = isinstance(part, Use) and part.different and form in ("a", "capital")
        if isinstance(part, Use | Held) and len(part.forms) < _MOST_FORMS and not several:
            return replace(part, forms=(*part.forms, form))
        if not isinstance(part, RolledNumber) or form in ("a", "plural", "past"):
            self.lost.add(tr("These forms are not given everywhere that they are asked for"), form)
        return part

    def _known(self, part: Part) -> Part:
        """A rule that always gives the same words is just those words."""
        if not isinstance(part, Use):
            return part
        rule = self.by_name.get(part.rule)
        if rule is None or not rule.options:
            self.lost.add(tr("These name no list, so only their words are kept"), part.rule)
            return part.rule
        only = rule.options[0][0] if len(rule.options) == 1 else [part]
        if not all(isinstance(each, str) for each in only):
            return part
        return "".join(map(str, self.formed(only, part.forms)))


def _changed_by(form: str, parts: Parts) -> list[tuple[int, str]]:
    """The place of each part that a form of the whole changes, and the form that it takes."""
    texts = {at: part if isinstance(part, str) else "…" for at, part in enumerate(parts)}
    shown = [at for at, part in enumerate(parts) if not isinstance(part, Pick | Forget | Break)]
    worded = [at for at in shown if texts[at].strip()]
    if form == "plural":
        # In "bag of holding", it is the bag that there are more of.
        head = next((n for n, at in enumerate(worded) if " of " in texts[at]), len(worded) - 1)
        if head > 0 and texts[worded[head]].startswith(" of "):
            head -= 1
        return [(at, form) for at in worded[head : head + 1]]
    if form == "capitals":
        glued = {at for at in shown if at - 1 in shown and not texts[at - 1][-1].isspace()}
        return [(at, "later capitals" if at in glued else form) for at in shown]
    return [(at, form) for at in (worded[:1] if form in ("a", "capital", "past") else shown)]
