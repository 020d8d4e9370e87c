#include "format/wow/write.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "format/wow/cells.h"
#include "format/wow/layout.h"
#include "format/wow/losses.h"
#include "model/attachment.h"
#include "model/residue.h"

enum { OBJECTS_PER_PROGRESS = 1024 };

struct wow_writer {
    struct variant_writer variants;
    const struct level *level;
    enum wow_target target;
    struct output *output;
    struct keys objects;       /* all of the level's objects, in file order */
    const struct value *music; /* NULL unless the music's bytes are available */
    struct error *error;
};

/* A Dictionary being written, and where its values come from. */
struct record {
    const struct wow_keys *keys;
    const char *owner; /* names the record in messages */
    int depth;
    const struct schema *schema;
    const struct value *fields;
    const struct value *residue;
    struct point position;
    struct point size;
    const struct value *unknown; /* a map; for an object, its known fields are among them */
    size_t next_unknown;
    /* Its types, kept only while every entry fits them, and the entries so far. */
    struct variant_head head;
};

static bool write_record(struct wow_writer *writer, struct record *record);

static const struct value *stored_style(const struct wow_writer *writer, const char *name)
{
    return residue_get(&writer->level->residue, WOW_STYLE, name);
}

/* Returns the kind's next object in file order, or NULL. Advances `*position` past it. */
static const struct object *next_of_kind(const struct wow_writer *writer, const char *kind_name,
                                         size_t *position)
{
    const struct kind *kind = game_kind(writer->level->game, kind_name);
    while (kind && text_equal(kind->name, kind_name) && *position < writer->objects.count) {
        const struct object *object =
            level_object(writer->level, writer->objects.items[(*position)++]);
        if (object->kind == kind) {
            return object;
        }
    }
    return NULL;
}

static const struct object *first_of_kind(const struct wow_writer *writer, const char *kind_name)
{
    size_t position = 0;
    return next_of_kind(writer, kind_name, &position);
}

/* An object that is anchored at its centre keeps its exact position, without rounding. */
static struct point centre_of(const struct object *object)
{
    struct point centre = object->position;
    if (object->anchor.x != 0.5 || object->anchor.y != 0.5) {
        centre.x += (0.5 - object->anchor.x) * object->size.x;
        centre.y += (0.5 - object->anchor.y) * object->size.y;
    }
    return centre;
}

static bool write_object(struct wow_writer *writer, const struct wow_keys *keys, bool is_zone,
                         const struct object *object)
{
    struct record record = {
        .keys = keys,
        .owner = object->kind->name,
        .depth = WOW_OBJECT_DEPTH,
        .schema = &object->kind->schema,
        .fields = &object->fields,
        .residue = &object->residue,
        .position = is_zone ? centre_of(object) : object->position,
        .size = object->size,
        .unknown = &object->fields,
    };
    writer->variants.values_left += WOW_VALUES_PER_OBJECT;
    return write_record(writer, &record) ||
           error_within(writer->error, "the %s at %gpx,%gpx", object->kind->name,
                        object->position.x, object->position.y);
}

static bool write_list(struct wow_writer *writer, const struct wow_key *key, bool typed)
{
    struct buffer *out = writer->variants.out;
    const struct variant_head head = {
        .type = VARIANT_ARRAY,
        .first_type = typed ? value_int(VARIANT_DICTIONARY) : (struct value){0},
    };
    bool ok = variant_write_head(&writer->variants, &head);
    const size_t count_at = out->size - sizeof head.count;
    struct wow_keys keys;
    uint32_t count = 0;
    size_t position = 0;
    const struct object *object;
    while (ok && (object = next_of_kind(writer, key->subject, &position))) {
        if (count == 0) {
            wow_object_keys(object->kind, key->of_zones, &keys);
        }
        ok = write_object(writer, &keys, key->of_zones, object) &&
             (++count % OBJECTS_PER_PROGRESS != 0 ||
              format_progress(writer->output->options, position, writer->objects.count,
                              writer->error));
    }
    buffer_patch_u32(out, count_at, count);
    return ok;
}

static bool write_point(struct wow_writer *writer, struct point point, bool wide)
{
    struct variant_writer *variants = &writer->variants;
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return error_set(writer->error, "its place and size must be finite");
    }
    const struct variant_head head = {.type = VARIANT_VECTOR2, .wide = wide};
    return variant_write_head(variants, &head) && variant_write_real(variants, point.x, wide) &&
           variant_write_real(variants, point.y, wide);
}

/* Maps the types that GDScript converts between by itself to one of them. */
static enum variant_type interchangeable_type(enum variant_type type)
{
    if (type == VARIANT_BOOL || type == VARIANT_INT) {
        return VARIANT_FLOAT;
    }
    return type == VARIANT_STRING_NAME ? VARIANT_STRING : type;
}

/* Writes a value that the game will use as one like `example`, which may be NULL. */
static bool write_as_type_of(struct wow_writer *writer, const struct record *record,
                             const struct wow_key *key, const struct value *value,
                             const struct value *example)
{
    const enum variant_type wanted = example ? variant_type_of(example) : VARIANT_NIL;
    const enum variant_type type = variant_type_of(value);
    const bool exact = key->presence == WOW_REQUIRED && wanted == VARIANT_INT;
    if (wanted != VARIANT_NIL &&
        (exact ? type != wanted : interchangeable_type(type) != interchangeable_type(wanted))) {
        const struct field *field =
            key->role == WOW_FIELD ? schema_find_exact(record->schema, key->subject) : NULL;
        if (field && !field_check(field, value, writer->error)) {
            return error_within(writer->error, "%s", field->name);
        }
        return error_set(writer->error, "%s is %s, where the game needs %s", key->name,
                         variant_type_name(type), variant_type_name(wanted));
    }
    return variant_write(&writer->variants, record->depth, value) ||
           error_within(writer->error, "%s", key->name);
}

static bool write_music_part(struct wow_writer *writer, const struct wow_key *key)
{
    struct variant_writer *variants = &writer->variants;
    const struct value *music = writer->music;
    if (key->role == WOW_MUSIC_DATA) {
        const struct value *data = music ? attachment_bytes(music) : NULL;
        const struct value bare = {
            .type = VALUE_BYTES,
            .count = data ? data->count : 0,
            .bytes = data ? data->bytes : NULL,
        };
        return variant_write(variants, WOW_LEVEL_DEPTH, &bare);
    }
    const char *label = value_as_text(stored_style(writer, key->name), "");
    if (music) {
        label = key->role == WOW_MUSIC_NAME ? attachment_name(music) : attachment_extension(music);
    }
    return variant_write_text(variants, VARIANT_STRING, label) ||
           error_within(writer->error, "%s", key->name);
}

/*
 * Returns the metadata that was read for `key`. It is NULL if the file had none, or had what a new
 * file has.
 */
static const struct value *stored_metadata(const struct wow_writer *writer,
                                           const struct wow_key *key)
{
    const struct value *metadata = stored_style(writer, key->name);
    if (!metadata && writer->target == WOW_PROJECT) {
        metadata = map_get(stored_style(writer, WOW_MACHINE), key->name);
    }
    return metadata;
}

static bool write_metadata(struct wow_writer *writer, const struct record *record,
                           const struct wow_key *key)
{
    struct value example = wow_default_metadata(key);
    const struct value *kept = stored_metadata(writer, key);
    /* The game looks inside the engine's version, and only shows the others. */
    const bool ok = write_as_type_of(writer, record, key, kept ? kept : &example,
                                     example.type == VALUE_MAP ? &example : NULL);
    value_clear(&example);
    return ok;
}

static bool write_value(struct wow_writer *writer, const struct record *record,
                        struct wow_entry entry)
{
    const struct wow_key *key = entry.key;
    const enum variant_type cell_form =
        writer->target == WOW_EXPORT_INT32 ? VARIANT_PACKED_INT32 : VARIANT_PACKED_BYTES;
    switch (key->role) {
    case WOW_FIELD:
        return write_as_type_of(writer, record, key,
                                schema_value(record->schema, record->fields, key->subject),
                                schema_value(record->schema, NULL, key->subject));
    case WOW_POSITION:
        return write_point(writer, record->position, entry.marked);
    case WOW_SIZE:
        return write_point(writer, record->size, entry.marked);
    case WOW_LIST:
        return write_list(writer, key, entry.marked);
    case WOW_LAYER:
        return wow_write_cells(&writer->variants, cell_form, writer->level,
                               wow_tile_layer(writer->level, key->subject),
                               writer->output->options);
    case WOW_METADATA:
    case WOW_MACHINE_DETAIL:
        return write_metadata(writer, record, key);
    default:
        return write_music_part(writer, key);
    }
}

/* A key that the file lacked is added only once its value is not the default. */
static bool should_write_entry(const struct wow_writer *writer, const struct record *record,
                               struct wow_entry entry)
{
    const struct wow_key *key = entry.key;
    const bool is_export = writer->target != WOW_PROJECT;
    const bool expected = !entry.absent || (key->presence == WOW_REQUIRED && is_export);
    const struct layer *layer;
    switch (key->role) {
    case WOW_FIELD:
        return schema_value(expected ? record->schema : &(struct schema){0}, record->fields,
                            key->subject) != NULL;
    case WOW_POSITION:
    case WOW_SIZE:
        return expected || key->presence == WOW_REQUIRED || record->position.x != 0 ||
               record->position.y != 0;
    case WOW_LIST:
        return expected || first_of_kind(writer, key->subject);
    case WOW_LAYER:
        layer = wow_tile_layer(writer->level, key->subject);
        return is_export && (expected || (layer && layer->grid.count > 0));
    case WOW_METADATA:
    case WOW_MACHINE_DETAIL:
        return (expected && key->presence != WOW_OPTIONAL) || stored_metadata(writer, key);
    default:
        return expected || writer->music;
    }
}

/* Counts the entry that was just written, or removes it if the game would refuse the file. */
static void finish_entry(struct wow_writer *writer, struct record *record, const char *name,
                         size_t key_at, size_t value_at)
{
    struct buffer *out = writer->variants.out;
    struct variant_head *head = &record->head;
    if (writer->variants.met_object && writer->target != WOW_PROJECT) {
        report_add(
            writer->output->report, NOTE_LOSS,
            "'%s' of the %s: it holds an Object, and the game cannot open an export that does",
            name, record->owner);
        writer->variants.met_object = false;
        buffer_truncate(out, key_at);
        return;
    }
    /* A Variant starts with its type. */
    if (value_as_int(&head->first_type, VARIANT_NIL) != out->bytes[key_at]) {
        head->first_type = (struct value){0};
    }
    if (value_as_int(&head->second_type, VARIANT_NIL) != out->bytes[value_at]) {
        head->second_type = (struct value){0};
    }
    head->count++;
}

static bool write_known_entry(struct wow_writer *writer, struct record *record,
                              struct wow_entry entry)
{
    const struct buffer *out = writer->variants.out;
    const size_t key_at = out->size;
    const enum variant_type key_type = entry.string_name ? VARIANT_STRING_NAME : VARIANT_STRING;
    if (!variant_write_text(&writer->variants, key_type, entry.key->name)) {
        return false;
    }
    const size_t value_at = out->size;
    if (!write_value(writer, record, entry)) {
        return false;
    }
    finish_entry(writer, record, entry.key->name, key_at, value_at);
    return true;
}

static bool write_unknown(struct wow_writer *writer, struct record *record,
                          const struct member *member)
{
    const struct buffer *out = writer->variants.out;
    const size_t key_at = out->size;
    struct value key;
    bool ok = wow_key_from_name(member->key, &key, writer->error);
    if (ok && key.type == VALUE_TEXT && wow_key_named(record->keys, key.bytes, key.count)) {
        report_add(writer->output->report, NOTE_LOSS,
                   "'%s' of the %s: the game uses that name for something else", key.bytes,
                   record->owner);
    } else {
        ok = ok && variant_write(&writer->variants, record->depth, &key);
        const size_t value_at = out->size;
        ok = ok && variant_write(&writer->variants, record->depth, &member->value);
        if (ok) {
            finish_entry(writer, record, member->key, key_at, value_at);
        }
    }
    value_clear(&key);
    return ok || error_within(writer->error, "%.80s", member->key);
}

/* Returns the record's next unknown member, or NULL when all have been written. */
static const struct member *next_unknown(struct record *record)
{
    while (value_is(record->unknown, VALUE_MAP) && record->next_unknown < record->unknown->count) {
        const struct member *member = &record->unknown->members[record->next_unknown++];
        if (record->unknown != record->fields ||
            !wow_key_for(record->keys, WOW_FIELD, member->key)) {
            return member;
        }
    }
    return NULL;
}

static struct value stored_type(const struct record *record, const char *name)
{
    const int64_t type = value_as_int(residue_get(record->residue, WOW_STYLE, name), VARIANT_NIL);
    return type > VARIANT_NIL && type < VARIANT_TYPE_COUNT ? value_int(type) : (struct value){0};
}

/* Replaces the untyped head that lies from `start` to `end`. */
static bool write_typed_head(struct wow_writer *writer, const struct variant_head *head,
                             size_t start, size_t end)
{
    struct buffer *out = writer->variants.out;
    if (head->first_type.type == VALUE_NULL && head->second_type.type == VALUE_NULL) {
        buffer_patch_u32(out, end - sizeof head->count, head->count);
        return true;
    }
    struct buffer typed = {0};
    writer->variants.out = &typed;
    const bool ok = variant_write_head(&writer->variants, head);
    writer->variants.out = out;
    buffer_splice(out, start, end - start, typed.bytes, typed.size);
    buffer_clear(&typed);
    return ok;
}

static bool write_record(struct wow_writer *writer, struct record *record)
{
    const size_t start = writer->variants.out->size;
    record->head = (struct variant_head){.type = VARIANT_DICTIONARY};
    bool ok = variant_write_head(&writer->variants, &record->head);
    const size_t end = writer->variants.out->size;
    record->head.first_type = stored_type(record, "key_type");
    record->head.second_type = stored_type(record, "value_type");

    struct wow_walk walk = wow_walk_begin(record->keys, record->residue);
    struct wow_entry entry;
    const struct member *unknown;
    while (ok && wow_walk_next(&walk, &entry)) {
        if (entry.key) {
            ok = !should_write_entry(writer, record, entry) ||
                 write_known_entry(writer, record, entry);
        } else if ((unknown = next_unknown(record))) {
            ok = write_unknown(writer, record, unknown);
        }
    }
    while (ok && (unknown = next_unknown(record))) {
        ok = write_unknown(writer, record, unknown);
    }
    return ok && write_typed_head(writer, &record->head, start, end);
}

static void note_upgrade(const struct wow_writer *writer)
{
    const char *generation =
        value_as_text(residue_get(&writer->level->residue, RESIDUE_AS_READ, WOW_GENERATION), NULL);
    if (writer->target == WOW_EXPORT_INT32) {
        report_add(writer->output->report, NOTE_INFO,
                   "tiles are written as six integers each, which today's game does not open");
    } else if (generation) {
        report_add(writer->output->report, NOTE_INFO,
                   "upgraded from the layout of editor %s to the current one", generation);
    }
}

bool wow_write_level(const struct level *level, enum wow_target target, struct output *output,
                     struct buffer *out, struct error *error)
{
    const struct value *music = map_get(&level->fields, WOW_MUSIC);
    struct wow_writer writer = {
        .variants = {.out = out, .values_left = LIMIT_GODOT_VALUES, .error = error},
        .level = level,
        .target = target,
        .output = output,
        .music = attachment_is(music) && attachment_bytes(music) ? music : NULL,
        .error = error,
    };
    level_objects(level, NULL, &writer.objects);
    struct wow_keys keys;
    wow_level_keys(level->game, &keys);
    const struct object *spawn = first_of_kind(&writer, WOW_SPAWN);
    struct record record = {
        .keys = &keys,
        .owner = "level",
        .depth = WOW_LEVEL_DEPTH,
        .schema = &level->game->schema,
        .fields = &level->fields,
        .residue = &level->residue,
        .position = spawn ? spawn->position : (struct point){0, 0},
        .unknown = map_get(&level->residue, WOW_CONTENT),
    };
    payload_begin(out);
    const bool ok = write_record(&writer, &record) && payload_end(out, error);
    if (ok) {
        wow_report_losses(level, &keys, spawn, output);
        note_upgrade(&writer);
    }
    keys_clear(&writer.objects);
    return ok;
}

bool wow_write_project_layer(const struct level *level, const char *name,
                             const struct output *output, struct buffer *out, struct error *error)
{
    struct variant_writer writer = {.out = out, .values_left = LIMIT_GODOT_VALUES, .error = error};
    payload_begin(out);
    return wow_write_cells(&writer, VARIANT_PACKED_BYTES, level, wow_tile_layer(level, name),
                           output->options) &&
           payload_end(out, error);
}
