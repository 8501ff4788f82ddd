// Two pages to each side of a sheet, in the order that folds into a book.
#import "settings.typ": *

#let half(count, number) = if number <= count {
  context {
    let leaf = image.with("book.pdf", page: number)
    let size = measure(leaf())
    // A page that was turned for a wide table is turned back.
    if size.width > size.height { rotate(-90deg, reflow: true, leaf(width: paper.height, height: paper.width)) } else { leaf(width: paper.width, height: paper.height) }
  }
}

#let booklet(count) = {
  set document(title: book-title, date: none)
  set page(width: 2 * paper.width, height: paper.height, margin: 0pt)
  // A book that reads from the right is folded the other way.
  set text(..language)
  let last = 4 * calc.ceil(count / 4)
  for side in range(int(last / 2)) {
    let pair = (last - side, side + 1)
    page(grid(columns: (1fr, 1fr), ..(if calc.even(side) { pair } else { pair.rev() }).map(half.with(count))))
  }
}
