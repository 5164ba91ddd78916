"""Converts between flat vectors (`gymnasium.spaces.flatten`) and compiled form, refusing what does not fit.

A compiled action is one integer choice per group of action units.
"""

from libc.math cimport isfinite
from libc.string cimport memset

import numpy as np

from ebrl.kernels.memory cimport from_array, to_array

cdef object asarray = np.asarray, BOOL = np.dtype("?"), NOT_A_FLAG = np.uint8(2)


cdef class Signals:
    def __cinit__(self, interface):
        self.memory = Memory()
        self.inputs, self.units = interface.inputs, interface.units
        self.groups, self.joint_actions = len(interface.groups), interface.joint_actions
        self.flat = self.memory.doubles(max(self.inputs, self.units))
        self.is_real = self.memory.ints(self.inputs)
        from_array(interface.is_real, self.is_real, self.inputs, "i")
        self.group = <Group*>self.memory.zeros(self.groups, sizeof(Group))
        for g, group in enumerate(interface.groups):
            self.group[g] = Group(group.first_unit, group.choices, group.binary)
            self.choices += group.choices
        self.trellis = interface.new_trellis() if interface.constraints else None

    cdef int allocate(self, Observation* observation) except -1:
        observation[0] = Observation(0, self.memory.ints(self.inputs), self.memory.doubles(self.inputs), NULL, NULL)
        observation.mask_buffer = <unsigned char*>self.memory.zeros(self.choices, 1)
        return 0

    cdef int read_observation(self, object flat, Observation* observation) except -1:
        cdef int i
        from_array(flat, self.flat, self.inputs, "d")
        observation.count = 0
        for i in range(self.inputs):
            if not isfinite(self.flat[i]):
                raise ValueError(f"the observation holds {self.flat[i]}")
            if self.is_real[i] or self.flat[i] != 0:
                observation.index[observation.count] = i
                observation.value[observation.count] = self.flat[i]
                observation.count += 1
        return 0

    cdef int read_mask(self, object mask, Observation* observation) except -1:
        """Takes None, or a flag for each choice. `spaces/masks.py` brings other forms into that one."""
        cdef int g, k, legal, place = 0
        cdef const unsigned char* flags
        observation.legal = NULL
        if mask is None:
            return 0
        array = asarray(mask)
        if array.itemsize != 1:
            flagged = array.astype(BOOL)
            array = flagged if (flagged == array).all() else np.full(array.shape, NOT_A_FLAG)
        cdef bytes data = array.tobytes()
        if len(data) != self.choices:
            raise ValueError(f"the action mask has {len(data)} flags, but needs {self.choices}")
        flags = data
        for g in range(self.groups):
            legal = 0
            for k in range(place, place + self.group[g].choices):
                if flags[k] > 1:
                    raise ValueError(f"an action mask holds only true and false, or 1 and 0, unlike {mask!r:.200}")
                observation.mask_buffer[k] = flags[k]
                legal += flags[k]
            if not legal:
                raise ValueError(f"the action mask leaves part {g} of the action no legal value")
            place += self.group[g].choices
        if self.trellis is not None:
            self.trellis.require_path(data)
        observation.legal = observation.mask_buffer
        return 0

    cdef object flat_observation(self, const Observation* observation):
        cdef int i
        memset(self.flat, 0, self.inputs * sizeof(double))
        for i in range(observation.count):
            self.flat[observation.index[i]] = observation.value[i]
        return to_array(self.flat, self.inputs, "d")

    cdef object flat_mask(self, const Observation* observation):
        return None if observation.legal == NULL else to_array(observation.legal, self.choices, "?")

    cdef int read_action(self, object flat, int* action) except -1:
        cdef int g, k, on
        from_array(flat, self.flat, self.units, "d")
        for g in range(self.groups):
            action[g] = on = 0
            for k in range(1 if self.group[g].binary else self.group[g].choices):
                if self.flat[self.group[g].first_unit + k] == 1:
                    action[g] = k + self.group[g].binary
                    on += 1
                elif self.flat[self.group[g].first_unit + k] != 0:
                    raise ValueError("a flat action holds only 0 and 1")
            if on != 1 and not self.group[g].binary:
                raise ValueError("a flat action has exactly one unit on in each one-of-N group")
        return 0

    cdef object flat_action(self, const int* action):
        cdef int g
        memset(self.flat, 0, self.units * sizeof(double))
        for g in range(self.groups):
            if self.group[g].binary:
                self.flat[self.group[g].first_unit] = action[g]
            else:
                self.flat[self.group[g].first_unit + action[g]] = 1
        return to_array(self.flat, self.units, "d")
