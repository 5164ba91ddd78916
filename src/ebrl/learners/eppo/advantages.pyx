"""How good each action of a round was: GAE (Schulman et al. 2016), and our terms for exploration."""

from libc.math cimport sqrt

from ebrl.kernels.state cimport State
from ebrl.learners.eppo.rollout cimport GOES_ON, TERMINATED, Ending, Moments, moments

cimport cython

cdef double SPREAD_DECAY = 0.9, LATER_DECAY = 0.9  # per round
cdef double ENOUGH_EVENTS = 100


@cython.final
cdef class Advantages:
    """Each method works on the rollout's `advantage`."""

    def __cinit__(self, Rollout rollout not None):
        self.memory, self.rollout, self.advantage = Memory(), rollout, rollout.advantage
        self.later, self.novelty = self.memory.doubles(rollout.capacity), self.memory.doubles(rollout.capacity)
        self.later_weight = 1

    cdef void estimate(self, double gamma, double trace_decay) noexcept nogil:
        cdef int t, n = self.rollout.count, terminations = 0
        cdef const double* reward = self.rollout.reward
        cdef const Ending* ending = self.rollout.ending
        cdef double* delta = self.advantage
        cdef double offset = 0, level = 0
        cdef bint lengths_vary = self.rollout.soonest_termination < self.rollout.longest_episode

        for t in range(n):
            terminations += ending[t] == TERMINATED
            self.events += (t > 0 and reward[t] != reward[t - 1]) or (ending[t] == TERMINATED and lengths_vary)

        # A constant in the reward matters only if the policy can change how long an episode lasts.
        if not (terminations and lengths_vary):
            offset = moments(reward, n).mean

        # delta_t = r_t + gamma V(s_t+1) - V(s_t)
        for t in range(n):
            delta[t] = reward[t] - offset + gamma * self.rollout.next_value[t] - self.rollout.value[t]

        # The critic leaves out V's constant, which takes long to learn. It is solved for: the mean delta is 0.
        if gamma < 1 or terminations:
            level = n * moments(delta, n).mean / (terminations + (n - terminations) * (1 - gamma))
        for t in range(n):
            delta[t] -= level * (1 if ending[t] == TERMINATED else 1 - gamma)
        self.td_error = sqrt(moments(delta, n).variance)

        # A_t = sum_k (gamma lambda)^k delta_t+k
        sum_ahead(delta, ending, n, gamma * trace_decay)
        for t in range(n):
            self.later[t] = gamma * trace_decay * self.advantage[t + 1] if t + 1 < n and ending[t] == GOES_ON else 0

    cdef void weigh_later_errors(self, double signal_share) noexcept nogil:
        """Later TD errors tell what the critic misses of an action's effect. Where it misses little, they are noise.

        The weight falls only slowly, because one round is too short to find a weak signal every time.
        """
        cdef int t
        self.later_weight = max(signal_share, LATER_DECAY * self.later_weight)
        for t in range(self.rollout.count):
            self.advantage[t] -= (1 - self.later_weight) * self.later[t]

    cdef void standardise(self) noexcept nogil:
        """The spread falls only slowly, or the noise of a round in which nothing happened would be blown up."""
        cdef Moments found = moments(self.advantage, self.rollout.count)
        cdef int t
        self.spread = max(sqrt(found.variance), SPREAD_DECAY * self.spread)
        for t in range(self.rollout.count):
            self.advantage[t] = (self.advantage[t] - found.mean) / self.spread if self.spread else 0

    cdef void add_entropy(self, double bonus) noexcept nogil:
        """-log pi(a | s) as an advantage gives the gradient of the whole action's entropy, at any size.

        The variance of log pi grows with the action's parts, and the term would then drown the advantages.
        """
        cdef Moments found = moments(self.rollout.log_probability, self.rollout.count)
        cdef int t
        bonus /= max(1, found.variance)
        for t in range(self.rollout.count):
            self.advantage[t] += bonus * (found.mean - self.rollout.log_probability[t])

    cdef void add_novelty(self, double bonus, double decay) noexcept nogil:
        """While rewards tell next to nothing, favours the actions that lead away from the mean observation."""
        cdef int t, n = self.rollout.count
        bonus *= 1 - self.events / ENOUGH_EVENTS
        if bonus <= 0:
            return
        for t in range(n):
            self.novelty[t] = 0
            if self.rollout.ending[t] == GOES_ON:
                self.novelty[t] = squared_norm(self.rollout, t + 1) - squared_norm(self.rollout, t)
        sum_ahead(self.novelty, self.rollout.ending, n, decay)
        cdef Moments found = moments(self.novelty, n)
        if found.variance:
            for t in range(n):
                self.advantage[t] += bonus * (self.novelty[t] - found.mean) / sqrt(found.variance)

    def keep(self, State state not None):
        state.keep("spread", &self.spread, 1, "d")
        state.keep("td_error", &self.td_error, 1, "d")
        state.keep("events", &self.events, 1, "q")
        if not state.restoring or f"{state.prefix}later_weight" in state.arrays:  # format 2 has none: it was 1
            state.keep("later_weight", &self.later_weight, 1, "d")


cdef void sum_ahead(double* x, const Ending* ending, int count, double decay) noexcept nogil:
    """x_t becomes sum_k decay^k x_t+k, up to the end of the episode or of the round."""
    cdef int t
    for t in range(count - 2, -1, -1):
        if ending[t] == GOES_ON:
            x[t] += decay * x[t + 1]


cdef double squared_norm(Rollout rollout, int t) noexcept nogil:
    """Of the standardised numbers of a state."""
    cdef const float* x = rollout.state(t).numbers
    cdef double norm = 0
    cdef int i
    for i in range(rollout.encoder.numbers):
        norm += <double>x[i] * x[i]
    return norm
