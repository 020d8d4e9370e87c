#include "format/wow/keys.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const struct wow_key level_keys[] = {
    {"project_name", WOW_FIELD, "name", WOW_STANDARD, false},
    {"project_version", WOW_METADATA, NULL, WOW_STANDARD, false},
    {"godot_version", WOW_METADATA, NULL, WOW_STANDARD, false},
    {"time_when_saved", WOW_METADATA, NULL, WOW_OPTIONAL, false},
    {"last_device_processor", WOW_MACHINE_DETAIL, NULL, WOW_OPTIONAL, false},
    {"last_screen_count", WOW_MACHINE_DETAIL, NULL, WOW_OPTIONAL, false},
    {"language", WOW_MACHINE_DETAIL, NULL, WOW_OPTIONAL, false},
    {"player_spawn", WOW_POSITION, NULL, WOW_STANDARD, false},
    {"carrot_locations", WOW_LIST, "carrot", WOW_STANDARD, false},
    {"coin_locations", WOW_LIST, "coin", WOW_STANDARD, false},
    {"enemy_locations", WOW_LIST, "enemy", WOW_STANDARD, false},
    {"winzone_location", WOW_LIST, "win", WOW_STANDARD, true},
    {"deathzone_locations", WOW_LIST, "death", WOW_STANDARD, true},
    {"carrot_remover_locations", WOW_LIST, "carrot-remover", WOW_STANDARD, true},
    {"cave_locations", WOW_LIST, "cave", WOW_STANDARD, true},
    {"wind_locations", WOW_LIST, "wind", WOW_STANDARD, true},
    {"camerazoom_locations", WOW_LIST, "zoom", WOW_STANDARD, true},
    {"custom_environment", WOW_FIELD, "environment", WOW_REQUIRED, false},
    {"custom_environment_call_change_zone", WOW_LIST, "environment", WOW_STANDARD, true},
    {"camera_zoom", WOW_FIELD, "camera_zoom", WOW_STANDARD, false},
    {"player_dashes", WOW_FIELD, "player_dashes", WOW_STANDARD, false},
    {"ice_physics", WOW_FIELD, "ice_physics", WOW_STANDARD, false},
    {"force_light", WOW_FIELD, "force_light", WOW_STANDARD, false},
    {"is_cave_default", WOW_FIELD, "is_cave_default", WOW_STANDARD, false},
    {"custom_music_data", WOW_MUSIC_DATA, WOW_MUSIC, WOW_STANDARD, false},
    {"custom_music_extension", WOW_MUSIC_EXTENSION, WOW_MUSIC, WOW_STANDARD, false},
    {"custom_music_name", WOW_MUSIC_NAME, WOW_MUSIC, WOW_STANDARD, false},
    {"tilemap_array_main_packed", WOW_LAYER, WOW_MAIN, WOW_STANDARD, false},
    {"tilemap_array_bg_packed", WOW_LAYER, WOW_BACKGROUND, WOW_STANDARD, false},
};

static const char required_object_fields[] = "wind_type zoom_amount environment_type";

const struct wow_key *wow_key_named(const struct wow_keys *keys, const char *name, size_t length)
{
    for (size_t i = 0; i < keys->count; i++) {
        const char *known = keys->items[i].name;
        if (strlen(known) == length && memcmp(known, name, length) == 0) {
            return &keys->items[i];
        }
    }
    return NULL;
}

const struct wow_key *wow_key_for(const struct wow_keys *keys, enum wow_role role,
                                  const char *subject)
{
    for (size_t i = 0; i < keys->count; i++) {
        if (keys->items[i].role == role && text_equal(keys->items[i].subject, subject)) {
            return &keys->items[i];
        }
    }
    return NULL;
}

static void add_fields(struct wow_keys *keys, const struct schema *schema, const char *required)
{
    for (size_t i = 0; i < schema->count && keys->count < WOW_MOST_KEYS; i++) {
        const char *name = schema->fields[i].name;
        if (schema->fields[i].type != FIELD_ATTACHMENT && !wow_key_for(keys, WOW_FIELD, name) &&
            !wow_key_named(keys, name, strlen(name))) {
            const enum wow_presence presence =
                text_lists(required, name) ? WOW_REQUIRED : WOW_STANDARD;
            keys->items[keys->count++] = (struct wow_key){name, WOW_FIELD, name, presence, false};
        }
    }
}

void wow_level_keys(const struct game *game, struct wow_keys *keys)
{
    memcpy(keys->items, level_keys, sizeof level_keys);
    keys->count = COUNT_OF(level_keys);
    add_fields(keys, &game->schema, "");
}

void wow_object_keys(const struct kind *kind, bool is_zone, struct wow_keys *keys)
{
    keys->items[0] = (struct wow_key){"location", WOW_POSITION, NULL, WOW_REQUIRED, false};
    keys->items[1] = (struct wow_key){"shape_size", WOW_SIZE, NULL, WOW_REQUIRED, false};
    keys->count = is_zone ? 2 : 1;
    add_fields(keys, &kind->schema, required_object_fields);
}

struct value wow_default_metadata(const struct wow_key *key)
{
    struct value metadata = {0};
    if (text_equal(key->name, "project_version")) {
        metadata = value_text("wowed");
    } else if (text_equal(key->name, "godot_version")) {
        map_add(&metadata, "major", value_int(4));
        map_add(&metadata, "minor", value_int(6));
        map_add(&metadata, "string", value_text("4.6"));
    }
    return metadata;
}
