/* The labels of a series, as dcgm-exporter writes them and Prometheus adds to them. */
#include <stdlib.h>
#include <string.h>

#include "input/telemetry/reader.h"

static gf_label_role role_of(const char *name, const gf_log_field *field)
{
    static const struct {
        const char *name;
        gf_label_role role;
    } roles[] = {
        {"node", GF_LABEL_NODE},        {"kubernetes_node", GF_LABEL_NODE},
        {"instance", GF_LABEL_ADDRESS}, {"name", GF_LABEL_OTHER},
        {"GPU_I_ID", GF_LABEL_SLICE},   {"GPU_I_PROFILE", GF_LABEL_PROFILE},
    };

    for (size_t i = 0; i < GF_COUNT(roles); i++)
        if (strcmp(name, roles[i].name) == 0)
            return roles[i].role;
    return field && field->kind > GF_FIELD_TIME ? GF_LABEL_FIELD : GF_LABEL_OTHER;
}

/* Every line has several names, and looking each up again would take most of the time. */
const gf_known_name *gf_known_name_of(gf_log_reader *r, const char *name)
{
    const uint32_t hash = gf_hash_text(0, name);
    gf_known_name *known = &r->known_names[hash % GF_REMEMBERED_NAMES];
    const gf_known_name *const last = r->known_names + GF_REMEMBERED_NAMES - 1;

    while (*known->name.text && known < last && known->hash != hash)
        known++;
    if (strcmp(known->name.text, name) != 0) {
        const gf_log_field *field = gf_log_field_named(name);

        *known = (gf_known_name){gf_words_of("%s", name), field, role_of(name, field), hash};
    }
    return known;
}

/* The 3 of "3g.40gb" or "1c.3g.40gb"; or 0. */
static unsigned char size_of(const char *profile)
{
    const char *unit = strstr(profile, "g.");

    return unit && unit > profile && gf_is_digit(unit[-1]) ? (unsigned char)(unit[-1] - '0') : 0;
}

bool gf_labels_add(gf_log_reader *r, gf_labels *labels, const char *name, char *value)
{
    const gf_known_name *known = gf_known_name_of(r, name);

    if (known->role == GF_LABEL_FIELD)
        return gf_log_value(r, known->field, value, NULL, &labels->names);
    if (!*value)
        return true;
    if (known->role == GF_LABEL_NODE)
        labels->node = value;
    else if (known->role == GF_LABEL_ADDRESS)
        labels->address = value;
    else
        labels->shared = gf_hash_text(labels->shared, value);
    if (known->role == GF_LABEL_SLICE && gf_is_digit(*value)) {
        labels->slice.present = true;
        labels->slice.id = (unsigned char)strtoul(value, NULL, 10);
    } else if (known->role == GF_LABEL_PROFILE) {
        labels->slice.size = size_of(value);
    }
    return true;
}

/* The exporter's own label beats those that Prometheus adds, unless it tells nothing. */
bool gf_labels_finish(const gf_log_reader *r, gf_labels *labels)
{
    const char *target = labels->node ? labels->node : labels->address;
    gf_gpu_names *names = &labels->names;

    if (target) {
        names->origin = target;
        if (names->host == r->log->host || gf_is_localhost(names->host))
            names->host = target;
    }
    return names->host != r->log->host;
}
