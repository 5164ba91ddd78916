// The article's prose. Write no result here: take each number, and each sentence that holds for only one outcome,
// from article_facts.typ. `snakemake article` typesets it.

#import "common.typ": captioned, data-table, paper
#import "article_facts.typ": *
#import "article_tables.typ": *

#show: paper.with(
  title: "A replication of energy-based actor-critics and of policy-gradient Q-learning",
  miniature: data.miniature,
)
#set document(author: "The ebrl project")
#set text(size: 10pt)
#set par(justify: true, leading: 0.55em, spacing: 0.95em)
#set heading(numbering: "1.1")
#show heading: set block(above: 1.25em, below: 0.7em)
#show figure.caption: it => block(sticky: it.kind == table, width: 100%, {
  set align(left)
  set text(size: 8.5pt)
  par(leading: 0.45em)[*#it.supplement #context it.counter.display():* #it.body]
})
#show figure.where(kind: image): set figure(placement: top)
// The tables and captions are plain text, with typewriter quotes and minus signs.
#show regex("`\w+`"): it => emph(it.text.slice(1, -1))
#show regex("\B-\d"): it => "−" + it.text.slice(1)
#show "'": smartquote(double: false)

#let picture(name) = captioned(data.figures.at(name), width: 88%)
#let whole-on-a-page = block.with(breakable: false, width: 100%)

The ebrl project · results of version #data.version

#let headlines = (
  heess_eqnac_stochastic: [the actor-critic EQNAC solves the paper's three stochastic tasks],
  heess_enatdac_stochastic: [the actor-critic ENATDAC solves all three stochastic tasks],
  heess_esarsa_stochastic_2_3: [the value-based ESARSA misses the optimum of the two harder stochastic tasks],
  lehnert_acrobot_pgq_best: [PGQ beats its rivals on the Acrobot],
)
#let not-replicated = with-verdict(main-claims, "not replicated").filter(claim => claim.id not in headlines)
#let pgq-locked = locked-at-stated("pgq")

#block(inset: (x: 1.2cm, y: 0.4em))[
  *Abstract.*
  #if data.miniature [_This copy comes from a miniature run, so its numbers and verdicts mean nothing._]
  We replicate two works on reinforcement learning with function approximation: the actor-critics for energy-based
  policies of Heess, Silver and Teh (2012), and the policy-gradient Q-learning (PGQ) of Lehnert (2016). We implemented
  their algorithms and tasks anew, turned their empirical statements into #data.claims.len() claims with numerical
  criteria, and judged them on runs that took no part in tuning.
  Of the paper's #spelled(of-work(main-claims, "heess").len()) main claims, #tally(of-work(main-claims, "heess")).
  Of the thesis's #spelled(of-work(main-claims, "lehnert").len()), #tally(of-work(main-claims, "lehnert")).
  #findings(..headlines)
  #if not-replicated.len() in (1, 2, 3) [
    We could not replicate #listed(not-replicated.map(claim => [that #clause(claim)])).
  ]
  #if data.second_seeds != none [
    The verdicts #if data.second_seeds.passes [pass] else [fail] a test on a second set of seeds.
  ]
  Beyond the sources, we show that the updates of PGQ and of its predecessor GQ conserve a quantity that puts their own
  fixed point out of reach on the thesis's control tasks.
  #if pgq-locked.locked > 0 [
    At the thesis's learning rates, #out-of(pgq-locked) runs of PGQ on Mountain Car have all but stopped reaching the
    goal by episode #data.car.episodes.
  ]
  One command repeats every run and writes this article from the results.
]

= The two works

Temporal-difference (TD) learning can diverge when values are not linear in the weights, or when they are learned from
the actions of another policy. Each of the two works meets one of these cases with an algorithm that follows a
gradient, and supports it by experiments on small tasks. We call them _the paper_ and _the thesis_.

== The paper: actor-critics for energy-based policies

When an action $a$ is a vector of bits, there are too many actions to give each its own probability, and drawing the
bits independently cannot express that some of them belong together. Heess, Silver and Teh (2012) therefore use a
restricted Boltzmann machine (RBM) as the policy. Its binary hidden units can be summed out, which leaves a free energy
$F_theta$ and, in a state $s$, the policy $pi(a; s) prop exp(-F_theta (s, a))$. Sallans and Hinton (2004) had trained such
a machine by treating $-F_theta$ as an action value and applying SARSA. The paper calls that method _ESARSA_, and objects
that it is TD learning with non-linear values.

In its place the paper proposes two natural actor-critics (Bhatnagar et al., 2009). In both, a linear critic learns
weights $w$ at the rate $alpha$, and the actor takes the step $theta <- theta + beta w$. The critic needs the score
$nabla_theta log pi(a; s)$, which is the feature vector $phi(s, a) = -nabla_theta F_theta (s, a)$ less its mean over all
actions. _ENATDAC_ estimates that mean twice, from $K$ and from $L$ further sampled actions. _EQNAC_ leaves it out and
fits $phi(s, a)^top w$ to the action value. A fourth learner, _the network_ (NN), applies the natural actor-critic to a
feed-forward network of the same size, whose action bits are independent.

There are four kinds of task. In three _stochastic_ tasks the agent observes nothing, and is paid for playing two or
three patterns of bits in turn, so that the best policy draws exactly those patterns at random. A small _grid world_
appears in the appendix. In the _blocker_ task, three agents must cooperate to get one of them past two defenders. In the
last task, 14 binary controls must bring a simulated _octopus arm_ (Engel et al., 2005) to a target. The paper concludes
that both actor-critics are more robust and more effective than ESARSA.

== The thesis: off-policy control when the policy follows the values

Lehnert (2016) learns linear action values $Q(s, a) = theta^top psi(s, a)$ for a target policy $pi$, while the agent acts
by a behaviour policy $b$. Both are Boltzmann distributions over $Q$. Q-learning can diverge in this setting, as on the
star of Baird (1995). _GQ_ (Maei and Sutton, 2010) instead descends the mean squared projected Bellman error (MSPBE), but
differentiates it as if $pi$ were fixed. _PGQ_ adds the terms that arise because $pi$ depends on $theta$:

$
  Delta theta = alpha rho [delta psi - gamma u overline(psi)' + u (u slash 2 - delta) g - gamma u h], quad quad
  Delta w = beta rho (delta - u) psi.
$

Here $delta$ is the TD error, $gamma$ the discount, $rho = pi slash b$ the importance ratio, and $overline(psi)'$ the mean
of the next state's features under $pi$. A second weight vector predicts the TD error as $u = w^top psi$. The vector $g$ is
the gradient of $log pi(a; s)$, and $h$ is the gradient of the next state's value through $pi$. Without the terms in $g$
and $h$, the rule is GQ. The thesis compares Q-learning, GQ and PGQ on Baird's star, Mountain Car and the Acrobot. It
concludes that PGQ finds better policies than GQ, and that it alone seems stable on all three tasks.

= What we had to guess <guesses>

We wrote the algorithms from the two texts, and test each compiled update against a separate implementation in NumPy.
Neither text suffices to rebuild its experiments. The paper's plots are vector graphics, so we read its curves, and
several details of its tasks, from the figures. We had the thesis's text without its figures, but its author has
published code and logs for a conference version of the work, and we use those. @details lists the details that matter
most. A verdict of _not replicated_ therefore means that a claim fails on our reading, and is no finding of fault.

#whole-on-a-page[#data-table(
  (
    headings: ("Part", "Taken from figures or from code", "Chosen by us"),
    rows: (
      (
        [The paper's learners],
        [Nothing: the paper prints no rate, final temperature or initial scale.],
        [The form of the decay of the rates and of the temperature. The end of an episode has the value zero.],
      ),
      ([Stochastic tasks], [The rewarded patterns.], [The number of runs, and when ESARSA stops cooling.]),
      ([Grid world], [The map, and the distribution of starts.], [ESARSA's discount.]),
      ([Blocker task], [That the agents start in any order.], [How the blockers move (@readings).]),
      (
        [Octopus arm],
        [The target, two of the four starts, and the length of training.],
        [The other two starts, the arm's dimensions, the scales of the inputs, and the length of a Gibbs chain.],
      ),
      (
        [The thesis's tasks],
        [Dynamics, rewards, starts, features, the discount of the control tasks, and the form of Q-learning.],
        [The episode of Mountain Car at which we compare the learners (@thesis).],
      ),
    ).map(row => row.map(cell => par(justify: false, leading: 0.45em, cell))),
  ),
  caption: [Details that the two texts leave out. The project's `docs/parameters.md` has the full list.],
) <details>]

#let erratum(where) = row-of(data.errata, where: where).median_error

In a few places we depart from the printed text. The paper asks for a critic that is slower than the actor, whereas the
convergence result that it cites needs a faster one, so we tune both rates. Its Algorithm 4.2 draws the next action in
the present state, and we draw it in the next. The thesis's Algorithm 9 omits the importance ratio from the term in $h$,
which the author's code includes. On random decision processes, the mean of the printed update differs from the true
gradient by a median relative error of #number(erratum("Algorithm 9")), and that of the update above by
#number(erratum("Algorithm 9, corrected")). We use the update above.

= Method

*Selection.* A comparison of learners is also a comparison of their settings, and a single best setting is a fragile
choice, since many do about equally well. For each task and learner we therefore hold a race. Every point of a
logarithmic grid runs on a few seeds, and the leaders run on more. All learners that are tuned on a task get as many
settings, and a grid is extended where its leader lies on an edge. Among settings that end about equally well, the
faster one leads. The race keeps several _finalists_, and each of them then runs on fresh seeds. The results below rest
on #data.searches.count searches with #whole(data.searches.runs) runs in all. The thesis states its learning rates, so
its claims are judged at those unless they say otherwise.

*Criteria.* A claim consists of one or more comparisons, each of which names a quantity and the range in which the claim
puts it. Where we have the source's own results, the same code measures the quantity on them, and we set the range so
that it holds the source's value. For example, we take "optimal" to mean 90% of the way from the worst value to the
optimum, because that is about the lowest mean that the paper describes so. We call a claim _main_ if a work's conclusion
rests on it.

*Verdicts.* We compute each quantity on the runs of all finalists. Brackets give its 95% interval, from a bootstrap that
draws the finalists and then their runs; a share gets the exact binomial interval where that is wider. A comparison is
_replicated_ if the interval lies within the range, _not replicated_ if it lies wholly outside, and otherwise
_inconclusive_. It _depends on tuning_ if the finalists, judged singly, contradict each other or their best contradicts
the pooled result. A claim takes the verdict of its weakest comparison. A run that diverges stays in, at its task's worst
value. We name a cause for a verdict only where an experiment, a derivation or the source's own data show it, and
otherwise call it unknown. A cause never changes a verdict.

= Results

== The verdicts

#let others = data.claims.filter(claim => not claim.main)
#let others-failed = with-verdict(others, "not replicated")
#let unsettled = data.claims.filter(claim => claim.cause != "")
#let explained = unsettled.filter(claim => claim.cause != "unknown")

Of the #spelled(main-claims.len()) main claims in @main, #tally(main-claims). Of the #others.len() other claims,
#tally(others). These differ in weight and share runs, so their count says less than the main claims do.
#if others-failed != () [@failed lists those that are not replicated.]
#if unsettled != () [
  Among all #unsettled.len() claims that were tested and did not come out as replicated, we can name a cause for
  #if explained == () [none.] else [#explained.len().]
]
The project's `paper_tables/claims.md` has every claim with its criterion.

#let second = data.second_seeds
*A second set of seeds.* Whether the verdicts survive can be tested by repeating the races and the final runs on other
seeds. The test fails if a verdict reverses between _replicated_ and _not replicated_, or if more estimates differ
significantly between the two sets than chance allows in 99 of 100 repeats.
#if second == none [
  It was not run for the results in this article.
] else [
  #if second.passes [Our results pass it.] else [*Our results fail it.*]
  Of #second.claims verdicts, #spelled(second.changed) changed and #spelled(second.reversed) reversed. Of
  #second.estimates estimates, #spelled(second.far) differed at the 5% level, where the test allows
  #spelled(second.far_allowed). The first set's estimate lies within the second's interval in #second.a_in_b cases, and
  the converse holds in #second.b_in_a\; about five in six are expected, since both are noisy.
  #let moved = second.verdicts.filter(row => claim(row.id).main and claim(row.id).verdict != row.verdict_b)
  #if moved == () [No main claim changed its verdict.]
  #for row in moved [The main claim that #clause(claim(row.id)) gets the verdict _#(row.verdict_b)_ on the second set. ]
]

#claims-table(main-claims)[
  The main claims. Each criterion states the comparison that decides its claim, and the two columns of numbers give that
  comparison's quantity. The paper shows only means for the stochastic tasks, so those values have no interval.
] <main>

== The paper

Our figures follow those of the sources, whose own results appear in them as hollow marks and dotted lines. @finals sets
our final values beside the paper's.

#whole-on-a-page[#finals-table[
  Our final means on the paper's tasks, with the paper's in parentheses. The values are rewards per step, except on the
  octopus arm, where they are steps to the target and fewer is better. Both rules of the blocker task stand beside the
  paper's one experiment.
] <finals>]

#picture("heess_4_1") <stochastic>

*Stochastic tasks* (@stochastic and @finals). These tasks carry the paper's central argument, because only a policy that
correlates its bits can solve them. The best independent bits earn
#listed(("stochastic_1", "stochastic_2", "stochastic_3").map(task => number(level(task)))) per step, and our network
earns #listed(("stochastic_1", "stochastic_2", "stochastic_3").map(task => ours(task, "nn"))).
#findings(
  heess_nn_stochastic: [the network does very poorly],
  heess_enatdac_stochastic: [ENATDAC finds the optimum of all three tasks],
  heess_eqnac_stochastic: [EQNAC reaches all three optima],
  heess_esarsa_stochastic_2_3: [ESARSA falls short on tasks 2 and 3],
  heess_enatdac_ahead_stochastic: [ENATDAC is slightly ahead of EQNAC],
)
#let (enatdac, eqnac) = (final("stochastic_3", "enatdac"), final("stochastic_3", "eqnac"))
#let five = row-of(data.performance, experiment: "stochastic_3_samples_5", metric: "exact_reward_per_step")
#if none not in (five, enatdac.ours, eqnac.ours) [
  On task 3, ENATDAC ends at #number(enatdac.ours) and EQNAC at #number(eqnac.ours),
  #if enatdac.ours < eqnac.ours [which reverses the paper's order.] else [in the paper's order.]
  The paper estimates each score from one sample. With five, ENATDAC's best setting ends at #mean-of(five).
]

*Grid world* (@finals).
#findings(
  heess_grid_optimal: [both actor-critics find the optimal policy robustly],
  heess_grid_esarsa_suboptimal: [ESARSA usually misses the optimum],
  heess_grid_esarsa_slower: [ESARSA takes longer to converge],
  heess_grid_esarsa_sensitive: [ESARSA is much more sensitive to its settings],
)

#picture("heess_4_2") <blocker>

#let spread(task) = if finals(task).len() > 1 { calc.abs(ranked(task).first().ours - ranked(task).last().ours) }
#let ranking(task) = if spread(task) != none and spread(task) < data.margin [
  Our learners' means lie within #data.margin of each other, which the criteria count as alike.
] else if order(task) == order(task, by: "theirs") [
  From best to worst, the learners' means are in the paper's order: #order(task).
] else [
  From best to worst, our means rank #order(task), whereas the paper's rank #order(task, by: "theirs").
]

*Blocker task* (@blocker). We judge this task under our literal reading of how the blockers move, and return to that
guess in @readings. #ranking("blocker")
#findings(
  heess_blocker_consistent: [the actor-critics do consistently well],
  heess_blocker_level: [the actor-critics reach the paper's level],
  heess_blocker_esarsa_lower: [ESARSA ends below the actor-critics],
  heess_blocker_nn_lower: [the network ends with worse policies than the actor-critics],
  heess_blocker_esarsa_slower: [ESARSA learns more slowly],
)
The paper also reports experiments on ENATDAC that it does not show.
#findings(
  heess_features_matter: [poor state features can harm it],
  heess_one_sample: [one sample for each score is enough here],
  heess_reused_samples: [reusing samples changes nothing],
)

#picture("heess_4_3") <octopus>

*Octopus arm* (@octopus). #ranking("octopus") ESARSA needs #ours("octopus", "esarsa") steps to the target, against
#theirs("octopus", "esarsa") in the paper.
#findings(
  heess_octopus_hits: [ENATDAC and the network learn to hit the target consistently],
  heess_octopus_eqnac: [EQNAC is slightly worse than ENATDAC],
  heess_octopus_trapped: [some runs of ENATDAC are trapped turning the arm only one way],
  heess_octopus_esarsa: [the policy-gradient learners clearly beat ESARSA],
)
#let cold = final("octopus_cold_esarsa", "esarsa").ours
#if cold != none [
  The paper does not give ESARSA's final temperature. At a very low one, which we picked in a
  pilot because it met the paper's level, ESARSA needs #number(cold) steps.
]
The paper offers an explanation for ESARSA's failures, which we test separately.
#findings(heess_esarsa_diverges: [ESARSA's poor runs suffer from divergence])

== The thesis <thesis>

#picture("lehnert_4_1") <baird>

*Baird's star* (@baird). The thesis describes expected updates, while the author's code samples them, so we run both.
All true values are zero, which makes the largest action value the true error.
#findings(
  lehnert_baird_q_diverges: [Q-learning diverges],
  lehnert_baird_low_error: [GQ and PGQ converge to a low MSPBE],
  lehnert_baird_flat: [their action values level off short of zero],
  lehnert_baird_pgq_mspbe: [PGQ ends with a lower MSPBE than GQ],
  lehnert_baird_pgq_values: [PGQ ends with clearly lower action values than GQ],
)
#let mspbe = claim("lehnert_baird_pgq_mspbe")
#if mspbe != none [
  The ratio of PGQ's final MSPBE to GQ's is #estimate(mspbe) in our runs, and #in-source(mspbe) in the author's logs. The
  two do not measure the same thing, because his code computes that error by inverting a singular matrix.
]

#picture("lehnert_4_2") <car>

*Mountain Car* (@car). The thesis does not say how long its runs are. We compare episode lengths at episode
#data.car.judged_at, the last that it names. We made that choice after we had seen longer runs on other seeds, and
@lockups-section reports what happens later.
#findings(
  lehnert_car_pgq_beats_gq: [PGQ solves the task faster than GQ],
  lehnert_car_q_beats_pgq: [Q-learning then beats PGQ],
  lehnert_car_gq_worsens: [GQ gets worse as it trains],
  lehnert_car_rate_explains_norms: [Q-learning's larger rate explains its larger weights],
)

#picture("lehnert_4_3") <acrobot>

*Acrobot* (@acrobot). The features in the author's code put all negative angles into one bin, unlike those that the text
describes. We follow the code, and repeat the comparison on the text's features and at tuned rates.
#findings(
  lehnert_acrobot_pgq_best: [PGQ beats both rivals on the code's features],
  lehnert_acrobot_gq_worsens: [GQ gets worse as it trains],
  lehnert_acrobot_pgq_best_described: [PGQ beats both rivals on the text's features],
  lehnert_acrobot_pgq_best_tuned: [PGQ leads when every learner's rates are tuned],
)
The thesis draws its last conclusion from all three tasks.
#findings(lehnert_only_pgq_bounded: [PGQ alone stays stable])

#if others-failed != () [
  #claims-table(others-failed, notes: false)[The other claims that are not replicated.] <failed>
]

= Beyond the sources

== A conservation law, and PGQ's lock-ups <lockups-section>

#let (early, late) = (claim("lehnert_car_pgq_beats_gq"), reading("lehnert_car_pgq_beats_gq", "our own extension"))
We ran Mountain Car to episode #data.car.episodes, and say that a run has _locked up_ if its last episodes are on average
within a tenth of the step limit. At the thesis's rates this happens in #out-of(pgq-locked) runs of PGQ, and in
#out-of(locked-at-stated("gq")) runs of GQ.
#if late != none [
  The ratio of PGQ's mean episode length to GQ's is #estimate(early) by episode
  #data.car.judged_at, and #estimate(late) by the end.
  #if early.verdict == "replicated" and late.ci_low != none and late.ci_low > 1 [
    The ranking that the thesis reports thus reverses in longer runs.
  ]
]

The updates have a property that bears on this. The control tasks have one-hot features, so the entries of $psi$ and of
$overline(psi)'$ sum to one. Those of $g$ and $h$ sum to zero, since adding a constant to all action values leaves a
Boltzmann policy as it is. Summing either learner's update over its entries gives

$ sum_i Delta theta_i = alpha rho (delta - gamma u), quad quad sum_i Delta w_i = beta rho (delta - u). $

These tasks have $gamma = 1$ and start from zero weights, so $sum_i theta_i = (alpha slash beta) sum_i w_i$ holds
throughout a run. It is exact in the author's versions of the tasks, in which every step bootstraps. The TD fixed point
has $w = 0$ and negative action values, so no run can reach it. As the values fall, $w$ is forced away from zero, and the
further the smaller $alpha slash beta$ is. The terms in $u$, which should vanish as learning proceeds, then persist.

#picture("lockups") <lockups>

#let (pgq, gq) = (lockups("pgq"), lockups("gq"))
#let share(count) = count.locked / count.runs
#if pgq.len() > 1 and gq != () [
  This suggests that lock-ups depend on the ratio of the rates (@lockups). PGQ locks up in #out-of(pgq.first()) runs at
  $alpha slash beta = #pgq.first().ratio$, and in #out-of(pgq.last()) at #pgq.last().ratio#if (
    share(pgq.first()) > share(pgq.last())
  ) [, as the argument predicts.] else [, which does not bear the argument out.]
  Over all ratios, GQ locks up in #out-of(counted(gq)) runs and PGQ in #out-of(counted(pgq)).
  #if 2 * share(counted(gq)) < share(counted(pgq)) [
    Since both obey the law, it cannot be the whole cause: the harm seems to come through the two terms that PGQ adds.
  ]
]

== Two readings of the blocker task <readings>

Of the blockers' moves, the paper says only that they go left or right, each within its own columns, to block the
agents. In our literal reading, _nearest_, the gap that they leave jumps to the nearest place that no agent threatens, and a win takes all three agents. Under the rule
_adjacent_, only one blocker moves in a step, and two agents can win. We picked _adjacent_ among six rules because its
results lay nearest the paper's, and gave it a race of its own. Its agreement with the paper is therefore no independent
evidence, and no verdict rests on it.

#let leader(task, by: "ours") = name(ranked(task, by: by).first().algorithm)
#if finals("blocker") != () and finals("blocker_rule_adjacent") != () [
  Our final mean lies within #data.margin per step of the paper's for #matching("blocker") under _nearest_, and for
  #matching("blocker_rule_adjacent") under _adjacent_ (@finals).
  #let orders = (order("blocker"), order("blocker_rule_adjacent"))
  #if order("blocker", by: "theirs") not in orders [Neither reading gives the paper's order of the learners.]
  The best mean is that of #leader("blocker") under _nearest_, of #leader("blocker_rule_adjacent") under _adjacent_, and
  of #leader("blocker", by: "theirs") in the paper.
]
One yardstick is the best policy with _fixed roles_, in which the agents end every game in the same order from left to
right, wherever they began. We compute its value exactly: it earns #number(level("blocker")) under _nearest_.
#let paper-level = final("blocker", "enatdac").theirs
#if none not in (paper-level, level("blocker")) and paper-level > level("blocker") [
  The paper's ENATDAC earns more, so either its agents chose their roles by their starts, or its task was not ours.
]

== A newer learner on the same tasks

To see how far the paper's learners are from what its tasks allow, we added one of our own, which enters no verdict.
_EPPO_ keeps an RBM over the action's parts, lets a neural network set its biases from the state, and trains both by the
clipped policy gradient of Schulman et al. (2017). It has few enough hidden units to sum over their states, so its
probabilities are exact. @eppo compares it with the best of the paper's learners after as many actions.
#let tasks(rows) = listed(rows.map(row => TASKS.at(row.task)))
#let (ahead, behind) = (eppo-rows.filter(row => row.ahead), eppo-rows.filter(row => row.behind))
#let level-with = eppo-rows.filter(row => not (row.ahead or row.behind))
#if ahead != () [Its whole interval is better than that learner's mean on #tasks(ahead).]
#if behind != () [Its whole interval is worse on #tasks(behind).]
#if level-with != () [Its interval holds that learner's mean on #tasks(level-with).]
The control without hidden units has independent action parts, and shows what the RBM itself contributes. We developed
EPPO with these tasks in view, and tuned it in races of its own, so this is no contest on equal terms.

#whole-on-a-page[#eppo-table[
  Final means of EPPO at its best setting, with 95% intervals, beside the best mean of @finals. The units are as there.
] <eppo>]

= Limits

This study was not preregistered. The criteria and the search spaces were fixed before the published seeds were run, but
after we had seen full runs on other seeds. The episode at which we judge Mountain Car, the blockers' second rule, the
numbers of runs and the tests of causes were all chosen with such results in view. We do not correct for the number of
claims.

Our tasks are reconstructions (@guesses), and our tuning is not the authors'. A learner that does better or worse here
than in the paper may only have been tuned differently. The finalists of one race resemble each other, so an interval can
understate how much another race would differ. The sources' values are uncertain too: the paper's were read from plots
of 10 or 20 runs, or of a number that it does not state, and the logs that stand in for the thesis's figures come from a
conference version, in which Q-learning has another rate on the control tasks and Mountain Car ends at episode 100.
Finally, runs of finite length cannot show that a learner converges or stays bounded, and we do not examine either work's
arguments for convergence.

*Repeating this work.* In the project's source, `make reproduce` runs the races and the final runs, and writes the tables,
all twelve figures of the two works, and this article, whose results are read from those tables. `make verify` recomputes
the verdicts from the stored scores, and trains a sample of the runs again.

#place.flush()
#heading(numbering: none)[References]

#set text(size: 9pt)
#set par(hanging-indent: 1.2em, justify: false, spacing: 0.6em, leading: 0.45em)

Baird, L. (1995). Residual algorithms: reinforcement learning with function approximation. _Proceedings of the Twelfth
International Conference on Machine Learning_, 30–37.

Bhatnagar, S., Sutton, R., Ghavamzadeh, M. and Lee, M. (2009). Natural actor-critic algorithms. _Automatica_ 45, 2471–2482.

Engel, Y., Szabó, P. and Volkinshtein, D. (2005). Learning to control an octopus arm with Gaussian process temporal
difference methods. _Advances in Neural Information Processing Systems_.

Heess, N., Silver, D. and Teh, Y. W. (2012). Actor-critic reinforcement learning with energy-based policies. _European
Workshop on Reinforcement Learning_, PMLR 24.

Lehnert, L. (2016). _Off-policy control under changing behaviour._ Master's thesis, McGill University. Code and logs, under
the MIT licence: #link("https://github.com/lucaslehnert/pgq")[github.com/lucaslehnert/pgq].

Maei, H. R. and Sutton, R. S. (2010). GQ(λ): a general gradient algorithm for temporal-difference prediction learning with
eligibility traces. _Proceedings of the Third Conference on Artificial General Intelligence_.

Sallans, B. and Hinton, G. E. (2004). Reinforcement learning with factored states and actions. _Journal of Machine Learning
Research_~5.

Schulman, J., Wolski, F., Dhariwal, P., Radford, A. and Klimov, O. (2017). Proximal policy optimization algorithms.
arXiv:1707.06347.
