"""What the paper's four learners share: the order of a step, the visits to s and s', and the rates' decay.

Every number holds a value for each run of the team, and so do the visits and the feature vectors.
"""

from cpython.ref cimport PyObject

from ebrl.kernels.lanes cimport lowest_bit
from ebrl.kernels.numbers cimport RUNS, mask_of, set_lane
from ebrl.learners.heess.agents cimport LayeredAgent
from ebrl.learners.lane_team cimport continuing_runs, rewards_of, trade
from ebrl.policies.heess.layered cimport enter, no_visits
from ebrl.policies.heess.phi cimport new_phis
from ebrl.policies.heess.visits cimport read_choices


cdef class LayeredLearner(LaneTeam):
    def __init__(self, LayeredAgent agent not None):
        self.memory, self.model, self.draws_per_state = Memory(), agent.model, agent.draws_per_state
        if self.model.dense_states:  # each step passes over all their weights several times, which must stay in cache
            self.width = min(RUNS, 4)
        self.now = self.next = no_visits(self.model)

    cdef Phis make_phis(self, int terms) except *:
        return new_phis(self.memory, RUNS, self.model.weights.stride, terms)

    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil:
        self.arrive(turns, starting)
        self.move_on(turns, starting)
        return 0

    cdef int learn(self, const Turn* turns) except -1 nogil:
        cdef unsigned int continuing = continuing_runs(turns, self.runs)
        if continuing:
            self.arrive(turns, continuing)
        self.update(rewards_of(turns, self.runs), mask_of(continuing))
        self.move_on(turns, (1U << self.runs) - 1)
        return self.has_diverged

    cdef void update(self, number reward, mask continues) noexcept nogil:
        """The algorithm: learns from the step from `now` to `next`.

        Where the episode ended with the value 0, `continues` does not hold, and `next` is left from an earlier step.
        """
        with gil:
            raise NotImplementedError

    cdef void arrive(self, const Turn* turns, unsigned int arriving) noexcept nogil:
        """Makes these runs' observations `next`, and draws their actions under the present theta."""
        cdef Visits visits = no_visits(self.model)
        cdef PyObject* policy
        cdef int run
        while arriving:
            run, arriving = lowest_bit(arriving), arriving & (arriving - 1)
            policy = self.next.of[run].policy
            if self.model.scaler.adaptive:
                (<LayeredPolicy>policy).scaler.adapt(turns[run].observation)
            enter(<LayeredPolicy>policy, turns[run].observation, self.next.of[run], visits.sizes.state.ones)
            visits.of[visits.runs], visits.lane[visits.runs] = self.next.of[run], run
            visits.runs += 1
        self.draw(turns, &visits)

    cdef void draw(self, const Turn* turns, const Visits* visits) noexcept nogil:
        self.model.sample_at(visits, self.draws_per_state)

    cdef void move_on(self, const Turn* turns, unsigned int moving) noexcept nogil:
        """`next` becomes `now`, and its first draw is the action."""
        cdef int run
        while moving:
            run, moving = lowest_bit(moving), moving & (moving - 1)
            self.now.of[run], self.next.of[run] = self.next.of[run], self.now.of[run]
            read_choices(self.model.signals.group, self.model.signals.groups, self.now.of[run].units, turns[run].action)

    cdef number slowdown(self) noexcept nogil:
        """1 + t / tau. The paper tunes the rates' decay but does not give its form."""
        return 1 + self.steps / self.decay_steps

    cdef void end_step(self, number delta, number error) noexcept nogil:
        """`delta` is the step's TD error, and `error` the number in which a divergence shows first."""
        self.steps += 1
        self.note_error(delta, mask_of(~0U))
        self.note_divergence(error, mask_of(~0U))

    cdef void exchange(self, int run, bint taking) noexcept nogil:
        cdef PyObject* agent = self.agents[run]
        LaneTeam.exchange(self, run, taking)
        trade(&self.steps, run, &(<LayeredAgent>agent).steps, taking)
        if not taking:
            (<LayeredAgent>agent).now, (<LayeredAgent>agent).next = self.now.of[run], self.next.of[run]
            return
        self.now.runs = self.next.runs = self.runs
        self.now.lane[run] = self.next.lane[run] = run
        self.now.of[run], self.next.of[run] = (<LayeredAgent>agent).now, (<LayeredAgent>agent).next
        set_lane(self.beta0, run, (<LayeredAgent>agent).beta0)
        set_lane(self.decay_steps, run, (<LayeredAgent>agent).decay_steps)
