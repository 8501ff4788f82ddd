"""Draws the fields of Obsidian's Fantasy Statblocks as plain elements, whose text is Markdown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from hexmark.base.language import tr, tr_later

# By their names in lower case. Every value is text, or a list or a dict of such.
Fields = Mapping[str, object]

# They tell the plugin how to draw it.
_SETTINGS = """
    layout columns columnwidth columnheight forcecolumns dice render export bestiary statblock
    creature monster extends levelordinal mook modifier token
"""
_KIND = ("size", "level", "role", "type", "subtype", "alignment")
_FIRST = ("initiative", "ac", "pd", "md", "hp", "speed")
_LABELS = {
    "skillsaves": tr_later("Skills"),
    "cr": tr_later("Challenge"),
    "ac": tr_later("AC"),
    "hp": tr_later("HP"),
    "hit_dice": tr_later("Hit dice"),
    "speed": tr_later("Speed"),
    "saves": tr_later("Saves"),
    "senses": tr_later("Senses"),
    "languages": tr_later("Languages"),
    "traits": tr_later("Traits"),
    "actions": tr_later("Actions"),
    "reactions": tr_later("Reactions"),
    "bonus_actions": tr_later("Bonus actions"),
    "legendary_actions": tr_later("Legendary actions"),
    "spells": tr_later("Spells"),
    "damage_vulnerabilities": tr_later("Damage vulnerabilities"),
    "damage_resistances": tr_later("Damage resistances"),
    "damage_immunities": tr_later("Damage immunities"),
    "condition_immunities": tr_later("Condition immunities"),
}
_ABILITIES = tr_later("STR DEX CON INT WIS CHA")
_ATTACK = re.compile(r"(?<![\w+−-])([+−-]\d{1,2})(?= to hit\b| vs\b)")
_NUMBER = re.compile(r"[+-]?[0-9]{1,3}")


@dataclass(frozen=True)
class StatBlock:
    line: int
    fields: Fields


def words_in(value: object, between: str = ", ") -> str:
    if isinstance(value, dict):
        return between.join(f"{name} {words_in(each)}".strip() for name, each in value.items())
    if not isinstance(value, list):
        return "" if value in (None, "null", "~") else str(value).strip()
    # Without quotes round it, YAML reads [[Name]] as a list in a list.
    if len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1:
        return f"[[{words_in(value[0])}]]"
    return between.join(filter(None, (words_in(each, between) for each in value)))


def holds_traits(value: object) -> bool:
    entries = value if isinstance(value, list) else []
    return any(isinstance(each, dict) and each.keys() & {"name", "desc"} for each in entries)


def stat_block(fields: Fields) -> Element:
    left = {name: each for name, each in fields.items() if name not in _SETTINGS.split()}
    left = {name: each for name, each in left.items() if words_in(each)}
    block = Element("section", {"class": "statblock"})

    def take(name: str) -> str:
        return words_in(left.pop(name, ""))

    _line(block, "name", take("name"))
    _line(block, "kind", _kind(*map(take, _KIND)))
    if picture := take("image").lstrip("!"):
        _line(block, "picture", f"!{picture}" if picture[0] == "[" else f"![](<{picture}>)")
    for name, more in (("ac", "ac_class"), ("hp", "hit_dice")):
        if name in left and more in left:
            left[name] = f"{take(name)} ({take(more)})"
    if first := [(name, take(name)) for name in _FIRST if name in left]:
        top = SubElement(block, "div", {"class": "statblock-figures"})
        for name, words in first:
            bonus = name == "initiative" and _NUMBER.fullmatch(words)
            _line(top, "figure", _check(int(words)) if bonus else words, _label(name))
    if isinstance(scores := left.get("stats"), list) and len(scores) == len(_ABILITIES.split()):
        del left["stats"]
        layout = words_in(fields.get("layout")).lower()
        block.append(_scores([*map(words_in, scores)], modified=not layout or "5e" in layout))
    lists = {name: each for name, each in left.items() if holds_traits(each) or name == "spells"}
    intros = {name: take(f"{name.removesuffix('_actions')}_description") for name in lists}
    for name in [name for name in left if name not in lists]:
        _line(block, "field", _bonuses(left[name]) or take(name), _label(name))
    for at, (name, entries) in enumerate(lists.items()):
        part = SubElement(block, "div", {"class": "statblock-part"})
        _line(part, "heading", _label(name) if at or name != "traits" else "")
        _line(part, "trait", intros[name])
        part.extend(_traits(entries))
    return block


def _line(holder: Element, kind: str, words: str, label: str = "") -> None:
    if words or label:
        line = SubElement(holder, "p", {"class": f"statblock-{kind}"})
        label, words = (
            _ATTACK.sub(lambda bonus: _check(int(bonus[1].replace("−", "-"))), each)
            for each in (label, re.sub(r"\n\s*", "<br>", words))
        )
        if label:
            SubElement(line, "strong").text = label
            line[0].tail = f" {words}"
        else:
            line.text = words


def _label(name: str) -> str:
    words = name.replace("_", " ").strip()
    return tr(_LABELS.get(name, "")) or (words.upper() if len(words) < 4 else words.capitalize())


def _kind(size: str, level: str, role: str, kind: str, subtype: str, alignment: str) -> str:
    level = f"level {level}" if level.isdecimal() else level
    size = "" if size.lower() == "normal" else size
    what = " ".join(filter(None, (size, level, role, kind, subtype and f"({subtype})")))
    words = ", ".join(filter(None, (what, alignment)))
    return words[:1].upper() + words[1:]


def _check(bonus: int) -> str:
    """The plugin rolls a d20 with each bonus."""
    words = f"{bonus:+}".replace("-", "−")
    return f'<button type="button" class="live-dice" data-roll="d20{bonus:+}">{words}</button>'


def _bonuses(value: object) -> str:
    """As in `saves: [dexterity: 2]`."""
    entries = value if isinstance(value, list) else [value]
    pairs = [pair for each in entries if isinstance(each, dict) for pair in each.items()]
    if len(pairs) < len(entries) or not all(_NUMBER.fullmatch(str(each)) for _, each in pairs):
        return ""
    return ", ".join(f"{name[:1].upper()}{name[1:]} {_check(int(each))}" for name, each in pairs)


def _scores(scores: list[str], *, modified: bool) -> Element:
    table = Element("table", {"class": "statblock-scores"})
    head, row = (SubElement(SubElement(table, each), "tr") for each in ("thead", "tbody"))
    for name, score in zip(tr(_ABILITIES).split(), scores, strict=False):
        SubElement(head, "th", scope="col").text = name
        bonus = (
            _check(int(score) // 2 - 5) if modified and re.fullmatch("[0-9]{1,2}", score) else ""
        )
        SubElement(row, "td").text = f"{score} {bonus}".strip()
    return table


def _traits(entries: object) -> Iterator[Element]:
    for entry in entries if isinstance(entries, list) else [entries]:
        holder = Element("div")
        if isinstance(entry, dict) and holds_traits([entry]):
            name = words_in(entry.get("name"))
            stop = "." if name and name[-1] not in ".:!?" else ""
            _line(holder, "trait", words_in(entry.get("desc"), "\n"), name + stop)
            for inner in filter(holds_traits, entry.values()):
                SubElement(holder, "div", {"class": "statblock-within"}).extend(_traits(inner))
        elif isinstance(entry, dict):
            for name, words in entry.items():
                _line(holder, "trait", words_in(words), f"{name}:")
        else:
            _line(holder, "trait", words_in(entry))
        yield from holder
