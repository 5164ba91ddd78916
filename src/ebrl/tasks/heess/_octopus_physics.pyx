"""The octopus arm's physics, one arm in each SIMD lane. docs/tasks.md gives the equations.

They are those of the RL-Library's Java simulator (McGill RL Competition Team), which the paper used.
This file is compiled twice: as it is in double precision, and through _octopus_physics_single.pyx in single.
"""

from libc.math cimport M_PI, fabs, remainder

import numpy as np

from ebrl.kernels.lanes cimport finish_writing
from ebrl.kernels.memory cimport Memory, from_array, to_array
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
)
from ebrl.tasks.heess._octopus cimport Arms
from ebrl.tasks.heess.plane cimport (
    Vector,
    cross,
    crossing,
    dot,
    length_of,
    minus,
    plus,
    squared_distance,
    times,
    turned_right,
)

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
    """
    const double SUBSTEP
    const real ACTIVE_STIFFNESS, PASSIVE_STIFFNESS, SLACK_LENGTH, PRESSURE, DRAG_ALONG, GRAVITY
    const real SURFACE, TORQUE

cdef enum:
    SUBSTEPS = 25
    STAGES = 4
    LAST = STAGES - 1
    MOST_COMPARTMENTS = 10


cdef struct Coordinate:
    reals value
    reals[STAGES] rate  # the first is the state's


cdef struct Node:
    Coordinate x, y
    reals weight  # where it is


cdef struct Muscle:
    Vector edge  # from its first end to its second
    reals length
    reals stiffness  # under the present action
    reals slack, gain, gain_per_length


cdef struct Compartment:
    # Its corners are u0, u1 (upper) and w1, w0 (lower). The base or the compartment before has u0 and w0.
    Node u1, w1
    Muscle dorsal, transverse, ventral
    Vector rising, falling  # the diagonals from w0 to u1 and from u0 to w1
    reals pressure
    reals inverse  # of the product of the muscles' lengths, so that one division serves three
    reals weight  # of a node in the air
    reals rest_area  # times PRESSURE
    reals[STAGES] kick  # the velocity that a unit force on u1 or w1 adds at each stage


cdef struct Arm:
    # All in one piece, so that the compiler can tell which accesses are independent.
    Coordinate angle
    Vector bar  # from the pivot to the upper end of the base
    Vector pivot
    reals radius, drive  # the latter is the action's torque
    reals[STAGES] time, kick
    Compartment[MOST_COMPARTMENTS] parts


cdef struct Pair:
    # Of the positions or velocities of an upper and a lower node, or of the forces on them.
    Vector upper, lower


cdef inline Pair pair(Vector upper, Vector lower) noexcept nogil:
    """For `Pair(upper, lower)`, Cython would write code that turns vectors into Python's floats."""
    cdef Pair both
    both.upper, both.lower = upper, lower
    return both


cdef inline void stretch(Muscle* muscle, Vector edge) noexcept nogil:
    muscle.edge, muscle.length = edge, length_of(edge)


cdef inline reals tension(const Muscle* muscle, reals lengthening) noexcept nogil:
    return muscle.stiffness * larger(muscle.length - muscle.slack, broadcast(0)) + muscle.gain * lengthening


cdef inline reals pressure(reals twice_area, reals rest_area) noexcept nogil:
    cdef reals size = magnitude(twice_area), z = broadcast(PRESSURE / 2) * size - rest_area
    return if_above(size, broadcast(0), times_sign(times_sign(root(magnitude(z)), z), twice_area))


cdef inline Vector side_forces(
    const Muscle* muscle, reals inverse_length, Vector first, Vector second, Vector* on_first
) noexcept nogil:
    """Takes the velocities of a side muscle's ends. Returns the force on the second, which includes its drag."""
    cdef Vector unit = times(inverse_length, muscle.edge)
    cdef reals along = dot(second, unit), across = cross(second, unit), pull = tension(muscle, along - dot(first, unit))
    on_first[0] = times(pull, unit)
    along = -DRAG_ALONG * along * magnitude(along) - pull
    across = across * magnitude(across)
    return Vector(along * unit.x - across * unit.y, along * unit.y + across * unit.x)


cdef inline Pair add_forces(const Compartment* part, Pair v0, Pair v1, Pair* on_0) noexcept nogil:
    """Adds the compartment's forces on u0 and w0, and returns those on u1 and w1, given their velocities.

    Pressure pushes a corner at right angles to the diagonal that it faces.
    """
    cdef reals top = part.dorsal.length, bottom = part.ventral.length, per_sides = part.inverse * part.transverse.length
    cdef Vector across = times(part.inverse * (top * bottom), part.transverse.edge), dorsal, ventral
    cdef Vector pull = times(tension(&part.transverse, dot(minus(v1.lower, v1.upper), across)), across)
    cdef Vector on_u1 = side_forces(&part.dorsal, per_sides * bottom, v0.upper, v1.upper, &dorsal)
    cdef Vector on_w1 = side_forces(&part.ventral, per_sides * top, v0.lower, v1.lower, &ventral)
    cdef Vector rising = turned_right(times(part.pressure, part.rising))
    cdef Vector falling = turned_right(times(part.pressure, part.falling))
    on_0[0] = pair(plus(plus(on_0.upper, rising), dorsal), plus(minus(on_0.lower, falling), ventral))
    return pair(plus(plus(on_u1, falling), pull), minus(minus(on_w1, rising), pull))


cdef inline void take_shape(Compartment* part, Pair at_0, Pair at_1) noexcept nogil:
    """Computes all that the forces need to know of the corners' positions."""
    stretch(&part.dorsal, minus(at_1.upper, at_0.upper))
    stretch(&part.transverse, minus(at_1.lower, at_1.upper))
    stretch(&part.ventral, minus(at_1.lower, at_0.lower))
    part.rising, part.falling = minus(at_1.upper, at_0.lower), minus(at_1.lower, at_0.upper)
    part.pressure = pressure(cross(part.falling, part.rising), part.rest_area)
    part.inverse = broadcast(1) / (part.dorsal.length * part.ventral.length * part.transverse.length)


cdef inline void take_weights(Compartment* part, Pair at_1) noexcept nogil:
    """Under water, buoyancy cancels weight."""
    part.u1.weight = if_at_least(at_1.upper.y, broadcast(SURFACE), part.weight)
    part.w1.weight = if_at_least(at_1.lower.y, broadcast(SURFACE), part.weight)


cdef inline void turn_base(Arm* arm, reals angle) noexcept nogil:
    cdef Vector direction
    sine_and_cosine(angle, &direction.y, &direction.x)
    arm.bar = times(arm.radius, direction)


cdef inline Pair base_ends(const Arm* arm) noexcept nogil:
    return pair(plus(arm.pivot, arm.bar), minus(arm.pivot, arm.bar))


cdef inline Pair positions(const Compartment* part) noexcept nogil:
    return pair(Vector(part.u1.x.value, part.u1.y.value), Vector(part.w1.x.value, part.w1.y.value))


cdef inline Vector velocity(const Node* node, int stage) noexcept nogil:
    return Vector(node.x.rate[stage], node.y.rate[stage])


# The classical Runge-Kutta step, of length h, for x' = v and v' = a. With v0 = v, and a0 to a3 taken at (x, v0) to
# (x3, v3), its stages are
#     x1 = x + h/2 v0      x2 = x + h/2 v1      x3 = x + h v2
#     v1 = v + h/2 a0      v2 = v + h/2 a1      v3 = v + h a2
# The new v is v + h/6 (a0 + 2 a1 + 2 a2 + a3), in which v1 to v3 can stand for a0 to a2. So only velocities are kept.

cdef inline double time_of(int stage) noexcept nogil:
    """What the stage's slope is multiplied by."""
    return SUBSTEP / 6 if stage == LAST else SUBSTEP if stage == 2 else SUBSTEP / 2


cdef inline reals move(Coordinate* x, int stage, bint is_last, reals time) noexcept nogil:
    """Returns its value at the next stage. After the last stage, that is the state's."""
    if not is_last:
        return x.value + time * x.rate[stage]
    cdef reals middle = x.rate[1] + x.rate[2]
    x.value += time * ((x.rate[0] + x.rate[3]) + (middle + middle))
    return x.value


cdef inline void accelerate(Coordinate* x, int stage, bint is_last, reals kick) noexcept nogil:
    """Sets its rate at the next stage. `kick` is its acceleration times the stage's time."""
    if is_last:
        x.rate[0] = broadcast(1.0 / 3) * ((x.rate[1] - x.rate[0]) + (x.rate[2] + x.rate[2]) + x.rate[3]) + kick
    else:
        x.rate[stage + 1] = x.rate[0] + kick


cdef inline Pair reshape(Compartment* part, int stage, bint is_last, reals time, Pair at_0) noexcept nogil:
    """Takes u1 and w1 to their positions at the next stage, and returns those."""
    cdef Vector u1 = Vector(move(&part.u1.x, stage, is_last, time), move(&part.u1.y, stage, is_last, time))
    cdef Vector w1 = Vector(move(&part.w1.x, stage, is_last, time), move(&part.w1.y, stage, is_last, time))
    take_shape(part, at_0, pair(u1, w1))
    return pair(u1, w1)


cdef inline void push(Compartment* part, int stage, bint is_last, Pair on_1, Pair at_1) noexcept nogil:
    """Gives u1 and w1 their velocities at the next stage, and their weights there."""
    cdef reals kick = part.kick[stage]
    accelerate(&part.u1.x, stage, is_last, kick * on_1.upper.x)
    accelerate(&part.u1.y, stage, is_last, kick * (on_1.upper.y - part.u1.weight))
    accelerate(&part.w1.x, stage, is_last, kick * on_1.lower.x)
    accelerate(&part.w1.y, stage, is_last, kick * (on_1.lower.y - part.w1.weight))
    take_weights(part, at_1)


cdef inline void take_stage(Arm* arm, int count, int stage, bint is_last) noexcept nogil:
    """The next shapes do not depend on these forces, so one loop takes their slow roots while it sums the forces."""
    cdef reals spin = arm.angle.rate[stage], time = arm.time[stage], torque
    cdef Vector bar = arm.bar, zero = Vector(broadcast(0), broadcast(0))
    cdef Pair v0 = pair(times(-spin, turned_right(bar)), times(spin, turned_right(bar))), v1
    cdef Pair on_0 = pair(zero, zero), on_1
    cdef int i
    turn_base(arm, move(&arm.angle, stage, is_last, time))
    cdef Pair at = base_ends(arm)
    for i in range(count):
        v1 = pair(velocity(&arm.parts[i].u1, stage), velocity(&arm.parts[i].w1, stage))
        on_1 = add_forces(&arm.parts[i], v0, v1, &on_0)
        if i == 0:  # the base never reaches the surface, so it has no weight
            torque = arm.drive + cross(bar, minus(on_0.upper, on_0.lower))
            accelerate(&arm.angle, stage, is_last, arm.kick[stage] * torque)
        else:
            push(&arm.parts[i - 1], stage, is_last, on_0, at)
        at = reshape(&arm.parts[i], stage, is_last, time, at)
        v0, on_0 = v1, on_1
        finish_writing(arm)
    push(&arm.parts[count - 1], stage, is_last, on_0, at)


cdef inline void take_stages(Arm* arm, int count) noexcept nogil:
    cdef int stage
    for stage in range(LAST):
        take_stage(arm, count, stage, False)
    take_stage(arm, count, LAST, True)


cdef void substep(Arm* arm, int count) noexcept nogil:
    """Begins and ends with the bar and the compartments in the shapes of the state."""
    if count == 4:  # the paper's, as a constant with which the compiler unrolls the loop
        take_stages(arm, 4)
    else:
        take_stages(arm, count)


cdef inline void activate(Muscle* muscle, reals activation) noexcept nogil:
    activation = smaller(larger(activation, broadcast(0)), broadcast(1))
    muscle.stiffness = muscle.gain_per_length * (ACTIVE_STIFFNESS * activation + PASSIVE_STIFFNESS)


cdef void begin_step(Arm* arm, int count, const reals* action) noexcept nogil:
    """Activates the muscles, and gives the bar and the compartments their shapes at the present state."""
    cdef int i
    arm.drive = TORQUE * (action[0] - action[1])
    turn_base(arm, arm.angle.value)
    cdef Pair at = base_ends(arm)
    for i in range(count):
        activate(&arm.parts[i].dorsal, action[2 + 3 * i])
        activate(&arm.parts[i].transverse, action[3 + 3 * i])
        activate(&arm.parts[i].ventral, action[4 + 3 * i])
        take_shape(&arm.parts[i], at, positions(&arm.parts[i]))
        at = positions(&arm.parts[i])
        take_weights(&arm.parts[i], at)


cdef reals survey(const Arm* arm, int count, Vector target, reals* winding) noexcept nogil:
    """Gives the target's distance from the arm's outline, and finds how often compartments wind about it."""
    cdef int i
    cdef Vector u0 = base_ends(arm).upper, w0 = base_ends(arm).lower, u1, w1
    cdef reals least = squared_distance(target, u0, w0)
    winding[0] = broadcast(0)
    for i in range(count):
        u1, w1 = positions(&arm.parts[i]).upper, positions(&arm.parts[i]).lower
        least = smaller(least, smaller(squared_distance(target, u0, u1), squared_distance(target, w0, w1)))
        winding[0] += magnitude(
            crossing(target, u0, u1) + crossing(target, u1, w1) + crossing(target, w1, w0) + crossing(target, w0, u0)
        )
        u0, w0 = u1, w1
    return root(smaller(least, squared_distance(target, u0, w0)))


cdef void shape_muscle(Muscle* muscle, double length, double gain) noexcept:
    muscle.slack, muscle.gain = broadcast(SLACK_LENGTH * length), broadcast(gain)
    muscle.gain_per_length = broadcast(gain / length)


cdef inline void load_coordinate(Coordinate* x, int lane, double value, double rate) noexcept nogil:
    (<real*>&x.value)[lane], (<real*>x.rate)[lane] = value, rate


cdef inline void load_node(Node* node, int lane, const double* state) noexcept nogil:
    load_coordinate(&node.x, lane, state[0], state[2])
    load_coordinate(&node.y, lane, state[1], state[3])


cdef inline void store_node(const Node* node, int lane, int stage, double* state) noexcept nogil:
    state[0], state[2] = (<real*>&node.x.value)[lane], (<real*>&node.x.rate[stage])[lane]
    state[1], state[3] = (<real*>&node.y.value)[lane], (<real*>&node.y.rate[stage])[lane]


cdef inline void store_arm(const Arm* arm, int count, int lane, int stage, double* state) noexcept nogil:
    """With the velocities of that stage."""
    cdef int i
    state[0], state[1] = (<real*>&arm.angle.value)[lane], (<real*>&arm.angle.rate[stage])[lane]
    for i in range(count):
        store_node(&arm.parts[i].u1, lane, stage, state + 2 + 4 * i)
        store_node(&arm.parts[i].w1, lane, stage, state + 2 + 4 * (count + i))


@cython.final
cdef class ArmsInLanes(Arms):
    cdef Memory memory
    cdef int compartments
    cdef Arm* arm
    cdef Vector target
    cdef reals* action

    def __cinit__(self, task):
        self.memory, self.lanes, self.compartments = Memory(), REAL_LANES, task.compartments
        if self.compartments > MOST_COMPARTMENTS:
            raise ValueError(f"an arm has at most {MOST_COMPARTMENTS} compartments")
        self.state_size, self.action_size = 8 * self.compartments + 2, 3 * self.compartments + 2
        self.arm = <Arm*>self.memory.zeros(1, sizeof(Arm))
        self.action = <reals*>self.memory.zeros(self.action_size, sizeof(reals))
        self.target = Vector(broadcast(task.target[0]), broadcast(task.target[1]))
        self.build(task.reference_shape())

    cdef int build(self, tuple shape) except -1:
        cdef Compartment* part
        x, half_width, mass = shape
        self.arm.pivot.x, self.arm.radius = broadcast(x[0]), broadcast(half_width[0])
        for stage in range(STAGES):
            self.arm.time[stage] = broadcast(time_of(stage))
            self.arm.kick[stage] = broadcast(time_of(stage) / (2 * mass[0] * half_width[0] * half_width[0]))
        for i in range(self.compartments):
            part = &self.arm.parts[i]
            length, taper, width = x[i + 1] - x[i], half_width[i + 1] - half_width[i], 2 * half_width[i + 1]
            side = np.sqrt(length * length + taper * taper)
            shape_muscle(&part.dorsal, side, width * width / (2 * side))
            shape_muscle(&part.transverse, width, width)
            part.ventral = part.dorsal
            part.rest_area = broadcast(PRESSURE * length * (half_width[i] + half_width[i + 1]))
            part.weight = broadcast(GRAVITY * mass[i + 1])
            for stage in range(STAGES):
                part.kick[stage] = broadcast(time_of(stage) / mass[i + 1])
        return 0

    cdef void load(self, int lane, const double* state, const int* action) noexcept nogil:
        """A state is the base's angle and its rate, then the position and velocity of each upper and lower node."""
        cdef int i, count = self.compartments
        cdef Arm* arm = self.arm
        load_coordinate(&arm.angle, lane, state[0], state[1])
        if fabs(state[0]) > M_PI:  # as in the original, the angle is wrapped before a step, not after
            load_coordinate(&arm.angle, lane, remainder(state[0], 2 * M_PI), state[1])
        for i in range(count):
            load_node(&arm.parts[i].u1, lane, state + 2 + 4 * i)
            load_node(&arm.parts[i].w1, lane, state + 2 + 4 * (count + i))
        for i in range(self.action_size):
            (<real*>&self.action[i])[lane] = action[i]

    cdef void store(self, int lane, double* state) noexcept nogil:
        store_arm(self.arm, self.compartments, lane, 0, state)

    cdef void step(self) noexcept nogil:
        cdef int lane, _substep, count = self.compartments
        begin_step(self.arm, count, self.action)
        cdef reals winding, angle = self.arm.angle.value, distance = survey(self.arm, count, self.target, &winding)
        for _substep in range(SUBSTEPS):
            substep(self.arm, count)
        cdef reals approach = distance - survey(self.arm, count, self.target, &winding)
        cdef reals turn = self.arm.angle.value - angle
        for lane in range(REAL_LANES):
            self.approach[lane], self.turn[lane] = (<real*>&approach)[lane], (<real*>&turn)[lane]
            self.is_hit[lane] = (<real*>&winding)[lane] > 0

    def probe(self, state, action):
        """The derivative at one state, and the state one substep later."""
        cdef Memory memory = Memory()
        cdef double* numbers = memory.doubles(self.state_size)
        from_array(state, numbers, self.state_size, "d")
        self.load(0, numbers, memory.ints(self.action_size))
        load_coordinate(&self.arm.angle, 0, state[0], state[1])  # a substep does not wrap it
        for i in range(self.action_size):
            self.action[i] = broadcast(action[i])
        begin_step(self.arm, self.compartments, self.action)
        substep(self.arm, self.compartments)
        self.store(0, numbers)
        later = to_array(numbers, self.state_size, "d")
        store_arm(self.arm, self.compartments, 0, 1, numbers)
        staged = to_array(numbers, self.state_size, "d")
        derivative = (staged - state) / time_of(0)  # which holds for the velocities
        derivative[0], derivative[2::4], derivative[3::4] = state[1], state[4::4], state[5::4]
        return derivative, later
