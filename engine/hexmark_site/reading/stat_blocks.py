"""Reads each `statblock` fence, with what it takes from front matter or from another creature."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from markdown_it.token import Token

from hexmark.base.errors import Fault
from hexmark_site.markdown.rules.state import lines_of
from hexmark_site.markdown.stat_blocks import Fields, holds_traits, words_in
from hexmark_site.reading.front_matter import BadFrontMatter, read_front_matter
from hexmark_site.reading.sources import Source

# Front matter also holds its author's notes, so only what is plainly a creature's is shown.
_OF_A_CREATURE = re.compile(
    r"name|layout|extends|image|size|level|role|(?:sub)?type|alignment|initiative|ac(?:_class)?|pd"
    r"|md|hp|hd|hit_dice|speed|move(?:ment)?|stats|(?:skill)?saves|skills|senses|languages|cr|xp"
    r"|spells|armou?r|attacks?|damage|morale|thac0|str|dex|con|int|wis|wil|cha|source"
    r"|\w*(?:immunities|resistances|vulnerabilit(?:y|ies))|(?:legendary|mythic)_description"
)
_OF_ITS_TRAITS = re.compile(r"\w*(?:traits|actions|abilities|attacks|effects)")
_BORROWS = ("creature", "monster", "extends")
_LONGEST_DESCENT = 20


def with_stat_blocks(sources: Sequence[Source], warnings: list[Fault]) -> list[Source]:
    """Gives each fence its `fields`. A creature is looked for only among these pages."""
    bestiary: dict[str, Fields] = {}
    fences: list[tuple[Source, Token, Fields]] = []
    pages = []
    for source in sources:
        if source.says("statblock"):
            own = {"name": source.title, **_in_front_matter(source)}
            bestiary.setdefault(_key(own["name"]), own)
            if not _fences(source):
                name = words_in(own["name"]).replace("'", "''").replace("\n", " ")
                fence = f"```statblock\ncreature: '{name}'\n```"
                source = replace(source, document=source.document.followed_by(fence))
        pages.append(source)
        for token in _fences(source):
            try:
                lines = (line for line in token.content.split("\n") if line.strip() != "---")
                fences.append((source, token, read_front_matter(["---", *lines, "---"]).metadata))
            except BadFrontMatter as slip:
                cause = slip.cause.replace("The front matter", "This stat block")
                line = lines_of(token).start + slip.line
                warnings.append(
                    source.traced(Fault(source.file, line, f"{cause} It is shown as code."))
                )
    for _, _, fields in fences:
        bestiary.setdefault(_key(fields.get("name")), fields)
    for source, token, fields in fences:
        mine = {"name": source.title, **_in_front_matter(source)}
        near = {_key(mine["name"]): mine} if source.says("statblock") else {}
        token.meta["fields"], missing = _inherited(fields, bestiary | near)
        if missing:
            cause = f"No published page has the creature “{missing}”, so its figures are left out."
            warnings.append(source.traced(Fault(source.file, lines_of(token).start + 1, cause)))
    return pages


def _key(name: object) -> str:
    return " ".join(words_in(name).casefold().split())


def _fences(source: Source) -> list[Token]:
    return [each for each in source.document.fences if each.meta.get("language") == "statblock"]


def _in_front_matter(source: Source) -> Fields:
    return {
        name: value
        for name, value in source.metadata.items()
        if _OF_A_CREATURE.fullmatch(name)
        or (_OF_ITS_TRAITS.fullmatch(name) and holds_traits(value))
    }


def _inherited(fields: Fields, bestiary: Mapping[str, Fields]) -> tuple[Fields, str]:
    """Also the name of a creature that it asks for, and that is not there."""
    line, missing = [fields], ""
    while name := next(filter(None, (words_in(line[-1].get(each)) for each in _BORROWS)), ""):
        elder = bestiary.get(_key(name))
        if elder is None or elder in line or len(line) > _LONGEST_DESCENT:
            missing = name
            break
        line.append(elder)
    whole: dict[str, object] = {"name": missing} if missing else {}
    for key, value in (pair for each in reversed(line) for pair in each.items()):
        # `actions+` adds to those that it inherits, and `actions-` takes from them.
        before = whole.get(stem := key.rstrip("+-"), [])
        if key != stem and isinstance(before, list) and isinstance(value, list):
            named = {_name(each) for each in value}
            kept = [each for each in before if _name(each) not in named]
            whole[stem] = kept + value if key[-1] == "+" else kept
        else:
            whole[stem] = value
    return whole, missing


def _name(trait: object) -> str:
    return _key(trait.get("name", trait) if isinstance(trait, dict) else trait)
