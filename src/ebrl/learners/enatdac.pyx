"""ENATDAC: natural TD actor-critic with sampled compatible features (Heess et al., section 3.1).

At each state it draws the action a, then K samples a', L samples a'' and M samples a''' for the state features.
"""

from libc.math cimport log

from ebrl.learners.layered_learner import rbm_for
from ebrl.learners.state_features import FIXED_FEATURES

from ebrl.kernels.memory cimport to_array
from ebrl.kernels.signals cimport Observation
from ebrl.learners.actor_critic cimport ActorCritic
from ebrl.learners.state_features cimport StateFeatures
from ebrl.policies.layered cimport Visit
from ebrl.policies.rbm cimport RBM
from ebrl.policies.weights cimport Phi, Sparse, Weights, new_sparse, sparse_add, sparse_dot

cimport cython


cdef struct Draws:
    int first, count


@cython.final
cdef class ENATDAC(ActorCritic):
    cdef RBM rbm
    cdef Draws for_psi1, for_psi2, for_f
    cdef Phi psi1, psi2

    # The state value f(s)'v, with energy-based features or else with fixed ones
    cdef bint energy_based
    cdef Phi f, f_next
    cdef Weights v
    cdef StateFeatures fixed
    cdef Sparse fixed_f, fixed_f_next
    cdef float* fixed_v

    # Our extensions
    cdef double entropy_bonus, surprise, next_surprise, trace_decay
    cdef Weights trace

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.rbm = rbm_for(interface, settings)
        self.energy_based = settings.state_features == "energy"
        counts = settings.samples_k, settings.samples_l, settings.samples_m if self.energy_based else 0
        firsts = (1, 1, 1) if settings.reuse_samples else (1, 1 + counts[0], 1 + counts[0] + counts[1])
        self.for_psi1, self.for_psi2 = Draws(firsts[0], counts[0]), Draws(firsts[1], counts[1])
        self.for_f = Draws(firsts[2], counts[2])
        self.adopt(self.rbm, settings, seed, 1 + (max(counts) if settings.reuse_samples else sum(counts)))

        cdef Weights theta = self.rbm.weights
        theta.allocate(&self.psi1, 1 + self.for_psi1.count)
        theta.allocate(&self.psi2, 1 + self.for_psi2.count)
        if self.energy_based:
            self.v = Weights(theta.inputs, theta.units, theta.hidden)
            theta.allocate(&self.f, self.for_f.count)
            theta.allocate(&self.f_next, self.for_f.count)
        else:
            self.fixed = FIXED_FEATURES[settings.state_features](interface, settings, seed)
            self.fixed_v = self.memory.floats(self.fixed.size)
            self.fixed_f = new_sparse(self.memory, self.fixed.capacity)
            self.fixed_f_next = new_sparse(self.memory, self.fixed.capacity)

        self.entropy_bonus, self.trace_decay = settings.entropy_bonus, settings.trace_decay
        if self.entropy_bonus > 0 and not self.rbm.exact:
            raise ValueError("entropy_bonus needs the exact sampler, which knows each action's probability")
        if self.trace_decay > 0:
            self.trace = Weights(theta.inputs, theta.units, theta.hidden)

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        cdef double alpha, delta, value, next_value = 0
        if observation != NULL:
            self.arrive(observation)
            next_value = self.state_value(&self.next, &self.f_next, &self.fixed_f_next)
        self.rbm.condition(&self.now)
        self.rbm.infer(&self.now, 0, self.draws_per_state)
        value = self.state_value(&self.now, &self.f, &self.fixed_f)
        alpha = self.critic_rate(&self.f) if self.energy_based else self.fixed_critic_rate()

        # Eq. 18, with zeta = alpha
        reward += self.entropy_bonus * self.surprise
        delta = self.excess_reward(reward, alpha) + self.gamma * next_value - value
        if self.energy_based:
            self.v.add(<float>(alpha * delta), &self.f)
        else:
            sparse_add(self.fixed_v, <float>(alpha * delta), &self.fixed_f)

        # Eq. 20
        self.rbm.estimate_score(&self.now, self.for_psi1.first, self.for_psi1.count, &self.psi1)
        self.rbm.estimate_score(&self.now, self.for_psi2.first, self.for_psi2.count, &self.psi2)
        cdef double error = delta - self.actor.dot_w(&self.psi1)
        self.forget()
        self.actor.add_to_w(alpha * error, &self.psi2)
        if self.trace_decay > 0:
            self.credit_earlier_actions(alpha * delta)

        self.step_actor(error)
        self.move_on(action)
        return 0

    cdef double state_value(self, const Visit* visit, Phi* f, const Sparse* fixed_f) noexcept nogil:
        if not self.energy_based:
            return sparse_dot(self.fixed_v, fixed_f)
        self.rbm.mean_features(visit, self.for_f.first, self.for_f.count, f)  # eq. 21
        return self.v.dot(f)

    cdef double fixed_critic_rate(self) noexcept nogil:
        cdef int i
        cdef double squared_length = 0
        if self.normalises_alpha:
            for i in range(self.fixed_f.count):
                squared_length += self.fixed_f.value[i] * self.fixed_f.value[i]
        return self.normalised_rate(squared_length)

    cdef void credit_earlier_actions(self, double step) noexcept nogil:
        """An eligibility trace of the episode's earlier scores takes a share of this step's TD error."""
        self.trace.multiply(<float>(self.gamma * self.trace_decay))
        self.actor.add_weights_to_w(step, self.trace)
        self.trace.add(1, &self.psi2)

    cdef void arrive(self, const Observation* observation) noexcept nogil:
        ActorCritic.arrive(self, observation)
        if self.energy_based:
            self.rbm.infer(&self.next, self.for_f.first, self.for_f.count)
        else:
            self.fixed.encode(observation, &self.next.state, &self.fixed_f_next)
        if self.entropy_bonus > 0:
            self.next_surprise = -log(self.rbm.enumerator.probability(self.next.actions))

    cdef void move_on(self, int* action) noexcept nogil:
        ActorCritic.move_on(self, action)
        self.fixed_f, self.fixed_f_next = self.fixed_f_next, self.fixed_f
        self.surprise = self.next_surprise

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        if self.trace_decay > 0:
            self.trace.multiply(0)
        return ActorCritic.start(self, observation, action)

    @property
    def value_weights(self):
        return self.v.vector if self.energy_based else to_array(self.fixed_v, self.fixed.size, "f")
