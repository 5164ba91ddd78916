/* The plain C peer: ENATDAC on the blocker and nothing else, with fixed sizes, sparse rows and no intrinsics. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define EACH(i, n) for (int i = 0; i < (n); i++)

enum { HIDDEN = 16, ACTIONS = 64, INPUTS = 88, BIAS = 100, UNITS = 101 };
enum { SEEN = 5, ACTIVE = 9 }; /* units that are on: five of the state, three of the action, and the bias */
enum { TAKEN, FIRST_BASELINE, SECOND_BASELINE, FOR_CRITIC, DRAWS };

typedef struct { float weight[UNITS][HIDDEN], bias[UNITS]; } Weights;
typedef struct { int cell[3], gap, age; } Board;

static _Alignas(64) Weights theta, w, v;
static uint64_t generator;

static float uniform(void) {
    generator = generator * 6364136223846793005ull + 1442695040888963407ull;
    return (int)(generator >> 40) / 16777216.f;
}

static int is_free(const Board *b, int cell) { return cell != b->cell[0] && cell != b->cell[1] && cell != b->cell[2]; }

static void reset(Board *b) {
    do EACH(i, 3) b->cell[i] = 7 * uniform();
    while (b->cell[0] == b->cell[1] || b->cell[0] == b->cell[2] || b->cell[1] == b->cell[2]);
    b->gap = 3 * (int)(3 * uniform()), b->age = 0;
}

/* Gives whether the game is won. */
static int move(Board *b, int action) {
    EACH(i, 3) {
        int way = action >> (4 - 2 * i) & 3;
        int row = b->cell[i] / 7 + (way == 0) - (way == 1), column = b->cell[i] % 7 + (way == 2) - (way == 3);
        int inside = row >= 0 && column >= 0 && column < 7 && (row < 3 || column == b->gap);
        if (inside && is_free(b, 7 * row + column)) b->cell[i] = 7 * row + column;
    }
    int old = b->gap, least = 99;
    for (int gap = 0; gap < 7; gap += 3)
        if (abs(gap - old) < least && is_free(b, 14 + gap)) least = abs(gap - old), b->gap = gap;
    b->age++;
    return b->cell[0] > 20 || b->cell[1] > 20 || b->cell[2] > 20;
}

static void observe(const Board *b, int *on) {
    EACH(i, 3) on[i] = 28 * i + b->cell[i];
    on[3] = 84 + (b->gap == 0), on[4] = 86 + (b->gap != 6);
}

static int unit_of(int action, int agent) { return INPUTS + 4 * agent + (action >> (4 - 2 * agent) & 3); }

static void sum_rows(const Weights *p, const int *on, float *restrict sum) {
    EACH(j, HIDDEN) sum[j] = 0;
    EACH(i, ACTIVE) EACH(j, HIDDEN) sum[j] += p->weight[on[i]][j];
}

/* Also turns on the action's units. */
static void hidden(int *on, int action, float *restrict h) {
    EACH(agent, 3) on[SEEN + agent] = unit_of(action, agent);
    on[ACTIVE - 1] = BIAS;
    sum_rows(&theta, on, h);
    EACH(j, HIDDEN) h[j] = 1 / (1 + expf(fminf(-h[j], 40)));
}

static float project(const Weights *p, const int *on, const float *h) {
    float sum[HIDDEN], total = 0;
    sum_rows(p, on, sum);
    EACH(j, HIDDEN) total += sum[j] * h[j];
    EACH(i, ACTIVE - 1) total += p->bias[on[i]];
    return total;
}

static void add(Weights *p, const int *on, const float *restrict h, float scale) {
    EACH(i, ACTIVE) {
        p->bias[on[i]] += scale;
        EACH(j, HIDDEN) p->weight[on[i]][j] += scale * h[j];
    }
}

/* Exact draws, by the free energy of every action. */
static void sample(const int *on, int *actions) {
    float field[HIDDEN], z[ACTIONS * HIDDEN], factor[ACTIONS * HIDDEN], p[ACTIONS], product[ACTIONS];
    float top = -1e30f, total = 0;
    EACH(j, HIDDEN) field[j] = theta.weight[BIAS][j];
    EACH(i, SEEN) EACH(j, HIDDEN) field[j] += theta.weight[on[i]][j];
    EACH(a, ACTIONS) EACH(j, HIDDEN)
        z[HIDDEN * a + j] = field[j] + theta.weight[unit_of(a, 0)][j] + theta.weight[unit_of(a, 1)][j] +
                            theta.weight[unit_of(a, 2)][j];
    EACH(i, ACTIONS * HIDDEN) factor[i] = 1 + expf(fmaxf(-fabsf(z[i]), -40));
    EACH(a, ACTIONS) {
        float linear = 0, rest = 1;
        EACH(j, HIDDEN) linear += fmaxf(z[HIDDEN * a + j], 0), rest *= factor[HIDDEN * a + j];
        p[a] = linear + theta.bias[unit_of(a, 0)] + theta.bias[unit_of(a, 1)] + theta.bias[unit_of(a, 2)];
        product[a] = rest;
    }
    EACH(a, ACTIONS) p[a] += logf(product[a]);
    EACH(a, ACTIONS) top = fmaxf(top, p[a]);
    EACH(a, ACTIONS) p[a] = expf(fmaxf(p[a] - top, -80));
    EACH(a, ACTIONS) p[a] = total += p[a];
    EACH(i, DRAWS) {
        float u = total * uniform();
        int below = 0;
        EACH(a, ACTIONS) below += p[a] <= u;
        actions[i] = below < ACTIONS ? below : ACTIONS - 1;
    }
}

/* Gives the mean reward over the last quarter of training. */
float train(int steps, int seed, float alpha, float beta, float init_scale) {
    generator = 77 * seed + 1;
    theta = w = v = (Weights){0};
    EACH(i, UNITS) EACH(j, HIDDEN) theta.weight[i][j] = init_scale * sqrtf(12) * (uniform() - 0.5f);
    Board board;
    int on[ACTIVE], next_on[ACTIVE], actions[DRAWS], next_actions[DRAWS], updated[INPUTS] = {0};
    float average = -1, earned = 0, h[HIDDEN], other_h[HIDDEN];
    reset(&board), observe(&board, on), sample(on, actions);

    EACH(t, steps) {
        int won = move(&board, actions[TAKEN]), ended = won || board.age == 40;
        float reward = 2 * won - 1;
        if (t >= steps - steps / 4) earned += reward;
        if (ended) reset(&board);
        observe(&board, next_on);
        EACH(i, 2 * SEEN) { /* an input's row catches up only when it is on */
            int unit = i < SEEN ? on[i] : next_on[i - SEEN];
            float lag = beta * (t - updated[unit]);
            updated[unit] = t;
            EACH(j, HIDDEN) theta.weight[unit][j] += lag * w.weight[unit][j];
        }
        sample(next_on, next_actions);

        hidden(next_on, next_actions[FOR_CRITIC], h);
        float next_value = ended ? 0 : project(&v, next_on, h);
        hidden(on, actions[FOR_CRITIC], h);
        average += alpha * (reward - average);
        float error = reward - average + next_value - project(&v, on, h);
        add(&v, on, h, alpha * error);

        hidden(on, actions[FIRST_BASELINE], other_h);
        error += project(&w, on, other_h);
        hidden(on, actions[TAKEN], h);
        error -= project(&w, on, h);
        add(&w, on, h, alpha * error);
        hidden(on, actions[SECOND_BASELINE], other_h);
        add(&w, on, other_h, -alpha * error);

        for (int unit = INPUTS; unit < UNITS; unit++) {
            theta.bias[unit] += beta * w.bias[unit];
            EACH(j, HIDDEN) theta.weight[unit][j] += beta * w.weight[unit][j];
        }
        memcpy(on, next_on, sizeof on), memcpy(actions, next_actions, sizeof actions);
    }
    return earned / (steps / 4);
}
