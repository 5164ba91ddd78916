"""Lets Gymnasium environments stand in the compiled loop, by taking the GIL for each call."""

from libc.math cimport isfinite

import warnings

import numpy as np

from ebrl.kernels.streams import seed_globals
from ebrl.spaces.masks import MaskForm
from ebrl.tasks.gym import wrappers
from ebrl.tasks.gym.watching import Watch, as_number

from ebrl.kernels.random cimport random_bits
from ebrl.kernels.state cimport State
from ebrl.spaces.layout cimport Layout
from ebrl.tasks.simulator cimport Simulator, Slot

cdef object ndarray = np.ndarray, concatenate = np.concatenate


cdef class ForeignSimulator(Simulator):
    cdef Layout observations, actions
    cdef list environments, watches, as_made, part_shapes
    cdef object mask_form
    cdef tuple flat_shape
    cdef bint ignores_masks
    cdef object cut_warning
    cdef bint has_cut

    def __init__(self, interface, environments, keys, step_limit, bint ignore_masks, cut_warning=None):
        """`cut_warning` is given on closing, if only `step_limit` ended some episode."""
        super().__init__(interface, 0, keys, step_limit)
        self.observations, self.actions = interface.observation_layout, Layout(interface.action_space, True)
        self.environments, self.ignores_masks, self.cut_warning = environments, ignore_masks, cut_warning
        self.mask_form, self.flat_shape = MaskForm(interface.action_space), (self.signals.choices,)
        self.part_shapes = [(count,) for count in self.mask_form.counts]
        self.as_made = [wrappers.data_of(each) for each in environments]
        self.watches = [Watch(each) for each in environments]
        for run, watch in enumerate(self.watches):
            self.slots[run].is_reshaped = watch.is_wrapped

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        with gil:
            # Training follows Gymnasium's convention: seed the first episode, and let later ones continue that stream.
            seed = None if slot.started and self.episode_keys == NULL else random_bits(&slot.rng) >> 33
            if self.episode_keys != NULL:
                seed_globals(seed)
            observation, info = self.watches[slot - self.slots].reset(seed)
            self.read(observation, info, slot, False)
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef bint is_at_limit
        with gil:
            outcome = self.environments[slot - self.slots].step(self.actions.member(slot.action))
            if len(outcome) != 5:
                raise ValueError("an environment's step must give observation, reward, terminated, truncated and info")
            observation, reward, slot.terminated, slot.truncated, info = outcome
            slot.reward = reward if isinstance(reward, (float, int)) else as_number(reward)
            if not isfinite(slot.reward):
                raise ValueError(f"the environment gave the reward {reward!r:.80}, which is not one finite number")
            if slot.is_reshaped:
                slot.own_reward = self.watches[slot - self.slots].take_own_reward()
            is_at_limit = slot.elapsed + 1 == self.step_limit
            self.has_cut |= is_at_limit and not (slot.terminated or slot.truncated)
            self.read(observation, info, slot, slot.truncated or is_at_limit)
        return 0

    cdef int read(self, object observation, object info, Slot* slot, bint is_cut) except -1:
        self.observations.read(observation, &slot.observation)
        mask = None
        if not (self.ignores_masks or slot.terminated):
            mask = self.watches[slot - self.slots].mask(observation, info)
        slot.observation.legal = NULL
        try:
            if mask is not None:
                self.signals.read_mask(self.flattened(mask), &slot.observation)
        except ValueError as error:
            if not is_cut:  # where the time is up, nothing will be played, and so nothing need be legal
                raise ValueError(f"{error} (to do without masks, set the task option ignore_masks)") from None
        return 0

    cdef object flattened(self, object mask):
        """The usual forms take a short cut, since `Signals.read_mask` will check their values."""
        if type(mask) is list and len(mask) == self.signals.choices and type(mask[0]) in (bool, int):
            return mask
        if type(mask) is ndarray and mask.shape == self.flat_shape:
            return mask
        if type(mask) in (tuple, list) and [getattr(part, "shape", None) for part in mask] == self.part_shapes:
            return concatenate(mask)
        return self.mask_form.flags(mask)

    cdef void observe(self, Slot* slot) noexcept nogil:
        """The environment has already given its observation."""

    def keep(self, int run, State state not None):
        """An environment's own state is out of reach, so it goes on with a new episode and a new seed."""
        state.keep_random("rng", &self.slot(run).rng)
        self.slots[run].started &= not state.restoring
        return False

    def statistics(self, int run):
        return wrappers.changes(self.environments[run], self.as_made[run])

    def take_over(self, int run, statistics, bint frozen):
        wrappers.apply_changes(self.environments[run], statistics, frozen)

    def conditions(self, int run):
        return self.watches[run].conditions()

    def close(self):
        for watch in self.watches:
            watch.close()
        if self.has_cut and self.cut_warning:
            warnings.warn(self.cut_warning, stacklevel=1)
