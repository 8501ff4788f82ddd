"""The places that links, the contents and the index lead to. Each has a number for its label."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from urllib.parse import quote, urlsplit
from xml.etree.ElementTree import Element

from hexmark.base.language import trc
from hexmark_site.printing.chapters import Unit, target_of

# A heading that is in more places than this, such as "Actions", names nothing.
_MOST_PLACES = 6
# A numbered step is looked for by its words.
_STEP = re.compile(r"^\d+(?:\.\d+)*[.):] +")
_SCHEMES = ("http", "https", "mailto", "tel")
# Typst refuses a longer one.
_LONGEST_ADDRESS = 2000


class Places:
    def __init__(self, units: Sequence[Unit], others: Iterable[Element], base_url: str) -> None:
        """`others` are printed too, with their links as from the home page."""
        self._base_url, self._numbers = base_url, count()
        self.of_unit = {unit: self.fresh() for unit in units}
        self._terms: dict[str, list[tuple[str, int]]] = {}
        self._pages = {unit.source.url: self.of_unit[unit] for unit in units if unit.source}
        trees = [(unit.source.url if unit.source else "", unit.tree) for unit in units]
        self._nodes: dict[tuple[str, str], Element] = {}
        for url, tree in trees:
            for node in tree.iter():
                for name in filter(None, (node.get("id"), node.get("name"))):
                    self._nodes.setdefault((name[1:], "") if name[0] == "/" else (url, name), node)
        # Only what is linked to is labelled, since each label slows the setting.
        self.of_node: dict[Element, int] = {}
        for url, tree in (*trees, *(("", each) for each in others)):
            for link in tree.iter("a"):
                if (
                    link.get("class") != "block-kind"
                    and (found := self.node_at(link, url)) is not None
                ):
                    self.of_node.setdefault(found, self.fresh())

    def fresh(self) -> int:
        return next(self._numbers)

    def node_at(self, link: Element, url: str) -> Element | None:
        target = target_of(link.get("href", ""), url)
        return self._nodes.get(target) if target else None

    def lead(self, link: Element, url: str) -> int | str | None:
        """A place in the book, or else an address on the web, if there is either."""
        address = link.get("href", "")
        if not address or len(address) > _LONGEST_ADDRESS:
            return None
        if not (target := target_of(address, url)):
            address = f"https:{address}" if address.startswith("//") else address
            return address if urlsplit(address).scheme in _SCHEMES else None
        if (node := self.node_at(link, url)) is not None:
            return self.of_node.get(node)
        page, fragment = target[0], urlsplit(address).fragment
        # One that sets a tool up is of use only on the site.
        if page in self._pages and not ("=" in fragment and self._base_url):
            return self._pages[page]
        online = f"{self._base_url}{quote(page)}#{fragment}".removesuffix("#")
        return online if self._base_url else None

    def index(self, term: str, place: int | None = None) -> int:
        place = self.fresh() if place is None else place
        if term := _STEP.sub("", term).strip(" .:"):
            self._terms.setdefault(term.casefold(), []).append((term, place))
        return place

    def entries(self) -> list[tuple[str, list[tuple[str, list[int]]]]]:
        """Under each letter, its terms and their places."""
        kept = sorted(
            (_sorted_as(key), found[0][0], [place for _, place in found])
            for key, found in self._terms.items()
            if len(found) <= _MOST_PLACES
        )
        letters = groupby(kept, lambda each: each[0][:1] if each[0][:1].isalpha() else "#")
        return [(letter.upper(), [each[1:] for each in terms]) for letter, terms in letters]


def _sorted_as(term: str) -> str:
    articles = trc("words that an index passes over at the start of a term", "a an the")
    first, _, rest = term.partition(" ")
    letters = unicodedata.normalize("NFKD", rest if rest and first in articles.split() else term)
    return "".join(each for each in letters if each.isalnum() or each == " ").strip()
