"""The octopus arm's physics, one arm in each SIMD lane. docs/tasks.md gives the equations.

They are those of the RL-Library's Java simulator (McGill RL Competition Team), which the paper used.
This file is compiled twice: as it is in double precision, and through _octopus_physics_single.pyx in single.
"""

from libc.math cimport M_PI, fabs, remainder

import numpy as np

from ebrl.kernels.reals cimport (
    REAL_LANES,
    broadcast,
    if_above,
    if_at_least,
    larger,
    magnitude,
    real,
    reals,
    root,
    sine_and_cosine,
    smaller,
    times_sign,
    to_single_precision,
)
from ebrl.kernels.memory cimport Memory
from ebrl.tasks.heess._octopus cimport Arms

cimport cython

cdef extern from *:
    """
    #define SUBSTEP 0.2
    #define ACTIVE_STIFFNESS ((real_t)0.1)
    #define PASSIVE_STIFFNESS ((real_t)0.04)
    #define SLACK_LENGTH ((real_t)0.1)
    #define PRESSURE ((real_t)10.0)
    #define DRAG_ALONG ((real_t)0.4)
    #define GRAVITY ((real_t)0.01)
    #define SURFACE ((real_t)5.0)
    #define TORQUE ((real_t)0.025)
    /* Added to a squared length, it makes the unit vector of 0 come out as 0. */
    #define TINY ((real_t)(REAL_BITS == 32 ? 1e-20 : 1e-200))
    """
    const double SUBSTEP
    const real ACTIVE_STIFFNESS, PASSIVE_STIFFNESS, SLACK_LENGTH, PRESSURE, DRAG_ALONG, GRAVITY
    const real SURFACE, TORQUE, TINY

cdef enum:
    SUBSTEPS = 25


cdef struct Vector:
    reals x, y


cdef struct Node:  # also a node's rate of change: velocity, then acceleration
    Vector position, velocity


cdef struct Muscle:
    reals length, inverse_length, stiffness  # in the present state, under the present action
    reals slack, gain, gain_per_length


cdef struct Compartment:
    Muscle dorsal, transverse, ventral
    reals pressure
    reals area, inverse_mass


cdef inline Vector plus(Vector a, Vector b) noexcept nogil:
    return Vector(a.x + b.x, a.y + b.y)


cdef inline Vector minus(Vector a, Vector b) noexcept nogil:
    return Vector(a.x - b.x, a.y - b.y)


cdef inline Vector times(reals k, Vector a) noexcept nogil:
    return Vector(k * a.x, k * a.y)


cdef inline Vector turned_right(Vector a) noexcept nogil:
    return Vector(a.y, -a.x)


cdef inline reals dot(Vector a, Vector b) noexcept nogil:
    return a.x * b.x + a.y * b.y


cdef inline reals cross(Vector a, Vector b) noexcept nogil:
    return a.x * b.y - a.y * b.x


cdef inline reals length_of(Vector a) noexcept nogil:
    return root(dot(a, a) + TINY)


cdef inline Vector pull(const Muscle* muscle, Vector unit, Vector stretching) noexcept nogil:
    """The force on the muscle's first end; its second end gets the opposite."""
    cdef reals elastic = muscle.stiffness * larger(muscle.length - muscle.slack, broadcast(0))
    return times(elastic + muscle.gain * dot(stretching, unit), unit)


cdef inline reals pressure(reals area, reals rest_area) noexcept nogil:
    cdef reals z = PRESSURE * (magnitude(area) - rest_area)
    return if_above(magnitude(area), broadcast(0), times_sign(times_sign(root(magnitude(z)), z), area))


cdef inline Vector drag(Vector velocity, Vector unit) noexcept nogil:
    cdef reals along = dot(velocity, unit), across = cross(velocity, unit)
    along = -DRAG_ALONG * along * magnitude(along)
    across = across * magnitude(across)
    return Vector(along * unit.x - across * unit.y, along * unit.y + across * unit.x)


cdef inline Node rate_of(const Node* node, Vector force, reals inverse_mass) noexcept nogil:
    # Under water, buoyancy cancels weight.
    cdef reals falling = if_at_least(node.position.y, broadcast(SURFACE), broadcast(GRAVITY))
    cdef Node rate
    rate.position, rate.velocity = node.velocity, Vector(inverse_mass * force.x, inverse_mass * force.y - falling)
    return rate


cdef inline Vector base_nodes(ArmsInLanes arms, const reals* state, Node* upper, Node* lower) noexcept nogil:
    """Places the ends of the base bar, and returns the vector from its pivot to the upper one."""
    cdef Vector r, pivot = Vector(broadcast(arms.pivot_x), broadcast(0))
    sine_and_cosine(state[0], &r.y, &r.x)
    r = times(broadcast(arms.radius), r)
    upper.position, upper.velocity = plus(pivot, r), times(-state[1], turned_right(r))
    lower.position, lower.velocity = minus(pivot, r), times(state[1], turned_right(r))
    return r


cdef inline void measure(
    Compartment* part, const Node* u0, const Node* u1, const Node* w1, const Node* w0
) noexcept nogil:
    part.dorsal.length = length_of(minus(u1.position, u0.position))
    part.transverse.length = length_of(minus(w1.position, u1.position))
    part.ventral.length = length_of(minus(w1.position, w0.position))
    part.pressure = pressure(0.5 * cross(minus(w1.position, u0.position), minus(u1.position, w0.position)), part.area)


cdef inline void invert_lengths(Compartment* part) noexcept nogil:
    """One division serves three."""
    cdef reals sides = part.dorsal.length * part.ventral.length
    cdef reals inverse = broadcast(1) / (sides * part.transverse.length)
    part.transverse.inverse_length = inverse * sides
    part.dorsal.inverse_length = inverse * (part.transverse.length * part.ventral.length)
    part.ventral.inverse_length = inverse * (part.transverse.length * part.dorsal.length)


cdef inline void derivative(ArmsInLanes arms, int count, const reals* state, reals* rate) noexcept nogil:
    """Compartment i has the corners u0, u1 (upper) and w1, w0 (lower).

    Roots and divisions are slow to finish, so each kind has a loop of its own, in which they overlap.
    """
    cdef int i
    cdef Compartment* parts = arms.parts
    cdef const reals* action = arms.action
    cdef const Node* upper = <Node*>(state + 2)
    cdef const Node* lower = upper + count
    cdef Node* upper_rate = <Node*>(rate + 2)
    cdef Node* lower_rate = upper_rate + count
    cdef Node base_upper, base_lower
    cdef Vector r = base_nodes(arms, state, &base_upper, &base_lower)
    for i in range(1, count):
        measure(&parts[i], &upper[i - 1], &upper[i], &lower[i], &lower[i - 1])
    measure(&parts[0], &base_upper, &upper[0], &lower[0], &base_lower)
    for i in range(count - 1, -1, -1):
        invert_lengths(&parts[i])

    cdef const Node* u0 = &base_upper
    cdef const Node* w0 = &base_lower
    cdef const Node* u1
    cdef const Node* w1
    cdef Vector dorsal, transverse, ventral, falling, rising, on_u0, on_w0
    cdef Vector on_u1 = Vector(broadcast(0), broadcast(0)), on_w1 = on_u1
    for i in range(count):
        u1, w1 = &upper[i], &lower[i]
        dorsal = times(parts[i].dorsal.inverse_length, minus(u1.position, u0.position))
        transverse = times(parts[i].transverse.inverse_length, minus(w1.position, u1.position))
        ventral = times(parts[i].ventral.inverse_length, minus(w1.position, w0.position))
        # Pressure pushes each corner at right angles to the diagonal between its neighbours.
        falling = turned_right(times(parts[i].pressure, minus(w1.position, u0.position)))
        rising = turned_right(times(parts[i].pressure, minus(u1.position, w0.position)))

        on_u0, on_w0 = plus(on_u1, rising), minus(on_w1, falling)
        on_u1, on_w1 = plus(drag(u1.velocity, dorsal), falling), minus(drag(w1.velocity, ventral), rising)
        dorsal = pull(&parts[i].dorsal, dorsal, minus(u1.velocity, u0.velocity))
        transverse = pull(&parts[i].transverse, transverse, minus(w1.velocity, u1.velocity))
        ventral = pull(&parts[i].ventral, ventral, minus(w1.velocity, w0.velocity))
        on_u0, on_u1 = plus(on_u0, dorsal), plus(on_u1, minus(transverse, dorsal))
        on_w0, on_w1 = plus(on_w0, ventral), minus(on_w1, plus(transverse, ventral))

        if i == 0:  # the base never reaches the surface, so it has no weight
            rate[0] = state[1]
            rate[1] = arms.inverse_inertia * (TORQUE * (action[0] - action[1]) + cross(r, minus(on_u0, on_w0)))
        else:
            upper_rate[i - 1] = rate_of(u0, on_u0, parts[i - 1].inverse_mass)
            lower_rate[i - 1] = rate_of(w0, on_w0, parts[i - 1].inverse_mass)
        u0, w0 = u1, w1
    upper_rate[count - 1] = rate_of(u0, on_u1, parts[count - 1].inverse_mass)
    lower_rate[count - 1] = rate_of(w0, on_w1, parts[count - 1].inverse_mass)


cdef inline void runge_kutta(ArmsInLanes arms, int count) noexcept nogil:
    """One classical step, for an arm of `count` compartments."""
    cdef int i, stage, n = 8 * count + 2
    cdef reals* y = arms.state
    cdef reals* ahead = arms.work
    cdef reals* k = ahead + n  # the four slopes, one after another
    cdef reals time
    for stage in range(4):
        derivative(arms, count, ahead if stage else y, k + stage * n)
        time = broadcast(SUBSTEP if stage == 2 else SUBSTEP / 2)
        for i in range(n if stage < 3 else 0):
            ahead[i] = y[i] + time * k[stage * n + i]
    for i in range(n):
        y[i] = y[i] + broadcast(SUBSTEP / 6) * ((k[i] + k[3 * n + i]) + 2.0 * (k[n + i] + k[2 * n + i]))


cdef void substep(ArmsInLanes arms) noexcept nogil:
    if arms.compartments == 4:  # the paper's, as a constant with which the compiler unrolls the loops
        runge_kutta(arms, 4)
    else:
        runge_kutta(arms, arms.compartments)


cdef inline void activate(Muscle* muscle, reals activation) noexcept nogil:
    activation = smaller(larger(activation, broadcast(0)), broadcast(1))
    muscle.stiffness = muscle.gain_per_length * (ACTIVE_STIFFNESS * activation + PASSIVE_STIFFNESS)


cdef void activate_muscles(ArmsInLanes arms) noexcept nogil:
    cdef int i
    for i in range(arms.compartments):
        activate(&arms.parts[i].dorsal, arms.action[2 + 3 * i])
        activate(&arms.parts[i].transverse, arms.action[3 + 3 * i])
        activate(&arms.parts[i].ventral, arms.action[4 + 3 * i])


cdef inline reals squared_distance(Vector point, Vector a, Vector b) noexcept nogil:
    """From a point to the segment from a to b."""
    cdef Vector along = minus(b, a), offset = minus(point, a)
    cdef reals share = dot(offset, along) / (dot(along, along) + broadcast(TINY))
    offset = minus(offset, times(smaller(larger(share, broadcast(0)), broadcast(1)), along))
    return dot(offset, offset)


cdef inline reals crossing(Vector point, Vector a, Vector b) noexcept nogil:
    """The edge's part in the winding number about the point. The original rounds corners to single precision."""
    a = Vector(to_single_precision(a.x), to_single_precision(a.y))
    b = Vector(to_single_precision(b.x), to_single_precision(b.y))
    cdef reals upward = if_at_least(point.y, a.y, broadcast(1)) - if_at_least(point.y, b.y, broadcast(1))
    return if_above(upward * cross(minus(b, a), minus(point, a)), broadcast(0), upward)


cdef reals survey(ArmsInLanes arms, reals* winding) noexcept nogil:
    """Gives the target's distance from the arm's outline, and finds how often compartments wind about it."""
    cdef int i, count = arms.compartments
    cdef const Node* nodes = <Node*>(arms.state + 2)
    cdef Node base_upper, base_lower
    base_nodes(arms, arms.state, &base_upper, &base_lower)
    cdef Vector target = Vector(broadcast(arms.target_x), broadcast(arms.target_y))
    cdef Vector u0 = base_upper.position, w0 = base_lower.position, u1, w1
    cdef reals least = squared_distance(target, u0, w0)
    winding[0] = broadcast(0)
    for i in range(count):
        u1, w1 = nodes[i].position, nodes[count + i].position
        least = smaller(least, smaller(squared_distance(target, u0, u1), squared_distance(target, w0, w1)))
        winding[0] += magnitude(
            crossing(target, u0, u1) + crossing(target, u1, w1) + crossing(target, w1, w0) + crossing(target, w0, u0)
        )
        u0, w0 = u1, w1
    return root(smaller(least, squared_distance(target, u0, w0)))


cdef void shape_muscle(Muscle* muscle, double length, double gain) noexcept:
    muscle.slack, muscle.gain = broadcast(SLACK_LENGTH * length), broadcast(gain)
    muscle.gain_per_length = broadcast(gain / length)


@cython.final
cdef class ArmsInLanes(Arms):
    """States and actions are stored variable by variable."""

    cdef Memory memory
    cdef int compartments
    cdef Compartment* parts
    cdef real target_x, target_y, pivot_x, radius, inverse_inertia
    cdef reals* state
    cdef reals* action
    cdef reals* work

    def __cinit__(self, task):
        self.memory, self.lanes, self.compartments = Memory(), REAL_LANES, task.compartments
        self.state_size, self.action_size = 8 * self.compartments + 2, 3 * self.compartments + 2
        self.state = <reals*>self.memory.zeros(self.state_size, sizeof(reals))
        self.action = <reals*>self.memory.zeros(self.action_size, sizeof(reals))
        self.work = <reals*>self.memory.zeros(5 * self.state_size, sizeof(reals))
        self.target_x, self.target_y = task.target

        x, half_width, mass = task.reference_shape()
        self.pivot_x, self.radius = x[0], half_width[0]
        self.inverse_inertia = 1 / (2 * mass[0] * half_width[0] * half_width[0])
        self.parts = <Compartment*>self.memory.zeros(self.compartments, sizeof(Compartment))
        for i in range(self.compartments):
            length, taper, width = x[i + 1] - x[i], half_width[i + 1] - half_width[i], 2 * half_width[i + 1]
            side = np.sqrt(length * length + taper * taper)
            shape_muscle(&self.parts[i].dorsal, side, width * width / (2 * side))
            shape_muscle(&self.parts[i].transverse, width, width)
            self.parts[i].ventral = self.parts[i].dorsal
            self.parts[i].area = broadcast(length * (half_width[i] + half_width[i + 1]))
            self.parts[i].inverse_mass = broadcast(1 / mass[i + 1])

    cdef void load(self, int lane, const double* state, const int* action) noexcept nogil:
        cdef int i
        for i in range(self.state_size):
            (<real*>&self.state[i])[lane] = state[i]
        for i in range(self.action_size):
            (<real*>&self.action[i])[lane] = action[i]
        if fabs(state[0]) > M_PI:  # as in the original, the angle is wrapped before a step, not after
            (<real*>self.state)[lane] = remainder(state[0], 2 * M_PI)

    cdef void store(self, int lane, double* state) noexcept nogil:
        cdef int i
        for i in range(self.state_size):
            state[i] = (<real*>&self.state[i])[lane]

    cdef void step(self) noexcept nogil:
        cdef int lane, _substep
        cdef reals winding, angle = self.state[0], distance = survey(self, &winding)
        activate_muscles(self)
        for _substep in range(SUBSTEPS):
            substep(self)
        cdef reals approach = distance - survey(self, &winding), turn = self.state[0] - angle
        for lane in range(REAL_LANES):
            self.approach[lane], self.turn[lane] = (<real*>&approach)[lane], (<real*>&turn)[lane]
            self.is_hit[lane] = (<real*>&winding)[lane] > 0

    def probe(self, state, action):
        """The derivative at one state, and the state one substep later."""
        cdef int i
        for i in range(self.state_size):
            self.state[i] = broadcast(state[i])
        for i in range(self.action_size):
            self.action[i] = broadcast(action[i])
        activate_muscles(self)
        substep(self)
        derivative_there = [(<real*>&self.work[self.state_size + i])[0] for i in range(self.state_size)]
        return np.array(derivative_there), np.array([(<real*>&self.state[i])[0] for i in range(self.state_size)])
