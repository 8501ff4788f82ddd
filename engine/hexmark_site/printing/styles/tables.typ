// grids.py has chosen the type and the widths.
#import "text.typ": *

#let tabled(head, rows, widths: (), aligned: (), size: 1em, folds: 1, whole-rows: true, bound: true, guess: 0pt) = {
  let one(rows) = {
    set text(size: size, costs: (hyphenation: 1000%))
    set par(justify: false, leading: 0.48em, spacing: 0.7em)
    set table.cell(breakable: not whole-rows)
    let headed = head.len()
    // A cell of no width binds the first rows together, and another the last, so none is left alone.
    let bound = bound and folds == 1 and rows.len() >= 6
    let binding = table.cell(rowspan: 3, inset: 0pt, none)
    if bound {
      rows = rows.enumerate().map(((y, row)) => row + if y in (0, rows.len() - 3) { (binding,) } else if 2 < y and y < rows.len() - 3 { (none,) })
    }
    block(stroke: (bottom: 0.6pt + accent), inset: (bottom: 0.3pt), table(
      columns: widths + if bound { (0pt,) },
      align: (x, y) => aligned.at(x, default: start) + if y < headed { bottom } else { top },
      stroke: (_, y) => if y == 0 and head == () { (top: 0.6pt + accent) },
      fill: (_, y) => if y < headed { accent } else if calc.odd(y - headed) { tint(accent, 7%) },
      ..if head != () { (table.header(..head.join().map(cell => if cell.func() == table.cell {
        let (body, ..spans) = cell.fields()
        table.cell(..spans, text(fill: white, body))
      } else { text(fill: white, cell) })),) },
      ..rows.join(default: ()),
    ))
  }
  let body = if folds == 1 { one(rows) } else {
    let pieces = rows.chunks(calc.ceil(rows.len() / folds))
    grid(columns: (widths.sum(),) * folds, column-gutter: 1fr, ..pieces.map(one))
  }
  let width = widths.sum() * folds + paper.size * (folds - 1)
  kept((width, guess), body, most: if folds == 1 { 0.4 } else { 0.85 }, above: 0.9em, below: 1.2em)
}
