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
    STAGES = 4
    LAST = STAGES - 1


cdef struct Vector:
    reals x, y


cdef struct Node:
    Vector position, velocity


cdef struct Muscle:
    Vector unit  # from its first end to its second
    reals elastic  # the part of its tension that does not depend on velocities
    reals stiffness  # under the present action
    reals slack, gain, gain_per_length


cdef struct Compartment:
    # Its corners are u0, u1 (upper) and w1, w0 (lower).
    Muscle dorsal, transverse, ventral
    Vector rising, falling  # the diagonals from w0 to u1 and from u0 to w1, times the pressure
    reals weight, weight_u1, weight_w1  # of a node in the air, and of these two where they are
    reals rest_area  # times PRESSURE
    reals[STAGES] kick  # the velocity that a unit force on u1 or w1 adds at each stage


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


cdef inline void stretch(Muscle* muscle, Vector edge, reals length, reals inverse_length) noexcept nogil:
    muscle.unit = times(inverse_length, edge)
    muscle.elastic = muscle.stiffness * larger(length - muscle.slack, broadcast(0))


cdef inline reals tension(const Muscle* muscle, reals lengthening) noexcept nogil:
    return muscle.elastic + muscle.gain * lengthening


cdef inline reals pressure(reals twice_area, reals rest_area) noexcept nogil:
    cdef reals size = magnitude(twice_area), z = broadcast(PRESSURE / 2) * size - rest_area
    return if_above(size, broadcast(0), times_sign(times_sign(root(magnitude(z)), z), twice_area))


cdef inline Vector side_forces(const Muscle* muscle, Vector first, Vector second, Vector* on_first) noexcept nogil:
    """Takes the velocities of a side muscle's ends. Returns the force on the second, which includes its drag."""
    cdef Vector unit = muscle.unit
    cdef reals along = dot(second, unit), across = cross(second, unit), pull = tension(muscle, along - dot(first, unit))
    on_first[0] = times(pull, unit)
    along = -DRAG_ALONG * along * magnitude(along) - pull
    across = across * magnitude(across)
    return Vector(along * unit.x - across * unit.y, along * unit.y + across * unit.x)


cdef inline reals weight_at(Vector position, reals in_air) noexcept nogil:
    """Under water, buoyancy cancels weight."""
    return if_at_least(position.y, broadcast(SURFACE), in_air)


cdef inline void take_shape(Compartment* part, Vector u0, Vector u1, Vector w1, Vector w0) noexcept nogil:
    """Computes all that the forces need to know of the corners' positions."""
    cdef Vector dorsal = minus(u1, u0), transverse = minus(w1, u1), ventral = minus(w1, w0)
    cdef Vector falling = minus(w1, u0), rising = minus(u1, w0)
    cdef reals top = length_of(dorsal), width = length_of(transverse), bottom = length_of(ventral)
    cdef reals push = pressure(cross(falling, rising), part.rest_area)
    cdef reals sides = top * bottom, inverse = broadcast(1) / (sides * width)  # one division serves three
    part.weight_u1, part.weight_w1 = weight_at(u1, part.weight), weight_at(w1, part.weight)
    part.rising, part.falling = times(push, rising), times(push, falling)
    stretch(&part.dorsal, dorsal, top, inverse * width * bottom)
    stretch(&part.transverse, transverse, width, inverse * sides)
    stretch(&part.ventral, ventral, bottom, inverse * width * top)


cdef inline Vector bar_at(ArmsInLanes arms, reals angle) noexcept nogil:
    """Returns the vector from the base's pivot to its upper end."""
    cdef Vector direction
    sine_and_cosine(angle, &direction.y, &direction.x)
    return times(broadcast(arms.radius), direction)


cdef inline Vector pivot(ArmsInLanes arms) noexcept nogil:
    return Vector(broadcast(arms.pivot_x), broadcast(0))


# The classical Runge-Kutta step, of length h, for x' = v and v' = a. With v0 = v, and a0 to a3 taken at (x, v0) to
# (x3, v3), its stages are
#     x1 = x + h/2 v0      x2 = x + h/2 v1      x3 = x + h v2
#     v1 = v + h/2 a0      v2 = v + h/2 a1      v3 = v + h a2
# The new v is v + h/6 (a0 + 2 a1 + 2 a2 + a3), in which v1 to v3 can stand for a0 to a2. So only velocities are kept:
# those of the later stages follow the state in memory, each laid out like it.

cdef inline double time_of(int stage) noexcept nogil:
    """What the stage's slope is multiplied by."""
    return SUBSTEP / 6 if stage == LAST else SUBSTEP if stage == 2 else SUBSTEP / 2


cdef inline void integrate(reals* x, reals* v, size_t size, int stage, bint is_last, reals kick) noexcept nogil:
    """Takes one coordinate through a stage. `kick` is its acceleration times the stage's time."""
    if not is_last:
        v[(stage + 1) * size] = v[0] + kick
        return
    cdef reals v0 = v[0], v1 = v[size], v2 = v[2 * size], v3 = v[3 * size], middle = v1 + v2
    x[0] += broadcast(SUBSTEP / 6) * ((v0 + v3) + (middle + middle))
    v[0] = broadcast(1.0 / 3) * ((v1 - v0) + (v2 + v2) + v3) + kick


cdef inline void accelerate(
    Node* node, size_t size, int stage, bint is_last, Vector force, reals weight, reals kick
) noexcept nogil:
    integrate(&node.position.x, &node.velocity.x, size, stage, is_last, kick * force.x)
    integrate(&node.position.y, &node.velocity.y, size, stage, is_last, kick * (force.y - weight))


cdef inline void apply_forces(ArmsInLanes arms, int count, int stage, bint is_last, Vector bar) noexcept nogil:
    """Finds the next stage's velocities. Pressure pushes a corner at right angles to the diagonal that it faces."""
    cdef size_t size = 8 * count + 2
    cdef reals* state = arms.state
    cdef Node* upper = <Node*>(state + 2)
    cdef const Node* staged = <Node*>(state + stage * size + 2)
    cdef const Compartment* part = arms.parts
    cdef const Compartment* before
    cdef reals spin = state[stage * size + 1], torque
    cdef Vector v_u0 = times(-spin, turned_right(bar)), v_w0 = times(spin, turned_right(bar)), v_u1, v_w1
    cdef Vector on_u1 = Vector(broadcast(0), broadcast(0)), on_w1 = on_u1, on_u0, on_w0
    cdef Vector dorsal, ventral, transverse, across
    cdef int i
    for i in range(count):
        v_u1, v_w1, across = staged[i].velocity, staged[count + i].velocity, part.transverse.unit
        transverse = times(tension(&part.transverse, dot(minus(v_w1, v_u1), across)), across)
        on_u0, on_w0 = plus(on_u1, turned_right(part.rising)), minus(on_w1, turned_right(part.falling))
        on_u1 = plus(plus(side_forces(&part.dorsal, v_u0, v_u1, &dorsal), turned_right(part.falling)), transverse)
        on_w1 = minus(minus(side_forces(&part.ventral, v_w0, v_w1, &ventral), turned_right(part.rising)), transverse)
        on_u0, on_w0 = plus(on_u0, dorsal), plus(on_w0, ventral)
        if i == 0:  # the base never reaches the surface, so it has no weight
            torque = TORQUE * (arms.action[0] - arms.action[1]) + cross(bar, minus(on_u0, on_w0))
            integrate(state, state + 1, size, stage, is_last, arms.base_kick[stage] * torque)
        else:
            accelerate(upper + i - 1, size, stage, is_last, on_u0, before.weight_u1, before.kick[stage])
            accelerate(upper + count + i - 1, size, stage, is_last, on_w0, before.weight_w1, before.kick[stage])
        v_u0, v_w0, before, part = v_u1, v_w1, part, part + 1
    accelerate(upper + count - 1, size, stage, is_last, on_u1, before.weight_u1, before.kick[stage])
    accelerate(upper + 2 * count - 1, size, stage, is_last, on_w1, before.weight_w1, before.kick[stage])


cdef inline void take_shapes(ArmsInLanes arms, int count, Vector bar, const reals* staged, reals time) noexcept nogil:
    """At the state's positions, moved for that time by the velocities of `staged` unless it is NULL."""
    cdef const Node* nodes = <Node*>(arms.state + 2)
    cdef Vector u0 = plus(pivot(arms), bar), w0 = minus(pivot(arms), bar), u1, w1
    cdef Compartment* parts = arms.parts
    cdef int i
    for i in range(count):
        u1, w1 = nodes[i].position, nodes[count + i].position
        if staged != NULL:
            u1 = plus(u1, times(time, (<Node*>(staged + 2))[i].velocity))
            w1 = plus(w1, times(time, (<Node*>(staged + 2))[count + i].velocity))
        take_shape(&parts[i], u0, u1, w1, w0)
        u0, w0 = u1, w1


cdef void substep(ArmsInLanes arms) noexcept nogil:
    """Begins and ends with the bar and the compartments in the shapes of the state."""
    cdef int stage, count = arms.compartments
    cdef const reals* staged
    cdef reals time
    cdef Vector bar
    for stage in range(LAST):
        staged, time, bar = arms.state + stage * (8 * count + 2), broadcast(time_of(stage)), arms.bar
        arms.bar = bar_at(arms, arms.state[0] + time * staged[1])  # early, because it is slow to finish
        apply_forces(arms, count, stage, False, bar)
        take_shapes(arms, count, arms.bar, staged, time)
    apply_forces(arms, count, LAST, True, arms.bar)
    arms.bar = bar_at(arms, arms.state[0])
    take_shapes(arms, count, arms.bar, NULL, broadcast(0))


cdef inline void activate(Muscle* muscle, reals activation) noexcept nogil:
    activation = smaller(larger(activation, broadcast(0)), broadcast(1))
    muscle.stiffness = muscle.gain_per_length * (ACTIVE_STIFFNESS * activation + PASSIVE_STIFFNESS)


cdef void begin_step(ArmsInLanes arms) noexcept nogil:
    """Activates the muscles, and gives the bar and the compartments their shapes at the present state."""
    cdef int i
    for i in range(arms.compartments):
        activate(&arms.parts[i].dorsal, arms.action[2 + 3 * i])
        activate(&arms.parts[i].transverse, arms.action[3 + 3 * i])
        activate(&arms.parts[i].ventral, arms.action[4 + 3 * i])
    arms.bar = bar_at(arms, arms.state[0])
    take_shapes(arms, arms.compartments, arms.bar, NULL, broadcast(0))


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
    cdef Vector target = Vector(broadcast(arms.target_x), broadcast(arms.target_y))
    cdef Vector u0 = plus(pivot(arms), arms.bar), w0 = minus(pivot(arms), arms.bar), u1, w1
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
    cdef real target_x, target_y, pivot_x, radius
    cdef reals* state
    cdef reals* action
    cdef reals[STAGES] base_kick
    cdef Vector bar  # from the pivot to the upper end of the base

    def __cinit__(self, task):
        self.memory, self.lanes, self.compartments = Memory(), REAL_LANES, task.compartments
        self.state_size, self.action_size = 8 * self.compartments + 2, 3 * self.compartments + 2
        self.state = <reals*>self.memory.zeros(STAGES * self.state_size, sizeof(reals))
        self.action = <reals*>self.memory.zeros(self.action_size, sizeof(reals))
        self.target_x, self.target_y = task.target

        x, half_width, mass = task.reference_shape()
        self.pivot_x, self.radius = x[0], half_width[0]
        for stage in range(STAGES):
            self.base_kick[stage] = broadcast(time_of(stage) / (2 * mass[0] * half_width[0] * half_width[0]))
        self.parts = <Compartment*>self.memory.zeros(self.compartments, sizeof(Compartment))
        for i in range(self.compartments):
            length, taper, width = x[i + 1] - x[i], half_width[i + 1] - half_width[i], 2 * half_width[i + 1]
            side = np.sqrt(length * length + taper * taper)
            shape_muscle(&self.parts[i].dorsal, side, width * width / (2 * side))
            shape_muscle(&self.parts[i].transverse, width, width)
            self.parts[i].ventral = self.parts[i].dorsal
            self.parts[i].rest_area = broadcast(PRESSURE * length * (half_width[i] + half_width[i + 1]))
            self.parts[i].weight = broadcast(GRAVITY * mass[i + 1])
            for stage in range(STAGES):
                self.parts[i].kick[stage] = broadcast(time_of(stage) / mass[i + 1])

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
        begin_step(self)
        cdef reals winding, angle = self.state[0], distance = survey(self, &winding)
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
        begin_step(self)
        substep(self)
        later, staged = np.array([(<real*>&self.state[i])[0] for i in range(2 * self.state_size)]).reshape(2, -1)
        derivative = (staged - state) / time_of(0)  # which holds for the velocities
        derivative[0], derivative[2::4], derivative[3::4] = state[1], state[4::4], state[5::4]
        return derivative, later
