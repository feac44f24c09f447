/* Sizing a rack's PDUs and circuits, for its load and for its whole cords. */
#include "stage/racks/pdu.h"

#include <math.h>

#include "model/electrical/branch.h"
#include "model/electrical/cords.h"
#include "model/electrical/distribution.h"
#include "stage/power/plant.h"
#include "stage/racks/racks.h"
#include "stage/room/room.h"

/* A node in a room is taken to have one. */
static bool cords_are_known(gf_step s)
{
    return gf_has(s, K_COMPUTE_PSU_COUNT) || gf_in_room(s);
}

static bool has_shelves(gf_step s)
{
    return gf_flag(s, K_COMPUTE_WHOLE_RACK) && gf_has(s, K_COMPUTE_PSU_COUNT);
}

static gf_corded_rack corded_rack(gf_step s, double nodes, double feeds)
{
    const double cords = gf_number_or(s, K_COMPUTE_PSU_COUNT, 1);

    return (gf_corded_rack){nodes, gf_get(s, F_COMPUTE_NODE_KW), cords,
                            gf_number_or(s, K_COMPUTE_PSU_NEEDED, cords), feeds};
}

/* Nothing where the cords are not known. */
static double cord_kw_of(gf_step s, double feeds)
{
    if (!cords_are_known(s))
        return 0;
    const gf_corded_rack node = corded_rack(s, 1, feeds);

    return gf_cord_kw(&node);
}

double gf_full_speed_feeds(gf_step s)
{
    if (!gf_has(s, K_COMPUTE_PSU_COUNT) || !gf_has(s, K_COMPUTE_PSU_NEEDED))
        return 2;
    const double count = gf_number(s, K_COMPUTE_PSU_COUNT);
    const double needed = gf_number(s, K_COMPUTE_PSU_NEEDED);

    return needed < count ? gf_feeds_to_survive(count, needed) : 2;
}

/* Power shelves are shared among four feeds, as in Schneider Electric's reference design 110. */
static double usual_feeds(gf_step s)
{
    const double shelf_feeds = 4;

    return gf_max(gf_full_speed_feeds(s),
                  has_shelves(s) ? gf_min(shelf_feeds, gf_number(s, K_COMPUTE_PSU_COUNT)) : 0);
}

/* A 2N plant has two sides, so an even number of PDUs fails by halves. */
double gf_feeds_of(gf_step s, double pdus)
{
    if (gf_has(s, K_RACKS_PDU_FEEDS))
        return gf_number(s, K_RACKS_PDU_FEEDS);
    if (gf_in_room(s) && gf_power_redundancy(s) == GF_REDUNDANCY_N)
        return 1;
    if (gf_power_redundancy(s) == GF_REDUNDANCY_2N && fmod(pdus, 2) == 0)
        return 2;
    return has_shelves(s) ? gf_min(pdus, usual_feeds(s)) : pdus;
}

static double rack_feeds(gf_step s)
{
    if (!gf_has(s, K_RACKS_PDU_COUNT))
        return gf_feeds_of(s, gf_power_redundancy(s) == GF_REDUNDANCY_2N ? 2 : usual_feeds(s));
    const double pdus = gf_number(s, K_RACKS_PDU_COUNT);
    const double feeds = gf_feeds_of(s, pdus);

    if (feeds > pdus)
        gf_refuse(s, K_RACKS_PDU_FEEDS,
                  "each feed needs a PDU, and racks.pdu.count is %s; state at most that many feeds",
                  gf_format_quantity(s, pdus, U_COUNT));
    return feeds;
}

static double usual_voltage_v(gf_step s, gf_code code, bool three_phase)
{
    if (!gf_in_room(s))
        return gf_usual_pdu_voltage_v(code, three_phase);
    if (!three_phase)
        return gf_branch_circuit(s, cord_kw_of(s, rack_feeds(s)),
                                 gf_number_or(s, K_RACKS_PDU_CURRENT, gf_usual_branch_a(code)))
            .volts;
    const gf_circuit service = gf_service_circuit(s);

    return service.three_phase ? service.volts : gf_small_three_phase_voltage_v(code);
}

gf_circuit gf_pdu_circuit(gf_step s)
{
    const gf_code code = gf_site_code(s);
    /* A room has no PDUs to assume anything about: its circuits are single-phase unless stated. */
    const bool three_phase = (!gf_in_room(s) || gf_is_stated(s, K_RACKS_PDU_PHASES)) &&
                             gf_choice(s, K_RACKS_PDU_PHASES) == GF_THREE_PHASE;
    const double volts = gf_has(s, K_RACKS_PDU_VOLTAGE) ? gf_number(s, K_RACKS_PDU_VOLTAGE)
                                                        : usual_voltage_v(s, code, three_phase);

    return (gf_circuit){volts, three_phase, gf_number(s, K_POWER_POWER_FACTOR), code};
}

static double rack_kw_of(gf_step s, double nodes)
{
    const gf_rack_equipment kit = gf_rack_kit_of(s);

    return gf_rack_use(&kit, GF_POWER_KW, nodes);
}

/* Top-of-rack switches are small beside a node, and are spread evenly. */
static double switches_kw_of(gf_step s, double nodes)
{
    return gf_max(0, rack_kw_of(s, nodes) - nodes * gf_get(s, F_COMPUTE_NODE_KW));
}

double gf_pdu_duty_kw(gf_step s, gf_wiring wiring)
{
    const double duty = gf_duty_pdus(wiring.pdus, wiring.feeds);
    const double even_kw = rack_kw_of(s, wiring.nodes) / duty;

    if (!cords_are_known(s))
        return even_kw;
    const gf_corded_rack rack = corded_rack(s, wiring.nodes, wiring.feeds);

    return gf_max(even_kw,
                  gf_worst_circuit_kw(&rack, wiring.pdus) + switches_kw_of(s, wiring.nodes) / duty);
}

static double stated_pdu_kw(gf_step s)
{
    const gf_circuit circuit = gf_pdu_circuit(s);

    return gf_circuit_usable_kw(&circuit, gf_number(s, K_RACKS_PDU_CURRENT));
}

double gf_stated_pdus_kw(gf_step s)
{
    if (!gf_has(s, K_RACKS_PDU_CURRENT) || !gf_has(s, K_RACKS_PDU_COUNT))
        return INFINITY;
    return gf_duty_pdus(gf_number(s, K_RACKS_PDU_COUNT), rack_feeds(s)) * stated_pdu_kw(s);
}

double gf_nodes_on_stated_pdus(gf_step s, double most)
{
    gf_wiring wiring = {.pdus = gf_number(s, K_RACKS_PDU_COUNT), .feeds = rack_feeds(s)};
    const double pdu_kw = stated_pdu_kw(s);
    double carried = 0;
    double too_many = most + 1;

    /* No rack holds more, so the PDUs do not bind. */
    if (most > gf_key_about(K_RACKS_NODES_PER_RACK)->range.high)
        return most;
    while (too_many - carried > 1) {
        wiring.nodes = floor((carried + too_many) / 2);
        if (gf_exceeds(gf_pdu_duty_kw(s, wiring), pdu_kw))
            too_many = wiring.nodes;
        else
            carried = wiring.nodes;
    }
    return carried > 0 ? carried : most;
}

/* The largest common plug, or in a room the ordinary one; or what one cord needs. */
static double usual_rating_a(gf_step s, const gf_circuit *circuit, double feeds)
{
    const double common_plug_a = circuit->code == GF_CODE_NEC ? 60 : 63;

    return gf_max(gf_in_room(s) ? gf_usual_branch_a(circuit->code) : common_plug_a,
                  gf_pdu_rating_a(circuit, cord_kw_of(s, feeds)));
}

/* A rack that outgrows its PDUs gets more, until each cord has its own. One with power shelves has
 * a circuit for each. */
static double sized_count(gf_step s, const gf_circuit *circuit, double nodes, double feeds,
                          double rating_a)
{
    if (has_shelves(s))
        return gf_max(feeds, nodes * gf_number(s, K_COMPUTE_PSU_COUNT));
    const double pdu_kw = gf_circuit_usable_kw(circuit, rating_a);
    gf_wiring wiring = {nodes, gf_pdus_to_carry(rack_kw_of(s, nodes), pdu_kw, feeds), feeds};

    if (!cords_are_known(s))
        return wiring.pdus;
    const double cords = nodes * corded_rack(s, nodes, feeds).cords;

    while (wiring.pdus < cords && gf_exceeds(gf_pdu_duty_kw(s, wiring), pdu_kw))
        wiring.pdus += feeds;
    return wiring.pdus;
}

static const char *kw_per_amp_formula(const gf_circuit *circuit)
{
    return circuit->three_phase ? "sqrt(3) × {racks.pdu_voltage_v} × {power.power_factor} ÷ 1000"
                                : "{racks.pdu_voltage_v} × {power.power_factor} ÷ 1000";
}

/* An equal share of the rack, unless the fullest PDU's cords come to more. */
static void put_current(gf_step s, const gf_circuit *circuit, gf_figure figure, gf_figure pdus,
                        double fullest_kw)
{
    const double even_kw = gf_get(s, F_RACKS_FULLEST_KW) / gf_get(s, pdus);
    const char *load = gf_exceeds(fullest_kw, even_kw)
                           ? "the load of the fullest PDU's whole cords"
                           : gf_format_text(s, "{racks.fullest_kw} ÷ {%s}", gf_figure_name(pdus));

    gf_put(s, figure, gf_circuit_current_a(circuit, gf_max(even_kw, fullest_kw)),
           gf_format_text(s, "%s ÷ (%s)", load, kw_per_amp_formula(circuit)));
}

static void put_capacity(gf_step s, const gf_circuit *circuit, gf_wiring wiring, double duty_kw)
{
    if (!gf_take(s, F_RACKS_PDU_CURRENT_A, K_RACKS_PDU_CURRENT))
        gf_put(s, F_RACKS_PDU_CURRENT_A, gf_pdu_rating_a(circuit, duty_kw),
               "the smallest standard rating that carries {racks.pdu_duty_kw} at "
               "{racks.pdu_voltage_v}");
    const double pdu_kw = gf_put(
        s, F_RACKS_PDU_USABLE_KW, gf_circuit_usable_kw(circuit, gf_get(s, F_RACKS_PDU_CURRENT_A)),
        gf_format_text(s, "{racks.pdu_current_a} × %s × %s",
                       gf_number_text(gf_continuous_share(circuit->code)).text,
                       kw_per_amp_formula(circuit)));
    const double survivors =
        gf_put(s, F_RACKS_SURVIVING_PDUS, gf_surviving_units(wiring.pdus, wiring.feeds),
               "{racks.pdus_per_rack} - ceil({racks.pdus_per_rack} ÷ {racks.pdu_feeds})");

    gf_put(s, F_RACKS_REDUNDANT_KW, survivors * pdu_kw,
           "{racks.surviving_pdus} × {racks.pdu_usable_kw}");
}

/* Gives the load on the fullest PDU with every feed live; nothing without known cords. */
static double put_cords(gf_step s, gf_wiring wiring)
{
    if (!cords_are_known(s))
        return 0;
    const gf_corded_rack rack = corded_rack(s, wiring.nodes, wiring.feeds);

    gf_put(s, F_RACKS_CORD_KW, gf_cord_kw(&rack), NULL);
    gf_put(s, F_RACKS_CORDS_PER_PDU, gf_most_cords(&rack, wiring.pdus), NULL);
    return gf_fullest_circuit_kw(&rack, wiring.pdus) +
           switches_kw_of(s, wiring.nodes) / wiring.pdus;
}

/* A hall's racks are all fitted alike, but a room gets only the circuits that its nodes use. */
static void put_total(gf_step s, const gf_circuit *circuit, gf_wiring wiring)
{
    const double racks = gf_get(s, F_RACKS_COMPUTE);
    const double last_nodes = gf_get(s, F_COMPUTE_NODES) - (racks - 1) * wiring.nodes;

    if (gf_in_room(s) && last_nodes < wiring.nodes && !gf_has(s, K_RACKS_PDU_COUNT))
        gf_put(s, F_RACKS_PDUS,
               (racks - 1) * wiring.pdus +
                   gf_min(wiring.pdus, sized_count(s, circuit, last_nodes, wiring.feeds,
                                                   gf_get(s, F_RACKS_PDU_CURRENT_A))),
               "{racks.pdus_per_rack} for each full rack, and those that the last one needs");
    else
        gf_put(s, F_RACKS_PDUS, racks * wiring.pdus, "{racks.compute} × {racks.pdus_per_rack}");
}

void gf_step_pdus(gf_step s)
{
    const gf_circuit circuit = gf_pdu_circuit(s);
    gf_wiring wiring = {0};

    if (!gf_take(s, F_RACKS_PDU_VOLTAGE_V, K_RACKS_PDU_VOLTAGE))
        gf_put(s, F_RACKS_PDU_VOLTAGE_V, circuit.volts,
               gf_in_room(s) ? "the service's lowest that carries one cord"
                             : "the usual voltage under {power.code}");
    gf_put(s, F_RACKS_PDU_PHASES, circuit.three_phase ? 3 : 1, NULL);
    wiring.feeds = gf_put(s, F_RACKS_PDU_FEEDS, rack_feeds(s), NULL);
    wiring.nodes = gf_get(s, F_RACKS_FULLEST_NODES);
    if (!gf_take(s, F_RACKS_PDUS_PER_RACK, K_RACKS_PDU_COUNT))
        gf_put(s, F_RACKS_PDUS_PER_RACK,
               sized_count(
                   s, &circuit, wiring.nodes, wiring.feeds,
                   gf_number_or(s, K_RACKS_PDU_CURRENT, usual_rating_a(s, &circuit, wiring.feeds))),
               NULL);
    wiring.pdus = gf_get(s, F_RACKS_PDUS_PER_RACK);
    const double live_kw = put_cords(s, wiring);
    const double duty_kw = gf_put(s, F_RACKS_PDU_DUTY_KW, gf_pdu_duty_kw(s, wiring), NULL);

    put_capacity(s, &circuit, wiring, duty_kw);
    put_current(s, &circuit, F_RACKS_PHASE_CURRENT_A, F_RACKS_PDUS_PER_RACK, live_kw);
    if (wiring.feeds > 1)
        put_current(s, &circuit, F_RACKS_FAILOVER_CURRENT_A, F_RACKS_SURVIVING_PDUS, duty_kw);
    gf_put(
        s, F_RACKS_BREAKER_A,
        gf_standard_size(gf_breaker_sizes_a(circuit.code), gf_circuit_rating_a(&circuit, duty_kw)),
        gf_format_text(s, "the next standard size from {racks.pdu_duty_kw} ÷ (%s) ÷ %s",
                       kw_per_amp_formula(&circuit),
                       gf_number_text(gf_continuous_share(circuit.code)).text));
    put_total(s, &circuit, wiring);
    gf_check_pdus(s, &circuit);
}
