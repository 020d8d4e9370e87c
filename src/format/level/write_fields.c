/* Fields and residue in a .level: as a person would type them, where that loses nothing. */
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "format/attachments.h"
#include "format/level/game_reference.h"
#include "format/level/notation.h"
#include "format/level/writing.h"
#include "model/attachment.h"
#include "model/residue.h"

static void write_explicit(struct writing *to, const char *prefix, const char *name,
                           const struct value *value)
{
    buffer_truncate(&to->scratch, 0);
    buffer_add_text(&to->scratch, prefix);
    data_add_name(&to->scratch, name, false);
    notation_write(&to->out, to->scratch.bytes, value, to->folder);
}

static bool write_reference(struct writing *to, const char *key, const struct value *attachment)
{
    const struct value *path = attachment_is(attachment) ? map_get(attachment, "content") : NULL;
    if (!value_is(path, VALUE_PATH)) {
        return false;
    }
    struct value plain = attachment_reference(path);
    map_set(&plain, "content", value_copy(path));
    const bool written =
        value_identical(&plain, attachment) && notation_write_path(&to->out, key, path, to->folder);
    value_clear(&plain);
    return written;
}

static bool write_formatted(struct writing *to, const struct field *field,
                            const struct value *value)
{
    struct value again = {0};
    struct error ignored;
    buffer_truncate(&to->scratch, 0);
    field_format(field, value, &to->scratch);
    const char *text = buffer_text(&to->scratch);
    const bool exact =
        field_parse(field, text, to->folder, &again, &ignored) && value_identical(&again, value);
    if (exact) {
        /* Quotes keep the spaces that a reader would otherwise tidy away. */
        data_write_text(&to->out, field->name, text,
                        field->type == FIELD_TILE && strchr(text, ' '));
    }
    value_clear(&again);
    return exact;
}

static bool is_marked_as_path(const struct writing *to, const struct value *path)
{
    char *spelt = path_spell(path->bytes, path->tag, to->folder);
    const bool marked = data_marks_path(spelt);
    free(spelt);
    return marked;
}

/* Returns false, having written nothing, if the value would not read back the same. */
static bool write_plain(struct writing *to, const struct field *field, const struct value *value)
{
    const bool untagged = !value->tag;
    if (value->type == VALUE_PATH && game_is_placeholder(to->level->game)) {
        /* Nothing else would say that it is a path. */
        return is_marked_as_path(to, value) &&
               notation_write_path(&to->out, field->name, value, to->folder);
    }
    if (value->type == VALUE_PATH && field->type == FIELD_PATH) {
        return notation_write_path(&to->out, field->name, value, to->folder);
    }
    if (field->type == FIELD_ATTACHMENT && value->type == VALUE_NULL && untagged) {
        data_write_text(&to->out, field->name, "", false);
        return true;
    }
    if (field->type == FIELD_ATTACHMENT) {
        return write_reference(to, field->name, value);
    }
    return field->type != FIELD_LITERAL && value->type != VALUE_BYTES &&
           write_formatted(to, field, value);
}

static bool is_untyped(const struct writing *to, const struct value *value)
{
    return value->type == VALUE_TEXT && text_equal(value->tag, UNTYPED_TAG) &&
           game_is_placeholder(to->level->game) && strlen(value->bytes) == value->count;
}

static void write_field(struct writing *to, const struct member *member, const struct value *before,
                        const struct schema *schema, const char *own_keys)
{
    const char *name = member->key;
    const struct value *value = &member->value;
    const struct field *field = schema_find_exact(schema, name);
    struct value reference = {0};
    if (to->output && attachment_is(value) && attachment_bytes(value)) {
        reference = attachment_place(value, map_get(before, name), field, to->output);
        if (reference.type != VALUE_NULL) {
            value = &reference;
        }
    }
    const bool bare = name_can_be_bare(name, own_keys);
    if (bare && is_untyped(to, value)) {
        data_write_text(&to->out, name, value->bytes, false);
    } else if (!bare || !field || !write_plain(to, field, value)) {
        write_explicit(to, FIELD_PREFIX, name, value);
    }
    value_clear(&reference);
}

void writing_fields(struct writing *to, const struct value *fields, const struct value *before,
                    const struct schema *schema, const char *own_keys)
{
    for (size_t i = 0; i < fields->count; i++) {
        write_field(to, &fields->members[i], before, schema, own_keys);
    }
}

void writing_residue(struct writing *to, const struct value *residue)
{
    for (size_t i = 0; i < residue->count; i++) {
        const struct member *part = &residue->members[i];
        if (part->value.type == VALUE_MAP && !text_equal(part->key, RESIDUE_AS_READ)) {
            write_explicit(to, RESIDUE_PREFIX, part->key, &part->value);
        }
    }
}
