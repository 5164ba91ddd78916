"""What the thesis's control algorithms share. Each of them only gives its `Increment`, from

    rho = pi(a|s) / b(a|s),    delta = r + gamma sum_k pi(k|s') Q(s', k) - Q(s, a),    u = w' psi(s, a).

The target pi is Boltzmann if the algorithm has a target temperature, the behaviour b if it is on-policy, and
greedy otherwise.
"""

from libc.math cimport isfinite

from ebrl.kernels.streams import stream_key
from ebrl.policies.lehnert.architecture import LinearArchitecture

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.random cimport categorical
from ebrl.kernels.signals cimport split_joint
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport note_error
from ebrl.learners.lehnert.behaviour cimport behave, count_visit
from ebrl.policies.lehnert.exploration cimport softmax
from ebrl.policies.lehnert.features cimport psi_add, psi_dot


cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* address)


cdef inline void evaluate(LinearLearner self, int actions, Look* look) noexcept nogil:
    cdef int k
    for k in range(actions):
        look.q[k] = psi_dot(&look.psi, k, self.model.weights)


cdef inline void look_ahead(LinearLearner self, int actions, const Observation* observation) noexcept nogil:
    """Sets the action values at s', and the policy there under which delta is taken."""
    self.model.basis.encode(observation, &self.next.psi)
    prefetch(&self.w[max(self.next.psi.hot, 0)])  # the next step reads it, and a batch's tables outgrow the cache
    evaluate(self, actions, &self.next)
    if self.on_policy:
        behave(&self.behaviour, &self.next.psi, self.next.q, actions, self.next.target)
    else:
        softmax(self.next.q, actions, self.target_temperature, self.next.target)


cdef inline void add_update(
    LinearLearner self, int actions, double reward, bint continues, double weight, double* theta_out, double* w_out
) noexcept nogil:
    """Adds `weight` times one transition's update to the outputs. All is read before anything is written."""
    cdef int k, a = self.taken
    cdef double rho = 1, next_value = 0, rate = weight * self.alpha, share
    cdef Increment step = Increment(0, 0, 0, 0, 0)
    if self.target_temperature > 0:
        rho = self.now.target[a] / self.b[a]
    if continues:
        for k in range(actions):
            next_value += self.next.target[k] * self.next.q[k]
    cdef double delta = reward + self.gamma * next_value - self.now.q[a]
    self.rule(rho, delta, psi_dot(&self.now.psi, a, self.w), &step)
    note_error(self, delta)
    self.diverged |= not isfinite(step.psi + step.mean_next + step.score)

    if self.target_temperature > 0:
        step.score *= 1 / self.target_temperature
        step.slope_next *= 1 / self.target_temperature
    psi_add(&self.now.psi, a, rate * (step.psi + step.score), theta_out)
    psi_add(&self.now.psi, a, weight * self.beta * step.auxiliary, w_out)
    if step.score != 0:
        for k in range(actions):
            psi_add(&self.now.psi, k, -rate * step.score * self.now.target[k], theta_out)
    if continues and (step.mean_next != 0 or step.slope_next != 0):
        for k in range(actions):
            share = step.mean_next + step.slope_next * (self.next.q[k] - next_value)
            psi_add(&self.next.psi, k, rate * self.next.target[k] * share, theta_out)


cdef inline void look_here(LinearLearner self, int actions) noexcept nogil:
    """Sets the action values at s, and the target policy there if rho needs it."""
    evaluate(self, actions, &self.now)
    if self.target_temperature > 0:
        softmax(self.now.q, actions, self.target_temperature, self.now.target)


cdef inline void choose(LinearLearner self, int actions, int* action) noexcept nogil:
    look_here(self, actions)
    behave(&self.behaviour, &self.now.psi, self.now.q, actions, self.b)
    self.taken = self.promised if self.promised >= 0 else categorical(&self.model.rng, self.b, actions)
    self.promised = -1
    count_visit(&self.behaviour, &self.now.psi)
    split_joint(self.signals.group, self.signals.groups, self.taken, action)


cdef inline void learn_and_choose(
    LinearLearner self, int actions, double reward, const Observation* observation, int* action
) noexcept nogil:
    look_ahead(self, actions, observation)
    self.commit()
    add_update(self, actions, reward, True, 1, self.model.weights, self.w)
    self.now, self.next = self.next, self.now
    choose(self, actions, action)


cdef class LinearLearner(Agent):
    is_resumable = True

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.alpha, self.beta, self.gamma = settings.alpha, getattr(settings, "beta", 0), settings.gamma
        self.target_temperature = getattr(settings, "target_temperature", 0)
        if settings.exploration == "boltzmann":
            self.behaviour.temperature = settings.behaviour_temperature
        else:
            self.behaviour.epsilon = settings.epsilon
        architecture = LinearArchitecture(grid=settings.grid, temperature=self.target_temperature)
        self.model = LinearPolicy(interface, architecture)
        self.model.reseed(stream_key(seed, "actions"))
        self.actions, self.behaviour.glie_visits = self.model.basis.actions, settings.glie_visits or 0
        self.w = self.memory.doubles(self.model.basis.size)
        if settings.glie_visits:
            self.behaviour.visits = self.memory.doubles(self.model.basis.size)
        self.b, self.promised = self.memory.doubles(self.actions), -1
        self.now.q, self.now.target = self.memory.doubles(self.actions), self.memory.doubles(self.actions)
        self.next.q, self.next.target = self.memory.doubles(self.actions), self.memory.doubles(self.actions)
        self.model.basis.allocate(&self.now.psi)
        self.model.basis.allocate(&self.next.psi)

    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        """Sets the coefficients of `step` that are not 0."""
        with gil:
            raise NotImplementedError

    cdef void commit(self) noexcept nogil:
        """May settle on the next action before the update, as `promised`, and narrow the policy at s' to it."""

    cdef void look_at(self, const Observation* state) noexcept nogil:
        self.model.basis.encode(state, &self.now.psi)
        look_here(self, self.actions)

    cdef void look_ahead_to(self, const Observation* next_state) noexcept nogil:
        look_ahead(self, self.actions, next_state)

    cdef void update(
        self, double reward, bint continues, double weight, double* theta_out, double* w_out
    ) noexcept nogil:
        add_update(self, self.actions, reward, continues, weight, theta_out, w_out)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.model.basis.encode(observation, &self.now.psi)
        choose(self, self.actions, action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        if observation == NULL:
            self.update(reward, False, 1, self.model.weights, self.w)
        elif self.actions == 3:  # given as a constant, the count lets the compiler unroll the loops over actions
            learn_and_choose(self, 3, reward, observation, action)
        else:
            learn_and_choose(self, self.actions, reward, observation, action)
        return 0

    def mean_update(self, transitions, rewards, state_weights):
        from ebrl.learners.lehnert.given_transitions import mean_update  # which cimports this module

        mean_update(self, transitions, rewards, state_weights)

    def keep(self, State state not None):
        super().keep(state)
        self.model.keep(state.within("policy"))
        state.keep("w", self.w, self.model.basis.size, "d")
        state.keep("b", self.b, self.actions, "d")
        state.keep_indices("taken", &self.taken, 1, self.actions)
        if self.behaviour.glie_visits:
            state.keep("visits", self.behaviour.visits, self.model.basis.size, "d")
        if state.restoring:
            self.look_at(&self.observation)

    def policy(self):
        """The policy whose values are being learned. GLIE's decay is left out."""
        architecture = self.model.architecture
        if self.on_policy:
            architecture = architecture.model_copy(
                update={"temperature": self.behaviour.temperature, "epsilon": self.behaviour.epsilon}
            )
        copy = LinearPolicy(self.model.interface, architecture)
        copy.theta = self.model.theta
        return copy

    def measures(self):
        return self.model.measures()

    @property
    def auxiliary_weights(self):
        return to_array(self.w, self.model.basis.size, "d")

    @auxiliary_weights.setter
    def auxiliary_weights(self, values):
        from_array(values, self.w, self.model.basis.size, "d")
