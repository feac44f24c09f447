#include "core/names.h"

size_t gf_name_length(const char *names)
{
    return strcspn(names, "|");
}

gf_words gf_first_name(const char *names)
{
    return gf_words_copy(names, gf_name_length(names));
}

const char *gf_list_separator(size_t index, size_t count, const char *last)
{
    if (index == 0)
        return "";
    return index + 1 == count ? last : ", ";
}

void gf_text_add_item(gf_text *list, const char *separator, const char *item)
{
    gf_text_add(list, list->length ? separator : "");
    gf_text_add(list, item);
}

const char *gf_list_add(gf_arena *arena, const char *list, const char *separator, const char *item)
{
    return gf_arena_format(arena, "%s%s%s", list, *list ? separator : "", item);
}
