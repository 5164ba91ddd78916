"""SysAdmin (Guestrin, Koller and Parr 2001): keep a ring of machines running, with one reboot bit for each.

From this folder: ebrl train sysadmin:SysAdmin-v0 eppo
"""

import gymnasium
import numpy as np

STEPS = 40
REBOOT_COST = 0.75
# The chance that a machine which is left alone runs at the next step, by [it runs, its left neighbour runs].
RUNS_NEXT = np.array([[0.05, 0.05], [0.6, 0.9]])


class SysAdmin(gymnasium.Env):
    """Each running machine earns 1 a step. A rebooted one is sure to run at the next."""

    def __init__(self, machines=10):
        self.observation_space = gymnasium.spaces.MultiBinary(machines)
        self.action_space = gymnasium.spaces.MultiBinary(machines)
        self.left = np.arange(machines) - 1

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.running = np.ones(len(self.left), np.int8)
        return self.running, {}

    def step(self, action):
        reward = np.count_nonzero(self.running) - REBOOT_COST * np.count_nonzero(action)
        survives = self.np_random.random(len(self.left)) < RUNS_NEXT[self.running, self.running[self.left]]
        self.running = np.logical_or(survives, action).astype(np.int8)
        return self.running, float(reward), False, False, {}


def best_return(machines=10):
    """By backward induction, in tables of 4**machines entries."""
    bits = np.indices([2] * machines).reshape(machines, -1).T  # every state, and every action
    runs_next = RUNS_NEXT[bits, np.roll(bits, 1, axis=1)]
    rewards = bits.sum(1)[:, None] - REBOOT_COST * bits.sum(1)
    values = np.zeros(len(bits))
    for _ in range(STEPS):
        future = np.tile(values, (len(bits), 1))
        for machine in range(machines):  # its axis turns from "runs at the next step" into "is rebooted"
            by_bit = future.reshape(len(bits), 2**machine, 2, -1)
            by_bit[:, :, 0] += runs_next[:, machine, None, None] * (by_bit[:, :, 1] - by_bit[:, :, 0])
        values = (rewards + future).max(1)
    return values[-1]


gymnasium.register("SysAdmin-v0", SysAdmin, max_episode_steps=STEPS)
