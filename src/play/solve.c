/* A best-first search over moves, made in passes that ask ever more skill of the player. */
#include "play/solve.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/scheduler.h"
#include "base/text.h"
#include "play/distances.h"
#include "play/frontier.h"
#include "play/moves.h"

enum {
    MOST_NODES = 1 << 21, /* in one pass, which is about 350 MiB */
    FEW_NODES = 40000,
    LEAP_BAND_CELLS = 8,
    NODES_BETWEEN_AIMS = 500, /* at least, since measuring distances again is costly */
};

/* What makes a state rank worse, in the same unit as a cell of distance from the target. */
#define COST_OF_FRAME 0.1F
#define COST_OF_NEW_KEYS 0.2F
#define COST_OF_CROWDING 0.3F /* for each state that is already in the same cell */

/* A move is "forgiving" if it ends the same way from this many pixels to either side. */
#define NUDGE 0.25F

struct pass {
    int move_frames;
    bool forgiving; /* the pass tries only forgiving moves */
    /*
     * It looks for the longest jumps. It does not turn in the air, and of states that differ only
     * a little in height it keeps the highest, which leaves far fewer to try.
     */
    bool leaps;
    size_t most_nodes;
    double time_share; /* the fraction of the remaining time that the pass may use */
};

/* The first two are short, and between them they finish most levels. */
static const struct pass passes[] = {
    {.move_frames = 6, .forgiving = true, .most_nodes = FEW_NODES, .time_share = 0.5},
    {.move_frames = 4,
     .forgiving = true,
     .leaps = true,
     .most_nodes = FEW_NODES,
     .time_share = 0.5},
    {.move_frames = 6, .forgiving = true, .most_nodes = MOST_NODES, .time_share = 0.5},
    {.move_frames = 2, .leaps = true, .most_nodes = MOST_NODES, .time_share = 0.4},
    {.move_frames = 3, .most_nodes = MOST_NODES, .time_share = 1},
};

struct node {
    struct play_state state;
    uint32_t parent; /* the first node is the start, and has none */
    float cost;      /* the cost of reaching this node from the start */
    controls move;
};

struct search {
    const struct world *world;
    const struct solve_options *options;
    struct solution *solution;
    struct distances distances;
    bool *targets; /* for each thing, whether it has yet to be reached */
    size_t target_count;
    bool targets_changed;
    float nearest; /* the distance at which the solution's run ends */

    const struct pass *pass;
    int64_t deadline;
    bool stopped;
    struct node *nodes;
    size_t node_count;
    struct frontier frontier;
    struct table seen;   /* the best merit of each likeness */
    struct table crowds; /* how many states each cell has */
};

static void stop(struct search *search, enum solve_ending ending)
{
    search->stopped = true;
    search->solution->ending = ending;
}

static bool may_go_on(void *context)
{
    struct search *search = context;
    const struct solve_options *options = search->options;
    if (search->stopped) {
        return false;
    }
    if (options->interrupted && options->interrupted(options->context)) {
        stop(search, SOLVE_INTERRUPTED);
    } else if (clock_microseconds() >= search->deadline) {
        stop(search, SOLVE_OUT_OF_TIME);
    } else if (search->node_count + MOST_MOVES >= search->pass->most_nodes) {
        stop(search, SOLVE_OUT_OF_MEMORY);
    }
    return !search->stopped;
}

static void drop_target(struct search *search, size_t thing)
{
    search->targets_changed |= search->targets[thing];
    search->target_count -= search->targets[thing];
    search->targets[thing] = false;
}

static void note_pickup(void *context, const struct thing *thing)
{
    struct search *search = context;
    const size_t index = (size_t)(thing - search->world->things);
    search->solution->reached[index] = true;
    drop_target(search, index);
}

/* Returns whether the move brushed a corner on the way up, which counts as a floor. */
static bool make_move(struct search *search, struct play_state *state, controls move,
                      const struct play_listener *listener)
{
    const struct play_state start = *state;
    const int length = search->pass->move_frames;
    bool brushed = false;
    for (int frame = 0; frame < length; frame++) {
        const controls held = move_controls(search->world, &start, move, frame, length);
        play_step(search->world, state, held, listener);
        brushed |= state->body.on_floor && state->body.velocity.y < 0;
    }
    return brushed && !search->world->movement->top_down;
}

static bool is_forgiving(struct search *search, const struct node *node)
{
    const struct play_state *end = &node->state;
    for (int side = -1; side <= 1; side += 2) {
        struct play_state other = search->nodes[node->parent].state;
        other.body.position.x += (float)side * NUDGE;
        make_move(search, &other, node->move, NULL);
        const struct vector apart = vector_difference(other.body.position, end->body.position);
        if (other.outcome != end->outcome || other.body.on_floor != end->body.on_floor ||
            other.dashes != end->dashes || other.taken != end->taken ||
            vector_length(apart) > 4 * NUDGE) {
            return false;
        }
    }
    return true;
}

/* Makes the run that leads to the node the solution's. The node need not have been kept. */
static void record_run(struct search *search, const struct node *last)
{
    const int length = search->pass->move_frames;
    struct inputs *inputs = &search->solution->inputs;
    inputs->count = 0;
    inputs_add(inputs, 0, (size_t)last->state.frame);
    for (const struct node *node = last; node != search->nodes;) {
        const struct node *parent = &search->nodes[node->parent];
        for (int32_t frame = parent->state.frame; frame < node->state.frame; frame++) {
            inputs->frames[frame] = move_controls(search->world, &parent->state, node->move,
                                                  frame - parent->state.frame, length);
        }
        node = parent;
    }
}

static void record_win(struct search *search, const struct node *node)
{
    record_run(search, node);
    search->solution->found = true;
    search->solution->precise = !search->pass->forgiving;
    for (size_t i = 0; i < search->world->thing_count; i++) {
        if (search->world->things[i].effect == EFFECT_WIN) {
            drop_target(search, i);
        }
    }
}

static struct point middle_of(const struct search *search, const struct node *node)
{
    return box_centre(play_body_box(search->world, &node->state));
}

static void add_to_frontier(struct search *search, uint32_t number)
{
    const struct node *node = &search->nodes[number];
    const struct point middle = middle_of(search, node);
    const struct layer grid = {.cell_width = (int32_t)search->world->cell.x,
                               .cell_height = (int32_t)search->world->cell.y};
    const struct cell cell = layer_cell_at(&grid, middle);
    const uint32_t crowd = table_get(&search->crowds, table_pair(cell.x, cell.y));
    table_set(&search->crowds, table_pair(cell.x, cell.y), crowd + 1);
    const float rank =
        distances_from(&search->distances, middle) + node->cost + COST_OF_CROWDING * (float)crowd;
    frontier_add(&search->frontier, (struct candidate){rank, number});
}

/* At least 1, and greater for each pixel by which the state is higher within its band. */
static uint32_t merit_in_band(const struct play_state *state, double band)
{
    const double y = (double)state->body.position.y;
    return band > 0 ? (uint32_t)(1 + (floor(y / band) + 1) * band - y) : 1;
}

static void try_move(struct search *search, uint32_t parent, controls move)
{
    struct node node = search->nodes[parent];
    node.cost += COST_OF_FRAME * (float)search->pass->move_frames;
    node.cost += move != node.move ? COST_OF_NEW_KEYS : 0;
    node.parent = parent;
    node.move = move;
    const struct play_listener listener = {note_pickup, search};
    const bool brushed = make_move(search, &node.state, move, &listener);
    const bool won = node.state.outcome == OUTCOME_WON;
    if (node.state.outcome == OUTCOME_DIED || (won && search->solution->found) ||
        play_is_lost(search->world, &node.state) || node.state.frame > MOST_INPUT_FRAMES) {
        return;
    }
    const double band = search->pass->leaps && !node.state.body.on_floor
                            ? LEAP_BAND_CELLS * search->world->cell.y
                            : 0;
    const uint64_t likeness =
        state_likeness(search->world, &node.state, search->pass->move_frames, band);
    const uint32_t merit = merit_in_band(&node.state, band);
    if ((!won && table_get(&search->seen, likeness) >= merit) ||
        (search->pass->forgiving && (brushed || !is_forgiving(search, &node)))) {
        return;
    }
    if (won) {
        record_win(search, &node);
        return;
    }
    table_set(&search->seen, likeness, merit);
    *ARRAY_PUSH(search->nodes, search->node_count) = node;
    add_to_frontier(search, (uint32_t)search->node_count - 1);
}

/* Measures the distances to the targets that are left, and ranks the frontier by them. */
static void aim_at_targets(struct search *search)
{
    distances_measure(&search->distances, search->targets, may_go_on, search);
    search->targets_changed = false;
    const struct frontier old = search->frontier;
    search->frontier = (struct frontier){0};
    table_clear(&search->crowds);
    for (size_t i = 0; i < old.count && may_go_on(search); i++) {
        add_to_frontier(search, old.items[i].node);
    }
    free(old.items);
}

/* Records the run that has come nearest to a goal, if it beats those of earlier passes. */
static void record_nearest(struct search *search)
{
    const struct node *best = NULL;
    for (const struct node *node = search->nodes; node < search->nodes + search->node_count;
         node++) {
        const float distance = distances_from(&search->distances, middle_of(search, node));
        if (distance < search->nearest) {
            search->nearest = distance;
            best = node;
        }
    }
    if (best) {
        record_run(search, best);
    }
}

static void expand_best(struct search *search)
{
    const uint32_t parent = frontier_take_best(&search->frontier).node;
    controls moves[MOST_MOVES];
    const size_t count = moves_list(search->world, &search->nodes[parent].state, moves);
    const struct node *node = &search->nodes[parent];
    const bool may_steer = !search->pass->leaps || node->state.body.on_floor;
    const controls kept = may_steer ? 0 : node->move & (CONTROL_LEFT | CONTROL_RIGHT);
    for (size_t i = 0; i < count; i++) {
        if ((moves[i] & kept) == kept) {
            try_move(search, parent, moves[i]);
        }
    }
}

static void run_pass(struct search *search)
{
    const struct play_state start = play_start(search->world, search->options->start);
    *ARRAY_PUSH(search->nodes, search->node_count) = (struct node){.state = start};
    frontier_add(&search->frontier, (struct candidate){0, 0});
    search->stopped = false;
    search->solution->ending = SOLVE_EXHAUSTED;
    size_t next_aim = 0;
    while (search->target_count > 0 && search->frontier.count > 0 && may_go_on(search)) {
        if (search->targets_changed && search->node_count >= next_aim) {
            aim_at_targets(search);
            next_aim = search->node_count + MAX(search->node_count / 8, NODES_BETWEEN_AIMS);
        } else {
            expand_best(search);
        }
    }
    if (!search->solution->found && search->solution->ending != SOLVE_INTERRUPTED) {
        record_nearest(search);
    }
    search->solution->states += search->node_count;
    search->targets_changed |= search->stopped; /* the distances may be incomplete */
    search->node_count = 0;
    search->frontier.count = 0;
    table_clear(&search->seen);
    table_clear(&search->crowds);
}

/* Searches for a goal, or for the pickups not yet reached, in every pass if need be. */
static void search_for(struct search *search, bool pickups, int64_t end)
{
    const struct world *world = search->world;
    search->target_count = 0;
    for (size_t i = 0; i < world->thing_count; i++) {
        const struct thing *thing = &world->things[i];
        search->targets[i] = pickups ? thing_is_pickup(thing) && !search->solution->reached[i]
                                     : thing->effect == EFFECT_WIN;
        search->target_count += search->targets[i];
    }
    search->targets_changed = true;
    for (search->pass = passes; search->pass < passes + COUNT_OF(passes); search->pass++) {
        if (search->target_count == 0 || search->solution->ending == SOLVE_INTERRUPTED) {
            break;
        }
        const int64_t now = clock_microseconds();
        search->deadline = now + (int64_t)((double)(end - now) * search->pass->time_share);
        run_pass(search);
    }
}

struct solution solve(const struct world *world, const struct solve_options *options)
{
    struct solution solution = {.ending = SOLVE_NO_GOAL};
    solution.reached = memory_new(world->thing_count + 1, sizeof *solution.reached);
    struct search search = {.world = world, .options = options, .solution = &solution};
    search.nearest = HUGE_VALF;
    search.targets = memory_new(world->thing_count + 1, sizeof *search.targets);
    distances_init(&search.distances, world, options->start);

    const int64_t time = (int64_t)(options->seconds * SECOND);
    const int64_t end = clock_microseconds() + time;
    search_for(&search, false, options->pickups ? end - time / 3 : end);
    if (solution.found) {
        solution.ending = SOLVE_FOUND;
    }
    if (options->pickups) {
        const enum solve_ending ending = solution.ending;
        search.nearest = 0; /* so that no run toward a pickup replaces the one toward the goal */
        search_for(&search, true, end);
        solution.ending = solution.ending == SOLVE_INTERRUPTED ? SOLVE_INTERRUPTED : ending;
    }
    solution.last = replay_trail(world, options->start, &solution.inputs, &solution.trail);

    distances_clear(&search.distances);
    free(search.targets);
    free(search.nodes);
    free(search.frontier.items);
    return solution;
}

void solution_clear(struct solution *solution)
{
    inputs_clear(&solution->inputs);
    free(solution->trail.points);
    free(solution->reached);
    *solution = (struct solution){0};
}

struct cell solution_last_cell(const struct solution *solution, const struct level *level)
{
    const struct layer layout = level_cell_layout(level, level_main_layer(level));
    return layer_cell_at(&layout, solution->trail.points[solution->trail.count - 1]);
}

void solution_summarise(const struct solution *solution, struct buffer *out)
{
    static const char *const causes[] = {
        [SOLVE_EXHAUSTED] = "among all the moves tried",
        [SOLVE_OUT_OF_TIME] = "before the time ran out",
        [SOLVE_OUT_OF_MEMORY] = "within the limit on memory",
        [SOLVE_INTERRUPTED] = "before the search was stopped",
    };
    const size_t frames = solution->inputs.count;
    if (solution->found) {
        buffer_printf(out, "found a route of %zu frame%s (%.1f s)%s", frames, text_plural(frames),
                      (double)frames / FRAMES_PER_SECOND,
                      solution->precise ? ", which may be too precise for a person" : "");
    } else if (solution->ending == SOLVE_NO_GOAL) {
        buffer_add_text(out, "no route found: the level has no goal");
    } else {
        buffer_printf(out, "no route found %s", causes[solution->ending]);
    }
}

void solution_describe(const struct solution *solution, const struct level *level,
                       struct buffer *out)
{
    solution_summarise(solution, out);
    if (!solution->found && solution->ending != SOLVE_NO_GOAL) {
        const struct cell cell = solution_last_cell(solution, level);
        buffer_printf(out, "; the best run got as far as %" PRId32 ",%" PRId32, cell.x, cell.y);
    }
}
