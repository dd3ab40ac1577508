// A ghost story: a black title page, dark chapter heads, framed pages and indented paragraphs.

#let (ink, soft, accent, wash, rule) = ("1c1824", "5f566e", "4b2f73", "f1edf5", "b9aecb").map(rgb)
#let (night, gold) = ("17131f", "d9b96c").map(rgb)
#let (left-margin, right-margin) = (20mm + spare, 20mm + spare)
#let top-margin = 24mm + spare / 2

#let eyebrow(words, fill: accent) = text(font: serif, size: 0.72 * base, weight: 400, tracking: 0.24em, fill: fill, upper(words))
#let lozenge(fill, size: 3.6pt) = box(rotate(45deg, square(size: size, fill: fill)))
#let flourish(fill) = {
  let stroke = line(length: 12mm, stroke: 0.4pt + fill)
  grid(columns: 5, column-gutter: 2mm, align: horizon, stroke, lozenge(fill, size: 2pt), lozenge(fill), lozenge(fill, size: 2pt), stroke)
}
#let ornament = flourish(accent)
#let boxed = block.with(stroke: (y: 0.4pt + rule), inset: (x: 8pt, y: 7pt), width: 100%, above: 1.1em, below: 1.1em)
#let centred = center

#let frame(paint) = for (inset, thickness) in ((8mm, 0.9pt), (9.2mm, 0.3pt)) {
  place(center + horizon, rect(width: 100% - 2 * inset, height: 100% - 2 * inset, stroke: thickness + paint))
}
#let title-page = page(fill: night, background: frame(gold), on-one-page(cover => align(center, {
  set text(fill: rgb("efe8da"))
  v(1fr)
  if book.byline != "" { block(below: 6mm, eyebrow(book.byline, fill: gold)) }
  block(par(leading: 1.2em, text(size: title-size * 1.1, style: "italic", fill: gold, book.title)))
  if book.volume != "" { eyebrow(book.volume, fill: gold) }
  v(4mm)
  if book.cover == none { flourish(gold) } else { block(stroke: 0.6pt + gold, inset: 1.2mm, fitted(book.cover, across * 0.66, down * 0.42 * cover)) }
  v(4mm)
  block(width: 90%, text(size: 0.95em, book.blurb))
  v(1.3fr)
  eyebrow(book.game, fill: gold)
})))

#let chapter-opening(label, title) = block(
  width: 100%,
  below: 10mm,
  fill: night,
  outset: (x: left-margin - 10.4mm, top: top-margin - 10.4mm),
  inset: (top: 6mm, bottom: 14mm),
  align(center, {
    if label != "" { block(below: 5mm, eyebrow(label, fill: gold)) }
    par(leading: 1em, text(size: 2 * base, weight: 400, style: "italic", fill: rgb("efe8da"), title))
    block(above: 6mm, flourish(gold))
  }),
)
#let scene-opening(label, title) = block(width: 100%, above: 2.2em, below: 1.2em, sticky: true, align(center, {
  block(below: 1em, ornament)
  if label != "" { block(below: 0.7em, eyebrow(label)) }
  text(size: 1.4 * base, weight: 400, style: "italic", fill: accent, title)
}))
#let shoulder(body) = block(width: 100%, above: 1.7em, below: 1em, align(center, {
  set strong(delta: 0)
  text(size: 1.05 * base, style: "italic", fill: accent, body)
}))
#let first-words(words) = {
  let found = words.match(regex("^[“‘]?\\p{Lu}\\p{M}*"))
  if found == none { words } else { text(size: 2.6em, fill: accent, found.text) + words.slice(found.end) }
}

#let running-head(words) = align(center, eyebrow(words, fill: soft))
#let folio(number) = align(center, grid(columns: 3, column-gutter: 2mm, align: horizon, lozenge(rule, size: 2.4pt), text(size: 0.85 * base, fill: soft, number), lozenge(rule, size: 2.4pt)))

#set text(font: serif, size: 1.02 * base, fill: ink)
#set par(justify: true, leading: 0.76em, spacing: 0.76em, first-line-indent: 1.3em)
#set block(spacing: 1.2em)
#set page(width: across, height: down, margin: (x: left-margin, top: top-margin, bottom: top-margin), background: frame(rule))

