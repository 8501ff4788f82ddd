"""HTML that wraps Markdown, where authors seldom leave the blank line that CommonMark asks for."""

import re

from markdown_it.rules_block import StateBlock, html_block

from hexmark_site.markdown.rules.state import push, text_at

_WRAPPER = re.compile(
    r"</?(?:details|summary|div|center|aside|section|article|blockquote|figure|figcaption)(?![\w-])"
    r"|<\w++ [^<>]*\bmarkdown\b",
    re.IGNORECASE,
)
_LONE_TAG = re.compile(r"</?(?!img|br|script|style|pre|table|textarea)[A-Za-z][^<>:]*+>")
_IN_A_LINE = re.compile(r"<(?:img|br|a)\b", re.IGNORECASE)


def html(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = text_at(state, line)
    if not text.startswith("<") or _IN_A_LINE.match(text):
        return False
    # Tags are often indented under the one above, and are not meant as code.
    follows_html = bool(state.tokens) and state.tokens[-1].type in ("html_block", "html_line")
    if state.is_code_block(line) and (silent or not follows_html or text.startswith("<!")):
        return False
    wraps = _WRAPPER.match(text) or state.is_code_block(line)
    if not wraps and (
        silent or not _LONE_TAG.fullmatch(text) or html_block(state, line, end, True)
    ):
        return html_block(state, line, end, silent)
    if not silent:
        last = next(at for at in range(line + 1, end + 1) if at == end or _ends(state, at, end))
        token = push(state, "html_line", line, last)
        token.content = state.getLines(line, last, state.blkIndent, False)
    return True


def _ends(state: StateBlock, line: int, end: int) -> bool:
    if state.isEmpty(line) or state.sCount[line] < state.blkIndent:
        return True
    if text_at(state, line - 1).endswith(">") and not state.is_code_block(line):
        return True
    return any(rule(state, line, end, True) for rule in state.md.block.ruler.getRules("paragraph"))
