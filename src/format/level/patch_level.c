/* Patching a .level: the whole file, its heading and its tilesets. */
#include "base/memory.h"
#include "format/level/game_reference.h"
#include "format/level/source_patcher.h"
#include "model/mask.h"

static bool patch_heading(struct source_patcher *patcher)
{
    const struct level *level = patcher->new->level;
    const struct data_entry *node = patcher->source.node;
    const bool implied = patcher->source.implies_layers;
    patcher_begin(patcher, IN_LEVEL);
    writing_level_keys(&patcher->old, implied, NULL);
    writing_level_keys(patcher->new, implied && level_implies_layers(level),
                       &patcher->old.level->fields);
    writing_level_residue(&patcher->old);
    writing_level_residue(patcher->new);
    const bool same_game =
        game_reference_holds(data_find(node, "Game"), patcher->new->folder, level->game);
    return patch_entries(
        patcher, node,
        (struct node_keys){LEVEL_KEYS, &level->game->schema, same_game ? "" : "Game"});
}

static bool patch_tilesets(struct source_patcher *patcher)
{
    const struct data_entry *level = patcher->source.node;
    const struct tilesets *old = &patcher->old.level->tilesets;
    const struct tilesets *new = &patcher->new->level->tilesets;
    uint32_t next_line = patcher_end_of_heading(patcher);
    size_t i = 0;
    for (const struct data_entry *node = data_first(level); node; node = data_next(level, node)) {
        if (!data_is_node(node, "Tileset")) {
            continue;
        }
        if (i == new->count) {
            data_patch_remove(patcher->patch, node, false);
            continue;
        }
        patcher_begin(patcher, IN_CHILD);
        writing_tileset_keys(&patcher->old, &old->items[i]);
        writing_tileset_keys(patcher->new, &new->items[i++]);
        if (!patch_entries(patcher, node, (struct node_keys){.stale = ""})) {
            return false;
        }
        next_line = node->end_line + 1;
    }
    patcher_begin(patcher, IN_LEVEL);
    for (; i < new->count; i++) {
        writing_tileset(patcher->new, &new->items[i]);
    }
    patcher_insert(patcher, next_line);
    return true;
}

static bool patch_source(struct source_patcher *patcher, struct buffer *out)
{
    const struct level *level = patcher->new->level;
    patcher->patch = data_patch_new(level->source.bytes, level->source.size, patcher->source.node);
    patcher->tile_ids = tile_ids_in(patcher->old.level, level);
    const bool ok = patch_heading(patcher) && patch_tilesets(patcher) && patch_layers(patcher) &&
                    patch_objects(patcher);
    if (ok) {
        data_patch_apply(patcher->patch, out);
    }
    data_patch_free(patcher->patch);
    free(patcher->tile_ids);
    return ok;
}

static bool read_source(struct reading *from, const struct buffer *bytes, struct data_file *file)
{
    if (!data_file_read(file, bytes->bytes, bytes->size, from->error)) {
        return false;
    }
    from->node = reading_find_level(file, from->error);
    return from->node && reading_fill_level(from);
}

bool patch_level(struct writing *to, struct buffer *out)
{
    /* The game is only borrowed. It has met every name in the source, so it does not change. */
    struct level *old = level_new(to->level->game);
    const struct format_options alone = {.alone = true};
    struct error ignored;
    struct data_file file;
    struct source_patcher patcher = {
        .source = {.level = old, .folder = to->folder, .options = &alone, .error = &ignored},
        .old = {.level = old, .folder = to->folder, .options = &alone, .error = &ignored},
        .new = to,
    };
    bool ok;
    if (read_source(&patcher.source, &to->level->source, &file)) {
        ok = patch_source(&patcher, out);
    } else {
        ok = writing_level(to);
        *out = to->out.text;
        to->out.text = (struct buffer){0};
    }
    writing_clear(&patcher.old);
    reading_clear(&patcher.source);
    data_file_clear(&file);
    old->game = NULL;
    level_free(old);
    return ok;
}
