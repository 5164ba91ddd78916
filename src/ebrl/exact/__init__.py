"""Finite MDPs, where answers are exact: dynamic programming, prediction and the MSPBE (docs/finite-mdps.md)."""

from ebrl.exact.mdp import FiniteMDP, boltzmann, epsilon_greedy, random_mdp, state_distribution
from ebrl.exact.mspbe import auxiliary_weights, mspbe, mspbe_gradient, projected_bellman_error
from ebrl.exact.policy_iteration import (
    approximate_policy_iteration,
    iterative_policy_evaluation,
    policy_iteration,
    policy_values,
)
from ebrl.exact.prediction import td0, td_fixed_point, tdc
from ebrl.exact.task_values import exact_value, optimum

__all__ = [
    "FiniteMDP",
    "approximate_policy_iteration",
    "auxiliary_weights",
    "boltzmann",
    "epsilon_greedy",
    "exact_value",
    "iterative_policy_evaluation",
    "mspbe",
    "mspbe_gradient",
    "optimum",
    "policy_iteration",
    "policy_values",
    "projected_bellman_error",
    "random_mdp",
    "state_distribution",
    "td0",
    "td_fixed_point",
    "tdc",
]
