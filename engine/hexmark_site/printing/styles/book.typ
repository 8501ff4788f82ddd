// The pages: contents, chapters and index.
#import "columns.typ": *
#import "cover.typ": *
#import "forms.typ": *
#import "tables.typ": *

#let book(body, author: ()) = {
  set document(title: book-title, author: author, date: none)
  set page(
    width: paper.width, height: paper.height,
    margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
    header-ascent: 1.6em, footer-descent: 1.8em,
  )
  set text(font: faces.text, size: paper.size, fill: ink, ..language, hyphenate: true, overhang: false)
  set text(costs: (hyphenation: 200%))
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set list(indent: 0.2em, body-indent: 0.55em, marker: ("•", "–").map(text.with(fill: accent)))
  set enum(body-indent: 0.5em, numbering: number => text(fill: accent, weight: "semibold")[#number.])
  set footnote.entry(separator: line(length: 25%, stroke: hairline))
  show raw: set text(font: faces.mono, size: 0.97em, hyphenate: false)
  show heading: set text(size: paper.size, weight: "regular")
  show heading: set block(above: 0pt, below: 0pt)
  set table(inset: (x: 0.45em, y: 0.42em))
  if volume.blank { page[] }
  body
}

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
    footer: context [#metadata(none)<foot>] + align(outer(), display(size: paper.size * 0.85, fill: accent, str(here().page() + volume.offset))),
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

#let leaf(name, titles, stretches, above: none, title: none, runs-on: false, dense: none, lang: "en", region: none) = {
  let sheet = if dense == none { paper } else { dense }
  set text(lang: lang, region: region)
  pagebreak(weak: true)
  running(above, title, runs-on, {
    set text(size: sheet.size)
    fitted(name, spare => {
      set par(justify: false, leading: 0.48em, spacing: 0.7em) if dense != none
      titles
      if sheet.columns == 1 { flow(name, spare, stretches, sheet, 0pt) } else {
        context flow(name, spare, stretches, sheet, 0.94 * sheet.down - measure(titles, width: sheet.across).height)
      }
    })
  })
}

#let contents(lines, indexed: true) = running(none, words.contents, false, {
  title-of("chapter", 1, "contents", words.contents, words.contents, "")
  set par(justify: false, leading: 0.45em)
  set text(hyphenate: false)
  let entry(rank, depth, title, place) = {
    let top = depth == 0
    block(sticky: rank == "part", above: if top { 1.15em } else { 0.58em }, below: 0.58em, inset: (left: depth * 0.9em), context to(where(place), {
      if top { display(fill: accent, title) } else { text(fill: if rank == "heading" { soft } else { ink }, title) }
      box(width: 1fr, inset: (x: 0.4em), if not top { repeat(gap: 0.3em, text(fill: tint(soft, 60%), ".")) })
      text(weight: if top { "bold" } else { "regular" }, folio(where(place)))
    }))
  }
  let entries = (lines + if indexed { (("chapter", 0, words.index, "index"),) }).map(each => entry(..each))
  context if measure(entries.join(), width: paper.across).height < 0.85 * paper.down { entries.join() } else {
    columns(2, gutter: paper.gutter, entries.join())
  }
})

#let index(letters) = running(none, words.index, false, fitted("index", spare => {
  title-of("chapter", 1, "index", words.index, words.index, "")
  set text(size: 0.82em)
  set par(justify: false, leading: 0.42em, spacing: 0.5em, hanging-indent: 0.9em)
  last-columns("index", spare, 3, paper.gutter * 0.6, for (letter, terms) in letters {
    block(sticky: true, above: 1.3em, below: 0.6em, display(size: 1.25em, fill: accent, letter))
    for (term, places) in terms {
      context {
        let found = places.map(where).sorted(key: each => each.page).dedup(key: each => each.page)
        par[#term#h(0.5em)#text(fill: accent, found.map(each => to(each, folio(each))).join(", "))]
      }
    }
  })
}))
