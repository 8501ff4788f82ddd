"""Splits HTML at its tags, so that a pass can change a few and leave the rest as they are."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape

_TAG = re.compile(r"(<[!/A-Za-z][^<>]*+>)")
_NAME = re.compile(r"<(/?)([^\s/>]*+)")
_ATTRIBUTE = re.compile(r"""([^\s=/"'<>]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'>]++))?""")


def split_tags(html: str) -> list[str]:
    """Text and tags by turns, starting and ending with text."""
    return _TAG.split(html)


@dataclass(frozen=True)
class Tag:
    html: str

    @cached_property
    def written_name(self) -> str:
        return found[2] if (found := _NAME.match(self.html)) else ""

    @property
    def name(self) -> str:
        return self.written_name.lower()

    @property
    def closes(self) -> bool:
        return self.html.startswith("</")

    @cached_property
    def attributes(self) -> dict[str, str]:
        pairs = _ATTRIBUTE.findall(self.html, len(self.written_name) + 1 + self.closes)
        return {
            name.lower(): unescape(value[1:-1] if value[:1] in "\"'" else value)
            for name, value in pairs
        }

    def with_attributes(self, attributes: dict[str, str]) -> str:
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        return f"<{self.written_name}{written}{' /' if self.html.endswith('/>') else ''}>"
