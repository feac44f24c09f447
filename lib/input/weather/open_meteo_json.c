/* Open-Meteo's JSON, which is written out as its CSV and read as that. */
#include "input/file.h"
#include "input/json_file.h"
#include "input/weather/reader.h"

enum {
    MOST_JSON_BYTES = 16 << 20
};

static void add_cell(gf_text *csv, const json_t *value)
{
    if (json_is_number(value))
        gf_text_add(csv, gf_number_text(json_number_value(value)).text);
    else if (json_is_string(value))
        gf_text_add_safe(csv, json_string_value(value));
    gf_text_add(csv, ",");
}

static void write_place(gf_text *csv, const json_t *root)
{
    static const char *const names[] = {"latitude", "longitude", "elevation", "utc_offset_seconds",
                                        "timezone"};

    for (size_t i = 0; i < GF_COUNT(names); i++)
        gf_text_format(csv, "%s,", names[i]);
    gf_text_add(csv, "\n");
    for (size_t i = 0; i < GF_COUNT(names); i++)
        add_cell(csv, json_object_get(root, names[i]));
    gf_text_add(csv, "\n");
}

static void write_block(gf_text *csv, json_t *columns, const json_t *units)
{
    const size_t rows = json_array_size(json_object_get(columns, "time"));
    const char *name = NULL;
    json_t *column = NULL;

    json_object_foreach(columns, name, column)
    {
        const char *unit = json_string_value(json_object_get(units, name));

        gf_text_format(csv, "%s (%s),", name, unit ? unit : "");
    }
    for (size_t row = 0; row < rows && json_object_size(columns) <= GF_MOST_FIELDS &&
                         csv->length < GF_MOST_KEPT_BYTES;
         row++) {
        gf_text_add(csv, "\n");
        json_object_foreach(columns, name, column)
        {
            add_cell(csv, json_array_get(column, row));
        }
    }
    gf_text_add(csv, "\n");
}

/* Its one line is longer than the stream takes. */
static json_t *load(gf_weather_reader *reader)
{
    gf_line_stream *stream = &reader->lines.stream;
    const gf_span start = gf_line_stream_peek(stream);
    gf_text text = {0};
    gf_complaint why;
    json_t *root = NULL;

    gf_text_add_n(&text, start.text, start.length);
    gf_text_add_n(&text, stream->block, stream->undecoded);
    if (!gf_file_read(stream->file, reader->path, MOST_JSON_BYTES, &text, &why)) {
        gf_weather_refuse(reader, 0, "%s; download it as CSV", why.text);
    } else {
        root = gf_json_parse((gf_span){gf_text_get(&text), text.length}, NULL);
        if (!root)
            gf_weather_refuse(
                reader, 0,
                "this Open-Meteo file is cut short or is not valid JSON; download it again");
    }
    gf_text_free(&text);
    return root;
}

bool gf_open_meteo_json_header(gf_weather_reader *reader)
{
    json_t *root = load(reader);

    if (!root)
        return false;
    const json_t *place = json_is_array(root) ? json_array_get(root, 0) : root;
    const size_t count = json_array_size(root);
    const bool is_hourly = json_object_get(place, "hourly") != NULL;

    reader->has_no_lines = true;
    write_place(&reader->kept, place);
    write_block(&reader->kept, json_object_get(place, "hourly"),
                json_object_get(place, "hourly_units"));
    json_decref(root);
    if (count > 1 || !is_hourly)
        return gf_weather_refuse(
            reader, 0,
            "this Open-Meteo file holds %s; download a year of hourly data for the site alone",
            count > 1 ? "several places" : "daily or other values, but no hourly ones");
    return gf_open_meteo_header(reader);
}
