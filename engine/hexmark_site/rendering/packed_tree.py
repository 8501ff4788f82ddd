"""A page's tree, packed but for the elements that only the whole book can settle."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from xml.etree.ElementTree import Element


@dataclass(frozen=True)
class PackedTree:
    # Flat, since a tree may be deeper than pickle can follow.
    packed: bytes
    # Childless copies, by their places in it. What is done to one is done to the tree.
    loose: dict[int, Element]

    @classmethod
    def of(
        cls, root: Element, unsettled: Iterable[Element] = ()
    ) -> tuple["PackedTree", dict[Element, Element]]:
        """Also gives the copy of each element that is left loose."""
        copies = {each: Element(each.tag, each.attrib) for each in unsettled}
        for node, copy in copies.items():
            copy.text = node.text
        nodes = [*root.iter()]
        flat = [(each.tag, each.attrib, each.text, each.tail, len(each)) for each in nodes]
        loose = {at: copies[each] for at, each in enumerate(nodes) if each in copies}
        return cls(pickle.dumps(flat), loose), copies

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return PackedTree, (self.packed, self.loose)

    def unpacked(self) -> Element:
        """As it now stands. It is only to be read."""
        for at, copy in self.loose.items():
            node = self._nodes[at]
            node.tag, node.attrib, node.text = copy.tag, dict(copy.attrib), copy.text
        return self._nodes[0]

    @cached_property
    def _nodes(self) -> list[Element]:
        nodes, parents = list[Element](), list[Element]()
        for tag, attributes, text, tail, children in pickle.loads(self.packed):
            nodes.append(node := Element(tag, attributes))
            node.text, node.tail = text, tail
            if parents:
                parents.pop().append(node)
            parents += [node] * children
        return nodes
