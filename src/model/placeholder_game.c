#include "model/placeholder_game.h"

#include "base/memory.h"
#include "base/text.h"

/* The source of tiles that are known only by name. */
enum { NAMED_SOURCE = INT32_MIN };

/* A schema is searched from end to end, so a placeholder's must stay short. */
enum { MOST_LEARNT_FIELDS = 256 };

struct kind *placeholder_learn_kind(struct game *game, const char *name, bool is_zone,
                                    struct error *error)
{
    char *lower = text_copy_lower(name);
    struct kind *kind = game_kind_exact(game, name);
    if (!kind && game_adopt_kind(game, lower, is_zone, error)) {
        kind = game_kind_exact(game, lower);
    }
    if (kind) {
        kind->defined = true;
    }
    free(lower);
    return kind;
}

const struct field *placeholder_learn_field(struct schema *schema, const char *name,
                                            enum field_type type)
{
    const struct field *known = schema_find(schema, name);
    if (known || schema->count >= MOST_LEARNT_FIELDS) {
        return known;
    }
    char *lower = text_copy_lower(name);
    struct field *field = schema_add(schema, lower, type);
    value_clear(&field->fallback); /* the default is unknown, so nothing typed may equal it */
    free(lower);
    return field;
}

void placeholder_learn_tile(struct game *game, const char *text, size_t length)
{
    /* A name gives the same tile in every level, so that two versions of one can be compared. */
    char *name = memory_copy(text, length);
    char *lower = text_copy_lower(name);
    const uint64_t hash = hash_bytes(0, lower, length);
    const struct tile tile = {.source = NAMED_SOURCE,
                              .x = (int32_t)(hash & INT32_MAX),
                              .y = (int32_t)(hash >> 32 & INT32_MAX)};
    game_add_tile(game, tile, name, NULL);
    free(lower);
    free(name);
}

bool placeholder_tile_is_name_only(const struct game *game, struct tile tile)
{
    return tile.source == NAMED_SOURCE && game_is_placeholder(game);
}

void placeholder_write_tile(const struct game *game, struct tile tile, struct buffer *out)
{
    if (placeholder_tile_is_name_only(game, tile)) {
        game_write_tile(game, tile, out);
    } else {
        tile_write(tile, out);
    }
}

static void learn_fields(struct schema *schema, const struct schema *other)
{
    for (size_t i = 0; i < other->count; i++) {
        placeholder_learn_field(schema, other->fields[i].name, other->fields[i].type);
    }
}

bool placeholder_learn_from(struct game *game, const struct game *other, struct error *error)
{
    if (!game_is_placeholder(game) || !game_is_placeholder(other)) {
        return true;
    }
    learn_fields(&game->schema, &other->schema);
    for (size_t i = 0; i < other->tile_index.count; i++) {
        game_add_tile(game, other->tile_types[i].tile, other->tile_types[i].name, NULL);
    }
    for (size_t i = 0; i < other->kind_count; i++) {
        const struct kind *model = other->kinds[i];
        if (!game_adopt_kind(game, model->name, model->is_zone, error)) {
            return false;
        }
        struct kind *kind = game_kind_exact(game, model->name);
        kind->defined |= model->defined;
        learn_fields(&kind->schema, &model->schema);
    }
    return true;
}
