/* What the readers of each format share. */
#ifndef GF_INPUT_TELEMETRY_READER_H
#define GF_INPUT_TELEMETRY_READER_H

#include "input/telemetry/fields.h"
#include "input/text/row.h"

enum {
    GF_MOST_LOG_COLUMNS = 1024,
    GF_LONGEST_SWEEP = 16,
    GF_SWEEP_SURVEY = 4 * GF_LONGEST_SWEEP,
    GF_REMEMBERED_NAMES = 128
};

/* Rows that do not say whose they are, which their times may. */
typedef struct gf_sweeps {
    gf_sample held[GF_SWEEP_SURVEY];
    size_t held_count;
    gf_words model;
    size_t length;   /* GPUs in a sweep; 0 until that is known */
    double pause_s;  /* a longer step starts the next sweep */
    size_t position; /* of the next row */
    double last_s;
    bool warned_of_hosts;
} gf_sweeps;

typedef enum gf_label_role {
    GF_LABEL_OTHER, /* such as a pod, which only tells the sharers of a GPU apart */
    GF_LABEL_FIELD,
    GF_LABEL_NODE,
    GF_LABEL_ADDRESS,
    GF_LABEL_SLICE,
    GF_LABEL_PROFILE
} gf_label_role;

/* The name of a metric or a label. */
typedef struct gf_known_name {
    gf_words name;
    const gf_log_field *field;
    gf_label_role role;
    uint32_t hash;
} gf_known_name;

/* What a series' labels say. */
typedef struct gf_labels {
    gf_gpu_names names;
    gf_slice slice;
    const char *node, *address; /* or NULL */
    uint32_t shared;            /* a hash of those that tell a GPU's sharers apart */
} gf_labels;

/* The exporter gives one metric of every GPU and then the next, so samples are built up. */
typedef struct gf_scrape {
    struct gf_sample_draft **drafts; /* by GPU */
    size_t draft_count;
    size_t *begun; /* the GPUs that have one */
    size_t begun_count;
    uint32_t metric; /* the hash of the last line's */
    size_t run;      /* counts changes of metric */
    double time_s;
} gf_scrape;

typedef struct gf_log_reader {
    gf_log *log;
    gf_errors *errors;
    gf_status status;
    gf_arena arena;
    gf_line_stream lines;
    gf_csv_row row;
    void (*read_line)(struct gf_log_reader *r, char *line); /* once the format is known */

    const gf_log_field *columns[GF_MOST_LOG_COLUMNS]; /* NULL for those of no use */
    size_t column_count;
    char separator;
    bool hosts_lead;    /* each line starts "host: ", as pdsh and clush write it */
    bool ended_in_unit; /* the last row did */
    gf_sweeps sweeps;
    gf_scrape scrape;
    gf_known_name known_names[GF_REMEMBERED_NAMES];

    size_t empty_samples;
    bool saw_rows; /* of numbers, before any header */
    gf_complaint first_damage;
    int first_damaged_line;
} gf_log_reader;

gf_place gf_log_place(const gf_log_reader *r);
void gf_log_damaged(gf_log_reader *r, const char *format, ...) GF_PRINTF(2, 3);
void gf_log_refuse(gf_log_reader *r, const char *format, ...) GF_PRINTF(2, 3);

/* Reads a value into the sample or the names. False after counting the line as damaged. */
bool gf_log_value(gf_log_reader *r, const gf_log_field *field, char *text, gf_sample *sample,
                  gf_gpu_names *names);

/* The same for a metric's value, which it only gives. */
bool gf_log_metric_value(gf_log_reader *r, const gf_log_field *field, const char *text,
                         double *value);

/* The names of a GPU of which nothing is known yet. */
gf_gpu_names gf_log_names(const gf_log_reader *r);

/* False if reading cannot go on. */
bool gf_log_enter(gf_log_reader *r, const gf_gpu_names *names, gf_time_span seen, size_t *gpu);
void gf_log_emit(gf_log_reader *r, const gf_sample *sample);

/* Both of those, for a whole row. */
void gf_log_row(gf_log_reader *r, const gf_gpu_names *names, gf_sample *sample);

/* Each start takes a line that opens its format and gives true, or leaves it as it was. */
bool gf_csv_start(gf_log_reader *r, const char *line);
void gf_csv_start_with_columns(gf_log_reader *r, const char *line);
void gf_csv_line(gf_log_reader *r, char *line);

bool gf_dmon_start(gf_log_reader *r, char *line);
void gf_dmon_line(gf_log_reader *r, char *line);

bool gf_exporter_start(gf_log_reader *r, char *line);
bool gf_exporter_time(gf_log_reader *r, const char *line);
void gf_exporter_finish(gf_log_reader *r);

/* Good until the next call. */
const gf_known_name *gf_known_name_of(gf_log_reader *r, const char *name);

/* False after counting the line as damaged. `value` must outlive the labels. */
bool gf_labels_add(gf_log_reader *r, gf_labels *labels, const char *name, char *value);

/* Chooses the host, once all are added. False if none of them names one. */
bool gf_labels_finish(const gf_log_reader *r, gf_labels *labels);

/* Reads the whole log and gives true, if it is an answer of Prometheus's API. */
bool gf_query_read(gf_log_reader *r);

void gf_sweeps_add(gf_log_reader *r, const gf_gpu_names *names, gf_sample *sample);
void gf_sweeps_finish(gf_log_reader *r);

#endif
