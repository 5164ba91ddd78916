"""A multilayer perceptron of tanh units that works on a minibatch at a time."""

from libc.string cimport memset

from ebrl.kernels.lanes cimport LANES, lanes, splat
from ebrl.kernels.matrices cimport Strided, add_product, tanh_lanes
from ebrl.policies.eppo.encoder cimport Encoder

cimport cython

cdef float ONE = 1


@cython.final
cdef class Perceptron:
    """A linear layer over the tanh of a perceptron with one layer fewer, or over the inputs."""

    def __cinit__(self, Encoder encoder not None, int hidden_layers, int width, int outputs):
        self.memory, self.depth = Memory(), hidden_layers
        if hidden_layers:
            self.below = Perceptron(encoder, hidden_layers - 1, width, width)
            self.weights, self.embedding = Matrix(width, outputs), Matrix(0, outputs)
        else:
            self.variables = encoder.variables
            self.weights, self.embedding = Matrix(encoder.numbers, outputs), Matrix(encoder.categories, outputs)
        self.bias = Matrix(1, outputs)
        self.stride = self.bias.stride
        self.output = self.memory.floats(self.stride)

    cdef int prepare_to_learn(self, int rows) except -1:
        """Makes room for gradients, and for `rows` inputs at a time rather than one."""
        self.output, self.error = self.memory.floats(rows * self.stride), self.memory.floats(rows * self.stride)
        self.weights.track_gradient()
        self.embedding.track_gradient()
        self.bias.track_gradient()
        if self.depth:
            self.transposed = self.memory.floats(self.weights.columns * self.below.stride)
            self.below.prepare_to_learn(rows)
        return 0

    cdef void randomise(self, Random* rng, double gain) noexcept nogil:
        """Inputs of variance 1 then give the outputs a variance of gain^2, and the hidden units' inputs one of 1."""
        cdef double variance = gain * gain / max(self.weights.rows + self.variables, 1)
        self.weights.randomise(rng, variance)
        self.embedding.randomise(rng, variance)
        if self.depth:
            self.below.randomise(rng, 1)

    cdef void forward(self, Inputs inputs, int rows) noexcept nogil:
        cdef Strided x = Strided(inputs.numbers, self.weights.rows, 1)
        cdef int i, k, vectors = self.stride // LANES
        cdef lanes* y = <lanes*>self.output
        cdef lanes* hidden
        if self.depth:
            self.below.forward(inputs, rows)
            hidden = <lanes*>self.below.output
            for i in range(rows * self.below.stride // LANES):
                hidden[i] = tanh_lanes(hidden[i])
            x = Strided(self.below.output, self.below.stride, 1)

        # y = bias + the embedding of each category + x weights
        memset(y, 0, rows * self.stride * sizeof(float))
        for i in range(rows):
            add(y + i * vectors, <lanes*>self.bias.value, vectors)
            for k in range(i * self.variables, (i + 1) * self.variables):
                add(y + i * vectors, <lanes*>self.embedding.value + inputs.categories[k] * vectors, vectors)
        add_product(self.output, x, self.weights.value, rows, self.weights.rows, self.weights.columns)

    cdef void backward(self, Inputs inputs, int rows) noexcept nogil:
        """After `forward` on the same inputs, adds to every layer's gradients what `error` implies."""
        cdef int i, k, vectors = self.stride // LANES, fan_in = self.weights.rows, outputs = self.weights.columns
        cdef Strided x_transposed = Strided(inputs.numbers, 1, fan_in)
        cdef lanes* error = <lanes*>self.error
        if self.depth:
            x_transposed = Strided(self.below.output, 1, self.below.stride)
        add_product(self.weights.gradient, x_transposed, self.error, fan_in, rows, outputs)
        add_product(self.bias.gradient, Strided(&ONE, 0, 0), self.error, 1, rows, outputs)
        for i in range(rows):
            for k in range(i * self.variables, (i + 1) * self.variables):
                add(<lanes*>self.embedding.gradient + inputs.categories[k] * vectors, error + i * vectors, vectors)
        if not self.depth:
            return

        # The error below is (error weights') (1 - tanh^2).
        cdef int stride = self.below.stride
        cdef lanes* hidden = <lanes*>self.below.output
        for i in range(fan_in):
            for k in range(outputs):
                self.transposed[k * stride + i] = self.weights.value[i * self.stride + k]
        error = <lanes*>memset(self.below.error, 0, rows * stride * sizeof(float))
        add_product(self.below.error, Strided(self.error, self.stride, 1), self.transposed, rows, outputs, fan_in)
        for i in range(rows * stride // LANES):
            error[i] = error[i] * (splat(1) - hidden[i] * hidden[i])
        self.below.backward(inputs, rows)

    cdef void rescale(self, double factor, double shift) noexcept nogil:
        """From now on each output is factor * output + shift."""
        cdef int i
        for i in range(self.weights.rows * self.stride):
            self.weights.value[i] = <float>(factor * self.weights.value[i])
        for i in range(self.embedding.rows * self.stride):
            self.embedding.value[i] = <float>(factor * self.embedding.value[i])
        for i in range(self.bias.columns):
            self.bias.value[i] = <float>(factor * self.bias.value[i] + shift)

    def matrices(self):
        """By name, from the first layer, which is number 0, to the last."""
        lower = self.below.matrices() if self.depth else {"embedding": self.embedding}
        return lower | {f"weights_{self.depth}": self.weights, f"bias_{self.depth}": self.bias}


cdef inline void add(lanes* target, const lanes* source, int vectors) noexcept nogil:
    cdef int v
    for v in range(vectors):
        target[v] = target[v] + source[v]
