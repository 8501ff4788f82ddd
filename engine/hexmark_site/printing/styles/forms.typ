// Blanks to fill in, and maps with their numbered places.
#import "text.typ": *

#let pencil = 0.6pt + soft
#let field(label, hint, options, kind: "text", count: 0) = {
  let ruled(count, height) = grid(columns: 100%, rows: (height,) * count, stroke: (bottom: hairline), ..(none,) * count)
  let square(size) = box(width: size, height: size, radius: 0.15em, stroke: pencil, baseline: 0.15em)
  let (narrow, hint) = (kind in ("number", "pool"), if hint != none { text(size: 0.76em, fill: soft, hint) })
  block(below: 0.45em, text(size: 0.92em, weight: "bold", label) + if not narrow { h(0.5em) + " " + hint })
  block(above: 0pt, below: 0pt, width: 100%, if narrow {
    block(width: 100%, height: 2.4em, radius: 0.3em, stroke: pencil, if kind == "pool" {
      place(line(start: (44%, 82%), end: (56%, 18%), stroke: pencil))
      place(bottom + right, dx: -0.3em, dy: -0.25em, text(size: 0.6em, fill: soft, words.most))
    })
  } else if kind == "boxes" {
    range(count).map(_ => square(1.25em)).join(" ")
  } else if kind == "choice" {
    options.map(each => [#square(0.9em)~#each]).join(h(1em) + "\u{200b}")
  } else if kind == "slots" {
    let columns = if calc.rem(count, 3) == 0 { 3 } else { calc.min(count, 2) }
    grid(columns: (1fr,) * columns, gutter: 0.4em, ..range(count).map(each => block(
      width: 100%, height: 2.5em, radius: 0.3em, stroke: pencil, inset: 0.35em, text(size: 0.7em, fill: soft, str(each + 1)),
    )))
  } else { ruled(if kind == "lines" { count } else { 1 }, 1.7em) })
  if narrow and hint != none { block(above: 0.4em, hint) }
}

#let fields(rows) = for row in rows {
  set par(justify: false, leading: 0.45em)
  block(breakable: false, above: 1em, below: 1em, grid(
    columns: row.map(each => each.first()), column-gutter: 1em, ..row.map(each => each.last()),
  ))
}

// The pictures lie one over another. Each pin has its number, and its share of the way across and down.
#let mapped(pictures, width, height, pins, alt) = block(width: 100%, breakable: false, below: 1em, align(center, box(width: width, height: height, {
  for path in pictures { place(top + left, image(path, width: 100%, height: 100%, fit: "stretch", alt: alt)) }
  for (number, x, y) in pins {
    let (wide, tall) = ((0.85 + 0.45 * number.len()) * paper.size, 1.3 * paper.size)
    let within(share, side, size) = calc.max(0pt, calc.min(share * side - size / 2, side - size))
    place(top + left, dx: within(x / 100, width, wide), dy: within(y / 100, height, tall), box(
      width: wide, height: tall, radius: tall, fill: accent, stroke: 0.7pt + white,
      align(center + horizon, text(size: 0.85em, weight: "bold", fill: white, number)),
    ))
  }
})))
