/* The reading half of journal/effects.h. Even a record with a good checksum is untrusted input. */
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "format/game/game_file.h"
#include "format/stored.h"
#include "journal/effects.h"
#include "journal/marked_cells.h"
#include "journal/wire.h"
#include "model/tile_stack.h"

/* These bounds are low enough that later increments cannot overflow. */
#define HIGHEST_ORDER ((uint64_t)INT64_MAX)
#define HIGHEST_LAYER_ID ((uint32_t)INT32_MAX)

/*
 * Each format leaves only a few notes on a game. The bound keeps merging them from being quadratic.
 */
enum { MOST_NOTES_ON_GAME = 64 };

void replay_clear(struct replay *replay)
{
    level_free(replay->level);
    free(replay->kinds);
    table_clear(&replay->objects);
    keys_clear(&replay->keys);
    *replay = (struct replay){0};
}

static void read_tile(struct level *level, struct reader *in)
{
    struct tile tile = {.source = wire_int(in, INT32_MIN, INT32_MAX)};
    const struct cell place = wire_cell(in);
    tile.x = place.x;
    tile.y = place.y;
    tile.alternative = wire_int(in, INT32_MIN, INT32_MAX);
    tile.flips = (uint32_t)wire_count(in, FLIP_H | FLIP_V | FLIP_TRANSPOSE);
    const size_t next = level->tiles.count + 1;
    wire_require(in, level_tile_id(level, tile) == next);
    char *name = wire_text(in);
    if (name) {
        game_add_tile(level->game, tile, name, NULL);
    }
    free(name);
}

static void read_stack(struct level *level, struct reader *in)
{
    char *key = wire_name(in);
    level_restore_stack(level, key, wire_value(in));
    free(key);
}

/* What was recorded of a kind counts only if the game does not define it. */
static void read_kind(struct replay *replay, struct reader *in)
{
    struct game *game = replay->level->game;
    const size_t known = game->kind_count;
    struct error ignored;
    char *name = wire_name(in);
    const struct kind *kind = game_adopt_kind(game, name, wire_count(in, 1), &ignored);
    free(name);
    wire_require(in, kind && replay->kind_count < LIMIT_KINDS);
    *ARRAY_PUSH(replay->kinds, replay->kind_count) = kind;

    struct kind unused = {0};
    struct kind *described = game->kind_count > known ? game->kinds[known] : &unused;
    described->defined = wire_count(in, 1) && game_is_placeholder(game);
    described->layer = wire_text(in);
    described->size = wire_point(in);
    described->anchor = wire_point(in);
    described->inset = wire_point(in);
    replay->has_marked_cells |= game_is_placeholder(game) && marked_cells_upgrade_kind(described);
    described->residue = wire_residue(in);
    free(unused.layer);
    value_clear(&unused.residue);
}

/*
 * Reads a layer's id and returns the layer. If there is none, it marks the input as bad and returns
 * NULL.
 */
static struct layer *read_layer_id(struct level *level, struct reader *in)
{
    struct layer *layer = level_edit_layer(level, (uint32_t)wire_count(in, HIGHEST_LAYER_ID));
    return wire_require(in, layer != NULL) ? layer : NULL;
}

static bool read_runs(const struct level *level, struct reader *in, tile_id *ids, size_t count)
{
    for (size_t done = 0; done < count && !in->overrun;) {
        const size_t end = done + (size_t)wire_count(in, count - done);
        const tile_id id = (tile_id)wire_count(in, level->tiles.count);
        while (done < end) {
            ids[done++] = id;
        }
    }
    return !in->overrun;
}

static void read_cells(struct level *level, struct reader *in)
{
    struct layer *layer = read_layer_id(level, in);
    struct cell start = wire_cell(in);
    const int32_t width = wire_int(in, 1, MOST_CELLS_IN_EFFECT);
    const int32_t height = wire_int(in, 1, MIN(MOST_CELLS_IN_EFFECT / width, CHUNK_SIDE));
    const size_t count = (size_t)width * (size_t)height;
    tile_id ids[MOST_CELLS_IN_EFFECT];
    struct error ignored;
    bool valid = layer && layer->type == LAYER_TILES && read_runs(level, in, ids, count);
    for (size_t done = 0; valid && done < count; done += (size_t)width) {
        valid = level_put_row(level, layer, start, (size_t)width, ids + done, &ignored);
        start.y += valid;
    }
    wire_require(in, valid);
}

/* Removes the object that has the recorded key, and returns where to store its replacement's key.
 */
static struct key *remove_recorded_object(struct replay *replay, struct reader *in)
{
    const uint64_t recorded = wire_count(in, UINT64_MAX);
    if (table_get(&replay->objects, recorded) == 0) {
        keys_add(&replay->keys, (struct key){0});
        table_set(&replay->objects, recorded, (uint32_t)replay->keys.count);
    }
    struct key *key = &replay->keys.items[table_get(&replay->objects, recorded) - 1];
    struct object old;
    if (level_remove_object(replay->level, *key, &old)) {
        object_clear(&old);
    }
    return key;
}

static struct units read_units(struct reader *in)
{
    struct units units;
    units.x = wire_count(in, UNIT_LAST) & UNIT_MASK;
    units.y = wire_count(in, UNIT_LAST) & UNIT_MASK;
    return units;
}

static void read_object(struct replay *replay, struct reader *in)
{
    struct level *level = replay->level;
    struct key *key = remove_recorded_object(replay, in);
    const size_t kind = (size_t)wire_count(in, LIMIT_KINDS);
    const struct layer *layer = read_layer_id(level, in);
    if (!layer || !wire_require(in, layer->type == LAYER_OBJECTS && kind < replay->kind_count)) {
        return;
    }
    struct object object = {.kind = replay->kinds[kind], .layer = layer->id};
    object.order = wire_count(in, HIGHEST_ORDER);
    object.file_id = wire_int64(in);
    object.position = wire_point(in);
    object.size = wire_point(in);
    object.anchor = wire_point(in);
    object.position_units = replay->position_units;
    object.size_units = replay->size_units;
    replay->position_units = replay->size_units = (struct units){UNIT_AUTO, UNIT_AUTO};
    if (replay->has_marked_cells) {
        marked_cells_upgrade_object(&object, layer);
    }
    object.fields = wire_map(in);
    object.residue = wire_residue(in);
    if (!wire_require(in, object.order > 0)) {
        object_clear(&object);
        return;
    }
    stored_unpack_object(level, &object);
    *key = arena_issue(&level->objects);
    level->last_order = MAX(level->last_order, object.order);
    level_restore_object(level, *key, object);
}

static void read_field(struct level *level, bool present, struct reader *in)
{
    char *name = wire_name(in);
    map_remove(&level->fields, name);
    if (present) {
        const size_t position = (size_t)wire_count(in, level->fields.count);
        map_insert(&level->fields, position, name, wire_value(in));
        stored_unpack_level_fields(level);
    }
    free(name);
}

static void read_offset(struct level *level, struct reader *in)
{
    struct layer *layer = read_layer_id(level, in);
    if (layer) {
        layer->offset = wire_point(in);
    }
}

static void read_hidden(struct level *level, struct reader *in)
{
    struct layer *layer = read_layer_id(level, in);
    if (layer) {
        layer->hidden = wire_count(in, 1);
    }
}

bool replay_edit(struct replay *replay, struct reader *in)
{
    struct level *level = replay->level;
    while (!in->overrun && reader_left(in) > 0) {
        const uint64_t effect = wire_count(in, UINT64_MAX);
        switch (effect) {
        case EFFECT_TILE:
            read_tile(level, in);
            break;
        case EFFECT_STACK:
            read_stack(level, in);
            break;
        case EFFECT_KIND:
            read_kind(replay, in);
            break;
        case EFFECT_CELLS:
            read_cells(level, in);
            break;
        case EFFECT_UNITS:
            replay->position_units = read_units(in);
            replay->size_units = read_units(in);
            break;
        case EFFECT_OBJECT:
            read_object(replay, in);
            break;
        case EFFECT_NO_OBJECT:
            remove_recorded_object(replay, in);
            break;
        case EFFECT_FIELD:
        case EFFECT_NO_FIELD:
            read_field(level, effect == EFFECT_FIELD, in);
            break;
        case EFFECT_OFFSET:
            read_offset(level, in);
            break;
        case EFFECT_HIDDEN:
            read_hidden(level, in);
            break;
        case EFFECT_SIZE:
            level->size = wire_point(in);
            break;
        default:
            return false;
        }
    }
    /* Checked last, since an edit may list an addition before the removal that made room for it. */
    return wire_require(in, level->objects.count <= LIMIT_OBJECTS);
}

static void read_tilesets(struct reader *in, struct tilesets *out)
{
    for (uint64_t left = wire_count(in, LIMIT_TILESETS); left > 0 && !in->overrun; left--) {
        const int32_t source = wire_int(in, INT32_MIN, INT32_MAX);
        wire_require(in, !tilesets_find(out, source));
        struct tileset *tileset = tilesets_add(out, source, NULL);
        tileset->name = wire_name(in);
        tileset->image = wire_value(in);
        tileset->tile_width = wire_int(in, 0, INT32_MAX);
        tileset->tile_height = wire_int(in, 0, INT32_MAX);
        tileset->margin = wire_cell(in);
        tileset->spacing = wire_cell(in);
        tileset->columns = wire_int(in, 0, INT32_MAX);
        tileset->rows = wire_int(in, 0, INT32_MAX);
        tileset->residue = wire_residue(in);
    }
}

/* Tilesets that the game had then and lacks now. Another game's become the level's own. */
static void keep_lost_tilesets(struct level *level, struct reader *in)
{
    struct tilesets *home = level->game->path ? &level->game->tilesets : &level->tilesets;
    struct tilesets recorded = {0};
    read_tilesets(in, &recorded);
    for (size_t i = 0; i < recorded.count; i++) {
        if (!level_tileset(level, recorded.items[i].source)) {
            tilesets_add_copy(home, &recorded.items[i]);
        }
    }
    tilesets_clear(&recorded);
}

static void read_layer(struct level *level, struct reader *in)
{
    struct layer *layer = memory_new(1, sizeof *layer);
    *layer = layer_blank(LAYER_OPAQUE, 1, 1);
    layer->id = (uint32_t)wire_count(in, level->last_layer_id);
    wire_require(in, layer->id > 0 && !level_layer(level, layer->id));
    layer->name = wire_name(in);
    layer->type = wire_count(in, 1) ? LAYER_TILES : LAYER_OPAQUE;
    if (wire_count(in, 1)) {
        layer->type = LAYER_OBJECTS;
    }
    layer->cell_width = wire_int(in, 1, LIMIT_CELL_PIXELS);
    layer->cell_height = wire_int(in, 1, LIMIT_CELL_PIXELS);
    layer->source = wire_int(in, INT32_MIN, INT32_MAX);
    layer->backdrop = wire_count(in, 1);
    layer->hidden = wire_count(in, 1);
    layer->residue = wire_residue(in);
    level_insert_layer(level, level->layer_count, layer);
}

/*
 * A definition that has gone must not take the edits with it. A level may go on naming a missing
 * file, which can be put back, but one that named a missing game could not be opened.
 */
static struct game *load_game(const char *name, const char *path, struct report *report)
{
    struct error error;
    struct game *game = game_load(path ? path : name, "/", report, &error);
    if (game) {
        return game;
    }
    report_add(report, NOTE_WARNING, "recovered without the game %s: %s", path ? path : name,
               error.message);
    game = path ? NULL : game_load("plain", NULL, NULL, &error);
    if (!game) {
        return game_new_placeholder(name, path);
    }
    tilesets_clear(&game->tilesets);
    return game;
}

static struct game *read_game(struct reader *in, struct report *report)
{
    char *name = wire_name(in);
    char *path = wire_text(in);
    const bool was_placeholder = wire_count(in, 1);
    struct game *game =
        was_placeholder ? game_new_placeholder(name, path) : load_game(name, path, report);
    game->cell_width = wire_int(in, 1, LIMIT_CELL_PIXELS);
    game->cell_height = wire_int(in, 1, LIMIT_CELL_PIXELS);

    /* Readers leave notes here, which loading the definition does not bring back. */
    struct value residue = wire_residue(in);
    for (size_t i = 0; i < MIN(residue.count, MOST_NOTES_ON_GAME); i++) {
        struct member *part = &residue.members[i];
        if (!map_get(&game->residue, part->key)) {
            map_add(&game->residue, part->key, value_take(&part->value));
        }
    }
    value_clear(&residue);
    free(path);
    free(name);
    return game;
}

bool replay_checkpoint(struct replay *replay, struct reader *in, struct report *report)
{
    struct level *level = level_new(read_game(in, report));
    replay->level = level;
    read_tilesets(in, &level->tilesets);
    keep_lost_tilesets(level, in);
    level->fields = wire_map(in);
    level->residue = wire_residue(in);

    size_t source_size;
    const char *source = wire_bytes(in, &source_size);
    if (source_size > 0) {
        buffer_add(&level->source, source, source_size);
    }
    level->last_order = wire_count(in, HIGHEST_ORDER);
    level->last_layer_id = (uint32_t)wire_count(in, HIGHEST_LAYER_ID);
    for (uint64_t left = wire_count(in, LIMIT_LAYERS); left > 0 && !in->overrun; left--) {
        read_layer(level, in);
    }
    stored_unpack_structure(level);
    return replay_edit(replay, in);
}
