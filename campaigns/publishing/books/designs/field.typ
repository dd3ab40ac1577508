// A surveyor's notebook: a sans face, ragged lines, and headings that hang in a ruled margin.

#let (ink, soft, accent, wash, rule) = ("1d2426", "55646a", "14646b", "e9f1f0", "b5c9c9").map(rgb)
#let (left-margin, right-margin) = (34mm + 1.8 * spare, 12mm + spare)
#let hang = left-margin - 11mm - spare / 2

#let eyebrow(words) = text(font: sans, size: 0.8 * base, weight: 600, tracking: 0.06em, fill: accent, upper(words))
#let ornament = line(length: 100%, stroke: (paint: rule, thickness: 0.8pt, dash: "dotted"))
#let boxed = block.with(stroke: (paint: accent, thickness: 0.5pt, dash: "densely-dashed"), inset: (x: 7pt, y: 6pt), width: 100%)
#let centred = left

#let squared = tiling(size: (5mm, 5mm), square(size: 5mm, stroke: 0.3pt + rule))
#let title-page = page(margin: 14mm + spare, background: rect(width: 100%, height: 100%, fill: squared), on-one-page(cover => {
  block(width: 100%, fill: accent, inset: 6mm, {
    set text(fill: white)
    text(size: 0.85 * base, weight: 600, tracking: 0.1em, upper((book.game, book.volume).filter(each => each != "").join(" · ")))
    block(above: 5mm, par(leading: 1.1em, text(size: title-size * 1.1, weight: 600, book.title)))
    if book.byline != "" { block(above: 5mm, text(size: 1.3em, book.byline)) }
  })
  v(1fr)
  if book.cover != none { align(center, rotate(-1.5deg, block(fill: white, stroke: 0.5pt + rule, inset: 2.5mm, fitted(book.cover, across * 0.7, down * 0.42 * cover)))) }
  v(1fr)
  block(width: 100%, fill: white, stroke: 0.6pt + accent, inset: 4mm, text(size: 1.04em, book.blurb))
}))

#let in-margin(body) = place(left, dx: -hang, block(width: hang - 5mm, align(right, ragged(body))))
#let chapter-opening(label, title) = block(width: 100%, below: 8mm, pad(left: -hang, block(width: 100%, fill: accent, inset: (x: 4mm, y: 5mm), {
  set text(font: sans, fill: white)
  if label != "" { block(below: 2.5mm, text(size: 0.85 * base, tracking: 0.1em, upper(label))) }
  par(leading: 0.9em, text(size: 1.9 * base, title))
})))
#let scene-opening(label, title) = block(width: 100%, above: 2.2em, below: 0.9em, sticky: true, stroke: (top: 1.2pt + accent), inset: (top: 2.5mm), {
  in-margin(eyebrow(label))
  text(font: sans, size: 1.35 * base, fill: accent, title)
})
#let shoulder(body) = block(above: 1.5em, below: 0.7em, {
  place(left, dx: -3mm - 2pt, dy: 0.12em, square(size: 4pt, fill: accent))
  text(size: 0.95 * base, fill: accent, body)
})
#let first-words(words) = words

#let running-head(words) = eyebrow(words)
#let folio(number) = in-margin(text(size: 1.1 * base, weight: 600, fill: accent, number))

#set text(font: sans, size: 1.04 * base, fill: ink, hyphenate: false)
#set par(leading: 0.68em, spacing: 1.15em)
#set page(
  width: across,
  height: down,
  margin: (left: left-margin, right: right-margin, top: 20mm + spare / 2, bottom: 18mm + spare / 2),
  background: place(top + left, dx: left-margin - 3mm, line(angle: 90deg, length: 100%, stroke: 0.5pt + rule)),
)

