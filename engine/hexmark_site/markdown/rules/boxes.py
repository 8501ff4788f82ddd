"""Every dialect's callouts, as one token: a box with a kind and a title, which may be folded."""

import re

from markdown_it.rules_block import StateBlock, fence, paragraph

from hexmark_site.markdown.labels import label_of
from hexmark_site.markdown.rules.state import opening_at, push, read_inside, text_at

_KINDS_BY_TONE = {
    "note": "note info todo abstract summary tldr question help faq important",
    "good": "tip hint success check done new",
    "warn": "warning caution attention highlight",
    "bad": "danger error failure fail missing bug",
    "plain": "example quote cite",
}
TONES = {kind: tone for tone, kinds in _KINDS_BY_TONE.items() for kind in kinds.split()}

_ALERT = re.compile(r"\[!([\w-]++)(?:\|[^\]]*+)?\]([+-]?) *+(.*)")
_ADMONITION = re.compile(r"(!!!|\?\?\?\+?) ?([\w-]++)(.*)|(===)[+!]{0,2}() ++(\".*\")")
_COLONS = re.compile(r":{3,}+ *+(?:\{?[ .]*+([\w-]++)(?:[^{}]*+\})?|\{[^{}]*+\})?(.*)")
_THEIRS = {*TONES, "admonition", "details", "tab", "define", "html"} - {"note", "example"}
_SLASHES = re.compile(
    rf"(///++) *+({'|'.join(sorted(_THEIRS))}|(?:\w++-)?caption) *+(?:\| *+(.*))?", re.IGNORECASE
)
_DOCSIFY = re.compile(r"([?!])> ++(.*)")
_SUMMARY = re.compile(r"""(?:summary|title)=["']([^"']*+)""")
_FENCE_OPTION = re.compile(r"(title|collapse|icon|color):(.*)")
_FOLDS = {"???": "shut", "???+": "open", "-": "shut", "+": "open"}


def box_classes(kind: str) -> str:
    """The kind has a prefix, since a bare "table" or "tool" would take the theme's styles."""
    kind = re.sub(r"[^\w-]", "", kind.lower())
    return f"admonition tone-{TONES.get(kind, 'plain')} kind-{kind}"


def alert(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """GitHub's and Obsidian's `> [!TIP] Title`, which makes a box of the quote that it opens."""
    opens = state.tokens and state.tokens[-1].type == "blockquote_open"
    if not opens or not (found := _ALERT.fullmatch(opening_at(state, line))):
        return False
    kind, title = found[1].lower(), found[3] or label_of(found[1])
    state.tokens[-1].type = "box_open"
    state.tokens[-1].meta = {"kind": kind, "title": title, "fold": _FOLDS.get(found[2], "")}
    state.line = line + 1
    return True


def admonition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """MkDocs's `!!! tip "Title"`, and its tabs, which are searched and printed one by one."""
    if not (found := _ADMONITION.fullmatch(opening_at(state, line))):
        return False
    if silent:
        return True
    marks, kind, rest = found.groups()[:3] if found[1] else ("", "tab", found[6])
    quoted = re.search(r'"(.*)"', rest)
    words = rest.strip().removeprefix("inline").removeprefix(" end").strip()
    title = quoted[1] if quoted else words or label_of(kind)
    indent = state.sCount[line] + 4
    outside = (
        at for at in range(line + 1, end) if state.sCount[at] < indent and not state.isEmpty(at)
    )
    last = next(outside, end)
    push(state, "box_open", line, last, kind=kind, title=title, fold=_FOLDS.get(marks, ""))
    read_inside(state, line + 1, last, indent)
    push(state, "box_close", line, last)
    return True


def docsify(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`?> A tip` and `!> A warning`, each of one paragraph."""
    if not (found := _DOCSIFY.fullmatch(opening_at(state, line))):
        return False
    push(state, "box_open", line, line, kind="tip" if found[1] == "?" else "warning")
    paragraph(state, line, end, silent)
    state.tokens[-2].content = state.tokens[-2].content[2:].lstrip()
    push(state, "box_close", line, state.line)
    return True


def colons(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Docusaurus's and Pandoc's `:::tip Title`. Each line is a token, as with `///`."""
    if not (found := _COLONS.fullmatch(text := opening_at(state, line))):
        return False
    if silent:
        return True
    kind, title = found[1] or "", found[2].strip()
    if not (kind or title or text.endswith("}")):
        push(state, "box_end", line, line + 1)
        return True
    if title.startswith("[") and "]" in title and "](" not in title:
        title = title[1 : title.rindex("]")]
    folded = kind.lower() in ("details", "spoiler")
    title = title or (label_of(kind) if folded or kind in TONES else "")
    push(state, "box_start", line, line + 1, kind=kind, title=title, fold="shut" * folded)
    return True


def slashes(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """PyMdown's `/// tip | Title`, of the kinds that are not ours. Its own slashes close it."""
    text, opened = opening_at(state, line), state.env.setdefault("slashes", [])
    found = _SLASHES.fullmatch(text)
    if silent or not (found or [text] == opened[-1:]):
        return bool(found)
    if not found:
        opened.pop()
        push(state, "box_end", line, line + 1)
        return True
    opened.append(found[1])
    kind, last = found[2].lower(), line + 1
    # Its options are indented, straight below.
    while last < end and state.is_code_block(last) and not state.isEmpty(last):
        last += 1
    title = "" if kind == "html" else found[3] or kind.title() * (kind in (*TONES, "details"))
    push(state, "box_start", line, last, kind=kind, title=title, fold="shut" * (kind == "details"))
    return True


def fence_or_box(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Obsidian's `ad-note`, Hugo's `details` and mdBook's `admonish` hold Markdown."""
    if not fence(state, line, end, silent):
        return False
    if silent:
        return True
    token, last = state.tokens[-1], state.line
    language = "".join(re.findall(r"[^\s{}.,]+", token.info)[:1]).lower()
    closed = token.content.count("\n") < last - line - 1
    token.meta = {"language": language, "closed": closed}
    if language == "admonish":
        language = "ad-" + "".join(re.findall(r" (\w++)(?!=)", token.info)[:1] or "note")
    if language.startswith("ad-") or language == "details":
        state.tokens.pop()
        kind, first, summary = language.removeprefix("ad-"), line + 1, _SUMMARY.search(token.info)
        options = {"title": summary[1] if summary else label_of(kind)}
        options |= {"collapse": "shut"} if kind == "details" else {}
        while first < last and (option := _FENCE_OPTION.fullmatch(text_at(state, first))):
            first, options[option[1]] = first + 1, option[2].strip()
        fold = {"none": "", "open": "open"}.get(options.get("collapse", "none"), "shut")
        push(state, "box_open", line, last, kind=kind, title=options["title"], fold=fold)
        read_inside(state, first, last - closed, state.sCount[line])
        push(state, "box_close", line, last)
    return True
