/* The first year's running costs. */
#include "model/upkeep/staffing.h"
#include "stage/cost/cost_lines.h"
#include "stage/power/plant.h"

static double put_usual_staff(gf_step s)
{
    return gf_put(s, F_COST_STAFF_COUNT,
                  gf_estimate_default(s, K_FINANCE_STAFF, gf_usual_staff(gf_get(s, F_IT_PEAK_KW))),
                  "50 × min({it.peak_kw} ÷ 12500, sqrt({it.peak_kw} ÷ 12500))");
}

void gf_step_staff_cost(gf_step s)
{
    gf_cost_lines *lines = gf_put_lines(s, F_STAFF_LINES);
    const bool stated = gf_take(s, F_COST_STAFF_COUNT, K_FINANCE_STAFF);
    const double people = stated ? gf_number(s, K_FINANCE_STAFF) : put_usual_staff(s);

    if (people == 0)
        return;
    gf_part staff = gf_priced_by(s, "Staff", people, K_FINANCE_SALARY);
    staff.indicative |= !stated;
    gf_put(s, F_COST_STAFF_PER_YEAR,
           gf_add_line(s, lines, (gf_cost_line){GF_COST_STAFF, .part = staff, .unit = "people"}),
           "{cost.staff_count} × {finance.salary}");
}

void gf_step_water_cost(gf_step s)
{
    const double litres_per_m3 = 1000;

    /* A landlord pays for the water, and a stated PUE stands for a plant that is not known. */
    if (gf_in_colocation(s) ||
        (gf_has(s, K_COOLING_PUE) && !gf_is_stated(s, K_FINANCE_WATER_PRICE)))
        return;
    const double m3 = gf_get_or(s, F_COOLING_WATER_L, 0) / litres_per_m3;
    if (m3 == 0)
        return;
    const gf_part water = gf_priced_by(s, "Water", m3, K_FINANCE_WATER_PRICE);
    gf_put(s, F_COST_WATER_PER_YEAR,
           gf_add_line(s, gf_put_lines(s, F_WATER_LINES),
                       (gf_cost_line){GF_COST_WATER, .part = water, .unit = "m³"}),
           "{cooling.water_l} ÷ 1000 × {finance.water_price}");
}

void gf_step_maintenance_cost(gf_step s)
{
    if (gf_known(s, F_COMPUTE_COST))
        gf_put(s, F_COST_MAINTENANCE_PER_YEAR,
               gf_get(s, F_COMPUTE_COST) * gf_number(s, K_FINANCE_MAINTENANCE),
               "{compute.cost} × {finance.maintenance}");
}

void gf_step_opex(gf_step s)
{
    static const gf_figure terms[] = {F_BILL_TOTAL,
                                      F_COST_FUEL_PER_YEAR,
                                      F_COST_WATER_PER_YEAR,
                                      F_COST_RENT_PER_YEAR,
                                      F_COST_MAINTENANCE_PER_YEAR,
                                      F_FACILITY_UPKEEP,
                                      F_SOLAR_UPKEEP,
                                      F_WIND_UPKEEP,
                                      F_BATTERY_UPKEEP,
                                      F_GENERATOR_UPKEEP,
                                      F_COST_STAFF_PER_YEAR,
                                      F_COST_SOFTWARE_PER_YEAR,
                                      F_COST_ITEMS_PER_YEAR};

    if (gf_number(s, K_FINANCE_SOFTWARE) > 0)
        gf_take(s, F_COST_SOFTWARE_PER_YEAR, K_FINANCE_SOFTWARE);
    if ((!gf_has(s, K_COMPUTE) || gf_known(s, F_COST_MAINTENANCE_PER_YEAR)) &&
        gf_facility_is_priced(s))
        gf_put_sum(s, F_COST_OPEX_PER_YEAR, terms, GF_COUNT(terms), "nothing is bought");
}
