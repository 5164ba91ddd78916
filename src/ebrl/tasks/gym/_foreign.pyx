"""Lets Gymnasium environments stand in the compiled loop, by taking the GIL for each call."""

from libc.math cimport isfinite

from ebrl.tasks.gym import wrappers

from ebrl.spaces.layout cimport Layout
from ebrl.kernels.random cimport random_bits
from ebrl.kernels.state cimport State
from ebrl.tasks.simulator cimport Simulator, Slot


cdef class ForeignSimulator(Simulator):
    cdef Layout observations, actions
    cdef list environments, mask_readers, as_made
    cdef bint masks_wanted

    def __init__(self, interface, environments, keys, step_limit):
        super().__init__(interface, 0, keys, step_limit)
        self.observations, self.actions = interface.observation_layout, Layout(interface.action_space, True)
        self.environments = environments
        self.mask_readers = [wrappers.mask_reader(each) for each in environments]
        self.as_made = [wrappers.data_of(each) for each in environments]

    def offer_masks(self, bint wanted):
        self.masks_wanted = wanted

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        with gil:
            # Gymnasium's convention: seed the first episode, and let later ones continue that stream.
            environment = self.environments[slot - self.slots]
            seed = None if slot.started else random_bits(&slot.rng) >> 33
            observation, info = wrappers.reset(environment, seed)
            self.read(observation, info, slot)
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        with gil:
            outcome = self.environments[slot - self.slots].step(self.actions.member(slot.action))
            if len(outcome) != 5:
                raise ValueError("an environment's step must give observation, reward, terminated, truncated and info")
            observation, slot.reward, slot.terminated, slot.truncated, info = outcome
            if not isfinite(slot.reward):
                raise ValueError(f"the environment gave the reward {slot.reward}")
            self.read(observation, info, slot)
        return 0

    cdef int read(self, object observation, object info, Slot* slot) except -1:
        self.observations.read(observation, &slot.observation)
        mask = self.mask_readers[slot - self.slots](info) if self.masks_wanted and not slot.terminated else None
        return self.signals.read_mask(mask, &slot.observation)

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

    def close(self):
        for environment in self.environments:
            environment.close()
