"""Gives one form to every dialect's callouts: alerts, admonitions, `:::` blocks and classes."""

import re
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

_KINDS_BY_TONE = {
    "note": "note info todo abstract summary tldr question help faq important",
    "good": "tip hint success check done new",
    "warn": "warning caution attention highlight",
    "bad": "danger error failure fail missing bug",
    "plain": "example quote cite",
}
TONES = {kind: tone for tone, kinds in _KINDS_BY_TONE.items() for kind in kinds.split()}


def callout_classes(kind: str) -> str:
    """The kind has a prefix, since a bare "table" or "tool" would take the theme's styles."""
    kind = re.sub(r"[^\w-]", "", kind.lower())
    return f"admonition tone-{TONES.get(kind, 'plain')} kind-{kind}"


class CalloutStyler(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            if names := element.get("class", "").split():
                _style(element, names)


def _style(element: Element, names: list[str]) -> None:
    if "admonition" in names or element.tag == "details":
        kind = next((name for name in names if name != "admonition"), "note")
        element.set("class", callout_classes(kind))
    elif element.tag in ("p", "blockquote"):
        # Jekyll's `{: .note }`, and `{: .note-title }` for a quote whose first line is a title.
        kind = next((name for name in names if name.removesuffix("-title") in TONES), "")
        if kind:
            others = (name for name in names if name != kind)
            element.set("class", " ".join((callout_classes(kind.removesuffix("-title")), *others)))
        if kind.endswith("-title") and len(element):
            element[0].set("class", "admonition-title")
