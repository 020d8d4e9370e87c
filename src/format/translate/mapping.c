#include "format/translate/mapping.h"

#include <string.h>

#include "base/literal.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/suggest.h"
#include "format/int_grid.h"
#include "syntax/data/words.h"

/* No file format has such a source. */
enum { COLOUR_SOURCE = INT32_MIN };

#define ONLY(type) (1U << (type))

static const char *const type_names[] = {
    [TERM_KIND] = "kind",   [TERM_TILE] = "tile",       [TERM_TERRAIN] = "terrain",
    [TERM_LAYER] = "layer", [TERM_TILESET] = "tileset",
};

/* What a term of each type may be mapped to. */
static const unsigned allowed_targets[] = {
    [TERM_KIND] = ONLY(TERM_KIND) | ONLY(TERM_TILE),
    [TERM_TILE] = ONLY(TERM_KIND) | ONLY(TERM_TILE) | ONLY(TERM_TERRAIN),
    [TERM_TERRAIN] = ONLY(TERM_KIND) | ONLY(TERM_TILE) | ONLY(TERM_TERRAIN),
    [TERM_LAYER] = ONLY(TERM_LAYER),
    [TERM_TILESET] = ONLY(TERM_KIND) | ONLY(TERM_TILE) | ONLY(TERM_TERRAIN) | ONLY(TERM_TILESET),
};

bool mapping_check(const char *text, struct error *error)
{
    const char *equals = strchr(text, '=');
    return (equals && equals > text && equals[1]) ||
           error_set(error, "--map: expected FROM=TO, as '#ff0000=coin', not '%s'", text);
}

bool mapping_colour(const char *text, colour *out)
{
    char *from = memory_copy(text, strcspn(text, "="));
    const bool is_colour = colour_parse(from, out);
    free(from);
    return is_colour;
}

struct tile mapping_colour_tile(colour shade)
{
    return (struct tile){.source = COLOUR_SOURCE, .x = (int32_t)(shade & 0xFFFFFF)};
}

bool mapping_read_tile(const struct level *level, const char *text, struct map_term *out,
                       struct error *error)
{
    const char *end = text;
    int64_t number;
    if (int_grid_is_numbered(level) && number_scan_int(&end, &number) && *end == '\0') {
        *out =
            (struct map_term){number == 0 ? TERM_EMPTY : TERM_TILE, .tile = int_grid_tile(number)};
        return true;
    }
    *out = (struct map_term){.type = TERM_TILE};
    return game_parse_tile(level->game, text, &out->tile, error);
}

bool mapping_read_terrain(const struct level *level, const char *name, struct map_term *out,
                          struct error *error)
{
    *out = (struct map_term){TERM_TERRAIN, .terrain = game_terrain(level->game, name)};
    if (out->terrain) {
        return true;
    }
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < level->game->terrain_count; i++) {
        suggestion_offer(&nearest, level->game->terrains[i].name);
    }
    return error_set(error, "the game %s has no terrain '%s'%s", level->game->name, name,
                     nearest.hint);
}

static bool find_tileset(const struct tilesets *tilesets, const char *name, struct map_term *out)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        if (text_equal_nocase(tilesets->items[i].name, name)) {
            *out = (struct map_term){TERM_TILESET, .source = tilesets->items[i].source};
            return true;
        }
    }
    return false;
}

static bool find_of_type(const struct level *level, enum map_term_type type, const char *name,
                         struct map_term *out, struct error *error)
{
    switch (type) {
    case TERM_KIND:
        *out = (struct map_term){type, .kind = game_require_kind(level->game, name, error)};
        return out->kind != NULL;
    case TERM_TILE:
        return mapping_read_tile(level, name, out, error);
    case TERM_TERRAIN:
        return mapping_read_terrain(level, name, out, error);
    case TERM_LAYER:
        *out = (struct map_term){type, .layer = int_grid_layer(level, name, error)};
        return out->layer != NULL;
    default:
        return find_tileset(&level->tilesets, name, out) ||
               find_tileset(&level->game->tilesets, name, out) ||
               error_set(error, "no tileset is named '%s'", name);
    }
}

static bool fail_unknown(const struct level *level, const char *name, struct error *error)
{
    const struct game *game = level->game;
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < game->kind_count; i++) {
        suggestion_offer(&nearest, game->kinds[i]->name);
    }
    for (size_t i = 0; i < game->tile_index.count; i++) {
        if (game->tile_types[i].name) {
            suggestion_offer(&nearest, game->tile_types[i].name);
        }
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        suggestion_offer(&nearest, level->layers[i]->name);
    }
    return error_set(error, "nothing that fits is named '%s' in the game %s%s", name, game->name,
                     nearest.hint);
}

/* Finds a term of one of the `types`, which a prefix such as "layer:" narrows down. */
static bool find_term(const struct level *level, unsigned types, const char *text,
                      struct map_term *out, struct error *error)
{
    for (enum map_term_type type = TERM_KIND; type <= TERM_TILESET; type++) {
        const size_t length = strlen(type_names[type]);
        if (text_starts_with(text, type_names[type]) && text[length] == ':') {
            return types & ONLY(type)
                       ? find_of_type(level, type, text + length + 1, out, error)
                       : error_set(error, "that cannot become a %s", type_names[type]);
        }
    }
    for (enum map_term_type type = TERM_KIND; type <= TERM_TILESET; type++) {
        if (types & ONLY(type) && find_of_type(level, type, text, out, error)) {
            return true;
        }
    }
    return types != ONLY(TERM_LAYER) && fail_unknown(level, text, error);
}

static bool read_source_term(const struct level *level, const char *text, struct map_term *out,
                             struct error *error)
{
    colour shade;
    if (colour_parse(text, &shade)) {
        *out = (struct map_term){TERM_TILE, .tile = mapping_colour_tile(shade)};
        return true;
    }
    return find_term(level, ~0U, text, out, error) &&
           (out->type != TERM_EMPTY || error_set(error, "empty cells stay empty"));
}

static bool read_target_term(struct level *level, const char *name, struct map_pair *pair,
                             struct report *report, struct error *error)
{
    const struct map_term *from = &pair->from;
    if (text_equal_nocase(name, "empty")) {
        return true;
    }
    if (find_term(level, allowed_targets[from->type], name, &pair->to, error)) {
        return pair->to.type != TERM_LAYER || pair->to.layer->type == from->layer->type ||
               error_set(error, "the two layers do not hold the same sort of thing");
    }
    if (!level->game->open || from->type == TERM_LAYER || strpbrk(name, ":#")) {
        return false;
    }
    const bool is_zone = from->type == TERM_KIND && from->kind->is_zone;
    pair->to =
        (struct map_term){TERM_KIND, .kind = game_adopt_kind(level->game, name, is_zone, error)};
    report_add(report, NOTE_INFO, "'%s' is taken as a new kind of object", name);
    return pair->to.kind != NULL;
}

static bool read_field(const struct game *game, const char *word, struct map_pair *pair,
                       struct error *error)
{
    if (pair->to.type != TERM_KIND || !strchr(word, '=')) {
        return error_set(error, "only a kind may be followed by anything, and that is FIELD=VALUE");
    }
    char *name = memory_copy(word, strcspn(word, "="));
    const char *text = strchr(word, '=') + 1;
    const struct field *field = schema_find(&pair->to.kind->schema, name);
    struct value *value = map_set(&pair->fields, field ? field->name : name, (struct value){0});
    bool ok = true;
    if (field) {
        ok = (field_parse(field, text, NULL, value, error) && field_check(field, value, error)) ||
             error_within(error, "%s", name);
    } else if (!game->open) {
        ok = error_set(error, "%s has no field '%s'", pair->to.kind->name, name);
    } else if (!literal_read(text, NULL, value, error)) {
        *value = value_text(text);
    }
    free(name);
    return ok;
}

/* A name may hold spaces, so it runs up to the word that sets the first field. */
static size_t name_size(const char *text)
{
    const char *end = strchr(text, '=');
    while (end && end > text && *end != ' ') {
        end--;
    }
    return end && end > text ? (size_t)(end - text) : strlen(text);
}

static bool read_pair(const struct level *from, struct level *to, struct map_pair *pair,
                      struct report *report, struct error *error)
{
    char *left = memory_copy(pair->text, strcspn(pair->text, "="));
    const char *right = pair->text + strlen(left) + 1;
    char *name = memory_copy(right, name_size(right));
    struct words fields = {0};
    bool ok = read_source_term(from, left, &pair->from, error) &&
              read_target_term(to, name, pair, report, error) &&
              words_split(&fields, right + strlen(name), error);
    for (size_t i = 0; ok && i < fields.count; i++) {
        ok = read_field(to->game, fields.items[i], pair, error);
    }
    words_clear(&fields);
    free(name);
    free(left);
    return ok || error_within(error, "--map %s", pair->text);
}

bool mapping_read(const struct texts *texts, const struct level *from, struct level *to,
                  struct mapping *out, struct report *report, struct error *error)
{
    *out = (struct mapping){0};
    for (size_t i = 0; i < texts->count; i++) {
        struct map_pair *pair = ARRAY_PUSH(out->pairs, out->count);
        pair->text = texts->items[i];
        if (!mapping_check(pair->text, error) || !read_pair(from, to, pair, report, error)) {
            return false;
        }
    }
    return true;
}

void mapping_clear(struct mapping *mapping)
{
    for (size_t i = 0; i < mapping->count; i++) {
        value_clear(&mapping->pairs[i].fields);
    }
    free(mapping->pairs);
    *mapping = (struct mapping){0};
}

/* Returns a score for how closely `pattern` describes the term, or 0 if it does not match. */
static int specificity(const struct map_term *pattern, const struct map_term *term)
{
    enum { WHOLE_TILESET = 1, WHOLE_TERRAIN, ANY_WAY_UP, EXACT };
    if (term->type == TERM_KIND) {
        return pattern->type == TERM_KIND && pattern->kind == term->kind ? EXACT : 0;
    }
    if (term->type == TERM_LAYER) {
        return pattern->type == TERM_LAYER && pattern->layer == term->layer ? EXACT : 0;
    }
    switch (pattern->type) {
    case TERM_TILE:
        if (pattern->tile.flips != 0 || pattern->tile.alternative != 0) {
            return tile_equal(pattern->tile, term->tile) ? EXACT : 0;
        }
        return tile_same_art(pattern->tile, term->tile) ? ANY_WAY_UP : 0;
    case TERM_TERRAIN:
        return terrain_has(pattern->terrain, term->tile) ? WHOLE_TERRAIN : 0;
    case TERM_TILESET:
        return pattern->source == term->tile.source ? WHOLE_TILESET : 0;
    default:
        return 0;
    }
}

const struct map_pair *mapping_use(struct mapping *mapping, struct map_term term)
{
    struct map_pair *best = NULL;
    int closest = 1;
    for (size_t i = 0; i < mapping->count; i++) {
        const int fit = specificity(&mapping->pairs[i].from, &term);
        if (fit >= closest) {
            closest = fit;
            best = &mapping->pairs[i];
        }
    }
    if (best) {
        best->used = true;
    }
    return best;
}

void mapping_warn_unused(const struct mapping *mapping, struct report *report)
{
    for (size_t i = 0; i < mapping->count; i++) {
        if (!mapping->pairs[i].used) {
            report_add(report, NOTE_WARNING, "--map %s matches nothing", mapping->pairs[i].text);
        }
    }
}
