"""Makes a button of each `[[fight with …]]` and `encounter:` in a page's text."""

from html import unescape
from xml.etree.ElementTree import Element

from hexmark.base.errors import Fault, Refusal
from hexmark.base.language import tr
from hexmark.tables.muster_calls import Muster
from hexmark_site.compiling.mentions import Mentions
from hexmark_site.markdown.encounters import encounter_in
from hexmark_site.markdown.trees import BARE, become, drawn, element, text_of
from hexmark_site.reading.sources import Source

_SWORDS = '<svg class="icon" aria-hidden="true"><use href="#icon-fight"/></svg>'


def render_musters(
    root: Element, source: Source, mentions: Mentions, faults: list[Fault], warnings: list[Fault]
) -> None:
    for node in [*root.iter("wikilink")]:
        written = node.attrib["written"]
        muster = mentions.book.muster(unescape(written[2:-2]))
        if muster and mentions.meaning(written, source.place, in_cell=False) is None:
            try:
                mentions.check(muster)
                become(node, _button(muster))
            except Refusal as refusal:
                faults.append(source.fault_at(written, refusal.reason))
                become(node, element(BARE, muster.words))
    shown_as_is = {code for block in root.iter("pre") for code in block}
    for node in [each for each in root.iter("code") if each not in shown_as_is]:
        if words := encounter_in(written := text_of(node)):
            muster, why_not = mentions.encounter(words)
            become(node, _button(muster) if muster else element(BARE, words))
            if why_not:
                cause = f"“{words[:60]}” starts no fight, so it is shown as words. {why_not}"
                warnings.append(source.fault_at(written, cause))


def _button(muster: Muster) -> Element:
    marks = {"data-fight": muster.tracker, "data-with": muster.words}
    # A <button> is a box, which does not wrap with the sentence round it.
    marks |= {"class": "live-dice", "role": "button", "tabindex": "0"}
    made = element("a", "", marks | {"title": tr("Add to the fight")})
    made.extend((drawn(_SWORDS), element(BARE, muster.words)))
    return made
