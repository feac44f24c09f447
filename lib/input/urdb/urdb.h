/* A rate from the OpenEI Utility Rate Database. Each field is billed exactly or refused by name. */
#ifndef GF_INPUT_URDB_URDB_H
#define GF_INPUT_URDB_URDB_H

#include "core/arena.h"
#include "core/errors.h"
#include "model/grid/tariff.h"

typedef struct gf_urdb_request {
    const char *path;
    const char *label;  /* NULL if the file must hold only one rate */
    const char *ignore; /* fields, with ", " between; or NULL */
    gf_place place;     /* of the key that names the file */

    /* What the site states for itself, so that the rate's own is not read. */
    bool own_ratchet, own_exports, own_monthly_demand;
    bool no_net_metering, may_export;
} gf_urdb_request;

/* A rate for each hour of the day in each month, on weekdays and at weekends. */
typedef struct gf_urdb_schedule {
    gf_rate rates[GF_MOST_PERIODS];
    int count;
    uint8_t period[2][GF_MONTHS][GF_HOURS_PER_DAY];
} gf_urdb_schedule;

/* Money is as the file has it. */
typedef struct gf_urdb {
    const char *name; /* "" if it has none */
    bool in_dollars;
    gf_urdb_schedule energy, demand;
    double sell_price[GF_MOST_PERIODS];
    double fuel_adjustment[GF_MONTHS];
    gf_rate monthly_demand[GF_MONTHS];
    gf_ratchet ratchet;
    double fixed[GF_MONTHS], minimum[GF_MONTHS], annual_minimum;
    double demand_window_min;         /* 0 if it gives none */
    const char *service, *leaves_out; /* NULL unless it is for delivery or for energy alone */
    bool net_metering, sells;
    double least_peak_kw, most_peak_kw; /* of the customers that it is for; 0 for no limit */
} gf_urdb;

gf_status gf_urdb_read(const gf_urdb_request *request, gf_arena *arena, gf_errors *errors,
                       gf_urdb *rate);

#endif
