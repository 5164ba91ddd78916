// The layout of report.pdf. ebrl.report.document writes its data.

#import "common.typ": captioned, data-table, facts, paper

#let data = json("data.json")
#let names = data.experiments.map(each => each.name)
#let subject = if names.len() <= 3 { names.join(", ") } else { str(names.len()) + " experiments" }
#show: paper.with(title: "Report on " + subject, miniature: data.miniature)

= Summary

#for each in data.experiments {
  if names.len() > 1 { block(sticky: true, strong(each.name)) }
  list(..each.findings)
}

Brackets hold 95% intervals over the final runs. They are not corrected for the number of comparisons. A run that
diverged is never left out: it counts at the worst value.

#for each in data.experiments [
  = Experiment: #each.name

  #facts(each.setup)

  == Results

  #data-table(each.comparison, caption: [Final scores in #each.name.])
  #captioned(each.curves)

  == Settings

  #for chosen in each.settings [
    #block(sticky: true)[#strong(chosen.algorithm). #chosen.choice]
    #if chosen.table != none { data-table(chosen.table) }
    #if chosen.others != "" { text(size: 9pt)[Other settings: #chosen.others.] }

  ]

  #if each.ablation != none [
    == Ablations

    #block(sticky: true)[
      Each variant makes one change to the main experiment, and runs on the same seeds.
      #if each.ablation.winners != () [The other settings are tuned again for each.] else [
        The other settings are held at the main experiment's.
      ]
    ]

    #data-table(each.ablation.table, caption: [Final scores of the variants of #each.name.])
    #captioned(each.ablation.figure)
    #if each.ablation.winners != () [The variants' winning settings are: #list(..each.ablation.winners)]
  ]

  == Failed runs

  #if each.hints == () [No run diverged, and there are no other hints.] else { list(..each.hints) }
]

= Seeds and versions

#block(sticky: true)[A run is decided by its task, algorithm, settings and seed. These were made with #data.versions.]

#data-table(data.seeds)
