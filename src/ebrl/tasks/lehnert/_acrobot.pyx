"""Dynamics of the Acrobot (Sutton and Barto, 1998), one in each SIMD lane. A state is two angles and their rates."""

from libc.math cimport M_PI

from ebrl.kernels.numbers cimport RUNS, clip, is_nonzero, lane, runs_in, same, set_lane
from ebrl.kernels.reals cimport if_above, magnitude, reals, sine_and_cosine
from ebrl.tasks.in_lanes cimport LaneSimulator
from ebrl.tasks.simulator cimport Slot

cdef double DURATION = 0.2

cdef enum:
    VECTORS = 2  # each stage of a step waits for the one before, so another vector's stage runs meanwhile


cdef inline void derivative(const reals* state, reals torque, reals* rate) noexcept nogil:
    cdef reals w1 = state[2], w2 = state[3], sin1, cos1, sin2, cos2
    sine_and_cosine(state[0], &sin1, &cos1)
    sine_and_cosine(state[1], &sin2, &cos2)
    cdef reals inertia = 3.5 + cos2, coupling = 1.25 + 0.5 * cos2
    cdef reals outer = 4.9 * (sin1 * cos2 + cos1 * sin2)  # gravity's torque on the outer link
    cdef reals inner = 14.7 * sin1 + outer - (0.5 * w2 * w2 + w1 * w2) * sin2
    cdef reals ratio = coupling / inertia
    rate[0], rate[1] = w1, w2
    cdef reals net = torque + ratio * inner - 0.5 * w1 * w1 * sin2 - outer, effective = 1.25 - ratio * coupling
    rate[3] = net / effective
    rate[2] = -(ratio * rate[3] + inner / inertia)


cdef inline void derivative_ahead(
    const reals* state, const reals* slope, double time, reals torque, reals* rate
) noexcept nogil:
    cdef reals[4] ahead
    cdef int i
    for i in range(4):
        ahead[i] = state[i] + time * slope[i]
    derivative(ahead, torque, rate)


cdef inline void runge_kutta(reals[VECTORS][4] state, const reals* torque, int vectors) noexcept nogil:
    cdef reals[VECTORS][4] k1, k2, k3, k4
    cdef int v, i
    for v in range(vectors):
        derivative(state[v], torque[v], k1[v])
    for v in range(vectors):
        derivative_ahead(state[v], k1[v], DURATION / 2, torque[v], k2[v])
    for v in range(vectors):
        derivative_ahead(state[v], k2[v], DURATION / 2, torque[v], k3[v])
    for v in range(vectors):
        derivative_ahead(state[v], k3[v], DURATION, torque[v], k4[v])
        for i in range(4):
            state[v][i] += DURATION / 6 * (k1[v][i] + 2.0 * k2[v][i] + 2.0 * k3[v][i] + k4[v][i])


cdef inline reals tip_height(const reals* state) noexcept nogil:
    cdef reals sine, inner, outer
    sine_and_cosine(state[0], &sine, &inner)
    sine_and_cosine(state[0] + state[1], &sine, &outer)
    return -inner - outer


cdef inline reals wrapped(reals angle) noexcept nogil:
    cdef reals pi = same(M_PI), turn = same(2 * M_PI)
    while runs_in(is_nonzero(if_above(magnitude(angle), pi, turn))):
        angle = angle - if_above(angle, pi, turn) + if_above(-pi, angle, turn)
    return angle


cdef class AcrobotSimulator(LaneSimulator):
    def __init__(self, task, keys):
        super().__init__(task.interface(), 4, keys, task.step_limit, VECTORS * RUNS)

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = slot.state[1] = slot.state[2] = slot.state[3] = 0
        return 0

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        cdef reals[VECTORS][4] state
        cdef reals[VECTORS] torque, height
        cdef reals x = same(0)
        cdef int v, run, i, vectors = VECTORS if count > RUNS else 1
        cdef Slot* slot
        for v in range(vectors):
            for i in range(4):
                for run in range(RUNS):
                    set_lane(x, run, slots[v * RUNS + run].state[i])
                state[v][i] = x
            for run in range(RUNS):
                set_lane(x, run, slots[v * RUNS + run].action[0])
            torque[v] = x - 1
        runge_kutta(state, torque, vectors)
        for v in range(vectors):
            height[v] = tip_height(state[v])
            state[v][0], state[v][1] = wrapped(state[v][0]), wrapped(state[v][1])
            state[v][2], state[v][3] = clip(state[v][2], -4 * M_PI, 4 * M_PI), clip(state[v][3], -9 * M_PI, 9 * M_PI)
        for v in range(vectors):
            for run in range(min(RUNS, count - v * RUNS)):
                slot = slots[v * RUNS + run]
                for i in range(4):
                    slot.state[i] = lane(state[v][i], run)
                slot.terminated = lane(height[v], run) > 1
                slot.reward = slot.terminated - 1
