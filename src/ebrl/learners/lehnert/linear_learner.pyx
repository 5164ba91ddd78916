"""What the thesis's control algorithms share. Each of them only gives its `Increment`, from

    rho = pi(a|s) / b(a|s),    delta = r + gamma sum_k pi(k|s') Q(s', k) - Q(s, a),    u = w' psi(s, a).

The target pi is Boltzmann if the algorithm has a target temperature, the behaviour b if it is on-policy, and greedy
otherwise. Every number holds a value for each run, while each run's weights lie together in its agent.
"""

from cpython.ref cimport PyObject
from libc.math cimport INFINITY, M_E

from ebrl.kernels.elementary cimport logarithm
from ebrl.kernels.numbers cimport equal, is_nonzero, lane, mask_of, only, runs_in, same, set_lane, where
from ebrl.kernels.random cimport uniform
from ebrl.kernels.signals cimport split_joint
from ebrl.learners.lane_team cimport continuing_runs, rewards_of, trade
from ebrl.learners.lehnert.linear_agent cimport LinearAgent, Rates
from ebrl.learners.team cimport Turn
from ebrl.policies.lehnert.exploration cimport boltzmann, greedy, invert, spread_epsilon
from ebrl.policies.lehnert.features cimport Psi, psi_add, psi_dot, refine_cell, set_cell
from ebrl.policies.lehnert.linear cimport locate
from ebrl.spaces.allowed cimport nearest_allowed


cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void* address)


cdef struct Known:
    # Facts that the functions below take as an argument, so that in the common case they can be constants.
    int actions, runs
    bint is_plain_grid  # whether the features are a grid's, with no mask and no GLIE


cdef inline Known in_general(LinearLearner self) noexcept nogil:
    return Known(self.actions, self.runs, False)


cdef inline double dot(Known known, const Psi* psi, int action, const double* weights) noexcept nogil:
    return weights[psi.hot + action] if known.is_plain_grid else psi_dot(psi, action, weights)


cdef inline void add(Known known, const Psi* psi, int action, double scale, double* weights) noexcept nogil:
    if known.is_plain_grid:
        weights[psi.hot + action] += scale
    else:
        psi_add(psi, action, scale, weights)


cdef inline void evaluate(LinearLearner self, Known known, Look* look) noexcept nogil:
    """Q(s, k) = theta' psi(s, k)."""
    cdef int run, k
    cdef const Place* place
    cdef bint is_restricted = False
    cdef number q = same(0)
    for k in range(known.actions):
        for run in range(known.runs):
            set_lane(q, run, dot(known, &look.place[run].psi, k, self.run[run].theta))
        look.q[k] = q
    for run in range(0 if known.is_plain_grid else known.runs):
        is_restricted |= look.place[run].allowed != NULL
    look.legal_q = look.buffer if is_restricted else look.q
    for run in range(known.runs if is_restricted else 0):
        place = look.place[run]
        for k in range(known.actions):
            set_lane(look.legal_q[k], run, lane(look.q[k], run) if not place.allowed or place.allowed[k] else -INFINITY)


cdef inline void behave(LinearLearner self, Known known, const Look* look, number* b) noexcept nogil:
    """With `glie_visits`, epsilon falls as 1 / n(s) and the temperature as 1 / log n(s) (definition 8)."""
    cdef number coldness = self.coldness, epsilon = self.epsilon
    cdef const Rates* rates
    cdef double experience
    cdef int run
    for run in range(known.runs if self.has_glie and not known.is_plain_grid else 0):
        rates = &self.run[run].rates
        if rates.glie_visits and look.place[run].psi.count:
            experience = self.run[run].visits[look.place[run].psi.index[0]] / rates.glie_visits
            set_lane(coldness, run, 1 / (rates.temperature / logarithm(M_E + experience)))
            set_lane(epsilon, run, rates.epsilon / (1 + experience))
    if self.is_boltzmann:
        boltzmann(look.legal_q, known.actions, coldness, known.runs, b)
    else:
        greedy(look.legal_q, known.actions, b)
        spread_epsilon(look.legal_q, known.actions, epsilon, b)


cdef inline void look_here(LinearLearner self, Known known) noexcept nogil:
    """Sets the action values at s, and the behaviour there."""
    if not known.is_plain_grid:  # there, `add_on_grid` has kept them up to date
        evaluate(self, known, &self.now)
    behave(self, known, &self.now, self.b)


cdef inline void aim_here(LinearLearner self, Known known) noexcept nogil:
    """Sets the target policy at s, if rho needs it."""
    if self.has_target:
        boltzmann(self.now.legal_q, known.actions, self.target_coldness, known.runs, self.now.target)


cdef inline void look_ahead(LinearLearner self, Known known) noexcept nogil:
    """Sets the action values at s', and the policy there under which delta is taken."""
    evaluate(self, known, &self.next)
    if self.on_policy:
        behave(self, known, &self.next, self.next.target)
    elif self.has_target:
        boltzmann(self.next.legal_q, known.actions, self.target_coldness, known.runs, self.next.target)
    else:
        greedy(self.next.legal_q, known.actions, self.next.target)


cdef inline number at_action(const number* values, int actions, number action) noexcept nogil:
    cdef int k
    cdef number value = values[0]
    for k in range(1, actions):
        value = where(equal(action, same(k)), values[k], value)
    return value


cdef inline void add_update(
    LinearLearner self, Known known, number reward, mask continues, number weight
) noexcept nogil:
    """Adds `weight` times one transition's update to the outputs. All is read before anything is written."""
    cdef int run, k
    cdef number zero = same(0), rho = same(1), next_value = zero, u = zero, rate = weight * self.alpha
    cdef mask happens = is_nonzero(weight)
    cdef Increment step = Increment(zero, zero, zero, zero, zero)
    for run in range(known.runs):
        set_lane(u, run, dot(known, &self.now.place[run].psi, <int>lane(self.taken, run), self.run[run].w))
    if self.has_target:
        rho = at_action(self.now.target, known.actions, self.taken) / self.chance
    for k in range(known.actions):
        next_value += self.next.target[k] * self.next.q[k]
    next_value = only(continues, next_value)
    cdef number delta = reward + self.gamma * next_value - at_action(self.now.q, known.actions, self.taken)

    self.rule(rho, delta, u, &step)
    self.note_error(delta, happens)
    self.note_divergence(step.psi + step.mean_next + step.score, happens)

    # The terms of eq. 3.15 are gathered as multiples of psi(s, a), of each psi(s, k) and of each psi(s', k).
    if self.has_target:
        step.score *= self.target_coldness
        step.slope_next *= self.target_coldness
    cdef mask changes_now = happens & is_nonzero(step.score)
    cdef mask changes_next = happens & continues & (is_nonzero(step.mean_next) | is_nonzero(step.slope_next))
    cdef number theta_step = only(happens, rate * (step.psi + step.score)), share
    cdef number w_step = only(happens, weight * self.beta * step.auxiliary)  # eq. 3.17
    for k in range(known.actions):
        self.now.step[k] = only(changes_now, -rate * step.score * self.now.target[k])
        share = step.mean_next + step.slope_next * (self.next.q[k] - next_value)
        self.next.step[k] = only(changes_next, rate * self.next.target[k] * share)

    for run in range(known.runs):
        add(known, &self.now.place[run].psi, <int>lane(self.taken, run), lane(w_step, run), self.w_out[run])
    if known.is_plain_grid:
        add_on_grid(self, known, theta_step)
        return
    for run in range(known.runs):
        add(known, &self.now.place[run].psi, <int>lane(self.taken, run), lane(theta_step, run), self.theta_out[run])
    if runs_in(changes_now):
        add_steps(self, known, &self.now)
    if runs_in(changes_next):
        add_steps(self, known, &self.next)


cdef inline void add_steps(LinearLearner self, Known known, const Look* look) noexcept nogil:
    cdef int run, k
    for run in range(known.runs):
        for k in range(known.actions):
            add(known, &look.place[run].psi, k, lane(look.step[k], run), self.theta_out[run])


cdef inline void add_on_grid(LinearLearner self, Known known, number theta_step) noexcept nogil:
    """A cell's action values are its weights, so the steps are added to those of all runs at once."""
    cdef int run, k
    cdef unsigned int staying = 0
    cdef double* row
    for run in range(known.runs):
        staying |= <unsigned int>(self.now.place[run].psi.hot == self.next.place[run].psi.hot) << run
    for k in range(known.actions):
        self.now.q[k] = self.now.q[k] + only(equal(self.taken, same(k)), theta_step) + self.now.step[k]
        self.next.q[k] = where(mask_of(staying), self.now.q[k], self.next.q[k]) + self.next.step[k]
    for run in range(known.runs):
        row = self.theta_out[run] + self.now.place[run].psi.hot
        for k in range(known.actions):
            row[k] = lane(self.now.q[k], run)
        row = self.theta_out[run] + self.next.place[run].psi.hot
        for k in range(known.actions):
            row[k] = lane(self.next.q[k], run)


cdef inline number draw(
    LinearLearner self, Known known, const Look* look, const number* p, unsigned int drawing
) noexcept nogil:
    cdef int run
    cdef number u = same(0)
    for run in range(known.runs):
        if drawing >> run & 1:
            set_lane(u, run, uniform(&(<LinearAgent>self.agents[run]).model.rng))
    cdef number action = invert(p, known.actions, u)
    for run in range(0 if known.is_plain_grid or look.legal_q == look.q else known.runs):
        set_lane(action, run, nearest_allowed(look.place[run].allowed, known.actions, <int>lane(action, run)))
    return action


cdef inline void choose(
    LinearLearner self, Known known, const Turn* turns, unsigned int choosing, bint has_promised
) noexcept nogil:
    cdef int run
    cdef const Psi* psi
    look_here(self, known)
    cdef number action = self.promised if has_promised else draw(self, known, &self.now, self.b, choosing)
    self.taken = where(mask_of(choosing), action, self.taken)
    self.chance = where(mask_of(choosing), at_action(self.b, known.actions, action), self.chance)
    for run in range(known.runs):
        split_joint(self.signals.group, self.signals.groups, <int>lane(self.taken, run), turns[run].action)
    for run in range(known.runs if self.has_glie and not known.is_plain_grid else 0):
        psi = &self.now.place[run].psi
        if choosing >> run & 1 and self.run[run].rates.glie_visits and psi.count:
            self.run[run].visits[psi.index[0]] += 1


cdef inline void arrive(
    LinearLearner self, Known known, const Turn* turns, unsigned int arriving, Look* look
) noexcept nogil:
    cdef int run
    for run in range(known.runs):
        if arriving >> run & 1:
            locate((<LinearAgent>self.agents[run]).model, turns[run].observation, look.place[run])


cdef inline void prefetch_row(Known known, const Psi* psi, const double* weights) noexcept nogil:
    """A grid's tables outgrow the cache. A row may lie in two of its lines."""
    prefetch(weights + psi.hot)
    prefetch(weights + psi.hot + known.actions - 1)


cdef inline void arrive_on_grid(LinearLearner self, Known known, const Turn* turns, Look* look) noexcept nogil:
    """The same for all runs at once."""
    cdef int run, axis
    cdef number cell = same(0), x = cell
    for axis in range(self.signals.inputs):
        for run in range(known.runs):
            set_lane(x, run, turns[run].observation.value[axis])
        cell = refine_cell(self.grid, cell, axis, x)
    for run in range(known.runs):
        set_cell(&look.place[run].psi, <int>lane(cell, run) * known.actions)
        prefetch_row(known, &look.place[run].psi, self.run[run].theta)


cdef inline void learn_and_choose(LinearLearner self, Known known, const Turn* turns) noexcept nogil:
    cdef unsigned int continuing = (1U << known.runs) - 1 if known.is_plain_grid else continuing_runs(turns, known.runs)
    if not known.is_plain_grid:
        arrive(self, known, turns, continuing, &self.next)
    elif not self.has_foreseen:
        arrive_on_grid(self, known, turns, &self.next)
    self.has_foreseen = False
    aim_here(self, known)  # while the next state's row is on its way
    look_ahead(self, known)
    cdef int run
    for run in range(known.runs if known.is_plain_grid else 0):
        prefetch_row(known, &self.next.place[run].psi, self.run[run].w)  # for the next step
    cdef bint has_promised = self.commit(continuing)
    add_update(self, known, rewards_of(turns, known.runs), mask_of(continuing), same(1))
    self.now, self.next = self.next, self.now
    choose(self, known, turns, continuing, has_promised)


cdef inline bint is_plain_grid(LinearLearner self, const Turn* turns) noexcept nogil:
    """Returns whether this step is of the common kind, in which every run also goes on to a next state."""
    cdef int run
    if self.grid is None or self.actions != 3 or self.has_glie or self.now.legal_q != self.now.q:
        return False
    for run in range(self.runs):
        if turns[run].observation == NULL or turns[run].observation.legal != NULL or self.next.place[run].allowed:
            return False
    return True


cdef Look new_look(Memory memory, int actions) except *:
    cdef Look look
    look.q = <number*>memory.zeros(4 * actions, sizeof(number))
    look.target, look.step, look.buffer = look.q + actions, look.q + 2 * actions, look.q + 3 * actions
    return look


cdef class LinearLearner(LaneTeam):
    Member = LinearAgent
    is_on_policy = False

    def __init__(self, LinearAgent agent not None):
        self.memory, self.signals, self.actions = Memory(), agent.signals, agent.model.basis.actions
        self.grid = agent.model.basis if isinstance(agent.model.basis, GridFeatures) else None
        self.on_policy = self.is_on_policy
        self.has_target, self.is_boltzmann = agent.run.rates.target_temperature > 0, agent.run.rates.temperature > 0
        self.now, self.next = new_look(self.memory, self.actions), new_look(self.memory, self.actions)
        self.b = <number*>self.memory.zeros(self.actions, sizeof(number))

    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        """Sets the coefficients of `step` that are not 0."""
        with gil:
            raise NotImplementedError

    cdef bint commit(self, unsigned int continuing) noexcept nogil:
        """May settle on the next action before the update, as `promised`. Returns whether it did."""
        return False

    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil:
        arrive(self, in_general(self), turns, starting, &self.now)
        choose(self, in_general(self), turns, starting, False)
        return 0

    cdef void foresee(self, const Turn* turns) noexcept nogil:
        self.has_foreseen = self.runs == RUNS and is_plain_grid(self, turns)
        if self.has_foreseen:
            arrive_on_grid(self, Known(3, RUNS, True), turns, &self.next)

    cdef int learn(self, const Turn* turns) except -1 nogil:
        if not (self.has_foreseen or is_plain_grid(self, turns)):
            learn_and_choose(self, in_general(self), turns)
        elif self.runs == RUNS:
            learn_and_choose(self, Known(3, RUNS, True), turns)
        elif self.runs == 1:
            learn_and_choose(self, Known(3, 1, True), turns)
        else:
            learn_and_choose(self, Known(3, self.runs, True), turns)
        return self.has_diverged

    cdef void take(self, PyObject** agents, int runs) noexcept nogil:
        self.has_glie = False
        LaneTeam.take(self, agents, runs)
        self.weigh_now()

    cdef void exchange(self, int run, bint taking) noexcept nogil:
        cdef LinearRun* own = &(<LinearAgent>self.agents[run]).run
        LaneTeam.exchange(self, run, taking)
        trade(&self.taken, run, &own.taken, taking)
        trade(&self.chance, run, &own.chance, taking)
        if not taking:
            own.now, own.next = self.now.place[run], self.next.place[run]
            return
        self.now.place[run], self.next.place[run] = own.now, own.next
        self.run[run], self.theta_out[run], self.w_out[run] = own, own.theta, own.w
        self.has_glie |= own.rates.glie_visits > 0
        set_lane(self.alpha, run, own.rates.alpha)
        set_lane(self.beta, run, own.rates.beta)
        set_lane(self.gamma, run, own.rates.gamma)
        set_lane(self.epsilon, run, own.rates.epsilon)
        set_lane(self.coldness, run, 1 / own.rates.temperature)
        set_lane(self.target_coldness, run, 1 / own.rates.target_temperature)

    cdef number draw_from(self, const Look* look, const number* p, unsigned int drawing) noexcept nogil:
        return draw(self, in_general(self), look, p, drawing)

    cdef void weigh_now(self) noexcept nogil:
        look_here(self, in_general(self))
        aim_here(self, in_general(self))

    cdef void weigh_next(self) noexcept nogil:
        look_ahead(self, in_general(self))

    cdef void update(self, number reward, number weight) noexcept nogil:
        add_update(self, in_general(self), reward, mask_of(~0U), weight)
