"""Dynamics of the Acrobot (Sutton and Barto, 1998), one in each SIMD lane. A state is two angles and their rates."""

from libc.math cimport M_PI

from ebrl.kernels.numbers cimport RUNS, clip, is_nonzero, lane, runs_in, same, set_lane
from ebrl.kernels.reals cimport if_above, magnitude, reals, sine_and_cosine
from ebrl.tasks.in_lanes cimport LaneSimulator
from ebrl.tasks.simulator cimport Slot

cdef double DURATION = 0.2

cdef enum:
    VECTORS = 2  # each stage of a step waits for the one before, so another vector's stage runs meanwhile


cdef struct Pose:
    # What the derivative needs to know of the two angles.
    reals sin2, inertia, ratio, effective
    reals outer, both  # gravity's torque on the outer link, and on both


cdef inline Pose pose_at(reals angle1, reals angle2) noexcept nogil:
    cdef reals sin1, cos1, sin2, cos2
    sine_and_cosine(angle1, &sin1, &cos1)
    sine_and_cosine(angle2, &sin2, &cos2)
    cdef reals inertia = 3.5 + cos2, coupling = 1.25 + 0.5 * cos2, ratio = coupling / inertia
    cdef reals outer = 4.9 * (sin1 * cos2 + cos1 * sin2)
    return Pose(sin2, inertia, ratio, 1.25 - ratio * coupling, outer, 14.7 * sin1 + outer)


cdef inline Pose pose_ahead(const reals* state, const reals* slope, double time) noexcept nogil:
    return pose_at(state[0] + time * slope[0], state[1] + time * slope[1])


cdef inline void accelerate(const Pose* pose, reals torque, reals* rate) noexcept nogil:
    """Completes a derivative that has only the angles' rates."""
    cdef reals w1 = rate[0], w2 = rate[1]
    cdef reals inner = pose.both - (0.5 * w2 * w2 + w1 * w2) * pose.sin2
    cdef reals net = torque + pose.ratio * inner - 0.5 * w1 * w1 * pose.sin2 - pose.outer
    rate[3] = net / pose.effective
    rate[2] = -(pose.ratio * rate[3] + inner / pose.inertia)


cdef inline void runge_kutta(reals[VECTORS][4] state, const reals* torque, int vectors) noexcept nogil:
    """A stage's angles depend only on the rates before it, so its pose is computed one stage early."""
    cdef reals[VECTORS][4][4] k
    cdef Pose[VECTORS][4] pose
    cdef int v, i, stage
    cdef double time
    for v in range(vectors):
        pose[v][0], k[v][0][0], k[v][0][1] = pose_at(state[v][0], state[v][1]), state[v][2], state[v][3]
    for stage in range(3):
        time = DURATION if stage == 2 else DURATION / 2
        for v in range(vectors):
            pose[v][stage + 1] = pose_ahead(state[v], k[v][stage], time)
        for v in range(vectors):
            accelerate(&pose[v][stage], torque[v], k[v][stage])
            for i in range(2):
                k[v][stage + 1][i] = state[v][2 + i] + time * k[v][stage][2 + i]
    for v in range(vectors):
        accelerate(&pose[v][3], torque[v], k[v][3])
        for i in range(4):
            state[v][i] += DURATION / 6 * (k[v][0][i] + 2.0 * k[v][1][i] + 2.0 * k[v][2][i] + k[v][3][i])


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
