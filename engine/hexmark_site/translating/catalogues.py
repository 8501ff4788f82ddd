"""Makes a language from Hexmark's catalogue for it and the author's own. Only this needs Babel."""

import gettext
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from hexmark.base.errors import Fault, Faults
from hexmark.base.language import COUNTS_TOLD_APART, IN_CONTEXT, Language
from hexmark.dice.letters import LETTERS

LOCALES = Path(__file__).parent / "locales"
# Not the {{ }} of a block.
_HOLE = re.compile(r"(?<!\{)\{(\w+)\}")
# As a message, by its context and its English.
DICE_LETTER = ("the letter for dice, as in 2d6", "d")
# With “and” and “or”, which Babel knows, all that a result needs of a language with no catalogue.
_YES_AND_NO = {
    **dict.fromkeys(("da", "sv"), "ja nej"),
    **dict.fromkeys(("nb", "nn", "no"), "ja nei"),
    "de": "ja nein",
    "fr": "oui non",
    "es": "sí no",
    "it": "sì no",
    "pt": "sim não",
    "nl": "ja nee",
    "fi": "kyllä ei",
    "hu": "igen nem",
    "pl": "tak nie",
    "cs": "ano ne",
    "sk": "áno nie",
    "sl": "da ne",
    "hr": "da ne",
    "ru": "да нет",
    "uk": "так ні",
    "be": "так не",
    "bg": "да не",
}


def locale_of(code: str) -> Locale | None:
    for each in (code, code.partition("-")[0]):
        try:
            return Locale.parse(each, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def key_of(message: Message) -> str:
    text = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}{IN_CONTEXT}{text}" if message.context else text


def forms_of(message: Message) -> list[str]:
    """None, unless it is wholly translated."""
    forms = [message.string] if isinstance(message.string, str) else [*(message.string or ())]
    return forms if all(forms) and not message.fuzzy else []


def slip_in(message: Message) -> str:
    """A translation needs the holes of its English, though a count may be put in words."""
    english = [message.id] if isinstance(message.id, str) else message.id
    wanted = {hole for each in english for hole in _HOLE.findall(each)}
    spare = {"n"} if message.pluralizable else set()
    for form in forms_of(message):
        found = set(_HOLE.findall(form))
        if unknown := sorted(found - wanted - spare):
            return f"This translation has {{{unknown[0]}}}, which its English does not."
        if lacking := sorted(wanted - found - spare):
            return f"This translation lacks {{{lacking[0]}}}."
    return ""


def read_catalogue(content: bytes, code: str, file: str) -> Catalog:
    try:
        return read_po(io.BytesIO(content), locale_of(code), abort_invalid=True)
    except PoFileError as error:
        line, cause = error.lineno + 1, "This line is not as a .po file has them."
    except (ValueError, LookupError, UnknownLocaleError):
        line, cause = 1, "This cannot be read as a .po file in UTF-8. Check its header."
    raise Faults([Fault(file, line, cause)])


@cache
def stock_catalogue(code: str) -> Catalog | None:
    paths = (LOCALES / f"{name}.po" for name in (code, code.partition("-")[0].lower()))
    path = next((each for each in paths if each.is_file()), None)
    return read_catalogue(path.read_bytes(), path.stem, str(path)) if path else None


def _plurals(catalogue: Catalog) -> str:
    form = gettext.c2py(catalogue.plural_expr)
    return "".join(str(min(max(form(count), 0), 9)) for count in range(COUNTS_TOLD_APART))


def _least_words(locale: Locale) -> Iterator[tuple[str, list[str]]]:
    for style, english in (("standard", "{others} and {last}"), ("or", "{others} or {last}")):
        patterns = locale.list_patterns.get(style, {})
        if pattern := patterns.get("2") or patterns.get("end"):
            yield english, [pattern.format("{others}", "{last}")]
    for english, word in zip(
        ("yes", "no"), _YES_AND_NO.get(locale.language, "").split(), strict=False
    ):
        yield english, [word]


@cache
def stock_language(code: str) -> Language:
    locale, catalogue = locale_of(code), stock_catalogue(code)
    if locale is None or locale.language == "en":
        return Language(code, plurals=_plurals(Catalog("en")))
    words = dict(_least_words(locale))
    words |= {
        key_of(each): forms_of(each) for each in catalogue or () if each.id and forms_of(each)
    }
    return Language(
        code,
        words,
        _plurals(catalogue or Catalog(locale)),
        get_group_symbol(locale),
        get_decimal_symbol(locale),
        LETTERS.get(locale.language, ""),
    )


def with_own_words(language: Language, content: bytes, file: str) -> tuple[Language, list[Fault]]:
    """Whatever cannot be used is warned of, and Hexmark's own words stand."""
    try:
        catalogue = read_catalogue(content, language.code, file)
        plurals = language.plurals if stock_catalogue(language.code) else _plurals(catalogue)
    except Faults as faults:
        return language, [*faults.faults]
    except (ValueError, ArithmeticError):
        return language, [Fault(file, 1, "The Plural-Forms of this file cannot be worked out.")]
    words, warnings = dict(language.words), []
    for message in catalogue:
        if slip := message.id and slip_in(message):
            warnings.append(Fault(file, message.lineno or 1, f"{slip} It is not used."))
        elif message.id and (forms := forms_of(message)):
            words[key_of(message)] = forms
    letters = [
        each
        for each in words.pop(IN_CONTEXT.join(DICE_LETTER), [""])[0]
        if each.isalpha() and each != "d"
    ]
    known = "".join(dict.fromkeys([*letters, *language.dice_letters]))
    return replace(language, words=words, plurals=plurals, dice_letters=known), warnings
