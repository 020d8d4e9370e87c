#include "mode/last_run.h"

#include "view/frame.h"
#include "view/motion.h"

#define TRAIL COLOUR(0xffffff)
#define DEATH COLOUR(0xff5f5f)

static const struct mode last_run_overlay;

struct last_run *last_run_find(const struct editor *editor)
{
    return mode_is_active(editor, &last_run_overlay) ? mode_state(editor, &last_run_overlay) : NULL;
}

struct last_run *last_run_keep(struct editor *editor)
{
    struct last_run *last = last_run_find(editor);
    return last ? last : mode_enter(editor, &last_run_overlay);
}

static bool is_near(struct point a, struct point b)
{
    return hypot(a.x - b.x, a.y - b.y) < 0.5;
}

static struct point position_of(const struct play_state *state)
{
    return (struct point){(double)state->body.position.x, (double)state->body.position.y};
}

void last_run_record(struct last_run *last, const struct run *run)
{
    controls pressed = 0;
    last->inputs.count = 0;
    for (size_t i = 0; i < run->inputs.count; i++) {
        inputs_add(&last->inputs, run->inputs.frames[i], 1);
        pressed |= run->inputs.frames[i];
    }
    last->trail.count = 0;
    replay_trail(run->world, run->start, &run->inputs, &last->trail);
    last->start = run->start;
    last->began_at_spawn = run->world->has_spawn && is_near(run->start, run->world->spawn);
    last->footing = run_last_footing(run);
    last->failed = run_has_failed(run);
    /* A player who was never steered starts at the spawn again, wherever that is by then. */
    const bool has_moved = pressed || !last->began_at_spawn;
    last->may_go_on = has_moved && last->footing.body.on_floor && run->state.outcome != OUTCOME_WON;
}

struct run last_run_resume(const struct last_run *last, struct world *world)
{
    const struct point place = position_of(&last->footing);
    struct run run = run_replay(world, last->start, &last->inputs, (size_t)last->footing.frame);
    if (run.state.outcome == OUTCOME_RUNNING && is_near(position_of(&run.state), place)) {
        return run;
    }
    run_clear(&run);
    world->dashes = last->footing.most_dashes;
    return run_begin(world, run_free_position(world, place));
}

static void leave(struct editor *editor)
{
    struct last_run *last = last_run_find(editor);
    inputs_clear(&last->inputs);
    free(last->trail.points);
}

static void hide_trail(struct editor *editor)
{
    last_run_find(editor)->trail.count = 0;
}

static void draw(const struct frame *frame)
{
    const struct last_run *last = last_run_find(frame->editor);
    const struct viewport viewport = frame_viewport(frame);
    motion_draw_trail(frame->canvas, &viewport, &last->trail, U'°', TRAIL);
    if (last->failed && last->trail.count > 0) {
        motion_draw_label(frame->canvas, &viewport, last->trail.points[last->trail.count - 1], "××",
                          DEATH);
    }
}

static const struct mode last_run_overlay = {
    .type = MODE_OVERLAY,
    .state_size = sizeof(struct last_run),
    .leave = leave,
    .cancel = hide_trail,
    .draw = draw,
};
