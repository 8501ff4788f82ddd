// The pages: cover, contents, chapters and index.
#import "tables.typ": *

#let book(body, author: (), lang: "en", region: none) = {
  set document(title: book-title, author: author, date: none)
  set page(
    width: paper.width, height: paper.height,
    margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
    header-ascent: 1.6em, footer-descent: 1.8em,
  )
  set text(font: faces.text, size: paper.size, fill: ink, lang: lang, region: region, hyphenate: true, overhang: false)
  set text(costs: (hyphenation: 200%))
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set list(indent: 0.2em, body-indent: 0.55em, marker: ("•", "–").map(text.with(fill: accent)))
  set enum(body-indent: 0.5em, numbering: number => text(fill: accent, weight: "semibold")[#number.])
  set footnote.entry(separator: line(length: 25%, stroke: hairline))
  show raw: set text(font: faces.mono, size: 0.97em, hyphenate: false)
  show heading: set text(size: paper.size, weight: "regular")
  show heading: set block(above: 0pt, below: 0pt)
  body
}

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
  let titled(size) = par(leading: 0.32em, display(size: size, book-title))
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
  par(display(size: 1.4em, book-title))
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

// The left-hand page names what is larger, and the right what is smaller.
#let running(above, title, runs-on, body) = {
  let outer() = if calc.odd(here().page()) == (text.dir != rtl) { right } else { left }
  set page(
    header: context {
      let number = here().page()
      let opened = query(selector(<opens>).before(here())).at(-1, default: none)
      let next = query(selector(<opens>).after(here())).at(0, default: none)
      if next != none and next.location().page() == number { return }
      let entry = none
      if runs-on {
        let near = query(selector(<runs-on>).after(here())).at(0, default: none)
        if near == none or near.location().page() != number {
          near = query(selector(<runs-on>).before(here())).at(-1, default: none)
        }
        entry = if near != none and (opened == none or near.location().page() >= opened.location().page()) { near.value }
      }
      let names = (book-title, above, title, entry).filter(each => each != none)
      let name = names.at(if calc.odd(number) or names.len() == 1 { -1 } else { -2 }).clusters()
      align(outer(), label-text(upper(name.slice(0, calc.min(name.len(), 56)).join(default: "")) + if name.len() > 56 { "…" }))
    },
    footer: context align(outer(), display(size: paper.size * 0.85, fill: accent, str(here().page()))),
  )
  body
}

#let title-of(rank, depth, place, title, shown, subtitle) = {
  set par(justify: false, leading: 0.35em)
  let under = if subtitle != "" { block(sticky: true, above: 0.9em, text(size: 1.15em, style: "italic", fill: soft, subtitle)) }
  let named(..style) = bookmarked(title, depth, par(at(place) + display(..style, shown)))
  if rank == "part" {
    block(width: 100%, fill: accent, inset: (x: 1.2em, top: 3.6em, bottom: 1.2em), below: 2em, named(size: 2.7em, fill: white))
  } else if rank in ("chapter", "reference") {
    let large = rank == "chapter"
    block(
      width: 100%, sticky: true, breakable: false, stroke: (bottom: 1pt + accent),
      inset: (top: if large { 0.8em } else { 0em }, bottom: 1em), below: if large { 1.7em } else { 1.2em },
      [#metadata(none)<opens>] + named(size: if large { 2.15em } else { 1.9em }) + under,
    )
  } else {
    block(
      width: 100%, sticky: true, breakable: false, above: 2em, below: 0.8em,
      stroke: (bottom: 0.5pt + accent), inset: (bottom: 0.5em),
      [#metadata(title)<runs-on>] + named(size: if rank == "entry" { 1.3em } else { 1.5em }, fill: accent) + under,
    )
  }
}

// Typst fills one column before the next, so a short stretch is dealt between them here.
// Gives none if a column would be taller than `most`.
#let dealt(groups, sheet, most) = {
  let heights = groups.map(each => measure(each, width: sheet.column).height + sheet.size * 1.3)
  let share = heights.sum() / sheet.columns
  let piles = range(sheet.columns).map(_ => (body: none, height: 0pt))
  let done = 0pt
  for (group, height) in groups.zip(heights) {
    let at = if done == 0pt { 0 } else { calc.min(int((done + height / 2) / share), sheet.columns - 1) }
    piles.at(at).body += group
    piles.at(at).height += height
    done += height
  }
  if piles.all(each => each.height <= most) {
    block(width: 100%, spacing: 1.5em, breakable: false, grid(
      columns: (sheet.column,) * sheet.columns, column-gutter: sheet.gutter,
      ..piles.map(each => each.body).filter(each => each != none),
    ))
  }
}

#let flow(stretches, sheet, first-room) = {
  let long = none
  for (number, (reach, titled, guess, groups)) in stretches.enumerate() {
    let body = groups.join()
    let is-last = number + 1 == stretches.len()
    if reach == "column" and sheet.columns > 1 {
      let most = if number == 0 { first-room } else { 0.35 * sheet.down }
      let even = if long == none and guess < most * sheet.columns { dealt(groups, sheet, most) }
      if even == none { long += body } else { even }
    } else if (
      reach == "across" and titled and long != none and not is-last and guess < 0.6 * sheet.down
        and measure(body, width: sheet.across).height < 0.6 * sheet.down
    ) {
      // Amid much text it floats, so that the columns stay full.
      long += place(auto, float: true, scope: "parent", clearance: 1.6em, block(width: 100%, align(start, body)))
    } else {
      if long != none { columns(sheet.columns, gutter: sheet.gutter, long) }
      long = none
      if reach == "turned" {
        page(flipped: true, margin: (x: sheet.top, top: sheet.inside, bottom: sheet.outside), body)
      } else { body }
    }
  }
  if long != none { columns(sheet.columns, gutter: sheet.gutter, long) }
}

#let leaf(titles, stretches, above: none, title: none, runs-on: false, dense: none, lang: "en", region: none) = {
  let sheet = if dense == none { paper } else { dense }
  set text(lang: lang, region: region)
  pagebreak(weak: true)
  running(above, title, runs-on, {
    set text(size: sheet.size)
    set par(justify: false, leading: 0.48em, spacing: 0.7em) if dense != none
    titles
    if sheet.columns == 1 { flow(stretches, sheet, 0pt) } else {
      context flow(stretches, sheet, 0.94 * sheet.down - measure(titles, width: sheet.across).height)
    }
  })
}

#let contents(lines, indexed: true) = running(none, words.contents, false, {
  title-of("chapter", 1, "contents", words.contents, words.contents, "")
  set par(justify: false, leading: 0.45em)
  set text(hyphenate: false)
  let entry(rank, depth, title, place) = {
    let top = depth == 0
    block(sticky: rank == "part", above: if top { 1.15em } else { 0.58em }, below: 0.58em, inset: (left: depth * 0.9em), context to(place, {
      if top { display(fill: accent, title) } else { text(fill: if rank == "heading" { soft } else { ink }, title) }
      box(width: 1fr, inset: (x: 0.4em), if not top { repeat(gap: 0.3em, text(fill: tint(soft, 60%), ".")) })
      text(weight: if top { "bold" } else { "regular" }, folio(place))
    }))
  }
  let entries = (lines + if indexed { (("chapter", 0, words.index, "index"),) }).map(each => entry(..each))
  context if measure(entries.join(), width: paper.across).height < 0.85 * paper.down { entries.join() } else {
    columns(2, gutter: paper.gutter, entries.join())
  }
})

#let index(letters) = if letters != () {
  running(none, words.index, false, {
    title-of("chapter", 1, "index", words.index, words.index, "")
    set text(size: 0.86em)
    set par(justify: false, leading: 0.42em, spacing: 0.46em, hanging-indent: 1em)
    columns(paper.columns + 1, gutter: paper.gutter * 0.7, for (letter, terms) in letters {
      block(sticky: true, above: 1.3em, below: 0.6em, display(size: 1.25em, fill: accent, letter))
      for (term, places) in terms {
        context {
          let found = places.map(where).filter(each => each != none).sorted(key: each => each.page())
          let pages = found.dedup(key: each => each.page()).map(each => link(each, str(each.page())))
          par[#term#h(0.5em)#text(fill: accent, pages.join(", "))]
        }
      }
    })
  })
}
