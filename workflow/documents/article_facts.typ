// The article's numbers, and the sentences that depend on them. ebrl.replication.article.facts supplies the data.

#let data = json("data.json")

// The first row that has these values, or none.
#let row-of(rows, ..values) = rows.find(row => values.named().pairs().all(((key, value)) => row.at(key) == value))

// Numbers and lists

#let whole(n) = {
  let digits = str(int(calc.round(n)))
  if digits.len() > 3 { whole(int(digits.slice(0, -3))) + "," + digits.slice(-3) } else { digits }
}

// Three significant digits. A missing value is a dash.
#let number(x) = {
  if x == none { return "–" }
  if x == 0 { return "0" }
  if x < 0 { return "−" + number(-x) }
  if x > 1e300 { return "∞" }
  let power = calc.floor(calc.log(x * 1.0005))
  if power < -4 or power > 6 { return [#number(x / calc.pow(10.0, power)) × 10#super(typographic: false)[#power]] }
  if power >= 2 { return whole(x) }
  let decimals = 2 - power
  let digits = str(int(calc.round(x * calc.pow(10, decimals))))
  let padded = "0" * calc.max(0, decimals + 1 - digits.len()) + digits
  padded.slice(0, -decimals) + "." + padded.slice(-decimals)
}

#let bracket(low, high) = if low != none [\[#number(low), #number(high)\]]
#let with-interval(value, low, high) = [#number(value) #bracket(low, high)]
#let mean-of(row) = if row == none { "–" } else { with-interval(row.mean, row.ci_low, row.ci_high) }

#let spelled(n) = "none one two three four five six seven eight nine ten eleven twelve".split().at(n, default: str(n))
#let capital(words) = upper(words.first()) + words.slice(1)
#let listed(items) = items.join(", ", last: if items.len() > 2 { ", and " } else { " and " })
#let name(algorithm) = if algorithm == "nn" { "the network" } else { data.names.at(algorithm, default: algorithm) }

// Claims

#let VERDICTS = ("replicated", "not replicated", "depends on tuning", "inconclusive", "cannot be tested")
#let main-claims = data.claims.filter(claim => claim.main)
#let of-work(claims, work) = claims.filter(claim => claim.id.starts-with(work))
#let with-verdict(claims, verdict) = claims.filter(claim => claim.verdict == verdict)

// A claim's row of claims.csv. A run with changed experiments may lack the row.
#let claim(id) = {
  assert(id in data.declared, message: "the article names the unknown claim " + id)
  row-of(data.claims, id: id)
}
#let verdict-of(id) = if claim(id) == none { "not judged" } else { claim(id).verdict }
#let estimate(row) = with-interval(row.estimate, row.ci_low, row.ci_high)
#let in-source(row) = with-interval(row.source_value, row.source_ci_low, row.source_ci_high)

// The comparison that decides a claim under the other reading whose name has these words, or none.
#let reading(id, words) = data.readings.find(row => row.id == id and words in row.other_reading)

// "seven are replicated and one is inconclusive"
#let tally(claims) = listed(for verdict in VERDICTS {
  let n = with-verdict(claims, verdict).len()
  let words = (
    "depends on tuning": if n == 1 { verdict } else { "depend on tuning" },
    "cannot be tested": verdict,
  ).at(verdict, default: if n == 1 { "is " } else { "are " } + verdict)
  let count = if claims.len() > 12 { str(n) } else { spelled(n) }
  if n > 0 { (count + " " + words,) } else { () }
})

// A claim's own sentence as a clause, up to any colon.
#let clause(claim) = {
  let words = claim.claim.split(":").first().trim(".", at: end)
  words.replace(regex("^(On|In|The|After) "), found => lower(found.text))
}

// Takes a clause for each claim's id, and says what became of them, in a sentence for each verdict.
#let findings(..clauses) = {
  let sentences = (
    "replicated": ("We confirm ", "that ", "."),
    "not replicated": ("Our runs contradict the claim ", "that ", "."),
    "depends on tuning": ("Equally good settings disagree on ", "whether ", "."),
    "inconclusive": ("The evidence leaves open ", "whether ", "."),
    "cannot be tested": ("No run can decide ", "whether ", "."),
    "not judged": ("This run did not test ", "whether ", "."),
  )
  let written = for (verdict, (opening, link, end)) in sentences {
    let own = clauses.named().pairs().filter(((id, _)) => verdict-of(id) == verdict)
    if own.len() > 1 { opening = opening.replace("the claim", "the claims") }
    if own != () { (opening + listed(own.map(((_, words)) => link + words)) + end,) }
  }
  written.join(" ")
}

// The paper's tasks

#let LEARNERS = ("enatdac", "eqnac", "esarsa", "nn")

// A learner's final mean on the runs of all finalists (`ours`), and the paper's (`theirs`).
#let final(experiment, algorithm) = {
  let own = row-of(data.finals, experiment: experiment, algorithm: algorithm)
  let paper = row-of(data.finals, experiment: experiment.replace("_rule_adjacent", ""), algorithm: algorithm)
  (algorithm: algorithm, ours: if own != none { own.ours }, theirs: if paper != none { paper.theirs })
}
#let finals(experiment) = LEARNERS.map(each => final(experiment, each)).filter(row => row.ours != none)
#let ours(experiment, algorithm) = number(final(experiment, algorithm).ours)
#let theirs(experiment, algorithm) = number(final(experiment, algorithm).theirs)

// The learners' rows with the best first, by the column "ours" or "theirs".
#let ranked(experiment, by: "ours") = {
  let rows = finals(experiment).filter(row => row.at(by) != none).sorted(key: row => row.at(by))
  if experiment == "octopus" { rows } else { rows.rev() }
}
#let order(experiment, by: "ours") = listed(ranked(experiment, by: by).map(row => name(row.algorithm)))

// The learners whose final reward per step is the paper's, within the margin of the criteria.
#let matching(experiment) = {
  let near = finals(experiment).filter(row => row.theirs != none and calc.abs(row.ours - row.theirs) <= data.margin)
  if near == () { "no learner" } else { listed(near.map(row => name(row.algorithm))) }
}

// A value of reference_values.csv.
#let level(experiment) = {
  let row = row-of(data.levels, experiment: experiment, metric: "reward_per_step")
  if row != none { row.value }
}

// Our own learner, beside the best of the paper's. `ahead` and `behind` say that its whole interval is.
#let eppo-rows = for (task, own, metric) in (
  ("stochastic_1", "eppo_stochastic_1", "exact_reward_per_step"),
  ("stochastic_2", "eppo_stochastic_2", "exact_reward_per_step"),
  ("stochastic_3", "eppo_stochastic_3", "exact_reward_per_step"),
  ("blocker", "eppo_blocker_400k", "reward_per_step"),
  ("octopus", "eppo_octopus", "episode_length"),
) {
  let of(experiment) = row-of(data.performance, experiment: experiment, algorithm: "eppo", metric: metric)
  let (eppo, best) = (of(own), ranked(task).at(0, default: none))
  if eppo == none or best == none { continue }
  let above = eppo.ci_low != none and eppo.ci_low > best.ours
  let below = eppo.ci_high != none and eppo.ci_high < best.ours
  let (ahead, behind) = if metric == "episode_length" { (below, above) } else { (above, below) }
  ((task: task, eppo: eppo, independent: of(own + ".hidden=0"), best: best, ahead: ahead, behind: behind),)
} + ()

// Lock-ups

#let counted(rows) = (locked: rows.map(row => row.locked).sum(default: 0), runs: rows.map(row => row.runs).sum(default: 0))
#let out-of(count) = [#whole(count.locked) of #whole(count.runs)]
#let locked-at-stated(algorithm) = counted(data.car.ends.filter(row => row.algorithm == algorithm))
#let lockups(algorithm) = data.lockups.filter(row => row.algorithm == algorithm)
