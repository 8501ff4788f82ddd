"""All of the print edition's own words."""

WORDS = {
    "contents": "Contents",
    "index": "Index",
    # The index sorts a term by what follows one of these.
    "articles": "a an the",
    "licence": "Licence",
    "introduction": "Introduction",
    "appendix": "Appendix",
    "page": "p.",
    "online": "Read and play this book at",
    "scan": "Scan the code to use it on the site.",
    "see": "See",
    "generator": "Generator",
    "calculator": "Calculator",
    "tracker": "Tracker",
    "value": "Value",
    "can be": "Can be",
    "starts": "Starts",
    "now": "Now",
}
