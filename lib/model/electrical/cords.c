#include "model/electrical/cords.h"

#include <math.h>

#include "core/base.h"

static double kw_with_cords_lost(const gf_corded_rack *rack, double lost)
{
    return rack->node_kw / gf_max(rack->cords - lost, gf_min(rack->needed, rack->cords));
}

double gf_cord_kw(const gf_corded_rack *rack)
{
    return kw_with_cords_lost(rack, rack->feeds > 1 ? ceil(rack->cords / rack->feeds) : 1);
}

/* How many of the first `count` cords or circuits are on `feed`. */
static long on_feed(long count, long feed, long feeds)
{
    return (count - feed + feeds - 1) / feeds;
}

double gf_most_cords(const gf_corded_rack *rack, double circuits)
{
    const long feeds = (long)rack->feeds;
    double most = 0;

    for (long feed = 0; feed < feeds; feed++)
        most = gf_max(most, ceil((double)on_feed((long)(rack->nodes * rack->cords), feed, feeds) /
                                 (double)on_feed((long)circuits, feed, feeds)));
    return most;
}

double gf_fullest_circuit_kw(const gf_corded_rack *rack, double circuits)
{
    return gf_most_cords(rack, circuits) * kw_with_cords_lost(rack, 0);
}

static double kw_without_feed(const gf_corded_rack *rack, long circuits, long circuit, long failed)
{
    const long feeds = (long)rack->feeds;
    const long each = (long)rack->cords;
    const long stride = feeds * on_feed(circuits, circuit % feeds, feeds);
    double kw = 0;

    for (long cord = circuit; cord < (long)rack->nodes * each; cord += stride) {
        const long first = cord - cord % each;
        const long lost = on_feed(first + each, failed, feeds) - on_feed(first, failed, feeds);

        kw += kw_with_cords_lost(rack, (double)lost);
    }
    return kw;
}

/* A failed supply's share moves to the node's other cords, which matters if it was on another
 * circuit. */
static double kw_without_supply(const gf_corded_rack *rack, double circuits)
{
    const double together = ceil(rack->cords / circuits);
    const double moved_kw = gf_cord_kw(rack) - kw_with_cords_lost(rack, 0);

    return gf_fullest_circuit_kw(rack, circuits) + (circuits > 1 ? together * moved_kw : 0);
}

double gf_worst_circuit_kw(const gf_corded_rack *rack, double circuits)
{
    const long feeds = (long)rack->feeds;
    const long in_use = (long)gf_min(circuits, rack->nodes * rack->cords);
    double most_kw = gf_fullest_circuit_kw(rack, circuits);

    if (feeds == 1)
        return kw_without_supply(rack, circuits);
    for (long failed = 0; failed < feeds; failed++)
        for (long circuit = 0; circuit < in_use; circuit++)
            if (circuit % feeds != failed)
                most_kw = gf_max(most_kw, kw_without_feed(rack, (long)circuits, circuit, failed));
    return most_kw;
}
