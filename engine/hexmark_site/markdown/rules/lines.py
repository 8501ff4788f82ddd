"""Single lines that other generators give a meaning."""

import re

from markdown_it.rules_block import StateBlock, paragraph

from hexmark_site.markdown.rules.state import Rule, opening_at, push, text_at


def _line_rule(kind: str, pattern: str) -> Rule:
    compiled = re.compile(pattern, re.IGNORECASE)

    def rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        if (found := compiled.fullmatch(opening_at(state, line))) and not silent:
            close_above = line > 0 and not state.isEmpty(line - 1)
            push(state, kind, line, line + 1, close_above=close_above, **found.groupdict())
        return bool(found)

    return rule


contents = _line_rule("contents", r"\[\[_?toc_?\]\]|\[toc\]|\{: ?toc ?\}")
# Jekyll's `{: .class #id }`, above or below what it is for.
attributes = _line_rule("attributes", r"\{:(?P<written>[^{}]*+)\}")
abbreviation = _line_rule("abbreviation", r"\*\[(?P<short>[^\]\\]++)\] ?: *+(?P<long>.*)")
# Homebrewery's `**Speed** :: 30 ft.` and Dataview's `Speed:: 30 ft.`
field = _line_rule(
    "field",
    r"(?P<label>(?:[^\W_]|[*_]{1,3}+(?=\S))[^:`|\[<]{0,80}+(?::[*_ ]++)?)::(?: ++(?P<words>.*))?",
)
spacer = _line_rule("spacer", r"::?")
_CRAMPED = re.compile(r"(#{2,6})([^\s#].*)")
_PLAIN = re.compile(r"\*{0,3}+[^\W\d_]")


def plain_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Most paragraphs are one line of words that no other rule could take, so none is asked."""
    if not (state.isEmpty(line + 1) and _PLAIN.match(text := opening_at(state, line))):
        return False
    is_defined = line + 2 < end and text_at(state, line + 2).startswith((":", "~"))
    return not (is_defined or "::" in text) and paragraph(state, line, end, silent)


def cramped_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`##Armour`, as older programs allow. With one hash it would be a tag, or "#1"."""
    if (found := _CRAMPED.fullmatch(opening_at(state, line))) and not silent:
        push(state, "heading_open", line, line + 1).tag = f"h{len(found[1])}"
        push(state, "inline", line, line + 1).content = found[2].rstrip("#")
        push(state, "heading_close", line, line + 1)
    return bool(found)
