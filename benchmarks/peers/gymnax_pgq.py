"""The gymnax peer: PGQ on gymnax's Mountain Car or Acrobot, as one jitted scan over all seeds, in single precision.

It calls `step_env` and resets by itself, with numbers drawn beforehand. That spares it the work of `step`, which
splits a key and draws a start at every step.
"""

import time

import gymnax
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.nn import softmax
from peers.jax_learners import hashed

BLOCK = 200
STATES = {
    "MountainCar-v0": ("position", "velocity"),
    "Acrobot-v1": ("joint_angle1", "joint_angle2", "velocity_1", "velocity_2"),
}
TARGET, BEHAVIOUR = 0.5, 1.1  # temperatures


def train(name, grid, step_limit, alpha, beta, steps, key):
    """Returns the learned table, without which XLA would leave the learning out."""
    env, params = gymnax.make(name)
    params, unused_key = params.replace(max_steps_in_episode=step_limit), jax.random.key(0)
    start = env.reset_env(unused_key, params)[1]
    low, high, bins = (np.array(grid[part]) for part in ("low", "high", "bins"))

    def cell_of(state):
        cell = 0
        for axis, field in enumerate(STATES[name]):
            place = (getattr(state, field) - low[axis]) * (bins[axis] / (high[axis] - low[axis]))
            cell = cell * bins[axis] + jnp.clip(place, 0, bins[axis] - 1).astype(int)
        return cell

    def step(carry, u):
        table, state, row = carry  # a row holds theta and w; the present one is written back when it is left
        q, w, here = row[:3], row[3:], cell_of(state)
        pi, b = softmax(q / TARGET), softmax(q / BEHAVIOUR)
        action = (u >= b[0]).astype(int) + (u >= b[0] + b[1])
        taken = jnp.arange(3) == action
        _, after, reward, done, _ = env.step_env(unused_key, state, action, params)
        after = jax.tree.map(lambda first, later: jnp.where(done, first, later), start, after)
        there = cell_of(after)
        q_next = jnp.where(here == there, q, table[there, :3])
        pi_next = softmax(q_next / TARGET) * (1 - done)
        value, rho, used = pi_next @ q_next, (pi @ taken) / (b @ taken), w @ taken
        delta = reward + value - q @ taken
        q += alpha * rho * (delta * taken + used * (used / 2 - delta) * (taken - pi) / TARGET)
        table = table.at[here].set(jnp.concatenate([q, w + beta * rho * (delta - used) * taken]))
        correction = -alpha * rho * used * pi_next * (1 + (q_next - value) / TARGET)
        return (table, after, table[there].at[:3].add(correction)), None

    def block(carry, i):
        return lax.scan(step, carry, hashed(key, i, (BLOCK,)))

    return lax.scan(block, (jnp.zeros((bins.prod(), 6)), start, jnp.zeros(6)), jnp.arange(steps // BLOCK))[0][0]


def timed(seeds, **arguments):
    """Returns the CPU seconds without compilation."""
    keys = jax.random.bits(jax.random.key(0), (seeds,))
    run = jax.jit(jax.vmap(lambda key: train(key=key, **arguments))).lower(keys).compile()
    started = time.process_time()
    tables = np.asarray(run(keys))
    seconds = time.process_time() - started
    assert (tables.min(axis=(1, 2)) < -1).all()  # it has learned
    return seconds
