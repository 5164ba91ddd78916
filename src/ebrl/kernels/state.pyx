"""What an object needs to go on exactly as it would have. Its `keep` lists that, for saving and for restoring."""

import numpy as np

from ebrl.kernels.memory cimport from_array, to_array

cdef object NO_MASK = np.empty(0)


cdef class State:
    """Made without arrays it gathers them, and made with arrays it puts them back."""

    def __init__(self, dict arrays=None):
        self.restoring, self.arrays, self.prefix = arrays is not None, {} if arrays is None else arrays, ""

    def within(self, str name):
        cdef State part = State(self.arrays)
        part.restoring, part.prefix = self.restoring, f"{self.prefix}{name}."
        return part

    def holds(self, str name):
        return self.prefix + name in self.arrays

    def array(self, str name, value):
        """Gives the value to go on with."""
        return self.share(name, np.array(value)).copy()

    cdef object share(self, str name, object fresh):
        """The same without copies, so neither the array that is given nor the one that is returned may change."""
        if not self.restoring:
            self.arrays[self.prefix + name] = fresh
        elif self.prefix + name not in self.arrays:
            raise ValueError(f"the saved state lacks {self.prefix}{name}")
        return self.arrays[self.prefix + name]

    cdef int keep(self, str name, void* values, Py_ssize_t count, str dtype) except -1:
        if self.restoring:
            return from_array(self.share(name, None), values, count, dtype)
        self.share(name, to_array(values, count, dtype))
        return 0

    cdef int keep_indices(self, str name, int* values, Py_ssize_t count, Py_ssize_t bound) except -1:
        """Compiled code trusts its indices, so those from a file are checked."""
        if self.restoring and ((self.share(name, None) < 0) | (self.share(name, None) >= bound)).any():
            raise ValueError(f"the saved state has a damaged {self.prefix}{name}")
        return self.keep(name, values, count, "i")

    cdef int keep_random(self, str name, Random* rng) except -1:
        return self.keep(name, rng, 4, "u8")

    cdef int keep_observation(self, str name, Observation* observation, Signals signals) except -1:
        flat = self.share(name, signals.flat_observation(observation))
        mask = self.share(f"{name}_mask", NO_MASK if observation.legal == NULL else signals.flat_mask(observation))
        if self.restoring:
            signals.read_observation(np.nan_to_num(flat), observation)  # a diverged run's may not be finite
            signals.read_mask(mask if mask.size else None, observation)
        return 0

    cdef int keep_action(self, str name, int* action, Signals signals) except -1:
        return signals.read_action(self.share(name, signals.flat_action(action)), action)
