#include "format/wow/write.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "format/wow/cells.h"
#include "format/wow/layout.h"
#include "format/wow/losses.h"
#include "model/attachment.h"
#include "model/residue.h"

enum { OBJECTS_A_STEP = 1024 };

struct writing {
    struct variant_writer variants;
    const struct level *level;
    enum wow_target target;
    struct output *output;
    struct keys objects;       /* all of them, in file order */
    const struct value *music; /* NULL unless its bytes are at hand */
    struct error *error;
};

/* A Dictionary being written, and where its values come from. */
struct record {
    const struct wow_keys *keys;
    const char *owner; /* for messages */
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

static bool write_record(struct writing *writing, struct record *record);

static const struct value *style(const struct writing *writing, const char *name)
{
    return residue_get(&writing->level->residue, WOW_STYLE, name);
}

/* The first in file order from `*position` on, which is stepped past it; NULL at the end. */
static const struct object *next_of_kind(const struct writing *writing, const char *kind_name,
                                         size_t *position)
{
    const struct kind *kind = game_kind(writing->level->game, kind_name);
    while (kind && text_equal(kind->name, kind_name) && *position < writing->objects.count) {
        const struct object *object =
            level_object(writing->level, writing->objects.items[(*position)++]);
        if (object->kind == kind) {
            return object;
        }
    }
    return NULL;
}

static const struct object *first_of_kind(const struct writing *writing, const char *kind_name)
{
    size_t position = 0;
    return next_of_kind(writing, kind_name, &position);
}

/* Exactly the position, when that is the centre already. */
static struct point centre_of(const struct object *object)
{
    struct point centre = object->position;
    if (object->anchor.x != 0.5 || object->anchor.y != 0.5) {
        centre.x += (0.5 - object->anchor.x) * object->size.x;
        centre.y += (0.5 - object->anchor.y) * object->size.y;
    }
    return centre;
}

static bool write_object(struct writing *writing, const struct wow_keys *keys, bool is_zone,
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
    writing->variants.values_left += WOW_VALUES_PER_OBJECT;
    return write_record(writing, &record) ||
           error_within(writing->error, "the %s at %gpx,%gpx", object->kind->name,
                        object->position.x, object->position.y);
}

static bool write_list(struct writing *writing, const struct wow_key *key, bool typed)
{
    struct buffer *out = writing->variants.out;
    const struct variant_head head = {
        .type = VARIANT_ARRAY,
        .first_type = typed ? value_int(VARIANT_DICTIONARY) : (struct value){0},
    };
    bool ok = variant_write_head(&writing->variants, &head);
    const size_t count_at = out->size - sizeof head.count;
    struct wow_keys keys;
    uint32_t count = 0;
    size_t position = 0;
    const struct object *object;
    while (ok && (object = next_of_kind(writing, key->subject, &position))) {
        if (count == 0) {
            wow_object_keys(object->kind, key->of_zones, &keys);
        }
        ok = write_object(writing, &keys, key->of_zones, object) &&
             (++count % OBJECTS_A_STEP != 0 ||
              format_progress(writing->output->options, position, writing->objects.count,
                              writing->error));
    }
    buffer_patch_u32(out, count_at, count);
    return ok;
}

static bool write_point(struct writing *writing, struct point point, bool wide)
{
    struct variant_writer *variants = &writing->variants;
    if (!isfinite(point.x) || !isfinite(point.y)) {
        return error_set(writing->error, "its place and size must be finite");
    }
    const struct variant_head head = {.type = VARIANT_VECTOR2, .wide = wide};
    return variant_write_head(variants, &head) && variant_write_real(variants, point.x, wide) &&
           variant_write_real(variants, point.y, wide);
}

/* GDScript turns these into one another as it needs. */
static enum variant_type family_of(enum variant_type type)
{
    if (type == VARIANT_BOOL || type == VARIANT_INT) {
        return VARIANT_FLOAT;
    }
    return type == VARIANT_STRING_NAME ? VARIANT_STRING : type;
}

/* Writes a value that the game will use as one like `usual`, which may be NULL. */
static bool write_like(struct writing *writing, const struct record *record,
                       const struct wow_key *key, const struct value *value,
                       const struct value *usual)
{
    const enum variant_type wanted = usual ? variant_type_of(usual) : VARIANT_NIL;
    const enum variant_type type = variant_type_of(value);
    const bool exact = key->presence == WOW_REQUIRED && wanted == VARIANT_INT;
    if (wanted != VARIANT_NIL && (exact ? type != wanted : family_of(type) != family_of(wanted))) {
        const struct field *field =
            key->role == WOW_FIELD ? schema_find_exact(record->schema, key->subject) : NULL;
        if (field && !field_check(field, value, writing->error)) {
            return error_within(writing->error, "%s", field->name);
        }
        return error_set(writing->error, "%s is %s, where the game needs %s", key->name,
                         variant_type_name(type), variant_type_name(wanted));
    }
    return variant_write(&writing->variants, record->depth, value) ||
           error_within(writing->error, "%s", key->name);
}

static bool write_music_part(struct writing *writing, const struct wow_key *key)
{
    struct variant_writer *variants = &writing->variants;
    const struct value *music = writing->music;
    if (key->role == WOW_MUSIC_DATA) {
        const struct value *data = music ? attachment_bytes(music) : NULL;
        const struct value bare = {
            .type = VALUE_BYTES,
            .count = data ? data->count : 0,
            .bytes = data ? data->bytes : NULL,
        };
        return variant_write(variants, WOW_LEVEL_DEPTH, &bare);
    }
    const char *label = value_as_text(style(writing, key->name), "");
    if (music) {
        label = key->role == WOW_MUSIC_NAME ? attachment_name(music) : attachment_extension(music);
    }
    return variant_write_text(variants, VARIANT_STRING, label) ||
           error_within(writing->error, "%s", key->name);
}

/* NULL if the file that was read had none, or had what a new one has. */
static const struct value *kept_stamp(const struct writing *writing, const struct wow_key *key)
{
    const struct value *stamp = style(writing, key->name);
    if (!stamp && writing->target == WOW_PROJECT) {
        stamp = map_get(style(writing, WOW_MACHINE), key->name);
    }
    return stamp;
}

static bool write_stamp(struct writing *writing, const struct record *record,
                        const struct wow_key *key)
{
    struct value usual = wow_new_stamp(key);
    const struct value *kept = kept_stamp(writing, key);
    /* The game looks inside the engine's version, and only shows the others. */
    const bool ok = write_like(writing, record, key, kept ? kept : &usual,
                               usual.type == VALUE_MAP ? &usual : NULL);
    value_clear(&usual);
    return ok;
}

static bool write_value(struct writing *writing, const struct record *record,
                        struct wow_entry entry)
{
    const struct wow_key *key = entry.key;
    const enum variant_type cell_form =
        writing->target == WOW_EXPORT_INT32 ? VARIANT_PACKED_INT32 : VARIANT_PACKED_BYTES;
    switch (key->role) {
    case WOW_FIELD:
        return write_like(writing, record, key,
                          schema_value(record->schema, record->fields, key->subject),
                          schema_value(record->schema, NULL, key->subject));
    case WOW_POSITION:
        return write_point(writing, record->position, entry.marked);
    case WOW_SIZE:
        return write_point(writing, record->size, entry.marked);
    case WOW_LIST:
        return write_list(writing, key, entry.marked);
    case WOW_LAYER:
        return wow_write_cells(&writing->variants, cell_form, writing->level,
                               wow_tile_layer(writing->level, key->subject),
                               writing->output->options);
    case WOW_STAMP:
    case WOW_DETAIL:
        return write_stamp(writing, record, key);
    default:
        return write_music_part(writing, key);
    }
}

/* A key that was absent stays so until there is something to say with it. */
static bool is_wanted(const struct writing *writing, const struct record *record,
                      struct wow_entry entry)
{
    const struct wow_key *key = entry.key;
    const bool is_export = writing->target != WOW_PROJECT;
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
        return expected || first_of_kind(writing, key->subject);
    case WOW_LAYER:
        layer = wow_tile_layer(writing->level, key->subject);
        return is_export && (expected || (layer && layer->grid.count > 0));
    case WOW_STAMP:
    case WOW_DETAIL:
        return (expected && key->presence != WOW_OPTIONAL) || kept_stamp(writing, key);
    default:
        return expected || writing->music;
    }
}

/* Counts the entry that was just written, or takes it back if it would stop the game. */
static void settle_entry(struct writing *writing, struct record *record, const char *name,
                         size_t key_at, size_t value_at)
{
    struct buffer *out = writing->variants.out;
    struct variant_head *head = &record->head;
    if (writing->variants.met_object && writing->target != WOW_PROJECT) {
        report_add(
            writing->output->report, NOTE_LOSS,
            "'%s' of the %s: it holds an Object, and the game cannot open an export that does",
            name, record->owner);
        writing->variants.met_object = false;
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

static bool write_known(struct writing *writing, struct record *record, struct wow_entry entry)
{
    const struct buffer *out = writing->variants.out;
    const size_t key_at = out->size;
    const enum variant_type key_type = entry.string_name ? VARIANT_STRING_NAME : VARIANT_STRING;
    if (!variant_write_text(&writing->variants, key_type, entry.key->name)) {
        return false;
    }
    const size_t value_at = out->size;
    if (!write_value(writing, record, entry)) {
        return false;
    }
    settle_entry(writing, record, entry.key->name, key_at, value_at);
    return true;
}

static bool write_unknown(struct writing *writing, struct record *record,
                          const struct member *member)
{
    const struct buffer *out = writing->variants.out;
    const size_t key_at = out->size;
    struct value key;
    bool ok = wow_key_from_name(member->key, &key, writing->error);
    if (ok && key.type == VALUE_TEXT && wow_key_named(record->keys, key.bytes, key.count)) {
        report_add(writing->output->report, NOTE_LOSS,
                   "'%s' of the %s: the game uses that name for something else", key.bytes,
                   record->owner);
    } else {
        ok = ok && variant_write(&writing->variants, record->depth, &key);
        const size_t value_at = out->size;
        ok = ok && variant_write(&writing->variants, record->depth, &member->value);
        if (ok) {
            settle_entry(writing, record, member->key, key_at, value_at);
        }
    }
    value_clear(&key);
    return ok || error_within(writing->error, "%.80s", member->key);
}

/* NULL when all have been written. */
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

static struct value kept_type(const struct record *record, const char *name)
{
    const int64_t type = value_as_int(residue_get(record->residue, WOW_STYLE, name), VARIANT_NIL);
    return type > VARIANT_NIL && type < VARIANT_TYPE_COUNT ? value_int(type) : (struct value){0};
}

/* Replaces the untyped head that lies from `start` to `end`. */
static bool correct_head(struct writing *writing, const struct variant_head *head, size_t start,
                         size_t end)
{
    struct buffer *out = writing->variants.out;
    if (head->first_type.type == VALUE_NULL && head->second_type.type == VALUE_NULL) {
        buffer_patch_u32(out, end - sizeof head->count, head->count);
        return true;
    }
    struct buffer typed = {0};
    writing->variants.out = &typed;
    const bool ok = variant_write_head(&writing->variants, head);
    writing->variants.out = out;
    buffer_splice(out, start, end - start, typed.bytes, typed.size);
    buffer_clear(&typed);
    return ok;
}

static bool write_record(struct writing *writing, struct record *record)
{
    const size_t start = writing->variants.out->size;
    record->head = (struct variant_head){.type = VARIANT_DICTIONARY};
    bool ok = variant_write_head(&writing->variants, &record->head);
    const size_t end = writing->variants.out->size;
    record->head.first_type = kept_type(record, "key_type");
    record->head.second_type = kept_type(record, "value_type");

    struct wow_walk walk = wow_walk_begin(record->keys, record->residue);
    struct wow_entry entry;
    const struct member *unknown;
    while (ok && wow_walk_next(&walk, &entry)) {
        if (entry.key) {
            ok = !is_wanted(writing, record, entry) || write_known(writing, record, entry);
        } else if ((unknown = next_unknown(record))) {
            ok = write_unknown(writing, record, unknown);
        }
    }
    while (ok && (unknown = next_unknown(record))) {
        ok = write_unknown(writing, record, unknown);
    }
    return ok && correct_head(writing, &record->head, start, end);
}

static void note_upgrade(const struct writing *writing)
{
    const char *generation =
        value_as_text(residue_get(&writing->level->residue, RESIDUE_AS_READ, WOW_GENERATION), NULL);
    if (writing->target == WOW_EXPORT_INT32) {
        report_add(writing->output->report, NOTE_INFO,
                   "tiles are written as six integers each, which today's game does not open");
    } else if (generation) {
        report_add(writing->output->report, NOTE_INFO,
                   "upgraded from the layout of editor %s to the current one", generation);
    }
}

bool wow_write_level(const struct level *level, enum wow_target target, struct output *output,
                     struct buffer *out, struct error *error)
{
    const struct value *music = map_get(&level->fields, WOW_MUSIC);
    struct writing writing = {
        .variants = {.out = out, .values_left = LIMIT_GODOT_VALUES, .error = error},
        .level = level,
        .target = target,
        .output = output,
        .music = attachment_is(music) && attachment_bytes(music) ? music : NULL,
        .error = error,
    };
    level_objects(level, NULL, &writing.objects);
    struct wow_keys keys;
    wow_level_keys(level->game, &keys);
    const struct object *spawn = first_of_kind(&writing, WOW_SPAWN);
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
    const bool ok = write_record(&writing, &record) && payload_end(out, error);
    if (ok) {
        wow_report_losses(level, &keys, spawn, output);
        note_upgrade(&writing);
    }
    keys_clear(&writing.objects);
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
