// Sets the book in its design. A node is a string, or (kind, value, children).

#let shapes = book.dice.pairs().map(((name, svg)) => (name, image(bytes(svg), width: 11.5pt, alt: name))).to-dict()

#let die(shape, figure, dropped) = box(baseline: (at: bottom, shift: 2.6pt), inset: (right: 1.3pt), {
  if figure.len() > 3 {
    block(stroke: 0.5pt + soft, fill: white, radius: 2pt, height: 11.5pt, inset: (x: 2.6pt), align(horizon, figure))
  } else {
    shapes.at(shape)
    if figure != "" {
      place(center + horizon, text(font: sans, weight: 600, fill: ink, size: if figure.len() > 2 { 5pt } else { 6.5pt }, figure))
    }
  }
  if dropped { place(top + left, line(start: (0%, 0pt), end: (11.5pt, 11.5pt), stroke: 1pt + accent)) }
})

#let aside(body) = text(font: sans, size: 0.85 * base, fill: soft, body)
#let barred(body) = block(stroke: (left: 1pt + rule), inset: (left: 8pt, y: 2pt), body)
#let gist(body) = block(stroke: (left: 0.6pt + accent), inset: (left: 1.1em, y: 2pt), {
  set text(size: 0.92em, hyphenate: false)
  show emph: set text(fill: soft)
  body
})
#let roles = (
  eyebrow: body => block(sticky: true, below: 0.7em, eyebrow(body)),
  place: body => block(width: 100%, align(centred, ragged(text(font: serif, fill: soft, style: "italic", body)))),
  epitaph: body => block(width: 100%, align(centred, ragged(text(font: serif, emph(body))))),
  rolled: body => block(width: 100%, align(centred, aside(body))),
  help: body => block(ragged(aside(body))),
  credit: body => block(ragged(text(font: sans, size: 0.75 * base, fill: soft, body))),
  trait: body => block(above: 0.7em, ragged(body)),
  remark: body => barred(ragged(aside(body))),
  callout: body => block(sticky: true, ragged(text(font: sans, size: 0.9 * base, weight: 600, body))),
  shoulder: body => ragged(shoulder(body)),
  gist: body => block(width: 100%, above: 1.2em, below: 1.2em, ragged(gist(body))),
  summed-up: body => block(ragged(text(font: serif, fill: soft, style: "italic", body))),
)

#let styles = (
  strong: text.with(weight: 600),
  small: text.with(fill: soft),
  help: text.with(fill: soft),
  em: text.with(font: serif, style: "italic", size: 0.95 * base),
  reading: text.with(font: serif, size: 0.95 * base),
)
#let run(style, ..parts) = {
  if style == "" { parts.at(0) } else if style in styles { styles.at(style)(..parts) } else { die(..parts, style != "die") }
}
#let mechanics(lines, long) = boxed(breakable: long, {
  set text(font: sans, size: 0.85 * base)
  set par(justify: false, leading: 0.7em)
  lines.map(runs => runs.map(each => run(..each)).join()).join(linebreak())
})

#let text-width = across - left-margin - right-margin
#let height-of(body) = measure(body, width: text-width).height
#let caption-of(node) = if node.at(2).first() != "" { block(above: 0.7em, aside(node.at(2).first())) }
#let picture(node, height) = block(width: 100%, breakable: false, above: 1.4em, below: 1.4em, align(centred, ragged({
  fitted(node, if node.first() == "portrait" { text-width * 0.4 } else { text-width }, height)
  caption-of(node)
})))

// A picture that does not fit on its page leaves a gap there of up to its own height. So one that keeps its place among
// the lines is no higher than this, less `under`: what must stay on its page. Two that lie on their side share a page.
#let modest(under) = calc.max(down * 0.2, down * 0.35 - calc.max(0pt, height-of(under) - 2 * base))

#let in-place(node) = if node.first() == "portrait" { picture(node, down * 0.22) } else { context picture(node, modest(caption-of(node))) }

// The text runs on past it, and it takes the first room that there is.
#let floating(node, side) = place(if side == "bottom" { bottom } else { auto }, float: true, clearance: 1.8em, context {
  picture(node, calc.min(down * 0.55, down * 0.58 - height-of(caption-of(node))))
})

// It takes what is left of the page, and `tail` follows it. The empty block turns the page if too little is left.
#let closing(node, tail) = context {
  let under = caption-of(node) + block(above: 1.4em, tail)
  let (least, beneath) = (modest(under) - 3 * base, height-of(under) + base)
  block(height: least + beneath, breakable: false, above: 1.4em, below: 0pt)
  v(-least - beneath)
  block(width: 100%, height: 1fr, spacing: 0pt, layout(room => { picture(node, room.height - beneath); tail }))
}

#let draw(node) = {
  if type(node) == str { return node }
  let (kind, value, children, ..) = node
  if kind == "picture" or kind == "portrait" { return in-place(node) }
  if kind == "floating" { return floating(children.first(), value) }
  if kind == "closing" { return closing(children.first(), children.slice(1).map(draw).join()) }
  if kind == "flush" { return place.flush() }
  if kind == "page" { return pagebreak(weak: true) }
  if kind == "die" or kind == "dropped-die" { return die(value, children.join(default: ""), kind != "die") }
  if kind == "box" { return mechanics(children, value == "long") }
  if kind == "code" { return block(fill: wash, inset: 6pt, width: 100%, ragged(raw(children.join(default: ""), block: true))) }
  if kind == "table" {
    let rows = children.map(row => row.at(2).map(draw))
    return ragged(table(columns: rows.first().len(), table.header(..rows.first().map(strong)), ..rows.slice(1).flatten()))
  }
  if kind == "list" {
    if children.all(item => item.at(1) == "task") { return list(marker: [], body-indent: 0pt, ..children.map(draw)) }
    return if value == "" { list(..children.map(draw)) } else { enum(start: int(value), ..children.map(draw)) }
  }
  let body = [#children.map(draw).join()]
  if kind == "p" { if value == "" { par(body) } else { roles.at(value)(body) } }
  else if kind == "strong" { strong(body) }
  else if kind == "small" { text(font: sans, fill: soft, size: 0.92em, body) }
  else if kind == "em" { text(font: serif, emph(body)) }
  else if kind == "plate" { block(width: 100%, breakable: children.len() > 8, above: 2em, align(centred, ragged(body))) }
  else if kind == "sticky" { set block(sticky: true); body }
  else if kind == "scene" { [#heading(level: 2, supplement: node.last(), body)#label(value)] }
  else if kind == "h" { heading(level: 3, outlined: false, body) }
  else if kind == "sup" { super(typographic: false, body) }
  else if kind == "footnote" { block(ragged(text(size: 0.85 * base, grid(columns: 2, column-gutter: 0.4em, super(typographic: false, value), body)))) }
  else if kind == "quote" { barred(body) }
  else if kind == "rule" { align(center, block(above: 1.6em, below: 1.6em, ornament)) }
  else if kind == "break" { linebreak() }
  else if kind == "mono" { raw(children.join(default: "")) }
  else if kind == "strike" { strike(body) }
  else if kind == "link" { link(value.slice(0, calc.min(value.len(), 4000)), underline(stroke: 0.4pt + accent, offset: 1.5pt, body)) }
  else if kind == "rtl" { set text(dir: rtl); body }
  else { body }
}

#set document(title: book.title, author: if book.byline == "" { () } else { book.byline }, description: book.blurb)
#set text(lang: "en")
#set strong(delta: 200)
#set table(stroke: (x: none, y: 0.4pt + rule))

// A heading has its whole title for the PDF's outline, and as its supplement the “Scene 2” that the title begins with.
#let parted(it) = {
  let (whole, label) = (it.body, it.supplement).map(each => each.at("text", default: ""))
  if label != "" and whole.starts-with(label + ": ") { (label, whole.slice(label.len() + 2)) } else { ("", it.body) }
}
#show heading: set par(justify: false, first-line-indent: 0pt)
#show heading: set text(size: base, weight: 600, hyphenate: false)
#show heading.where(level: 1): it => chapter-opening(..parted(it))
#show heading.where(level: 2): it => scene-opening(..parted(it))
#show heading.where(level: 3): it => block(above: 1.7em, below: 0.8em, sticky: true, text(size: 1.15 * base, it.body))

#title-page
#if book.dedication != "" {
  page(align(centred, ragged({ v(1fr); block(width: 75%, text(font: serif, style: "italic", book.dedication)); v(2fr) })))
}

// Not outline(): that is empty at first and then moves every page, so the whole book is laid out once more.
#let listed(title, target) = link(label(target), {
  title
  box(width: 1fr, inset: (left: 0.4em), text(fill: rule, repeat(gap: 0.35em, ".")))
  sym.wj
  box(width: 2.2em, align(right, context locate(label(target)).page()))
})

#page(ragged({
  text(weight: 600, chapter-opening("", "Contents"))
  for (title, _, target, blocks, _) in book.chapters {
    block(above: 1.1em, below: 0.7em, listed(title, target))
    for (_, target, words, _) in blocks.filter(each => each.first() == "scene") {
      block(spacing: 0.7em, inset: (left: 1.2em), text(font: serif, size: 0.9 * base, style: "italic", fill: soft, listed(words.join(), target)))
    }
  }
}))

#set page(footer: context folio(str(here().page())))

#for (at, (title, short, target, blocks, begins)) in book.chapters.enumerate() {
  let opening = label(target)
  set page(header: context {
    let now = here().page()
    if now != locate(opening).page() { ragged(running-head(if calc.even(now) { book.head } else { short })) }
  })
  [#heading(level: 1, supplement: begins, title)#opening]
  // A heading or a box before any prose means that it is no story's opening.
  let first = blocks.position(((kind, role, ..)) => kind in ("h", "box") or kind == "p" and role == "")
  for (index, each) in blocks.enumerate() {
    if index == first and each.first() == "p" and type(each.at(2).first()) == str {
      par(first-words(each.at(2).first()) + each.at(2).slice(1).map(draw).join())
    } else { draw(each) }
  }
  if at + 1 == book.chapters.len() and sys.inputs.remark != "" { v(2em); barred(ragged(aside(sys.inputs.remark))) }
}
