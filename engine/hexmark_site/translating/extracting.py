"""Finds every marked message, and brings a catalogue up to date with them."""

import ast
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import hexmark
from hexmark_site.features import supplied_pages
from hexmark_site.paths import PACKAGE, STARTER, STATIC, TEMPLATES
from hexmark_site.translating.catalogues import DICE_LETTER, forms_of, locale_of, slip_in
from hexmark_site.translating.pages import PAGE, messages_in

_MARKS: dict[str, Any] = {"tr": None, "tr_later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
_MAY_HAVE_MARKS = re.compile(rb"\btr(?:n|c|_later)?\(")
_ENGINE = Path(hexmark.__file__).parent
_JINJA = "jinja2.ext:babel_extract"
_HEADER = (
    "# The words of Hexmark's site and tools. Keep each {hole}, and leave its name in English."
)


def _marks_in_python(
    file: IO[bytes], *_: object, **_options: object
) -> Iterator[tuple[int, str, Any, list[str]]]:
    """Babel's own reader would miss those within an f-string."""
    calls = (each for each in ast.walk(ast.parse(file.read())) if isinstance(each, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _MARKS:
            texts = (each.value if isinstance(each, ast.Constant) else None for each in call.args)
            yield call.lineno, call.func.id, tuple(texts), []


def _sources() -> Iterator[tuple[Path, Any]]:
    """Each file that may have marks, and how Babel is to read it."""
    for path in sorted(
        [*TEMPLATES.rglob("[!.]*.*"), *_ENGINE.glob("tools/*/templates/**/[!.]*.*")]
    ):
        yield path, _JINJA
    for path in sorted(STATIC.rglob("[!.]*.js")):
        yield path, "javascript"
    for path in sorted([*_ENGINE.rglob("[!.]*.py"), *PACKAGE.rglob("[!.]*.py")]):
        if not path.is_relative_to(_ENGINE / "games"):
            yield path, _marks_in_python


@cache
def _messages() -> list[tuple[Any, str | None, Path]]:
    found: list[tuple[Any, str | None, Path]] = []
    options = {"silent": "false", "template_string": "true", "parse_template_string": "true"}
    for path, method in _sources():
        if _MAY_HAVE_MARKS.search(path.read_bytes()):
            marks = extract_from_file(method, path, _MARKS, options=options)
            found += [(message, context, path) for _, message, _, context in marks]
    for path in (*supplied_pages().values(), *sorted(STARTER.glob("stock/*.md"))):
        found += [(message, PAGE, path) for message in messages_in(path.read_text("utf-8"))]
    return found


def template(code: str) -> Catalog:
    """Every message, untranslated, each with the name of a file that it is in."""
    catalogue = Catalog(locale_of(code), project="Hexmark", header_comment=_HEADER, fuzzy=False)

    catalogue.add(DICE_LETTER[1], context=DICE_LETTER[0])
    for message, context, path in _messages():
        catalogue.add(message, context=context, locations=[("/".join(path.parts[-3:]), 0)])
    return catalogue


def updated(code: str, *known: Catalog | None) -> Catalog:
    """Today's messages, each with the first translation of it that these catalogues have."""
    catalogue = template(code)
    for each in filter(None, reversed(known)):
        catalogue.mime_headers = [("Plural-Forms", each.plural_forms)]
        for message in filter(lambda message: message.id, catalogue):
            had = each.get(message.id, message.context)
            if had and had.pluralizable == message.pluralizable and any(had.string or ()):
                message.string, message.user_comments = had.string, had.user_comments
                message.flags = had.flags & {"fuzzy"}
    return catalogue


def lacking(catalogue: Catalog) -> list[str]:
    """The messages that would be shown in English."""
    missing = (each for each in catalogue if each.id and (slip_in(each) or not forms_of(each)))
    return [each.id if isinstance(each.id, str) else each.id[0] for each in missing]


def written(catalogue: Catalog, *, places: bool = True) -> bytes:
    """With no dates, so that the same messages always give the same file."""
    for message in catalogue:
        # Babel takes “100% sure” for a format.
        message.flags &= {"fuzzy"}
    out = io.BytesIO()
    write_po(out, catalogue, width=0, no_location=not places, include_lineno=False)
    lines = out.getvalue().splitlines(keepends=True)
    idle = (b'"POT-', b'"PO-Rev', b'"Last-Tr', b'"Language-Team', b'"Report-', b'"Generated-')
    return b"".join(line for line in lines if not line.startswith(idle))
