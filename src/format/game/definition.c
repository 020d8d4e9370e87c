/* The values in a .game file: names, glyphs, lists of words, and those of fields. */
#include "format/game/definition.h"

#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "format/game/game_file.h"
#include "syntax/data/lines.h"

bool definition_text(struct definition *from, const struct data_entry *node, const char *key,
                     char **out)
{
    return data_text(data_find(node, key), from->folder, out, from->error);
}

char *definition_name(struct definition *from, const struct data_entry *node)
{
    char *name = NULL;
    if (definition_text(from, node, "Name", &name) && *name == '\0') {
        data_fail_value(data_find(node, "Name"), "a name", from->error);
        text_replace(&name, NULL);
    }
    return name;
}

bool definition_words(struct definition *from, const char *text)
{
    const char *end_of_x = text + strspn(text, "0123456789:+-");
    const char *comma = blanks_skip(end_of_x);
    if (*comma != ',' || !memchr(text, ':', (size_t)(end_of_x - text))) {
        return words_split(&from->words, text, from->error);
    }
    char *joined = text_format("%.*s,%s", (int)(end_of_x - text), text, blanks_skip(comma + 1));
    const bool ok = words_split(&from->words, joined, from->error);
    free(joined);
    return ok;
}

bool definition_check_room(struct definition *from, const struct data_entry *node, size_t count,
                           size_t limit)
{
    return count < limit || error_at(from->error, node->line, node->column,
                                     "more than the limit of %zu of {%s", limit, node->key);
}

const struct field *definition_find_field(struct definition *from, const struct data_entry *pair,
                                          const struct schema *schema)
{
    const struct field *field = schema_find(schema, pair->value);
    if (!field) {
        const struct suggestion nearest = schema_suggest(schema, pair->value);
        error_at(from->error, pair->line, pair->value_column, "there is no field '%s'%s",
                 pair->value, nearest.hint);
    }
    return field;
}

bool definition_tile(struct definition *from, const struct data_entry *pair, struct tile *out)
{
    if (!pair) {
        return true;
    }
    struct buffer text = {0};
    blanks_collapse(pair->value, &text);
    const bool ok = game_parse_tile(from->game, buffer_text(&text), out, from->error) ||
                    data_locate_error(pair, from->error);
    buffer_clear(&text);
    return ok;
}

bool definition_glyph(const char *text, struct look *look, struct error *error)
{
    const size_t size = strlen(text);
    size_t length = 0;
    bool printable = true;
    for (const char *at = text; *at; length++) {
        printable = !utf8_is_control(utf8_next(&at, text + size)) && printable;
    }
    if (!printable || length < 1 || length > 2) {
        return error_set(error, "expected a glyph of one or two characters, not '%s'", text);
    }
    memcpy(look->glyph, text, size + 1);
    if (length == 1) {
        memcpy(look->glyph + size, text, size + 1);
    }
    return true;
}

bool game_read_value(const struct data_entry *pair, const struct field *field, const char *folder,
                     struct value *out, struct error *error)
{
    char *text = NULL;
    *out = (struct value){0};
    if (!(field->type == FIELD_PATH ? data_path : data_text)(pair, folder, &text, error)) {
        return false;
    }
    struct buffer tidy = {0};
    const bool has_commas =
        field->type == FIELD_REAL || field->type == FIELD_POINTS || field->type == FIELD_TILE;
    if (has_commas && !pair->quoted) {
        blanks_collapse(text, &tidy);
    }
    const bool ok = field_parse(field, tidy.size > 0 ? tidy.bytes : text, folder, out, error) ||
                    error_within(error, "%s", field->name) || data_locate_error(pair, error);
    buffer_clear(&tidy);
    free(text);
    return ok;
}
