"""How much each slip in the formulas of Lehnert (2016) matters, measured on random MDPs.

Each formula is evaluated as an exact expectation, with one slip at a time and the rest corrected.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ebrl.exact.mdp import Array, FiniteMDP, boltzmann, random_mdp

STATES, ACTIONS, FEATURES = 5, 3, 6
GAMMA, EPSILON = 0.9, 0.1
TARGET_TEMPERATURE, BEHAVIOUR_TEMPERATURE = 0.5, 1.1  # those of the thesis's control tasks

GRADIENT, OBJECTIVE, TOTAL = "true gradient", "true MSPBE", "total probability of 1"

# where: (fault, compared_with)
ROWS = {
    "Algorithm 9, corrected": ("None. This is the mean update of pgq, a sampled form of (3.15).", GRADIENT),
    "Algorithm 9": ("The term in the next state's policy gradient lacks the importance ratio.", GRADIENT),
    "(3.16) and (3.18)": (
        "Both terms in the next action carry one importance ratio, where each needs two.",
        GRADIENT,
    ),
    "Text before (3.12)": ("The next state's features are added up, not averaged over the policy.", GRADIENT),
    "(3.14)": ("The policy's derivative enters the expectation undivided by the policy.", GRADIENT),
    "(3.15), first line": ("The TD error is paired with the next features, not the current ones.", GRADIENT),
    "Projection after (2.43)": ("The feature covariance is transposed instead of inverted.", OBJECTIVE),
    "(2.24)": ("Greedy actions are left out of the share for exploration.", TOTAL),
    "Algorithm 5, for scale": ("None. gq treats the target policy as fixed, by design.", GRADIENT),
}


@dataclass(frozen=True)
class _Problem:
    mdp: FiniteMDP
    psi: Array  # [s, a, n]
    theta: Array
    d: Array  # [s]


def errata_table(mdps: int = 200, seed: int = 0) -> pd.DataFrame:
    """Measures the relative error |formula - truth| / |truth| of each formula on random problems.

    Args:
        mdps: The number of problems.
        seed: The seed from which they are drawn.

    Returns:
        A row for each formula, with its place in the thesis, its fault, and its median and largest error.

    Raises:
        ValueError: If `mdps` is less than 1.
    """
    if mdps < 1:
        raise ValueError(f"mdps must be at least 1, not {mdps}")
    rng = np.random.default_rng(seed)
    errors = pd.DataFrame([_errors(_random_problem(rng)) for _ in range(mdps)])
    return pd.DataFrame(
        [(where, *text, mdps, errors[where].median(), errors[where].max()) for where, text in ROWS.items()],
        columns=["where", "fault", "compared_with", "mdps", "median_error", "max_error"],
    )


def _random_problem(rng: np.random.Generator) -> _Problem:
    return _Problem(
        mdp=random_mdp(rng, STATES, ACTIONS, GAMMA),
        psi=rng.standard_normal((STATES, ACTIONS, FEATURES)) / np.sqrt(FEATURES),  # so Q has variance 1
        theta=rng.standard_normal(FEATURES),
        d=rng.dirichlet(np.ones(STATES)),
    )


def _errors(problem: _Problem) -> dict[str, float]:
    # The complex step subtracts nothing, so it can be small enough to be exact to rounding.
    step = 1e-30
    gradient = [_objective(problem, problem.theta + 1j * step * e).imag / step for e in np.eye(FEATURES)]
    descent = -np.array(gradient) / 2
    errors = {where: _relative_error(update, descent) for where, update in _mean_updates(problem).items()}

    theta = problem.theta.astype(complex)
    errors["Projection after (2.43)"] = _relative_error(
        _objective(problem, theta, invert=False), _objective(problem, theta)
    )

    q = problem.psi[0] @ problem.theta
    greedy = q == q.max()
    printed = np.where(greedy, (1 - EPSILON) / greedy.sum(), EPSILON / ACTIONS)
    errors["(2.24)"] = _relative_error(printed.sum(), 1)
    return errors


def _objective(problem: _Problem, theta: NDArray[np.complex128], *, invert: bool = True) -> complex:
    """Equation (3.1) with explicit matrices, sharing no algebra with the formulas under test."""
    q = problem.psi @ theta
    odds = np.exp(q / TARGET_TEMPERATURE)
    pi = odds / odds.sum(axis=1, keepdims=True)
    backup = problem.mdp.expected_rewards + GAMMA * problem.mdp.transitions @ (pi * q).sum(axis=1)

    psi = problem.psi.reshape(-1, FEATURES)
    weights = np.diag((problem.d[:, None] * pi).ravel())
    covariance = psi.T @ weights @ psi
    projection = psi @ (np.linalg.inv(covariance) if invert else covariance.T) @ psi.T @ weights
    error = q.ravel() - projection @ backup.ravel()
    return complex(error @ weights @ error)


def _mean_updates(problem: _Problem) -> dict[str, Array]:
    """What each formula gives for -grad MSPBE / 2. Terms are indexed [s, a, n], already averaged over s'."""
    mdp, psi, theta = problem.mdp, problem.psi, problem.theta
    q = (psi @ theta)[..., None]
    pi = boltzmann(psi @ theta, TARGET_TEMPERATURE)[..., None]
    b = boltzmann(psi @ theta, BEHAVIOUR_TEMPERATURE)[..., None]
    rho = pi / b
    score = (psi - (pi * psi).sum(axis=1, keepdims=True)) / TARGET_TEMPERATURE  # grad pi / pi

    def mean(term: Array) -> Array:
        """The expectation with s drawn from d and a from b."""
        return np.asarray(np.einsum("s,san->n", problem.d, b * term))

    def following(term: Array) -> Array:
        """The sum over a', averaged over s'."""
        return np.asarray(mdp.transitions @ term.sum(axis=1))

    def td_error_and_w(psi_bar: Array) -> tuple[Array, Array]:
        delta = (mdp.expected_rewards + GAMMA * psi_bar @ theta)[..., None] - q
        covariance = np.einsum("s,san,sam->nm", problem.d, pi * psi, psi)
        return delta, np.linalg.solve(covariance, mean(rho * delta * psi))  # (3.10)

    def pgq(psi_bar: Array) -> Array:
        delta, w = td_error_and_w(psi_bar)
        u = (psi @ w)[..., None]
        return mean(rho * (delta * psi - GAMMA * u * (psi_bar + psi_bar_grad) + u * (u / 2 - delta) * score))

    psi_bar, psi_bar_grad = following(pi * psi), following(pi * score * q)
    delta, w = td_error_and_w(psi_bar)
    u = (psi @ w)[..., None]

    # The five terms of (3.15), with their importance ratios.
    td = rho * delta * psi
    bootstrap = -rho * GAMMA * u * psi_bar
    weighting = -rho * u * delta * score
    next_policy = -rho * GAMMA * u * psi_bar_grad
    curvature = rho * u**2 / 2 * score

    next_policy_without_rho = -GAMMA * u * psi_bar_grad
    bootstrap_under_b = -rho * GAMMA * u * following(b * psi)
    # Here delta and psi' both depend on s', so their product is formed before averaging.
    delta_by_successor = mdp.rewards + GAMMA * (pi * q).sum(axis=(1, 2)) - q
    delta_u_next = (mdp.transitions * delta_by_successor) @ (pi * u).sum(axis=1)
    weighting_with_next = -rho * delta_u_next * score

    return {
        "Algorithm 9, corrected": pgq(psi_bar),
        "Algorithm 9": mean(td + bootstrap + weighting + next_policy_without_rho + curvature),
        "(3.16) and (3.18)": mean(td + bootstrap_under_b + weighting + next_policy_without_rho + curvature),
        "Text before (3.12)": pgq(following(psi)),
        "(3.14)": mean(td + bootstrap + weighting + next_policy + pi * curvature),
        "(3.15), first line": mean(td + bootstrap + weighting_with_next + next_policy + curvature),
        "Algorithm 5, for scale": mean(td + bootstrap),
    }


def _relative_error(value: ArrayLike, truth: ArrayLike) -> float:
    return float(np.linalg.norm(np.subtract(value, truth)) / np.linalg.norm(np.asarray(truth)))
