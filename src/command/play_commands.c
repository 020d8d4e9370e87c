/* Commands for playing the level, and for seeing what a player can do in it. */
#include "base/file.h"
#include "command/table.h"
#include "mode/last_run.h"
#include "mode/playtest.h"
#include "mode/reach_overlay.h"
#include "mode/route.h"

static bool run_playtest(struct call *call)
{
    enum playtest_start start = START_AT_FOOTING;
    if (call->count > 0) {
        start = call_has(call, 0, "spawn") ? START_AT_SPAWN : START_AT_CURSOR;
    }
    return playtest_open(call->editor, start, call->error);
}

static bool require_playtest(const struct call *call)
{
    return playtest_is_open(call->editor) ||
           error_set(call->error, "the level is not being played; 'playtest' starts that");
}

static bool run_control(struct call *call)
{
    if (!require_playtest(call)) {
        return false;
    }
    playtest_press(call->editor, call->words[0]);
    return true;
}

static bool run_pause(struct call *call)
{
    if (!require_playtest(call)) {
        return false;
    }
    playtest_toggle_pause(call->editor);
    return true;
}

static bool seek(const struct call *call, int32_t frames, int32_t direction)
{
    if (!require_playtest(call) || !call_int(call, 0, 1, MOST_INPUT_FRAMES, &frames)) {
        return false;
    }
    playtest_seek(call->editor, frames * direction);
    return true;
}

static bool run_advance(struct call *call)
{
    return seek(call, 1, 1);
}

static bool run_rewind(struct call *call)
{
    return seek(call, FRAMES_PER_SECOND, -1);
}

static bool run_speed(struct call *call)
{
    if (!require_playtest(call)) {
        return false;
    }
    playtest_slow_down(call->editor, call_has(call, 0, "slower") ? 1 : -1);
    return true;
}

/* For the subcommands "-" is a pipe, but here those streams carry keys and the screen. */
static bool require_file_name(const struct call *call)
{
    return !call_has(call, 0, "-") ||
           error_set(call->error, "expected the name of a file, not '-'");
}

static bool run_save_run(struct call *call)
{
    if (!require_file_name(call)) {
        return false;
    }
    if (playtest_is_open(call->editor)) {
        playtest_record(call->editor);
    }
    const struct last_run *last = last_run_find(call->editor);
    if (!last || last->inputs.count == 0) {
        return error_set(call->error, "there is no run to save; 'playtest' starts one");
    }
    if (!last->began_at_spawn) {
        return error_set(call->error, "this run did not begin at the spawn, so it could not be "
                                      "replayed; 'playtest spawn' starts one that does");
    }
    char *path = call_path(call, 0);
    const bool ok = (call->force || !file_exists(path) ||
                     error_set(call->error, "%s exists; 'save-run!' replaces it", path)) &&
                    inputs_save(&last->inputs, path, call->error);
    if (ok) {
        call_say(call, "saved %zu frames to %s", last->inputs.count, path);
    }
    free(path);
    return ok;
}

static bool watch_route(const struct call *call)
{
    const struct solution *solution = route_solution(call->editor);
    if (!solution || solution->inputs.count == 0) {
        return error_set(call->error, "there is no route to play; 'solve' searches for one");
    }
    return playtest_watch(call->editor, &solution->inputs, call->error);
}

/* Fails if no route is found, as `wowed solve` does, so that a script stops before it saves. */
static bool await_route(const struct call *call)
{
    const struct solution *solution = route_await(call->editor);
    struct buffer text = {0};
    solution_describe(solution, call->document->level, &text);
    if (solution->found) {
        buffer_printf(&call->reply->output, "%s\n", buffer_text(&text));
    } else {
        error_set(call->error, "%s", buffer_text(&text));
    }
    buffer_clear(&text);
    return solution->found;
}

/* A person need not wait, and asks again to see the route played. */
static bool run_solve(struct call *call)
{
    struct editor *editor = call->editor;
    int32_t seconds = USUAL_SOLVE_SECONDS;
    if (call->interactive && call->count == 0 && route_solution(editor)) {
        return watch_route(call);
    }
    if (!call_int(call, 0, 1, MOST_SOLVE_SECONDS, &seconds) ||
        !route_show(editor, seconds, call->error)) {
        return false;
    }
    return call->interactive || await_route(call);
}

static bool run_watch(struct call *call)
{
    if (call->count == 0) {
        return watch_route(call);
    }
    char *path = call_path(call, 0);
    struct inputs inputs = {0};
    const bool ok = require_file_name(call) && inputs_load(path, &inputs, call->error) &&
                    playtest_watch(call->editor, &inputs, call->error);
    inputs_clear(&inputs);
    free(path);
    return ok;
}

/* For a person it is a switch. A script is told the landings, each time that it asks. */
static bool run_reach(struct call *call)
{
    struct editor *editor = call->editor;
    struct cell target;
    bool wanted = call->interactive && reach_overlay_is_shown(editor);
    if (call->count == 2 && !call_cell(call, 0, &target)) {
        return false;
    }
    if (call->count < 2 && !call_switch(call, 0, &wanted)) {
        return error_set(call->error, "expected both X and Y, or yes or no");
    }
    if (call->count < 2 && !wanted) {
        reach_overlay_hide(editor);
        return true;
    }
    if (!reach_overlay_show(editor, call->count == 2 ? &target : NULL, call->error)) {
        return false;
    }
    if (!call->interactive) {
        reach_overlay_write(editor, &call->reply->output);
    }
    return true;
}

const struct command play_commands[] = {
    {"playtest", "[spawn|cursor]", ON_LEVEL, run_playtest,
     "Play the level, going on from the last place stood on"},
    {"reach", "[X Y]", ON_LEVEL, run_reach,
     "Show or hide where the player can land from the cursor, and the arc to a cell"},
    {"solve", "[SECONDS]", ON_LEVEL, run_solve,
     "Search for a route from the spawn to the goal, and draw it"},
    {"watch", "[PATH]", ON_LEVEL | ON_DISK, run_watch,
     "Play back the route that was found, or a file of inputs"},
    {"save-run", "PATH", ON_LEVEL | ON_DISK | FORCIBLE, run_save_run,
     "Save the last run as a file of inputs"},
    {"control", "left|right|up|down|jump|dash|roll|diagonal", ON_LEVEL, run_control,
     "In play, press one of the game's controls"},
    {"pause", "", ON_LEVEL, run_pause, "In play, pause or go on"},
    {"advance", "[FRAMES]", ON_LEVEL, run_advance, "In play, go one frame forward, and pause"},
    {"rewind", "[FRAMES]", ON_LEVEL, run_rewind, "In play, go one second back, and pause"},
    {"speed", "slower|faster", ON_LEVEL, run_speed, "In play, halve or double the speed"},
    {0},
};
