"""The JAX peer: ENATDAC, EQNAC and ESARSA as one jitted scan, vmapped over seeds, in single precision.

Random numbers are drawn a block of steps at a time. `Synthetic` has the octopus's sizes and sampler, but no physics.
"""

import itertools
import time
from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.nn import sigmoid


def jax_random(key, block, shape):
    return jax.random.uniform(jax.random.fold_in(jax.random.key(key), block), shape)


def hashed(key, block, shape):
    """Uniform numbers from a counter, by MurmurHash3's mixing steps: far cheaper than `jax.random`."""
    size = np.prod(shape, dtype="u4")
    x = key + (block.astype("u4") * size + jnp.arange(size, dtype="u4")) * np.uint32(0x9E3779B9)
    x = (x ^ (x >> 16)) * np.uint32(0x85EBCA6B)
    x = (x ^ (x >> 13)) * np.uint32(0xC2B2AE35)
    return ((x >> 8).astype("i4").astype("f4") * 2.0**-24).reshape(shape)


def neg_free_energy(theta, s, a):
    x = s @ theta["Ws"] + theta["bh"] + a @ theta["Wa"]
    return s @ theta["bs"] + a @ theta["ba"] + jax.nn.softplus(x).sum(-1)


def hidden(theta, s, a):
    return sigmoid(s @ theta["Ws"] + theta["bh"] + a @ theta["Wa"])


def project(p, s, a, h):
    """phi(s, a) . p for every row of a, without forming phi."""
    return ((s @ p["Ws"] + p["bh"] + a @ p["Wa"]) * h).sum(-1) + a @ p["ba"] + s @ p["bs"]


def features(s, a, h, weights):
    """Weighted sum of phi(s, a) over the rows of a."""
    h = weights[:, None] * h
    return dict(Ws=jnp.outer(s, h.sum(0)), Wa=a.T @ h, bh=h.sum(0), ba=weights @ a, bs=weights.sum() * s)


def axpy(k, x, y):
    return jax.tree.map(lambda x, y: y + k * x, x, y)


class Blocker:
    n_state, n_action, n_hidden, n_extra = 88, 12, 16, 1
    env_noise, sample_noise, block = 1, 1, 100
    actions = np.eye(4, dtype="f4")[list(itertools.product(range(4), repeat=3))].reshape(64, 12)
    starts = np.array([(*p, g, 0) for p in itertools.permutations(range(7), 3) for g in (0, 3, 6)], "i4")

    def reset(self, u):
        """The state is (three cells, gap column, time)."""
        return jnp.asarray(self.starts)[(u[0] * len(self.starts)).astype(int)]

    def observe(self, e):
        gap = e[3]
        blockers = jnp.array([gap != 0, gap == 0, gap == 6, gap != 6], "f4")
        return jnp.concatenate([jax.nn.one_hot(e[:3], 28).ravel(), blockers])

    def step(self, e, a, u):
        cells, gap, t = list(e[:3]), e[3], e[4] + 1
        a = a.astype(int).reshape(3, 4)
        for i in range(3):
            y, x = cells[i] // 7 + a[i, 0] - a[i, 1], cells[i] % 7 + a[i, 2] - a[i, 3]
            to = 7 * y + x
            inside = (y >= 0) & (x >= 0) & (x < 7) & ((y < 3) | (x == gap))
            cells[i] = jnp.where(inside & (to != cells[i - 1]) & (to != cells[i - 2]), to, cells[i])
        cells, columns = jnp.array(cells), jnp.array([0, 3, 6])
        won, taken = (cells >= 21).any(), (cells[:, None] == 14 + columns).any(0)
        gap = 3 * jnp.argmin(abs(columns - gap) + 9 * taken)
        done = won | (t == 40)
        return jnp.where(done, self.reset(u), jnp.append(cells, jnp.array([gap, t]))), 2.0 * won - 1, done

    def sample(self, theta, s, u, temperature):
        logits = neg_free_energy(theta, s, self.actions) / temperature
        cdf = jnp.exp(logits - logits.max()) @ np.triu(np.ones((64, 64), "f4"))
        return jnp.asarray(self.actions)[jnp.minimum((cdf <= u * cdf[-1]).sum(-1), 63)]


class Synthetic:
    n_state, n_action, n_hidden, n_extra = 34, 14, 32, 5
    env_noise, sample_noise = 34, 14 + 10 * (32 + 14)
    block = 1  # the Gibbs noise of more steps would fall out of cache

    def reset(self, u):
        return u - 0.5

    def observe(self, e):
        return e

    def step(self, e, a, u):
        return self.reset(u), 2.0 * (a[0] == (e[0] > 0)) - 1, False

    def sample(self, theta, s, u, temperature):
        c = s @ theta["Ws"] + theta["bh"]
        a = (u[:, :14] < 0.5).astype("f4")
        for x in jnp.split(u[:, 14:], 10, axis=1):
            h = (x[:, :32] < sigmoid((c + a @ theta["Wa"]) / temperature)).astype("f4")
            a = (x[:, 32:] < sigmoid((h @ theta["Wa"].T + theta["ba"]) / temperature)).astype("f4")
        return a


def train(env, algo, steps, key, uniform, beta, init_scale, alpha=0.0, final_temperature=0.01):
    """Returns the mean training reward of each block."""
    S, A, H, K = env.n_state, env.n_action, env.n_hidden, env.n_extra
    n = 2 * K + 2 if algo == "enatdac" else 1
    shapes = dict(Ws=(S, H), Wa=(A, H), bh=(H,), ba=(A,), bs=(S,))
    key, key_env, key_action, *keys = jax.random.split(key, 8)
    theta = {k: (k != "bs") * init_scale * jax.random.normal(x, shapes[k]) for k, x in zip(shapes, keys, strict=True)}
    streams = jax.random.bits(key, (2,))
    zeros, one = jax.tree.map(jnp.zeros_like, theta), jnp.ones(1)
    psi1, psi2 = np.zeros((2, 2 * K + 2), "f4")  # weights of the sampled actions in the two estimates
    psi1[0] = psi2[0] = 1
    psi1[1 : K + 1] = psi2[K + 1 : -1] = -1 / K

    def step(carry, inputs):
        (theta, w, v, J, e, a), (t, u_env, u_action) = carry, inputs
        e2, r, done = env.step(e, a[0], u_env)
        s, s2 = env.observe(e), env.observe(e2)
        a2 = env.sample(theta, s2, u_action, final_temperature ** (t / steps) if algo == "esarsa" else 1.0)
        h = hidden(theta, s, a)
        J += alpha * (r - J)
        if algo == "esarsa":
            delta = r + (1 - done) * neg_free_energy(theta, s2, a2[0]) - neg_free_energy(theta, s, a[0])
            return (axpy(beta * delta, features(s, a, h, one), theta), w, v, J, e2, a2), r
        critic = w if algo == "eqnac" else v
        future = (1 - done) * project(critic, s2, a2[-1], hidden(theta, s2, a2[-1]))
        delta = r - J + future - project(critic, s, a[-1], h[-1])
        if algo == "eqnac":
            w = axpy(alpha * delta, features(s, a, h, one), w)
        else:
            v = axpy(alpha * delta, features(s, a[-1:], h[-1:], one), v)
            error = delta - psi1 @ project(w, s, a, h)
            w = axpy(alpha * error, features(s, a, h, psi2), w)
        return (axpy(beta, w, theta), w, v, J, e2, a2), r

    def block(carry, i):
        u_env = uniform(streams[0], i, (env.block, env.env_noise))
        u_action = uniform(streams[1], i, (env.block, n, env.sample_noise))
        carry, r = lax.scan(step, carry, (i * env.block + jnp.arange(env.block), u_env, u_action))
        return carry, r.mean()

    e = env.reset(jax.random.uniform(key_env, (env.env_noise,)))
    a = env.sample(theta, env.observe(e), jax.random.uniform(key_action, (n, env.sample_noise)), 1.0)
    return lax.scan(block, (theta, zeros, zeros, -1.0, e, a), jnp.arange(steps // env.block))[1]


@cache
def compiled(task, algorithm, steps, seeds, noise, **settings):
    env = {"blocker": Blocker, "synthetic": Synthetic}[task]()
    uniform = {"hashed": hashed, "jax.random": jax_random}[noise]
    keys = jax.random.split(jax.random.key(0), seeds)
    run = jax.jit(jax.vmap(lambda key: train(env, algorithm, steps, key, uniform, **settings))).lower(keys).compile()
    return partial(run, keys)


def timed(*arguments, **settings):
    """CPU seconds without compilation, and each seed's mean reward over the last quarter of training."""
    run = compiled(*arguments, **settings)
    started = time.process_time()
    rewards = np.asarray(run())
    return time.process_time() - started, np.array_split(rewards, 4, axis=1)[-1].mean(axis=1)
