"""Lets linear learners learn from transitions that they did not make: all of a finite task's, or a logged one."""

from cpython.ref cimport PyObject
from libc.string cimport memset

from ebrl.kernels.memory cimport Memory, from_array
from ebrl.kernels.numbers cimport RUNS, lane, same
from ebrl.kernels.signals cimport Observation
from ebrl.learners.lehnert.linear_agent cimport LinearAgent
from ebrl.learners.lehnert.linear_learner cimport LinearLearner, Look
from ebrl.policies.lehnert.linear cimport locate


cdef struct FiniteTask:
    int states
    double* transitions  # [state, action, next state]
    double* rewards  # the same
    double* state_weights


cdef void put_in_state(LinearLearner team, int state, Look* look) noexcept nogil:
    cdef double one = 1
    cdef Observation observation = Observation(1, &state, &one, NULL, NULL)
    cdef int run
    for run in range(team.runs):
        locate((<LinearAgent>team.agents[run]).model, &observation, look.place[run])


cdef void sum_updates(LinearLearner team, const FiniteTask* task) noexcept nogil:
    """Sums the updates of all transitions, weighted by d(s) b(a|s) p(s'|s, a)."""
    cdef int state, next_state, action
    cdef Py_ssize_t entry
    for state in range(task.states):
        put_in_state(team, state, &team.now)
        team.weigh_now()
        for next_state in range(task.states):
            put_in_state(team, next_state, &team.next)
            team.weigh_next()  # with no `commit`, SARSA's update is averaged over its next action
            for action in range(team.actions):
                entry = (<Py_ssize_t>state * team.actions + action) * task.states + next_state
                if task.transitions[entry] != 0:
                    team.taken, team.chance = same(action), team.b[action]
                    team.update(
                        same(task.rewards[entry]), task.state_weights[state] * team.chance * task.transitions[entry]
                    )


cdef void step_by_mean(LinearLearner team, const FiniteTask* task, double* sums, int size) noexcept nogil:
    cdef int run, i
    memset(sums, 0, 2 * RUNS * size * sizeof(double))
    for run in range(team.runs):
        team.theta_out[run], team.w_out[run] = sums + 2 * run * size, sums + (2 * run + 1) * size
    sum_updates(team, task)
    for run in range(team.runs):
        for i in range(size):
            team.run[run].theta[i] += team.theta_out[run][i]
            team.run[run].w[i] += team.w_out[run][i]


def mean_updates(list agents, transitions, rewards, state_weights, long long steps):
    """Makes steps by the mean update on a Discrete task, with each agent until it diverges."""
    cdef LinearAgent first = agents[0]
    cdef LinearLearner team = first.algorithm(first)
    cdef Memory memory = Memory()
    cdef int states = first.signals.inputs, size = first.model.basis.size, runs
    cdef Py_ssize_t entries = <Py_ssize_t>states * team.actions * states
    cdef FiniteTask task = FiniteTask(states, memory.doubles(entries), memory.doubles(entries), memory.doubles(states))
    cdef double* sums = memory.doubles(2 * RUNS * size)
    cdef PyObject* healthy[RUNS]
    cdef long long left
    from_array(transitions, task.transitions, entries, "d")
    from_array(rewards, task.rewards, entries, "d")
    from_array(state_weights, task.state_weights, states, "d")
    for start in range(0, len(agents), team.width):
        left = steps
        while left and (members := [each for each in agents[start:start + team.width] if not each.diverged]):
            for runs, member in enumerate(members, start=1):
                healthy[runs - 1] = <PyObject*><LinearAgent?>member
            team.take(healthy, runs)
            while left and not team.has_diverged:
                step_by_mean(team, &task, sums, size)
                left -= 1
            team.release()


def replay(LinearAgent agent not None, state, int action, double reward, next_state):
    """Learns from one transition, as if the behaviour policy had chosen its (joint) action."""
    if not 0 <= action < agent.model.basis.actions:
        raise ValueError(f"there is no action {action}")
    agent.begin(state)
    agent.run.taken, agent.run.chance = action, lane((<LinearLearner>agent.alone).b[action], 0)
    agent.step(reward, next_state)
