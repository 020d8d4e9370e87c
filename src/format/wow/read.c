/* Lists and layers are read item by item, so that no tree of the whole file is ever built. */
#include "format/wow/read.h"

#include <math.h>

#include "base/memory.h"
#include "format/game/game_file.h"
#include "format/wow/cells.h"
#include "format/wow/layout.h"
#include "model/attachment.h"
#include "model/residue.h"

enum { OBJECTS_PER_PROGRESS = 1024 };

struct wow_reader {
    struct variant_reader variants;
    struct level *level;
    const struct input *input;
    bool is_export;
    const char *old_layers; /* how the file stored its layers, if in an older way */
    bool old_lists;
    struct value music; /* a map of the music's keys, filled as they are read */
    struct error *error;
};

/* A Dictionary being read, and where its values go. */
struct record {
    struct wow_layout layout;
    int depth;
    const struct schema *schema;
    struct value *fields;
    struct point position;
    struct point size;
};

static bool read_record(struct wow_reader *state, const struct variant_head *head,
                        struct record *record);

static bool fail_type(const struct wow_reader *state, enum variant_type wanted,
                      enum variant_type found)
{
    return error_set(state->error, "expected %s, not %s", variant_type_name(wanted),
                     variant_type_name(found));
}

static bool is_record(const struct variant_head *head)
{
    return head->type == VARIANT_DICTIONARY ||
           (head->type == VARIANT_OBJECT && head->first_type.count > 0);
}

static bool check_placed(const struct wow_reader *state, const struct wow_layout *layout)
{
    for (size_t i = 0; i < layout->keys->count; i++) {
        const struct wow_key *key = &layout->keys->items[i];
        if (key->role != WOW_FIELD && !wow_layout_has(layout, key)) {
            return error_set(state->error, "it has no %s", key->name);
        }
    }
    return true;
}

static bool read_object(struct wow_reader *state, const struct wow_keys *keys, struct object object)
{
    struct variant_head head;
    struct record record = {
        .layout.keys = keys,
        .depth = WOW_OBJECT_DEPTH,
        .schema = &object.kind->schema,
        .fields = &object.fields,
    };
    state->variants.values_left += WOW_VALUES_PER_OBJECT;
    bool ok = variant_read_head(&state->variants, &head) &&
              (is_record(&head) || fail_type(state, VARIANT_DICTIONARY, head.type)) &&
              read_record(state, &head, &record) && check_placed(state, &record.layout);
    if (ok) {
        state->old_lists |= head.type == VARIANT_OBJECT;
        object.position = record.position;
        object.size = record.size;
        wow_layout_store(&record.layout, &head, &object.residue);
        for (size_t i = 0; i < record.layout.unknown.count; i++) {
            struct member *unknown = &record.layout.unknown.members[i];
            map_add(&object.fields, unknown->key, value_take(&unknown->value));
        }
        ok = level_add_object(state->level, object, NULL, state->error);
    } else {
        object_clear(&object);
    }
    wow_layout_clear(&record.layout);
    variant_head_clear(&head);
    return ok;
}

/* Makes an object that needs no clearing, on the layer where its kind belongs. */
static bool blank_object(struct level *level, const char *kind_name, bool is_zone,
                         struct object *out, struct error *error)
{
    const struct kind *kind = game_adopt_kind(level->game, kind_name, is_zone, error);
    if (!kind) {
        return false;
    }
    const struct layer *layer = level_layer_for(level, kind);
    if (!layer) {
        return error_set(error, "the definition of the game has no layer for a %s", kind_name);
    }
    *out = object_of_kind(kind, layer->id);
    if (is_zone) {
        out->anchor = (struct point){0.5, 0.5};
    }
    return true;
}

static bool read_list(struct wow_reader *state, const struct wow_key *key,
                      const struct variant_head *head)
{
    const struct payload *payload = &state->variants.payload;
    if (head->type != VARIANT_ARRAY) {
        return fail_type(state, VARIANT_ARRAY, head->type);
    }
    if (head->count > LIMIT_OBJECTS - state->level->objects.count) {
        return error_set(state->error, "more than the limit of %zu objects", LIMIT_OBJECTS);
    }
    struct object blank;
    if (!blank_object(state->level, key->subject, key->of_zones, &blank, state->error)) {
        return false;
    }
    state->old_lists |= head->first_type.type == VALUE_TEXT;
    struct wow_keys keys;
    wow_object_keys(blank.kind, key->of_zones, &keys);
    for (size_t i = 0; i < head->count; i++) {
        if (i % OBJECTS_PER_PROGRESS == 0 &&
            !format_progress(state->input->options, payload->at, payload->end, state->error)) {
            return false;
        }
        if (!read_object(state, &keys, blank)) {
            return error_within(state->error, "item %zu", i + 1);
        }
    }
    return true;
}

static bool read_layer(struct wow_reader *state, const char *name, const struct variant_head *head)
{
    const struct layer *layer = level_layer_named(state->level, name);
    if (!layer || layer->type != LAYER_TILES) {
        return error_set(state->error, "the definition of the game has no tile layer %s", name);
    }
    if (layer->grid.count > 0) {
        return error_set(state->error, "the layer %s is stored twice", name);
    }
    if (head->type != VARIANT_PACKED_BYTES) {
        state->old_layers = head->type == VARIANT_ARRAY ? "Objects" : "six integers each";
    }
    return wow_read_cells(&state->variants, head, state->level,
                          level_edit_layer(state->level, layer->id), state->input->options);
}

static bool store_point(const struct wow_reader *state, const struct value *vector,
                        struct point *out)
{
    if (variant_type_of(vector) != VARIANT_VECTOR2) {
        return fail_type(state, VARIANT_VECTOR2, variant_type_of(vector));
    }
    *out = (struct point){vector->items[0].real, vector->items[1].real};
    return (isfinite(out->x) && isfinite(out->y)) ||
           error_set(state->error, "%g,%g is not a pair of finite numbers", out->x, out->y);
}

static void store_field(struct record *record, const char *name, struct value *value)
{
    const struct value *fallback = schema_value(record->schema, NULL, name);
    if (fallback && value_identical(fallback, value)) {
        map_remove(record->fields, name);
    } else {
        map_set(record->fields, name, value_take(value));
    }
}

static bool store_music_part(struct wow_reader *state, const struct wow_key *key,
                             struct value *value)
{
    const enum variant_type wanted =
        key->role == WOW_MUSIC_DATA ? VARIANT_PACKED_BYTES : VARIANT_STRING;
    if (variant_type_of(value) != wanted) {
        return fail_type(state, wanted, variant_type_of(value));
    }
    map_set(&state->music, key->name, value_take(value));
    return true;
}

static void store_metadata(struct wow_reader *state, const struct wow_key *key, struct value *value)
{
    struct value *residue = &state->level->residue;
    struct value example = wow_default_metadata(key);
    if (key->role == WOW_MACHINE_DETAIL && !state->is_export) {
        struct value *details = map_find(map_find(residue, WOW_STYLE), WOW_MACHINE);
        if (!details) {
            details = residue_set(residue, WOW_STYLE, WOW_MACHINE, value_map());
        }
        map_set(details, key->name, value_take(value));
    } else if (example.type == VALUE_NULL || !value_identical(&example, value)) {
        residue_set(residue, WOW_STYLE, key->name, value_take(value));
    } else {
        map_remove(map_find(residue, WOW_STYLE), key->name);
    }
    value_clear(&example);
}

/* Stores a key's value where the key's role says that it belongs. This may take `value`. */
static bool store_value(struct wow_reader *state, struct record *record, const struct wow_key *key,
                        struct value *value)
{
    switch (key->role) {
    case WOW_FIELD:
        store_field(record, key->subject, value);
        return true;
    case WOW_POSITION:
        return store_point(state, value, &record->position);
    case WOW_SIZE:
        return store_point(state, value, &record->size);
    case WOW_METADATA:
    case WOW_MACHINE_DETAIL:
        store_metadata(state, key, value);
        return true;
    default:
        return store_music_part(state, key, value);
    }
}

static bool read_known(struct wow_reader *state, struct record *record, struct wow_entry entry)
{
    const struct wow_key *key = entry.key;
    struct variant_head head;
    struct value value = {0};
    bool ok = variant_read_head(&state->variants, &head);
    if (ok && key->role == WOW_LIST) {
        entry.marked = value_as_int(&head.first_type, VARIANT_NIL) == VARIANT_DICTIONARY;
        ok = wow_layout_has(&record->layout, key) ? error_set(state->error, "it is stored twice")
                                                  : read_list(state, key, &head);
    } else if (ok && key->role == WOW_LAYER) {
        ok = read_layer(state, key->subject, &head);
    } else if (ok) {
        entry.marked = head.wide && (key->role == WOW_POSITION || key->role == WOW_SIZE);
        ok = variant_read_body(&state->variants, &head, record->depth, &value) &&
             store_value(state, record, key, &value);
    }
    wow_layout_add(&record->layout, entry);
    value_clear(&value);
    variant_head_clear(&head);
    return ok;
}

/* Old files store Godot Resources, whose own keys, such as the script, are no level data. */
static bool is_resource_bookkeeping(const char *name, const struct value *value)
{
    return text_equal(name, "script") ||
           (text_equal(name, "resource_name") && text_equal(value_as_text(value, NULL), "")) ||
           (text_equal(name, "resource_local_to_scene") && !value_as_bool(value, true));
}

static bool read_unknown(struct wow_reader *state, const struct variant_head *head,
                         struct record *record, const struct value *key)
{
    struct value value;
    const bool ok = variant_read(&state->variants, record->depth, &value);
    if (ok && !(head->type == VARIANT_OBJECT && is_resource_bookkeeping(key->bytes, &value))) {
        wow_layout_add_unknown(&record->layout, key, value_take(&value));
    }
    value_clear(&value);
    return ok;
}

static bool read_record(struct wow_reader *state, const struct variant_head *head,
                        struct record *record)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < head->count; i++) {
        struct value key;
        ok = variant_read_key(&state->variants, head, record->depth, &key);
        /* To the engine, a String and a StringName that are spelt alike are one key. */
        const struct wow_entry entry = {
            .key = key.type == VALUE_TEXT ? wow_key_named(record->layout.keys, key.bytes, key.count)
                                          : NULL,
            .string_name = key.tag != NULL,
        };
        if (ok) {
            ok = (entry.key ? read_known(state, record, entry)
                            : read_unknown(state, head, record, &key)) ||
                 error_within(state->error, "%.80s", value_as_text(&key, "an unknown key"));
        }
        value_clear(&key);
    }
    return ok;
}

static const struct value *music_part(const struct wow_reader *state, const struct wow_keys *keys,
                                      enum wow_role role)
{
    return map_get(&state->music, wow_key_for(keys, role, WOW_MUSIC)->name);
}

static void store_music(struct wow_reader *state, const struct wow_keys *keys)
{
    const struct value *data = music_part(state, keys, WOW_MUSIC_DATA);
    if (data && data->count > 0) {
        const char *name = value_as_text(music_part(state, keys, WOW_MUSIC_NAME), "");
        const char *extension = value_as_text(music_part(state, keys, WOW_MUSIC_EXTENSION), "");
        map_set(&state->level->fields, WOW_MUSIC,
                attachment_new(name, extension, data->bytes, data->count));
        return;
    }
    /* The file may still describe music whose data is gone. */
    for (size_t i = 0; i < state->music.count; i++) {
        struct member *label = &state->music.members[i];
        if (label->value.count > 0) {
            residue_set(&state->level->residue, WOW_STYLE, label->key, value_take(&label->value));
        }
    }
}

static void move_spawn(struct level *level, struct point position)
{
    const struct key key = arena_key_at(&level->objects, 0);
    struct object spawn;
    level_remove_object(level, key, &spawn);
    spawn.position = position;
    level_restore_object(level, key, spawn);
}

static bool read_level(struct wow_reader *state, const struct variant_head *head)
{
    struct level *level = state->level;
    struct wow_keys keys;
    wow_level_keys(level->game, &keys);
    struct record record = {
        .layout.keys = &keys,
        .depth = WOW_LEVEL_DEPTH,
        .schema = &level->game->schema,
        .fields = &level->fields,
    };
    const bool ok = head->type == VARIANT_DICTIONARY
                        ? read_record(state, head, &record)
                        : error_set(state->error, "not a level: it holds %s, not a Dictionary",
                                    variant_type_name(head->type));
    if (ok) {
        /* A project has its layers too, though in other files. */
        for (size_t i = 0; !state->is_export && i < keys.count; i++) {
            if (keys.items[i].role == WOW_LAYER) {
                wow_layout_add(&record.layout, (struct wow_entry){.key = &keys.items[i]});
            }
        }
        move_spawn(level, record.position);
        store_music(state, &keys);
        wow_layout_store(&record.layout, head, &level->residue);
        if (record.layout.unknown.count > 0) {
            map_set(&level->residue, WOW_CONTENT, value_take(&record.layout.unknown));
        }
    }
    wow_layout_clear(&record.layout);
    return ok;
}

static void note_generation(const struct wow_reader *state)
{
    struct value *residue = &state->level->residue;
    if (state->old_layers || state->old_lists) {
        residue_set(residue, RESIDUE_AS_READ, WOW_GENERATION,
                    value_text(state->old_layers ? "0.3" : "0.4"));
    }
    if (state->is_export && (state->old_layers || state->variants.met_object)) {
        char *why = state->old_layers
                        ? text_format("today's game cannot open this file, whose tiles are %s; "
                                      "saving it upgrades it",
                                      state->old_layers)
                        : text_copy("today's game cannot open this file, which holds Objects; "
                                    "saving it upgrades it");
        residue_set(residue, RESIDUE_AS_READ, "old-generation", value_text(why));
        free(why);
    }
}

/* Reads the level's Dictionary or, if `layer` is given, that layer alone. */
static bool read_file(struct wow_reader state, struct reader file, const char *layer)
{
    struct payload *payload = &state.variants.payload;
    struct variant_head head = {0};
    size_t untaken = 0;
    state.variants.values_left = LIMIT_GODOT_VALUES;
    state.variants.error = state.error;
    const bool ok = payload_open(payload, file.bytes, file.size, state.is_export, state.error) &&
                    variant_read_head(&state.variants, &head) &&
                    (layer ? read_layer(&state, layer, &head) : read_level(&state, &head)) &&
                    payload_finish(payload, &untaken, state.error);
    if (ok && untaken > 0) {
        report_add(state.input->report, NOTE_WARNING,
                   "%zu stray byte%s after the %s; the game ignores them, and a save drops them",
                   untaken, text_plural(untaken), layer ? "tiles" : "level");
    }
    note_generation(&state);
    variant_head_clear(&head);
    value_clear(&state.music);
    payload_close(payload);
    return ok;
}

struct level *wow_new_level(const struct input *input, struct error *error)
{
    struct game *game = game_load("wow", NULL, input->report, error);
    if (!game) {
        return NULL;
    }
    struct level *level = level_new(game);
    bool ok = true;
    for (size_t i = 0; ok && i < game->layer_count; i++) {
        ok = level_add_layer_like(level, game->layers[i], error) != NULL;
    }
    struct object spawn;
    if (ok && blank_object(level, WOW_SPAWN, false, &spawn, error) &&
        level_add_object(level, spawn, NULL, error)) {
        return level;
    }
    level_free(level);
    return NULL;
}

bool wow_read_export(struct level *level, struct reader file, const struct input *input,
                     struct error *error)
{
    const struct wow_reader state = {
        .level = level, .input = input, .is_export = true, .error = error};
    return read_file(state, file, NULL);
}

bool wow_read_project_data(struct level *level, struct reader file, const struct input *input,
                           struct error *error)
{
    return read_file((struct wow_reader){.level = level, .input = input, .error = error}, file,
                     NULL);
}

bool wow_read_project_layer(struct level *level, const char *name, struct reader file,
                            const struct input *input, struct error *error)
{
    return read_file((struct wow_reader){.level = level, .input = input, .error = error}, file,
                     name);
}
