"""Dynamics of the Acrobot (Sutton and Barto, 1998), one in each SIMD lane. A state is two angles and their rates."""

from libc.math cimport M_PI

from ebrl.kernels.reals cimport REAL_LANES, real, reals, sine_and_cosine
from ebrl.tasks.in_lanes cimport LaneSimulator
from ebrl.tasks.simulator cimport Slot

cdef double DURATION = 0.2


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


cdef inline void runge_kutta(reals* state, reals torque) noexcept nogil:
    cdef reals[4] k1, k2, k3, k4
    cdef int i
    derivative(state, torque, k1)
    derivative_ahead(state, k1, DURATION / 2, torque, k2)
    derivative_ahead(state, k2, DURATION / 2, torque, k3)
    derivative_ahead(state, k3, DURATION, torque, k4)
    for i in range(4):
        state[i] += DURATION / 6 * (k1[i] + 2.0 * k2[i] + 2.0 * k3[i] + k4[i])


cdef inline reals tip_height(const reals* state) noexcept nogil:
    cdef reals sine, inner, outer
    sine_and_cosine(state[0], &sine, &inner)
    sine_and_cosine(state[0] + state[1], &sine, &outer)
    return -inner - outer


cdef inline double wrapped(double angle) noexcept nogil:
    while angle > M_PI:
        angle -= 2 * M_PI
    while angle < -M_PI:
        angle += 2 * M_PI
    return angle


cdef class AcrobotSimulator(LaneSimulator):
    def __init__(self, task, keys):
        super().__init__(task.interface(), 4, keys, task.step_limit, REAL_LANES)

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = slot.state[1] = slot.state[2] = slot.state[3] = 0
        return 0

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        cdef real[4][REAL_LANES] state
        cdef real[REAL_LANES] torque, height
        cdef int lane, i
        cdef Slot* slot
        for lane in range(REAL_LANES):
            torque[lane] = slots[lane].action[0] - 1
            for i in range(4):
                state[i][lane] = slots[lane].state[i]
        runge_kutta(<reals*>state, (<reals*>torque)[0])
        (<reals*>height)[0] = tip_height(<reals*>state)
        for lane in range(count):
            slot = slots[lane]
            slot.state[0], slot.state[1] = wrapped(state[0][lane]), wrapped(state[1][lane])
            slot.state[2] = min(max(state[2][lane], -4 * M_PI), 4 * M_PI)
            slot.state[3] = min(max(state[3][lane], -9 * M_PI), 9 * M_PI)
            slot.terminated = height[lane] > 1
            slot.reward = 0 if slot.terminated else -1
