"""Lets a linear learner learn from transitions that it did not make: all of a finite task's, or a logged one."""

from ebrl.kernels.memory cimport Memory, from_array
from ebrl.kernels.signals cimport Observation
from ebrl.learners.lehnert.behaviour cimport behave
from ebrl.learners.lehnert.linear_learner cimport LinearLearner


def mean_update(LinearLearner learner not None, transitions, rewards, state_weights):
    """One simultaneous update by the mean increment under d(s) b(a|s) p(s'|s, a), on a Discrete task."""
    cdef int s, s_next, i, states = learner.signals.inputs, actions = learner.actions, size = learner.model.basis.size
    cdef Py_ssize_t entry, entries = <Py_ssize_t>states * actions * states
    cdef double one = 1, weight
    cdef Memory memory = Memory()
    cdef double* p = memory.doubles(entries)
    cdef double* r = memory.doubles(entries)
    cdef double* d = memory.doubles(states)
    cdef double* theta_step = memory.doubles(size)
    cdef double* w_step = memory.doubles(size)
    cdef Observation state = Observation(1, &s, &one, NULL, NULL)
    cdef Observation next_state = Observation(1, &s_next, &one, NULL, NULL)
    from_array(transitions, p, entries, "d")
    from_array(rewards, r, entries, "d")
    from_array(state_weights, d, states, "d")
    for s in range(states):
        learner.look_at(&state)
        behave(&learner.behaviour, &learner.now.psi, learner.now.q, actions, learner.b)
        for s_next in range(states):
            learner.look_ahead_to(&next_state)  # with no `commit`, SARSA's update is averaged over its next action
            for i in range(actions):
                learner.taken, entry = i, (<Py_ssize_t>s * actions + i) * states + s_next
                weight = d[s] * learner.b[i] * p[entry]
                if weight != 0:  # where b has underflowed, rho would be 0 / 0
                    learner.update(r[entry], True, weight, theta_step, w_step)
    for i in range(size):
        learner.model.weights[i] += theta_step[i]
        learner.w[i] += w_step[i]


def replay(LinearLearner learner not None, state, int action, double reward, next_state):
    """Learns from one transition, as if the behaviour policy had chosen its (joint) action."""
    if not 0 <= action < learner.actions:
        raise ValueError(f"there is no action {action}")
    learner.begin(state)
    learner.taken = action
    learner.step(reward, next_state)
