/* Keeping a .level's layout: the whole file, its tilesets and its objects. */
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/keeping.h"

void keeping_begin(struct keeping *keep, size_t depth)
{
    buffer_truncate(&keep->was.out.text, 0);
    buffer_truncate(&keep->now->out.text, 0);
    keep->was.out.depth = depth;
    keep->now->out.depth = depth;
}

void keeping_insert(struct keeping *keep, uint32_t before)
{
    const struct buffer *text = &keep->now->out.text;
    data_patch_insert(keep->patch, before, buffer_text(text), text->size);
}

bool keeping_writers_agree(const struct keeping *keep)
{
    return text_equal(buffer_text(&keep->was.out.text), buffer_text(&keep->now->out.text));
}

uint32_t keeping_end_of_heading(const struct keeping *keep)
{
    const struct data_entry *level = keep->source.node;
    uint32_t line = level->line;
    for (const struct data_entry *child = data_first(level);
         child && !data_is_node(child, "Layer") && !reading_is_object(child);
         child = data_next(level, child)) {
        line = child->end_line;
    }
    return line + 1;
}

static bool keep_heading(struct keeping *keep)
{
    const struct level *level = keep->now->level;
    const struct data_entry *node = keep->source.node;
    const bool implied = keep->source.implies_layers;
    keeping_begin(keep, IN_LEVEL);
    writing_level_keys(&keep->was, implied, NULL);
    writing_level_keys(keep->now, implied && level_implies_layers(level), &keep->was.level->fields);
    writing_level_residue(&keep->was);
    writing_level_residue(keep->now);
    const bool same_game =
        game_reference_holds(data_find(node, "Game"), keep->now->folder, level->game);
    return keeping_entries(
        keep, node, (struct node_keys){LEVEL_KEYS, &level->game->schema, same_game ? "" : "Game"});
}

static bool keep_tilesets(struct keeping *keep)
{
    const struct data_entry *level = keep->source.node;
    const struct tilesets *was = &keep->was.level->tilesets;
    const struct tilesets *now = &keep->now->level->tilesets;
    uint32_t next_line = keeping_end_of_heading(keep);
    size_t i = 0;
    for (const struct data_entry *node = data_first(level); node; node = data_next(level, node)) {
        if (!data_is_node(node, "Tileset")) {
            continue;
        }
        if (i == now->count) {
            data_patch_remove(keep->patch, node, false);
            continue;
        }
        keeping_begin(keep, IN_CHILD);
        writing_tileset_keys(&keep->was, &was->items[i]);
        writing_tileset_keys(keep->now, &now->items[i++]);
        if (!keeping_entries(keep, node, (struct node_keys){.stale = ""})) {
            return false;
        }
        next_line = node->end_line + 1;
    }
    keeping_begin(keep, IN_LEVEL);
    for (; i < now->count; i++) {
        writing_tileset(keep->now, &now->items[i]);
    }
    keeping_insert(keep, next_line);
    return true;
}

/* Pixels and cells, or a layer by name and by default, can be written alike and yet part ways. */
static const char *stale_keys(const struct keeping *keep, const struct object *was,
                              const struct object *now)
{
    const struct layer *from = level_layer(keep->was.level, was->layer);
    const struct layer *to = level_layer(keep->now->level, now->layer);
    const bool same_place =
        place_identical(was->position, now->position) && place_identical(was->size, now->size) &&
        place_identical(was->anchor, now->anchor) && place_identical(from->offset, to->offset) &&
        from->cell_width == to->cell_width && from->cell_height == to->cell_height;
    const bool same_layer =
        text_equal(from->name, to->name) &&
        object_layer_number(keep->was.level, from) == object_layer_number(keep->now->level, to);
    if (!same_layer) {
        return same_place ? LAYER_CHOICE_KEYS : LAYER_CHOICE_KEYS " " PLACE_KEYS;
    }
    return same_place ? "" : PLACE_KEYS;
}

static void write_both(struct keeping *keep, const struct object *was, const struct object *now)
{
    keeping_begin(keep, IN_CHILD);
    writing_object_keys(&keep->was, was, false, NULL);
    writing_object_keys(keep->now, now, false, &was->fields);
}

static void insert_object(struct keeping *keep, const struct object *object, uint32_t before)
{
    keeping_begin(keep, IN_LEVEL);
    writing_object(keep->now, object);
    keeping_insert(keep, before);
}

/* `now` is NULL if the object is gone. */
static bool keep_object(struct keeping *keep, const struct data_entry *node,
                        const struct object *was, const struct object *now)
{
    if (!now || now->kind != was->kind) {
        data_patch_remove(keep->patch, node, now != NULL);
        if (now) {
            insert_object(keep, now, node->line);
        }
        return true;
    }
    const struct kind kind = kind_as_defined(keep->now->level->game, now->kind);
    write_both(keep, was, now);
    return keeping_entries(
        keep, node, (struct node_keys){OBJECT_KEYS, &kind.schema, stale_keys(keep, was, now)});
}

/* Whether the object is the spawn that the source implies, and a reader would imply it again. */
static bool stays_implied(struct keeping *keep, const struct object *object)
{
    const struct level *level = keep->now->level;
    if (object->order > keep->was.level->objects.count) {
        return false;
    }
    size_t spawns = 0;
    for (size_t i = 0; i < level->objects.count; i++) {
        spawns += level_object_at(level, i)->kind->role == ROLE_SPAWN;
    }
    const struct object *was = level_object_at(keep->was.level, object->order - 1);
    write_both(keep, was, object);
    return spawns == 1 && was->kind == object->kind && keeping_writers_agree(keep) &&
           place_identical(was->position, object->position);
}

static bool keep_objects(struct keeping *keep)
{
    const struct data_entry *top = keep->source.node;
    const struct level *level = keep->now->level;
    struct keys keys = {0};
    size_t next = 0;
    size_t order = 0;
    uint32_t end = top->line + 1; /* new objects go before any residue at the bottom */
    bool ok = true;
    level_objects(level, NULL, &keys);
    for (const struct data_entry *node = data_first(top); ok && node; node = data_next(top, node)) {
        end = data_after_prefix(node, RESIDUE_PREFIX) ? end : node->end_line + 1;
        if (!reading_is_object(node)) {
            continue;
        }
        const struct object *was = level_object_at(keep->was.level, order++);
        const struct object *now = next < keys.count ? level_object(level, keys.items[next]) : NULL;
        now = now && now->order <= order ? now : NULL;
        next += now != NULL;
        ok = keep_object(keep, node, was, now) &&
             format_progress(keep->now->options, next, keys.count, keep->now->error);
    }
    for (; ok && next < keys.count; next++) {
        const struct object *object = level_object(level, keys.items[next]);
        if (!stays_implied(keep, object)) {
            insert_object(keep, object, end);
        }
        ok = format_progress(keep->now->options, next, keys.count, keep->now->error);
    }
    keys_clear(&keys);
    return ok;
}

/* A tile that the level never had gets a number that no cell holds. The caller frees the array. */
static tile_id *match_tiles(const struct level *was, const struct level *now)
{
    tile_id *ids = memory_new(was->tiles.count + 1, sizeof *ids);
    for (tile_id id = 1; id <= was->tiles.count; id++) {
        const tile_id found = tile_table_find(&now->tiles, level_tile(was, id));
        ids[id] = found != TILE_EMPTY ? found : (tile_id)now->tiles.count + id;
    }
    return ids;
}

static bool patch_source(struct keeping *keep, struct buffer *out)
{
    const struct level *level = keep->now->level;
    keep->patch = data_patch_new(level->source.bytes, level->source.size, keep->source.node);
    keep->tile_ids = match_tiles(keep->was.level, level);
    const bool ok =
        keep_heading(keep) && keep_tilesets(keep) && keeping_layers(keep) && keep_objects(keep);
    if (ok) {
        data_patch_apply(keep->patch, out);
    }
    data_patch_free(keep->patch);
    free(keep->tile_ids);
    return ok;
}

static bool read_source(struct reading *from, const struct buffer *bytes, struct data_file *file)
{
    if (!data_file_read(file, bytes->bytes, bytes->size, from->error)) {
        return false;
    }
    from->node = reading_find_level(file, from->error);
    return from->node && reading_run(from);
}

bool keeping_write(struct writing *to, struct buffer *out)
{
    /* The game is only borrowed. It has met every name in the source, so it does not change. */
    struct level *was = level_new(to->level->game);
    const struct format_options alone = {.alone = true};
    struct error ignored;
    struct data_file file;
    struct keeping keep = {
        .source = {.level = was, .folder = to->folder, .options = &alone, .error = &ignored},
        .was = {.level = was, .folder = to->folder, .options = &alone, .error = &ignored},
        .now = to,
    };
    bool ok;
    if (read_source(&keep.source, &to->level->source, &file)) {
        ok = patch_source(&keep, out);
    } else {
        ok = writing_level(to);
        *out = to->out.text;
        to->out.text = (struct buffer){0};
    }
    writing_clear(&keep.was);
    reading_clear(&keep.source);
    data_file_clear(&file);
    was->game = NULL;
    level_free(was);
    return ok;
}
