"""Readies the lines that Python-Markdown cannot read: fences, `:::` blocks, tabs and block ids."""

import re
from collections.abc import Callable
from html import escape

from hexmark_site.pages.anchors import block_anchor, marks
from hexmark_site.pages.code import code_masked, fences, margin_of, outside_code
from hexmark_site.pages.dialects.callouts import TONES, callout_classes
from hexmark_site.pages.slots import Slots

_COLONS = re.compile(r":{3,}+ *+(?:\{?[ .]*+([\w-]++)(?:[^{}]*+\})?|\{[^{}]*+\})?(.*)")
_ADMONITION = re.compile(r"(!!!|\?\?\?\+?) ?([\w-]++)(.*)")
_TAB = re.compile(r'===[+!]{0,2} ++(".*")')
_CONTENTS = re.compile(r"\[\[_?toc_?\]\]|\[toc\]", re.IGNORECASE)
_ITEM = re.compile(r" *+(?:[*+-]|\d++\.) ")
_BLOCK_ID = re.compile(r"(?<![^\s>])\^(?!\d{1,3}$)([A-Za-z0-9-]++)$")
_WRAPPER = re.compile(r"<(details|div|center|aside|section|blockquote|summary)(?=[\s>])[^<>]*+>")
_UNSHOWN = (
    (re.compile(r"\$\$|\$\\[a-z]"), "Formulas are not typeset, so this is shown as it is written."),
    (re.compile(r"`\$?= ?(?:this|dv)\."), "A Dataview query is not run, so it is shown as code."),
    (
        re.compile(r"<th(?: [^<>]*+)?>(?:<\w++>)?\d{0,2}[dD]\d++</"),
        "A table written in HTML does not roll. Write it with | between the cells.",
    ),
    (re.compile(r":(?:material|fontawesome|octicons)-"), "MkDocs's icons are shown by name."),
)
_PROGRAMS = ("dataview", "dataviewjs", "mermaid", "query", "tasks", "base", "leaflet", "statblock")

Warn = Callable[[int, str], None]


def set_fences(slots: Slots, warn: Warn) -> None:
    for fence in list(fences(slots.lines)):
        if not fence.closed:
            warn(fence.first + 1, "This code is never closed. End it with the marks that open it.")
            continue
        if fence.language in _PROGRAMS:
            warn(fence.first + 1, f"A {fence.language} block is not run, so it is shown as code.")
        width = len(margin_of(slots.lines[fence.first]))
        lines = slots.lines[fence.first + 1 : fence.last]
        code = "".join(f"{line[len(margin_of(line[:width])) :]}\n" for line in lines)
        language = f' class="language-{fence.language}"' if fence.language else ""
        html = f'<pre tabindex="0"><code{language}>{escape(code)}</code></pre>'
        slots.put(fence.first + 1, fence.last + 1, html)


class Containers:
    def __init__(self, slots: Slots, inline: Callable[[str], str], warn: Warn) -> None:
        self._slots, self._inline, self._warn = slots, inline, warn
        self._open: list[tuple[int, str]] = []
        self._wrappers: list[str] = []

    def run(self) -> None:
        for number, line in list(outside_code(self._slots.lines)):
            margin = margin_of(line)
            text = line[len(margin) :].rstrip()
            if self._wrappers and f"</{self._wrappers[-1]}>" in text:
                self._wrappers.pop()
            if colons := _COLONS.fullmatch(text):
                self._set_colons(number, colons[1] or "", colons[2].strip())
            elif text and (ready := self._ready(number, text)) != text:
                self._slots.lines[number - 1] = margin + ready + line[len(margin + text) :]
        for number, closer in reversed(self._open):
            self._warn(number, "This block is never closed with :::, so it runs to the page's end.")
            self._slots.lines.append(f"\n{self._slots.hold(closer)}\n")

    def _set_colons(self, number: int, kind: str, title: str) -> None:
        if not (kind or title or self._slots.lines[number - 1].rstrip().endswith("}")):
            if not self._open:
                self._warn(number, "This ::: closes no block, so it is left out.")
            self._slots.put(number, number, self._open.pop()[1] if self._open else "")
            return
        if title.startswith("[") and "]" in title and "](" not in title:
            title = title[1 : title.rindex("]")]
        folded = kind.lower() in ("details", "spoiler")
        title = self._inline(title or (kind.title() if folded or kind in TONES else ""))
        if folded:
            opener, closer = f"<details><summary>{title}</summary>", "</details>"
        else:
            heading = f'<p class="admonition-title">{title}</p>' if title else ""
            opener, closer = f'<div class="{callout_classes(kind)}">{heading}', "</div>"
        self._open.append((number, closer))
        self._slots.put(number, number, opener)

    def _ready(self, number: int, text: str) -> str:
        for pattern, cause in _UNSHOWN:
            if (found := pattern.search(text)) and (
                found[0][0] == "`" or code_masked(text)[found.start()] != "`"
            ):
                self._warn(number, cause)
        if tab := _TAB.fullmatch(text):
            # One under another, tabs can be searched and printed.
            return f"!!! tab {tab[1]}"
        if (opener := _ADMONITION.fullmatch(text)) and '"' not in text and opener[3].strip():
            title = opener[3].strip().removeprefix("inline").removeprefix(" end")
            return f"{opener[1]} {opener[2]}" + (f' "{title}"' if title else "")
        if _CONTENTS.fullmatch(text):
            return "\n[TOC]\n"
        if text.replace(" ", "") == "{:toc}" and _ITEM.match(self._slots.lines[number - 2]):
            self._slots.lines[number - 2] = ""
            return "\n[TOC]\n"
        if block := _BLOCK_ID.search(text):
            anchor = self._slots.hold(marks([block_anchor(block[1])]))
            return text[: block.start()] + anchor
        return self._opened(number, text) if text.startswith("<") else text

    def _opened(self, number: int, text: str) -> str:
        """On GitHub, Markdown starts again inside HTML after a blank line."""
        blank_below = not "".join(self._slots.lines[number : number + 1]).strip()

        def opened(tag: re.Match[str]) -> str:
            if not (blank_below or tag[1] in ("details", "summary") or "markdown" in tag[0]):
                return tag[0]
            if tag[1] == "summary" and not self._wrappers:
                return tag[0]
            if tag[1] != "summary" and f"</{tag[1]}>" not in text[-20:]:
                self._wrappers.append(tag[1])
            how = "span" if tag[1] == "summary" else "1"
            return tag[0] if "markdown" in tag[0] else f'{tag[0][:-1]} markdown="{how}">'

        return _WRAPPER.sub(opened, text)
