/* Contracts in the search. Those without a capacity are sizes, and the rest a fixed cost. */
#include "stage/contracts/contracts.h"

#include <string.h>

#include "study/optimize/optimum.h"

static const gf_record *record_of(const gf_search *s, int size)
{
    return s->site->items[K_CONTRACTS].records[s->contract_items[size - GF_FIRST_CONTRACT_KW]];
}

const char *gf_contract_name(gf_search *s, int size)
{
    const gf_value *name = record_of(s, size)->values[K_CONTRACT_NAME];

    return name ? gf_arena_format(&s->arena, "'%s'", name->text)
                : gf_arena_format(&s->arena, "contract %d",
                                  s->contract_items[size - GF_FIRST_CONTRACT_KW] + 1);
}

void gf_open_contracts(gf_search *s)
{
    const double most_peaks = 300; /* as for solar and wind */
    const gf_items *items = &s->site->items[K_CONTRACTS];
    int *count = &s->problem.contracts.count;

    for (size_t item = 0; item < items->count; item++) {
        const gf_record *record = items->records[item];
        const gf_value *most = record->values[K_CONTRACT_MAX_CAPACITY];
        const int size = GF_FIRST_CONTRACT_KW + *count;

        if (record->values[K_CONTRACT_CAPACITY])
            continue;
        if (*count == GF_MOST_OPEN_CONTRACTS) {
            gf_errors_add(
                s->errors, GF_ERROR, record->place, gf_key_name(K_CONTRACTS),
                "at most %d contracts can be sized at once; state the capacity of the others",
                GF_MOST_OPEN_CONTRACTS);
            s->status = GF_BAD_INPUT;
            return;
        }
        s->contract_items[(*count)++] = (int)item;
        s->problem.high.of[size] = most ? most->number
                                        : gf_min(gf_round_up(most_peaks * s->peak_kw, 2),
                                                 gf_key_about(K_CONTRACT_CAPACITY)->range.high);
        if (most)
            s->bounds[size].high =
                gf_site_setting_path(s->site, record, K_CONTRACT_MAX_CAPACITY, &s->arena);
    }
}

/* The model counts money as the first year's electricity, against which a fixed price falls. */
void gf_price_contracts(gf_search *s)
{
    const gf_contracts *contracts = gf_search_data(s, F_CONTRACTS);
    int size = GF_FIRST_CONTRACT_KW;

    memset(s->stated_contracts_kw, 0, sizeof s->stated_contracts_kw);
    for (int item = 0; contracts && item < contracts->count; item++) {
        const gf_contract *one = &contracts->all[item];
        const double per_kw =
            one->per_kw.payment / s->levelising.electricity - one->per_kw.market_value;

        if (s->site->items[K_CONTRACTS].records[item]->values[K_CONTRACT_CAPACITY]) {
            s->closed_cost += one->kw * per_kw;
            gf_add_output(s->stated_contracts_kw, one->output_per_kw, one->kw);
        } else {
            s->problem.yearly_cost.of[size++] = per_kw;
        }
    }
}

void gf_point_contracts_at_plan(gf_search *s)
{
    const gf_contracts *offers = gf_search_data(s, F_CONTRACT_OFFERS);
    gf_mix_contracts *sized = &s->problem.contracts;

    sized->stated_kw = s->stated_contracts_kw;
    for (int i = 0; offers && i < sized->count; i++)
        sized->output_per_kw[i] = offers->all[s->contract_items[i]].output_per_kw;
}

void gf_refuse_endless_contract(gf_search *s, int size)
{
    const gf_record *record = record_of(s, size);
    const double gain = -s->problem.yearly_cost.of[size] * s->levelising.electricity;
    const bool has_reference = gf_site_has(s->site, K_GRID_REFERENCE_PRICE) ||
                               gf_site_has(s->site, K_GRID_REFERENCE_PROFILE);

    gf_errors_add(
        s->errors, GF_ERROR, record->place,
        gf_site_setting_path(s->site, record, K_CONTRACT_MAX_CAPACITY, &s->arena),
        "there is no least cost, since %s always pays: each kW gains %s a year against the %s",
        gf_contract_name(s, size), gf_search_format_quantity(s, gain, U_MONEY),
        has_reference
            ? "reference price; state this limit or a capacity, or check grid.reference_price"
            : "site's own price of energy; state the market's as grid.reference_price, or this "
              "limit, or a capacity");
}
