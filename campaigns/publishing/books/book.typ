// Sets the book that pdf.py hands over. A node is a string, or (kind, value, children).

#let book = json(bytes(sys.inputs.book))
#let (ink, soft, accent, wash, rule) = ("2a231c", "6b5e4f", "96311f", "f4efe4", "cfc3ac").map(rgb)
#let (serif, sans) = (book.serif, book.sans + book.serif)
#let shapes = book.dice.pairs().map(((name, svg)) => (name, image(bytes(svg), width: 11.5pt, alt: name))).to-dict()

#let eyebrow(words) = text(font: sans, size: 7.5pt, weight: 600, tracking: 0.09em, fill: accent, upper(words))
#let ornament = line(length: 14mm, stroke: 0.6pt + accent)

#let die(shape, figure, dropped) = box(baseline: (at: bottom, shift: 2.6pt), inset: (right: 1.3pt), {
  if figure.len() > 3 {
    block(stroke: 0.5pt + soft, fill: white, radius: 2pt, height: 11.5pt, inset: (x: 2.6pt), align(horizon, figure))
  } else {
    shapes.at(shape)
    if figure != "" {
      place(center + horizon, text(font: sans, weight: 600, fill: ink, size: if figure.len() > 2 { 5pt } else { 6.5pt }, figure))
    }
  }
  if dropped { place(top + left, line(start: (0%, 11.5pt), end: (11.5pt, 0pt), stroke: 1pt + accent)) }
})

#let aside(body) = text(font: sans, size: 8.5pt, fill: soft, body)
#let ragged(body) = { set par(justify: false); body }
#let barred(body) = block(stroke: (left: 1pt + rule), inset: (left: 8pt, y: 2pt), body)
#let roles = (
  eyebrow: body => block(sticky: true, below: 0.7em, eyebrow(body)),
  place: body => block(width: 100%, align(center, ragged(text(fill: soft, style: "italic", body)))),
  epitaph: body => align(center, ragged(emph(body))),
  rolled: body => align(center, aside(body)),
  help: body => block(ragged(aside(body))),
  trait: body => block(above: 0.7em, ragged(body)),
  remark: body => barred(ragged(aside(body))),
  shoulder: body => block(above: 1.6em, ragged(text(font: sans, size: 9pt, fill: accent, body))),
  asked: body => barred(ragged(text(fill: soft, style: "italic", body))),
)

#let styles = (
  strong: text.with(weight: 600),
  small: text.with(fill: soft),
  help: text.with(fill: soft),
  em: text.with(font: serif, style: "italic", size: 9.5pt),
  reading: text.with(font: serif, size: 9.5pt),
)
#let run(style, ..parts) = {
  if style == "" { parts.at(0) } else if style in styles { styles.at(style)(..parts) } else { die(..parts, style != "die") }
}
#let mechanics(lines, long) = block(fill: wash, inset: (x: 8pt, y: 7pt), radius: 3pt, width: 100%, breakable: long, {
  set text(font: sans, size: 8.5pt)
  set par(justify: false, leading: 0.7em)
  lines.map(runs => runs.map(each => run(..each)).join()).join(linebreak())
})

#let draw(node) = {
  if type(node) == str { return node }
  let (kind, value, children) = node
  if kind == "die" or kind == "dropped-die" { return die(value, children.join(default: ""), kind != "die") }
  if kind == "box" { return mechanics(children, value == "long") }
  if kind == "code" { return block(fill: wash, inset: 6pt, width: 100%, ragged(raw(children.join(default: ""), block: true))) }
  if kind == "table" {
    let rows = children.map(row => row.at(2).map(draw))
    return ragged(table(columns: rows.first().len(), table.header(..rows.first().map(strong)), ..rows.slice(1).flatten()))
  }
  if kind == "list" {
    return if value == "" { list(..children.map(draw)) } else { enum(start: int(value), ..children.map(draw)) }
  }
  let body = [#children.map(draw).join()]
  if kind == "p" { if value == "" { par(body) } else { roles.at(value)(body) } }
  else if kind == "strong" { strong(body) }
  else if kind == "small" { text(font: sans, fill: soft, size: 0.92em, body) }
  else if kind == "em" { text(font: serif, emph(body)) }
  else if kind == "plate" { block(width: 100%, breakable: children.len() > 8, above: 2em, align(center, ragged(body))) }
  else if kind == "sticky" { set block(sticky: true); body }
  else if kind == "scene" { [#heading(level: 2, body)#label(value)] }
  else if kind == "h" { heading(level: 3, outlined: false, body) }
  else if kind == "quote" { barred(body) }
  else if kind == "rule" { align(center, block(above: 1.6em, below: 1.6em, ornament)) }
  else if kind == "break" { linebreak() }
  else if kind == "mono" { raw(children.join(default: "")) }
  else if kind == "strike" { strike(body) }
  else if kind == "link" { link(value.slice(0, calc.min(value.len(), 4000)), underline(stroke: 0.4pt + accent, offset: 1.5pt, body)) }
  else if kind == "rtl" { set text(dir: rtl); body }
  else { body }
}

#set document(title: book.title, description: book.blurb)
#set text(font: serif, size: 10pt, fill: ink, lang: "en")
#set par(justify: true, leading: 0.72em, spacing: 1.3em)
#set strong(delta: 200)
#set table(stroke: (x: none, y: 0.4pt + rule))
#set page(paper: "a5", margin: (inside: 20mm, outside: 16mm, top: 22mm, bottom: 20mm))

#show heading: set par(justify: false)
#show heading: set text(weight: 600, hyphenate: false)
#show heading.where(level: 1): it => {
  align(center, block(below: 9mm, inset: (top: 16mm), {
    let numbered = it.body.at("text", default: "").match(regex("^((?:Expedition|Scenario) \\d+): (.*)$"))
    if numbered != none { eyebrow(numbered.captures.first()); v(1mm) }
    text(size: 18pt, if numbered == none { it.body } else { numbered.captures.last() })
    v(1mm)
    ornament
  }))
}
#show heading.where(level: 2): it => align(center, block(above: 2.4em, below: 1em, sticky: true, text(size: 12.5pt, it.body)))
#show heading.where(level: 3): it => block(above: 1.7em, below: 0.8em, sticky: true, text(size: 11.5pt, it.body))

#page(align(center, ragged({
  v(1fr)
  box(image(bytes(book.dice.at("3")), width: 9mm, alt: "a die"))
  v(6mm)
  block(text(size: if book.title.clusters().len() > 60 { 18pt } else { 26pt }, weight: 600, book.title))
  if book.volume != "" { eyebrow(book.volume) }
  v(3mm)
  ornament
  v(3mm)
  block(width: 85%, text(style: "italic", fill: soft, book.blurb))
  v(2fr)
  eyebrow(book.game)
})))

// Not outline(): that is empty at first and then moves every page, so the whole book is laid out once more.
#let listed(title, target) = link(label(target), {
  title
  box(width: 1fr, inset: (left: 0.4em), text(fill: rule, repeat(gap: 0.35em, ".")))
  sym.wj
  box(width: 2.2em, align(right, context locate(label(target)).page()))
})

#page({
  v(16mm)
  align(center, text(size: 18pt, weight: 600, "Contents"))
  v(5mm)
  set par(justify: false)
  for (title, _, target, blocks) in book.chapters {
    block(above: 1.1em, listed(title, target))
    for (kind, target, words) in blocks.filter(each => each.first() == "scene") {
      block(above: 0.7em, inset: (left: 1.2em), text(size: 9pt, style: "italic", fill: soft, listed(words.join(), target)))
    }
  }
})

#let head(words) = align(center, text(size: 8.5pt, style: "italic", fill: soft, words))
#let book-head = head(book.head)
#set page(footer: context align(center, aside(str(here().page()))))

#for (at, (title, short, target, blocks)) in book.chapters.enumerate() {
  let opening = label(target)
  set page(header: context {
    let now = here().page()
    if now != locate(opening).page() { if calc.even(now) { book-head } else { head(short) } }
  })
  [#heading(level: 1, title)#opening]
  for each in blocks { draw(each) }
  if at + 1 == book.chapters.len() and sys.inputs.remark != "" { v(2em); barred(ragged(aside(sys.inputs.remark))) }
}
