#include "input/yaml.h"

#include <string.h>
#include <yaml.h>

#include "core/spelling.h"
#include "core/text.h"
#include "input/yaml_advice.h"

typedef struct anchor {
    const char *name;
    const gf_node *node;
} anchor;

typedef struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    gf_arena *arena;
    gf_errors *errors;
    const char *path, *text;
    size_t length;
    anchor *anchors;
    size_t anchor_count, weight;
    bool numbered, valid;
} reader;

static gf_place place_of(const reader *r, yaml_mark_t mark)
{
    return r->numbered ? (gf_place){r->path, (int)mark.line + 1, (int)mark.column + 1}
                       : (gf_place){r->path, 0, 0};
}

GF_PRINTF(3, 4) static void refuse(reader *r, gf_place place, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(r->errors, GF_ERROR, place, NULL, format, args);
    va_end(args);
    r->valid = false;
}

static void refuse_syntax(reader *r)
{
    const yaml_parser_t *parser = &r->parser;

    if (parser->error == YAML_MEMORY_ERROR) {
        r->arena->failed = true;
    } else if (parser->error == YAML_READER_ERROR) {
        yaml_mark_t mark = {0};
        for (size_t i = 0; i < parser->problem_offset && i < r->length; i++)
            mark.line += r->text[i] == '\n';
        refuse(r, place_of(r, mark), "this is not text: %s", parser->problem);
    } else {
        const gf_complaint why =
            gf_yaml_advice(r->text, r->length, parser->problem_mark.line, parser->problem);
        refuse(r, place_of(r, parser->problem_mark), "%s", why.text);
    }
}

static bool advance(reader *r)
{
    yaml_event_delete(&r->event);
    if (yaml_parser_parse(&r->parser, &r->event))
        return true;
    refuse_syntax(r);
    return false;
}

static bool spend(reader *r, size_t weight, gf_place place)
{
    r->weight += weight;
    if (r->weight > GF_YAML_MOST_NODES)
        refuse(r, place, "the file holds more than the limit of %d values, aliases counted",
               GF_YAML_MOST_NODES);
    return r->weight <= GF_YAML_MOST_NODES;
}

static const gf_node *read_alias(reader *r)
{
    const char *name = (const char *)r->event.data.alias.anchor;
    const gf_place place = place_of(r, r->event.start_mark);

    for (size_t i = r->anchor_count; i-- > 0;)
        if (strcmp(r->anchors[i].name, name) == 0)
            return spend(r, r->anchors[i].node->weight, place) ? r->anchors[i].node : NULL;
    refuse(r, place, "this alias has no finished anchor before it; an anchor cannot hold itself");
    return NULL;
}

static bool keep_anchor(reader *r, const char *name, const gf_node *node)
{
    if (r->anchor_count == GF_YAML_MOST_ANCHORS) {
        refuse(r, node->place, "the file has more than the limit of %d anchors",
               GF_YAML_MOST_ANCHORS);
        return false;
    }
    anchor *all = gf_arena_grow(r->arena, r->anchors, r->anchor_count, sizeof *all);
    if (all) {
        all[r->anchor_count++] = (anchor){name, node};
        r->anchors = all;
    }
    return all != NULL;
}

static bool add_pair(reader *r, gf_node *node, gf_pair pair)
{
    gf_pair *all = gf_arena_grow(r->arena, node->pairs, node->count, sizeof *all);

    if (all) {
        all[node->count++] = pair;
        node->pairs = all;
    }
    return all != NULL;
}

/* Keys that the mapping states itself, and those merged before, win. */
static bool merge(reader *r, gf_node *map, const gf_node *from)
{
    if (from->kind != GF_NODE_MAP) {
        refuse(r, from->place, "<< merges a mapping or a list of them; write <<: *anchor");
        return false;
    }
    const gf_node before = *map;
    if (!spend(r, from->count * before.count / GF_YAML_MOST_DEPTH, from->place))
        return false;
    for (size_t i = 0; i < from->count; i++)
        if (!gf_node_get(&before, from->pairs[i].key->text) && !add_pair(r, map, from->pairs[i]))
            return false;
    return true;
}

static bool merge_all(reader *r, gf_node *map, const gf_node *from)
{
    if (from->kind != GF_NODE_LIST)
        return merge(r, map, from);
    for (size_t i = 0; i < from->count; i++)
        if (!merge(r, map, from->pairs[i].value))
            return false;
    return true;
}

static const gf_node *read_node(reader *r, int depth);

/* In brackets, "1,500 kW" is two values to YAML. */
static bool splits_number(const gf_node *before, const gf_node *next)
{
    const size_t length = strlen(before->text);
    const int end = before->place.column + (int)gf_character_count(before->text);

    return length > 0 && !before->quoted && !next->quoted &&
           gf_is_digit(before->text[length - 1]) && gf_is_digit(*next->text) &&
           next->place.line == before->place.line &&
           (next->place.line == 0 || next->place.column == end + 1);
}

static void refuse_split(reader *r, const gf_node *before, const gf_node *next)
{
    refuse(r, before->place,
           "inside brackets a comma splits this number in two; quote it, as \"%.20s,%.20s\", or "
           "drop the comma",
           before->text, next->text);
}

static bool read_pair(reader *r, gf_node *map, const gf_node **merged, int depth)
{
    const gf_node *key = read_node(r, depth);
    const gf_node *value = key && advance(r) ? read_node(r, depth) : NULL;

    if (!value)
        return false;
    if (key->kind != GF_NODE_SCALAR) {
        refuse(r, key->place, "a key must be a word, not a list or mapping");
    } else if (map->count && gf_node_is_empty(value) &&
               splits_number(map->pairs[map->count - 1].value, key)) {
        refuse_split(r, map->pairs[map->count - 1].value, key);
        return false;
    } else if (key->quoted || strcmp(key->text, "<<") != 0) {
        return add_pair(r, map, (gf_pair){key, value});
    } else if (*merged) {
        refuse(r, key->place, "<< is stated twice; merge several with <<: [*a, *b]");
    } else {
        *merged = value;
    }
    return true;
}

static bool read_item(reader *r, gf_node *list, int depth)
{
    const gf_node *item = read_node(r, depth);
    const gf_node *before = list->count ? list->pairs[list->count - 1].value : NULL;

    if (item && before && r->numbered && strspn(item->text, "0123456789") == 3 &&
        splits_number(before, item))
        refuse_split(r, before, item);
    return item && add_pair(r, list, (gf_pair){NULL, item});
}

static bool read_children(reader *r, gf_node *node, int depth)
{
    const gf_node *merged = NULL;

    if (depth > GF_YAML_MOST_DEPTH) {
        refuse(r, node->place, "the nesting is deeper than the limit of %d levels",
               GF_YAML_MOST_DEPTH);
        return false;
    }
    while (advance(r)) {
        if (r->event.type == YAML_MAPPING_END_EVENT || r->event.type == YAML_SEQUENCE_END_EVENT)
            return !merged || merge_all(r, node, merged);
        if (!(node->kind == GF_NODE_MAP ? read_pair(r, node, &merged, depth)
                                        : read_item(r, node, depth)))
            break;
    }
    return false;
}

static const gf_node *read_node(reader *r, int depth)
{
    const yaml_event_t *event = &r->event;
    const size_t weight_before = r->weight;
    const yaml_char_t *name = NULL;

    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(r);
    gf_node *node = gf_arena_alloc(r->arena, 1, sizeof *node);
    if (!node)
        return NULL;
    *node = (gf_node){.place = place_of(r, event->start_mark), .text = ""};
    if (event->type == YAML_SCALAR_EVENT) {
        node->text = gf_arena_copy(r->arena, (const char *)event->data.scalar.value);
        node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        name = event->data.scalar.anchor;
        if (strlen((const char *)event->data.scalar.value) != event->data.scalar.length)
            refuse(r, node->place, "the value holds a null character");
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        node->kind = GF_NODE_MAP;
        name = event->data.mapping_start.anchor;
    } else {
        node->kind = GF_NODE_LIST;
        name = event->data.sequence_start.anchor;
    }
    const char *kept_name = gf_arena_copy(r->arena, (const char *)name);
    /* Long text counts for more, so that aliases cannot multiply it either. */
    if (!spend(r, 1 + strlen(node->text) / 64, node->place) ||
        (node->kind != GF_NODE_SCALAR && !read_children(r, node, depth + 1)))
        return NULL;
    node->weight = r->weight - weight_before;
    return !kept_name || keep_anchor(r, kept_name, node) ? node : NULL;
}

static const gf_node *read_stream(reader *r)
{
    const gf_node *root = NULL;

    while (advance(r)) {
        if (r->event.type == YAML_STREAM_END_EVENT) {
            if (!root)
                refuse(r, (gf_place){r->path, 0, 0},
                       "the file is empty; a site needs `compute` or `it`");
            return root;
        }
        if (r->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const gf_place start = place_of(r, r->event.start_mark);
        const gf_node *document = advance(r) ? read_node(r, 0) : NULL;
        if (!document)
            break;
        if (gf_node_is_empty(document))
            continue;
        if (root) {
            refuse(r, start, "a second YAML document starts here; keep one site in each file");
            break;
        }
        root = document;
    }
    return NULL;
}

const gf_node *gf_yaml_read(gf_arena *arena, const char *path, const char *text, size_t length,
                            bool numbered, bool *valid, gf_errors *errors)
{
    gf_text plain = {0};

    gf_yaml_plain_spaces(text, length, &plain);
    reader r = {.arena = arena,
                .errors = errors,
                .path = path,
                .text = gf_text_get(&plain),
                .length = plain.length,
                .numbered = numbered,
                .valid = true};
    const gf_node *root = NULL;

    if (!plain.failed && yaml_parser_initialize(&r.parser)) {
        yaml_parser_set_input_string(&r.parser, (const unsigned char *)r.text, r.length);
        root = read_stream(&r);
        yaml_event_delete(&r.event);
        yaml_parser_delete(&r.parser);
    } else {
        arena->failed = true;
    }
    gf_text_free(&plain);
    *valid = *valid && r.valid && root;
    return root;
}

const gf_node *gf_node_get(const gf_node *map, const char *key)
{
    for (size_t i = 0; map->kind == GF_NODE_MAP && i < map->count; i++)
        if (gf_same_name(map->pairs[i].key->text, key))
            return map->pairs[i].value;
    return NULL;
}

bool gf_node_is_null(const gf_node *node)
{
    return !node->quoted &&
           (gf_same_ignoring_case(node->text, "null") || strcmp(node->text, "~") == 0);
}

bool gf_node_is_empty(const gf_node *node)
{
    return node->kind == GF_NODE_SCALAR && !node->quoted && !*node->text;
}
