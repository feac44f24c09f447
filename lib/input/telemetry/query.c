/* The JSON that Prometheus's /api/v1/query and query_range answer with: one answer, or several in a
 * row. Source: prometheus.io/docs/prometheus/latest/querying/api. */
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "core/text.h"
#include "input/stamp.h"
#include "input/telemetry/held.h"
#include "input/telemetry/reader.h"

enum {
    MOST_QUERY_MB = 32
};

static const char SPACES[] = " \t\r\n";
static const char BARE_METRICS[] =
    "query the exporter's metrics bare, as in {__name__=~\"DCGM_FI_.*\"}";

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static void warn(gf_log_reader *r, const char *message)
{
    gf_errors_add(r->errors, GF_WARNING, gf_log_place(r), NULL, "%s", message);
}

/* [1750000000.5, "600"]. False if it is damaged or has no value. */
static bool read_point(gf_log_reader *r, const gf_log_field *field, const json_t *pair,
                       gf_log_point *point)
{
    const double latest_s = 1e10;
    const json_t *time = json_array_get(pair, 0);
    const json_t *value = json_array_get(pair, 1);
    const double unix_s = json_number_value(time);

    if (!json_is_number(time) || unix_s < 0 || unix_s > latest_s ||
        !(json_is_string(value) || json_is_number(value))) {
        gf_log_damaged(r, "a point is not a Unix time in seconds and a value");
        return false;
    }
    point->time_s = unix_s + (double)GF_UNIX_EPOCH * GF_SECONDS_PER_DAY;
    return gf_log_metric_value(r, field,
                               json_is_string(value)
                                   ? json_string_value(value)
                                   : gf_number_text(json_number_value(value)).text,
                               &point->value) &&
           !isnan(point->value);
}

static bool read_labels(gf_log_reader *r, json_t *metric, gf_labels *labels)
{
    const char *name = NULL;
    const json_t *value = NULL;

    json_object_foreach(metric, name, value)
    {
        const size_t size = json_string_length(value) + 1;
        char *copy = json_is_string(value) ? gf_arena_alloc(&r->arena, size, 1) : NULL;

        if (copy && !gf_labels_add(r, labels, name, memcpy(copy, json_string_value(value), size)))
            return false;
    }
    if (!*labels->names.index && !*labels->names.serial) {
        gf_log_refuse(r, "a series has no label gpu or UUID, so its GPU is unknown; %s",
                      BARE_METRICS);
        return false;
    }
    /* A query's file is named after its metric, not its host. */
    if (!gf_labels_finish(r, labels)) {
        labels->names.host = labels->names.origin = "unnamed";
        warn(r, "a series names no host, so all such are taken as one host's unless their UUIDs "
                "show more; keep the label Hostname, hostname, node or instance");
    }
    return true;
}

static void hold(gf_log_reader *r, const gf_log_field *field, const gf_labels *labels,
                 const json_t *item)
{
    gf_held_logs *held = r->log->held;
    const json_t *instant = json_object_get(item, "value");
    const json_t *range = json_object_get(item, "values");
    const size_t count = instant ? 1 : json_array_size(range);
    gf_log_point *points = gf_arena_alloc(&held->arena, count + 1, sizeof *points);
    gf_held_series series = {0, field, labels->slice, r->log->name, points};
    gf_time_span seen = {NAN, NAN};

    for (size_t i = 0; points && i < count; i++) {
        if (!read_point(r, field, instant ? instant : json_array_get(range, i),
                        &points[series.count]))
            continue;
        seen.first_s = fmin(seen.first_s, points[series.count].time_s);
        seen.last_s = fmax(seen.last_s, points[series.count++].time_s);
    }
    if (series.count == 0 || !gf_log_enter(r, &labels->names, seen, &series.gpu))
        return;
    gf_held_series *all = gf_arena_grow(&held->arena, held->series, held->count, sizeof *all);
    if (!all)
        return;
    all[held->count++] = series;
    held->series = all;
    r->log->samples += series.count;
}

static void read_series(gf_log_reader *r, const json_t *item)
{
    json_t *metric = json_object_get(item, "metric");
    const char *name = text_at(metric, "__name__");
    const gf_log_field *field = gf_starts_with(name, "DCGM_") ? gf_log_field_named(name) : NULL;
    gf_labels labels = {gf_log_names(r)};

    if (!*name)
        gf_log_refuse(r,
                      "a series has no __name__, which functions and arithmetic drop, so what it "
                      "measures is unknown; %s",
                      BARE_METRICS);
    else if (field && field->metrics && read_labels(r, metric, &labels))
        hold(r, field, &labels, item);
}

/* The whole answer, or the `data` or `result` that a script has kept of it. */
static void read_answer(gf_log_reader *r, const json_t *answer)
{
    const json_t *data = json_object_get(answer, "data") ? json_object_get(answer, "data") : answer;
    const json_t *result = json_is_array(data) ? data : json_object_get(data, "result");

    if (strcmp(text_at(answer, "status"), "error") == 0)
        gf_log_refuse(r, "Prometheus answered with an error, '%.200s'; correct the query",
                      text_at(answer, "error"));
    else if (!json_is_array(result) || json_is_number(json_array_get(result, 0)))
        gf_log_refuse(r, "the answer is neither a matrix nor a vector; %s", BARE_METRICS);
    if (json_array_size(json_object_get(answer, "warnings")) > 0 ||
        json_is_true(json_object_get(answer, "isPartial")))
        warn(r, "the answer has warnings or is partial, so it may lack GPUs or times; query again");
    for (size_t i = 0; r->status == GF_OK && i < json_array_size(result); i++)
        read_series(r, json_array_get(result, i));
}

static void read_answers(gf_log_reader *r, const char *text, size_t length)
{
    for (size_t at = 0; r->status == GF_OK && at < length; at += strspn(text + at, SPACES)) {
        json_error_t fault;
        json_t *answer = json_loadb(text + at, length - at,
                                    JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, &fault);

        if (!answer) {
            gf_log_refuse(r, "the JSON %s at byte %zu; save Prometheus's answer whole, as it comes",
                          json_error_code(&fault) == json_error_premature_end_of_input
                              ? "is cut short"
                              : "is not valid",
                          at + (size_t)fault.position);
            return;
        }
        read_answer(r, answer);
        json_decref(answer);
        at += (size_t)fault.position;
    }
}

/* Another log may have a line of JSON for its title. */
static bool is_answer(const char *start)
{
    static const char *const marks[] = {"\"resultType\"", "\"errorType\"", "\"metric\":"};
    const char first = start[strspn(start, SPACES)];

    for (size_t i = 0; (first == '{' || first == '[') && i < GF_COUNT(marks); i++)
        if (strstr(start, marks[i]))
            return true;
    return false;
}

bool gf_query_read(gf_log_reader *r)
{
    const size_t most_bytes = (size_t)MOST_QUERY_MB << 20;
    gf_text text = {0};

    if (!is_answer(gf_line_stream_peek(&r->lines).text))
        return false;
    r->log->format = "Prometheus";
    for (gf_span block; text.length <= most_bytes && !text.failed &&
                        (block = gf_line_stream_block(&r->lines)).length > 0;)
        gf_text_add_n(&text, block.text, block.length);
    if (text.length > most_bytes)
        gf_log_refuse(r,
                      "a query's answer may have %d MB; give a file for each metric or day, or "
                      "take a longer step",
                      MOST_QUERY_MB);
    else if (!text.failed)
        read_answers(r, gf_text_get(&text), text.length);
    if (text.failed || r->arena.failed || r->log->held->arena.failed)
        r->status = GF_NO_MEMORY;
    if (r->status == GF_OK && r->log->samples == 0)
        warn(r, "the answer has no value of a metric that an audit reads; check the query's "
                "names and times");
    gf_text_free(&text);
    return true;
}
