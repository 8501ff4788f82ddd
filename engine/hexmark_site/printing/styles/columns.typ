// How a chapter runs down its columns. fitting.py reads the marks, and writes fits.json.
#import "text.typ": *

#let mark(leaf, name, columns: 1) = [#metadata((leaf: leaf, name: name, columns: columns))<fit>]

// `body` is made from the room to keep clear below its last columns.
#let fitted(leaf, body) = {
  let (closer, spare) = json("fits.json").at(leaf, default: (closer: 0, spare: 0))
  set text(size: 1em - 0.03em * closer) if closer > 0
  set par(leading: 0.6em - 0.04em * closer, spacing: 0.85em) if closer > 0
  set table(inset: (x: 0.45em, y: 0.4em - 0.06em * closer)) if closer > 0
  mark(leaf, "start")
  body(spare * 1pt)
}

#let last-columns(leaf, spare, count, gutter, body) = columns(count, gutter: gutter, {
  mark(leaf, "columns")
  body
  mark(leaf, "end", columns: count)
  if spare > 0pt { place(bottom, float: true, scope: "parent", clearance: 0pt, block(height: spare, mark(leaf, "spare"))) }
})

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

#let flow(leaf, spare, stretches, sheet, first-room) = {
  let long = none
  for (number, (reach, titled, guess, groups)) in stretches.enumerate() {
    let body = groups.join()
    let is-last = number + 1 == stretches.len()
    if reach == "column" and sheet.columns > 1 {
      let most = if number == 0 { first-room } else { 0.35 * sheet.down }
      let even = if long == none and guess < most * sheet.columns { dealt(groups, sheet, most) }
      if even == none { long += body } else { even + if is-last { mark(leaf, "end") } }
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
      } else { body + if is-last { mark(leaf, "end") } }
    }
  }
  if long != none { last-columns(leaf, spare, sheet.columns, sheet.gutter, long) }
}
