/* Kelley's cutting planes over the sizes and the import caps, with Benders' decomposition by
 * months, and branch and bound over the sizes that come in whole units. */
#include "model/mix/least_cost_mix.h"

#include <math.h>
#include <stdlib.h>

#include "core/interpolate.h"
#include "model/mix/mix_planes.h"

enum {
    MOST_ROUNDS = 400,
    MOST_BRANCHES = 200
};
static const double tolerance = 4e-5; /* of the cost */
static const double damping = 0.6; /* from the best point toward the one that the planes favour */

/* Planes close in on a limit from outside, so each size is tried this share larger. */
static const double nudge = 1e-5;

struct gf_mix_solver {
    gf_mix_planes planes;
    gf_mix_point start;
    bool has_run;
    gf_mix_answer answer;
    int branches;
    bool failed;
};

/* The mixes between two corners, and what is known of them. */
typedef struct branch {
    gf_mix low, high;
    gf_mix best;
    double cost, bound;
} branch;

gf_mix_solver *gf_mix_solver_new(const gf_mix_problem *problem, const gf_mix *start)
{
    gf_mix_solver *solver = calloc(1, sizeof *solver);

    if (solver)
        solver->start = (gf_mix_point){*start, gf_planes_init(&solver->planes, problem, start)};
    return solver;
}

void gf_mix_solver_free(gf_mix_solver *solver)
{
    if (solver)
        gf_planes_release(&solver->planes);
    free(solver);
}

gf_mix gf_largest_mix(const gf_mix *low, const gf_mix *high)
{
    gf_mix mix = *high;

    mix.of[GF_RESERVE_KWH] = low->of[GF_RESERVE_KWH];
    return mix;
}

static double capital_of(const gf_mix_problem *problem, const gf_mix *mix)
{
    return gf_plane_at(&(gf_plane){0, problem->yearly_cost}, mix);
}

/* A size that the planes put at an end of its range goes straight there. */
static gf_mix toward_solution(const gf_lp *lp, const gf_mix_planes *p, const branch *b,
                              double share)
{
    const double noise = 1e-9 * p->programme.unit_kw;
    gf_mix mix = b->low;

    for (int size = 0; size < GF_MIX_SIZES; size++) {
        if (!p->size_column[size])
            continue;
        const double favoured = gf_lp_value(lp, p->size_column[size]) * p->programme.unit_kw;
        const bool high_is_near = b->high.of[size] < 2 * b->best.of[size];

        if (favoured > b->high.of[size] - noise && (share == 1 || high_is_near))
            mix.of[size] = b->high.of[size];
        else if (favoured > b->low.of[size] + noise)
            mix.of[size] = gf_lerp(b->best.of[size], favoured, share);
    }
    return mix;
}

static gf_mix nudged(const branch *b, gf_mix mix)
{
    for (int size = 0; size < GF_MIX_SIZES; size++)
        if (size != GF_RESERVE_KWH && mix.of[size] > b->low.of[size])
            mix.of[size] = gf_min(mix.of[size] * (1 + nudge), b->high.of[size]);
    return mix;
}

/* Tries a point `share` of the way to the programme's solution, and keeps it if it is the best. */
static void try_point(gf_lp *lp, gf_mix_solver *m, branch *b, double share)
{
    gf_mix_planes *p = &m->planes;
    const gf_mix mix = toward_solution(lp, p, b, share);
    gf_mix_point point = {nudged(b, mix), m->start.caps};
    double cost = 0;

    gf_move_caps(lp, &p->programme, share, &point.caps);
    if (!gf_planes_check(lp, p, &point.mix, &cost))
        return;
    if (!p->has_one_price)
        cost = gf_planes_run_year(lp, p, &point);
    m->failed |= isnan(cost);
    cost += capital_of(p->problem, &point.mix) + gf_planes_penalty(p, &mix);
    if (cost < b->cost) {
        b->cost = cost;
        b->best = point.mix;
        m->start.caps = point.caps;
    }
}

static bool is_settled(const gf_mix_solver *m, double cost, double bound)
{
    return isfinite(cost) &&
           cost - bound <= tolerance * gf_max(fabs(cost), 0.1 * m->planes.year_cost);
}

static void cut_planes(gf_lp *lp, gf_mix_solver *m, branch *b)
{
    const gf_mix_planes *p = &m->planes;
    double closed_cost = capital_of(p->problem, &p->problem->low);
    double gap = INFINITY;

    for (int size = 0; size < GF_MIX_SIZES; size++) {
        if (!p->size_column[size])
            continue;
        closed_cost -= p->problem->yearly_cost.of[size] * p->problem->low.of[size];
        gf_lp_set_bounds(lp, p->size_column[size], b->low.of[size] / p->programme.unit_kw,
                         b->high.of[size] / p->programme.unit_kw);
    }
    for (int round = 0; round < MOST_ROUNDS && !m->failed; round++) {
        double least = 0;

        if (!gf_lp_solve(lp, &least))
            return;
        b->bound = gf_max(b->bound, least * p->programme.unit_cost + closed_cost);
        if (is_settled(m, gf_min(b->cost, m->answer.cost), b->bound))
            return;
        /* A short step that has brought nothing is followed by a full one. */
        const bool gains = b->cost - b->bound < 0.999 * gap;

        gap = b->cost - b->bound;
        try_point(lp, m, b, gains ? damping : 1);
    }
}

/* The size that is furthest in cost from a whole number of its units, or -1. */
static int size_to_split(const gf_mix_problem *problem, const gf_mix *mix)
{
    double most = -1;
    int chosen = -1;

    for (int size = 0; size < GF_MIX_SIZES; size++) {
        const double unit = problem->unit.of[size];

        if (unit == 0 || !gf_size_is_open(problem, size))
            continue;
        const double off = fabs(mix->of[size] - unit * round(mix->of[size] / unit));
        if (off > 1e-7 * unit && off * problem->yearly_cost.of[size] > most) {
            most = off * problem->yearly_cost.of[size];
            chosen = size;
        }
    }
    return chosen;
}

/* Gives a bound on the cost of every mix of whole units in the branch. */
static double explore(gf_lp *lp, gf_mix_solver *m, branch b)
{
    const gf_mix_problem *problem = m->planes.problem;
    const gf_mix largest = gf_largest_mix(&b.low, &b.high);
    double ignored = 0;

    if (m->branches++ >= MOST_BRANCHES)
        return b.bound;
    if (!gf_planes_check(lp, &m->planes, &largest, &ignored))
        return INFINITY;
    b.cost = INFINITY;
    cut_planes(lp, m, &b);
    if (isinf(b.cost) || is_settled(m, m->answer.cost, b.bound))
        return b.bound;
    const int size = size_to_split(problem, &b.best);
    if (size < 0) {
        if (b.cost < m->answer.cost)
            m->answer = (gf_mix_answer){.found = true, .mix = b.best, .cost = b.cost};
        return b.bound;
    }
    const double unit = problem->unit.of[size];
    branch more = b;
    branch fewer = b;

    fewer.high.of[size] = unit * floor(b.best.of[size] / unit);
    more.low.of[size] = gf_min(fewer.high.of[size] + unit, b.high.of[size]);
    const double bound = explore(lp, m, more);
    return gf_min(bound, explore(lp, m, fewer));
}

static bool solve(gf_lp *lp, void *context)
{
    gf_mix_solver *m = context;
    gf_mix_planes *p = &m->planes;

    gf_planes_build_lp(lp, p);
    /* A month's cost has no floor until it has a plane. */
    if (!p->has_one_price && !m->has_run)
        m->failed |= isnan(gf_planes_run_year(lp, p, &m->start));
    m->has_run = true;
    m->branches = 0;
    m->answer = (gf_mix_answer){.cost = INFINITY};
    const double bound =
        explore(lp, m, (branch){p->problem->low, p->problem->high, .bound = -INFINITY});

    m->answer.bound = bound;
    m->answer.impossible = bound == INFINITY;
    return !m->failed && !p->arena.failed;
}

bool gf_solve_mix(gf_mix_solver *solver, gf_mix_answer *answer)
{
    solver->planes.years_run = 0;
    if (!gf_lp_with(solve, solver))
        return false;
    *answer = solver->answer;
    answer->years_run = solver->planes.years_run;
    return true;
}
