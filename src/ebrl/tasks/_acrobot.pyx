"""Dynamics of the Acrobot (Sutton and Barto, 1998). The state is two angles and their velocities."""

from libc.math cimport M_PI, cos, sin

from ebrl.tasks.simulator cimport Simulator, Slot

cdef double DURATION = 0.2


cdef inline void derivative(const double* state, double torque, double* rate) noexcept nogil:
    cdef double w1 = state[2], w2 = state[3]
    cdef double sin1 = sin(state[0]), cos1 = cos(state[0]), sin2 = sin(state[1]), cos2 = cos(state[1])
    cdef double inertia = 3.5 + cos2, coupling = 1.25 + 0.5 * cos2
    cdef double outer = 4.9 * (sin1 * cos2 + cos1 * sin2)  # gravity's torque on the outer link
    cdef double inner = 14.7 * sin1 + outer - (0.5 * w2 * w2 + w1 * w2) * sin2
    cdef double ratio = coupling / inertia
    rate[0], rate[1] = w1, w2
    rate[3] = (torque + ratio * inner - 0.5 * w1 * w1 * sin2 - outer) / (1.25 - ratio * coupling)
    rate[2] = -(coupling * rate[3] + inner) / inertia


cdef inline void derivative_ahead(
    const double* state, const double* slope, double time, double torque, double* rate
) noexcept nogil:
    cdef double[4] ahead
    cdef int i
    for i in range(4):
        ahead[i] = state[i] + time * slope[i]
    derivative(ahead, torque, rate)


cdef inline double wrapped(double angle) noexcept nogil:
    while angle > M_PI:
        angle -= 2 * M_PI
    while angle < -M_PI:
        angle += 2 * M_PI
    return angle


cdef class AcrobotSimulator(Simulator):
    def __init__(self, task, keys):
        super().__init__(task.interface(), 4, keys, task.step_limit)

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = slot.state[1] = slot.state[2] = slot.state[3] = 0
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef double* state = slot.state
        cdef double torque = slot.action[0] - 1
        cdef double[4] k1, k2, k3, k4  # one classical Runge-Kutta step
        cdef int i
        derivative(state, torque, k1)
        derivative_ahead(state, k1, DURATION / 2, torque, k2)
        derivative_ahead(state, k2, DURATION / 2, torque, k3)
        derivative_ahead(state, k3, DURATION, torque, k4)
        for i in range(4):
            state[i] += DURATION / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i])
        state[0], state[1] = wrapped(state[0]), wrapped(state[1])
        state[2] = min(max(state[2], -4 * M_PI), 4 * M_PI)
        state[3] = min(max(state[3], -9 * M_PI), 9 * M_PI)
        slot.terminated = -cos(state[0]) - cos(state[0] + state[1]) > 1
        slot.reward = 0 if slot.terminated else -1
        return 0
