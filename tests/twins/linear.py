"""The control algorithms of Lehnert (2016). `psi` holds a state's features, one row per action."""

import numpy as np
from scipy.special import softmax


def greedy(q):
    return (q == q.max()) / np.sum(q == q.max())


def behaviour(q, settings, visits=0):
    experience = visits / (settings.glie_visits or np.inf)
    if settings.exploration == "boltzmann":
        return softmax(q * np.log(np.e + experience) / settings.behaviour_temperature)
    epsilon = settings.epsilon / (1 + experience)
    return (1 - epsilon) * greedy(q) + epsilon / len(q)


def update(algorithm, settings, theta, w, psi, a, b, reward, psi_next, b_next, a_next):
    """The new theta and w. `psi_next` is 0 at an ending of value 0."""
    gamma, q, q_next, u = settings.gamma, psi @ theta, psi_next @ theta, psi[a] @ w
    if algorithm in {"q_max", "greedy_gq", "sarsa", "expected_sarsa"}:
        value = {"sarsa": q_next[a_next], "expected_sarsa": b_next @ q_next}.get(algorithm, q_next.max())
        delta = reward + gamma * value - q[a]
        if algorithm != "greedy_gq":
            return theta + settings.alpha * delta * psi[a], w
        step = delta * psi[a] - gamma * u * greedy(q_next) @ psi_next
        return theta + settings.alpha * step, w + settings.beta * (delta - u) * psi[a]

    tau = settings.target_temperature
    pi, pi_next = softmax(q / tau), softmax(q_next / tau)
    rho, value = pi[a] / b[a], pi_next @ q_next
    delta = reward + gamma * value - q[a]
    if algorithm == "q_rho":
        return theta + settings.alpha * rho * delta * psi[a], w
    g = (psi[a] - pi @ psi) / tau
    h = (pi_next * (q_next - value)) @ psi_next / tau
    frozen = delta * psi[a] - gamma * u * pi_next @ psi_next
    step = {
        "gq": rho * frozen,
        "pgq": rho * (frozen + u * (u / 2 - delta) * g - gamma * u * h),
        "pgq_printed": rho * (frozen + u * (u / 2 - delta) * g) - gamma * u * h,
    }[algorithm]
    return theta + settings.alpha * step, w + settings.beta * rho * (delta - u) * psi[a]


def cell(x, low, high, bins):
    place = np.floor((x - np.array(low)) / (np.subtract(high, low) / bins) - 1e-10)
    return np.ravel_multi_index(place.astype(int), bins, mode="clip")


def per_action(x, actions):
    """One copy of the state's features for each action, the action changing fastest."""
    return np.kron(x, np.eye(actions))


def baird():
    """psi[state, action] and p[state, action, next state]. Action 0 is solid, and state 6 the centre."""
    psi, p = np.zeros((7, 2, 15)), np.zeros((7, 2, 7))
    for s in range(7):
        psi[s, 0, [0, s + 1]] = (2, 1) if s == 6 else (1, 2)
        psi[s, 1, 8 + s] = 1
    p[:, 0, 6], p[:, 1, :6] = 1, 1 / 6
    return psi, p
