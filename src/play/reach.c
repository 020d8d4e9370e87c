/*
 * A breadth-first search that holds each choice of controls for a few frames. It finishes one
 * effort before it starts the next, so that the easy flights are all found within the budget.
 */
#include "play/reach.h"

#include "base/table.h"

/* In cells: the part of the level that is copied, and the part in which patrols are reported. */
enum { COPIED_COLUMNS = 192, COPIED_ROWS = 80, PATROL_COLUMNS = 96 };

/* In cells: the longest drop from the cursor, and how far below the start a flight is followed. */
enum { LONGEST_DROP = 40, DEEPEST_FLIGHT = 14 };

/* In cells: how much of a ledge, on the near side of a landing, counts as reached too. */
enum { WIDEST_FILL = 4 };

/* These durations are in frames. */
enum {
    STEP_FRAMES = 6,
    LONGEST_RUN_UP = 2 * FRAMES_PER_SECOND,
    LONGEST_FALL = 10 * FRAMES_PER_SECOND,
    MOST_FRAMES = 130000, /* in the whole search */
};

/* In cells a second: a vertical speed that is told apart from the top of a jump. */
enum { FAST = 12 };

enum { NO_PARENT = -1 };

struct node {
    struct play_state state;
    int32_t parent;
    controls held; /* the controls held on the way from the parent */
    enum effort effort;
};

/* The end of a flight: the last choice that was made, and the node at which it was made. */
struct flight {
    struct landing landing;
    int32_t node;
    controls held;
};

struct queue {
    int32_t *nodes;
    size_t count;
};

struct search {
    const struct reach_query *query;
    const struct world *world;
    struct layer grid; /* only the layer's geometry is used */
    struct play_state start;
    struct node *nodes;
    size_t node_count;
    struct queue queues[EFFORT_COUNT];
    struct table seen; /* maps a coarse key to the best node that has it, plus one */
    struct flight *flights;
    size_t flight_count;
    struct table landed; /* a cell to the flight that ends there, plus one */
    bool passed_target;
    struct flight passing; /* the easiest flight through the target */
    int64_t frames;
};

static struct cell cell_of(const struct search *search, const struct play_state *state)
{
    const struct box body = play_body_box(search->world, state);
    const double y = search->world->movement->top_down ? box_centre(body).y : body.bottom - 1;
    return layer_cell_at(&search->grid, (struct point){box_centre(body).x, y});
}

/* Returns whether the cell is open and harmless, with ground in it or just under it. */
static bool has_floor(const struct search *search, struct cell cell)
{
    const struct solids *solids = &search->world->solids;
    const struct box inside = box_grown(layer_box(&search->grid, area_between(cell, cell)), -0.5);
    const struct box top = {inside.left, inside.top, inside.right, inside.top};
    const struct box lower = box_moved(inside, 0, 1);
    if (solids_touch(solids, top, SURFACE_SOLID) || solids_touch(solids, inside, SURFACE_HAZARD)) {
        return false;
    }
    return solids_touch(solids, lower, SURFACE_SOLID) ||
           solids_touch(solids, lower, SURFACE_ONE_WAY);
}

/* On the lip of a ledge the player's middle is over the drop, but the ledge is what counts. */
static struct cell landing_cell(const struct search *search, const struct play_state *state)
{
    const struct cell cell = cell_of(search, state);
    if (search->world->movement->top_down || has_floor(search, cell)) {
        return cell;
    }
    const struct box body = box_grown(play_body_box(search->world, state), 0.1);
    const struct area under = layer_cells_under(&search->grid, body);
    const struct cell left = {under.left, cell.y};
    return has_floor(search, left) ? left : (struct cell){under.right, cell.y};
}

static int32_t horizontal_direction_held(const struct play_state *state)
{
    return ((state->held & CONTROL_RIGHT) != 0) - ((state->held & CONTROL_LEFT) != 0);
}

/* Ranks similar states: the height that the player will rise to, plus its progress sideways.
 */
static double merit_of(const struct search *search, const struct play_state *state)
{
    const double gravity = MAX(search->world->movement->gravity, 1);
    const double speed = (double)state->body.velocity.y;
    const struct vector moved =
        vector_difference(state->body.position, search->start.body.position);
    return horizontal_direction_held(state) * (double)moved.x - (double)moved.y -
           speed * fabs(speed) / (2 * gravity);
}

/* States with the same key are taken to have much the same future. Dashes multiply them, so their
 * key is coarser. */
static uint64_t key_of(const struct search *search, const struct node *node)
{
    const struct play_state *state = &node->state;
    const struct point cell = search->world->cell;
    const double cells = node->effort < EFFORT_DASH || search->world->movement->top_down ? 1 : 1.5;
    const struct vector velocity = state->body.velocity;
    const int32_t parts[] = {
        (int32_t)floor((double)state->body.position.x / (cell.x * cells)),
        (int32_t)floor((double)state->body.position.y / (cell.y * cells)),
        (int32_t)floor(MIN((double)velocity.y / (cell.y * FAST), 0)),
        horizontal_direction_held(state),
        state->dashing,
        state->dashes,
        state->air_jumps,
        state->may_jump,
        state->rolling,
        (int32_t)node->effort,
    };
    return hash_bytes(0, parts, sizeof parts);
}

static void add_node(struct search *search, const struct node *node)
{
    struct queue *queue = &search->queues[node->effort];
    *ARRAY_PUSH(queue->nodes, queue->count) = (int32_t)search->node_count;
    *ARRAY_PUSH(search->nodes, search->node_count) = *node;
}

/* A slow player needs several steps to get to another key, so a node may displace its own parent.
 */
static bool displaces(const struct search *search, const struct node *node, int32_t rival)
{
    const double margin = 2;
    const struct play_state *other = &search->nodes[rival].state;
    if (rival == node->parent) {
        return !vector_is_tiny(node->state.body.velocity);
    }
    return merit_of(search, &node->state) > merit_of(search, other) + margin;
}

static void offer_node(struct search *search, const struct node *node)
{
    const uint64_t key = key_of(search, node);
    const uint32_t rival = table_get(&search->seen, key);
    if (!rival || displaces(search, node, (int32_t)rival - 1)) {
        add_node(search, node);
        table_set(&search->seen, key, (uint32_t)search->node_count);
    }
}

static void add_flight(struct search *search, struct flight flight)
{
    const uint64_t key = table_pair(flight.landing.cell.x, flight.landing.cell.y);
    const uint32_t known = table_get(&search->landed, key);
    if (!known) {
        *ARRAY_PUSH(search->flights, search->flight_count) = flight;
        table_set(&search->landed, key, (uint32_t)search->flight_count);
    } else if (flight.landing.effort < search->flights[known - 1].landing.effort) {
        search->flights[known - 1] = flight;
    }
}

/* Holds the controls for one step, or until a landing. `trail` may be NULL. */
static void play_choice(const struct world *world, struct play_state *state, controls held,
                        struct trail *trail)
{
    /* A roll must end before a dash, and a key must be let go before it is pressed again. */
    const controls presses = held & (CONTROL_JUMP | CONTROL_DASH);
    if (presses & state->held || (held & CONTROL_DASH && state->rolling)) {
        play_step(world, state, held & (controls)~presses, NULL);
    }
    /* Jump stays held, since some games cut a jump short otherwise. */
    held |= state->held & CONTROL_JUMP;
    for (int frame = 0; frame < STEP_FRAMES; frame++) {
        play_step(world, state, held, NULL);
        if (trail) {
            trail_add(trail, world, state);
        }
        if (state->body.on_floor && !world->movement->top_down) {
            break;
        }
    }
}

static bool crosses_target(const struct search *search, const struct play_state *before,
                           const struct play_state *after)
{
    return search->query->has_target &&
           area_contains(area_between(cell_of(search, before), cell_of(search, after)),
                         search->query->target);
}

static bool is_worth_following(const struct search *search, const struct play_state *state)
{
    if (search->world->movement->top_down) {
        return state->frame - search->start.frame < FRAMES_PER_SECOND;
    }
    const double depth = (double)(state->body.position.y - search->start.body.position.y);
    return !state->body.on_floor && depth < DEEPEST_FLIGHT * search->world->cell.y;
}

/* A contact takes effect a frame late, and a corner that is brushed is a floor for one frame. */
static bool stays_standing(const struct world *world, struct play_state state)
{
    state.body.velocity.x = 0;
    play_step(world, &state, 0, NULL);
    return state.outcome == OUTCOME_RUNNING && state.body.on_floor;
}

static void try_choice(struct search *search, int32_t parent, controls held)
{
    const struct node *from = &search->nodes[parent];
    struct node node = {from->state, parent, held, from->effort};
    if (held & CONTROL_DASH) {
        node.effort = MIN(MAX(node.effort, EFFORT_ROLL) + 1, EFFORT_COUNT - 1);
    }
    play_choice(search->world, &node.state, held, NULL);
    search->frames += STEP_FRAMES;
    if (node.state.outcome != OUTCOME_RUNNING) {
        return;
    }
    struct flight flight = {{.effort = node.effort}, parent, held};
    const bool is_easier = !search->passed_target || node.effort < search->passing.landing.effort;
    if (is_easier && crosses_target(search, &from->state, &node.state)) {
        search->passed_target = true;
        search->passing = flight;
    }
    if (node.state.body.on_floor && stays_standing(search->world, node.state)) {
        flight.landing.cell = landing_cell(search, &node.state);
        add_flight(search, flight);
    }
    if (is_worth_following(search, &node.state)) {
        offer_node(search, &node);
    }
}

/* Most turns in the air lead only where another flight goes, so they are not tried. */
static bool is_worth_steering(const struct search *search, const struct node *node, controls way)
{
    const struct play_state *state = &node->state;
    const controls before = state->held & (CONTROL_LEFT | CONTROL_RIGHT);
    if (way == before || node->parent == NO_PARENT || search->world->movement->top_down) {
        return true;
    }
    if (state->dashing || (way && before)) {
        return false;
    }
    const bool falls_fast = (double)state->body.velocity.y > FAST * search->world->cell.y;
    return !way || !falls_fast;
}

static void expand(struct search *search, int32_t index)
{
    static const controls ways[] = {CONTROL_RIGHT, CONTROL_LEFT, 0};
    const struct movement *movement = search->world->movement;
    const struct play_state state = search->nodes[index].state;
    const controls abilities = play_controls(movement);
    const bool may_jump = abilities & CONTROL_JUMP && (state.may_jump || state.air_jumps > 0);
    const bool may_dash = abilities & CONTROL_DASH && state.dashes > 0 && !state.dashing;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const controls way = ways[i];
        const controls roll = state.rolling && way ? CONTROL_ROLL : 0;
        if (!is_worth_steering(search, &search->nodes[index], way)) {
            continue;
        }
        try_choice(search, index, way | roll);
        if (movement->top_down) {
            try_choice(search, index, way | CONTROL_UP);
            try_choice(search, index, way | CONTROL_DOWN);
        }
        if (may_jump) {
            try_choice(search, index, way | roll | CONTROL_JUMP);
        }
        if (may_dash && abilities & CONTROL_UP) {
            try_choice(search, index, way | CONTROL_DASH | CONTROL_UP);
        }
        if (may_dash && way) {
            try_choice(search, index, way | CONTROL_DASH);
        }
    }
}

/* Runs across the cell at full speed, and takes off at its edge and as late as the game allows. */
static void add_take_offs(struct search *search, controls held)
{
    const struct world *world = search->world;
    const struct cell home = landing_cell(search, &search->start);
    const double speed = held & CONTROL_LEFT ? -world->movement->speed : world->movement->speed;
    struct node node = {search->start, NO_PARENT, held,
                        held & CONTROL_ROLL ? EFFORT_ROLL : EFFORT_JUMP};
    node.state.body.velocity.x = (float)speed;
    for (int frame = 0; frame < LONGEST_RUN_UP; frame++) {
        struct play_state next = node.state;
        play_step(world, &next, held, NULL);
        const bool is_too_late =
            next.body.on_floor ? !cell_equal(landing_cell(search, &next), home) : !next.may_jump;
        if (is_too_late || next.outcome != OUTCOME_RUNNING) {
            break;
        }
        if (node.state.body.on_floor && !next.body.on_floor) {
            add_node(search, &node);
        }
        node.state = next;
    }
    add_node(search, &node);
}

static bool is_superseded(const struct search *search, int32_t index)
{
    const struct node *node = &search->nodes[index];
    return node->parent != NO_PARENT &&
           table_get(&search->seen, key_of(search, node)) != (uint32_t)index + 1;
}

static void explore(struct search *search)
{
    const struct reach_query *query = search->query;
    const struct movement *movement = search->world->movement;
    add_node(search, &(struct node){search->start, NO_PARENT, 0, EFFORT_JUMP});
    if (!movement->top_down) {
        add_take_offs(search, CONTROL_RIGHT);
        add_take_offs(search, CONTROL_LEFT);
    }
    if (play_controls(movement) & CONTROL_ROLL) {
        add_take_offs(search, CONTROL_RIGHT | CONTROL_ROLL);
        add_take_offs(search, CONTROL_LEFT | CONTROL_ROLL);
    }
    for (size_t effort = 0; effort < EFFORT_COUNT; effort++) {
        const struct queue *queue = &search->queues[effort];
        for (size_t i = 0; i < queue->count && search->frames < MOST_FRAMES; i++) {
            if (query->interrupted && query->interrupted(query->context)) {
                return;
            }
            if (!is_superseded(search, queue->nodes[i])) {
                expand(search, queue->nodes[i]);
            }
        }
    }
}

static const struct flight *flight_to(const struct search *search, struct cell cell)
{
    const uint32_t number = table_get(&search->landed, table_pair(cell.x, cell.y));
    return number ? &search->flights[number - 1] : NULL;
}

struct hazard_test {
    const struct world *world;
    struct box box;
    bool is_safe;
};

static bool note_if_deadly(void *context, uint32_t index)
{
    struct hazard_test *test = context;
    const struct thing *thing = &test->world->things[index];
    test->is_safe = thing->effect != EFFECT_KILL || !thing_touches(thing, 0, test->box);
    return test->is_safe;
}

static bool is_safe_ledge(const struct search *search, struct cell cell)
{
    const struct box box = layer_box(&search->grid, area_between(cell, cell));
    struct hazard_test test = {search->world, box_grown(box, -0.5), true};
    world_visit_things(search->world, test.box, note_if_deadly, &test);
    return test.is_safe && has_floor(search, cell);
}

/* The search lands on only some cells of a ledge. Those just short of one are no harder to get to.
 */
static void fill_toward_start(struct search *search, struct flight flight, int32_t start_x)
{
    struct cell *cell = &flight.landing.cell;
    for (int filled = 0; filled < WIDEST_FILL && cell->x != start_x; filled++) {
        cell->x += cell->x < start_x ? 1 : -1;
        if (!is_safe_ledge(search, *cell)) {
            return;
        }
        add_flight(search, flight);
    }
}

static int compare_landings(const void *first, const void *second)
{
    const struct cell a = ((const struct landing *)first)->cell;
    const struct cell b = ((const struct landing *)second)->cell;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static void list_landings(struct search *search, struct reach *reach)
{
    const size_t played = search->world->movement->top_down ? 0 : search->flight_count;
    struct flight *flights = memory_copy(search->flights, played * sizeof *flights);
    for (size_t i = 0; i < played; i++) {
        fill_toward_start(search, flights[i], reach->standing_cell.x);
    }
    free(flights);
    reach->landing_count = search->flight_count;
    reach->landings = memory_new(MAX(search->flight_count, 1), sizeof *reach->landings);
    for (size_t i = 0; i < search->flight_count; i++) {
        reach->landings[i] = search->flights[i].landing;
    }
    qsort(reach->landings, reach->landing_count, sizeof *reach->landings, compare_landings);
}

/* Adds the way to a node, and then that of the choice made there. */
static void trace_flight(const struct search *search, int32_t index, controls held,
                         struct trail *arc)
{
    const struct node *node = &search->nodes[index];
    struct play_state state = node->state;
    if (node->parent != NO_PARENT) {
        trace_flight(search, node->parent, node->held, arc);
    } else {
        trail_add(arc, search->world, &search->start);
    }
    play_choice(search->world, &state, held, arc);
}

/* A target in the ground stands for the ledge on top of it, and one in the air is passed through.
 */
static void trace_arc(const struct search *search, struct reach *reach)
{
    const struct cell target = search->query->target;
    const struct flight *flight = flight_to(search, target);
    if (!flight) {
        flight = flight_to(search, (struct cell){target.x, target.y - 1});
    }
    if (!flight && search->passed_target && !has_floor(search, target)) {
        flight = &search->passing;
    }
    if (flight) {
        reach->arc_effort = flight->landing.effort;
        trace_flight(search, flight->node, flight->held, &reach->arc);
    }
}

/* Reports the patrols, and then disarms them. A goal is disarmed too, so that flights go on. */
static void take_out_patrols(struct world *world, struct box near, struct reach *reach)
{
    for (size_t i = 0; i < world->thing_count; i++) {
        struct thing *thing = &world->things[i];
        const bool patrols = thing->patrol.step != 0;
        if (patrols && boxes_touch(thing->box, near)) {
            *ARRAY_PUSH(reach->patrols, reach->patrol_count) =
                (struct patrol_range){thing_range(thing), thing->kind->look.foreground};
        }
        if (patrols || thing->effect == EFFECT_WIN) {
            thing->effect = EFFECT_NONE;
        }
    }
}

/* Lets the player drop from the cell. Returns whether that ends on safe ground. */
static bool settle(struct search *search, struct box cell)
{
    const struct world *world = search->world;
    struct play_state *state = &search->start;
    const double lowest = cell.bottom + LONGEST_DROP * world->cell.y;
    *state = play_start(world, run_free_position(world, play_position_in(world, cell)));
    for (int frame = 0;
         frame < LONGEST_FALL && !state->body.on_floor && (double)state->body.position.y < lowest;
         frame++) {
        play_step(world, state, 0, NULL);
    }
    /* Contacts come a frame late, and timers from the drop would spoil a late jump. */
    play_step(world, state, 0, NULL);
    state->coyote_timers = 0;
    return state->body.on_floor && state->outcome == OUTCOME_RUNNING;
}

static void search_clear(struct search *search)
{
    for (size_t i = 0; i < EFFORT_COUNT; i++) {
        free(search->queues[i].nodes);
    }
    free(search->nodes);
    free(search->flights);
    table_clear(&search->seen);
    table_clear(&search->landed);
}

static struct box box_around(const struct layer *grid, struct cell cell, int32_t columns,
                             int32_t rows)
{
    return layer_box(
        grid, (struct area){cell.x - columns, cell.y - rows, cell.x + columns, cell.y + rows});
}

bool reach_find(const struct reach_query *query, struct reach *reach, struct error *error)
{
    const struct layer *grid = query->grid;
    const struct box copied = box_around(grid, query->from, COPIED_COLUMNS, COPIED_ROWS);
    struct world *world = world_new(query->level, &copied, error);
    if (!world) {
        return false;
    }
    struct search search = {.query = query, .world = world};
    search.grid = layer_blank(LAYER_TILES, grid->cell_width, grid->cell_height);
    search.grid.offset = grid->offset;
    take_out_patrols(world, box_around(grid, query->from, PATROL_COLUMNS, COPIED_ROWS), reach);
    reach->stands = settle(&search, box_around(grid, query->from, 0, 0));
    if (reach->stands) {
        reach->standing_cell = landing_cell(&search, &search.start);
        reach->camera = play_camera_box(world, &search.start);
        explore(&search);
        list_landings(&search, reach);
    }
    if (reach->stands && query->has_target) {
        trace_arc(&search, reach);
    }
    search_clear(&search);
    world_free(world);
    return true;
}

void reach_clear(struct reach *reach)
{
    free(reach->landings);
    free(reach->patrols);
    free(reach->arc.points);
    *reach = (struct reach){0};
}
