#include <stdlib.h>

#include "input/series/reader.h"

bool gf_series_refuse(gf_series_file *file, int line, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(file->errors, GF_ERROR, (gf_place){file->request.path, line, 0},
                   file->request.key, format, args);
    va_end(args);
    file->status = GF_BAD_INPUT;
    return false;
}

bool gf_series_refuse_key(gf_series_file *file, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(file->errors, GF_ERROR, file->request.place, file->request.key, format, args);
    va_end(args);
    file->status = GF_BAD_INPUT;
    return false;
}

void gf_series_remark(gf_series_file *file, gf_severity severity, int line, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(file->errors, severity, (gf_place){file->request.path, line, 0},
                   file->request.key, format, args);
    va_end(args);
}

bool gf_series_no_memory(gf_series_file *file)
{
    file->status = GF_NO_MEMORY;
    return false;
}

static void release(gf_object *object)
{
    gf_series_file *file = (gf_series_file *)object;

    free(file->samples);
    gf_arena_free(&file->arena);
    free(file);
}

gf_status gf_series_load(const gf_series_request *request, gf_errors *errors, gf_series_file **file)
{
    gf_series_file *made = malloc(sizeof *made);

    *file = made;
    if (!made)
        return GF_NO_MEMORY;
    *made = (gf_series_file){.object = {release},
                             .request = *request,
                             .errors = errors,
                             .status = GF_OK,
                             .decimal = request->decimal};
    if (gf_series_collect(made) && gf_series_settle_values(made) && gf_series_settle_clock(made))
        made->facts.currency = made->layout.unit.currency;
    made->facts.dated = made->layout.dated;
    return made->arena.failed ? GF_NO_MEMORY : made->status;
}

const gf_series_facts *gf_series_about(const gf_series_file *file)
{
    return &file->facts;
}
