"""Puts the cover, the contents, the chapters and the index together, as one Typst document."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from hexmark_site.look.accent import LIGHT_GROUND, as_css, read_colour, readable_on
from hexmark_site.look.logo import Logo
from hexmark_site.look.settings import Look
from hexmark_site.printing.chapters import Unit
from hexmark_site.printing.code import Code, call, joined, literal, points, qr_code
from hexmark_site.printing.fonts import MONO, Typefaces
from hexmark_site.printing.inline import breakable
from hexmark_site.printing.job import PageArea, PrintJob
from hexmark_site.printing.paper import Paper
from hexmark_site.printing.pieces import FlowPiece, as_one, pieces_of, stretches_of
from hexmark_site.printing.setter import Setter
from hexmark_site.printing.volumes import Typescript
from hexmark_site.printing.words import style_words
from hexmark_site.rendering.rendered_page import RenderedPage

# The contents list each chapter's sections too, if that leaves them no longer than this.
_MOST_CONTENTS = 130


def settings_of(job: PrintJob, faces: Typefaces) -> str:
    """What the styles import."""
    look = job.checked.look
    # The site's may have been lightened for a dark stylesheet, and paper is white.
    accent = look.accent or read_colour(Look().accents()[0])
    assert accent
    settings = {
        "paper": _measures(job.paper),
        "accent": call("rgb", as_css(readable_on(LIGHT_GROUND, accent))),
        "faces": {"text": faces.text, "display": faces.display, "mono": [MONO, *faces.text]},
        "words": style_words(),
        "language": _language(look.language),
        "book-title": _home(job).source.title,
        "shown-title": _within(job, _home(job).source.title, 0.5),
    }
    return "".join(f"#let {name} = {literal(value)}\n" for name, value in settings.items())


def document_of(job: PrintJob, units: Sequence[Unit], base_url: str) -> Typescript:
    look, home = job.checked.look, _home(job)
    setters = {unit: Setter(job, unit) for unit in units}
    leaves = [*_leaves(job, setters)]
    imprint = Setter(job, Unit("", "chapter", 0, home.source, look.footer))
    cover, logo = (_picture(job, each) for each in (look.cover, look.logo))
    entries = [
        (letter, [(_within(job, term, 0.28), places) for term, places in terms])
        for letter, terms in job.places.entries()
    ]
    parts = [
        call("cover", _within(job, look.tagline, 0.5), logo, cover),
        call(
            "imprint",
            home.summary
            if home.source.setting("summary") and not home.source.made
            else look.tagline,
            imprint.content(look.footer, PageArea(job.paper.column, job.paper.size)),
            (base_url, qr_code(base_url)) if base_url else None,
        ),
        call("contents", _contents(job, setters), indexed=bool(entries)),
        *leaves,
        *([call("index", entries)] if entries else []),
    ]
    opening = call("book.with", author=home.source.settings("author"))
    return Typescript(f'#import "book.typ": *\n#show: {opening}', parts)


def _within(job: PrintJob, words: str, share: float) -> str:
    """To fit this share of the page's width."""
    return breakable(words, PageArea(share * job.paper.across, job.paper.size), job.metrics)


def _home(job: PrintJob) -> RenderedPage:
    return next(page for page in job.checked.pages if not page.source.url)


def _measures(paper: Paper) -> dict[str, object]:
    lengths = asdict(paper) | {"across": paper.across, "down": paper.down, "column": paper.column}
    return {name: points(each) for name, each in lengths.items()} | {"columns": paper.columns}


def _language(code: str) -> dict[str, str | None]:
    language, *rest = code.split("-")
    region = next((each for each in rest if len(each) == 2 and each.isalpha()), None)
    return {"lang": language.lower(), "region": region}


def _picture(job: PrintJob, logo: Logo | None) -> dict[str, object] | None:
    picture = logo and job.pictures.add(logo.content)
    return {"path": picture.path, "shape": picture.height / picture.width} if picture else None


def _contents(job: PrintJob, setters: dict[Unit, Setter]) -> list[tuple[str, int, str, int]]:
    """The rank, depth, title and place of each line."""
    lines = []
    for unit, setter in setters.items():
        if unit.rank != "entry":
            lines.append((unit.rank, unit.depth, unit.title, job.places.of_unit[unit]))
        if unit.rank == "chapter":
            lines += (("heading", unit.depth + 1, *each) for each in setter.sections)
    return [
        (rank, min(depth, 4), _within(job, title, 0.3), place)
        for rank, depth, title, place in lines
        if rank != "heading" or len(lines) <= _MOST_CONTENTS
    ]


def _leaves(job: PrintJob, setters: dict[Unit, Setter]) -> Iterator[Code]:
    """Each run of pages that starts on a new leaf."""
    runs: list[list[Unit]] = []
    for unit in setters:
        last = runs[-1][-1].rank if runs else "reference"
        if last == "part" or (unit.runs_on and last != "reference"):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    above: list[Unit] = []
    for number, run in enumerate(runs):
        opening = next(each for each in run if each.rank != "part")
        above = [
            *(each for each in above if each.depth < run[0].depth),
            *run[: run.index(opening) + 1],
        ]
        titles, pieces = [], []
        for unit in run:
            title, own = _title(job, unit), pieces_of(setters[unit])
            if unit.runs_on:
                own.insert(0, FlowPiece(title, leads=True, height=4 * job.paper.size))
            else:
                titles.append(title)
            pieces += as_one(own, job.paper) if unit.rank == "entry" else own
        source = opening.source or _home(job).source
        yield call(
            "leaf",
            str(number),
            joined(titles),
            stretches_of(pieces),
            above=above[-2].title if above[1:] else None,
            title=None if opening.runs_on else opening.title,
            runs_on=run[-1].runs_on,
            dense=_measures(setters[opening].paper) if opening.rank == "reference" else None,
            **_language(job.checked.look.language_of(source)),
        )


def _title(job: PrintJob, unit: Unit) -> Code:
    place, paper = job.places.of_unit[unit], job.paper
    if unit.source and unit.source.url:
        job.places.index(unit.title, place)
    room = (
        PageArea(paper.column, 1.7 * paper.size)
        if unit.runs_on
        else PageArea(paper.across, 3 * paper.size)
    )
    shown = breakable(unit.title, room, job.metrics)
    subtitle = _within(job, unit.subtitle, 0.4)
    return call("title_of", unit.rank, unit.depth + 1, place, unit.title, shown, subtitle)
