/* The key table as a JSON Schema (draft 7, which editors know best). */
#include <jansson.h>

#include "catalog/catalog.h"
#include "core/names.h"
#include "core/number.h"
#include "core/quantity.h"
#include "core/text.h"
#include "input/key_lookup.h"
#include "study/catalog/catalog.h"
#include "study/document.h"

typedef struct writer {
    gf_key_tree tree;
    gf_arena arena;
    json_t *definitions;
    bool failed;
} writer;

static json_t *schema_of(writer *w, gf_key list, gf_key key);

/* Each takes ownership of `value`, even when it fails. */
static void set(writer *w, json_t *object, const char *name, json_t *value)
{
    w->failed |= json_object_set_new(object, name, value) != 0;
}

static void append(writer *w, json_t *array, json_t *value)
{
    w->failed |= json_array_append_new(array, value) != 0;
}

/* `null` takes away what an earlier file stated, so every key accepts it. */
static json_t *any_scalar(void)
{
    return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null");
}

/* A number with its unit is a string, of which only the reader can judge the rest. */
static json_t *number_schema(writer *w, const gf_key_info *info)
{
    gf_quantity one;
    gf_complaint why;
    const bool bare = gf_quantity_read("1", info->unit, &one, &why);
    const bool zero = gf_quantity_read("0", info->unit, &one, &why);
    const char *type = gf_unit_about(info->unit)->whole ? "integer" : "number";
    json_t *schema = json_pack("{s[ss]ss}", "type", "string", "null", "pattern", "[0-9]");

    if (bare || zero) {
        append(w, json_object_get(schema, "type"), json_string(type));
        set(w, schema, info->above_low ? "exclusiveMinimum" : "minimum",
            json_real(bare ? info->range.low : 0));
        set(w, schema, "maximum", json_real(bare ? info->range.high : 0));
    }
    return schema;
}

static json_t *choice_schema(writer *w, const gf_key_info *info)
{
    json_t *names = json_array();

    for (const char *const *choice = info->choices; *choice; choice++) {
        for (const char *name = *choice; name; name = gf_next_name(name)) {
            const size_t length = gf_name_length(name);
            double number = 0;

            append(w, names, json_stringn(name, length));
            if (gf_number_read(name, length, &number))
                append(w, names, json_real(number));
        }
    }
    append(w, names, json_null());
    return json_pack("{so}", "enum", names);
}

/* The names are offered but not enforced, since a site may have entries of its own. */
static json_t *entry_schema(writer *w, const char *kind)
{
    json_t *schema = any_scalar();
    json_t *names = json_array();

    for (const gf_catalog_row *entry = gf_catalog_next(kind, NULL); entry;
         entry = gf_catalog_next(kind, entry))
        append(w, names, json_string(entry->name));
    set(w, schema, "examples", names);
    return schema;
}

static json_t *one_or_list(json_t *item)
{
    return json_pack("{s[O{ssso}]}", "anyOf", item, "type", "array", "items", item);
}

/* The keys within `section`, as they may stand in an item of `list`. */
static json_t *mapping_schema(writer *w, gf_key list, gf_key section)
{
    const gf_key shorthand = gf_key_about(section)->shorthand;
    json_t *properties = json_object();
    json_t *paths = json_object();

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        if (!gf_key_belongs(&w->tree, list, section, key))
            continue;
        set(w, properties, gf_key_leaf(key), schema_of(w, list, key));
        /* `cooling.type: air` may stand for a nested key; the reader judges the rest of it. */
        if (gf_key_holds_keys(key))
            set(w, paths, gf_words_of("^%s\\.", gf_key_leaf(key)).text, json_true());
    }
    json_t *schema = json_pack("{s[ss]sososb}", "type", "object", "null", "properties", properties,
                               "patternProperties", paths, "additionalProperties", false);
    return shorthand == K_NONE
               ? schema
               : json_pack("{s[oo]}", "anyOf", schema, schema_of(w, list, shorthand));
}

/* A later file may also change an item by its name: `compute: {train: {nodes: 64}}`. */
static json_t *named_schema(writer *w, gf_key list)
{
    const gf_words path = gf_words_of("#/definitions/%s", gf_key_name(list));
    json_t *item = mapping_schema(w, list, list);

    set(w, w->definitions, gf_key_name(list), item);
    return json_pack("{s[{ss}{sss{ss}}{sss{ss}}]}", "anyOf", "$ref", path.text, "type", "array",
                     "items", "$ref", path.text, "type", "object", "additionalProperties", "$ref",
                     path.text);
}

static json_t *shape_of(writer *w, gf_key list, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);

    switch (info->kind) {
    case GF_KEY_NUMBER:
        return number_schema(w, info);
    case GF_KEY_NUMBERS: /* a bare item may take its unit from the last */
    case GF_KEY_TEXTS:
        return one_or_list(any_scalar());
    case GF_KEY_CHOICE:
        return choice_schema(w, info);
    case GF_KEY_FLAG:
        return json_pack("{s[bbssssn]}", "enum", true, false, "yes", "no", "on", "off");
    case GF_KEY_ENTRY:
        return entry_schema(w, info->selects);
    case GF_KEY_SETTINGS:
    case GF_KEY_PAIRS:
        return json_pack("{s[ss]}", "type", "object", "null");
    case GF_KEY_SECTION:
        return mapping_schema(w, list, key);
    case GF_KEY_LIST:
        return json_pack("{s[ss]so}", "type", "array", "null", "items",
                         mapping_schema(w, key, key));
    case GF_KEY_NAMED:
        return named_schema(w, key);
    case GF_KEY_MAP:
        return json_pack("{s[ss]so}", "type", "object", "null", "additionalProperties",
                         mapping_schema(w, key, key));
    default:
        return any_scalar();
    }
}

static json_t *schema_of(writer *w, gf_key list, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);
    json_t *schema = shape_of(w, list, key);

    if (info->may_be_none)
        schema = json_pack("{s[o{ss}]}", "anyOf", schema, "const", "none");
    set(w, schema, "description", json_string(gf_key_description(&w->arena, key)));
    return schema;
}

static int add_bytes(const char *bytes, size_t length, void *text)
{
    gf_text_add_n(text, bytes, length);
    return 0;
}

gf_status gf_document_schema(gf_document **document)
{
    writer w = {.definitions = json_object()};
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "gpufarm site");
    gf_text text = {0};

    gf_key_tree_fill(&w.tree);
    json_t *site = mapping_schema(&w, K_NONE, K_NONE);
    w.failed |= json_object_update(schema, site) != 0;
    set(&w, schema, "definitions", w.definitions);
    w.failed |= json_dump_callback(schema, add_bytes, &text,
                                   JSON_INDENT(1) | JSON_REAL_PRECISION(GF_MACHINE_DIGITS)) != 0;
    gf_text_add(&text, "\n");
    text.failed |= w.failed || w.arena.failed;
    gf_arena_free(&w.arena);
    json_decref(site);
    json_decref(schema);
    return gf_document_from(&text, document);
}
