from ebrl.kernels.lanes cimport BLOCK
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Group, Signals

cdef enum:
    FEW = 4  # hidden units


cdef struct Part:
    # The joint actions of a run of groups.
    int first_group, groups, count
    int room  # the count, padded with repeats of the last action
    bint in_fours  # whether every group is known to be one of four
    const int* units  # [group][action]: the unit that is on, or the one that stands for none
    const int* bits  # [action]: the binary groups that are on


cdef struct Split:
    # An action is split into a head and a tail. Tables of all actions are [block of 16 heads][tail][head in its block],
    # and are also read as `rows` rows of 16 columns.
    Part head, tail
    int rows, units
    bint is_three_of_four
    const Group* group
    const float* padding  # what each head adds to -F: 0, unless it is a repeat


cdef struct Tables:
    # What one policy has worked out at the state where it last drew.
    float* head_logits  # the terms of -F that depend on the head alone
    float* tail_logits
    float* odds  # [action unit][hidden unit of the block in hand]
    float* head_fields
    float* tail_fields
    float* logits
    float* weights  # at first, a factor that exp(logit) still lacks
    float* column_sums  # of the weights down to each row
    float* before_column  # the sum of all columns to the left
    float total, temperature
    const unsigned char* allowed  # a flag for each joint action, or NULL if all are allowed


cdef Split new_split(Memory memory, Signals signals) except *
cdef Tables new_tables(Memory memory, const Split* split) except *


cdef inline Split three_of_four(Split split) noexcept nogil:
    """Returns the same split of the blocker's actions, with sizes that the compiler can see."""
    split.head = Part(0, 2, 16, BLOCK, True, split.head.units, NULL)
    split.tail = Part(2, 1, 4, BLOCK, True, split.tail.units, NULL)
    split.rows, split.units = 4, 12
    return split


cdef inline Group group_of(Split split, int g) noexcept nogil:
    return Group(4 * g, 4, False) if split.head.in_fours else split.group[g]


cdef inline int unit_of(Part part, int g, int action) noexcept nogil:
    """Returns the unit that is on in the part's group g."""
    if part.in_fours:
        return 4 * (part.first_group + g) + (action >> 2 * (part.groups - 1 - g) & 3)
    return part.units[g * part.room + action]


cdef inline int place_of(Split split, int joint) noexcept nogil:
    """Returns where a joint action lies in the tables."""
    cdef int head = joint // split.tail.count, tail = joint % split.tail.count
    return (head // BLOCK * split.tail.count + tail) * BLOCK + head % BLOCK
