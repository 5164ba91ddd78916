"""Moves values between a Gymnasium space and compiled form, with the space's structure worked out once.

Reading gives what `gymnasium.spaces.flatten` does, but refuses whatever that would silently alter. Real numbers may
leave their bounds, as they do in practice.
"""

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport floor, isfinite
from libc.string cimport memcpy

import numpy as np
from gymnasium import spaces

from ebrl.kernels.memory cimport Memory, from_array

cdef object asarray = np.asarray, as_contiguous = np.ascontiguousarray, DOUBLE = np.dtype(float)


cdef inline void append(Observation* observation, int index, double value) noexcept:
    observation.index[observation.count], observation.value[observation.count] = index, value
    observation.count += 1


cdef inline int choice_of(double value, double start, double count) except -1:
    if not (start <= value < start + count and value == floor(value)):
        raise ValueError(f"{value:g} is not a whole number from {start:.0f} to {start + count - 1:.0f}")
    return <int>(value - start)


cdef class Part:
    """Any space that Gymnasium can flatten. The usual ones have quicker subclasses."""

    def __init__(self, space, int first, bint of_actions):
        self.space, self.first = space, first

    cdef int read(self, object value, Observation* observation) except -1:
        if isinstance(self.space, spaces.OneOf):
            Layout(self.space.spaces[choice_of(value[0], 0, len(self.space))]).flatten(value[1])
        elif not self.space.contains(value):
            raise ValueError(f"it is not in {self.space}")
        flat = asarray(spaces.flatten(self.space, value), float).reshape(spaces.flatdim(self.space))
        for i, number in enumerate(flat):
            append(observation, self.first + i, number)
        return 0

    cdef object member(self, const int* choices):
        raise NotImplementedError


cdef class ArrayPart(Part):
    cdef Memory memory
    cdef tuple shape
    cdef int size
    cdef object blank  # a member of the space, to copy

    def __init__(self, space, int first, bint of_actions):
        Part.__init__(self, space, first, of_actions)
        self.memory, self.shape, self.blank = Memory(), space.shape, np.zeros(space.shape, space.dtype)
        self.size = self.blank.size

    cdef int read(self, object value, Observation* observation) except -1:
        cdef Py_buffer view
        array = asarray(value)
        if array.shape != self.shape and array.squeeze().shape not in (self.blank.squeeze().shape, (self.size,)):
            raise ValueError(f"it has the shape {array.shape}, not {self.shape}")
        if array.dtype.kind not in "fiubO":
            raise ValueError(f"it holds {array.dtype}, not real numbers")
        PyObject_GetBuffer(as_contiguous(array, DOUBLE), &view, PyBUF_SIMPLE)
        try:
            return self.read_numbers(<const double*>view.buf, observation)
        finally:
            PyBuffer_Release(&view)

    cdef int read_numbers(self, const double* numbers, Observation* observation) except -1:
        raise NotImplementedError


cdef class BoxPart(ArrayPart):
    cdef bint whole, single, half
    cdef double least, count  # of the values of its type, if they are whole

    def __init__(self, space, int first, bint of_actions):
        ArrayPart.__init__(self, space, first, of_actions)
        self.whole, self.single, self.half = space.dtype.kind != "f", space.dtype == "f", space.dtype == "e"
        if self.whole:
            self.least = np.iinfo(space.dtype).min if space.dtype.kind == "i" else 0
            self.count = 2 if space.dtype.kind == "b" else 256.0 ** space.dtype.itemsize

    cdef int read_numbers(self, const double* numbers, Observation* observation) except -1:
        cdef int i
        cdef double number
        for i in range(self.size):
            number = numbers[i]
            if self.whole and not (0 <= number - self.least <= self.count - 1 and number == floor(number)):
                raise ValueError(f"it holds {number:g}, which is no {self.space.dtype}")
            if self.single:
                number = <float>number
            elif self.half:
                number = np.float16(number)
            append(observation, self.first + i, number)
        return 0


cdef class ChoicesPart(ArrayPart):
    """Discrete, MultiDiscrete or MultiBinary."""

    cdef bint binary
    cdef double* start
    cdef double* count
    cdef int item_size
    cdef list scalars  # every member of a Discrete action space

    def __init__(self, space, int first, bint of_actions):
        ArrayPart.__init__(self, space, first, of_actions)
        self.binary, self.item_size = isinstance(space, spaces.MultiBinary), space.dtype.itemsize
        self.start, self.count = self.memory.doubles(self.size), self.memory.doubles(self.size)
        counts = 2 if self.binary else space.n if isinstance(space, spaces.Discrete) else space.nvec
        from_array(np.broadcast_to(counts, self.shape), self.count, self.size, "d")
        from_array(np.broadcast_to(0 if self.binary else space.start, self.shape), self.start, self.size, "d")
        if of_actions and isinstance(space, spaces.Discrete):
            self.scalars = list(space.start + np.arange(space.n, dtype=space.dtype))

    cdef int read(self, object value, Observation* observation) except -1:
        if type(value) is not int or self.size > 1:
            return ArrayPart.read(self, value, observation)
        cdef double number = value
        return self.read_numbers(&number, observation)

    cdef int read_numbers(self, const double* numbers, Observation* observation) except -1:
        cdef int i, choice, entry = self.first
        for i in range(self.size):
            choice = choice_of(numbers[i], self.start[i], self.count[i])
            if not self.binary:
                append(observation, entry + choice, 1)
            elif choice:
                append(observation, entry, 1)
            entry += 1 if self.binary else <int>self.count[i]
        return 0

    cdef object member(self, const int* choices):
        if self.scalars is not None:
            return self.scalars[choices[self.first]]
        cdef Py_buffer view
        cdef long long value
        cdef int i
        array = self.blank.copy()
        PyObject_GetBuffer(array, &view, PyBUF_WRITABLE)
        for i in range(self.size):  # the low bytes of a little-endian integer are its value in any narrower type
            value = <long long>self.start[i] + choices[self.first + i]
            memcpy(<char*>view.buf + i * self.item_size, &value, self.item_size)
        PyBuffer_Release(&view)
        return array


cdef class CompoundPart(Part):
    """Tuple or Dict."""

    cdef list keys, parts
    cdef bint is_tuple

    def __init__(self, space, int first, bint of_actions):
        Part.__init__(self, space, first, of_actions)
        self.is_tuple, self.parts = isinstance(space, spaces.Tuple), []
        self.keys = list(range(len(space)) if self.is_tuple else space.spaces)
        for key in self.keys:
            self.parts.append(part_for(space[key], first, of_actions))
            first += variables_in(space[key]) if of_actions else spaces.flatdim(space[key])

    cdef int read(self, object value, Observation* observation) except -1:
        if self.is_tuple and len(value) != len(self.parts):
            raise ValueError(f"it has {len(value)} parts, not {len(self.parts)}")
        for i in range(len(self.parts)):
            (<Part>self.parts[i]).read(value[self.keys[i]], observation)
        return 0

    cdef object member(self, const int* choices):
        members = [(<Part>part).member(choices) for part in self.parts]
        return tuple(members) if self.is_tuple else dict(zip(self.keys, members))


def variables_in(space):
    if isinstance(space, spaces.Tuple | spaces.Dict):
        return sum(map(variables_in, space.spaces if isinstance(space, spaces.Tuple) else space.spaces.values()))
    return int(np.prod(space.shape))


def part_for(space, first, of_actions):
    if isinstance(space, spaces.Tuple | spaces.Dict):
        return CompoundPart(space, first, of_actions)
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary):
        return ChoicesPart(space, first, of_actions)
    return (BoxPart if isinstance(space, spaces.Box) else Part)(space, first, of_actions)


cdef class Layout:
    def __init__(self, space, bint of_actions=False):
        self.root = part_for(space, 0, of_actions)

    cdef int read(self, object value, Observation* observation) except -1:
        cdef int i
        observation.count = 0
        try:
            self.root.read(value, observation)
            for i in range(observation.count):
                if not isfinite(observation.value[i]):
                    raise ValueError(f"it holds {observation.value[i]}")
        except (ValueError, TypeError, LookupError, OverflowError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ValueError(f"the observation {value!r:.200} does not fit {self.root.space}: {cause}") from error
        return 0

    cdef object member(self, const int* choices):
        """The action with one choice for each group."""
        return self.root.member(choices)

    def flatten(self, value):
        cdef int i, size = spaces.flatdim(self.root.space)
        cdef Memory memory = Memory()
        cdef Observation observation = Observation(0, memory.ints(size), memory.doubles(size), NULL, NULL)
        cdef double[::1] flat = np.zeros(size)
        self.read(value, &observation)
        for i in range(observation.count):
            flat[observation.index[i]] = observation.value[i]
        return flat.base
