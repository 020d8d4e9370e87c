#include "play/run.h"

/* A footing fewer frames than this before a death would only lead to the same death. */
enum { FRAMES_BEFORE_DEATH = 20 };

/* How many cells of solid ground a buried player is lifted through. */
enum { DEEPEST_BURIAL = 32 };

struct run run_begin(const struct world *world, struct point start)
{
    return (struct run){.world = world, .start = start, .state = play_start(world, start)};
}

void run_clear(struct run *run)
{
    inputs_clear(&run->inputs);
}

void run_step(struct run *run, controls held)
{
    inputs_add(&run->inputs, held, 1);
    play_step(run->world, &run->state, held, NULL);
}

struct run run_replay(const struct world *world, struct point start, const struct inputs *inputs,
                      size_t frames)
{
    struct run run = run_begin(world, start);
    for (size_t i = 0; i < MIN(frames, inputs->count) && run.state.outcome == OUTCOME_RUNNING;
         i++) {
        run_step(&run, inputs->frames[i]);
    }
    return run;
}

void run_truncate(struct run *run, size_t frames)
{
    const struct run shorter = run_replay(run->world, run->start, &run->inputs, frames);
    run_clear(run);
    *run = shorter;
}

bool run_has_failed(const struct run *run)
{
    return run->state.outcome == OUTCOME_DIED || play_is_lost(run->world, &run->state);
}

struct play_state run_last_footing(const struct run *run)
{
    const size_t unsafe = run_has_failed(run) ? FRAMES_BEFORE_DEATH : 0;
    struct play_state state = play_start(run->world, run->start);
    struct play_state footing = state;
    for (size_t i = 0; i + unsafe < run->inputs.count; i++) {
        play_step(run->world, &state, run->inputs.frames[i], NULL);
        if (state.body.on_floor) {
            footing = state;
        }
    }
    return footing;
}

struct point run_free_position(const struct world *world, struct point position)
{
    for (int cells = 0; cells <= DEEPEST_BURIAL; cells++) {
        const struct point lifted = {position.x, position.y - cells * world->cell.y};
        const struct box body = box_moved(world->movement->body, lifted.x, lifted.y);
        if (!solids_touch(&world->solids, box_grown(body, -1), SURFACE_SOLID)) {
            return lifted;
        }
    }
    return position;
}
