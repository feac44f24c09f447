/* The planes that lie under a mix's running cost and shortfalls, and the linear programme that they
 * make. For least_cost_mix.c.
 * The method is Kelley's cutting planes. */
#ifndef GF_MODEL_MIX_MIX_PLANES_H
#define GF_MODEL_MIX_MIX_PLANES_H

#include "core/arena.h"
#include "model/dispatch/least_cost/cap_programme.h"
#include "model/mix/supply_mix.h"

typedef struct gf_cut {
    gf_lp_row row;
    double least;
    struct gf_cut *next;
} gf_cut;

typedef struct gf_mix_planes {
    const gf_mix_problem *problem;
    gf_arena arena;
    gf_cut *cuts, **end_of_cuts;

    /* Where every kWh that solar and wind leave has one price, the shortfall is the whole cost. */
    bool has_one_price;
    double price, load_kwh;
    double year_cost; /* about what the load costs: the scale of tolerances */
    int size_column[GF_MIX_SIZES], other_column, unmatched_column, unserved_column;
    int years_run;

    gf_cap_programme programme;
    gf_dispatch_problem supply;
    gf_generator kinds[GF_MOST_PRIME_KINDS];
    gf_market market;
    gf_storage_plan plan;
    gf_hour_prices prices;
    double scratch[GF_FLOW_VALUES], contracted_kw[GF_HOURS];
} gf_mix_planes;

/* A mix, and the import caps that go with it. */
typedef struct gf_mix_point {
    gf_mix mix;
    gf_peaks caps;
} gf_mix_point;

/* `p` starts zeroed. Gives the caps that `start` would have without a battery. */
gf_peaks gf_planes_init(gf_mix_planes *p, const gf_mix_problem *problem, const gf_mix *start);
void gf_planes_release(gf_mix_planes *p);

/* Fills an empty programme, with every plane so far. */
void gf_planes_build_lp(gf_lp *lp, gf_mix_planes *p);

/* Whether some dispatch keeps a mix within the limits on energy. Adds the planes that it finds,
 * and sets `*cost` to the running cost where there is one price. */
bool gf_planes_check(gf_lp *lp, gf_mix_planes *p, const gf_mix *mix, double *cost);

/* The least running cost at a point, fixed charges apart; adds a plane for each month. NAN if
 * memory runs out. */
double gf_planes_run_year(gf_lp *lp, gf_mix_planes *p, const gf_mix_point *point);

/* What the programme adds to the cost for breaking the problem's rules. */
double gf_planes_penalty(const gf_mix_planes *p, const gf_mix *mix);

#endif
