"""The words that the styles set, in the book's language."""

from hexmark.base.language import tr, trc


def style_words() -> dict[str, str]:
    return {
        "contents": tr("Contents"),
        "index": trc("of a book", "Index"),
        "page": trc("short for page", "p."),
        "most": trc("the most that a pool holds", "max"),
        "online": tr("Read and play this book at:"),
        "scan": tr("Scan the code to use it on the site."),
    }
