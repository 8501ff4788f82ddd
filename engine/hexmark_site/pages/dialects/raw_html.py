"""Takes out an author's HTML where the site's security policy would block it, with a warning."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape

from hexmark_site.pages.tags import Tag, split_tags

_ELEMENTS = frozenset(
    [
        "a",
        "abbr",
        "address",
        "area",
        "article",
        "aside",
        "audio",
        "b",
        "base",
        "bdi",
        "bdo",
        "big",
        "blockquote",
        "br",
        "button",
        "canvas",
        "caption",
        "center",
        "cite",
        "code",
        "col",
        "colgroup",
        "data",
        "dd",
        "del",
        "details",
        "dfn",
        "dialog",
        "div",
        "dl",
        "dt",
        "em",
        "embed",
        "fieldset",
        "figcaption",
        "figure",
        "font",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hgroup",
        "hr",
        "i",
        "iframe",
        "img",
        "input",
        "ins",
        "kbd",
        "label",
        "legend",
        "li",
        "link",
        "main",
        "map",
        "mark",
        "math",
        "menu",
        "meta",
        "meter",
        "nav",
        "noscript",
        "object",
        "ol",
        "optgroup",
        "option",
        "output",
        "p",
        "param",
        "picture",
        "pre",
        "progress",
        "q",
        "rp",
        "rt",
        "ruby",
        "s",
        "samp",
        "script",
        "section",
        "select",
        "small",
        "source",
        "span",
        "strike",
        "strong",
        "style",
        "sub",
        "summary",
        "sup",
        "svg",
        "table",
        "tbody",
        "td",
        "template",
        "textarea",
        "tfoot",
        "th",
        "thead",
        "time",
        "tr",
        "track",
        "tt",
        "u",
        "ul",
        "var",
        "video",
        "wbr",
    ]
)
# These have elements of their own within them.
_FOREIGN = ("svg", "math")
_NEVER_SHOWN = ("style", "object", "embed", "base", "meta")
# A stray end of one of these would close a part of the theme.
_BALANCED = ("div", "section", "main", "details")
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_SIZED = re.compile(r"([^|]*+)\|(\d{1,4})(?:x\d{1,4})?")
_COMMONEST = re.compile(r"</?(?:p|li|ul|ol|em|strong|code|h[1-6]|br /)>|</a>")

# Given the text at fault, by which to find its line, and what is wrong with it.
Warn = Callable[[str, str], None]


def showable(html: str, warn: Warn) -> str:
    return _Cleaner(warn).run(split_tags(html))


class _Cleaner:
    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._open = Counter[str]()
        # The element whose contents are being left out.
        self._skipping = ""

    def run(self, parts: list[str]) -> str:
        kept = []
        for at, part in enumerate(parts):
            if self._skipping:
                if part.lower().startswith(f"</{self._skipping}"):
                    self._skipping = ""
            elif at % 2 == 0 or _COMMONEST.fullmatch(part):
                kept.append(part)
            elif not part.startswith("<!"):
                kept.append(self._cleaned(Tag(part)))
        unclosed = (f"</{name}>" * self._open[name] for name in reversed(_BALANCED))
        return "".join((*kept, *unclosed))

    def _cleaned(self, tag: Tag) -> str:
        if tag.name not in _ELEMENTS and not any(self._open[name] for name in _FOREIGN):
            return self._unknown(tag)
        if tag.name in (*_BALANCED, *_FOREIGN):
            if tag.closes and not self._open[tag.name]:
                return ""
            self._open[tag.name] += -1 if tag.closes else 1
        if tag.closes:
            return "" if tag.name in _NEVER_SHOWN else tag.html
        address = tag.attributes.get("href" if tag.name == "link" else "src", "")
        remote = tag.name != "img" and bool(_REMOTE.match(address))
        if remote or tag.name in _NEVER_SHOWN or (tag.name == "script" and not address):
            return self._blocked(tag, address if remote else "")
        return self._with_safe_attributes(tag)

    def _unknown(self, tag: Tag) -> str:
        if tag.closes:
            return ""
        name = tag.written_name[:40]
        self._warn(f"<{name}", f"<{name}> is not HTML, so it is left out. To show it, write \\<.")
        # Such as the name of one of Docusaurus's tabs.
        label = tag.attributes.get("label") or tag.attributes.get("title")
        return f"<strong>{escape(label)}</strong> " if label else ""

    def _blocked(self, tag: Tag, address: str) -> str:
        if tag.name in ("script", "style", "iframe") and not tag.html.endswith("/>"):
            self._skipping = tag.name
        if address and tag.name not in ("script", "link"):
            self._warn(address, f"The site works offline, so this <{tag.name}> becomes a link.")
            words = tag.attributes.get("title") or address
            return f'<a href="{escape(address)}">{escape(words)}</a>'
        mend = " Put the styles in your stylesheet." if tag.name in ("style", "link") else ""
        cause = f"The site's security policy blocks this <{tag.name}>, so it is left out.{mend}"
        self._warn(address or tag.html[:60], cause)
        return ""

    def _with_safe_attributes(self, tag: Tag) -> str:
        # The addresses in a srcset would lead nowhere from the page's new place.
        kept = {name: value for name, value in tag.attributes.items() if name != "srcset"}
        for name, value in tag.attributes.items():
            if name == "style" or name.startswith("on") or value.lower().startswith("javascript:"):
                mend = " Use a class, and your stylesheet." if name == "style" else ""
                cause = f"The site's security policy blocks {name}=“{value[:40]}”.{mend}"
                self._warn(value[:40], cause)
                kept.pop(name, None)
        if tag.name == "input" and kept.get("type") == "checkbox" and "disabled" in kept:
            kept.setdefault("aria-label", "Done" if "checked" in kept else "To do")
        # Obsidian writes a picture's width after its description.
        if tag.name == "img" and (sized := _SIZED.fullmatch(kept.get("alt", ""))):
            kept |= {"alt": sized[1], "width": sized[2]}
        return tag.html if kept == tag.attributes else tag.with_attributes(kept)
