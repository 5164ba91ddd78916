/* The scalar peer: the arm's equations (docs/tasks.md) as plainly written C, one arm at a time. */
#include <math.h>

#define MOST 11 /* pairs of nodes */
#define SIZE (8 * (MOST - 1) + 2)

typedef struct { double x, y; } Vector;
typedef struct { Vector position, velocity, force; } Node;
typedef struct { int count; const double *x, *half_width, *mass; double side[MOST], area[MOST]; } Arm;

static Vector minus(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y}; }
static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
static double cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
static double sign(double x) { return (x > 0) - (x < 0); }
static void push(Node *node, double k, Vector a) { node->force.x += k * a.x, node->force.y += k * a.y; }

static void muscle(Node *p, Node *q, double rest, double gain, double activation) {
    Vector d = minus(q->position, p->position);
    double length = sqrt(dot(d, d)), stretch = length / rest - 0.1;
    Vector e = {d.x / length, d.y / length};
    double elastic = (0.1 * activation + 0.04) * (stretch > 0 ? stretch : 0);
    double tension = gain * (elastic + dot(minus(q->velocity, p->velocity), e));
    push(p, tension, e), push(q, -tension, e);
}

static void pressure(Node *corners[4], double rest_area) {
    double area = 0.5 * cross(minus(corners[2]->position, corners[0]->position),
                              minus(corners[1]->position, corners[3]->position));
    double z = 10 * (fabs(area) - rest_area), p = sign(area) * sign(z) * sqrt(fabs(z));
    for (int i = 0; i < 4; i++) {
        Vector d = minus(corners[(i + 1) % 4]->position, corners[(i + 3) % 4]->position);
        push(corners[i], p, (Vector){d.y, -d.x});
    }
}

static void drag_and_weight(Node *node, const Node *previous, double mass) {
    Vector d = minus(node->position, previous->position);
    double length = sqrt(dot(d, d));
    Vector e = {d.x / length, d.y / length};
    double t = dot(node->velocity, e);
    Vector n = {node->velocity.x - t * e.x, node->velocity.y - t * e.y};
    push(node, -0.4 * t * fabs(t), e), push(node, -sqrt(dot(n, n)), n);
    if (node->position.y >= 5) node->force.y -= 0.01 * mass;
}

static void derivative(const Arm *arm, const double *y, const double *action, double *rate) {
    int count = arm->count;
    double radius = arm->half_width[0];
    Vector r = {radius * cos(y[0]), radius * sin(y[0])};
    Node nodes[2][MOST], *u = nodes[0], *w = nodes[1];
    u[0] = (Node){{arm->x[0] + r.x, r.y}, {-y[1] * r.y, y[1] * r.x}, {0, 0}};
    w[0] = (Node){{arm->x[0] - r.x, -r.y}, {y[1] * r.y, -y[1] * r.x}, {0, 0}};
    for (int side = 0; side < 2; side++)
        for (int i = 1; i <= count; i++) {
            const double *own = y + 2 + 4 * (side * count + i - 1);
            nodes[side][i] = (Node){{own[0], own[1]}, {own[2], own[3]}, {0, 0}};
        }
    for (int i = 1; i <= count; i++) {
        double width = 2 * arm->half_width[i], gain = width * width / (2 * arm->side[i]);
        muscle(&u[i - 1], &u[i], arm->side[i], gain, action[3 * i - 1]);
        muscle(&u[i], &w[i], width, width, action[3 * i]);
        muscle(&w[i - 1], &w[i], arm->side[i], gain, action[3 * i + 1]);
        pressure((Node *[]){&u[i - 1], &u[i], &w[i], &w[i - 1]}, arm->area[i]);
        drag_and_weight(&u[i], &u[i - 1], arm->mass[i]), drag_and_weight(&w[i], &w[i - 1], arm->mass[i]);
    }
    rate[0] = y[1];
    rate[1] = (0.025 * (action[0] - action[1]) + cross(r, u[0].force) - cross(r, w[0].force)) /
              (2 * arm->mass[0] * radius * radius);
    for (int side = 0; side < 2; side++)
        for (int i = 1; i <= count; i++) {
            double *own = rate + 2 + 4 * (side * count + i - 1);
            const Node *node = &nodes[side][i];
            own[0] = node->velocity.x, own[1] = node->velocity.y;
            own[2] = node->force.x / arm->mass[i], own[3] = node->force.y / arm->mass[i];
        }
}

/* Makes `steps` steps in place, with one action each. */
void simulate(int count, const double *x, const double *half_width, const double *mass, double *y,
              const double *actions, int steps) {
    Arm arm = {count, x, half_width, mass, {0}, {0}};
    for (int i = 1; i <= count; i++) {
        arm.side[i] = hypot(x[i] - x[i - 1], half_width[i] - half_width[i - 1]);
        arm.area[i] = (x[i] - x[i - 1]) * (half_width[i] + half_width[i - 1]);
    }
    int n = 8 * count + 2;
    double k[4][SIZE], ahead[SIZE];
    for (const double *action = actions; steps--; action += 3 * count + 2) {
        y[0] = remainder(y[0], 2 * M_PI);
        for (int substep = 0; substep < 25; substep++) {
            derivative(&arm, y, action, k[0]);
            for (int stage = 1; stage < 4; stage++) {
                for (int i = 0; i < n; i++) ahead[i] = y[i] + (stage == 3 ? 0.2 : 0.1) * k[stage - 1][i];
                derivative(&arm, ahead, action, k[stage]);
            }
            for (int i = 0; i < n; i++) y[i] += 0.2 / 6 * (k[0][i] + 2 * k[1][i] + 2 * k[2][i] + k[3][i]);
        }
    }
}
