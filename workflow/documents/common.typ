// The page, tables and figures that all our documents share. ebrl.report.typesetting supplies their arguments.

#let paper(title: "", miniature: false, body) = {
  set document(title: title, date: none) // a date would change the bytes every day
  set page(
    paper: "a4",
    margin: (x: 2cm, y: 2.2cm),
    numbering: "1",
    header: if miniature { align(center, text(fill: red, weight: "bold")[Miniature run: not a result]) },
  )
  set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt)
  show heading: set block(above: 1.5em, below: 0.8em)
  show figure: set block(above: 1.2em, below: 1.4em)
  show figure.caption: it => align(left, text(size: 9.5pt, it))
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.where(kind: table): set block(breakable: true)
  show figure.caption.where(kind: table): set block(sticky: true)
  // A long name or path may break anywhere, so that it stays within its column.
  show regex("[^\s\u{200b}]{32,}"): it => it.text.clusters().join(sym.zws)
  block(below: 1.2em, text(size: 19pt, weight: "bold", title))
  body
}

#let data-table(data, caption: none) = {
  let cells = table(
    columns: data.headings.len(),
    align: left,
    stroke: none,
    inset: (x: 6pt, y: 3.5pt),
    table.hline(stroke: 0.7pt),
    table.header(..data.headings.map(strong), table.hline(stroke: 0.4pt)),
    ..data.rows.flatten(),
    table.hline(stroke: 0.7pt),
  )
  let sized = block(breakable: data.rows.len() > 15, text(size: 9.5pt, number-width: "tabular", cells))
  if caption == none { sized } else { figure(sized, kind: table, caption: caption) }
}

// Pairs of a term and its text.
#let facts(pairs) = grid(
  columns: (auto, 1fr),
  column-gutter: 1.2em,
  row-gutter: 0.6em,
  ..pairs.map(((term, words)) => (emph(term), words)).flatten(),
)

// A figure that is taller than a page is scaled down to fit one.
#let captioned(drawn, width: 100%) = figure(
  context {
    let natural = measure(image(drawn.file))
    image(drawn.file, width: calc.min(width, 100% * (21cm / natural.height)))
  },
  kind: image,
  caption: [#strong(drawn.title) #drawn.notes],
)
