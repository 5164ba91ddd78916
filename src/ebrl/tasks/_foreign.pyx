"""Lets Gymnasium environments stand in the compiled loop, by taking the GIL for each call."""

from libc.math cimport isfinite

import warnings

from ebrl.kernels.random cimport random_bits
from ebrl.tasks.simulator cimport Simulator, Slot


cdef class ForeignSimulator(Simulator):
    cdef object interface
    cdef list environments, mask_methods
    cdef bint masks_wanted

    def __init__(self, interface, environments, keys, step_limit):
        super().__init__(interface, 0, keys, step_limit)
        self.interface, self.environments = interface, environments
        self.mask_methods = [
            each.get_wrapper_attr("action_masks") if each.has_wrapper_attr("action_masks") else None
            for each in environments
        ]

    def offer_masks(self, bint wanted):
        self.masks_wanted = wanted

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        with gil:
            # Gymnasium's convention: seed the first episode, and let later ones continue that stream.
            seed = None if slot.started else random_bits(&slot.rng) >> 33
            observation, info = self.environments[slot - self.slots].reset(seed=seed)
            self.read(observation, info, slot)
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        with gil:
            action = self.interface.unflatten_action(self.signals.flat_action(slot.action))
            observation, reward, terminated, truncated, info = self.environments[slot - self.slots].step(action)
            slot.reward, slot.terminated, slot.truncated = reward, terminated, truncated
            if not isfinite(slot.reward):
                raise ValueError(f"the environment gave the reward {reward}")
            self.read(observation, info, slot)
        return 0

    cdef int read(self, object observation, object info, Slot* slot) except -1:
        self.signals.read_observation(self.interface.flatten_observation(observation), &slot.observation)
        method, mask = self.mask_methods[slot - self.slots], None
        if self.masks_wanted and not slot.terminated:
            mask = info.get("action_mask") if method is None else method()
        elif not (self.masks_wanted or slot.started) and (method is not None or "action_mask" in info):
            warnings.warn("this environment offers action masks, which this algorithm ignores: eppo honours them")
        return self.signals.read_mask(mask, &slot.observation)

    cdef void observe(self, Slot* slot) noexcept nogil:
        """The environment has already given its observation."""

    def close(self):
        for environment in self.environments:
            environment.close()
