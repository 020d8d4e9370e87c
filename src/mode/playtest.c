#include "mode/playtest.h"

#include "editor/hints.h"
#include "mode/chase.h"
#include "mode/last_run.h"
#include "play/steering.h"
#include "view/frame.h"
#include "view/motion.h"

enum { MOST_SLOWNESS = 3, FARTHEST_ZOOM = -1, NEAREST_ZOOM = 2, MOST_DASH_MARKS = 6 };

/* After a longer hold-up, such as a suspension, the rest of the missed time is not played. */
enum { MOST_MISSED_FRAMES = FRAMES_PER_SECOND / 2 };

struct playtest {
    struct world *world;
    struct key spawn;
    struct run run;
    size_t restart_frame;   /* the frame to which a death takes the run back */
    struct run failed;      /* the attempt that last ended in a death, until the next is steered */
    struct inputs playback; /* empty unless a recorded run is being shown */
    struct steering steering;
    bool has_steered;
    struct chase chase;
    struct timer timer; /* inactive while paused */
    size_t deaths;
    size_t collectables;
    const char *collectable_name; /* the name of the first collectable's kind */
};

static const struct mode playtest_panel;

static struct playtest *playtest_of(const struct editor *editor)
{
    return mode_state(editor, &playtest_panel);
}

bool playtest_is_open(const struct editor *editor)
{
    return mode_is_active(editor, &playtest_panel);
}

static struct cell cell_of_player(const struct editor *editor, const struct run *run)
{
    return layer_cell_at(document_grid(editor->document),
                         box_centre(play_body_box(run->world, &run->state)));
}

static bool is_paused(const struct playtest *playtest)
{
    return !playtest->timer.scheduler;
}

static void aim_camera(struct editor *editor)
{
    struct playtest *playtest = playtest_of(editor);
    chase_jump(&playtest->chase, cell_of_player(editor, &playtest->run),
               playtest->run.state.facing);
}

static void restart_after_death(struct editor *editor)
{
    struct playtest *playtest = playtest_of(editor);
    struct run *failed = &playtest->failed;
    run_clear(failed);
    *failed = playtest->run;
    playtest->run =
        run_replay(failed->world, failed->start, &failed->inputs, playtest->restart_frame);
    playtest->deaths++;
    if (playtest->steering.latching) {
        steering_release_all(&playtest->steering);
    }
    aim_camera(editor);
}

/* Just after a death, the run that matters to a person is still the one that failed. */
static bool is_just_after_death(const struct playtest *playtest)
{
    return playtest->failed.inputs.count > 0;
}

static bool has_ended(const struct playtest *playtest)
{
    const size_t last = playtest->playback.count > 0 ? playtest->playback.count : MOST_INPUT_FRAMES;
    return playtest->run.state.outcome != OUTCOME_RUNNING || playtest->run.inputs.count >= last;
}

static void play_frame(struct editor *editor)
{
    struct playtest *playtest = playtest_of(editor);
    struct run *run = &playtest->run;
    const bool is_playback = playtest->playback.count > 0;
    const controls held =
        is_playback ? playtest->playback.frames[run->inputs.count]
                    : steering_take(&playtest->steering, run->world->movement, &run->state);
    run_step(run, held);
    if (held && run->inputs.count > playtest->restart_frame + FRAMES_PER_SECOND) {
        run_clear(&playtest->failed);
    }
    const float speed = run->state.body.velocity.x;
    chase_follow(&playtest->chase, cell_of_player(editor, run), (speed > 0) - (speed < 0),
                 run->state.frame);
    if (run_has_failed(run) && !is_playback) {
        restart_after_death(editor);
    }
}

static void play_frames(struct editor *editor, int64_t count)
{
    struct playtest *playtest = playtest_of(editor);
    for (int64_t i = 0; i < count && !has_ended(playtest); i++) {
        play_frame(editor);
    }
    if (has_ended(playtest)) {
        timer_stop(&playtest->timer);
    }
}

/* Whether the keys go to a prompt, a question or another panel instead of the game. */
static bool is_covered(const struct editor *editor)
{
    return editor->prompt.open || editor->question.text || mode_panel(editor) != &playtest_panel;
}

static void tick(void *context, int64_t ticks)
{
    struct editor *editor = context;
    if (!is_covered(editor)) {
        play_frames(editor, MIN(ticks, MOST_MISSED_FRAMES));
    }
}

static void start_clock(struct editor *editor)
{
    const int64_t period = ((int64_t)SECOND << last_run_keep(editor)->slowness) / FRAMES_PER_SECOND;
    timer_start(&playtest_of(editor)->timer, &editor->scheduler, period, tick, editor);
}

/*
 * Only after play has begun does a terminal say that it reports releases. It reports none while the
 * game is covered, so the keys that were held then count as let go.
 */
static void match_terminal(struct editor *editor)
{
    struct steering *steering = &playtest_of(editor)->steering;
    if (steering->latching == editor->hears_releases ||
        (editor->hears_releases && is_covered(editor))) {
        *steering = (struct steering){.latching = !editor->hears_releases};
    }
}

static void fit_window(struct editor *editor)
{
    struct camera *camera = &playtest_of(editor)->chase.camera;
    const struct area body = layout_of(editor).body;
    const struct cell size = {area_width(body), area_height(body)};
    match_terminal(editor);
    if (mode_panel(editor) != &playtest_panel) {
        timer_stop(&playtest_of(editor)->timer); /* so that the player returns to a paused game */
    }
    if (!cell_equal(camera->size, size)) {
        camera->size = size;
        aim_camera(editor);
    }
}

/* Enters the playtest mode, which takes ownership of `world` and `run`. */
static struct playtest *enter_playtest(struct editor *editor, struct world *world, struct run run)
{
    mode_end_gesture(editor);
    last_run_keep(editor);
    struct playtest *playtest = mode_enter(editor, &playtest_panel);
    playtest->world = world;
    playtest->spawn = level_find_role(editor->document->level, ROLE_SPAWN);
    playtest->run = run;
    playtest->restart_frame = run.inputs.count;
    playtest->chase.camera.zoom = CLAMP(editor->document->camera.zoom, 0, NEAREST_ZOOM);
    for (size_t i = 0; i < world->thing_count; i++) {
        if (world->things[i].effect == EFFECT_COLLECT && playtest->collectables++ == 0) {
            playtest->collectable_name = world->things[i].kind->name;
        }
    }
    fit_window(editor);
    start_clock(editor);
    return playtest;
}

bool playtest_open(struct editor *editor, enum playtest_start start, struct error *error)
{
    const struct document *document = editor->document;
    mode_leave(editor, &playtest_panel);
    const struct last_run *last = last_run_find(editor);
    if (start == START_AT_FOOTING && !(last && last->may_go_on)) {
        start = START_AT_SPAWN;
    }
    struct world *world = start == START_AT_SPAWN ? world_new_with_spawn(document->level, error)
                                                  : world_new(document->level, NULL, error);
    if (!world) {
        return false;
    }
    if (start == START_AT_CURSOR) {
        const struct box cell =
            layer_box(document_grid(document), area_between(document->cursor, document->cursor));
        enter_playtest(editor, world,
                       run_begin(world, run_free_position(world, play_position_in(world, cell))));
    } else if (start == START_AT_FOOTING) {
        enter_playtest(editor, world, last_run_resume(last, world));
    } else {
        enter_playtest(editor, world, run_begin(world, world->spawn));
    }
    return true;
}

bool playtest_watch(struct editor *editor, const struct inputs *inputs, struct error *error)
{
    if (!playtest_open(editor, START_AT_SPAWN, error)) {
        return false;
    }
    for (size_t i = 0; i < inputs->count; i++) {
        inputs_add(&playtest_of(editor)->playback, inputs->frames[i], 1);
    }
    return true;
}

static enum control control_named(const char *name)
{
    for (unsigned i = 0; i < CONTROL_COUNT; i++) {
        if (text_equal_nocase(control_names[i], name)) {
            return (enum control)(1U << i);
        }
    }
    return 0;
}

void playtest_press(struct editor *editor, const char *name)
{
    struct playtest *playtest = playtest_of(editor);
    match_terminal(editor);
    inputs_clear(&playtest->playback);
    playtest->has_steered = true;
    if (control_named(name)) {
        steering_press(&playtest->steering, playtest->world->movement, control_named(name));
    } else if (!editor->key_repeats) {
        steering_dash_diagonally(&playtest->steering, &playtest->run.state);
    }
}

static void release(struct editor *editor, const char *command)
{
    static const char verb[] = "control ";
    if (text_starts_with(command, verb)) {
        steering_release(&playtest_of(editor)->steering, control_named(command + strlen(verb)));
    }
}

void playtest_toggle_pause(struct editor *editor)
{
    struct playtest *playtest = playtest_of(editor);
    if (is_paused(playtest)) {
        start_clock(editor);
    } else {
        timer_stop(&playtest->timer);
    }
}

static void go_back(struct editor *editor, size_t frames)
{
    struct playtest *playtest = playtest_of(editor);
    struct run *run = &playtest->run;
    if (is_just_after_death(playtest)) {
        run_clear(run);
        *run = playtest->failed;
        playtest->failed = (struct run){0};
    }
    run_truncate(run, run->inputs.count - MIN(frames, run->inputs.count));
    playtest->restart_frame = MIN(playtest->restart_frame, run->inputs.count);
    if (playtest->steering.latching) {
        playtest->steering.held = run->state.held & (controls) ~(CONTROL_JUMP | CONTROL_DASH);
        playtest->steering.pending = 0;
    }
    chase_follow(&playtest->chase, cell_of_player(editor, run), 0, 0);
}

void playtest_seek(struct editor *editor, int32_t frames)
{
    timer_stop(&playtest_of(editor)->timer);
    if (frames < 0) {
        go_back(editor, (size_t)-frames);
    } else {
        play_frames(editor, frames);
    }
}

void playtest_slow_down(struct editor *editor, int steps)
{
    struct last_run *last = last_run_keep(editor);
    last->slowness = CLAMP(last->slowness + steps, 0, MOST_SLOWNESS);
    if (!is_paused(playtest_of(editor))) {
        start_clock(editor);
    }
}

static const struct run *run_of_interest(const struct playtest *playtest)
{
    return is_just_after_death(playtest) ? &playtest->failed : &playtest->run;
}

void playtest_record(struct editor *editor)
{
    last_run_record(last_run_keep(editor), run_of_interest(playtest_of(editor)));
}

static void leave(struct editor *editor)
{
    struct playtest *playtest = playtest_of(editor);
    playtest_record(editor);
    timer_stop(&playtest->timer);
    run_clear(&playtest->run);
    run_clear(&playtest->failed);
    inputs_clear(&playtest->playback);
    world_free(playtest->world);
}

static void return_to_editing(struct editor *editor)
{
    const struct run *run = run_of_interest(playtest_of(editor));
    struct document *document = editor->document;
    /* After a fall, the place to mend is where the player left the ground. */
    struct run shown = *run;
    if (play_is_lost(run->world, &run->state)) {
        shown.state = run_last_footing(run);
    }
    const struct cell cell = cell_of_player(editor, &shown);
    mode_leave(editor, &playtest_panel);
    document_move_cursor(document, cell);
}

static void zoom(struct editor *editor, enum zoom_step step)
{
    struct camera *camera = &playtest_of(editor)->chase.camera;
    const int wanted = camera->zoom + (step == ZOOM_IN ? 1 : -1);
    camera->zoom =
        step == ZOOM_IN || step == ZOOM_OUT ? CLAMP(wanted, FARTHEST_ZOOM, NEAREST_ZOOM) : 0;
    aim_camera(editor);
}

static void draw(const struct frame *frame)
{
    const struct playtest *playtest = playtest_of(frame->editor);
    const struct viewport viewport = {frame->editor->document, playtest->chase.camera,
                                      frame->layout.body};
    motion_draw_play(frame->canvas, viewport, playtest->world, &playtest->run.state,
                     playtest->spawn);
}

static void describe_dashes(const struct play_state *state, struct buffer *out)
{
    const int left = state->body.on_floor && !state->dashing ? state->most_dashes : state->dashes;
    if (state->most_dashes > MOST_DASH_MARKS) {
        buffer_printf(out, "  dashes %d", left);
        return;
    }
    buffer_add_text(out, state->most_dashes > 0 ? "  dashes " : "");
    for (int i = 0; i < state->most_dashes; i++) {
        buffer_add_text(out, i < left ? "●" : "○");
    }
}

static void describe_latches(controls held, struct buffer *out)
{
    static const char *const marks[CONTROL_COUNT] = {"←", "→", "↑", "↓", "", "", " roll"};
    buffer_add_text(out, held ? "  " : "");
    for (unsigned i = 0; i < CONTROL_COUNT; i++) {
        buffer_add_text(out, held & 1U << i ? marks[i] : "");
    }
}

/* At 80 columns the controls fill the hint line, so the status line points to the other keys. */
static void describe_pause_key(const struct editor *editor, struct buffer *out)
{
    struct buffer key = {0};
    if (mode_write_key(editor, "pause", &key)) {
        buffer_printf(out, "  (%s pauses, and shows more keys)", buffer_text(&key));
    }
    buffer_clear(&key);
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct playtest *playtest = playtest_of(editor);
    const struct play_state *state = &playtest->run.state;
    const int slowness = last_run_find(editor)->slowness;
    const int gust = play_gust(playtest->world, state);
    buffer_printf(out, "%s%.1f s", state->outcome == OUTCOME_WON ? "You won in " : "",
                  (double)state->frame / FRAMES_PER_SECOND);
    if (play_controls(playtest->world->movement) & CONTROL_DASH) {
        describe_dashes(state, out);
    }
    if (playtest->collectables > 0) {
        buffer_printf(out, "  %ss %u/%zu", playtest->collectable_name, (unsigned)state->collected,
                      playtest->collectables);
    }
    if (playtest->deaths > 0) {
        buffer_printf(out, "  deaths %zu", playtest->deaths);
    }
    if (gust != 0) {
        buffer_printf(out, "  wind %s", gust < 0 ? "←" : "→");
    }
    if (slowness > 0) {
        buffer_printf(out, "  speed 1/%d", 1 << slowness);
    }
    if (state->outcome != OUTCOME_RUNNING) {
        buffer_add_text(out, state->outcome == OUTCOME_DIED ? "  died" : "");
        return;
    }
    if (is_paused(playtest)) {
        buffer_printf(out, "  paused at frame %d", (int)state->frame);
    } else if (!playtest->has_steered && playtest->playback.count == 0) {
        describe_pause_key(editor, out);
    }
    describe_latches(playtest->playback.count > 0 ? state->held : playtest->steering.held, out);
}

static void hint_controls(const struct playtest *playtest, struct hints *hints)
{
    const struct movement *movement = playtest->world->movement;
    const controls abilities = play_controls(movement);
    const bool latching = playtest->steering.latching;
    const bool aims = abilities & CONTROL_UP && !movement->top_down;
    hints_add_pair(hints, "control left", "control right", latching ? "go (latched)" : "go (held)");
    if (movement->top_down) {
        hints_add_pair(hints, "control up", "control down", "up, down");
    }
    if (latching) {
        hints_add(hints, movement->top_down ? "control jump" : "control down", "stop");
    }
    if (abilities & CONTROL_JUMP) {
        hints_add(hints, "control jump", "jump");
    }
    if (abilities & CONTROL_ROLL) {
        hints_add(hints, "control roll", "roll");
    }
    if (abilities & CONTROL_DASH) {
        hints_add(hints, "control dash", "dash");
    }
    if (aims && latching) {
        hints_add(hints, "control diagonal", "dash up");
    }
    if (aims) {
        hints_add(hints, "control up", "aim");
    }
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    const struct playtest *playtest = playtest_of(editor);
    if (playtest->run.state.outcome != OUTCOME_RUNNING) {
        hints_add(hints, "playtest spawn", "play again");
        hints_add(hints, "prompt \"save-run \"", "save the run");
    } else if (is_paused(playtest)) {
        hints_add(hints, "pause", "go on");
        hints_add_pair(hints, "rewind 1", "advance 1", "step");
    } else if (playtest->playback.count > 0) {
        hints_add_pair(hints, "control left", "control right", "take over");
        hints_add(hints, "pause", "pause");
    } else {
        hint_controls(playtest, hints);
        hints_add(hints, "pause", "pause");
    }
    hints_add(hints, "rewind", "rewind");
    if (playtest->run.state.outcome == OUTCOME_RUNNING) {
        hints_add_pair(hints, "speed slower", "speed faster", "speed");
        hints_add(hints, "playtest spawn", "from the spawn");
    }
    hints_add(hints, "cancel", "edit");
}

static const struct mode playtest_panel = {
    .type = MODE_PANEL,
    .name = "play",
    .keys = "play-keys",
    .flags = MODE_HIDES_LEVEL | MODE_REAL_TIME,
    .state_size = sizeof(struct playtest),
    .leave = leave,
    .cancel = return_to_editing,
    .zoom = zoom,
    .release = release,
    .layout = fit_window,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
