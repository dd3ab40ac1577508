// The first of a book's three files: what pdf.py hands over. A design follows, and then book.typ.

#let book = json(bytes(sys.inputs.book))
#let (serif, sans) = (book.serif, book.sans + book.serif)
#let (across, down, base) = (
  a5: (148mm, 210mm, 10pt),
  trade: (6in, 9in, 10.3pt),
  a4: (210mm, 297mm, 12pt),
  letter: (8.5in, 11in, 12pt),
).at(book.size)
// The larger pages have wider margins, which keeps their lines short enough to read.
#let spare = if across > 160mm { 10mm } else { 0mm }

#let ragged(body) = { set par(justify: false, first-line-indent: 0pt); body }
#let title-size = if book.title.clusters().len() > 60 { 1.7em } else { 2.6em }

// A title page. `body` takes the share of its usual height that the cover may have. That and the type shrink until all fits.
#let on-one-page(body) = layout(room => {
  let scaled((letters, cover)) = { set text(size: letters * base); ragged(body(cover)) }
  let steps = ((1, 1), (1, 0.85), (0.92, 0.75), (0.85, 0.6), (0.78, 0.45), (0.7, 0.35), (0.6, 0.3))
  let step = steps.find(each => measure(scaled(each), width: room.width).height <= room.height - 6mm)
  block(width: 100%, height: 100%, scaled(if step == none { (0.45, 0.25) } else { step }))
})

// As large as fits, but no larger than it has pixels for.
#let fitted(node, width, height) = {
  let (file, wide, high) = book.pictures.at(node.at(1))
  image(file, width: calc.min(width, height * wide / high, wide * 1in / 90), alt: node.at(2).last())
}

