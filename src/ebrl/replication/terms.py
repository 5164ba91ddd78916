"""What the sources' words are taken to mean. docs/claims.md gives the reasons."""

from ebrl.plotting.wording import ALGORITHMS
from ebrl.report.claims.verdicts import at_least, at_most

NAMES = ALGORITHMS | {"nn": "the network"}
ACTOR_CRITICS = ("enatdac", "eqnac")
GRADIENT = ("gq", "pgq")
THESIS_LEARNERS = ("q_rho", *GRADIENT)

OPTIMAL = 0.95  # for a run: the share of the way from the worst value to the optimum
OPTIMAL_MEAN = 0.9  # for the mean of runs: the lowest that the paper calls optimal is 0.907
MARGIN = 0.01  # in reward per step: the paper calls a gap of 0.005 very similar, and one of 0.02 a difference
CONSISTENTLY = at_least(0.9)
CLEARLY_MORE, CLEARLY_LESS = at_least(1.1), at_most(0.9)
HIT_SHARE = 0.95  # of the last evaluation's episodes, for an arm that hits reliably

LENGTH, REWARD, EXACT = "episode_length", "reward_per_step", "exact_reward_per_step"
METRICS = {
    LENGTH: "episode length",
    "mspbe": "MSPBE",
    "mspbe_uniform": "uniformly weighted MSPBE",
    "max_abs_q": "largest action value",
    "theta_l1": "sum of absolute action values",
}
