"""One run of any of the paper's learners: its settings, its weights, and the visits to s and s'."""

from libc.math cimport INFINITY, fabs, isnan
from libc.string cimport memcpy

from ebrl.kernels.streams import stream_key
from ebrl.policies.heess.architecture import RBMArchitecture
from ebrl.policies.heess.rbm import RBM

from ebrl.kernels.memory cimport Memory
from ebrl.kernels.state cimport State
from ebrl.learners.heess.actor cimport catch_up_copy, keep_actor, new_actor
from ebrl.policies.heess.visits cimport read_choices, spell_out
from ebrl.policies.heess.weights cimport keep_weights, new_weights, vector_of, zeros_like
from ebrl.policies.sparse cimport keep_sparse


def rbm_for(interface, settings):
    shared = {name: value for name, value in settings if name in RBMArchitecture.model_fields}
    return RBM(interface, RBMArchitecture(**shared))


cdef class LayeredAgent(TeamMember):
    def __init__(self, algorithm, LayeredPolicy model not None, settings, seed, int draws=1):
        super().__init__(algorithm, model.interface, settings)
        self.model, self.draws_per_state = model, draws
        self.beta0, self.decay_steps = settings.beta, settings.decay_steps or INFINITY
        self.now, self.next = &self.visits[0], &self.visits[1]
        model.randomise(settings.init_scale, stream_key(seed, "weights"))
        model.allocate(self.now, draws)
        model.allocate(self.next, draws)
        model.reseed(stream_key(seed, "actions"))

    def start_from(self, arrays):
        self.model.load(arrays)
        self.model.scaler.trust()

    cdef int* choices_of(self, int draw) noexcept nogil:
        """Returns the choices of a draw at the present state. They are left in `action`."""
        read_choices(self.signals.group, self.signals.groups, &self.now.units[draw], self.action)
        return self.action

    def drawn(self):
        """Returns the flat actions drawn at the present state."""
        return [self.signals.flat_action(self.choices_of(k)) for k in range(self.draws_per_state)]

    def keep(self, State state not None):
        cdef int k, groups = self.signals.groups, inputs = self.signals.inputs
        super().keep(state)
        self.model.keep(state.within("policy"))
        self.steps = state.array("steps", [int(self.steps)]).item()
        keep_sparse(state.within("now"), &self.now.state, inputs, inputs)
        for k in range(self.draws_per_state):
            state.keep_action(f"draw{k}", self.choices_of(k), self.signals)
            spell_out(self.signals.group, groups, self.action, &self.now.units[k])

    cdef void copy_theta(self, Weights* copy) noexcept nogil:
        memcpy(copy.state_rows, self.model.weights.state_rows, copy.size * sizeof(float))

    def policy(self):
        cdef LayeredPolicy copy = self.model.copy()
        self.copy_theta(&copy.weights)
        return copy

    def measures(self):
        cdef Memory memory = Memory()
        cdef Weights theta = zeros_like(memory, &self.model.weights)
        cdef float largest = 0
        cdef int i
        self.copy_theta(&theta)
        for i in range(theta.size):
            if fabs(theta.state_rows[i]) > largest or isnan(theta.state_rows[i]):
                largest = fabs(theta.state_rows[i])
        return {"max_abs_theta": largest, "policy_samples_per_step": self.model.draws / max(self.steps, 1.0)}


cdef class ActorCriticAgent(LayeredAgent):
    def __init__(self, algorithm, LayeredPolicy model not None, settings, seed, int draws=1):
        super().__init__(algorithm, model, settings, seed, draws)
        self.actor, self.alpha0 = new_actor(self.memory, &model.weights, model.dense_states), settings.alpha
        self.tracks_average = settings.average_reward
        self.average_reward = settings.initial_average_reward if settings.average_reward else 0
        self.ours = Extensions(settings, model)
        self.ours.attach(&self.actor, &model.weights)

    cdef int add_state_value(self, int inputs, int units, int hidden) except -1:
        self.v = new_weights(self.memory, inputs, units, hidden)
        return self.ours.attach(&self.actor, &self.v)

    cdef void copy_theta(self, Weights* copy) noexcept nogil:
        LayeredAgent.copy_theta(self, copy)
        catch_up_copy(&self.actor, copy)

    def keep(self, State state not None):
        super().keep(state)
        keep_actor(state.within("actor"), &self.actor)
        state.keep("average_reward", &self.average_reward, 1, "d")
        if self.v.size:
            keep_weights(state, "v", &self.v)
        if self.ours.are_on:
            self.ours.keep(state.within("extensions"))

    @property
    def w(self):
        return self.actor.w_scale * vector_of(&self.actor.stored_w)

    @property
    def value_weights(self):
        return vector_of(&self.v)
