/* Lets the compiler see the common sizes of a layered policy. It then unrolls the loops, and keeps rows in registers. */
#pragma once
#include "lanes.h"

typedef struct {
    int stride;      /* of a padded row of hidden units */
    int span;        /* how much of a row is worked on at once */
    int state_ones;  /* how many ones a state has, if that is fixed and all else is 0; otherwise 0 */
    int action_ones; /* the same for an action */
} sizes_t;

/* Calls work(arguments..., sizes), with constants where it can. Every branch computes the same bits. */
#define WITH_COMMON_SIZES(sizes, work, ...)                                       \
    do {                                                                          \
        const sizes_t s = (sizes);                                                \
        if (s.stride == BLOCK && s.state_ones == 5 && s.action_ones == 3)         \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, 5, 3}); /* the blocker's */ \
        else if (s.stride == BLOCK && s.state_ones == 1 && s.action_ones == 1)    \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, 1, 1}); /* a grid's */      \
        else if (s.stride == BLOCK)                                               \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, 0, 0});                     \
        else if (s.stride == 2 * BLOCK)                                           \
            work(__VA_ARGS__, (sizes_t){2 * BLOCK, 2 * BLOCK, 0, 0});             \
        else                                                                      \
            work(__VA_ARGS__, (sizes_t){s.stride, BLOCK, 0, 0});                  \
    } while (0)
