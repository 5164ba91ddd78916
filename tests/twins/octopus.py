"""The RL-Library's octopus arm. Points are complex, and nodes are indexed [side, pair], upper first."""

import numpy as np

MASS = np.array([
    0.675233311763865, 0.675233311763865, 0.6689518869502691, 0.6627037820540759, 0.656489948437103,
    0.6503113685034645, 0.6441690566663911, 0.6380640603292209, 0.631997460878506, 0.625970374686908,
    0.6199839541231545,
])  # fmt: skip


def cross(a, b):
    return (a.conjugate() * b).imag


def dot(a, b):
    return (a.conjugate() * b).real


def areas(p):
    return 0.5 * cross(p[1, 1:] - p[0, :-1], p[0, 1:] - p[1, :-1])


def as_state(theta, omega, p, v):
    return np.concatenate([[theta, omega], np.stack([p.real, p.imag, v.real, v.imag], axis=-1).ravel()])


class Arm:
    def __init__(self, compartments):
        i = np.arange(compartments + 1)
        upper = 0.001974575 + 0.897315 * i + 1j * (0.430283125 - 0.00618185 * i)
        self.shape, self.mass = np.array([upper, upper.conjugate()]), MASS[i]
        self.pivot, self.radius = upper[0].real, upper[0].imag
        self.length, self.width, self.area = abs(np.diff(upper)), 2 * upper.imag[1:], areas(self.shape)

    def at_rest(self, degrees):
        p = self.pivot + (self.shape[:, 1:] - self.pivot) * np.exp(1j * np.radians(degrees))
        return as_state(np.pi / 2 + np.radians(degrees), 0, p, 0 * p)

    def nodes(self, state):
        bar = self.radius * np.exp(1j * state[0]) * np.array([[1], [-1]])
        x, y, vx, vy = state[2:].reshape(2, -1, 4).transpose(2, 0, 1)
        return np.hstack([self.pivot + bar, x + 1j * y]), np.hstack([1j * state[1] * bar, vx + 1j * vy])

    def derivative(self, state, action):
        p, v = self.nodes(state)
        force = np.zeros_like(p)
        corners = np.s_[0, :-1], np.s_[0, 1:], np.s_[1, 1:], np.s_[1, :-1]
        side_gain = self.width**2 / (2 * self.length)
        for one, other, rest, gain, activation in (
            (corners[0], corners[1], self.length, side_gain, action[2::3]),
            (corners[1], corners[2], self.width, self.width, action[3::3]),
            (corners[3], corners[2], self.length, side_gain, action[4::3]),
        ):
            length = abs(p[other] - p[one])
            e = (p[other] - p[one]) / length
            stretch = np.maximum(length / rest - 0.1, 0)
            tension = gain * ((0.1 * activation + 0.04) * stretch + dot(v[other] - v[one], e))
            force[one] += tension * e
            force[other] -= tension * e

        z = 10 * (abs(areas(p)) - abs(self.area))
        pressure = np.sign(areas(p)) * np.sign(z) * np.sqrt(abs(z))
        for k, corner in enumerate(corners):
            force[corner] += -1j * pressure * (p[corners[(k + 1) % 4]] - p[corners[k - 1]])

        e = np.diff(p) / abs(np.diff(p))
        along = dot(v[:, 1:], e)
        across = v[:, 1:] - along * e
        force[:, 1:] -= 0.4 * along * abs(along) * e + abs(across) * across
        force -= 0.01j * self.mass * (p.imag >= 5)

        torque = 0.025 * (action[0] - action[1]) + cross(p[0, 0] - self.pivot, force[0, 0] - force[1, 0])
        inertia = 2 * self.mass[0] * self.radius**2
        return as_state(state[1], torque / inertia, v[:, 1:], force[:, 1:] / self.mass[1:])

    def substep(self, state, action):
        k1 = self.derivative(state, action)
        k2 = self.derivative(state + 0.1 * k1, action)
        k3 = self.derivative(state + 0.1 * k2, action)
        k4 = self.derivative(state + 0.2 * k3, action)
        return state + 0.2 / 6 * (k1 + 2 * k2 + 2 * k3 + k4)

    def step(self, state, action):
        state = np.append((state[0] + np.pi) % (2 * np.pi) - np.pi, state[1:])
        for _ in range(25):
            state = self.substep(state, action)
        return state

    def is_hit(self, state, target):
        """By the non-zero winding rule, with the corners in single precision."""
        p = self.nodes(state)[0].astype(np.complex64).astype(complex) - complex(*target)
        ring = np.array([p[0, :-1], p[0, 1:], p[1, 1:], p[1, :-1]])
        return bool(np.any(abs(np.angle(np.roll(ring, -1, axis=0) / ring).sum(axis=0)) > np.pi))

    def distance(self, state, target):
        p = self.nodes(state)[0] - complex(*target)
        outline = np.concatenate([p[0], p[1, ::-1]])
        edges = np.roll(outline, -1) - outline
        return abs(outline + (dot(-outline, edges) / abs(edges) ** 2).clip(0, 1) * edges).min()
