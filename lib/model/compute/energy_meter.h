/* One GPU's energy from its log: by its own counter where that runs, and else by the trapezoid
 * rule, with gaps left out. What counts as a gap or a false count is our own assumption. */
#ifndef GF_MODEL_COMPUTE_ENERGY_METER_H
#define GF_MODEL_COMPUTE_ENERGY_METER_H

#include <stdbool.h>

enum {
    GF_INTERVAL_CLASSES = 14
};

/* The intervals from one sample to the next. Which are gaps is known only at the end, so they are
 * kept apart by length: under 1 s, and then each doubling. */
typedef struct gf_energy_meter {
    struct gf_interval_class {
        double count, seconds, powered_s, joules;
    } classes[GF_INTERVAL_CLASSES];
    double too_long, too_long_s;
    double forward, back, repeated;
    double untimed_j; /* from the GPU's counter */
    double last_s, last_w, last_j;
    double known_w;          /* the last power that any sample gave */
    double still_s, still_j; /* since the counter last moved, and what the power has added */
    bool counter_ran, was_stuck;
    struct gf_untimed_steps {
        double count, rises, still, longest_still;
    } untimed;
} gf_energy_meter;

gf_energy_meter gf_energy_meter_start(void);

/* Any of a sample's three readings may be NAN. */
void gf_energy_meter_add(gf_energy_meter *meter, double time_s, double power_w, double counter_j,
                         double rated_w);

/* The time that the samples cover, and the energy used in it. Each may be NAN. */
typedef struct gf_coverage {
    double hours, powered_h, energy_kwh;
    double gaps, gap_h;
    bool stuck, stuck_untimed; /* the counter stood still */
    bool shuffled;             /* so neither is known */
} gf_coverage;

/* `mean_w` gives the hours of a log that has a counter but no times. */
gf_coverage gf_energy_meter_coverage(const gf_energy_meter *meter, double mean_w);

#endif
