/* Whether the technology can cool these GPUs, racks and systems at all. */
#include "stage/cooling/cooling.h"
#include "stage/cooling/defaults.h"

/* A real product is not declared impossible by a rule of thumb. */
static bool is_exempt(gf_step s, gf_cooling_type type)
{
    return gf_is_rated_for(s, type) ||
           (gf_gpu_is_in_air(type) && gf_is_built_for(s, GF_BUILT_FOR_AIR));
}

/* Offered only where the built-in limits decide, since stated ones would still apply after the
 * change. */
static bool advise_technology(gf_step s)
{
    const double gpu_w = gf_get(s, F_COMPUTE_GPU_POWER_W);
    const double rack_kw = gf_get(s, F_RACKS_FULLEST_KW);

    if (gf_is_stated(s, K_COOLING_GPU_LIMIT) || gf_is_stated(s, K_COOLING_RACK_LIMIT) ||
        gf_is_stated(s, K_COOLING_AIR_LIMIT) || gf_is_stated(s, K_COOLING_LIQUID_SHARE))
        return false;
    for (gf_cooling_type type = gf_denser_cooling(gf_cooling_type_of(s));
         type != GF_COOLING_TYPE_COUNT; type = gf_denser_cooling(type)) {
        if (gf_gpu_is_in_air(type) && gf_is_built_for(s, GF_BUILT_FOR_LIQUID))
            continue;
        if (gf_cooling_that_carries(type, is_exempt(s, type) ? 0 : gpu_w, rack_kw) == type) {
            gf_advise_word(s, K_COOLING_TYPE, gf_cooling_name(type), "use %s cooling",
                           gf_cooling_name(type));
            return true;
        }
    }
    return false;
}

static void check_gpu(gf_step s)
{
    if (!gf_is_stated(s, K_COOLING_GPU_LIMIT) && is_exempt(s, gf_cooling_type_of(s)))
        return;
    gf_take(s, F_COOLING_GPU_LIMIT_W, K_COOLING_GPU_LIMIT);
    const double gpu_w = gf_get(s, F_COMPUTE_GPU_POWER_W);
    const double limit_w = gf_get(s, F_COOLING_GPU_LIMIT_W);

    if (!gf_exceeds(gpu_w, limit_w))
        return;
    const bool by_rule_of_thumb =
        gf_gpu_is_in_air(gf_cooling_type_of(s)) && !gf_is_stated(s, K_COOLING_GPU_LIMIT);

    gf_raise(s, R_COOLING_LIMIT,
             gf_is_stated(s, K_COOLING_GPU_LIMIT) ? K_COOLING_GPU_LIMIT : K_COOLING_TYPE,
             "Each GPU gives off %s, but %s cooling takes at most %s from one.%s",
             gf_format_quantity(s, gpu_w, U_W), gf_string(s, K_COOLING_TYPE),
             gf_format_quantity(s, limit_w, U_W),
             by_rule_of_thumb
                 ? " A server that is built for air may take more; name it as compute.system."
                 : "");
    const bool advised = advise_technology(s);
    if (limit_w >= gf_get(s, F_COMPUTE_MIN_CAP_W))
        gf_advise_number(s, K_COMPUTE_POWER_CAP, limit_w, "cap the GPUs at %s",
                         gf_format_quantity(s, limit_w, U_W));
    else if (!advised)
        gf_advise_number(s, K_COOLING_GPU_LIMIT, gpu_w, "find cooling that is rated for %s a GPU",
                         gf_format_quantity(s, gpu_w, U_W));
}

static gf_key key_behind_rack_heat(gf_step s)
{
    const gf_key keys[] = {K_COOLING_RACK_LIMIT, K_COOLING_AIR_LIMIT, K_COOLING_TYPE,
                           K_RACKS_NODES_PER_RACK};

    for (size_t i = 0; i < GF_COUNT(keys); i++)
        if (gf_is_stated(s, keys[i]))
            return keys[i];
    return K_COMPUTE_NODE_POWER;
}

static void check_rack(gf_step s)
{
    const double rack_kw = gf_get(s, F_RACKS_FULLEST_KW);
    const double limit_kw = gf_get(s, F_COOLING_RACK_LIMIT_KW);

    if (!gf_exceeds(rack_kw, limit_kw))
        return;
    const double nodes = gf_get(s, F_RACKS_FULLEST_NODES);
    const double fewer = nodes - gf_ceil((rack_kw - limit_kw) / gf_get(s, F_COMPUTE_NODE_KW));

    gf_raise(s, R_COOLING_LIMIT, key_behind_rack_heat(s),
             "The fullest rack gives off %s, but %s cooling takes at most %s from one.",
             gf_format_quantity(s, rack_kw, U_KW), gf_string(s, K_COOLING_TYPE),
             gf_format_quantity(s, limit_kw, U_KW));
    const bool advised = advise_technology(s);
    if (fewer >= 1) {
        gf_advise_number(s, K_RACKS_NODES_PER_RACK, fewer, "put at most %s in a rack",
                         gf_format_count(s, fewer, "node"));
    } else if (!advised) {
        const double needed_kw = gf_round_up(rack_kw, GF_REMEDY_DIGITS);
        const char *remedy = gf_format_text(s, "find cooling that is rated for %s a rack",
                                            gf_format_quantity(s, needed_kw, U_KW));

        if (gf_is_stated(s, K_COOLING_AIR_LIMIT))
            gf_advise(s, "%s", remedy);
        else
            gf_advise_number(s, K_COOLING_RACK_LIMIT, needed_kw, "%s", remedy);
    }
}

void gf_step_cooling_limits(gf_step s)
{
    if (gf_gpu_is_in_air(gf_cooling_type_of(s)) && gf_is_built_for(s, GF_BUILT_FOR_LIQUID)) {
        gf_raise(s, R_COOLING_LIMIT, K_COOLING_TYPE,
                 "The system is built for liquid, and has no heat sinks for %s cooling.",
                 gf_string(s, K_COOLING_TYPE));
        gf_advise_word(s, K_COOLING_TYPE, "direct-liquid", "use direct-liquid cooling");
        return;
    }
    check_gpu(s);
    check_rack(s);
}
