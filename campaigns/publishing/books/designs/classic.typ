// A novel: centred, justified and quiet.

#let (ink, soft, accent, wash, rule) = ("2a231c", "6b5e4f", "96311f", "f4efe4", "cfc3ac").map(rgb)
#let (left-margin, right-margin) = (20mm + spare, 16mm + spare)

#let eyebrow(words) = text(font: sans, size: 0.75 * base, weight: 600, tracking: 0.09em, fill: accent, upper(words))
#let ornament = line(length: 14mm, stroke: 0.6pt + accent)
#let boxed = block.with(fill: wash, inset: (x: 8pt, y: 7pt), radius: 3pt, width: 100%)
#let centred = center

#let title-page = page(on-one-page(cover => align(center, {
  v(1fr)
  if book.cover == none { box(image(bytes(book.dice.at("3")), width: 9mm, alt: "a die")) } else { fitted(book.cover, across * 0.72, down * 0.43 * cover) }
  v(6mm)
  block(text(size: title-size, weight: 600, book.title))
  if book.volume != "" { eyebrow(book.volume) }
  if book.byline != "" { block(above: 7mm, text(size: 1.25em, book.byline)) }
  v(1mm)
  ornament
  v(1mm)
  block(width: 85%, text(style: "italic", fill: soft, book.blurb))
  v(2fr)
  eyebrow(book.game)
})))

#let chapter-opening(label, title) = block(width: 100%, below: 9mm, inset: (top: 16mm), align(center, {
  if label != "" { eyebrow(label); v(1mm) }
  text(size: 1.8 * base, title)
  v(1mm)
  ornament
}))
#let scene-opening(label, title) = block(width: 100%, above: 2.4em, below: 1em, sticky: true, align(center, {
  if label != "" { block(below: 0.6em, eyebrow(label)) }
  text(size: 1.25 * base, title)
}))
#let shoulder(body) = block(above: 1.6em, text(font: sans, size: 0.9 * base, fill: accent, body))
#let first-words(words) = words

#let running-head(words) = align(center, text(size: 0.85 * base, style: "italic", fill: soft, words))
#let folio(number) = align(center, text(font: sans, size: 0.85 * base, fill: soft, number))

#set text(font: serif, size: base, fill: ink)
#set par(justify: true, leading: 0.72em, spacing: 1.3em)
#set page(width: across, height: down, margin: (inside: left-margin, outside: right-margin, top: 22mm + spare / 2, bottom: 20mm + spare / 2))

