"""Puts other programs' markup into plain Markdown line by line, or leaves it out with a warning."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import methodcaller

from hexmark_site.markdown.code_spans import sub_in_prose
from hexmark_site.markdown.homebrewery import FURNITURE, is_a_brew, without_brew_markup

# Liquid's two kinds of tag, of which Hugo's shortcodes share the second's braces.
_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}")
_BASE = re.compile(r"site\.(?:baseurl|url|github\.url)")
_ADDRESS = re.compile(r"""["']([^"']*+)["'] ?\| ?(?:relative_url|absolute_url|prepend\b.*)""")
_FILE = re.compile(r"""(?:link|ref|relref) ["']?([^"']++)["']?""")
_BOX = re.compile(r"(/|end)?(?:(hint|callout|notice|alert|admonition)|(details|expand|tab))\b(.*)")
_ARGUMENT = re.compile(r"""(?:([\w-]++)=)?(?:"([^"]*+)"|'([^']*+)'|(\S++))""")
_SILENT = re.compile(r"(?:/|end)?(?:raw|tabs|columns)\b.*")
# Passages for another program, by their first and last lines: Liquid's loops, and MDX's scripts.
_PROGRAMS = (
    (re.compile(r" *+\{%-? *+for .*"), re.compile(r"\{%-? *+endfor")),
    (re.compile(r"""import (?:\{|[\w{*][^'"]*+['"][^'"]++['"];?)"""), re.compile(r"""['"];?$""")),
    (re.compile(r"export (?:const \w+ =|function \w+\().*"), re.compile("\n")),
)
_LEFT_OUT = "“{}” is for another site generator, so it is left out."
_GROUP = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_LATEX = re.compile(
    rf"(?<![\\:])\\([a-zA-Z]{{2,}}+)\*?(?:\[[^\[\]]*+\])?(?:{_GROUP})++|^\s*+\\[a-z]{{3,}}+\s*+$"
)
_LATEX_STYLES = {"textbf": "**", "textit": "*", "emph": "*", "textsc": "", "underline": ""}
# Homebrewery's breaks are among these.
_BREAK = re.compile(r"\\(?:(?:new|clear)?page|column)(?:break)?(?:\{.*)?")
_PLAINER = (
    # Pandoc's span, Docsify's options for a link or a heading, and Dataview's field in a line.
    (re.compile(r"(?<![\]!])\[([^\[\]]++)\]\{\.[^{}#]*+\}"), r"\1"),
    (re.compile(r"""(?<=\S) ++(['"]):[a-z][^'"]*+\1(?=\))"""), ""),
    # Pandoc's unnumbered heading and raised letters, and a picture that Docusaurus bundles.
    (re.compile(r"^(#.*) \{-\} *+$"), r"\1"),
    (re.compile(r"(?<=\d)\^([a-z]{1,4})\^"), r"<sup>\1</sup>"),
    (re.compile(r"""=\{(?:require|useBaseUrl)\((["'][^"']*+["'])\)(?:\.default)?\}"""), r"=\1"),
    (re.compile(r"^(#.*) :id=([\w-]++) *+$"), r"\1 {#\2}"),
    (
        re.compile(r"(?<!\[)\[([\w -]{1,40}+):: ++((?:[^\[\]]|\[\[[^\[\]]++\]\])++)\]"),
        r"**\1:** \2",
    ),
)


def without_templating(
    prose: Iterable[tuple[int, str]], values: Mapping[str, str], warn: Callable[[int, str], None]
) -> dict[int, str]:
    """The numbered lines that change. `values` has what a page may quote, as `page.title`."""
    lines = dict(prose)
    brewed, changed = is_a_brew(lines.values()), dict[int, str]()
    for first, last in _passages(lines, [FURNITURE] if brewed else _PROGRAMS):
        changed |= dict.fromkeys(range(first, last + 1), "")
        if not brewed:
            warn(first, _LEFT_OUT.format(lines[first].strip()[:60]))
    for number, text in _without_latex(lines | changed, warn):

        def plain(tag: re.Match[str], number: int = number) -> str:
            if (text := _plain(tag[0], values, alone=tag[0] == tag.string.strip())) is None:
                warn(number, _LEFT_OUT.format(tag[0][:60]))
            return text or ""

        text = without_brew_markup(text) if brewed else text
        if ":" in text or "{" in text or "^" in text:
            text = _plainer(sub_in_prose(_TAG, plain, text))
        changed |= {number: text} if text != lines.get(number, "") else {}
    return changed


def _without_latex(
    lines: Mapping[int, str], warn: Callable[[int, str], None]
) -> Iterator[tuple[int, str]]:
    lost, in_formula = list[int](), False

    def untypeset(command: re.Match[str]) -> str:
        if (marks := _LATEX_STYLES.get(command[1])) is None:
            lost.extend([] if _BREAK.fullmatch(command[0].strip()) else [number])
        return "" if marks is None else f"{marks}{command[2]}{marks}"

    for number, line in lines.items():
        in_formula ^= line.count("$$") % 2 == 1
        has_commands = "\\" in line and "$" not in line and not in_formula
        yield number, sub_in_prose(_LATEX, untypeset, line) if has_commands else line
    for number in lost[:1]:
        warn(number, "LaTeX's commands are left out, here and on the rest of this page.")


def _passages(
    lines: Mapping[int, str], kinds: Sequence[tuple[re.Pattern[str], re.Pattern[str]]]
) -> Iterator[tuple[int, int]]:
    """The first and last line of each. A line break stands for a blank line below."""
    first, closer, depth = 0, None, 0
    for number, line in lines.items():
        text = line.rstrip()
        opened = next((end for start, end in kinds if start.fullmatch(text)), None)
        if opened and closer in (None, opened):
            first, closer, depth = first if depth else number, opened, depth + 1
        text += "" if number + 1 in lines else "\n"
        if closer and closer.search(text) and not (depth := depth - 1):
            yield first, number
            closer = None


def _plainer(text: str) -> str:
    for pattern, instead in _PLAINER:
        text = sub_in_prose(pattern, methodcaller("expand", instead), text)
    return text


def _plain(tag: str, values: Mapping[str, str], *, alone: bool) -> str | None:
    """None where it cannot be carried over. One of our own references is given back."""
    words = " ".join(tag[2:-2].strip("<>%-").split())
    if tag.startswith(("{%", "{{<", "{{%")):
        if file := _FILE.fullmatch(words):
            return f"/{file[1].lstrip('/')}" if words.startswith("link") else file[1]
        if box := _BOX.fullmatch(words):
            return "" if not alone else ":::" if box[1] else _box(box[3], _arguments(box[4]))
        if words.startswith("figure ") and (given := _arguments(words)).get("src"):
            caption = given.get("caption") or given.get("title") or ""
            return f"![{given.get('alt', caption)}](<{given['src']}>) {caption}"
        return "" if _SILENT.fullmatch(words) else None
    if words.startswith("#title "):
        return ""
    if address := _ADDRESS.fullmatch(words):
        return f"/{address[1].lstrip('/')}"
    if _BASE.fullmatch(words):
        return ""
    return values.get(words) if words.startswith(("site.", "page.")) else tag


def _arguments(written: str) -> dict[str, str]:
    """The first that has no name is under ""."""
    return {name: "".join(value) for name, *value in reversed(_ARGUMENT.findall(written))}


def _box(titled: str | None, given: Mapping[str, str]) -> str:
    title = given.get("title") or given.get("summary") or given.get("name") or ""
    if titled:
        return f":::{titled.replace('expand', 'details')} {title or given.get('', '')}"
    kinds = (given.get(name, "") for name in ("", "type", "style", "color"))
    return f":::{next(filter(str.isalpha, kinds), 'note')} {title}"
