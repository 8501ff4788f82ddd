// Words, links, headings and boxes. settings.typ is written for each book.
#import "settings.typ": *

#let ink = rgb("#1d1814")
#let soft = rgb("#63574a")
#let hairline = 0.4pt + rgb("#b9ad98")
#let tint(colour, share) = color.mix((colour, share), (white, 100% - share), space: rgb)
#let display = text.with(font: faces.display, weight: "regular", hyphenate: false, number-type: "lining")
#let label-text(body, fill: soft) = text(size: 0.7em, tracking: 0.08em, weight: "semibold", fill: fill, body)

// Places, and the ways to them. A table's head may be set more than once, and the first counts.
#let tag(place) = label("p" + str(place))
#let at(place) = [#metadata((place,))#tag(place)]
// volumes.py says where this volume starts, and the pages of the places in the others.
#let volume = json("volume.json")
#let where(place) = {
  let (found, name) = (query(tag(place)), str(place))
  if found != () {
    let location = found.first().location()
    (page: location.page() + volume.offset, to: location, fixed: volume.steady)
  } else {
    let page = volume.earlier.at(name, default: volume.later.at(name, default: 0))
    (page: page, to: if not volume.alone { "place:" + name }, fixed: volume.steady or not (volume.alone or name in volume.earlier))
  }
}
// A number that is not known in time has the same room, whatever it comes to.
#let folio(found) = {
  let number = text.with(number-width: "tabular", if found.page == 0 { "00" } else { str(found.page) })
  if found.fixed { box(width: 1.5em, align(center, number(size: if found.page > 999 { 0.8em } else { 1em }))) } else { number() }
}
#let to(found, body) = if found.to == none { body } else { link(found.to, body) }
#let see(place, body, numbered: true, aside: false) = context to(where(place), {
  text(fill: accent, body)
  let page = words.page + "\u{a0}" + folio(where(place))
  if numbered { text(fill: soft, size: 0.9em, weight: "regular", style: "normal", if aside [, #page] else [ (#page)]) }
})
#let web(address, body) = link(address, underline(stroke: 0.3pt + accent, offset: 0.15em, body))
#let note(number, body) = [#footnote(body)#label("n" + str(number))]
#let note-again(number) = footnote(label("n" + str(number)))

#let marked = highlight.with(fill: rgb("#fbe9b0"))
#let small = text.with(size: 0.85em)
#let mono = text.with(font: faces.mono, size: 0.8em, hyphenate: false)
#let tick-box(ticked) = box(inset: (x: 0.1em), box(
  width: 0.8em, height: 0.8em, baseline: 0.08em, radius: 0.1em, stroke: 0.5pt + soft,
  if ticked { place(center + horizon, text(size: 0.9em, "✓")) },
))
#let blank() = box(width: 6.8em, height: 1.1em, stroke: (bottom: 0.5pt + soft))
#let icon(path, width, alt) = box(baseline: 20%, image(path, width: width, alt: alt))
#let picture(path, width, alt) = box(width: 100%, inset: (y: 0.3em), align(center, image(path, width: width, alt: alt)))

#let lead-in(body) = block(sticky: true, par(body))
#let term(body) = block(sticky: true, below: 0.55em, strong(body))
#let meaning(body) = block(above: 0.55em, inset: (x: 1em), body)
#let caption(body) = block(above: 0.6em, width: 100%, align(center, small(emph(body))))
#let hexagon(size, ..style) = polygon.regular(vertices: 6, size: size, ..style)
#let ornament() = block(width: 100%, above: 1.2em, below: 1.2em, align(center, hexagon(0.5em, fill: tint(accent, 55%))))

// What is short is never split.
// It is measured only where a bad guess at its height could run it off the page.
#let kept((width, guess), body, most: 0.4, ..style) = {
  let set-as(breakable) = block(width: 100%, breakable: breakable, ..style, body)
  if guess < 0.4 * paper.down or guess > 1.5 * most * paper.down or most <= 0.4 {
    set-as(guess > most * paper.down)
  } else {
    context set-as(measure(body, width: width).height > most * paper.down)
  }
}

// A heading that is seen is also a bookmark, by its plain title, if it has a depth.
#let bookmarked(title, depth, body) = if depth == none { body } else {
  show heading: body
  heading(level: depth, title)
}
#let head(level, body, title: "", depth: none) = block(
  sticky: true, breakable: false, width: 100%,
  above: (1.9em, 1.5em, 1.25em, 1.1em).at(level),
  below: (0.85em, 0.7em, 0.6em, 0.55em).at(level),
  {
    set par(justify: false, leading: 0.45em)
    bookmarked(title, depth, (
      display.with(size: 1.38em, fill: accent),
      display.with(size: 1.1em),
      text.with(size: 1.04em, weight: "bold", fill: accent),
      text.with(weight: "bold", style: "italic"),
    ).at(level)(body))
  },
)

#let colours = (
  ruling: rgb("#245a78"), note: rgb("#245a78"), good: rgb("#2c6233"), warn: rgb("#7d5200"),
  bad: rgb("#a3231b"), example: soft, plain: soft, quote: soft, house: soft,
)
#let colour-of(kind) = colours.at(kind, default: accent)
#let block-title(kind, tag, id, title) = block(
  sticky: true, breakable: false, width: 100%, above: 1.5em, below: 0.6em,
  grid(
    columns: (1fr, auto), column-gutter: 0.8em,
    par(justify: false, leading: 0.45em, display(size: 1.02em, title)),
    pad(top: 0.2em, label-text(upper(tag) + if id != "" [ #id], fill: colour-of(kind))),
  ),
)
#let box-title(kind, title) = block(sticky: true, below: 0.6em, text(weight: "bold", fill: colour-of(kind), title))
#let boxed(kind, extent, title, body) = {
  let colour = colour-of(kind)
  let style = if kind in ("rule", "ruling", "quote") {
    let dash = if kind == "ruling" { "densely-dotted" }
    let edge = (paint: if kind == "quote" { tint(accent, 40%) } else { colour }, thickness: 1.4pt, dash: dash)
    (stroke: (left: edge), inset: (left: 0.85em, y: 0.25em))
  } else if kind == "plate" {
    (:)
  } else if kind == "statblock" {
    (fill: tint(accent, 6%), stroke: (y: 0.9pt + accent), inset: 0.75em)
  } else if kind in ("steps", "form") {
    (stroke: 0.6pt + accent, radius: 0.3em, inset: 0.85em)
  } else {
    (fill: tint(colour, 8%), radius: 0.25em, inset: 0.8em)
  }
  kept(
    extent, block(width: 100%, ..style, if kind == "statblock" { text(size: 0.94em, title + body) } else { title + body }),
    most: (statblock: 0.72, form: 0.98, steps: 0.5).at(kind, default: 0.35), above: 1.1em, below: 1.1em,
  )
}
#let stat-line(kind, body) = {
  set par(justify: false)
  if kind == "name" { block(sticky: true, below: 0.55em, display(size: 1.25em, fill: accent, body)) }
  else if kind == "kind" { block(sticky: true, above: 0.55em, emph(body)) }
  else if kind == "heading" {
    block(sticky: true, width: 100%, above: 1.2em, below: 0.6em, stroke: (bottom: 0.4pt + accent), inset: (bottom: 0.35em), display(fill: accent, body))
  } else { block(above: 0.6em, below: 0.6em, body) }
}
#let listing(extent, labels, lines) = kept(extent, most: 0.3, block(
  width: 100%, fill: tint(soft, 7%), radius: 0.25em, inset: 0.8em,
  { set par(justify: false, leading: 0.5em); labels; raw(lines) },
))
#let qr(drawing, address) = link(address, image(drawing, format: "svg", width: 15mm, alt: address))
#let tool-code(drawing, address, shown, title) = block(breakable: false, above: 1.1em, below: 1.1em, grid(
  columns: (auto, 1fr), column-gutter: 1em, align: horizon,
  qr(drawing, address),
  par(justify: false, leading: 0.5em, text(hyphenate: false)[
    #if title != none { display(title); linebreak() }#small(text(fill: soft, words.scan)) \ #small(link(address, text(fill: accent, shown)))
  ]),
))
