/*
 * How a game's player moves, and what its objects do to the player. This is only the data from a
 * definition; play/ simulates it. Lengths are in pixels, speeds in pixels a second, accelerations
 * in pixels a second squared, and times in frames. doc/movement.md describes each value.
 */
#ifndef WOWED_MODEL_MOVEMENT_H
#define WOWED_MODEL_MOVEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/value.h"
#include "model/tile.h"
#include "model/tile_data.h"

enum {
    FRAMES_PER_SECOND = 60,
    MOST_TIMER_FRAMES = 60, /* a timer is one bit of a 64-bit mask */
    MOST_DASHES = 1000,
    MOST_SPEED = 10000,
};

/* A number that a field of the level or the object may override. */
struct amount {
    double number;
    char *field; /* may be NULL */
};

enum surface { SURFACE_EMPTY, SURFACE_SOLID, SURFACE_ONE_WAY, SURFACE_HAZARD };

/* Says what some tiles are in play, whatever their tileset says. */
struct surface_rule {
    enum surface surface;
    char *layer; /* NULL for every layer */
    bool has_tile;
    struct tile tile;
};

/* The player lacks an ability whose speed is zero. */
struct movement {
    bool top_down;
    struct box body; /* relative to the player's position, which starts as the spawn's */
    double speed;
    double acceleration, deceleration; /* 0 for an instant change */
    double gravity;
    double max_fall;     /* 0 for no limit */
    bool stacked_timers; /* a timer is never cancelled, so an old one can end a later action */

    struct {
        double speed;
        double cut; /* multiplies the upward speed when the key is released */
        int32_t air_jumps;
        int32_t coyote, buffer;
    } jump;

    struct {
        struct point speed, ground_speed;
        struct amount count; /* a field that is 0 leaves the number in force */
        int32_t frames;
        bool falls;         /* gravity acts during a dash */
        bool aimless_stops; /* with no direction held, a dash stops the player */
    } dash;

    double roll_speed;

    struct {
        double force, dash_force;
        int32_t gust, lull;
    } wind;

    struct {
        struct point size; /* zero if it is not known */
        struct amount zoom;
    } camera;

    struct surface_rule *surfaces; /* the first that matches a tile applies */
    size_t surface_count;
};

/* In the order in which a trace lists the events of one frame. */
enum effect_type {
    EFFECT_NONE,
    EFFECT_SET_DASHES,
    EFFECT_RESET_DASHES,
    EFFECT_COLLECT,
    EFFECT_WIND_LEFT,
    EFFECT_WIND_RIGHT,
    EFFECT_WIND_OFF,
    EFFECT_BOUNCE,
    EFFECT_KILL,
    EFFECT_WIN,
};

/* What touching an object of some kind does. */
struct kind_effect {
    enum effect_type type;
    bool has_box;        /* if false, the player touches the object's own shape */
    bool round;          /* the ellipse within the box */
    char *event;         /* the effect's name in a trace; NULL for the kind's name */
    char *field;         /* limits the effect to objects whose field has `value`; NULL for all */
    struct value value;  /* the value that `field` must have */
    struct box box;      /* relative to the object's position */
    struct amount scale; /* scales the box; a field that is 0 leaves the number in force */
    struct amount amount;

    struct {
        struct amount speed; /* 0 for an object that stays where it is */
        struct point eye;    /* relative to the object's position */
        double sight_left, sight_right;
        bool turns_at_ledges;
    } patrol;
};

/* Frees the movement, which may be NULL. */
void movement_free(struct movement *movement);
void kind_effect_clear(struct kind_effect *effect);

/* What a tile on that layer is in play: by a rule, else by `collision`. `movement` may be NULL. */
enum surface movement_surface(const struct movement *movement, const char *layer, struct tile tile,
                              struct collision collision);

#endif
