// The article's tables of results.

#import "article_facts.typ": *
#import "common.typ": data-table

#let TASKS = (
  stochastic_1: "stochastic task 1",
  stochastic_2: "stochastic task 2",
  stochastic_3: "stochastic task 3",
  gridworld: "the grid world",
  blocker: "the blocker task",
  octopus: "the octopus arm",
)
#let title-of(task) = capital(TASKS.at(task).replace("the ", ""))

#let finals-table(caption) = {
  let titles = (
    ..("stochastic_1", "stochastic_2", "stochastic_3", "gridworld").map(task => (task, title-of(task))),
    ("blocker", [Blocker, rule _nearest_]),
    ("blocker_rule_adjacent", [Blocker, rule _adjacent_]),
    ("octopus", [Octopus arm (steps)]),
  )
  let rows = titles.map(((task, title)) => (title, ..LEARNERS.map(each => [#ours(task, each) (#theirs(task, each))])))
  data-table((headings: ("Task", "ENATDAC", "EQNAC", "ESARSA", "Network"), rows: rows), caption: caption)
}

#let eppo-table(caption) = {
  let rows = eppo-rows.map(row => (
    title-of(row.task),
    [#number(row.best.ours) (#data.names.at(row.best.algorithm))],
    mean-of(row.eppo),
    mean-of(row.independent),
    number(row.eppo.optimum),
  ))
  let headings = ("Task", "Best of the paper's", "EPPO", "Without hidden units", "Optimum")
  data-table((headings: headings, rows: rows), caption: caption)
}

// A row for each claim, with its criterion, its note if `notes` is set, and its cause.
#let claims-table(claims, caption, notes: true) = {
  let line(..cells) = grid(columns: (1fr, 2.35cm, 2.35cm, 2cm), column-gutter: 0.6em, ..cells)
  let colours = ("replicated": rgb("#17692f"), "not replicated": rgb("#b3261e"))
  let small = text.with(size: 8pt)
  let stacked(value, low, high) = [#number(value) \ #text(size: 7.5pt, bracket(low, high))]
  let entry(claim) = {
    set block(spacing: 0.45em)
    line(
      [#claim.claim \ #small[_Criterion:_ #claim.criterion]],
      stacked(claim.source_value, claim.source_ci_low, claim.source_ci_high),
      stacked(claim.estimate, claim.ci_low, claim.ci_high),
      text(fill: colours.at(claim.verdict, default: black), strong(claim.verdict)),
    )
    let cause = if claim.cause != "" [#strong[Cause:] #(claim.cause.trim(".", at: end) + ".")]
    let note = if notes and claim.note != "" [_Note:_ #claim.note]
    if cause != none or note != none { block(small[#cause #note]) }
  }
  let cells = table(
    columns: 1fr,
    align: left,
    inset: (x: 0pt, y: 4.5pt),
    stroke: (_, y) => (top: if y < 2 { 0.7pt } else { 0.25pt + gray }, bottom: 0.7pt),
    table.header(line(..("Claim", "In the source", "Ours", "Verdict").map(strong))),
    ..claims.map(claim => table.cell(breakable: false, entry(claim))),
  )
  figure(kind: table, caption: caption, {
    set par(justify: false, leading: 0.42em)
    set text(size: 9pt)
    cells
  })
}
