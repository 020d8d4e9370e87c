#include "change/adopt_tilesets.h"

#include "base/text.h"

/* A level may have one image in several tilesets, so the name and then the source decide. */
static const struct tileset *find_same(const struct tilesets *among, const struct tileset *wanted)
{
    const struct tileset *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < among->count; i++) {
        const struct tileset *tileset = &among->items[i];
        const int score =
            2 * text_equal(tileset->name, wanted->name) + (tileset->source == wanted->source);
        if (score > best_score && tileset_same(tileset, wanted)) {
            best = tileset;
            best_score = score;
        }
    }
    return best;
}

static bool adopt(const struct level *clip, const struct tileset *tileset, struct history *history,
                  int32_t *source, struct error *error)
{
    const struct level *level = history_level(history);
    const struct tileset *same = find_same(&level->tilesets, tileset);
    if (!same) {
        same = find_same(&level->game->tilesets, tileset);
    }
    *source = same ? same->source : tileset->source;
    if (same || !text_equal(clip->game->name, level->game->name)) {
        return true;
    }
    return history_add_tileset(history, tileset, source, error);
}

bool adopt_tilesets(const struct level *clip, struct history *history, struct source_map *sources,
                    struct error *error)
{
    struct table used = level_sources_used(clip);
    bool ok = true;
    for (size_t i = 0; ok && i < clip->tilesets.count; i++) {
        const struct tileset *tileset = &clip->tilesets.items[i];
        int32_t source = tileset->source;
        if (table_get(&used, (uint32_t)source)) {
            ok = adopt(clip, tileset, history, &source, error);
            source_map_set(sources, tileset->source, source);
        }
    }
    table_clear(&used);
    return ok;
}
