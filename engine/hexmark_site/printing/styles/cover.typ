// The cover, and the imprint on its back.
#import "text.typ": *

#let honeycomb(paint) = {
  let side = paper.width / 13
  let tall = side * calc.sqrt(3)
  for column in range(10) {
    let from = (6, 5, 5, 4, 5, 3, 4, 2, 3, 1).at(column)
    for row in range(7 - from) {
      let share = 8% + 5% * calc.rem(column * 7 + row * 3, 5)
      place(bottom + left, dx: (1.5 * column - 1) * side, dy: tall * (0.5 * calc.rem(column, 2) + 0.4 - row),
        hexagon(2 * side, fill: paint.transparentize(100% - share), stroke: 1.2pt + accent))
    }
  }
}

// Set in type as large as lets it fit.
#let cover-title(room) = context {
  let titled(size) = par(leading: 0.42 * size, display(size: size, shown-title))
  let fits(size) = (
    measure(titled(size), width: room).height < paper.height / 5
      and book-title.split().all(word => measure(display(size: size, word)).width < room)
  )
  let sizes = range(14).map(step => paper.width / 7.5 * calc.pow(0.88, step))
  titled(sizes.find(fits) + if not sizes.any(fits) { sizes.last() })
}

#let cover(tagline, logo, art) = {
  let cream = rgb("#fffbf0")
  let edge = paper.width / 10
  let titles = {
    set align(center)
    set par(justify: false)
    set text(fill: cream, hyphenate: false)
    if logo != none {
      let width = calc.min(paper.width / 2.2, paper.height / 7 / logo.shape)
      block(below: 2.2em, fill: cream, radius: 0.8em, inset: 0.9em, image(logo.path, width: width))
    }
    cover-title(paper.width - 2 * edge)
    if tagline != "" {
      block(above: 2em, below: 1.6em, line(length: 18%, stroke: 0.8pt + cream))
      text(size: paper.width / 29, style: "italic", tagline)
    }
  }
  page(margin: 0pt, fill: accent, if art == none {
    place(box(width: 100%, height: 100%, clip: true, honeycomb(cream)))
    block(width: 100%, height: 66%, inset: edge, align(horizon, titles))
  } else if art.shape > 1.25 {
    // The shape of a page, so it is a finished cover. No more than its very edges are cut off.
    let near = calc.abs(art.shape * paper.width / paper.height - 1) < 0.07
    image(art.path, width: 100%, height: 100%, fit: if near { "cover" } else { "contain" }, alt: book-title)
  } else {
    grid(
      rows: (1fr, auto), columns: 100%,
      image(art.path, width: 100%, height: 100%, fit: "cover"),
      block(width: 100%, inset: edge, titles),
    )
  })
}

#let imprint(summary, colophon, site) = page(align(bottom, block(width: calc.min(paper.across, 32 * paper.size), {
  set par(justify: false)
  set text(size: 0.9em, hyphenate: false)
  par(display(size: 1.4em, shown-title))
  if summary != "" { par(emph(summary)) }
  colophon
  if site != none {
    let (address, drawing) = site
    block(above: 1.6em, grid(
      columns: (auto, 1fr), column-gutter: 1em, align: horizon,
      qr(drawing, address), [#words.online \ #link(address, text(fill: accent, address))],
    ))
  }
})))
