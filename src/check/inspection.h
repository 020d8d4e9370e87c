/* Private to the check: what its rules share while one level is inspected. */
#ifndef WOWED_CHECK_INSPECTION_H
#define WOWED_CHECK_INSPECTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/attributes.h"
#include "check/cancel_check.h"
#include "check/check.h"
#include "check/rooms.h"
#include "model/mask.h"
#include "play/solids.h"

/* The few objects that most rules are about, so that only one pass is made over the many. */
struct role_index {
    struct keys spawns, goals, hazards;
};

/* How often a tile is used, and where first. */
struct tile_use {
    size_t count;
    struct cell first;
};

struct tile_usage {
    struct tile_use anywhere, on_backdrop;
};

struct inspection {
    const struct level *level;
    struct layer frame; /* the grid in whose cells all places are given; it owns no memory */
    struct cancel_check cancel;
    struct findings findings;

    /* The rule being run, and its findings so far by subject. */
    const char *rule;
    enum severity severity;
    const char *message; /* the game's wording, or NULL */
    struct table subjects;

    /* Each is made by the first rule that needs it. */
    struct role_index *roles;
    struct solids *solids;
    struct rooms *rooms;
    bool spawn_is_free;       /* whether `rooms` has been entered */
    struct tile_usage *usage; /* indexed by tile id */

    struct table presences; /* by the digest of a path: whether that file exists */
};

/* Faults of one rule that have the same subject make one finding. */
struct fault {
    uint64_t subject;
    size_t count; /* 0 means 1 */
    bool has_cell;
    struct cell cell;
};

/* A fault at the object, whose subject is its kind. */
struct fault fault_of(const struct inspection *inspection, const struct object *object);

/* The message is kept only for the first of its subject in reading order. */
PRINTF_LIKE(3, 4)
void inspection_note(struct inspection *inspection, struct fault fault, const char *format, ...);

/* Adds a place to a subject that has been noted. Returns false once there is no room for more. */
bool inspection_add_place(struct inspection *inspection, uint64_t subject, struct cell cell);

/* Steps `*at`, which starts as 0, through the objects. NULL at the end, or when interrupted. */
const struct object *inspection_next_object(struct inspection *inspection, size_t *at);

/* Asks the disk once for each path. False once the check is interrupted. */
bool inspection_file_is_missing(struct inspection *inspection, const char *path);

/* Frees all but the findings. */
void inspection_end(struct inspection *inspection);

/* rules_play.c: whether the level can be played. */
void rule_no_goal(struct inspection *inspection);
void rule_no_hazard(struct inspection *inspection);
void rule_spawn_in_ground(struct inspection *inspection);
void rule_spawn_in_hazard(struct inspection *inspection);
void rule_no_floor(struct inspection *inspection);
void rule_goal_unreachable(struct inspection *inspection);
void rule_buried(struct inspection *inspection);
void rule_walled_off(struct inspection *inspection);

/* rules_movement.c: what the game's movement makes of the level. */
void rule_endless_patrol(struct inspection *inspection);
void rule_fewer_dashes(struct inspection *inspection);
void rule_thin_hazard(struct inspection *inspection);

/* rules_route.c: what a search finds. These run on request, whatever rules the game lists. */
enum route_rule { RULE_NO_ROUTE, RULE_PRECISE_ROUTE, RULE_UNREACHED, ROUTE_RULE_COUNT };
extern const char *const route_rule_names[ROUTE_RULE_COUNT];
void rules_of_route(struct inspection *inspection, const struct check_options *options);

/* rules_data.c: whether fields and objects are well formed. */
void rule_field_range(struct inspection *inspection);
void rule_duplicate(struct inspection *inspection);
void rule_duplicate_id(struct inspection *inspection);
void rule_duplicate_id_anywhere(struct inspection *inspection);
void rule_over_limit(struct inspection *inspection);
void rule_old_generation(struct inspection *inspection);

/* For a rule with a field. Fails if the game has no such kind, field or value. */
bool rule_on_field(struct inspection *inspection, const struct rule *rule, struct error *error);

/* rules_files.c */
void rule_missing_file(struct inspection *inspection);

/* rules_links.c */
void rule_dangling_link(struct inspection *inspection);
void rule_forbidden_link(struct inspection *inspection);

/* rules_tiles.c: whether tiles exist, and are where they belong. */
void rule_unknown_tile(struct inspection *inspection);
void rule_solid_backdrop(struct inspection *inspection);
void rule_missing_tileset(struct inspection *inspection);

#endif
