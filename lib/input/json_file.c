#include "input/json_file.h"

#include "input/file.h"

/* The parser's own message quotes the text, so only its place is passed on. */
static void refuse(const gf_json_request *request, const json_error_t *fault, gf_errors *errors)
{
    const enum json_error_code code = json_error_code(fault);
    const gf_place place = {request->path, fault->line > 0 ? fault->line : 0,
                            fault->column > 0 ? fault->column : 0};

    gf_errors_add(errors, GF_ERROR, place, request->key, "%s; %s",
                  code == json_error_duplicate_key            ? "a field is given twice"
                  : code == json_error_premature_end_of_input ? "the JSON is cut short"
                                                              : "this is not valid JSON",
                  request->remedy);
}

json_t *gf_json_parse(gf_span text, json_error_t *fault)
{
    return json_loadb(text.text, text.length,
                      JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, fault);
}

json_t *gf_json_load(const gf_json_request *request, gf_errors *errors)
{
    gf_text text = {0};
    gf_complaint why;
    json_error_t fault;
    json_t *root = NULL;

    if (!gf_file_load(request->path, request->most_bytes, &text, &why)) {
        gf_errors_add(errors, GF_ERROR, request->place, request->key, "%s", why.text);
    } else {
        root = gf_json_parse((gf_span){gf_text_get(&text), text.length}, &fault);
        if (!root)
            refuse(request, &fault, errors);
    }
    gf_text_free(&text);
    return root;
}
