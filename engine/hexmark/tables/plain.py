"""A Markdown cell as plain text."""

import re

_MAY_BE_MARKED = re.compile(r"[\\*_~<&\[`]")
# What must be passed over whole: code, a call, or an escaped character.
_KEPT = re.compile(r"`[^`]*`|\[\[[^\[\]]+\]\]|\\([!-/:-@\[-`{-~])")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)")
_EMPHASIS = re.compile(
    r"(\*{1,3})(?=[^\s*])([^*]++)(?<!\s)\1|~~(?=[^\s*])((?:[^*~]|~(?!~))++)(?<!\s)~~"
    r"|(?<!\w)(_{1,3})(?=[^\s_])([^_]++)(?<!\s)\4(?!\w)"
)
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_BREAK = re.compile(r"(?:(?<!\s)\s++)?<br\s*+/?>\s*+", re.IGNORECASE)
_STYLE_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|small|sub|sup)>|<!--(?:(?!<!--).)*?-->", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w{1,30};")
# Holds the place of a kept part. A page cannot have one.
_GAP = "\x00"
_STAR = "\x01"


def plain_text(cell: str) -> str:
    """Backticks and calls stay, since they mean something when the cell is rolled."""
    if not _MAY_BE_MARKED.search(cell):
        return cell
    kept: list[str] = []

    def keep(match: re.Match[str]) -> str:
        kept.append(match[1] or match[0])
        return _GAP

    text = _TIMES.sub(_STAR, _KEPT.sub(keep, cell.replace(_GAP, "")))
    text = _LINK.sub(lambda link: _gone(link, link[1]), _BREAK.sub(" ", text))
    text = _STYLE_TAG.sub(lambda tag: _gone(tag, ""), text)
    for _ in range(2):
        text = _EMPHASIS.sub(lambda match: match[2] or match[3] or match[5], text)
    text = _ENTITY.sub(_character, text).replace(_STAR, "*")
    parts = iter(kept)
    return re.sub(_GAP, lambda _: next(parts), text).strip()


def _gone(match: re.Match[str], left: str) -> str:
    """What is left of some markup, still holding the place of every kept part within it."""
    return left + _GAP * (match[0].count(_GAP) - left.count(_GAP))


def _character(entity: re.Match[str]) -> str:
    import html

    return html.unescape(entity[0])
