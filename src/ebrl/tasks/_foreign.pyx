"""Lets Gymnasium environments stand in the compiled loop, by taking the GIL for each call."""

from libc.math cimport isfinite

from ebrl.kernels.random cimport random_bits
from ebrl.tasks.simulator cimport Simulator, Slot


cdef class ForeignSimulator(Simulator):
    cdef object interface
    cdef list environments

    def __init__(self, interface, environments, keys, step_limit):
        super().__init__(interface, 0, keys, step_limit)
        self.interface, self.environments = interface, environments

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        with gil:
            # Gymnasium's convention: seed the first episode, and let later ones continue that stream.
            seed = None if slot.started else random_bits(&slot.rng) >> 33
            self.read(self.environments[slot - self.slots].reset(seed=seed)[0], slot)
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        with gil:
            action = self.interface.unflatten_action(self.signals.flat_action(slot.action))
            observation, reward, terminated, truncated, _ = self.environments[slot - self.slots].step(action)
            slot.reward, slot.terminated, slot.truncated = reward, terminated, truncated
            if not isfinite(slot.reward):
                raise ValueError(f"the environment gave the reward {reward}")
            self.read(observation, slot)
        return 0

    cdef int read(self, object observation, Slot* slot) except -1:
        return self.signals.read_observation(self.interface.flatten_observation(observation), &slot.observation)

    cdef void observe(self, Slot* slot) noexcept nogil:
        """The environment has already given its observation."""

    def close(self):
        for environment in self.environments:
            environment.close()
