"""markdown-it, which alone decides a page's block structure."""

from collections.abc import Collection, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import reference
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from hexmark_site.markdown.rules import boxes, html, lines, own_blocks, ruled_tables, tables

MAX_NESTING = 60


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """An address stays as it was written, so that a message can quote it."""
        return url


def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"maxNesting": MAX_NESTING, "inline_definitions": True})
    parser.use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    # Python-Markdown reads the text inside blocks.
    parser.disable(["inline", "text_join"])
    ruler, interrupted = parser.block.ruler, ["paragraph", "reference", "blockquote", "list"]
    ruler.at("fence", boxes.fence_or_box, {"alt": interrupted})
    ruler.disable("html_block")
    ruler.before("code", "html", html.html, {"alt": interrupted[:3]})
    ruler.at("table", tables.table, {"alt": interrupted[:3]})
    ruler.enable("table")
    # A definition straight under a paragraph is one for most programs, and is often a comment.
    ruler.at("reference", reference, {"alt": ["paragraph"]})
    ruler.before("table", "alert", boxes.alert)
    ruler.before("table", "docsify", boxes.docsify)
    ruler.after("table", "ruled_table", ruled_tables.ruled_table)
    for rule in (boxes.slashes, own_blocks.mark, boxes.colons, boxes.admonition):
        ruler.before("table", rule.__name__, rule, {"alt": interrupted})
    for name in ("contents", "attributes", "abbreviation", "cramped_heading", "field", "spacer"):
        ruler.before("fence", name, getattr(lines, name), {"alt": interrupted})
    ruler.before(ruler.get_all_rules()[0], "plain_line", lines.plain_line)
    return parser


_PARSER = _parser()


def parse_blocks(lines: Sequence[str], commented: Collection[int] = ()) -> list[Token]:
    """`commented` has the lines from which a comment has been cut."""
    text = "\n".join(lines).removesuffix("\n")
    return _PARSER.parse(f"{text}\n", {"commented": commented})
