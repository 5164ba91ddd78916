/* Lets the compiler see the common sizes of a layered policy. It then unrolls the loops, and keeps rows in registers. */
#pragma once
#include "lanes.h"

/* What is known of every state, or of every action. Where neither count is, both are 0. */
typedef struct {
    int ones;    /* it has so many ones, and all else is 0 */
    int entries; /* it lists so many entries, which are all that there are */
} form_t;

typedef struct {
    int stride; /* of a padded row of hidden units */
    int span;   /* how much of a row is worked on at once */
    form_t state, action;
} sizes_t;

#define HAS_ONES(s, in_state, in_action) (s.state.ones == in_state && s.action.ones == in_action)

/* Calls work(arguments..., sizes), with constants where it can. Every branch computes the same bits. */
#define WITH_COMMON_SIZES(sizes, work, ...)                                                                    \
    do {                                                                                                       \
        const sizes_t s = (sizes);                                                                             \
        if (s.stride == BLOCK && HAS_ONES(s, 5, 3)) /* the blocker's */                                        \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, {5, 0}, {3, 0}});                                        \
        else if (s.stride == BLOCK && HAS_ONES(s, 1, 1)) /* a grid world's */                                  \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, {1, 0}, {1, 0}});                                        \
        else if (s.stride == BLOCK && s.action.entries) /* any of bits alone */                                \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, {0, 0}, {0, s.action.entries}});                         \
        else if (s.stride == BLOCK)                                                                            \
            work(__VA_ARGS__, (sizes_t){BLOCK, BLOCK, {0, 0}, {0, 0}});                                        \
        else if (s.stride == 2 * BLOCK && s.state.entries && s.action.entries == 14) /* the octopus's */       \
            work(__VA_ARGS__, (sizes_t){2 * BLOCK, 2 * BLOCK, {0, s.state.entries}, {0, 14}});                 \
        else if (s.stride == 2 * BLOCK)                                                                        \
            work(__VA_ARGS__, (sizes_t){2 * BLOCK, 2 * BLOCK, {0, 0}, {0, 0}});                                \
        else                                                                                                   \
            work(__VA_ARGS__, (sizes_t){s.stride, BLOCK, {0, 0}, {0, 0}});                                     \
    } while (0)
