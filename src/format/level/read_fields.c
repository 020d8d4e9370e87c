/* Reads the fields and residue in a node of a .level. */
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "format/attachments.h"
#include "format/game/game_file.h"
#include "format/level/game_reference.h"
#include "format/level/notation.h"
#include "format/level/reading.h"
#include "model/placeholder_game.h"

/* Refuses a name that `node` has given already. Names with different prefixes never clash. */
static bool check_unique(struct reading *from, const struct data_entry *node,
                         const struct data_entry *entry, const char *prefix, const char *name)
{
    const uint64_t hash = hash_bytes(hash_bytes(0, prefix, strlen(prefix)), name, strlen(name));
    const uint32_t line = table_get(&from->lines_seen, hash);
    table_set(&from->lines_seen, hash, entry->line);
    return line <= node->line || line >= entry->line ||
           data_fail_repeated(entry, line, from->error);
}

/* Reads an entry whose key is `prefix` and a name, into a new member of `map`. */
static bool read_explicit(struct reading *from, const struct data_entry *node,
                          const struct data_entry *entry, const char *prefix, struct value *map)
{
    if (!data_read_name(entry->key + strlen(prefix), &from->name, from->error)) {
        return error_on_line(from->error, entry->line, entry->column);
    }
    const char *name = buffer_text(&from->name);
    return check_unique(from, node, entry, prefix, name) &&
           notation_read(entry, from->folder, map_add(map, name, (struct value){0}), from->error);
}

/* In anything but a path, the folder would be stored as it is named on this machine. */
static bool check_no_folder(const struct data_entry *pair, struct error *error)
{
    return !pair || pair->quoted || !text_contains_nocase(pair->value, DATA_PATH) ||
           error_at(error, pair->line, pair->value_column,
                    "expected %s only at the start of a path; put quotes around the value to keep "
                    "it as text",
                    DATA_PATH);
}

bool reading_text(struct reading *from, const struct data_entry *pair, char **out)
{
    return check_no_folder(pair, from->error) && data_text(pair, from->folder, out, from->error);
}

static bool read_typed(struct reading *from, const struct data_entry *pair,
                       const struct field *field, struct value *out)
{
    if (field->type == FIELD_LITERAL) {
        return notation_read(pair, from->folder, out, from->error);
    }
    if (field->type != FIELD_PATH && field->type != FIELD_ATTACHMENT) {
        return check_no_folder(pair, from->error) &&
               game_read_value(pair, field, from->folder, out, from->error);
    }
    if (!notation_read_path(pair, from->folder, out, from->error)) {
        return false;
    }
    if (field->type == FIELD_ATTACHMENT) {
        struct value path = value_take(out);
        *out = path.type == VALUE_PATH ? attachment_reference(&path) : (struct value){0};
        value_clear(&path);
    }
    return true;
}

/* Reads a pair as a field of a placeholder game, in which any key is a field. */
static bool read_untyped(struct reading *from, const struct data_entry *node,
                         const struct data_entry *pair, struct schema *schema, struct value *fields)
{
    const bool path = data_starts_with_path(pair);
    const struct field *known =
        placeholder_learn_field(schema, pair->key, path ? FIELD_PATH : FIELD_TEXT);
    const char *name = known ? known->name : pair->key;
    struct value *value = map_add(fields, name, (struct value){0});
    const struct field field = {.name = known ? known->name : NULL,
                                .type = path ? FIELD_PATH : FIELD_TEXT};
    if (!check_unique(from, node, pair, FIELD_PREFIX, name) ||
        !read_typed(from, pair, &field, value)) {
        return false;
    }
    if (!path) {
        *value = value_tagged(*value, UNTYPED_TAG);
    }
    return true;
}

static bool fail_unknown(struct reading *from, const struct data_entry *node,
                         const struct data_entry *entry, const char *own_keys,
                         const struct schema *schema)
{
    struct texts known = {0};
    for (size_t i = 0; i < schema->count; i++) {
        texts_add(&known, schema->fields[i].name);
    }
    data_list_words(own_keys, "", &known);
    data_fail_unknown(node, entry, &known, from->error);
    texts_clear(&known);
    return false;
}

static bool check_unique_own_key(struct reading *from, const struct data_entry *node,
                                 const struct data_entry *pair)
{
    char lower[16] = "";
    for (size_t i = 0; pair->key[i] && i < sizeof lower - 1; i++) {
        lower[i] = ascii_lower(pair->key[i]);
    }
    return check_unique(from, node, pair, "", lower);
}

static bool read_child(struct reading *from, const struct data_entry *node,
                       const struct data_entry *child, const char *own_keys, struct schema *schema,
                       struct value *fields)
{
    if (data_after_prefix(child, FIELD_PREFIX)) {
        return read_explicit(from, node, child, FIELD_PREFIX, fields);
    }
    if (data_after_prefix(child, RESIDUE_PREFIX) || (!child->value && node == from->node)) {
        return true;
    }
    if (child->value && text_lists(own_keys, child->key)) {
        return check_unique_own_key(from, node, child);
    }
    if (child->value && game_is_placeholder(from->level->game) &&
        name_can_be_bare(child->key, own_keys)) {
        return read_untyped(from, node, child, schema, fields);
    }
    const struct field *field = child->value ? schema_find(schema, child->key) : NULL;
    if (!field) {
        return fail_unknown(from, node, child, own_keys, schema);
    }
    return check_unique(from, node, child, FIELD_PREFIX, field->name) &&
           read_typed(from, child, field, map_add(fields, field->name, (struct value){0}));
}

static bool fetch_attachment(struct reading *from, const struct data_entry *entry,
                             const struct schema *schema, struct member *field)
{
    if (from->options->alone) {
        return true;
    }
    from->attached_bytes += attachment_fetch(field, schema, from->folder, from->report);
    return attachments_check_total(from->attached_bytes, from->error) ||
           error_on_line(from->error, entry->line, entry->column);
}

bool reading_fields(struct reading *from, const struct data_entry *node, const char *own_keys,
                    struct schema *schema, struct value *fields)
{
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        const size_t before = fields->count;
        if (!read_child(from, node, child, own_keys, schema, fields) ||
            (fields->count > before &&
             !fetch_attachment(from, child, schema, &fields->members[before]))) {
            return false;
        }
    }
    return true;
}

bool reading_residue(struct reading *from, const struct data_entry *node, struct value *residue)
{
    struct value parts = {0};
    bool ok = true;
    for (const struct data_entry *child = data_first(node); ok && child;
         child = data_next(node, child)) {
        if (data_after_prefix(child, RESIDUE_PREFIX)) {
            ok = read_explicit(from, node, child, RESIDUE_PREFIX, &parts) &&
                 (parts.members[parts.count - 1].value.type == VALUE_MAP ||
                  error_at(from->error, child->line, child->column, "expected a map in %s",
                           child->key));
        }
    }
    if (parts.count > 0) {
        value_clear(residue);
        *residue = parts;
    }
    return ok;
}
