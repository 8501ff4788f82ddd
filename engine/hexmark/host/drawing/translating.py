"""The marks of `base.language`, for templates.

A translation is always text. Only a hole may hold markup, such as a link that a macro drew.
"""

from collections.abc import Callable

from markupsafe import Markup, escape

from hexmark.base.language import figure, filled, tr, tr_later, trc, trn, words_in
from hexmark.base.wording import all_of, one_of


def _keeping_markup(translate: Callable[..., str]) -> Callable[..., str]:
    def mark(*message: object, **holes: object) -> str:
        if not any(type(each) is Markup for each in holes.values()):
            return translate(*message, **holes)
        kept = {name: f"{{{name}}}" for name in holes}
        text = str(escape(translate(*message, **kept)))
        return Markup(filled(text, {name: escape(each) for name, each in holes.items()}))

    return mark


MARKS: dict[str, Callable[..., str]] = {
    **{each.__name__: _keeping_markup(each) for each in (tr, trn, trc)},
    **{each.__name__: each for each in (tr_later, figure, all_of, one_of, words_in)},
}
