# Declaring the vector type as a float gives `+ - * /` on all lanes. Literals and conditionals do not compile
# on it: use `splat`, `maximum` and `minimum`. Each function is described in lanes.h.
cdef extern from "lanes.h" nogil:
    ctypedef float lanes "lanes_t"
    ctypedef float four_floats "four_floats_t"
    ctypedef unsigned int words "words_t"
    ctypedef struct Product "product_t":
        lanes mantissa
    enum:
        LANES
        BLOCK
        BLOCK_VECTORS

    float* on_stack "ON_STACK"(int floats)
    void finish_writing "FINISH_WRITING"(const void* address)
    lanes splat(float x)
    lanes minus_abs(lanes x)
    lanes maximum(lanes a, lanes b)
    lanes minimum(lanes a, lanes b)
    unsigned int bits_above(lanes a, lanes b)
    lanes ones_at(unsigned int bits)
    lanes ones_below(int count)
    int count_bits "__builtin_popcount"(unsigned int x)
    int lowest_bit "__builtin_ctz"(unsigned int x)
    float sums_before(lanes* block)
    four_floats four_block_sums(const lanes* x)
    lanes gather(const float* table, int size, const int* index)
    lanes in_first_lane(float x)
    lanes block_sums(const lanes* x)
    void outer_fours(const lanes* x, const lanes* y, lanes* by_column)
    void transpose(const lanes* source, lanes* target)
    float total(const lanes* x, int vectors)
    float largest_lane(lanes x)
    lanes exp_in_range(lanes x)
    lanes exp_lanes(lanes x)
    lanes log_lanes(lanes x)
    lanes odds_against(lanes x)
    lanes sigmoid(lanes x)
    Product empty_product(int factors)
    void multiply_by(Product* product, lanes x)
    lanes log_of_exponent(Product product)
