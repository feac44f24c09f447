/* dcgm-exporter: NAME{label="value",...} VALUE [TIME], in one scrape or many in a row. A line that
 * is only a time, as date(1) writes it, dates the scrape that follows. */
#include <math.h>
#include <string.h>

#include "core/text.h"
#include "input/telemetry/reader.h"

enum {
    MOST_DRAFT_FIELDS = 32
};

typedef struct gf_sample_draft {
    gf_sample sample;
    uint32_t metrics[MOST_DRAFT_FIELDS]; /* hashes of the names that it has had */
    size_t field_count;
    size_t run;      /* in which the last was added */
    uint32_t shared; /* a hash of the labels that tell its sharers apart */
    bool listed;     /* in `begun` */
} gf_sample_draft;

static void close_draft(gf_log_reader *r, gf_sample_draft *draft)
{
    if (draft->field_count > 0)
        gf_log_emit(r, &draft->sample);
    draft->field_count = 0;
}

void gf_exporter_finish(gf_log_reader *r)
{
    gf_scrape *scrape = &r->scrape;

    for (size_t i = 0; i < scrape->begun_count; i++) {
        close_draft(r, scrape->drafts[scrape->begun[i]]);
        scrape->drafts[scrape->begun[i]]->listed = false;
    }
    scrape->begun_count = 0;
}

/* NULL if memory runs out. `begun` grows with `drafts`, so it always has room. */
static gf_sample_draft *draft_of(gf_log_reader *r, size_t gpu)
{
    gf_scrape *scrape = &r->scrape;

    while (scrape->draft_count <= gpu) {
        const size_t count = scrape->draft_count;
        gf_sample_draft **drafts =
            gf_arena_grow(&r->arena, scrape->drafts, count, sizeof(gf_sample_draft *));
        size_t *begun = gf_arena_grow(&r->arena, scrape->begun, count, sizeof *begun);

        if (!drafts || !begun)
            return NULL;
        scrape->drafts = drafts;
        scrape->begun = begun;
        scrape->draft_count++;
    }
    if (!scrape->drafts[gpu])
        scrape->drafts[gpu] = gf_arena_alloc(&r->arena, 1, sizeof(gf_sample_draft));
    gf_sample_draft *draft = scrape->drafts[gpu];
    if (draft && !draft->listed) {
        scrape->begun[scrape->begun_count++] = gpu;
        draft->listed = true;
    }
    return draft;
}

static bool has_metric(const gf_sample_draft *draft, uint32_t metric)
{
    for (size_t i = 0; i < draft->field_count; i++)
        if (draft->metrics[i] == metric)
            return true;
    return draft->field_count == MOST_DRAFT_FIELDS;
}

static char *closing_quote(char *at)
{
    for (char *quote = strchr(at, '"'); quote; quote = strchr(quote + 1, '"')) {
        const char *escapes = quote;

        while (escapes > at && escapes[-1] == '\\')
            escapes--;
        if ((quote - escapes) % 2 == 0)
            return quote;
    }
    return NULL;
}

/* Gives what follows the labels, or NULL if they are damaged. */
static char *read_labels(gf_log_reader *r, char *at, gf_labels *labels)
{
    for (at += strspn(at, ", "); *at != '}'; at += strspn(at, ", ")) {
        char *equals = strchr(at, '=');
        char *end = equals && equals[1] == '"' ? closing_quote(equals + 2) : NULL;

        if (!end) {
            gf_log_damaged(r, "the labels are not closed");
            return NULL;
        }
        *equals = *end = '\0';
        if (!gf_labels_add(r, labels, at, equals + 2))
            return NULL;
        at = end + 1;
    }
    (void)gf_labels_finish(r, labels);
    return at + 1;
}

static void add_value(gf_log_reader *r, const gf_log_field *field, const char *text, size_t gpu,
                      const gf_labels *labels, double time_s)
{
    gf_sample_draft *draft = draft_of(r, gpu);
    double value = NAN;

    if (!draft) {
        r->status = GF_NO_MEMORY;
        return;
    }
    const bool later = fabs(time_s - draft->sample.time_s) >= 1;
    const bool again = has_metric(draft, r->scrape.metric);
    /* A GPU that MIG instances or pods share is listed once for each. */
    const bool sharer =
        again && !later && draft->run == r->scrape.run && draft->shared != labels->shared;
    if ((again || later) && !sharer)
        close_draft(r, draft);
    if (draft->field_count == 0) {
        draft->sample = gf_sample_new(gf_log_place(r));
        draft->sample.gpu = gpu;
        draft->sample.time_s = time_s;
    }
    if (!gf_log_metric_value(r, field, text, &value))
        return;
    gf_sample_put(&draft->sample, field, labels->slice, value, sharer);
    if (sharer)
        return;
    draft->metrics[draft->field_count++] = r->scrape.metric;
    draft->run = r->scrape.run;
    draft->shared = labels->shared;
}

static void read_metric(gf_log_reader *r, const gf_log_field *field, char *rest)
{
    gf_labels labels = {gf_log_names(r)};
    double time_s = r->scrape.time_s;
    size_t gpu = 0;
    char *value = read_labels(r, rest, &labels);

    if (!value)
        return;
    value += strspn(value, " \t");
    char *time = strpbrk(value, " \t");
    if (time)
        *time++ = '\0';
    if (!*value || (time && !gf_log_time_read(time + strspn(time, " \t"), &time_s)))
        gf_log_damaged(r, "the labels are not followed by a value and perhaps a time");
    else if (!*labels.names.index && !*labels.names.serial)
        gf_log_damaged(r, "there is no label gpu or UUID");
    else if (gf_log_enter(r, &labels.names, (gf_time_span){time_s, time_s}, &gpu))
        add_value(r, field, value, gpu, &labels, time_s);
}

bool gf_exporter_time(gf_log_reader *r, const char *line)
{
    const char *text = line + strspn(line, "# ");
    double time_s = 0;

    if (!gf_is_digit(*text) || strchr(text, ',') || !gf_log_time_read(text, &time_s))
        return false;
    gf_exporter_finish(r);
    r->scrape.time_s = time_s;
    return true;
}

static void read_exporter_line(gf_log_reader *r, char *line)
{
    char *end = line += strspn(line, " \t");

    if (gf_exporter_time(r, line) || *line == '#' || !*line)
        return;
    while (gf_is_letter(*end) || gf_is_digit(*end) || *end == '_' || *end == ':')
        end++;
    const char after = *end;
    if (end == line || (after != '{' && (after != ' ' || !strchr("0123456789+-N", end[1])))) {
        gf_log_damaged(r, "there is no metric");
        return;
    }
    *end = '\0';
    const gf_known_name *metric = gf_starts_with(line, "DCGM_") ? gf_known_name_of(r, line) : NULL;
    const gf_log_field *field = metric ? metric->field : NULL;
    const uint32_t hash = field ? metric->hash : 0;
    r->scrape.run += hash != r->scrape.metric;
    r->scrape.metric = hash;
    if (!field || !field->metrics)
        return;
    if (after == '{')
        read_metric(r, field, end + 1);
    else
        gf_log_damaged(r, "the metric has no labels");
}

bool gf_exporter_start(gf_log_reader *r, char *line)
{
    if (!gf_starts_with(line + strspn(line, " \t"), "DCGM_FI_") || !strchr(line, '{'))
        return false;
    r->read_line = read_exporter_line;
    r->log->format = "dcgm-exporter";
    read_exporter_line(r, line);
    return true;
}
