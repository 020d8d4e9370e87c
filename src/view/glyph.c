#include "view/glyph.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { HALF_OPAQUE = 110 };

/* The strongest channel of solid ground is at least this, well above that of air and backdrops. */
enum { DARKEST_GROUND = 0x70 };

static struct glyph glyph_from(const char *text, colour foreground, colour background)
{
    const char *end = text + strlen(text);
    struct glyph glyph = {.styles = {{foreground, background}, {foreground, background}}};
    for (int i = 0; i < 2; i++) {
        glyph.characters[i] = text < end ? utf8_next(&text, end) : ' ';
    }
    return glyph;
}

/* The other of the pair that `character` is in, or itself. */
static uint32_t paired_character(const char *pairs, uint32_t character)
{
    for (const char *end = pairs + strlen(pairs); pairs < end;) {
        const uint32_t first = utf8_next(&pairs, end);
        const uint32_t second = utf8_next(&pairs, end);
        if (character == first || character == second) {
            return character == first ? second : first;
        }
    }
    return character;
}

/* Block characters are two dots each, so a pair of them transposes exactly. */
static bool transpose_blocks(uint32_t characters[2])
{
    static const uint32_t blocks[] = {' ', UPPER_HALF, LOWER_HALF, FULL_BLOCK, LEFT_HALF};
    unsigned dots[2] = {0};
    for (int i = 0; i < 2; i++) {
        while (dots[i] < COUNT_OF(blocks) && blocks[dots[i]] != characters[i]) {
            dots[i]++;
        }
        if (dots[i] == COUNT_OF(blocks)) {
            return false;
        }
        dots[i] = MIN(dots[i], 3);
    }
    characters[0] = blocks[(dots[0] & 1) | (dots[1] & 1) << 1];
    characters[1] = blocks[dots[0] >> 1 | (dots[1] & 2)];
    return true;
}

static void turn_characters(uint32_t characters[2], uint32_t flips)
{
    const bool by_letter = flips & FLIP_TRANSPOSE && !transpose_blocks(characters);
    for (int i = 0; i < 2; i++) {
        if (by_letter) {
            characters[i] = paired_character("^<v>|-", characters[i]);
        }
        if (flips & FLIP_V) {
            characters[i] = paired_character("▀▄^v/\\,'_\"", characters[i]);
        }
        characters[i] =
            flips & FLIP_H ? paired_character("▌▐<>/\\()[]{}╞╡", characters[i]) : characters[i];
    }
    if (flips & FLIP_H) {
        const uint32_t first = characters[0];
        characters[0] = characters[1];
        characters[1] = first;
    }
}

static colour opaque_or_none(colour shade)
{
    return colour_alpha(shade) >= HALF_OPAQUE ? COLOUR(shade) : COLOUR_NONE;
}

/* The picture as two by two dots. One that is mostly air becomes a speck of its colour. */
static struct glyph glyph_of_sprite(const struct sprite *sprite)
{
    const int32_t width = sprite->width;
    const int32_t height = sprite->height;
    struct glyph glyph = {0};
    for (int32_t i = 0; i < 2; i++) {
        const int32_t left = i * (width / 2);
        const int32_t right = i == 0 ? (width - 1) / 2 : width - 1;
        const colour upper = sprite_mean(sprite, (struct area){left, 0, right, (height - 1) / 2});
        const colour lower =
            sprite_mean(sprite, (struct area){left, height / 2, right, height - 1});
        const colour top = opaque_or_none(upper);
        const colour bottom = opaque_or_none(lower);
        const colour most = colour_alpha(upper) > colour_alpha(lower) ? upper : lower;
        if (top != COLOUR_NONE || bottom != COLOUR_NONE) {
            glyph.characters[i] = top != COLOUR_NONE ? UPPER_HALF : LOWER_HALF;
            glyph.styles[i] =
                top != COLOUR_NONE ? (struct style){top, bottom} : (struct style){bottom};
        } else {
            glyph.characters[i] = MIDDLE_DOT;
            glyph.styles[i].foreground = colour_alpha(most) > 0 ? COLOUR(most) : COLOUR(0x606470);
        }
    }
    return glyph;
}

/* For tiles that only a picture describes, when there are too few colours to show it. */
static const char *pattern_for(struct tile tile)
{
    static const char *const patterns[] = {"##", "%%", "&&", "XX", "88", "$$", "HH", "MM"};
    return patterns[((uint32_t)tile.x + 3 * (uint32_t)tile.y + 5 * (uint32_t)tile.source) %
                    COUNT_OF(patterns)];
}

static struct glyph with_few_colours(struct glyph glyph, const struct tile_type *type,
                                     struct tile tile, struct display display)
{
    const struct style first = glyph.styles[0];
    colour foreground = first.background != COLOUR_NONE && first.foreground == COLOUR_NONE
                            ? first.background
                            : first.foreground;
    if (first.background != COLOUR_NONE && glyph.characters[0] != UPPER_HALF) {
        foreground = first.background;
    }
    if (colour_luma(foreground) < 64) {
        foreground = colour_mix(foreground, COLOUR(0xffffff), 25);
    }
    if (type && type->solid) {
        return glyph_from(display.depth == DEPTH_8 && display.unicode ? "██" : "##", foreground,
                          COLOUR_NONE);
    }
    if (!type && first.background != COLOUR_NONE) {
        return glyph_from(pattern_for(tile), foreground, COLOUR_NONE);
    }
    for (int i = 0; i < 2; i++) {
        const uint32_t character = glyph.characters[i];
        const bool blocky = character >= UPPER_HALF && character <= DARK_SHADE;
        const bool blank = character == ' ' && glyph.styles[i].background != COLOUR_NONE;
        glyph.characters[i] = blocky || blank || character == '#' ? ':' : character;
        glyph.styles[i] = (struct style){.foreground = foreground};
    }
    return glyph;
}

static colour lightened_for_ground(colour shade)
{
    const int strongest = MAX(colour_red(shade), MAX(colour_green(shade), colour_blue(shade)));
    const int lack = MAX(DARKEST_GROUND - strongest, 0);
    return colour_from(colour_red(shade) + lack, colour_green(shade) + lack,
                       colour_blue(shade) + lack);
}

/* Solid ground is filled and never dark, whatever colours its game gives it. */
static struct glyph as_solid(struct glyph glyph)
{
    for (int i = 0; i < 2; i++) {
        struct style *style = &glyph.styles[i];
        if (style->background == COLOUR_NONE) {
            style->background = colour_mix(style->foreground, COLOUR(0), 55);
            style->foreground = colour_mix(style->foreground, COLOUR(0xffffff), 30);
        }
        style->background = lightened_for_ground(style->background);
        style->foreground = lightened_for_ground(style->foreground);
    }
    return glyph;
}

struct glyph glyph_of_tile(const struct document *document, struct tile tile,
                           struct display display)
{
    const struct game *game = document->level->game;
    const struct tile_type *type = game_tile_type(game, tile);
    struct sprite sprite;
    struct glyph glyph;
    if (type && *type->look.glyph) {
        glyph = glyph_from(type->look.glyph, type->look.foreground, type->look.background);
        turn_characters(glyph.characters, tile.flips);
    } else if (!type && !game->open && game_lists_source(game, tile.source)) {
        glyph = glyph_from("??", COLOUR(0xff5fff), COLOUR_NONE);
    } else if (!type && art_sprite(document->art, tile, &sprite)) {
        glyph = glyph_of_sprite(&sprite);
    } else {
        const colour shade = art_tile_colour(document->art, tile);
        glyph = glyph_from(tile.flips ? "/ " : "  ", colour_mix(shade, COLOUR(0), 40), shade);
        turn_characters(glyph.characters, tile.flips);
        if (type && !type->solid) {
            type = NULL;
        }
    }
    if (display.depth <= DEPTH_8) {
        return with_few_colours(glyph, type, tile, display);
    }
    /* A one-way platform stays open, since the player jumps through it. */
    return type && type->solid && !type->one_way ? as_solid(glyph) : glyph;
}

struct glyph glyph_of_kind(const struct kind *kind, struct display display)
{
    /* Bright enough to be found on any ground. */
    const colour own = kind->look.foreground;
    const colour foreground = colour_luma(own) < 110 ? colour_mix(own, COLOUR(0xffffff), 40) : own;
    struct glyph glyph =
        glyph_from(*kind->look.glyph ? kind->look.glyph : kind->name, foreground, COLOUR_NONE);
    if (kind->is_zone && !*kind->look.glyph) {
        glyph = glyph_from("[]", foreground, COLOUR_NONE);
    }
    for (int i = 0; i < 2; i++) {
        glyph.styles[i].emphasis = EMPHASIS_BOLD;
        glyph.styles[i].background = display.depth == DEPTH_8 ? COLOUR(0) : COLOUR_NONE;
    }
    return glyph;
}

/* The first of the object's choices that is not the default; NULL if there is none. */
static const struct choice *variant_of(const struct object *object)
{
    const struct schema *schema = &object->kind->schema;
    for (size_t i = 0; i < schema->count; i++) {
        const struct field *field = &schema->fields[i];
        const struct choice *choice = field_choice(field, object_field(object, field->name));
        if (choice && *choice->name && choice != field_choice(field, &field->fallback)) {
            return choice;
        }
    }
    return NULL;
}

struct glyph glyph_of_object(const struct object *object, struct display display)
{
    struct glyph glyph = glyph_of_kind(object->kind, display);
    const struct choice *variant = variant_of(object);
    if (variant) {
        glyph.characters[1] = glyph_from(variant->name, COLOUR_NONE, COLOUR_NONE).characters[0];
    }
    if (variant && variant->tint != COLOUR_NONE) {
        glyph.styles[1].foreground = variant->tint;
    }
    return glyph;
}

struct glyph glyph_faded(struct glyph glyph, colour air, int percent, struct display display)
{
    for (int i = 0; i < 2; i++) {
        struct style *style = &glyph.styles[i];
        if (glyph.characters[i] == MEDIUM_SHADE && percent < 50) {
            /* With few colours, darkening would lose the hue, so use a sparser block. */
            glyph.characters[i] = LIGHT_SHADE;
        } else if (display.depth > DEPTH_8) {
            style->foreground =
                colour_mix(style->foreground, air,
                           style->background == COLOUR_NONE ? percent * 2 / 3 : percent);
            style->background = style->background == COLOUR_NONE
                                    ? COLOUR_NONE
                                    : colour_mix(style->background, air, percent);
        } else if (glyph.characters[i] == ':') {
            glyph.characters[i] = i == 0 ? '.' : ' ';
        } else if (glyph.characters[i] == FULL_BLOCK ||
                   (glyph.characters[i] < 0x80 && strchr("#%&X8$HM", (int)glyph.characters[i]))) {
            glyph.characters[i] = '+';
        }
    }
    return glyph;
}

void glyph_draw(struct canvas *canvas, struct cell at, struct glyph glyph)
{
    canvas_put(canvas, at, glyph.characters[0], glyph.styles[0]);
    canvas_put(canvas, (struct cell){at.x + 1, at.y}, glyph.characters[1], glyph.styles[1]);
}
