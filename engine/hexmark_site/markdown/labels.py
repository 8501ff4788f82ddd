"""What a box is headed when its author gives it no title."""

from hexmark.base.language import tr, tr_later

_LABELS = {
    "rule": tr_later("Rule"),
    "example": tr_later("Example"),
    "note": tr_later("Note"),
    "tip": tr_later("Tip"),
    "hint": tr_later("Hint"),
    "info": tr_later("Info"),
    "important": tr_later("Important"),
    "warning": tr_later("Warning"),
    "caution": tr_later("Caution"),
    "danger": tr_later("Danger"),
    "question": tr_later("Question"),
    "quote": tr_later("Quote"),
    "summary": tr_later("Summary"),
    "details": tr_later("Details"),
    "house": tr_later("House table"),
}


def label_of(kind: str) -> str:
    return tr(_LABELS[kind.lower()]) if kind.lower() in _LABELS else kind.title()
