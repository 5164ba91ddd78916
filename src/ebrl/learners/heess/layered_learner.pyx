"""What the paper's four learners share: a layered policy, the visits to s and s', and the rates' decay."""

from libc.math cimport INFINITY

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.policies.heess.architecture import RBMArchitecture
from ebrl.policies.heess.rbm import RBM

from ebrl.kernels.state cimport State
from ebrl.policies.heess.layered cimport read_choices, spell_out
from ebrl.policies.weights cimport keep_sparse


def rbm_for(interface, settings):
    shared = {name: value for name, value in settings if name in RBMArchitecture.model_fields}
    return RBM(interface, RBMArchitecture(**shared))


cdef class LayeredLearner(Agent):
    is_resumable = True

    cdef int adopt(self, LayeredPolicy model, object settings, object seed, int draws) except -1:
        self.model, self.draws_per_state = model, draws
        self.beta0, self.decay_steps = settings.beta, settings.decay_steps or INFINITY
        model.randomise(settings.init_scale, stream_key(seed, "weights"))
        model.allocate(&self.now, draws)
        model.allocate(&self.next, draws)
        model.reseed(stream_key(seed, "actions"))
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        if observation != NULL:
            self.arrive(observation)
        self.update(reward, observation != NULL)
        self.move_on(action)
        return 0

    cdef void update(self, double reward, bint continues) noexcept nogil:
        """The algorithm: learns from the step from `now` to `next`, or to an ending of value 0."""
        with gil:
            raise NotImplementedError

    cdef void arrive(self, const Observation* observation) noexcept nogil:
        """Makes the observation `next`, and draws its actions under the present theta."""
        self.model.scaler.adapt(observation)
        self.model.scaler.encode(observation, &self.next.state)
        self.draw(&self.next)

    cdef void draw(self, Visit* visit) noexcept nogil:
        self.model.sample_at(visit, self.draws_per_state)

    cdef void move_on(self, int* action) noexcept nogil:
        """`next` becomes `now`, and its first draw is the action."""
        self.now, self.next = self.next, self.now
        read_choices(self.signals.group, self.signals.groups, self.now.units, action)

    cdef double slowdown(self) noexcept nogil:
        """1 + t / tau. The paper tunes the rates' decay but does not give its form."""
        return 1 + self.steps / self.decay_steps

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.arrive(observation)
        self.move_on(action)
        return 0

    cdef int* choices_of(self, int draw) noexcept nogil:
        """Of a draw at the present state. They are left in `action`."""
        read_choices(self.signals.group, self.signals.groups, &self.now.units[draw], self.action)
        return self.action

    def keep(self, State state not None):
        cdef int k, groups = self.signals.groups, inputs = self.signals.inputs
        super().keep(state)
        self.model.keep(state.within("policy"))
        state.keep("steps", &self.steps, 1, "q")
        keep_sparse(state.within("now"), &self.now.state, inputs, inputs)
        keep_sparse(state.within("before"), &self.next.state, inputs, inputs)  # an ending catches its rows up again
        for k in range(self.draws_per_state):
            state.keep_action(f"draw{k}", self.choices_of(k), self.signals)
            spell_out(self.signals.group, groups, self.action, &self.now.units[k])

    def policy(self):
        return self.model.copy()

    def measures(self):
        return {
            "max_abs_theta": float(np.abs(self.policy().theta).max()),
            "policy_samples_per_step": self.model.draws / <double>max(self.steps, 1),
        }

    def drawn(self):
        """The flat actions drawn at the present state."""
        return [self.signals.flat_action(self.choices_of(k)) for k in range(self.draws_per_state)]
