"""A made book in the shape of a large reference: 1,036 pages, 2.8 MB and some 800 tables.

Most pages are one creature, spell or item. Each is also in a long page for its first letter.
"""

import random
from itertools import groupby

_WORDS = """the the the a a of of to and or in on that its each any if when until within must can
creature target attack damage spell turn round action feet range saving throw level bonus armour
weapon light shadow stone water flame ward strike move rest hour ally foe takes makes gains loses
ends holds reaches chooses becomes wielder's caster's can't half extra nearest hidden""".split()  # noqa: SIM905
_SYLLABLES = [start + end for start in "bcdfghjklmnprstvwz" for end in ("a", "el", "or", "un")]


class _Writer(random.Random):
    def name(self):
        return " ".join("".join(self.choices(_SYLLABLES, k=3)) for _ in range(2)).title()

    def words(self, count):
        return " ".join(self.choices(_WORDS, k=count))

    def dice(self):
        return f"{self.randint(1, 8)}d{self.choice((4, 6, 8, 10))}+{self.randint(1, 5)}"

    def prose(self, sentences):
        extras = ["", "", "", "", "", f" ({self.dice()})", f" *{self.words(2)}*", ", and so on"]
        return " ".join(
            f"{self.words(self.randint(10, 22)).capitalize()}{self.choice(extras)}."
            for _ in range(sentences)
        )

    def fields(self, *labels):
        return [f"**{label}** {self.words(3)}" for label in labels]

    def table(self, header, rows):
        lines = (header, ["---"] * len(header), *rows)
        return "\n".join(f"| {' | '.join(map(str, each))} |" for each in lines)

    def creature(self):
        scores = [f"{self.randint(3, 20)} (+{self.randint(0, 5)})" for _ in range(6)]
        hit = f"*Attack:* +4 to hit, reach 5 ft. *Hit:* 7 ({self.dice()}) damage."
        return [
            f"*{self.words(3)}*",
            *self.fields("Armour", f"Hit Points {self.dice()}", "Speed"),
            self.table(("STR", "DEX", "CON", "INT", "WIS", "CHA"), [scores]),
            *self.fields("Skills", "Senses", "Languages", "Challenge"),
            *(f"***{self.name()}***. {self.prose(2)}" for _ in range(self.randint(1, 5))),
            "###### Actions",
            *(f"***{self.name()}***. {hit} {self.prose(1)}" for _ in range(self.randint(1, 4))),
        ]

    def spell(self):
        about = self.fields("Casting Time:", "Range:", "Components:", "Duration:")
        return [f"*{self.words(2)}*", *about, *(self.prose(4) for _ in range(self.randint(1, 5)))]

    def item(self):
        rolls = [self.table(("d10", "Effect"), ((n, self.prose(1)) for n in range(1, 11)))]
        text = [self.prose(3) for _ in range(self.randint(1, 5))]
        return [f"*{self.words(4)}*", *text, *(rolls if self.random() < 0.12 else [])]

    def chapter(self, links):
        parts = []
        for _ in range(self.randint(6, 16)):
            parts += (f"## {self.name()}", self.prose(4), f"{self.prose(2)} {self.choice(links)}")
            if self.random() < 0.2:
                parts.append("\n".join(f"- {self.words(8)}" for _ in range(5)))
            if self.random() < 0.2:
                rows = ((self.words(2), n, self.dice(), self.words(4)) for n in range(12))
                parts.append(self.table(("Name", "Cost", "Damage", "Notes"), rows))
        return parts


def reference_book():
    """By path. The same every time."""
    writer, pages, links = _Writer(26), {}, []
    kinds = (("creatures", 319, writer.creature), ("spells", 322, writer.spell))
    for folder, count, text in (*kinds, ("items", 242, writer.item)):
        entries = [(name, text()) for name in sorted(writer.name() for _ in range(count))]
        for name, parts in entries:
            pages[path := f"{folder}/{name.lower().replace(' ', '-')}.md"] = [f"# {name}", *parts]
            links.append(f"See [{name}](../{path}).")
        for letter, group in groupby(entries, lambda entry: entry[0][0]):
            parts = (part for name, each in group for part in (f"## {name}", *each))
            pages[f"{folder}-by-letter/{letter}.md"] = [f"# {folder.title()}: {letter}", *parts]
    for number in range(1035 - len(pages)):
        parts = writer.chapter(links) if number % 2 else [writer.prose(5), writer.choice(links)]
        pages[f"rules-{number % 6}/chapter-{number}.md"] = [f"# {writer.name()}", *parts]
    pages["index.md"] = ["# The Reference", writer.prose(5)]
    return {path: "\n\n".join(parts) + "\n" for path, parts in pages.items()}
