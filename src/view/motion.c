#include "view/motion.h"

#include <math.h>

#include "view/glyph.h"
#include "view/viewport_draw.h"
#include "view/viewport_parts.h"

#define PLAYER COLOUR(0xffffff)
#define PLAYER_ROLLING COLOUR(0xffd75f)
#define PLAYER_DASHING COLOUR(0xff87d7)

/* Where a point is on the canvas, in columns and rows with their fractions. */
static struct point place_of(const struct viewport *viewport, struct point at)
{
    const struct point dots = viewport_point_in_dots(viewport, at);
    const double far = LIMIT_COORDINATE;
    return (struct point){viewport->area.left + CLAMP(dots.x, -far, far),
                          viewport->area.top + CLAMP(dots.y / 2, -far, far)};
}

static struct cell character_at(struct point place)
{
    return (struct cell){(int32_t)floor(place.x), (int32_t)floor(place.y)};
}

/* The first of the two characters that are centred on a place. */
static struct cell pair_at(struct point place)
{
    return character_at((struct point){place.x - 0.5, place.y});
}

static void put_clipped(struct canvas *canvas, const struct viewport *viewport, struct cell at,
                        uint32_t character, struct style style)
{
    if (area_contains(viewport->area, at)) {
        canvas_put(canvas, at, character, style);
    }
}

/* Quarter blocks place the body to a quarter of a cell across, and to half a cell up and down. */
static void draw_body(struct canvas *canvas, const struct viewport *viewport, struct box body,
                      colour shade)
{
    static const uint32_t quarter_blocks[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    const struct point first = place_of(viewport, (struct point){body.left, body.top});
    const struct point last = place_of(viewport, (struct point){body.right, body.bottom});
    /* The size is rounded apart from the place, so that it does not change as the body moves. */
    const int32_t width = MAX((int32_t)lround(2 * (last.x - first.x)), 1);
    const int32_t height = MAX((int32_t)lround(2 * (last.y - first.y)), 1);
    const int32_t left = (int32_t)lround(first.x + last.x - width / 2.0);
    const int32_t bottom = (int32_t)lround(2 * last.y) - 1;
    const struct area quarters = {left, bottom - height + 1, left + width - 1, bottom};
    const struct area shown =
        area_intersection(viewport->area, (struct area){quarters.left / 2, quarters.top / 2,
                                                        quarters.right / 2, quarters.bottom / 2});
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            unsigned covered = 0;
            for (int32_t i = 0; i < 4; i++) {
                covered |=
                    (unsigned)area_contains(quarters, (struct cell){2 * x + i % 2, 2 * y + i / 2})
                    << i;
            }
            if (covered != 0) {
                canvas_put(canvas, (struct cell){x, y}, quarter_blocks[covered],
                           (struct style){shade});
            }
        }
    }
}

/* With few colours, blocks would look like ground. Legs show that the player is between rows. */
static void draw_letters(struct canvas *canvas, const struct viewport *viewport, struct box body,
                         const struct play_state *state, colour shade)
{
    const struct point feet = place_of(viewport, (struct point){box_centre(body).x, body.bottom});
    const struct cell at = pair_at((struct point){feet.x, feet.y - 0.75});
    const bool has_legs = feet.y - at.y > 1.25;
    const bool faces_left = state->facing < 0;
    const uint32_t front = faces_left ? '<' : '>';
    const struct style style = {shade, .emphasis = EMPHASIS_BOLD};
    put_clipped(canvas, viewport, (struct cell){at.x + faces_left, at.y}, '@', style);
    put_clipped(canvas, viewport, (struct cell){at.x + !faces_left, at.y},
                state->rolling ? 'o' : front, style);
    for (int32_t i = 0; has_legs && i < 2; i++) {
        put_clipped(canvas, viewport, (struct cell){at.x + i, at.y + 1}, '\'', style);
    }
}

static void draw_player(struct canvas *canvas, const struct viewport *viewport,
                        const struct world *world, const struct play_state *state)
{
    const struct box body = play_body_box(world, state);
    const colour moving = state->dashing ? PLAYER_DASHING : PLAYER_ROLLING;
    const colour shade = state->dashing || state->rolling ? moving : PLAYER;
    if (canvas->display.depth > DEPTH_8 && canvas->display.unicode) {
        draw_body(canvas, viewport, body, shade);
    } else {
        draw_letters(canvas, viewport, body, state, shade);
    }
}

/* The things in view that are no longer where the level has them. */
struct displaced {
    const struct world *world;
    const struct play_state *state;
    struct keys keys;
    uint32_t *patrolling;
    size_t patrolling_count;
};

static bool note_if_displaced(void *context, uint32_t index)
{
    struct displaced *displaced = context;
    const struct thing *thing = &displaced->world->things[index];
    if (thing_is_pickup(thing) && play_has_taken(displaced->world, displaced->state, index)) {
        keys_add(&displaced->keys, thing->key);
    } else if (thing->patrol.step != 0) {
        keys_add(&displaced->keys, thing->key);
        *ARRAY_PUSH(displaced->patrolling, displaced->patrolling_count) = index;
    }
    return true;
}

static void draw_patrolling(struct canvas *canvas, const struct viewport *viewport,
                            const struct thing *thing, int32_t frame)
{
    const struct glyph glyph = glyph_of_kind(thing->kind, canvas->display);
    const struct cell at = pair_at(place_of(viewport, box_centre(thing_box(thing, frame))));
    for (int32_t i = 0; i < 2; i++) {
        put_clipped(canvas, viewport, (struct cell){at.x + i, at.y}, glyph.characters[i],
                    glyph.styles[i]);
    }
}

void motion_draw_play(struct canvas *canvas, struct viewport viewport, const struct world *world,
                      const struct play_state *state, struct key spawn)
{
    const struct box seen =
        layer_box(document_grid(viewport.document), camera_cells(&viewport.camera));
    struct displaced displaced = {world, state};
    world_visit_things(world, seen, note_if_displaced, &displaced);
    keys_add(&displaced.keys, spawn);
    viewport.absent = &displaced.keys;
    viewport_draw(canvas, &viewport);
    for (size_t i = 0; i < displaced.patrolling_count; i++) {
        draw_patrolling(canvas, &viewport, &world->things[displaced.patrolling[i]], state->frame);
    }
    draw_player(canvas, &viewport, world, state);
    keys_clear(&displaced.keys);
    free(displaced.patrolling);
}

static void mark_if_free(struct canvas *canvas, const struct viewport *viewport, struct cell at,
                         uint32_t character, colour shade)
{
    if (!area_contains(viewport->area, at)) {
        return;
    }
    /* Objects and labels are bold, and block characters are ground. */
    const struct canvas_cell *cell = canvas_at(canvas, at);
    const bool is_ground = cell->character >= UPPER_HALF && cell->character < LIGHT_SHADE;
    if (!(cell->style.emphasis & EMPHASIS_BOLD) && !is_ground) {
        canvas_put(canvas, at, character, (struct style){shade});
    }
}

void motion_draw_trail(struct canvas *canvas, const struct viewport *viewport,
                       const struct trail *trail, uint32_t character, colour shade)
{
    for (size_t i = 0; i < trail->count; i++) {
        mark_if_free(canvas, viewport, character_at(place_of(viewport, trail->points[i])),
                     character, shade);
    }
}

void motion_draw_range(struct canvas *canvas, const struct viewport *viewport, struct box range,
                       colour shade)
{
    const double y = box_centre(range).y;
    const struct cell left = character_at(place_of(viewport, (struct point){range.left + 2, y}));
    const struct cell right = character_at(place_of(viewport, (struct point){range.right - 2, y}));
    for (int32_t x = MAX(left.x, viewport->area.left); x <= MIN(right.x, viewport->area.right);
         x++) {
        const uint32_t end = x == left.x ? U'←' : U'→';
        mark_if_free(canvas, viewport, (struct cell){x, left.y},
                     x == left.x || x == right.x ? end : '-', shade);
    }
}

void motion_draw_label(struct canvas *canvas, const struct viewport *viewport, struct point at,
                       const char *text, colour shade)
{
    const struct cell first = pair_at(place_of(viewport, at));
    if (area_contains(viewport->area, first)) {
        canvas_text(canvas, first, viewport->area.right - first.x + 1, text,
                    (struct style){shade,
                                   canvas->display.depth > DEPTH_8 ? BEHIND_OBJECTS : COLOUR_NONE,
                                   EMPHASIS_BOLD});
    }
}
