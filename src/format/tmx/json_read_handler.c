/* Hands elements to the reader of TMX, and puts its errors in the terms of JSON. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "format/tmx/json_reader.h"

bool json_place_error(struct json_reader *from, const struct json *node)
{
    error_add_position(from->error, from->text, from->text + json_span(node).start);
    return false;
}

bool json_fail_expecting(struct json_reader *from, const struct json *node, const char *what)
{
    const char *key = json_key(node);
    error_set(from->error, "%s%sexpected %s", key, *key ? ": " : "", what);
    return json_place_error(from, node);
}

/* The handler speaks of "<layer>" and "the attribute", which a JSON file does not have. */
static void reword_for_json(struct error *error)
{
    static const char attribute[] = "the attribute ";
    struct buffer words = {0};
    for (const char *at = error->message; *at;) {
        const size_t length = *at == '<' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (length > 0 && at[length + 1] == '>') {
            buffer_printf(&words, "the %.*s", (int)length, at + 1);
            at += length + 2;
        } else if (text_starts_with(at, attribute)) {
            buffer_add_text(&words, "the key ");
            at += strlen(attribute);
        } else {
            buffer_add_char(&words, *at++);
        }
    }
    text_store(error->message, sizeof error->message, buffer_text(&words));
    buffer_clear(&words);
}

/* A message about an attribute starts with its name, which gives a closer place than the owner. */
static bool explain_handler_failure(struct json_reader *from, const struct json *node)
{
    const char *message = from->error->message;
    char *word = text_format("%.*s", (int)strcspn(message, " "), message);
    const struct json *member = json_get(node, word);
    free(word);
    reword_for_json(from->error);
    return json_place_error(from, member ? member : node);
}

bool json_begin_element(struct json_reader *from, struct xml_open *open, struct xml_open *parent,
                        struct value element, const struct json *node)
{
    const struct xml_handler *handler = from->handler;
    *open = (struct xml_open){element, parent};
    return !handler->begin || handler->begin(handler->context, open, from->error) ||
           explain_handler_failure(from, node);
}

bool json_end_element(struct json_reader *from, struct xml_open *open, const struct json *node,
                      bool ok)
{
    const struct xml_handler *handler = from->handler;
    ok = ok && (!handler->end || handler->end(handler->context, open, from->error) ||
                explain_handler_failure(from, node));
    if (ok && open->element.type != VALUE_NULL) {
        list_add(&open->parent->element, value_take(&open->element));
    }
    value_clear(&open->element);
    return ok;
}

bool json_add_element(struct json_reader *from, struct xml_open *parent, struct value element,
                      const struct json *node)
{
    struct xml_open open;
    const bool ok = json_begin_element(from, &open, parent, element, node);
    return json_end_element(from, &open, node, ok);
}
