"""`eppo`: PPO (Schulman et al. 2017) on a neural RBM, whose log-probabilities are exact. Ours, in neither source.

It acts for a round of steps, and then makes a few passes over them in minibatches. docs/eppo.md has the method.
"""

from libc.math cimport isfinite, sqrt

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.learners.eppo.rollout import bytes_per_step
from ebrl.learners.eppo.schedule import Schedule
from ebrl.policies.eppo.architecture import NeuralArchitecture

from ebrl.kernels.matrices cimport exp_float
from ebrl.kernels.random cimport Random, seed_random, uniform
from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport Agent
from ebrl.learners.eppo.adam cimport Adam
from ebrl.learners.eppo.advantages cimport Advantages
from ebrl.learners.eppo.critic cimport Critic
from ebrl.learners.eppo.rollout cimport GOES_ON, MINIBATCH, TERMINATED, TRUNCATED, Rollout
from ebrl.learners.eppo.signal_share cimport SignalShare
from ebrl.policies.eppo.encoder cimport Encoder, Inputs
from ebrl.policies.eppo.head cimport Head
from ebrl.policies.eppo.neural_rbm cimport NeuralRBM
from ebrl.policies.eppo.perceptron cimport Perceptron

cimport cython

cdef double CLIP = 0.2
cdef double LARGEST_LOG_RATIO = 3  # the clipping leaves the ratio of a bad action unbounded
cdef double IDLE_SHARE = 0.25  # of the barrier's actions
# What multiplies the learning rate. A category's weights are used in few steps, so they must move far in each.
CRITIC_RATE, COUPLING_RATE, EMBEDDING_RATE = 2, 3, 10


@cython.final
cdef class EPPO(Agent):
    cdef NeuralRBM model
    cdef Encoder encoder
    cdef Perceptron actor
    cdef Head head
    cdef Critic critic
    cdef Rollout rollout
    cdef Advantages advantages
    cdef SignalShare signal_share
    cdef Adam adam
    cdef object schedule
    cdef bint counts_episodes
    cdef Random rng  # for all but the actions taken
    cdef Inputs states  # of the minibatch
    cdef int* other_action
    cdef long long clipped
    cdef double clipped_share

    is_resumable = True

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        architecture = NeuralArchitecture(hidden=settings.hidden, layers=settings.layers, width=settings.width)
        self.model = NeuralRBM(interface, architecture)
        self.encoder, self.actor, self.head = self.model.encoder, self.model.network, self.model.head
        self.critic = Critic(Perceptron(self.encoder, settings.layers, settings.width, 1))
        self.schedule = Schedule(settings, bytes_per_step(self.encoder, self.head.groups, self.head.values))
        self.counts_episodes = self.schedule.in_episodes
        self.rollout = Rollout(self.encoder, self.head.groups, self.head.values, self.schedule.most_steps)
        self.advantages, self.signal_share = Advantages(self.rollout), SignalShare(self.model, self.rollout)
        self.states, self.other_action = self.encoder.allocate(MINIBATCH), self.memory.ints(self.head.groups)

        self.model.reseed(stream_key(seed, "actions"))
        seed_random(&self.rng, stream_key(seed, "weights"))
        self.actor.randomise(&self.rng, 0.01)
        self.critic.network.randomise(&self.rng, 0)
        self.head.couplings.randomise(&self.rng, 1.0 / self.head.groups)
        self.head.refresh()

        self.model.prepare_to_learn(MINIBATCH)
        self.critic.network.prepare_to_learn(MINIBATCH)
        self.adam = Adam({matrix: self.rate_factor(name) for name, matrix in self.matrices().items()})

    def matrices(self):
        """Every parameter, by name."""
        critic = {f"critic_{name}": matrix for name, matrix in self.critic.network.matrices().items()}
        return self.model.matrices() | critic

    cdef double rate_factor(self, str name) except -1:
        cdef double factor = COUPLING_RATE if name == "couplings" else CRITIC_RATE if name.startswith("critic") else 1
        if name.endswith("embedding"):
            factor *= max(1, EMBEDDING_RATE / sqrt(max(self.encoder.variables, 1)))
        return factor

    def start_from(self, arrays):
        """Takes a policy's weights and its inputs' statistics. The critic starts afresh."""
        self.model.load(arrays)
        self.encoder.scaler.trust()

    # Acting

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        if self.rollout.elapsed:
            self.end_episode()
        self.encoder.encode(observation, self.rollout.state(self.rollout.count), True)
        self.choose(observation.legal, action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        self.rollout.record_outcome(reward, TERMINATED if observation == NULL else GOES_ON)
        if observation != NULL:
            self.encoder.encode(observation, self.rollout.state(self.rollout.count), True)
        if self.rollout.count == self.rollout.capacity:
            with gil:
                self.finish_round()
        if observation != NULL:
            self.choose(observation.legal, action)
        return 0

    cdef int choose(self, const unsigned char* legal, int* action) except -1 nogil:
        self.actor.forward(self.rollout.state(self.rollout.count), 1)
        self.head.condition(self.actor.output, legal)
        self.head.draw(&self.model.rng, action)
        self.rollout.record_choice(action, self.head.legal, self.head.log_probability(action))
        return 0

    cdef int end_episode(self) except -1 nogil:
        """An episode that had seemed to go on was truncated, which only the start of the next reveals."""
        cdef int steps = self.rollout.count
        self.rollout.episodes, self.rollout.elapsed = self.rollout.episodes + 1, 0
        if steps and self.rollout.ending[steps - 1] == GOES_ON:
            self.rollout.ending[steps - 1] = TRUNCATED
            self.rollout.next_value[steps - 1] = self.critic.value(self.rollout.state(steps))
        if steps and self.counts_episodes:
            with gil:
                if self.schedule.is_due(steps, self.rollout.episodes):
                    self.finish_round()
        return 0

    # Learning

    cdef int finish_round(self) except -1:
        cdef long long steps = self.rollout.count, minibatches = (steps + MINIBATCH - 1) // MINIBATCH, k
        plan = self.schedule.finish_round(steps, self.rollout.episodes)

        self.critic.evaluate(self.rollout)
        self.advantages.estimate(plan.gamma, plan.trace_decay)
        self.critic.set_targets(self.rollout)
        self.advantages.weigh_later_errors(self.signal_share.measure(self.advantages.later))
        self.advantages.standardise()
        self.advantages.add_entropy(plan.entropy_bonus)
        self.advantages.add_novelty(plan.novelty_bonus, plan.gamma * plan.trace_decay)

        self.clipped = 0
        for _ in range(plan.passes):
            self.rollout.shuffle(&self.rng)
            for k in range(minibatches):
                self.add_gradients(k * steps // minibatches, (k + 1) * steps // minibatches, plan.barrier)
                self.adam.ascend(plan.learning_rate)
                self.head.refresh()

        self.clipped_share = self.clipped / <double>(steps * plan.passes)
        finite = all([matrix.is_finite() for matrix in self.matrices().values()])
        self.diverged = not (finite and isfinite(self.critic.scale) and isfinite(self.advantages.spread))
        self.rollout.restart()
        return 0

    cdef void add_gradients(self, int first, int last, double barrier) noexcept nogil:
        """Of the means, over this part of the pass, of the actor's objective and the critic's."""
        cdef const int* steps = self.rollout.order + first
        cdef int i, count = last - first
        self.rollout.gather(steps, count, self.states)
        self.critic.add_gradient(self.rollout, steps, self.states, count)
        self.actor.forward(self.states, count)
        for i in range(count):
            self.head.condition(
                self.actor.output + i * self.actor.stride, self.rollout.legal + steps[i] * self.rollout.values
            )
            self.credit(steps[i], 1.0 / count, barrier)
            self.head.backward(self.actor.error + i * self.actor.stride)
        self.head.finish_gradient()
        self.actor.backward(self.states, count)

    cdef void credit(self, int t, double weight, double barrier) noexcept nogil:
        """Hands the head step t's part of the actor's objective, as multiples of log pi with the same gradient."""
        cdef const int* action = self.rollout.actions + t * self.rollout.groups
        cdef double advantage = self.rollout.advantage[t]

        # min(rho A, clip(rho, 1 - CLIP, 1 + CLIP) A), with rho = pi(a | s) / pi_old(a | s)
        cdef double log_ratio = self.head.log_probability(action) - self.rollout.log_probability[t]
        cdef double rho = exp_float(<float>min(log_ratio, LARGEST_LOG_RATIO))
        if rho > 1 + CLIP if advantage > 0 else rho < 1 - CLIP:
            self.clipped += 1
        else:
            self.head.credit(action, <float>(weight * rho * advantage))

        # barrier log pi(a' | s) / groups, for a uniformly random a'. Unlike the entropy, it lifts an action
        # however unlikely that has become. Doing nothing in every part is often special, as it saves a fixed cost,
        # and chance alone would never try it.
        if barrier:
            self.head.draw_uniformly(&self.rng, self.other_action)
            if self.head.free_groups > 1 and uniform(&self.rng) < IDLE_SHARE:
                self.head.make_idle(self.other_action)
            self.head.log_probability(self.other_action)
            self.head.credit(self.other_action, <float>(weight * barrier / self.head.groups))

    # Reporting and saving

    def policy(self):
        return self.model.copy()

    def measures(self):
        return {"max_abs_theta": float(np.abs(self.model.theta).max())}

    def diagnostics(self):
        """Of the last round."""
        if not self.schedule.done:
            return {}
        return {
            "td_error": self.advantages.td_error,
            "clipped_share": self.clipped_share,
            "explained_variance": self.critic.explained_variance,
        }

    def keep(self, State state not None):
        super().keep(state)
        self.model.keep(state.within("policy"))
        self.critic.keep(state.within("critic"))
        self.rollout.keep(state.within("rollout"), [group.choices for group in self.model.interface.groups])
        self.advantages.keep(state.within("advantages"))
        self.adam.keep(state.within("adam"))
        self.schedule.done = int(state.array("done", self.schedule.done))
        state.keep_random("rng", &self.rng)
        state.keep("clipped_share", &self.clipped_share, 1, "d")
