"""The forms in which a grammar may ask for English words."""

import re
from collections.abc import Callable

from hexmark.base.articles import article


def _pairs(text: str) -> dict[str, str]:
    """A word with no colon does not change."""
    return {each.partition(":")[0]: each.rpartition(":")[2] for each in text.split()}


_PLURALS = _pairs("""
    ox:oxen die:dice louse:lice person:people cactus:cacti fungus:fungi magus:magi radius:radii
    incubus:incubi succubus:succubi homunculus:homunculi sarcophagus:sarcophagi larva:larvae
    antenna:antennae vertebra:vertebrae cyclops:cyclopes vortex:vortices codex:codices quiz:quizzes
    axis:axes oasis:oases crisis:crises nemesis:nemeses phenomenon:phenomena cherub:cherubim
    hero:heroes echo:echoes potato:potatoes tomato:tomatoes volcano:volcanoes torpedo:torpedoes
    human:humans shaman:shamans talisman:talismans caiman:caimans ottoman:ottomans roman:romans
    german:germans mongoose:mongooses monarch:monarchs patriarch:patriarchs matriarch:matriarchs
    oligarch:oligarchs stomach:stomachs epoch:epochs loch:lochs eunuch:eunuchs life:lives
    deer moose swine bison salmon trout cod cattle series species offspring undead dice people
    children men women trousers
""")
# These end longer words too, as in "werewolf".
_PLURAL_ENDINGS = _pairs("""
    man:men child:children foot:feet tooth:teeth goose:geese mouse:mice wolf:wolves elf:elves
    alf:alves dwarf:dwarves scarf:scarves wharf:wharves leaf:leaves sheaf:sheaves loaf:loaves
    thief:thieves hoof:hooves knife:knives wife:wives sheep fish folk reindeer
""")
_PASTS = _pairs("""
    am:was is:was be:was are:were arise:arose awake:awoke bear:bore become:became begin:began
    behold:beheld bend:bent bind:bound bite:bit bleed:bled blow:blew break:broke breed:bred
    bring:brought build:built buy:bought catch:caught choose:chose cling:clung come:came creep:crept
    deal:dealt dig:dug do:did draw:drew drink:drank drive:drove dwell:dwelt eat:ate fall:fell
    feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew forbid:forbade
    forget:forgot forgive:forgave forsake:forsook freeze:froze get:got give:gave go:went
    grind:ground grow:grew hang:hung has:had have:had hear:heard hide:hid hold:held keep:kept
    kneel:knelt know:knew lay:laid lead:led leave:left lend:lent light:lit lose:lost make:made
    mean:meant meet:met pay:paid ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought
    sell:sold send:sent shake:shook shine:shone shoot:shot shrink:shrank sing:sang sink:sank
    sit:sat slay:slew sleep:slept slide:slid sling:slung slink:slunk smite:smote speak:spoke
    speed:sped spend:spent spin:spun spit:spat spring:sprang stand:stood steal:stole stick:stuck
    sting:stung stink:stank stride:strode strike:struck string:strung strive:strove swear:swore
    sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought
    throw:threw tread:trod wake:woke wear:wore weave:wove weep:wept win:won wind:wound wring:wrung
    write:wrote admit:admitted commit:committed compel:compelled control:controlled equip:equipped
    expel:expelled kidnap:kidnapped occur:occurred patrol:patrolled prefer:preferred
    rebel:rebelled regret:regretted repel:repelled worship:worshipped panic:panicked
    mimic:mimicked beat bet bid burst cast cost cut hit hurt let put quit read rid set shed shut
    slit split spread thrust
""")
_PREFIX = re.compile("(?:re|un|be|mis|out|over|under|with|fore|up)(?=...)")
_REGULAR = ("relay", "behave", "beware", "relive")
_WORD = re.compile(r"[^\W\d_]++")


def with_article(words: str) -> str:
    start, words = words[: -len(words.lstrip())], words.lstrip()
    return f"{start}{article('a/an', words)} {words}"


def _plural(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if ending := next((each for each in _PLURAL_ENDINGS if word.endswith(each)), ""):
        return word.removesuffix(ending) + _PLURAL_ENDINGS[ending]
    if re.search("([^aeiou]|qu)y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _past(word: str) -> str:
    if word in _PASTS:
        return _PASTS[word]
    if (prefix := _PREFIX.match(word)) and word[prefix.end() :] in _PASTS and word not in _REGULAR:
        return prefix[0] + _PASTS[word[prefix.end() :]]
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ied"
    doubles = re.fullmatch("(?:s?qu|[^aeiou]*)[aeiou][^aeiouwxy]", word)
    return f"{word.removesuffix('e')}{word[-1] if doubles else ''}ed"


def _changed(words: str, word: re.Match[str] | None, change: Callable[[str], str]) -> str:
    if word is None:
        return words
    new = change(word[0].lower())
    same = next(
        (at for at, each in enumerate(word[0].lower()) if each != new[at : at + 1]), len(word[0])
    )
    new = new.upper() if word[0][1:].isupper() else word[0][:same] + new[same:]
    return (
        words[: word.start()]
        + (_capital(new) if word[0][0].isupper() else new)
        + words[word.end() :]
    )


def _in_plural(words: str) -> str:
    head = re.split(r"(?<=\w)(?:[ -](?:of|in|at|with|from)[ -]| \()", words)[0]
    return _changed(words, [None, *_WORD.finditer(head)][-1], _plural)


def _in_past(words: str) -> str:
    found = [*_WORD.finditer(words)]
    verbs = (
        each for each in found if not re.fullmatch("(?!(app|sup|rep|ra|ta|mu))...+ly", each[0])
    )
    return _changed(words, next(verbs, found[0] if found else None), _past)


def _capital(words: str) -> str:
    return re.sub(r"\S", lambda first: first[0].upper(), words, count=1)


FORMS: dict[str, Callable[[str], str]] = {
    "a": with_article,
    "capital": _capital,
    "plural": _in_plural,
    "past": _in_past,
    "capitals": lambda words: re.sub(r"(?<!\S)\S", lambda first: first[0].upper(), words),
    "later capitals": lambda words: re.sub(r"(?<=\s)\S", lambda first: first[0].upper(), words),
    "upper": str.upper,
    "lower": str.lower,
}
