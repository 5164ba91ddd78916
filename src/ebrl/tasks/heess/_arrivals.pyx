"""When a policy reaches the goal of a deterministic task, computed exactly."""

from cpython.exc cimport PyErr_CheckSignals

import numpy as np


def arrival_chances(const Py_ssize_t[:, ::1] successors, const double[:, ::1] policy, int starts, Py_ssize_t steps):
    """Returns, for each step, the probability that an episode reaches the goal with that step.

    Both tables are indexed [state, joint action]. An episode begins in any of the first `starts` states, and the
    goal is numbered after the last state.
    """
    cdef Py_ssize_t step, state, action, goal = successors.shape[0], actions = successors.shape[1]
    if policy.shape[0] != goal or policy.shape[1] != actions:
        raise ValueError(f"the policy must give {actions} probabilities in each of {goal} states")
    cdef double[::1] chances = np.zeros(steps), before = np.zeros(goal + 1), after = np.zeros(goal + 1)
    before[:starts] = 1.0 / starts
    for step in range(steps):
        PyErr_CheckSignals()
        after[:] = 0
        for state in range(goal):
            if before[state] != 0:
                for action in range(actions):
                    after[successors[state, action]] += before[state] * policy[state, action]
        chances[step] = after[goal]
        before, after = after, before
    return chances.base
