"""The equations that the three natural actor-critics share (Heess et al., sections 2 and 3).

Whatever we add to them is in extensions.pyx, and enters only through the loops over `extended_runs`.
"""

from ebrl.kernels.numbers cimport lane, only, power, set_lane
from ebrl.learners.heess.actor cimport add_to_w, follow_w
from ebrl.learners.heess.agents cimport ActorCriticAgent
from ebrl.learners.heess.extensions cimport Extensions
from ebrl.learners.lane_team cimport trade
from ebrl.learners.team cimport Turn
from ebrl.policies.heess.phi cimport add, dot


cdef class ActorCritic(LayeredLearner):
    cdef number critic_rate(self, const Phis* features) noexcept nogil:
        """alpha_t. Decaying more slowly than beta_t keeps the critic the faster of the two time scales."""
        cdef number alpha = self.alpha0 * power(self.slowdown(), -2.0 / 3)
        cdef double rate
        cdef int run
        for run in range(self.extended_runs):
            rate = (<Extensions>self.ours[run]).critic_rate(lane(alpha, run), &features.of[run], lane(self.steps, run))
            set_lane(alpha, run, rate)
        return alpha

    cdef void update_average_reward(self, number reward, number zeta) noexcept nogil:
        """The first line of eq. 18."""
        if self.tracks_average:
            self.average_reward = (1 - zeta) * self.average_reward + zeta * reward

    cdef number td_error(self, number reward, number value, number next_value) noexcept nogil:
        """The second line of eq. 18. In the replication, gamma is 1."""
        return reward - self.average_reward + self.gamma * next_value - value

    cdef number update_state_value(
        self, number reward, number alpha, const Phis* f, const Phis* f_next, mask continues
    ) noexcept nogil:
        """Eq. 18 with zeta = alpha, for the state value f(s)'v. Returns delta."""
        self.update_average_reward(reward, alpha)
        cdef number delta = self.td_error(reward, dot(self.v, f), only(continues, dot(self.v, f_next)))
        add(self.v, alpha * delta, f)
        return delta

    cdef void update_w(self, number step, const Phis* direction) noexcept nogil:
        """w += step direction"""
        cdef int run
        for run in range(self.extended_runs):
            (<Extensions>self.ours[run]).forget(lane(self.beta0, run), lane(self.slowdown(), run))
        add_to_w(&self.actors, step, direction)

    cdef void update_theta(self) noexcept nogil:
        """Eq. 16."""
        follow_w(&self.actors, self.beta0 / self.slowdown())

    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil:
        cdef int run
        LayeredLearner.start(self, turns, starting)
        for run in range(self.extended_runs):
            if starting >> run & 1:
                (<Extensions>self.ours[run]).start_episode()
                (<Extensions>self.ours[run]).note_action(turns[run].action)
        return 0

    cdef int learn(self, const Turn* turns) except -1 nogil:
        cdef Turn[RUNS] reshaped
        cdef int run
        for run in range(self.extended_runs):
            reshaped[run] = turns[run]
            reshaped[run].reward = (<Extensions>self.ours[run]).take_reward(turns[run].reward, lane(self.steps, run))
        LayeredLearner.learn(self, &reshaped[0] if self.extended_runs else turns)
        for run in range(self.extended_runs):
            if turns[run].observation != NULL:
                (<Extensions>self.ours[run]).note_action(turns[run].action)
        return self.has_diverged

    cdef void take(self, PyObject** agents, int runs) noexcept nogil:
        self.actors.runs, self.extended_runs = runs, 0
        self.tracks_average = (<ActorCriticAgent>agents[0]).tracks_average
        LayeredLearner.take(self, agents, runs)

    cdef void exchange(self, int run, bint taking) noexcept nogil:
        cdef PyObject* agent = self.agents[run]
        LayeredLearner.exchange(self, run, taking)
        trade(&self.average_reward, run, &(<ActorCriticAgent>agent).average_reward, taking)
        if not taking:
            return
        self.actors.of[run] = &(<ActorCriticAgent>agent).actor
        self.actors.stored_w[run] = &self.actors.of[run].stored_w
        self.v[run], self.ours[run] = &(<ActorCriticAgent>agent).v, <PyObject*>(<ActorCriticAgent>agent).ours
        set_lane(self.alpha0, run, (<ActorCriticAgent>agent).alpha0)
        set_lane(self.gamma, run, (<Extensions>self.ours[run]).gamma)
        if (<Extensions>self.ours[run]).are_on:
            self.extended_runs = self.runs
