/* Finds a log's format, passes its lines on, and accounts for those that cannot be read. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "core/number.h"
#include "input/telemetry/reader.h"

gf_place gf_log_place(const gf_log_reader *r)
{
    return (gf_place){r->log->name, r->lines.number, r->lines.number ? 1 : 0};
}

void gf_log_damaged(gf_log_reader *r, const char *format, ...)
{
    va_list args;

    if (r->log->damaged_lines++ > 0)
        return;
    r->first_damaged_line = r->lines.number;
    va_start(args, format);
    gf_vprint(r->first_damage.text, sizeof r->first_damage.text, format, args);
    va_end(args);
}

void gf_log_refuse(gf_log_reader *r, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(r->errors, GF_ERROR, gf_log_place(r), NULL, format, args);
    va_end(args);
    r->status = GF_BAD_INPUT;
}

/* A spreadsheet may have made 3.0 of it. */
static bool read_index(char *text, const char **index)
{
    size_t digits = 0;

    while (gf_is_digit(text[digits]))
        digits++;
    const char *rest = text + digits;
    if (*rest == '.' || *rest == ',')
        rest += 1 + strspn(rest + 1, "0");
    if (digits == 0 || digits > 6 || *rest)
        return false;
    text[digits] = '\0';
    while (text[0] == '0' && text[1])
        text++;
    *index = text;
    return true;
}

static bool read_name(const gf_log_field *field, char *text, gf_gpu_names *names)
{
    if (field->kind == GF_FIELD_INDEX)
        return read_index(text, &names->index);
    if (!*text || *text == '[' || strcmp(text, "N/A") == 0)
        return true;
    names->has_uuid |= field->kind == GF_FIELD_UUID;
    if (field->kind == GF_FIELD_HOST)
        names->host = text;
    else if (field->kind == GF_FIELD_UUID || (field->kind == GF_FIELD_SERIAL && !*names->serial))
        names->serial = text;
    else if (field->kind == GF_FIELD_MODEL)
        names->model = text;
    else if (field->kind == GF_FIELD_RACK)
        names->rack = text;
    return true;
}

static bool reject(gf_log_reader *r, const gf_log_field *field, const char *text)
{
    gf_log_damaged(r, "'%.40s' cannot be a value of %.*s", text, (int)gf_name_length(field->names),
                   field->names);
    return false;
}

bool gf_log_value(gf_log_reader *r, const gf_log_field *field, char *text, gf_sample *sample,
                  gf_gpu_names *names)
{
    return (field->kind > GF_FIELD_TIME ? read_name(field, text, names)
                                        : gf_log_field_read(field, text, sample)) ||
           reject(r, field, text);
}

bool gf_log_metric_value(gf_log_reader *r, const gf_log_field *field, const char *text,
                         double *value)
{
    return gf_log_field_value(field, text, value) || reject(r, field, text);
}

gf_gpu_names gf_log_names(const gf_log_reader *r)
{
    return (gf_gpu_names){r->log->host, "", "", "", "", r->log->host};
}

bool gf_log_enter(gf_log_reader *r, const gf_gpu_names *names, gf_time_span seen, size_t *gpu)
{
    if (r->status != GF_OK || gf_roster_enter(r->log->roster, names, seen, gpu))
        return r->status == GF_OK;
    if (gf_roster_is_full(r->log->roster))
        gf_log_refuse(r, "the logs name more than %d GPUs; audit a part of the site at a time",
                      GF_MOST_LOGGED_GPUS);
    else
        r->status = GF_NO_MEMORY;
    return false;
}

void gf_log_emit(gf_log_reader *r, const gf_sample *sample)
{
    if (gf_sample_is_empty(sample))
        r->empty_samples++;
    else if (r->log->take(r->log->context, sample))
        r->log->samples++;
    else
        r->status = GF_NO_MEMORY;
}

void gf_log_row(gf_log_reader *r, const gf_gpu_names *names, gf_sample *sample)
{
    if (gf_log_enter(r, names, (gf_time_span){sample->time_s, sample->time_s}, &sample->gpu))
        gf_log_emit(r, sample);
}

static bool is_row_of_numbers(const char *line)
{
    for (const char *at = strpbrk(line, ",;\t"); at; at = strpbrk(at + 1, ",;\t"))
        if (gf_is_digit(at[1 + strspn(at + 1, " \"")]))
            return true;
    return gf_is_digit(*line);
}

/* Titles and comments may come first. Rows before a header, as in a rotated log, are lost. */
static void look_for_format(gf_log_reader *r, char *line)
{
    if (gf_exporter_start(r, line) || gf_dmon_start(r, line) || gf_csv_start(r, line) ||
        gf_exporter_time(r, line) || *line == '#' || !is_row_of_numbers(line))
        return;
    if (r->log->columns) {
        gf_csv_start_with_columns(r, line);
        if (r->status == GF_OK)
            gf_csv_line(r, line);
    } else {
        r->saw_rows = true;
        gf_log_damaged(r, "it comes before the header");
    }
}

static void refuse_as_useless(gf_log_reader *r)
{
    r->lines.number = 0;
    if (r->lines.packing) {
        gf_log_refuse(r, "this is a %s file; unpack it into a pipe, as in <(zcat FILE)",
                      r->lines.packing);
    } else if (!r->log->format && r->saw_rows) {
        gf_log_refuse(r, "no header names a GPU's power, temperature or utilisation; if this is "
                         "nvidia-smi's CSV without one, give the fields of its query with "
                         "--columns timestamp,index,power.draw,...");
    } else if (!r->log->format) {
        gf_log_refuse(r, "there is no log here; give the output of nvidia-smi --query-gpu=... "
                         "--format=csv, of dcgmi dmon, of dcgm-exporter or of a Prometheus query");
    } else if (r->log->damaged_lines > r->empty_samples) {
        r->lines.number = r->first_damaged_line;
        gf_log_refuse(
            r, "no line can be read, and in the first %s; check that %s", r->first_damage.text,
            r->log->columns ? "--columns names every field, in order" : "the header fits the rows");
    } else {
        gf_log_refuse(r, "the log has no reading of a GPU's power, temperature or utilisation; "
                         "log power.draw and temperature.gpu, or DCGM's fields 155 and 150");
    }
}

static void account(gf_log_reader *r)
{
    const gf_log *log = r->log;

    if (log->damaged_lines)
        gf_errors_add(r->errors, GF_WARNING,
                      (gf_place){log->name, r->first_damaged_line, r->first_damaged_line > 0}, NULL,
                      "%zu damaged %s left out, against %zu samples read; in the first, %s",
                      log->damaged_lines, log->damaged_lines == 1 ? "line is" : "lines are",
                      log->samples, r->first_damage.text);
    if (r->empty_samples)
        gf_errors_add(r->errors, GF_WARNING, (gf_place){log->name, 0, 0}, NULL,
                      "%zu %s no reading at all; check for a GPU that does not answer",
                      r->empty_samples, r->empty_samples == 1 ? "sample has" : "samples have");
}

static void read_lines(gf_log_reader *r)
{
    while (r->status == GF_OK && gf_line_stream_next(&r->lines)) {
        char *line = r->lines.line;
        char *end = line + gf_trim_end(line, r->lines.length, gf_is_line_padding);

        *end = '\0';
        if (r->lines.too_long || line + strlen(line) != end)
            gf_log_damaged(r, "there is a zero byte, or no end within %d bytes", GF_LONGEST_LINE);
        else if (*line)
            r->read_line(r, line);
    }
}

gf_status gf_log_read(gf_log *log, FILE *file, gf_errors *errors)
{
    gf_log_reader *r = calloc(1, sizeof *r);

    if (!r)
        return GF_NO_MEMORY;
    r->log = log;
    r->errors = errors;
    r->lines.file = file;
    r->read_line = look_for_format;
    r->scrape.time_s = NAN;
    const bool is_query = gf_query_read(r);
    if (!is_query)
        read_lines(r);
    if (r->status == GF_OK && r->lines.failed)
        gf_log_refuse(r, "the log cannot be read to its end");
    if (r->status == GF_OK) {
        gf_sweeps_finish(r);
        gf_exporter_finish(r);
    }
    if (r->status == GF_OK && log->samples == 0 && !is_query)
        refuse_as_useless(r);
    if (r->status == GF_OK)
        account(r);
    const gf_status status = r->status;
    gf_arena_free(&r->arena);
    free(r);
    return status;
}
