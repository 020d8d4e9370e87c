/* The {Movement of a .game file, and the {Effect nodes of its kinds. See doc/movement.md. */

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/game/definition.h"
#include "format/game/game_file.h"
#include "syntax/data/lines.h"

enum {
    MOST_ACCELERATION = 1000000,
    MOST_AIR_JUMPS = 100,
    MOST_WIND_FRAMES = 100000,
    MOST_EFFECTS = 64,
    USUAL_DASH_FRAMES = 10,
};

/* These names are in the order of enum effect_type and enum surface. */
static const char effect_types[] =
    "none set-dashes reset-dashes collect wind-left wind-right wind-off bounce kill win";
static const char surfaces[] = "empty solid one-way hazard";

static bool scan_numbers(const char *text, size_t count, double low, double high, double *out)
{
    for (size_t i = 0; i < count; i++) {
        text = blanks_skip(text);
        if (!number_scan_real(&text, &out[i]) || out[i] < low || out[i] > high) {
            return false;
        }
        text = blanks_skip(text);
        if (*text++ != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
    }
    return true;
}

/* Reads numbers with commas between them. `form` names them for an error. */
static bool read_numbers(struct definition *from, const struct data_entry *pair, const char *form,
                         size_t count, double low, double high, double *out)
{
    if (scan_numbers(pair->value, count, low, high, out)) {
        return true;
    }
    char *wanted = text_format("%s from %.10g to %.10g", form, low, high);
    data_fail_value(pair, wanted, from->error);
    free(wanted);
    return false;
}

/* Like those of data_value.h, the readers below leave `out` alone if the node lacks the key. */
static bool read_number(struct definition *from, const struct data_entry *node, const char *key,
                        double low, double high, double *out)
{
    const struct data_entry *pair = data_find(node, key);
    return !pair || read_numbers(from, pair, "a number", 1, low, high, out);
}

static bool read_two_numbers(struct definition *from, const struct data_entry *node,
                             const char *key, double low, double high, struct point *out)
{
    const struct data_entry *pair = data_find(node, key);
    double numbers[2] = {out->x, out->y};
    const bool ok = !pair || read_numbers(from, pair, "two numbers, each", 2, low, high, numbers);
    *out = (struct point){numbers[0], numbers[1]};
    return ok;
}

static bool read_box(struct definition *from, const struct data_entry *pair, struct box *out)
{
    if (!pair) {
        return true;
    }
    double sides[4] = {0};
    if (!read_numbers(from, pair, "LEFT,TOP,RIGHT,BOTTOM, each", COUNT_OF(sides),
                      -LIMIT_CELL_PIXELS, LIMIT_CELL_PIXELS, sides)) {
        return false;
    }
    *out = (struct box){sides[0], sides[1], sides[2], sides[3]};
    return (out->right - out->left >= 1 && out->bottom - out->top >= 1) ||
           data_fail_value(pair, "LEFT,TOP,RIGHT,BOTTOM of a box at least one pixel wide and high",
                           from->error);
}

/* Reads the name of a field that overrides an amount. */
static bool read_amount_field(struct definition *from, const struct data_entry *pair,
                              const struct schema *schema, struct amount *out)
{
    if (!pair) {
        return true;
    }
    const struct field *field = definition_find_field(from, pair, schema);
    if (!field) {
        return false;
    }
    out->field = text_copy(field->name);
    return field->type == FIELD_INT || field->type == FIELD_REAL ||
           data_fail_value(pair, "a field with Type=int or Type=float", from->error);
}

static bool read_jump(struct definition *from, const struct data_entry *node, struct movement *out)
{
    struct error *error = from->error;
    out->jump.cut = 1;
    return data_check(node, "Speed! Cut AirJumps Coyote Buffer", error) &&
           read_number(from, node, "Speed", 1, MOST_SPEED, &out->jump.speed) &&
           read_number(from, node, "Cut", 0, 1, &out->jump.cut) &&
           data_int(data_find(node, "AirJumps"), 0, MOST_AIR_JUMPS, &out->jump.air_jumps, error) &&
           data_int(data_find(node, "Coyote"), 0, MOST_TIMER_FRAMES, &out->jump.coyote, error) &&
           data_int(data_find(node, "Buffer"), 0, MOST_TIMER_FRAMES, &out->jump.buffer, error);
}

static bool read_dash(struct definition *from, const struct data_entry *node, struct movement *out)
{
    struct error *error = from->error;
    if (!data_check(node, "Speed! GroundSpeed Frames Count CountField Falls Aimless", error) ||
        !read_two_numbers(from, node, "Speed", 0, MOST_SPEED, &out->dash.speed)) {
        return false;
    }
    int aimless = 0;
    int32_t count = 1;
    out->dash.ground_speed = out->dash.speed;
    out->dash.frames = USUAL_DASH_FRAMES;
    const bool ok =
        read_two_numbers(from, node, "GroundSpeed", 0, MOST_SPEED, &out->dash.ground_speed) &&
        data_int(data_find(node, "Frames"), 1, MOST_TIMER_FRAMES, &out->dash.frames, error) &&
        data_int(data_find(node, "Count"), 0, MOST_DASHES, &count, error) &&
        read_amount_field(from, data_find(node, "CountField"), &from->game->schema,
                          &out->dash.count) &&
        data_bool(data_find(node, "Falls"), &out->dash.falls, error) &&
        data_choice(data_find(node, "Aimless"), "forward stop", &aimless, error);
    out->dash.count.number = count;
    out->dash.aimless_stops = aimless == 1;
    return ok;
}

static bool read_roll(struct definition *from, const struct data_entry *node, struct movement *out)
{
    return data_check(node, "Speed!", from->error) &&
           read_number(from, node, "Speed", 1, MOST_SPEED, &out->roll_speed);
}

static bool read_wind(struct definition *from, const struct data_entry *node, struct movement *out)
{
    struct error *error = from->error;
    if (!data_check(node, "Force! DashForce Gust Lull", error) ||
        !read_number(from, node, "Force", 0, MOST_ACCELERATION, &out->wind.force)) {
        return false;
    }
    out->wind.dash_force = out->wind.force;
    return read_number(from, node, "DashForce", 0, MOST_ACCELERATION, &out->wind.dash_force) &&
           data_int(data_find(node, "Gust"), 1, MOST_WIND_FRAMES, &out->wind.gust, error) &&
           data_int(data_find(node, "Lull"), 0, MOST_WIND_FRAMES, &out->wind.lull, error);
}

static bool read_camera(struct definition *from, const struct data_entry *node,
                        struct movement *out)
{
    out->camera.zoom.number = 1;
    return data_check(node, "Size! ZoomField", from->error) &&
           read_two_numbers(from, node, "Size", 1, LIMIT_CELL_PIXELS, &out->camera.size) &&
           read_amount_field(from, data_find(node, "ZoomField"), &from->game->schema,
                             &out->camera.zoom);
}

static bool read_surface(struct definition *from, const struct data_entry *node,
                         struct movement *out)
{
    int surface = 0;
    if (!data_check(node, "Type! Layer Tile", from->error) ||
        !data_choice(data_find(node, "Type"), surfaces, &surface, from->error) ||
        !definition_check_room(from, node, out->surface_count, MOST_DEFINED)) {
        return false;
    }
    const struct data_entry *tile = data_find(node, "Tile");
    struct surface_rule *rule = ARRAY_PUSH(out->surfaces, out->surface_count);
    rule->surface = (enum surface)surface;
    rule->has_tile = tile != NULL;
    return definition_text(from, node, "Layer", &rule->layer) &&
           definition_tile(from, tile, &rule->tile);
}

static bool read_parts(struct definition *from, const struct data_entry *node, struct movement *out)
{
    static const struct {
        const char *name;
        bool (*read)(struct definition *from, const struct data_entry *node, struct movement *out);
    } parts[] = {
        {"Jump", read_jump}, {"Dash", read_dash},     {"Roll", read_roll},
        {"Wind", read_wind}, {"Camera", read_camera}, {"Surface", read_surface},
    };
    for (const struct data_entry *part = data_first(node); part; part = data_next(node, part)) {
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (data_is_node(part, parts[i].name) && !parts[i].read(from, part, out)) {
                return false;
            }
        }
    }
    return true;
}

bool definition_movement(struct definition *from, const struct data_entry *node)
{
    static const char side_keys[] = "View Body! Speed! Acceleration Deceleration Gravity! MaxFall "
                                    "StackedTimers {Jump {Dash {Roll {Wind {Camera {Surface*";
    static const char top_keys[] = "View Body! Speed! Acceleration Deceleration StackedTimers "
                                   "{Dash {Wind {Camera {Surface*";
    int view = 0;
    if (!data_choice(data_find(node, "View"), "side top", &view, from->error) ||
        !data_check(node, view == 0 ? side_keys : top_keys, from->error)) {
        return false;
    }
    struct movement *out = memory_new(1, sizeof *out);
    from->game->movement = out;
    out->top_down = view == 1;
    out->wind.gust = 1;
    return read_box(from, data_find(node, "Body"), &out->body) &&
           read_number(from, node, "Speed", 1, MOST_SPEED, &out->speed) &&
           read_number(from, node, "Acceleration", 1, MOST_ACCELERATION, &out->acceleration) &&
           read_number(from, node, "Deceleration", 1, MOST_ACCELERATION, &out->deceleration) &&
           read_number(from, node, "Gravity", 1, MOST_ACCELERATION, &out->gravity) &&
           read_number(from, node, "MaxFall", 1, MOST_SPEED, &out->max_fall) &&
           data_bool(data_find(node, "StackedTimers"), &out->stacked_timers, from->error) &&
           read_parts(from, node, out);
}

static bool read_patrol(struct definition *from, const struct data_entry *node,
                        const struct kind *kind, struct kind_effect *effect)
{
    if (!node) {
        return true;
    }
    struct point sight = {from->game->cell_width / 2.0, from->game->cell_width / 2.0};
    const bool ok =
        data_check(node, "Speed! SpeedField Eye Sight Ledges", from->error) &&
        read_number(from, node, "Speed", 1, MOST_SPEED, &effect->patrol.speed.number) &&
        read_amount_field(from, data_find(node, "SpeedField"), &kind->schema,
                          &effect->patrol.speed) &&
        read_two_numbers(from, node, "Eye", -LIMIT_CELL_PIXELS, LIMIT_CELL_PIXELS,
                         &effect->patrol.eye) &&
        read_two_numbers(from, node, "Sight", 1, LIMIT_CELL_PIXELS, &sight) &&
        data_bool(data_find(node, "Ledges"), &effect->patrol.turns_at_ledges, from->error);
    effect->patrol.sight_left = sight.x;
    effect->patrol.sight_right = sight.y;
    return ok;
}

static bool read_condition(struct definition *from, const struct data_entry *node,
                           const struct kind *kind, struct kind_effect *effect)
{
    const struct data_entry *name = data_find(node, "Field");
    const struct data_entry *value = data_find(node, "Value");
    if (!name && !value) {
        return true;
    }
    if (!name || !value) {
        return error_at(from->error, node->line, node->column, "Field and Value go together");
    }
    const struct field *field = definition_find_field(from, name, &kind->schema);
    if (!field) {
        return false;
    }
    if (field->type == FIELD_ATTACHMENT) {
        return data_fail_value(name, "a field that is no file", from->error);
    }
    effect->field = text_copy(field->name);
    return game_read_value(value, field, from->folder, &effect->value, from->error);
}

bool definition_effect(struct definition *from, const struct data_entry *node, struct kind *kind)
{
    int type = EFFECT_NONE;
    if (!data_check(node, "Type! Event Field Value Box Round ScaleField Amount AmountField {Patrol",
                    from->error) ||
        !data_choice(data_find(node, "Type"), effect_types, &type, from->error) ||
        !definition_check_room(from, node, kind->effect_count, MOST_EFFECTS)) {
        return false;
    }
    struct kind_effect *effect = ARRAY_PUSH(kind->effects, kind->effect_count);
    effect->type = (enum effect_type)type;
    effect->has_box = data_find(node, "Box") != NULL;
    effect->scale.number = 1;
    effect->amount.number = 1;
    const double most = type == EFFECT_SET_DASHES ? MOST_DASHES : MOST_SPEED;
    return definition_text(from, node, "Event", &effect->event) &&
           read_condition(from, node, kind, effect) &&
           read_box(from, data_find(node, "Box"), &effect->box) &&
           data_bool(data_find(node, "Round"), &effect->round, from->error) &&
           read_amount_field(from, data_find(node, "ScaleField"), &kind->schema, &effect->scale) &&
           read_number(from, node, "Amount", 0, most, &effect->amount.number) &&
           read_amount_field(from, data_find(node, "AmountField"), &kind->schema,
                             &effect->amount) &&
           read_patrol(from, data_find_node(node, "Patrol"), kind, effect);
}
