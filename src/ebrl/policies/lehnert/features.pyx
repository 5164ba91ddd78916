"""Linear features psi(s, a): a grid, the observation itself, or a table that the task supplies."""

import math

import numpy as np

from ebrl.config import limits

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.numbers cimport lane, same


cdef class Features:
    """The observation's entries, with a constant if any is real-valued, in one copy per action."""

    def __init__(self, interface, cells=None):
        limits.require_at_most(limits.ENUMERATED_ACTIONS, interface.joint_actions, "actions to enumerate")
        self.memory, self.actions = Memory(), interface.joint_actions
        self.capacity = interface.inputs + bool(interface.is_real.any())
        self.constant = interface.inputs if interface.is_real.any() else -1
        size = (cells or self.capacity) * interface.joint_actions
        limits.require_at_most(limits.WEIGHTS, size, "linear features")
        self.size = size

    cdef int allocate(self, Psi* psi) except -1:
        psi[0] = Psi(0, 1, 0, self.memory.ints(self.capacity), self.memory.doubles(self.capacity), -1)
        return 0

    cdef void encode(self, const Observation* observation, Psi* psi) noexcept nogil:
        cdef int i
        psi.count = observation.count
        for i in range(observation.count):
            psi.index[i], psi.value[i] = observation.index[i] * self.actions, observation.value[i]
        if self.constant >= 0:
            psi.index[psi.count], psi.value[psi.count] = self.constant * self.actions, 1
            psi.count += 1
        psi.hot = psi.index[0] if psi.count == 1 and psi.value[0] == 1 else -1


cdef class GridFeatures(Features):
    """One-hot over the cells of a grid, with one grid per action."""

    def __init__(self, interface, grid):
        cdef int n = interface.inputs
        if len(grid.bins) != n or not interface.is_real.all():
            raise ValueError(f"grid: its {len(grid.bins)} axes do not fit {interface.observation_space}")
        super().__init__(interface, math.prod(grid.bins))
        self.low, self.density, self.bins = self.memory.doubles(n), self.memory.doubles(n), self.memory.doubles(n)
        from_array(grid.low, self.low, n, "d")
        from_array(grid.bins / np.subtract(grid.high, grid.low), self.density, n, "d")
        from_array(grid.bins, self.bins, n, "d")

    cdef int allocate(self, Psi* psi) except -1:
        Features.allocate(self, psi)
        psi.count, psi.value[0], psi.hot = 1, 1, 0
        return 0

    cdef void encode(self, const Observation* observation, Psi* psi) noexcept nogil:
        cdef int axis
        cdef number cell = same(0)
        for axis in range(observation.count):
            cell = refine_cell(self, cell, axis, same(observation.value[axis]))
        set_cell(psi, <int>lane(cell, 0) * self.actions)


cdef class TableFeatures(Features):
    """Dense features for each state of a Discrete space and each action."""

    cdef double* table

    def __init__(self, interface):
        super().__init__(interface)
        table = interface.feature_table
        if table.ndim != 3 or table.shape[:2] != (interface.inputs, self.actions):
            raise ValueError(f"a feature table of shape {table.shape} does not fit the task's spaces")
        self.size = self.capacity = table.shape[2]
        self.table = self.memory.doubles(table.size)
        from_array(table, self.table, table.size, "d")

    cdef int allocate(self, Psi* psi) except -1:
        psi[0] = Psi(self.size, 0, self.size, self.memory.ints(self.size), self.table, -1)
        from_array(np.arange(self.size), psi.index, self.size, "i")
        return 0

    cdef void encode(self, const Observation* observation, Psi* psi) noexcept nogil:
        cdef int state = observation.index[0] if observation.count else 0
        psi.value = self.table + state * self.actions * self.size


def make_features(interface, grid):
    if grid is not None:
        return GridFeatures(interface, grid)
    return Features(interface) if interface.feature_table is None else TableFeatures(interface)
